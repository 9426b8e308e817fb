use super::reading::Reading;
use crate::{prelude::*, support::nodes::yaw_rotation};
use fyrox::{
    core::{
        algebra::{Matrix4, Point3},
        color::Color,
        math::aabb::AxisAlignedBoundingBox,
    },
    scene::{
        collider::{Collider, ColliderShape},
        debug::{Line, SceneDrawingContext},
    },
};
use std::f32::consts::TAU;

const RING_SEGMENTS: usize = 32;

/// What a gizmo is given: one script of a scene that is not playing, and lines to draw. Places are in the world.
#[non_exhaustive]
pub struct Pen<'a> {
    pub script: Reading<'a>,
    pub lines: &'a mut SceneDrawingContext,
    /// Where the script's node is, how it is turned, and that turn about the vertical alone.
    pub origin: Vec3,
    pub rotation: Quat,
    pub facing: Quat,
}

impl<'a> Pen<'a> {
    pub const BODY: Color = Color::opaque(0, 220, 255);
    pub const LIMIT: Color = Color::opaque(255, 220, 0);
    pub const PATH: Color = Color::opaque(60, 255, 90);
    pub const LENS: Color = Color::opaque(255, 90, 255);
    pub const WIRE: Color = Color::opaque(150, 0, 255);
    pub const DANGER: Color = Color::opaque(255, 60, 40);

    pub(crate) fn new(script: Reading<'a>, lines: &'a mut SceneDrawingContext) -> Self {
        let Reading { graph, node, .. } = script;
        let facing = yaw_rotation(graph.world_yaw(node));
        Self { script, lines, origin: graph.world_position(node), rotation: graph.world_rotation(node), facing }
    }

    /// From the node's own space, without its tilt or scale.
    pub fn place(&self, local: Vec3) -> Vec3 {
        self.origin + self.facing * local
    }

    pub fn path(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let points: Vec<Vec3> = points.into_iter().collect();
        for pair in points.windows(2) {
            self.lines.add_line(Line { begin: pair[0], end: pair[1], color });
        }
    }

    /// `across` and `along` lead from its centre to two points a quarter turn apart.
    pub fn ring(&mut self, centre: Vec3, across: Vec3, along: Vec3, color: Color) {
        let point = |step: usize| (step as f32 * TAU / RING_SEGMENTS as f32).sin_cos();
        self.path((0..=RING_SEGMENTS).map(point).map(|(sin, cos)| centre + across * sin + along * cos), color);
    }

    pub fn level_ring(&mut self, centre: Vec3, radius: f32, color: Color) {
        self.ring(centre, Vec3::x() * radius, Vec3::z() * radius, color);
    }

    /// A level ring round the node, whose radius is in one of the script's fields.
    pub fn range(&mut self, field: &str, color: Color) {
        self.level_ring(self.origin, self.script.get(field), color);
    }

    pub fn arrow(&mut self, from: Vec3, way: Vec3, color: Color) {
        let barb = way.cross(&Vec3::ith(way.iamin(), 0.15));
        self.path([from, from + way, from + way * 0.75 + barb, from + way * 0.75 - barb, from + way], color);
    }

    /// A camera that looks along its +Z. The field of view is in degrees.
    pub fn frustum(&mut self, apex: Vec3, rotation: Quat, field_of_view: f32) {
        let half = (field_of_view.to_radians() / 2.0).tan();
        let corner = |(x, y): (f32, f32)| apex + rotation * Vec3::new(x * half * 16.0 / 9.0, y * half, 1.0) * 0.5;
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(corner);
        self.path(corners, Self::LENS);
        for corner in &corners[1..] {
            self.path([apex, *corner], Self::LENS);
        }
    }

    pub fn cuboid(&mut self, centre: Vec3, rotation: Quat, half_size: Vec3, color: Color) {
        let pose = Matrix4::new_translation(&centre) * rotation.to_homogeneous();
        self.lines.draw_oob(&AxisAlignedBoundingBox::from_min_max(-half_size, half_size), pose, color);
    }

    /// The bounds of the colliders at and under the node, moved by `shift`.
    pub fn colliders(&mut self, shift: Vec3, color: Color) {
        self.bounds(shift, color, |_| true);
    }

    /// The bounds of the sensors at and under the node.
    pub fn sensors(&mut self, color: Color) {
        self.bounds(Vec3::zeros(), color, Collider::is_sensor);
    }

    fn bounds(&mut self, shift: Vec3, color: Color, is_wanted: fn(&Collider) -> bool) {
        let Reading { graph, node, .. } = self.script;
        for (handle, node) in graph.traverse_iter(node) {
            let half_size = match node.cast().filter(|it| is_wanted(it)).map(Collider::shape) {
                Some(ColliderShape::Cuboid(cuboid)) => cuboid.half_extents,
                Some(ColliderShape::Ball(ball)) => Vec3::repeat(ball.radius),
                Some(ColliderShape::Cylinder(it)) => Vec3::new(it.radius, it.half_height, it.radius),
                _ => continue,
            };
            self.cuboid(graph.world_position(handle) + shift, graph.world_rotation(handle), half_size, color);
        }
    }

    /// Where a character's feet would go at a node, and which way it would face. Returns that place.
    pub fn spot(&mut self, node: Handle<Node>, color: Color) -> Vec3 {
        let pose = Matrix4::new_translation(&self.script.graph.world_position(node))
            * self.script.graph.world_rotation(node).to_homogeneous();
        let at = |x: f32, z: f32| pose.transform_point(&Point3::new(x, 0.0, z)).coords;
        self.level_ring(at(0.0, 0.0), 0.5, color);
        self.path([at(0.0, 0.0), at(0.0, 1.0), at(0.2, 0.7), at(-0.2, 0.7), at(0.0, 1.0)], color);
        at(0.0, 0.0)
    }
}
