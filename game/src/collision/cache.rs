//! Shows the scene's colliders to the motor. The engine's broad phase says which are near and
//! their poses are read fresh, so distant colliders cost nothing.

use super::{
    floors::Floors,
    ids::{id_of, node_of},
    joints::Joints,
    placement::Placement,
    saving::Whereabouts,
    shapes,
    spin::Spinners,
    stand_ins::StandIns,
};
use crate::prelude::*;
use fyrox::{
    core::algebra::{Isometry3, Matrix4},
    fxhash::{FxHashMap, FxHashSet},
    scene::{
        collider::{Collider, ColliderShape, InteractionGroups},
        graph::physics::QueryFilter,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use parry3d::{
    bounding_volume::Aabb,
    math::{Pose, Rotation, Vector},
    shape::{Cuboid, SharedShape},
};
use std::cell::RefCell;
use surefoot_motor::{Kind, Obstacle, ObstacleId, Shape, Surroundings};

/// How often the replicas of removed colliders are dropped, in ticks.
const SWEEP_INTERVAL: u64 = 256;
/// How often a collider that has never moved is checked for edits to its mesh or terrain, in ticks.
const AUDIT_INTERVAL: u64 = 4;

#[derive(Default)]
pub(super) struct Cache {
    replicas: FxHashMap<Handle<Node>, Replica>,
    candidates: RefCell<Vec<Handle<Node>>>,
    found: Vec<([u32; 3], Handle<Node>, Kind)>,
    tick: u64,
    /// From a save: where what moves was in the tick of that number.
    last_seen: (u64, FxHashMap<Handle<Node>, Pose>),
    /// The farthest a character has moved this tick, unknown as yet to the broad phase.
    pub slack: f32,
    pub characters: FxHashSet<Handle<Node>>,
    pub floors: Floors,
    pub joints: Joints,
    pub spinners: Spinners,
    pub stand_ins: StandIns,
}

/// A collider in Parry's terms.
struct Replica {
    source: ColliderShape,
    revision: (u64, bool),
    shape: Option<(SharedShape, Shape)>,
    pose: Pose,
    previous_pose: Pose,
    seen: u64,
    has_moved: bool,
    /// The engine's transform of a static collider that has never moved. While that stays, nothing else need be read.
    resting: Option<Matrix4<f32>>,
}

impl Replica {
    fn is_at_rest(&self, collider: &Collider) -> bool {
        self.resting == Some(collider.global_transform())
    }
}

/// Who asks. Its own colliders, and those that its groups do not meet, are left out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Asker {
    pub node: Handle<Node>,
    pub groups: InteractionGroups,
    /// Takes +Y to its up.
    pub frame: Quat,
    pub passes_one_way: bool,
}

/// The scene as one character meets it.
pub(crate) struct Nearby<'a> {
    pub(super) cache: &'a mut Cache,
    pub(super) graph: &'a Graph,
    pub(super) asker: Asker,
}

/// A collider's shape and pose, unless it is a sensor, a stand-in or on a dynamic body.
pub(crate) fn still_solid(graph: &Graph, collider: &Collider) -> Option<(SharedShape, Pose)> {
    let is_stand_in = StandIns::is_stand_in(&graph[collider.handle()]);
    kind_of(graph, collider).filter(|kind| matches!(kind, Kind::Fixed | Kind::Moving) && !is_stand_in)?;
    let placement = Placement::of(graph, collider);
    Some((shapes::convert(graph, collider, &placement)?, placement.pose.into()))
}

fn kind_of(graph: &Graph, collider: &Collider) -> Option<Kind> {
    let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
    Some(match body.body_type() {
        _ if collider.is_sensor() => Kind::Trigger,
        RigidBodyType::Static => Kind::Fixed,
        RigidBodyType::Dynamic => Kind::Dynamic,
        _ => Kind::Moving,
    })
}

impl Cache {
    fn follow_nodes(&mut self, graph: &mut Graph, audits: bool) {
        self.stand_ins.update(graph, audits, |graph, node| {
            self.joints.meet(graph, node);
            // A character that was saved asleep is static, and sees to its own colliders.
            !graph.try_get_node(node).is_ok_and(|node| node.is_collider() && self.characters.contains(&node.parent()))
        });
    }

