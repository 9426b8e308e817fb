//! Shows the scene's colliders to the motor. The engine's broad phase says which are near and
//! their poses are read fresh, so distant colliders cost nothing.

use super::{
    animated::Animated,
    characters::Characters,
    floors::Floors,
    ids::{id_of, node_of},
    joints::Joints,
    moment::Moment,
    placement::{is_scaled_primitive, Placement},
    replica::{Phase, Replica, Sample},
    saving::Whereabouts,
    scenery::Scenery,
    shapes,
    spin::Spinners,
    stand_ins::StandIns,
};
use crate::{prelude::*, tick::visit_list};
use fyrox::{
    core::algebra::Isometry3,
    fxhash::{FxHashMap, FxHashSet},
    scene::{
        collider::{Collider, InteractionGroups},
        graph::physics,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Pose, Rotation, Vector},
    shape::{Cuboid, SharedShape},
};
use std::{cell::RefCell, sync::Arc};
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
    /// The seconds of a step of the engine's physics.
    step: f32,
    /// From a save: where what moves was in the tick of that number.
    last_seen: (u64, FxHashMap<Handle<Node>, Pose>),
    pub phase: Phase,
    /// The tick that is being replayed, if one is.
    pub past: Option<Arc<Moment>>,
    /// The colliders that the engine had elsewhere in that tick, and those of them that are now beyond a query's slack.
    pub displaced: FxHashSet<Handle<Node>>,
    pub far_displaced: Vec<Handle<Node>>,
    pub scenery: Scenery,
    /// Colliders under a scale that their shape ignores, until they are reported.
    pub scaled: Vec<Handle<Node>>,
    pub characters: Characters,
    pub floors: Floors,
    pub joints: Joints,
    pub spinners: Spinners,
    pub animated: Animated,
    pub stand_ins: StandIns,
}

/// Who asks. Its own colliders, and those that its groups do not meet, are left out.
#[derive(Clone, Copy, Default)]
pub(crate) struct QueryFilter {
    pub node: Handle<Node>,
    pub groups: InteractionGroups,
    /// Takes +Y to its up.
    pub frame: Quat,
    /// The velocity that carries it while it has no ground, in that frame, and a belt's part in that.
    pub drift: Vec3,
    pub slip: Vec3,
    pub passes_one_way: bool,
    pub meets_only_characters: bool,
}

/// A solid collider that a query has found.
pub(super) struct Solid<'a> {
    pub collider: Handle<Node>,
    pub shape: &'a dyn parry3d::shape::Shape,
    pub pose: Pose,
    pub previous_pose: Pose,
    pub is_one_way: bool,
    pub kind: Kind,
}

/// The scene as one character meets it.
pub(crate) struct Nearby<'a> {
    pub(super) cache: &'a mut Cache,
    pub(super) graph: &'a Graph,
    pub(super) filter: QueryFilter,
}

/// A collider's shape and pose, unless it is a sensor, a stand-in or on a dynamic body.
pub(crate) fn still_solid(graph: &Graph, collider: &Collider) -> Option<(SharedShape, Pose)> {
    let is_stand_in = StandIns::is_stand_in(&graph[collider.handle()]);
    kind_of(graph, collider).filter(|kind| matches!(kind, Kind::Fixed | Kind::Moving) && !is_stand_in)?;
    let placement = Placement::of(graph, collider);
    Some((shapes::convert(graph, collider, &placement)?, placement.pose.into()))
}

