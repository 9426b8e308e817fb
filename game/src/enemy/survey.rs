//! The level as the navmesh sees it, and what has changed in it.

use super::space::Space;
use crate::{
    collision::{groups_meet, still_solid},
    prelude::*,
    state::fingerprint,
    volumes::{OneWayFloor, Region},
};
use fyrox::{
    core::algebra::{Isometry3, Matrix4, Vector4},
    scene::{
        collider::{Collider, ColliderShape, InteractionGroups},
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Pose, Vector},
    shape::SharedShape,
};
use std::collections::{BTreeMap, BTreeSet};
use surefoot_navigation::{Ladder, Level};

/// The scene is looked over once in this many ticks. A part at a time would depend on which handles effects have taken.
const TICKS_A_ROUND: u32 = 20;
/// Pieces of ladder whose ends are within this many metres are one.
const JOINED: f32 = 0.3;
/// What has gone no farther than this over a deck, in metres or radians, is a part of it.
const RIDES: f32 = 0.01;

type IsCharacter<'a> = &'a dyn Fn(Handle<Node>) -> bool;

struct Solid {
    collider: Handle<Node>,
    transform: Matrix4<f32>,
    source: ColliderShape,
    groups: InteractionGroups,
    can_move: bool,
    is_one_way: bool,
    /// None while it is on the move.
    baked: Option<(SharedShape, Pose, Aabb)>,
}

#[derive(Default)]
pub(super) struct Survey {
    pub space: Space,
    /// By the index of the node.
    solids: BTreeMap<u32, Solid>,
    ladders: Vec<Ladder>,
    pieces: usize,
    /// Ticks since the last look. None before the first.
    age: Option<u32>,
}

#[derive(Clone, Default, Visit)]
struct Mover {
    collider: Handle<Node>,
    /// Of its transform. The engine reads a whole matrix back transposed.
    #[visit(optional)]
    columns: [Vector4<f32>; 4],
    is_baked: bool,
}

#[derive(Clone, Default, Visit)]
pub(super) struct SavedSurvey {
    /// Stands for all that cannot move, in whatever order.
    level: u64,
    age: Option<u32>,
    movers: Vec<Mover>,
    /// Each one's bottom, top and normal.
    #[visit(optional)]
    ladders: Vec<[Vec3; 3]>,
}

impl SavedSurvey {
    /// Before the first look no tile has been baked, so nothing that was saved can be out of date.
    pub fn has_looked(&self) -> bool {
        self.age.is_some()
    }
}

/// The order of solids and changes breaks ties in baking, so it must not be that of their handles.
fn place_key(bounds: &Aabb) -> [[u32; 3]; 2] {
    [bounds.mins, bounds.maxs].map(|corner| corner.to_array().map(f32::to_bits))
}

fn ladder_bounds(ladder: &Ladder) -> Aabb {
    Aabb::from_points([ladder.bottom, ladder.top]).loosened(1.0)
}

/// Joins pieces that meet end to end.
fn whole_ladders(pieces: &[Region], to_space: Isometry3<f32>) -> Vec<Ladder> {
    let ladder = |piece: &Region| {
        let (center, rotation) =
            (to_space.transform_point(&piece.center.into()).coords, to_space.rotation * piece.rotation);
        let (along, thin) =
            (rotation * Vec3::y() * piece.half_size.y, if piece.half_size.z <= piece.half_size.x { 2 } else { 0 });
        let (along, normal) = (along * along.y.signum(), Vector::from(rotation * Vec3::ith(thin, 1.0)));
        Ladder::new((center - along).into(), (center + along).into(), normal.with_y(0.0).normalize_or_zero())
    };
    let (mut pieces, mut whole): (Vec<_>, Vec<Ladder>) = (pieces.iter().map(ladder).collect(), Vec::new());
    pieces.sort_by(|a, b| a.bottom.y.total_cmp(&b.bottom.y));
    for piece in pieces {
        match whole.iter_mut().find(|below| below.top.distance(piece.bottom) < JOINED) {
            Some(below) => below.top = piece.top,
            None => whole.push(piece),
        }
    }
    whole
}

impl Survey {
    pub fn of(space: Space) -> Self {
        Self { space, ..Default::default() }
    }

