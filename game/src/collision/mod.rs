//! Shows the scene's colliders to the motor. The engine's broad phase says which are near and
//! their poses are read fresh, so nothing is polled and distant colliders cost nothing.

mod rays;
mod shapes;
mod spin;

use crate::{character::CharacterBody, prelude::*};
use fyrox::{
    core::algebra::Isometry3,
    fxhash::FxHashMap,
    scene::{
        collider::{Collider, ColliderShape, InteractionGroups},
        graph::physics::{Intersection, QueryFilter},
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use parry3d::{
    bounding_volume::Aabb,
    math::{Pose, Vector},
    shape::{Cuboid, SharedShape},
};
use spin::Spinners;
use std::cell::RefCell;
use surefoot_motor::{Kind, Motor, Obstacle, ObstacleId, Shape, Surroundings};

/// How often the copies of removed colliders are dropped, in ticks.
const SWEEP_INTERVAL: u64 = 256;

#[derive(Default)]
pub(crate) struct Collision {
    motor: Motor,
    cache: Cache,
    hits: Vec<Intersection>,
}

#[derive(Default)]
struct Cache {
    mirrors: FxHashMap<Handle<Node>, Mirror>,
    candidates: RefCell<Vec<Handle<Node>>>,
    tick: u64,
    /// The farthest a character has moved this tick, unknown as yet to the broad phase.
    slack: f32,
    spinners: Spinners,
}

struct Mirror {
    source: ColliderShape,
    revision: u64,
    shape: Option<Shape>,
    pose: Pose,
    previous_pose: Pose,
    seen: u64,
}

/// The scene as one character meets it.
pub(crate) struct Nearby<'a> {
    cache: &'a mut Cache,
    graph: &'a Graph,
    character: Handle<Node>,
    groups: InteractionGroups,
}

impl Collision {
    /// Copies the shapes that are slow to build, so that reaching one in play is no hitch.
    pub fn prepare(&mut self, graph: &Graph) {
        for (handle, node) in graph.pair_iter() {
            if let Some(collider) = node.cast::<Collider>().filter(|c| !shapes::sources(c.shape()).is_empty()) {
                self.cache.refresh(graph, handle, collider);
            }
        }
    }

    pub fn begin_tick(&mut self, graph: &Graph) {
        let cache = &mut self.cache;
        cache.tick += 1;
        cache.slack = 0.0;
        if cache.tick.is_multiple_of(SWEEP_INTERVAL) {
            cache.mirrors.retain(|handle, _| graph.is_valid_handle(*handle));
        }
    }

    pub fn spinners(&mut self) -> &mut Spinners {
        &mut self.cache.spinners
    }

    pub fn note_character_moved(&mut self, distance: f32) {
        self.cache.slack = self.cache.slack.max(distance);
    }

    pub fn around<'a>(
        &'a mut self,
        graph: &'a Graph,
        character: Handle<Node>,
        groups: InteractionGroups,
    ) -> (&'a mut Motor, Nearby<'a>) {
        (&mut self.motor, Nearby { cache: &mut self.cache, graph, character, groups })
    }
}

/// Every solid that stands still and blocks a character in these groups.
pub(crate) fn static_solids(graph: &Graph, groups: InteractionGroups) -> Vec<(SharedShape, Pose)> {
    let solid = |(handle, node): (Handle<Node>, &Node)| {
        let collider = node.cast::<Collider>().filter(|collider| collider.is_globally_enabled())?;
        let other = collider.collision_groups();
        let meets = groups.memberships.0 & other.filter.0 != 0 && other.memberships.0 & groups.filter.0 != 0;
        kind_of(graph, collider).filter(|kind| meets && *kind == Kind::Fixed)?;
        Some((shapes::convert(graph, handle, collider.shape())?, pose_of(graph, collider)))
    };
    graph.pair_iter().filter_map(solid).collect()
}

pub(crate) fn node_of(id: ObstacleId) -> Handle<Node> {
    Handle::new(id.0 as u32, (id.0 >> 32) as u32)
}

