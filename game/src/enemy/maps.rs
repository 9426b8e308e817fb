//! A navmesh for each kind of body, baked a tile at a time as routes need it, and the searches that crowds share.

use super::survey::{Met, SavedSurvey, Survey};
use crate::{
    collision::Collision,
    prelude::*,
    tick::Packed,
    volumes::{Region, Volumes},
};
use fyrox::scene::collider::InteractionGroups;
use parry3d::{bounding_volume::Aabb, math::Vector};
use surefoot_navigation::{Abilities, Agent, Hint, Navmesh, Routes};

/// A search that nobody has asked for in this many seconds is dropped.
const UNWANTED: f32 = 2.0;

/// What decides where a character can go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Walker {
    pub agent: Agent,
    pub abilities: Abilities,
    pub groups: InteractionGroups,
}

impl Walker {
    /// Tells it from other walkers, in a save.
    fn name(&self) -> String {
        format!("{:?} {:?} {:?}", self.agent, self.abilities, self.groups)
    }
}

/// What a walker remembers of its place on the mesh.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bookmark(pub Hint);

impl Visit for Bookmark {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut bytes = Packed(self.0.to_bytes());
        bytes.visit(name, visitor).map(|()| self.0 = Hint::from_bytes(&bytes.0).unwrap_or_default())
    }
}

/// Whom a search is for.
#[derive(Clone, Copy, Default, PartialEq, Visit)]
pub(super) struct Errand {
    pub node: Handle<Node>,
    /// On, it is for all that follow the node. Off, it is the node's own.
    pub is_shared: bool,
}

struct Chase {
    errand: Errand,
    routes: Routes,
    idle: f32,
}

pub(super) struct Map {
    walker: Walker,
    pub mesh: Navmesh,
    chases: Vec<Chase>,
}

#[derive(Clone, Default, Visit)]
struct SavedChase {
    errand: Errand,
    routes: Packed,
    idle: f32,
}

/// Tiles and searches come a little at a time, so what is done of them decides where enemies go next.
#[derive(Clone, Default, Visit)]
struct SavedMap {
    walker: String,
    mesh: Packed,
    chases: Vec<SavedChase>,
}

/// They are used only if the level is still as it was.
#[derive(Clone, Default, Visit)]
struct SavedMaps {
    survey: SavedSurvey,
    maps: Vec<SavedMap>,
}

#[derive(Default)]
pub(super) struct Maps {
    survey: Survey,
    pub all: Vec<Map>,
    saved: Option<SavedMaps>,
}

impl Map {
    /// The search for an errand, led to `goal`, and the mesh to ask it with.
    pub fn chase(&mut self, errand: Errand, goal: Vec3) -> (&mut Routes, &mut Navmesh) {
        let known = self.chases.iter().position(|chase| chase.errand == errand);
        let index = known.unwrap_or_else(|| {
            self.chases.push(Chase { errand, routes: Routes::default(), idle: 0.0 });
            self.chases.len() - 1
        });
        let chase = &mut self.chases[index];
        // One that is shared is led once a tick for all.
        if known.is_none() || !errand.is_shared {
            chase.routes.lead_to(&self.mesh, goal.into());
        }
        chase.idle = 0.0;
        (&mut chase.routes, &mut self.mesh)
    }

    fn save(&self) -> SavedMap {
        let save = |it: &Chase| SavedChase {
            errand: it.errand,
            routes: Packed(it.routes.to_bytes(&self.mesh)),
            idle: it.idle,
        };
        SavedMap {
            walker: self.walker.name(),
            mesh: Packed(self.mesh.to_bytes()),
            chases: self.chases.iter().map(save).collect(),
        }
    }

    fn load(walker: Walker, saved: &SavedMap) -> Option<Self> {
        let mesh = Navmesh::from_bytes(&saved.mesh.0)?;
        let load = |it: &SavedChase| {
            Some(Chase { errand: it.errand, routes: Routes::from_bytes(&it.routes.0, &mesh)?, idle: it.idle })
        };
        Some(Self { walker, chases: saved.chases.iter().filter_map(load).collect(), mesh })
    }
}

impl Maps {
    pub fn index_for(&mut self, walker: Walker) -> usize {
        self.all.iter().position(|map| map.walker == walker).unwrap_or_else(|| {
            self.all.push(Map { walker, mesh: Navmesh::new(walker.agent, walker.abilities), chases: Vec::new() });
            self.all.len() - 1
        })
    }

    /// Takes up a save's meshes for the kinds of walker that the scene has.
    pub fn resume(&mut self, walkers: impl Iterator<Item = Walker>) {
        for walker in walkers {
            let is_new = self.all.iter().all(|map| map.walker != walker);
            let saved = self
                .saved
                .iter()
                .filter(|_| is_new)
                .flat_map(|saved| &saved.maps)
                .find(|map| map.walker == walker.name());
            self.all.extend(saved.and_then(|saved| Map::load(walker, saved)));
        }
    }

    fn work(tick: &mut Tick) {
        let (graph, mut maps) = (&tick.scene.graph, std::mem::take(tick.store.get_mut::<Self>()));
        let (collision, ladders) = (tick.store.get::<Collision>(), tick.store.get().map_or(&[][..], Volumes::ladders));
        let is_character = |body| collision.is_some_and(|it| it.is_character(body));
        if let Some(saved) = maps.saved.take() {
            maps.survey.update(graph, &is_character, ladders);
            let is_same = maps.survey.resume(&saved.survey);
            for map in maps.all.iter_mut().filter(|_| !is_same) {
                (map.mesh, map.chases) = (Navmesh::new(map.walker.agent, map.walker.abilities), Vec::new());
            }
        }
        let changed = maps.survey.update(graph, &is_character, ladders);
        let mut failure = None;
        for Map { walker, mesh, chases } in &mut maps.all {
            changed.iter().for_each(|region| mesh.invalidate(*region));
            failure = mesh.work(&mut Met(&maps.survey, walker.groups), 1).err().or(failure);
            chases.retain_mut(|chase| {
                chase.idle += tick.dt;
                if chase.errand.is_shared {
                    chase.routes.lead_to(mesh, graph.world_position(chase.errand.node).into());
                }
                chase.idle < UNWANTED
            });
        }
        *tick.store.get_mut() = maps;
        failure.into_iter().for_each(|cause| tick.complain("Navigator", format!("the navmesh has a hole: {cause}")));
    }
}

impl SceneState for Maps {
    const SYSTEMS: &'static [System] = &[(Stage::Steering, Self::work)];
    const SAVED_AS: Option<&'static str> = Some("surefoot.navigation");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        let now = || SavedMaps { survey: self.survey.save(), maps: self.all.iter().map(Map::save).collect() };
        let mut saved = self.saved.clone().unwrap_or_else(now);
        saved.visit("Maps", visitor)?;
        if visitor.is_reading() {
            self.saved = Some(saved);
        }
        Ok(())
    }
}

/// The whole mesh within `reach` of a point, at once, for the editor to show.
pub(crate) fn bake_around(
    graph: &Graph,
    walker: Walker,
    is_character: &dyn Fn(Handle<Node>) -> bool,
    ladders: &[Region],
    centre: Vec3,
    reach: f32,
) -> Navmesh {
    let (mut survey, mut mesh) = (Survey::default(), Navmesh::new(walker.agent, walker.abilities));
    survey.update(graph, is_character, ladders);
    mesh.want(Aabb::from_half_extents(centre.into(), Vector::splat(reach)));
    while mesh.work(&mut Met(&survey, walker.groups), 64).is_ok_and(|baked| baked > 0) {}
    mesh
}