    /// From the deck, if there is one.
    fn transform_of(&self, graph: &Graph, node: &Node) -> Matrix4<f32> {
        let deck = graph.try_get_node(self.space.deck).ok().and_then(|deck| deck.global_transform().try_inverse());
        deck.map_or(node.global_transform(), |deck| deck * node.global_transform())
    }

    fn has_stayed(&self, graph: &Graph, known: &Solid, node: &Node) -> bool {
        known.collider == node.handle() && (known.transform - self.transform_of(graph, node)).amax() <= self.tolerance()
    }

    /// Whether a collider is standing still in its space.
    pub fn holds(&self, graph: &Graph, collider: Handle<Node>) -> bool {
        let known = self.solids.get(&collider.index()).filter(|solid| solid.baked.is_some());
        known.zip(graph.try_get_node(collider).ok()).is_some_and(|(known, node)| self.has_stayed(graph, known, node))
    }

    /// Parts of a deck that are bodies of their own come a little apart, by rounding. A door that eases to a stop may
    /// therefore count as still one look sooner there.
    fn tolerance(&self) -> f32 {
        if self.space.deck.is_some() {
            RIDES
        } else {
            0.0
        }
    }

    /// Something that moves is left out until it has been seen twice in one place.
    fn look_at(
        &mut self,
        graph: &Graph,
        is_character: IsCharacter,
        index: u32,
        is_first: bool,
        changed: &mut Vec<Aabb>,
    ) {
        let collider = graph.try_get_of_type::<Collider>(graph.handle_from_index(index)).ok();
        let collider = collider.filter(|it| it.is_globally_enabled() && !is_character(it.parent()));
        let is_same = |(known, it): (&Solid, &Collider)| {
            self.has_stayed(graph, known, &graph[it.handle()])
                && known.source == *it.shape()
                && known.groups == it.collision_groups()
        };
        let has_stayed = self.solids.get(&index).zip(collider).is_some_and(is_same);
        if has_stayed && self.solids[&index].baked.is_some() {
            return;
        }
        changed.extend(self.solids.remove(&index).and_then(|old| old.baked).map(|(.., bounds)| bounds));
        let Some(collider) = collider else { return };
        let baked = (has_stayed || is_first).then(|| still_solid(graph, collider)).flatten();
        let baked = baked.map(|(shape, pose)| {
            let pose = Pose::from(self.space.pose(graph).inverse()) * pose;
            (shape.clone(), pose, shape.compute_aabb(&pose))
        });
        changed.extend(baked.iter().map(|(.., bounds)| *bounds));
        let (transform, source, groups) = (
            self.transform_of(graph, &graph[collider.handle()]),
            collider.shape().clone(),
            collider.collision_groups(),
        );
        let can_move = self.space.deck.is_some()
            || graph
                .try_get_of_type::<RigidBody>(collider.parent())
                .is_ok_and(|it| it.body_type() != RigidBodyType::Static);
        let (collider, is_one_way) =
            (collider.handle(), graph.script_above::<OneWayFloor>(collider.handle()).is_some());
        self.solids.insert(index, Solid { collider, transform, source, groups, can_move, is_one_way, baked });
    }

    pub fn save(&self) -> SavedSurvey {
        let bounds =
            self.solids.values().filter(|solid| !solid.can_move).flat_map(|it| &it.baked).map(|(.., bounds)| *bounds);
        // To a centimetre, and clear of round numbers, as a rotation comes out of a save with other last bits.
        let print = |it: Aabb| {
            [it.mins, it.maxs]
                .iter()
                .flat_map(Vector::to_array)
                .fold(0, |seed, it| fingerprint(seed, &((it * 100.0 + 0.37).floor() as i32).to_le_bytes()))
        };
        let movers = self.solids.values().filter(|solid| solid.can_move);
        SavedSurvey {
            level: bounds.map(print).fold(0, u64::wrapping_add),
            age: self.age,
            ladders: self.ladders.iter().map(|it| [it.bottom, it.top, it.normal].map(Vec3::from)).collect(),
            movers: movers
                .map(|it| Mover {
                    collider: it.collider,
                    columns: [0, 1, 2, 3].map(|column| it.transform.column(column).into()),
                    is_baked: it.baked.is_some(),
                })
                .collect(),
        }
    }