fn id_of(node: Handle<Node>) -> ObstacleId {
    ObstacleId(u64::from(node.index()) | u64::from(node.generation()) << 32)
}

/// As the engine has it: the body's pose without scale, then the collider's own offset.
fn pose_of(graph: &Graph, collider: &Collider) -> Pose {
    let (body, local) = (collider.parent(), collider.local_transform());
    let rotation = graph.world_rotation(body);
    let position = graph.world_position(body) + rotation * **local.position();
    Isometry3::from_parts(position.into(), rotation * **local.rotation()).into()
}

fn kind_of(graph: &Graph, collider: &Collider) -> Option<Kind> {
    let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
    Some(match body.body_type() {
        _ if collider.is_sensor() => Kind::Trigger,
        RigidBodyType::Static => Kind::Fixed,
        RigidBodyType::Dynamic => Kind::Dynamic,
        _ if body.has_script::<CharacterBody>() => Kind::Character,
        _ => Kind::Moving,
    })
}

impl Cache {
    fn refresh(&mut self, graph: &Graph, handle: Handle<Node>, collider: &Collider) -> &Mirror {
        let (pose, tick) = (pose_of(graph, collider), self.tick);
        let revision = shapes::revision(graph, collider.shape());
        let build = || Mirror {
            source: collider.shape().clone(),
            revision,
            shape: shapes::convert(graph, handle, collider.shape()).map(Shape::new),
            pose,
            previous_pose: pose,
            seen: tick,
        };
        let mirror = self.mirrors.entry(handle).or_insert_with(build);
        if mirror.revision != revision || mirror.source != *collider.shape() {
            *mirror = build();
        }
        if mirror.seen != tick {
            mirror.previous_pose = if mirror.seen + 1 == tick { mirror.pose } else { pose };
            mirror.seen = tick;
        }
        mirror.pose = pose;
        mirror
    }

    /// The engine has no overlap query, but a cast offers its predicate every collider in reach.
    fn list_candidates(&self, graph: &Graph, region: Aabb, groups: InteractionGroups) {
        const CREEP: Vec3 = Vec3::new(1e-4, 1e-4, 1e-4);
        self.candidates.borrow_mut().clear();
        let record = |handle: Handle<Node>, _: &Collider| {
            self.candidates.borrow_mut().push(handle);
            false
        };
        let filter = QueryFilter { groups: Some(groups), predicate: Some(&record), ..Default::default() };
        let reach = Cuboid::new(region.half_extents() + Vector::splat(self.slack));
        let centre = Isometry3::from(Vec3::from(region.center()));
        graph.physics.cast_shape(graph, &reach, &centre, &CREEP, 1.0, true, filter);
    }
}

impl Surroundings for Nearby<'_> {
    fn near(&mut self, region: Aabb, visit: &mut dyn FnMut(Obstacle<'_>)) {
        let graph = self.graph;
        self.cache.list_candidates(graph, region, self.groups);
        let mut candidates = self.cache.candidates.take();
        // The tree's order depends on its history, and results must not.
        candidates.sort_unstable();
        for &handle in &candidates {
            let Ok(collider) = graph.try_get_of_type::<Collider>(handle) else { continue };
            if !collider.is_globally_enabled() || graph.is_within(collider.parent(), self.character) {
                continue;
            }
            let Some(kind) = kind_of(graph, collider) else { continue };
            if kind == Kind::Moving {
                self.cache.spinners.notice(graph, collider.parent());
            }
            let mirror = self.cache.refresh(graph, handle, collider);
            if let Some(shape) = &mirror.shape {
                visit(Obstacle {
                    id: id_of(handle),
                    kind,
                    shape,
                    pose: mirror.pose,
                    previous_pose: mirror.previous_pose,
                });
            }
        }
        self.cache.candidates.replace(candidates);
    }

    fn pose_of(&mut self, id: ObstacleId) -> Option<Pose> {
        let collider = self.graph.try_get_of_type::<Collider>(node_of(id)).ok()?;
        collider.is_globally_enabled().then(|| pose_of(self.graph, collider))
    }
}
