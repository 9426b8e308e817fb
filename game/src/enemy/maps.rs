//! A navmesh for each space and kind of body, baked a tile at a time as routes need it, and the searches that crowds share.

use super::{
    space::{place_of, Space},
    survey::{Met, SavedSurvey, Survey},
};
use crate::{
    character::CharacterBody,
    collision::Collision,
    prelude::*,
    tick::Packed,
    volumes::{Region, Volumes},
};
use fyrox::scene::{
    collider::InteractionGroups,
    rigidbody::{RigidBody, RigidBodyType},
};
use parry3d::{bounding_volume::Aabb, math::Vector};
use surefoot_navigation::{Abilities, Agent, Hint, Navmesh, Routes};

/// A search that nobody has asked for in this many seconds is dropped.
const UNWANTED: f32 = 2.0;
/// And so is a space other than the world's, after this many.
const DESERTED: f32 = 10.0;

/// What decides where a character can go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Walker {
    pub agent: Agent,
    pub abilities: Abilities,
    pub groups: InteractionGroups,
}

#[derive(Clone, Default, Visit)]
struct SavedWalker {
    size: [f32; 4],
    leaps: [f32; 3],
    climbs_ladders: bool,
    groups: InteractionGroups,
}

impl Walker {
    fn save(&self) -> SavedWalker {
        let Self { agent, abilities, groups } = *self;
        SavedWalker {
            size: [agent.radius, agent.height, agent.step_offset, agent.slope_limit],
            leaps: [abilities.drop_height, abilities.jump_height, abilities.jump_distance],
            climbs_ladders: abilities.climbs_ladders,
            groups,
        }
    }

    fn load(saved: &SavedWalker) -> Self {
        let ([radius, height, step_offset, slope_limit], mut abilities) = (saved.size, Abilities::default());
        [abilities.drop_height, abilities.jump_height, abilities.jump_distance] = saved.leaps;
        abilities.climbs_ladders = saved.climbs_ladders;
        Self { agent: Agent { radius, height, step_offset, slope_limit }, abilities, groups: saved.groups }
    }
}

/// What a walker remembers of its place on the mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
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
    #[visit(optional)]
    kind: Option<SavedWalker>,
    mesh: Packed,
    chases: Vec<SavedChase>,
}

/// They are used only if the level is still as it was.
#[derive(Clone, Default, Visit)]
struct SavedAtlas {
    #[visit(optional)]
    space: Space,
    #[visit(optional)]
    idle: f32,
    survey: SavedSurvey,
    maps: Vec<SavedMap>,
}

/// The maps of one space.
#[derive(Default)]
struct Atlas {
    survey: Survey,
    maps: Vec<Map>,
    idle: f32,
    /// From a save, until it has been held against the level.
    saved: Option<SavedSurvey>,
}

#[derive(Default)]
pub(crate) struct Maps {
    world: Atlas,
    others: Vec<Atlas>,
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
            kind: Some(self.walker.save()),
            mesh: Packed(self.mesh.to_bytes()),
            chases: self.chases.iter().map(save).collect(),
        }
    }

    fn load(saved: &SavedMap) -> Option<Self> {
        let (walker, mesh) = (Walker::load(saved.kind.as_ref()?), Navmesh::from_bytes(&saved.mesh.0)?);
        let load = |it: &SavedChase| {
            Some(Chase { errand: it.errand, routes: Routes::from_bytes(&it.routes.0, &mesh)?, idle: it.idle })
        };
        Some(Self { walker, chases: saved.chases.iter().filter_map(load).collect(), mesh })
    }
}

impl Atlas {
    fn from_save(saved: SavedAtlas) -> Self {
        let maps = saved.maps.iter().filter_map(Map::load).collect();
        Self { survey: Survey::of(saved.space), maps, idle: saved.idle, saved: Some(saved.survey) }
    }

    fn save(&self) -> SavedAtlas {
        SavedAtlas {
            space: self.survey.space,
            idle: self.idle,
            survey: self.saved.clone().unwrap_or_else(|| self.survey.save()),
            maps: self.maps.iter().map(Map::save).collect(),
        }
    }

