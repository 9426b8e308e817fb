//! The navmesh, baked from the scene's colliders, and the one search over it that all chasers share.

use crate::{character::CharacterBody, collision::static_solids, prelude::*};
use fyrox::scene::collider::InteractionGroups;
use parry3d::{bounding_volume::Aabb, math::Vector};
use surefoot_navigation::{Agent, Hint, Navmesh, Routes};

/// The mesh reaches this many metres each way from the first character that needs it.
const EXTENT: f32 = 150.0;

struct Map {
    agent: Agent,
    groups: InteractionGroups,
    mesh: Navmesh,
    routes: Routes,
    goal: Option<Vec3>,
}

/// One map for each size of body.
#[derive(Default)]
pub(crate) struct Pursuit(Vec<Map>);

/// One chaser's place in the pursuit.
#[derive(Default)]
pub(super) struct Trail {
    map: Option<usize>,
    hint: Hint,
    own_routes: Routes,
}

impl Trail {
    /// Finds or bakes the map for the ticking character.
    pub fn prepare(&mut self, tick: &mut Tick) {
        let Some(body) = tick.sibling::<CharacterBody>().filter(|_| self.map.is_none()) else { return };
        let agent = Agent {
            radius: *body.radius,
            height: *body.height,
            step_offset: *body.step_offset,
            slope_limit: *body.slope_limit,
        };
        let groups = body.groups_in(&tick.scene.graph);
        self.map = tick.shared.pursuit.0.iter().position(|map| map.agent == agent && map.groups == groups);
        if self.map.is_none() {
            let region =
                Aabb::from_half_extents(tick.scene.graph.world_position(tick.node).into(), Vector::splat(EXTENT));
            let mesh =
                Navmesh::bake(&static_solids(&tick.scene.graph, groups), region, agent).unwrap_or_else(|cause| {
                    tick.complain("Zombie", format!("it walks straight at its prey, as there is no navmesh: {cause}"));
                    Navmesh::default()
                });
            self.map = Some(tick.shared.pursuit.0.len());
            tick.shared.pursuit.0.push(Map { agent, groups, mesh, routes: Routes::default(), goal: None });
        }
    }

    /// The next point to walk straight at. With no way known, that is the goal itself.
    pub fn next_corner(&mut self, pursuit: &mut Pursuit, feet: Vec3, goal: Vec3, shared: bool) -> Vec3 {
        let Some(map) = self.map.and_then(|map| pursuit.0.get_mut(map)) else { return goal };
        let routes = if shared { &mut map.routes } else { &mut self.own_routes };
        if !shared || map.goal.replace(goal) != Some(goal) {
            routes.lead_to(&map.mesh, goal.into());
        }
        routes.next_corner(&map.mesh, feet.into(), &mut self.hint).map_or(goal, Vec3::from)
    }
}
