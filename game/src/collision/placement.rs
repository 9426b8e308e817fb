//! Where a collider is: as its node is drawn, and as the engine's physics has it.

use crate::prelude::*;
use fyrox::{
    core::algebra::{Isometry3, Matrix4, Quaternion},
    scene::{
        collider::{Collider, ColliderShape},
        transform::Transform,
    },
};

/// Poses this close are the same, in radians and in metres.
const SAME_TURN: f32 = 1e-4;
const SAME_PLACE: f32 = 1e-3;
/// A moving body is turned by this many radians, then by twice as many and so on, until the engine can read its rotation.
const NUDGE: f32 = 1e-6;
const MAX_NUDGES: i32 = 16;

/// A scale this near to 1 is none.
const SAME_SCALE: f32 = 0.01;

pub(crate) const SCALE_CURE: &str =
    "the engine ignores scale for this shape; scale the model alone and size the shape, or use a Trimesh";

/// Whether a box, a ball or the like is under a scale, and so is not solid where its model is drawn.
pub(crate) fn is_scaled_primitive(graph: &Graph, collider: &Collider) -> bool {
    let basis = graph.world_matrix(collider.handle()).fixed_view::<3, 3>(0, 0).into_owned();
    let is_baked = matches!(
        collider.shape(),
        ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_) | ColliderShape::Heightfield(_)
    );
    !is_baked && !(basis.transpose() * basis).is_identity(2.0 * SAME_SCALE)
}

/// A node's pose with the signs of its scales and not their sizes, which the engine's shapes ignore.
#[derive(Clone, Copy)]
pub(crate) struct Placement {
    pub pose: Isometry3<f32>,
    /// Whether points are negated before `pose` applies. Every mirror is that and a rotation.
    pub is_mirrored: bool,
}

/// A node's own rotation and mirroring.
fn orientation(local: &Transform) -> (Quat, bool) {
    let rotation = **local.pre_rotation() * **local.rotation() * local.post_rotation().inverse();
    if local.scale().min() >= 0.0 {
        return (rotation, false);
    }
    let signs = local.scale().map(f32::signum);
    // Two negative scales are a half turn about the third axis.
    let kept = (signs * signs.product()).map(|sign| sign.max(0.0));
    let half_turn = if kept.sum() == 1.0 { Quat::new_unchecked(Quaternion::from_imag(kept)) } else { Quat::identity() };
    (rotation * half_turn, signs.product() < 0.0)
}

impl Placement {
    pub fn of(graph: &Graph, collider: &Collider) -> Self {
        let (mut position, mut rotation, mut is_mirrored) = (Vec3::zeros(), Quat::identity(), false);
        for (_, node) in graph.lineage(collider.parent()) {
            let (turn, mirrors) = orientation(node.local_transform());
            position = (node.local_transform().matrix() * position.push(1.0)).xyz();
            (rotation, is_mirrored) = (turn * rotation, is_mirrored ^ mirrors);
        }
        position += rotation * **collider.local_transform().position() * if is_mirrored { -1.0 } else { 1.0 };
        let (turn, mirrors) = orientation(collider.local_transform());
        (rotation, is_mirrored) = (rotation * turn, is_mirrored ^ mirrors);
        // These have no points to negate, so they are turned over instead.
        if is_mirrored && matches!(collider.shape(), ColliderShape::Cone(_) | ColliderShape::Heightfield(_)) {
            rotation *= Quat::new_unchecked(Quaternion::from_imag(Vec3::x()));
        }
        Self { pose: Isometry3::from_parts(position.into(), rotation), is_mirrored }
    }

    /// The shape that, at `pose` and with no mirror, is where the collider's own is drawn.
    pub fn shape(&self, collider: &Collider) -> ColliderShape {
        match collider.shape_value() {
            ColliderShape::Capsule(it) if self.is_mirrored => ColliderShape::capsule(-it.begin, -it.end, it.radius),
            ColliderShape::Segment(it) if self.is_mirrored => ColliderShape::segment(-it.begin, -it.end),
            ColliderShape::Triangle(it) if self.is_mirrored => ColliderShape::triangle(-it.a, -it.b, -it.c),
            shape => shape,
        }
    }
}

/// The rotation that the engine gives a body: 16 rounds of an iteration that fails near a half turn,
/// under a mirror and under an uneven scale.
fn as_engine_reads(matrix: &Matrix4<f32>) -> Quat {
    Quat::from_matrix_eps(&matrix.fixed_view::<3, 3>(0, 0).into_owned(), f32::EPSILON, 16, Quat::identity())
}

/// Multiplied in the engine's order, because that iteration magnifies the last bit.
fn global_transform(graph: &Graph, node: Handle<Node>) -> Matrix4<f32> {
    graph.try_get_node(node).map_or_else(
        |_| Matrix4::identity(),
        |node| global_transform(graph, node.parent()) * node.local_transform().matrix(),
    )
}

fn is_same_turn(a: Quat, b: Quat) -> bool {
    2.0 * (a.inverse() * b).imag().norm() <= SAME_TURN
}

/// Whether the engine's physics has the collider somewhere else than it is drawn.
pub(crate) fn is_misplaced(graph: &Graph, collider: &Collider) -> bool {
    let (drawn, matrix) = (Placement::of(graph, collider), global_transform(graph, collider.parent()));
    let body = Isometry3::from_parts(matrix.column(3).xyz().into(), as_engine_reads(&matrix));
    let local = collider.local_transform();
    let native = body * Isometry3::from_parts((**local.position()).into(), **local.rotation());
    let is_near = |place: Vec3| (place - native.translation.vector).amax() <= SAME_PLACE.max(place.amax() * 1e-6);
    // The engine bakes a mesh in the space that the collider would have if nothing above it were scaled.
    let is_baked_right = !matches!(collider.shape(), ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_)) || {
        let unscaled = graph.isometric_global_transform(collider.handle());
        is_near(unscaled.column(3).xyz()) && is_same_turn(graph.world_rotation(collider.handle()), native.rotation)
    };
    drawn.is_mirrored
        || !(is_baked_right
            && is_near(drawn.pose.translation.vector)
            && is_same_turn(drawn.pose.rotation, native.rotation))
}

/// Turns a moving body by a hair if the engine would otherwise start it at quite another rotation.
pub(crate) fn steady(graph: &mut Graph, body: Handle<Node>) {
    let own = **graph[body].local_transform().rotation();
    for count in 1..=MAX_NUDGES {
        if is_same_turn(as_engine_reads(&global_transform(graph, body)), graph.world_rotation(body)) {
            return;
        }
        let nudge = Quat::from_scaled_axis(Vec3::y() * NUDGE * 2f32.powi(count));
        graph[body].local_transform_mut().set_rotation(if count < MAX_NUDGES { nudge * own } else { own });
    }
}