    pub fn prepare(&mut self, graph: &mut Graph) {
        self.follow_nodes(graph, true);
        for node in graph.linear_iter().filter(|node| !StandIns::is_stand_in(node)) {
            if let Some(collider) = node.cast::<Collider>().filter(|it| !shapes::sources(it.shape()).is_empty()) {
                self.refresh(graph, collider, Kind::Moving);
            }
        }
    }

    pub fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        let moving = self.replicas.iter().filter(|(_, replica)| replica.seen == self.tick && replica.resting.is_none());
        let mut moving: Vec<_> = moving.map(|(collider, replica)| Whereabouts::new(*collider, replica.pose)).collect();
        moving.visit("Moving", visitor)?;
        self.tick.visit("Tick", visitor)?;
        if visitor.is_reading() {
            self.last_seen = (self.tick, moving.into_iter().map(|it| (it.collider, it.pose())).collect());
        }
        self.spinners.visit("Spinners", visitor)
    }

    pub fn begin_tick(&mut self, graph: &mut Graph) {
        self.follow_nodes(graph, self.tick.is_multiple_of(AUDIT_INTERVAL));
        self.tick += 1;
        self.slack = 0.0;
        if self.tick.is_multiple_of(SWEEP_INTERVAL) {
            self.replicas.retain(|handle, _| graph.is_valid_handle(*handle));
            self.characters.retain(|handle| graph.is_valid_handle(*handle));
        }
    }

    fn refresh(&mut self, graph: &Graph, collider: &Collider, kind: Kind) -> &Replica {
        let (placement, tick) = (Placement::of(graph, collider), self.tick);
        let (pose, revision) =
            (Pose::from(placement.pose), (shapes::revision(graph, collider.shape()), placement.is_mirrored));
        let saved = (self.last_seen.0 + 1 >= tick).then(|| self.last_seen.1.get(&collider.handle()).copied()).flatten();
        let build = || Replica {
            source: collider.shape().clone(),
            revision,
            shape: shapes::convert(graph, collider, &placement).map(|shape| (shape.clone(), Shape::new(shape))),
            pose: saved.unwrap_or(pose),
            previous_pose: saved.unwrap_or(pose),
            seen: if saved.is_some() { self.last_seen.0 } else { tick },
            has_moved: false,
            resting: None,
        };
        let replica = self.replicas.entry(collider.handle()).or_insert_with(build);
        if replica.revision != revision || replica.source != *collider.shape() {
            *replica = build();
        }
        if replica.seen != tick {
            replica.previous_pose = if replica.seen + 1 == tick { replica.pose } else { pose };
            replica.seen = tick;
        }
        let before = std::mem::replace(&mut replica.pose, pose);
        replica.has_moved |= before != pose;
        replica.resting = (kind == Kind::Fixed && !replica.has_moved).then(|| collider.global_transform());
        if kind == Kind::Fixed && before.rotation != pose.rotation {
            self.stand_ins.suspects.push(collider.handle());
        }
        replica
    }

    /// Brings a candidate's replica up to date, and returns its kind and where it is.
    fn admit(&mut self, graph: &Graph, handle: Handle<Node>, asker: Handle<Node>) -> Option<(Kind, Vector)> {
        let collider = graph.try_get_of_type::<Collider>(handle).ok().filter(|it| it.is_globally_enabled())?;
        if let Some(replica) =
            self.replicas.get_mut(&handle).filter(|it| it.is_at_rest(collider) && !collider.is_sensor())
        {
            let is_trusted = !self.tick.is_multiple_of(AUDIT_INTERVAL) || replica.seen == self.tick;
            if is_trusted && replica.seen + 1 >= self.tick && replica.source == *collider.shape() {
                replica.seen = self.tick;
                return Some((Kind::Fixed, replica.pose.translation));
            }
        }
        let kind = match kind_of(graph, collider).filter(|_| !graph.is_within(collider.parent(), asker))? {
            Kind::Fixed | Kind::Moving if self.characters.contains(&collider.parent()) => Kind::Character,
            kind => kind,
        };
        if kind == Kind::Moving {
            self.spinners.notice(graph, collider.parent());
        }
        Some((kind, self.refresh(graph, collider, kind).pose.translation))
    }

    /// The engine has no overlap query, but a cast offers its predicate every collider in reach.
    fn list_candidates(&self, graph: &Graph, region: Aabb, asker: Handle<Node>, groups: InteractionGroups) {
        const CREEP: Vec3 = Vec3::new(1e-4, 1e-4, 1e-4);
        self.candidates.borrow_mut().clear();
        let record = |handle: Handle<Node>, collider: &Collider| {
            if collider.parent() != asker {
                self.candidates.borrow_mut().push(self.stand_ins.resolve(handle));
            }
            false
        };
        let filter = QueryFilter { groups: Some(groups), predicate: Some(&record), ..Default::default() };
        let reach = Cuboid::new(region.half_extents() + Vector::splat(self.slack));
        let centre = Isometry3::from(Vec3::from(region.center()));
        graph.physics.cast_shape(graph, &reach, &centre, &CREEP, 1.0, true, filter);
    }

    fn visit(
        &mut self,
        graph: &Graph,
        (asker, groups): (Handle<Node>, InteractionGroups),
        region: Aabb,
        mut visit: impl FnMut(Handle<Node>, Kind, &Replica),
    ) {
        self.list_candidates(graph, region, asker, groups);
        let mut found = std::mem::take(&mut self.found);
        while let Some(handle) = self.candidates.get_mut().pop() {
            found.extend(
                self.admit(graph, handle, asker)
                    .map(|(kind, place)| (place.to_array().map(f32::to_bits), handle, kind)),
            );
        }
        // Results must not depend on the tree's history, nor on which handles sounds and effects have taken.
        found.sort_unstable_by_key(|(place, handle, _)| (*place, *handle));
        found.drain(..).for_each(|(_, handle, kind)| visit(handle, kind, &self.replicas[&handle]));
        self.found = found;
    }

    pub fn visit_solids(
        &mut self,
        graph: &Graph,
        asker: Handle<Node>,
        groups: InteractionGroups,
        region: Aabb,
        mut visit: impl FnMut(Handle<Node>, &dyn parry3d::shape::Shape, &Pose),
    ) {
        self.visit(graph, (asker, groups), region, |handle, kind, replica| {
            if let Some((shape, _)) = replica.shape.as_ref().filter(|_| kind != Kind::Trigger) {
                visit(handle, &**shape, &replica.pose);
            }
        });
    }
}