pub(crate) fn groups_meet(a: InteractionGroups, b: InteractionGroups) -> bool {
    a.memberships.0 & b.filter.0 != 0 && b.memberships.0 & a.filter.0 != 0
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

/// Where a collider was some seconds ago, by the velocity of its body.
fn rewound(graph: &Graph, collider: Handle<Node>, pose: Pose, seconds: f32) -> Pose {
    let Ok(body) = graph.try_get_of_type::<RigidBody>(graph[collider].parent()) else { return pose };
    if body.lin_vel() == Vec3::zeros() && body.ang_vel() == Vec3::zeros() {
        return pose;
    }
    let (pivot, turn) = (graph.world_position(body.handle()), Quat::from_scaled_axis(-body.ang_vel() * seconds));
    let place = pivot + turn * (Vec3::from(pose.translation) - pivot) - body.lin_vel() * seconds;
    Pose::from_parts(place.into(), Rotation::from(turn) * pose.rotation)
}

impl Cache {
    fn follow_nodes(&mut self, graph: &mut Graph, audits: bool) {
        self.stand_ins.update(graph, audits, |graph, node| {
            self.joints.meet(graph, node);
            self.spinners.notice(graph, node);
            self.animated.notice(graph, node);
            let Ok(collider) = graph.try_get_of_type::<Collider>(node) else { return true };
            // A character that was saved asleep is static, and sees to its own colliders.
            let is_level = !self.characters.contains(collider.parent());
            if is_level && is_scaled_primitive(graph, collider) {
                self.scaled.push(node);
            }
            is_level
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
        let whereabouts = |(collider, replica): (&Handle<Node>, &Replica)| {
            let sample = replica.sample.filter(|it| it.tick == self.tick && replica.resting.is_none())?;
            Some(Whereabouts::new(*collider, sample.pose))
        };
        let mut moving: Vec<_> = self.replicas.iter().filter_map(whereabouts).collect();
        visit_list(&mut moving, "Moving", visitor)?;
        self.tick.visit("Tick", visitor)?;
        if visitor.is_reading() {
            self.last_seen = (self.tick, moving.into_iter().map(|it| (it.collider, it.pose())).collect());
        }
        visit_list(&mut self.spinners, "Spinners", visitor)
    }

    /// Each collider that a query has seen move in this tick, and where it came from.
    pub fn previous_poses(&self) -> FxHashMap<Handle<Node>, Pose> {
        let moved = |(collider, replica): (&Handle<Node>, &Replica)| {
            let sample = replica.sample.filter(|it| it.tick == self.tick && it.pose != it.previous_pose)?;
            Some((*collider, sample.previous_pose))
        };
        self.replicas.iter().filter_map(moved).collect()
    }

    pub fn begin_moves(&mut self, graph: &mut Graph, step: f32) {
        self.follow_nodes(graph, self.tick.is_multiple_of(AUDIT_INTERVAL));
        (self.tick, self.step, self.phase) = (self.tick + 1, step, Phase::Moving);
        self.characters.begin_moves();
        if self.tick.is_multiple_of(SWEEP_INTERVAL) {
            self.replicas.retain(|handle, _| graph.is_valid_handle(*handle));
            self.characters.forget_removed(graph);
        }
    }

    fn pose_of(&self, collider: &Collider, placement: &Placement) -> Pose {
        let ride = self.characters.pending_ride(collider.parent(), self.phase.is_moving());
        let pose = Pose::from(placement.pose);
        Pose { translation: pose.translation + Vector::from(ride), ..pose }
    }

    pub fn refresh(&mut self, graph: &Graph, collider: &Collider, kind: Kind) -> &Replica {
        let placement = Placement::of(graph, collider);
        let (pose, revision) =
            (self.pose_of(collider, &placement), (shapes::revision(graph, collider.shape()), placement.is_mirrored));
        let build = |sample| Replica {
            source: collider.shape().clone(),
            revision,
            shape: shapes::convert(graph, collider, &placement).map(|shape| (shape.clone(), Shape::new(shape))),
            volume: Default::default(),
            pose,
            sample,
            seen: 0,
            has_moved: false,
            resting: None,
        };
        let (tick, saved) = (self.last_seen.0, &self.last_seen.1);
        let replica = self.replicas.entry(collider.handle()).or_insert_with(|| {
            build(saved.get(&collider.handle()).map(|&pose| Sample { tick, pose, previous_pose: pose }))
        });
        if replica.revision != revision || replica.source != *collider.shape() {
            *replica = build(replica.sample);
        }
        let before = std::mem::replace(&mut replica.pose, pose);
        replica.seen = self.tick;
        replica.has_moved |= before != pose;
        replica.resting = (kind == Kind::Fixed && !replica.has_moved).then(|| collider.global_transform());
        if kind == Kind::Fixed && before.rotation != pose.rotation {
            self.stand_ins.suspects.push(collider.handle());
        }
        replica
    }

    /// Notes that a replay has put a collider back.
    pub fn displace(&mut self, collider: Handle<Node>, is_far: bool) {
        self.displaced.insert(collider);
        if is_far {
            self.far_displaced.push(collider);
        }
        if let Some(replica) = self.replicas.get_mut(&collider) {
            (replica.has_moved, replica.resting) = (true, None);
        }
    }

    /// Whether a body that can move was made after the tick that is being replayed.
    fn is_yet_to_come(&self, body: Handle<Node>) -> bool {
        self.past.as_ref().is_some_and(|past| past.body(body).is_none() && !self.scenery.contains(body))
    }

    /// Whether the engine has a collider otherwise than in the tick that is being replayed.
    pub fn is_misleading(&self, graph: &Graph, collider: Handle<Node>) -> bool {
        let is_new = || {
            let kind = graph[collider].cast().and_then(|collider| kind_of(graph, collider));
            kind != Some(Kind::Fixed) && self.is_yet_to_come(graph[collider].parent())
        };
        self.past.is_some() && (self.displaced.contains(&collider) || is_new())
    }

    /// Brings a candidate's replica up to date, and returns its kind and where it is.
    fn admit(&mut self, graph: &Graph, handle: Handle<Node>, asker: Handle<Node>) -> Option<(Kind, Vector)> {
        let collider = graph.try_get_of_type::<Collider>(handle).ok().filter(|it| it.is_globally_enabled())?;
        if let Some(replica) =
            self.replicas.get_mut(&handle).filter(|it| it.is_at_rest(collider) && !collider.is_sensor())
        {
            // The engine's transform is a tick late, and would hide a first move.
            let is_in_place = || Pose::from(Placement::of(graph, collider).pose) == replica.pose;
            let is_trusted = replica.seen == self.tick || !self.tick.is_multiple_of(AUDIT_INTERVAL) && is_in_place();
            if is_trusted && replica.seen + 1 >= self.tick && replica.source == *collider.shape() {
                replica.seen = self.tick;
                return Some((Kind::Fixed, replica.pose.translation));
            }
        }
        let kind = match kind_of(graph, collider).filter(|_| !graph.is_within(collider.parent(), asker))? {
            _ if self.characters.is_unplaced(collider.parent()) => return None,
            Kind::Fixed | Kind::Moving if self.characters.contains(collider.parent()) => Kind::Character,
            kind => kind,
        };
        if matches!(kind, Kind::Moving | Kind::Dynamic | Kind::Character) && self.is_yet_to_come(collider.parent()) {
            return None;
        }
        if kind == Kind::Moving {
            self.spinners.notice(graph, collider.parent());
        }
        Some((kind, self.refresh(graph, collider, kind).pose.translation))
    }

    /// The engine has no overlap query, but a cast offers its predicate every collider in reach.
    fn list_candidates(&self, graph: &Graph, filter: &QueryFilter, region: Aabb, sweep: Vec3) {
        const CREEP: Vec3 = Vec3::new(1e-4, 1e-4, 1e-4);
        self.candidates.borrow_mut().clear();
        let record = |handle: Handle<Node>, collider: &Collider| {
            let body = collider.parent();
            if body != filter.node && (!filter.meets_only_characters || self.characters.contains(body)) {
                self.candidates.borrow_mut().push(self.stand_ins.resolve(handle));
            }
            false
        };
        let engine_filter =
            physics::QueryFilter { groups: Some(filter.groups), predicate: Some(&record), ..Default::default() };
        let reach = Cuboid::new(region.half_extents() + Vector::splat(self.characters.slack));
        let centre = Isometry3::from(Vec3::from(region.center()));
        graph.physics.cast_shape(graph, &reach, &centre, &(sweep + CREEP), 1.0, true, engine_filter);
        let arrivals = self.characters.arrivals_in(region.merged(&region.translated(sweep.into())));
        for handle in arrivals.chain(self.far_displaced.iter().copied()) {
            let collider = graph.try_get_of_type::<Collider>(handle).ok();
            if let Some(collider) = collider.filter(|it| groups_meet(filter.groups, it.collision_groups())) {
                record(handle, collider);
            }
        }
    }

    /// The dynamic bodies that may reach into a region, in no order. It leaves no mark on the cache.
    pub fn loose_bodies(&self, graph: &Graph, filter: &QueryFilter, region: Aabb) -> Vec<Handle<Node>> {
        self.list_candidates(graph, filter, region, Vec3::zeros());
        let loose = |handle| {
            let collider = graph.try_get_of_type::<Collider>(handle).ok().filter(|it| it.is_globally_enabled())?;
            (kind_of(graph, collider)? == Kind::Dynamic).then(|| collider.parent())
        };
        self.candidates.borrow_mut().drain(..).filter_map(loose).collect()
    }

    /// Visits what `region` may meet as it moves by `sweep`, each with its previous pose.
    fn visit(
        &mut self,
        graph: &Graph,
        filter: &QueryFilter,
        (region, sweep): (Aabb, Vec3),
        mut visit: impl FnMut(Handle<Node>, Kind, &Replica, Pose),
    ) {
        self.list_candidates(graph, filter, region, sweep);
        let mut found = std::mem::take(&mut self.found);
        while let Some(handle) = self.candidates.get_mut().pop() {
            found.extend(
                self.admit(graph, handle, filter.node)
                    .map(|(kind, place)| (place.to_array().map(f32::to_bits), handle, kind)),
            );
        }
        // Results must not depend on the tree's history, nor on which handles sounds and effects have taken.
        found.sort_unstable_by_key(|(place, handle, _)| (*place, *handle));
        found.dedup();
        for (_, handle, kind) in found.drain(..) {
            let replica = self.replicas.get_mut(&handle).expect("it was just admitted");
            let previous_pose = match kind {
                // A capsule that turns about sweeps nothing, and nor does one that is teleported.
                Kind::Character if self.phase != Phase::Looking => {
                    let stride = Vector::from(self.characters.stride(graph[handle].parent()));
                    Pose { translation: replica.pose.translation - stride, ..replica.pose }
                }
                _ if self.phase == Phase::Replaying => {
                    self.past.as_ref().and_then(|past| past.previous_pose(handle)).unwrap_or(replica.pose)
                }
                Kind::Moving => {
                    replica.previous_pose(self.phase, self.tick, |it| rewound(graph, handle, it, self.step))
                }
                _ => replica.previous_pose(self.phase, self.tick, |it| it),
            };
            visit(handle, kind, replica, previous_pose);
        }
        self.found = found;
    }

    pub fn visit_solids(
        &mut self,
        graph: &Graph,
        filter: QueryFilter,
        region: Aabb,
        sweep: Vec3,
        mut visit: impl FnMut(Solid),
    ) {
        let floors = std::mem::take(&mut self.floors);
        self.visit(graph, &filter, (region, sweep), |collider, kind, replica, previous_pose| {
            if let Some((shape, _)) = replica.shape.as_ref().filter(|_| kind != Kind::Trigger) {
                let is_one_way = floors.is_one_way(graph, collider);
                visit(Solid { collider, shape: &**shape, pose: replica.pose, previous_pose, is_one_way, kind });
            }
        });
        self.floors = floors;
    }
}

impl Surroundings for Nearby<'_> {
    fn near(&mut self, region: Aabb, visit: &mut dyn FnMut(Obstacle<'_>)) {
        let graph = self.graph;
        let passed = self.filter.passes_one_way.then(|| self.cache.floors.clone());
        self.cache.visit(graph, &self.filter, (region, Vec3::zeros()), |handle, kind, replica, previous_pose| {
            let is_passed = passed.as_ref().is_some_and(|floors| floors.is_one_way(graph, handle));
            if let Some((_, shape)) = replica.shape.as_ref().filter(|_| !is_passed) {
                visit(Obstacle { id: id_of(handle), kind, shape, pose: replica.pose, previous_pose });
            }
        });
    }

    fn pose_of(&mut self, id: ObstacleId) -> Option<Pose> {
        let collider = self.graph.try_get_of_type::<Collider>(node_of(id)).ok()?;
        let replica = self.cache.replicas.get(&node_of(id));
        let resting = replica.filter(|replica| replica.seen == self.cache.tick && replica.is_at_rest(collider));
        let pose =
            || resting.map_or_else(|| self.cache.pose_of(collider, &Placement::of(self.graph, collider)), |it| it.pose);
        (collider.is_globally_enabled() && !(self.filter.passes_one_way && self.is_one_way(id))).then(pose)
    }

    fn frame(&self) -> Rotation {
        self.filter.frame.into()
    }

    fn drift(&self) -> Vector {
        self.filter.drift.into()
    }

    fn slip(&self) -> Vector {
        self.filter.slip.into()
    }

    fn is_one_way(&self, id: ObstacleId) -> bool {
        self.cache.floors.is_one_way(self.graph, node_of(id))
    }

    fn belt(&self, id: ObstacleId) -> Vector {
        self.cache.floors.traction(self.graph, node_of(id)).map_or(Vector::ZERO, |(_, belt)| belt.into())
    }
}