    /// Call it after the first `update`. Returns whether the level is as it was in the save.
    pub fn resume(&mut self, saved: &SavedSurvey) -> bool {
        let is_same = self.save().level == saved.level;
        for Mover { collider, columns, is_baked } in saved.movers.iter().filter(|_| is_same) {
            if let Some(solid) = self.solids.get_mut(&collider.index()).filter(|solid| solid.collider == *collider) {
                solid.transform = Matrix4::from_columns(columns);
                solid.baked.take_if(|_| !is_baked);
            }
        }
        let ladder = |&[bottom, top, normal]: &[Vec3; 3]| Ladder::new(bottom.into(), top.into(), normal.into());
        if is_same {
            self.ladders = saved.ladders.iter().map(ladder).collect();
        }
        self.age = saved.age;
        is_same
    }

    /// Has it look in the same ticks as another, so that a door is noticed as soon on a deck as on the ground.
    pub fn keep_step_with(&mut self, other: &Self) {
        self.age = self.age.and(other.age);
    }

    /// Call it in every tick. Returns where the scene has changed.
    pub fn update(&mut self, graph: &Graph, is_character: IsCharacter, pieces: &[Region]) -> Vec<Aabb> {
        let (mut changed, is_first) = (Vec::new(), self.age.is_none());
        let is_due = *self.age.insert(self.age.map_or(0, |age| (age + 1) % TICKS_A_ROUND)) == 0;
        if is_due {
            let colliders = graph.pair_iter().filter(|(_, node)| node.is_collider() && !is_character(node.parent()));
            let indices: BTreeSet<_> =
                colliders.map(|(node, _)| node.index()).chain(self.solids.keys().copied()).collect();
            for index in indices {
                self.look_at(graph, is_character, index, is_first, &mut changed);
            }
        }
        if std::mem::replace(&mut self.pieces, pieces.len()) != pieces.len() || is_due {
            let (now, tolerance) = (whole_ladders(pieces, self.space.pose(graph).inverse()), self.tolerance());
            let is_same = |a: &Ladder, b: &Ladder| {
                [(a.bottom, b.bottom), (a.top, b.top), (a.normal, b.normal)]
                    .iter()
                    .all(|(a, b)| a.distance(*b) <= tolerance)
            };
            let unmatched = |these: &[Ladder], those: &[Ladder]| {
                let unmatched = these.iter().filter(|it| !those.iter().any(|other| is_same(it, other)));
                unmatched.map(ladder_bounds).collect::<Vec<_>>()
            };
            let moved = [unmatched(&self.ladders, &now), unmatched(&now, &self.ladders)].concat();
            if !moved.is_empty() {
                self.ladders = now;
            }
            changed.extend(moved);
        }
        changed.sort_by_key(place_key);
        changed
    }
}

/// The survey as characters in some collision groups meet it.
pub(super) struct Met<'a>(pub &'a Survey, pub InteractionGroups);

impl Met<'_> {
    fn visit(&self, region: Aabb, one_way: bool, visit: &mut dyn FnMut(&SharedShape, &Pose)) {
        let solids = self.0.solids.values().filter(|it| it.is_one_way == one_way && groups_meet(self.1, it.groups));
        let mut near: Vec<_> =
            solids.flat_map(|it| &it.baked).filter(|(.., bounds)| bounds.intersects(&region)).collect();
        near.sort_by_key(|(.., bounds)| place_key(bounds));
        for (shape, pose, _) in near {
            visit(shape, pose);
        }
    }
}

impl Level for Met<'_> {
    fn solids(&mut self, region: Aabb, visit: &mut dyn FnMut(&SharedShape, &Pose)) {
        self.visit(region, false, visit);
    }

    fn one_way_floors(&mut self, region: Aabb, visit: &mut dyn FnMut(&SharedShape, &Pose)) {
        self.visit(region, true, visit);
    }

    fn ladders(&mut self, region: Aabb) -> Vec<Ladder> {
        self.0.ladders.iter().filter(|ladder| ladder_bounds(ladder).intersects(&region)).copied().collect()
    }
}