    /// Follows the level, bakes a tile of each map and leads the shared searches. It gives the cause of any failure.
    fn work(&mut self, tick: &Tick) -> Option<String> {
        let (graph, collision) = (&tick.scene.graph, tick.store.get::<Collision>());
        let ladders = tick.store.get().map_or(&[][..], Volumes::ladders);
        let is_character = |body| collision.is_some_and(|it| it.is_character(body));
        if let Some(saved) = self.saved.take().filter(SavedSurvey::has_looked) {
            self.survey.update(graph, &is_character, ladders);
            let is_same = self.survey.resume(&saved);
            for map in self.maps.iter_mut().filter(|_| !is_same) {
                (map.mesh, map.chases) = (Navmesh::new(map.walker.agent, map.walker.abilities), Vec::new());
            }
        }
        let (changed, pose) = (self.survey.update(graph, &is_character, ladders), self.survey.space.pose(graph));
        let mut failure = None;
        for Map { walker, mesh, chases } in &mut self.maps {
            changed.iter().for_each(|region| mesh.invalidate(*region));
            failure = mesh.work(&mut Met(&self.survey, walker.groups), 1).err().or(failure);
            chases.retain_mut(|chase| {
                chase.idle += tick.dt;
                if chase.errand.is_shared {
                    let goal = pose.inverse_transform_point(&place_of(graph, chase.errand.node).into());
                    chase.routes.lead_to(mesh, goal.coords.into());
                }
                chase.idle < UNWANTED
            });
        }
        self.idle += tick.dt;
        failure.map(|cause| cause.to_string())
    }
}

impl Maps {
    fn all(&mut self) -> impl Iterator<Item = &mut Atlas> {
        [&mut self.world].into_iter().chain(&mut self.others)
    }

    /// The space in which what a body stands on is still. `last` is the one that it had.
    pub(super) fn space_for(&self, graph: &Graph, body: &CharacterBody, last: Space) -> Space {
        let has_last = last.deck.is_none() || graph.is_valid_handle(last.deck);
        let Some(ground) = body.ground().map(|it| it.collider) else {
            return Some(last)
                .filter(|it| has_last && it.has_up(graph, body.up()))
                .unwrap_or_else(|| Space::still(body));
        };
        let is_carried = body.ground_velocity() != Vec3::zeros();
        if !is_carried && body.up() == Vec3::y() && last == Space::default() {
            return last;
        }
        let surveys = || [&self.world].into_iter().chain(&self.others).map(|it| &it.survey);
        let suits = |survey: &&Survey| survey.space.has_up(graph, body.up());
        // A deck at rest is part of the level once the survey has noticed. Until then its own map serves.
        let serving = || surveys().filter(suits).filter(|it| it.holds(graph, ground) || it.space.deck == ground);
        if let Some(survey) = serving().find(|it| is_carried && it.space == last).or_else(|| serving().next()) {
            return survey.space;
        }
        let kind = graph.try_get_node(ground).ok().and_then(|it| graph[it.parent()].cast::<RigidBody>());
        if is_carried && kind.is_some_and(|it| it.body_type() != RigidBodyType::Dynamic) {
            return Space::riding(graph, body, ground);
        }
        // A crate is in no survey, and lies wherever the floor round it does.
        let is_loose = kind.is_some_and(|it| it.body_type() == RigidBodyType::Dynamic);
        let fallback =
            surveys()
                .filter(suits)
                .map(|it| it.space)
                .find(|it| if is_loose { *it == last } else { it.deck.is_none() });
        fallback.unwrap_or_else(|| Space::still(body))
    }

    pub(super) fn map(&mut self, space: Space, walker: Walker) -> &mut Map {
        if self.all().all(|atlas| atlas.survey.space != space) {
            self.others.push(Atlas { survey: Survey::of(space), ..Default::default() });
        }
        let atlas = self.all().find(|atlas| atlas.survey.space == space).expect("it was just added");
        atlas.idle = 0.0;
        let index = atlas.maps.iter().position(|map| map.walker == walker).unwrap_or_else(|| {
            atlas.maps.push(Map { walker, mesh: Navmesh::new(walker.agent, walker.abilities), chases: Vec::new() });
            atlas.maps.len() - 1
        });
        &mut atlas.maps[index]
    }

    fn work(tick: &mut Tick) {
        let mut maps = std::mem::take(tick.store.get_mut::<Self>());
        let has_deck = |space: Space| space.deck.is_none() || tick.scene.graph.is_valid_handle(space.deck);
        maps.others.retain(|atlas| atlas.idle < DESERTED && has_deck(atlas.survey.space));
        let failure = maps.all().filter_map(|atlas| atlas.work(tick)).last();
        maps.others.iter_mut().for_each(|atlas| atlas.survey.keep_step_with(&maps.world.survey));
        *tick.store.get_mut() = maps;
        if let Some(cause) = failure {
            tick.complain("Navigator", format!("the navmesh has a hole: {cause}"));
        }
    }
}

impl SceneState for Maps {
    const SYSTEMS: &'static [System] = &[(Stage::Steering, Self::work)];
    const SAVED_AS: Option<&'static str> = Some("surefoot.navigation");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        let (mut world, mut others): (_, Vec<_>) = (self.world.save(), self.others.iter().map(Atlas::save).collect());
        world.visit("Maps", visitor)?;
        if !visitor.is_reading() || visitor.has_region("Others") {
            others.visit("Others", visitor)?;
        }
        if visitor.is_reading() {
            *self = Self { world: Atlas::from_save(world), others: others.into_iter().map(Atlas::from_save).collect() };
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