impl Surroundings for Nearby<'_> {
    fn near(&mut self, region: Aabb, visit: &mut dyn FnMut(Obstacle<'_>)) {
        let (graph, Asker { node, groups, passes_one_way, .. }) = (self.graph, self.asker);
        let passed = passes_one_way.then(|| self.cache.floors.clone());
        self.cache.visit(graph, (node, groups), region, |handle, kind, replica| {
            let is_passed = passed.as_ref().is_some_and(|floors| floors.is_one_way(graph, handle));
            if let Some((_, shape)) = replica.shape.as_ref().filter(|_| !is_passed) {
                visit(Obstacle {
                    id: id_of(handle),
                    kind,
                    shape,
                    pose: replica.pose,
                    previous_pose: replica.previous_pose,
                });
            }
        });
    }

    fn pose_of(&mut self, id: ObstacleId) -> Option<Pose> {
        let collider = self.graph.try_get_of_type::<Collider>(node_of(id)).ok()?;
        let resting = self.cache.replicas.get(&node_of(id)).filter(|replica| replica.is_at_rest(collider));
        let pose = || resting.map_or_else(|| Placement::of(self.graph, collider).pose.into(), |replica| replica.pose);
        (collider.is_globally_enabled() && !(self.asker.passes_one_way && self.is_one_way(id))).then(pose)
    }

    fn frame(&self) -> Rotation {
        self.asker.frame.into()
    }

    fn is_one_way(&self, id: ObstacleId) -> bool {
        self.cache.floors.is_one_way(self.graph, node_of(id))
    }

    fn belt(&self, id: ObstacleId) -> Vector {
        self.cache.floors.traction(self.graph, node_of(id)).map_or(Vector::ZERO, |(_, belt)| belt.into())
    }
}
