use super::reading::Reading;
use crate::{
    character::View,
    combat::{AimState, Spread},
    nodes::yaw_rotation,
    prelude::*,
    volumes::{Region, Volume},
};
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

const BODY: Color = Color::opaque(0, 220, 255);
const LIMIT: Color = Color::opaque(255, 220, 0);
const PATH: Color = Color::opaque(60, 255, 90);
const LENS: Color = Color::opaque(255, 90, 255);
const DANGER: Color = Color::opaque(255, 60, 40);
const SEGMENTS: usize = 32;
/// How far the spread cones are drawn, in metres.
const CONE_LENGTH: f32 = 10.0;

struct Pen<'a> {
    lines: &'a mut SceneDrawingContext,
    script: Reading<'a>,
    origin: Vec3,
    facing: Quat,
}

impl Pen<'_> {
    /// From the node's own space, without its tilt or scale.
    fn place(&self, local: Vec3) -> Vec3 {
        self.origin + self.facing * local
    }

    fn path(&mut self, points: impl IntoIterator<Item = Vec3>, color: Color) {
        let points: Vec<Vec3> = points.into_iter().collect();
        points.windows(2).for_each(|pair| self.lines.add_line(Line { begin: pair[0], end: pair[1], color }));
    }

    fn ring(&mut self, centre: Vec3, across: Vec3, along: Vec3, color: Color) {
        let point = |step: usize| (step as f32 * TAU / SEGMENTS as f32).sin_cos();
        self.path((0..=SEGMENTS).map(point).map(|(sin, cos)| centre + across * sin + along * cos), color);
    }

    fn level_ring(&mut self, centre: Vec3, radius: f32, color: Color) {
        self.ring(centre, Vec3::x() * radius, Vec3::z() * radius, color);
    }

    fn body(&mut self) {
        let [radius, height, crouch_height, step, slope] =
            ["radius", "height", "crouch_height", "step_offset", "slope_limit"]
                .map(|field| self.script.get::<f32>(field));
        let feet = self.place(self.script.get("center"));
        let up = |height: f32| feet + Vec3::y() * height;
        self.lines.draw_segment_capsule(
            up(radius),
            up((height - radius).max(radius)),
            radius,
            8,
            16,
            Matrix4::identity(),
            BODY,
        );
        self.level_ring(up(crouch_height), radius * 1.1, BODY);
        self.level_ring(up(step), radius * 1.5, LIMIT);
        let (rise, run) = slope.to_radians().sin_cos();
        let (toe, behind) = (feet - self.facing * Vec3::x() * radius, -(self.facing * Vec3::x()));
        self.path([toe, toe + behind * run + Vec3::y() * rise, toe + behind * run, toe], LIMIT);
    }

    /// A full jump at a walk and at a run.
    fn jump_arcs(&mut self) {
        let (rise, gravity) = (self.script.get::<f32>("jump_speed"), self.script.get::<f32>("gravity").max(0.01));
        for speed in ["walk_speed", "run_speed"].map(|field| self.script.get::<f32>(field)) {
            let times = (0..=SEGMENTS).map(|step| 2.0 * rise / gravity * step as f32 / SEGMENTS as f32);
            let arc: Vec<_> = times
                .map(|time| self.place(Vec3::new(0.0, (rise - gravity * time / 2.0) * time, speed * time)))
                .collect();
            self.path(arc, PATH);
        }
    }

    /// The pivot, the camera and its rotation at a level view.
    fn lens(&self, rig: Reading) -> (Vec3, Vec3, Quat) {
        let tilt = self.facing * View { yaw: 0.0, pitch: rig.get("tilt") }.rotation();
        let pivot = self.place(Vec3::y() * rig.get::<f32>("pivot_height"));
        (pivot, pivot - tilt * Vec3::new(rig.get("shoulder_offset"), 0.0, rig.get("distance")), tilt)
    }

    fn boom(&mut self) {
        let (pivot, camera, tilt) = self.lens(self.script);
        self.path([pivot, camera], LENS);
        let half = (self.script.get::<f32>("field_of_view").to_radians() / 2.0).tan();
        let corner = |(x, y): (f32, f32)| camera + tilt * Vec3::new(x * half * 16.0 / 9.0, y * half, 1.0) * 0.5;
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(corner);
        self.path(corners, LENS);
        corners[1..].iter().for_each(|corner| self.path([camera, *corner], LENS));
    }

    fn cone(&mut self, apex: Vec3, rotation: Quat, spread: f32) {
        let [across, up, ahead] =
            [Vec3::x() * spread, Vec3::y() * spread, Vec3::z()].map(|axis| rotation * axis * CONE_LENGTH);
        self.ring(apex + ahead, across, up, DANGER);
        [across, up].into_iter().for_each(|edge| self.path([apex + ahead + edge, apex, apex + ahead - edge], DANGER));
    }

    /// Standing and in fine sight, with the first gun that the character carries.
    fn spread(&mut self) -> Option<()> {
        let Reading { graph, node, .. } = self.script;
        let gun = graph.traverse_handle_iter(node).find_map(|node| Reading::find(graph, node, "Gun"))?;
        let (_, camera, tilt) = self.lens(self.script.sibling("CameraRig")?);
        for (name, state) in [("idle", AimState::Idle), ("fine_sight", AimState::FineSight)] {
            let row = self.script.sibling("Crosshair").map(|rows| rows.get::<f32>(&format!("{name}.spread")));
            let row = row.filter(|spread| *spread != Spread::default().of(state));
            self.cone(
                camera,
                tilt,
                row.unwrap_or(self.script.get(&format!("spread.{name}"))) + gun.get::<f32>("accuracy"),
            );
        }
        Some(())
    }

    fn route(&mut self) {
        let parent = self.script.graph.world_matrix(self.script.graph[self.script.node].parent());
        let stops: Vec<_> = self
            .script
            .each("stops", "offset")
            .iter()
            .map(|offset| self.origin + parent.transform_vector(offset))
            .collect();
        for stop in &stops {
            self.colliders(stop - self.origin, false, PATH);
        }
        self.path([self.origin].into_iter().chain(stops).chain([self.origin]), PATH);
    }

    /// The bounds of the colliders at and under the node.
    fn colliders(&mut self, shift: Vec3, only_sensors: bool, color: Color) {
        let Reading { graph, node, .. } = self.script;
        for (handle, collider) in
            graph.traverse_iter(node).filter_map(|(handle, node)| Some((handle, node.cast::<Collider>()?)))
        {
            let half = match collider.shape() {
                _ if only_sensors && !collider.is_sensor() => continue,
                ColliderShape::Cuboid(cuboid) => cuboid.half_extents,
                ColliderShape::Ball(ball) => Vec3::repeat(ball.radius),
                ColliderShape::Cylinder(it) => Vec3::new(it.radius, it.half_height, it.radius),
                _ => continue,
            };
            let pose = Matrix4::new_translation(&(graph.world_position(handle) + shift))
                * graph.world_rotation(handle).to_homogeneous();
            self.lines.draw_oob(&AxisAlignedBoundingBox::from_min_max(-half, half), pose, color);
        }
    }

    fn region(&self) -> Region {
        Volume::new(self.script.get("volume.size"), self.script.get("volume.center"))
            .region(self.script.graph, self.script.node)
    }

    fn volume(&mut self, color: Color) -> Region {
        let region = self.region();
        let pose = Matrix4::new_translation(&region.center) * region.rotation.to_homogeneous();
        self.lines.draw_oob(&AxisAlignedBoundingBox::from_min_max(-region.half_size, region.half_size), pose, color);
        region
    }

    fn arrow(&mut self, from: Vec3, way: Vec3, color: Color) {
        let barb = way.cross(&Vec3::ith(way.iamin(), 0.15));
        self.path([from, from + way, from + way * 0.75 + barb, from + way * 0.75 - barb, from + way], color);
    }

    fn ladder(&mut self) {
        let Region { center, rotation, half_size: half, .. } = self.volume(LIMIT);
        let across = rotation * if half.z <= half.x { Vec3::x() * half.x } else { Vec3::z() * half.z };
        let rungs = (self.script.get::<Vec3>("volume.size").y / self.script.get::<f32>("rung_spacing")).min(1000.0);
        for rung in 0..rungs.round() as u32 {
            let middle = center + rotation * Vec3::y() * half.y * ((2 * rung + 1) as f32 / rungs - 1.0);
            self.path([middle - across, middle + across], LIMIT);
        }
    }

    /// Arrows show which way things fall.
    fn gravity(&mut self) {
        let Region { center, rotation, half_size, .. } = self.region();
        if !self.script.get::<bool>("toward_center") {
            self.volume(LENS);
            return self.arrow(center, rotation * Vec3::y() * -half_size.y, LENS);
        }
        let axes = [0, 1, 2].map(|axis| Vec3::ith(axis, half_size.max()));
        for axis in 0..3 {
            self.ring(center, axes[axis], axes[(axis + 1) % 3], LENS);
            [axes[axis], -axes[axis]].into_iter().for_each(|out| self.arrow(center + out, out * -0.25, LENS));
        }
    }

    /// Where a character's feet go, and which way it faces.
    fn spot(&mut self, node: Handle<Node>, color: Color) -> Vec3 {
        let pose = Matrix4::new_translation(&self.script.graph.world_position(node))
            * self.script.graph.world_rotation(node).to_homogeneous();
        let at = |x: f32, z: f32| pose.transform_point(&Point3::new(x, 0.0, z)).coords;
        self.level_ring(at(0.0, 0.0), 0.5, color);
        self.path([at(0.0, 0.0), at(0.0, 1.0), at(0.2, 0.7), at(-0.2, 0.7), at(0.0, 1.0)], color);
        at(0.0, 0.0)
    }

    fn teleport(&mut self) {
        self.colliders(Vec3::zeros(), true, LENS);
        if self.script.target("target").is_some() && self.script.get::<String>("scene").trim().is_empty() {
            let target = self.spot(self.script.get("target"), LENS);
            self.path([self.origin, target], LENS);
        }
    }
}

/// Adds lines to the scene's drawing context that show what the kit's scripts on a node are set to.
pub fn draw_gizmos(scene: &mut Scene, node: Handle<Node>) {
    let graph = &scene.graph;
    for script in Reading::all(graph, node) {
        let (origin, rotation) = (graph.world_position(node), graph.world_rotation(node));
        let facing = yaw_rotation(graph.world_yaw(node));
        let mut pen = Pen { lines: &mut scene.drawing_context, script, origin, facing };
        match script.kind {
            "CharacterBody" => pen.body(),
            "PlayerMovement" => pen.jump_arcs(),
            "CameraRig" => pen.boom(),
            "GunController" => pen.spread().unwrap_or_default(),
            "Gun" => pen.cone(origin, rotation, script.get("accuracy")),
            "MovingPlatform" => pen.route(),
            "Teleport" => pen.teleport(),
            "Ladder" => pen.ladder(),
            "GravityVolume" => pen.gravity(),
            "Buoyancy" => _ = pen.volume(BODY),
            "Water" => {
                let middle = pen.volume(BODY).center;
                pen.arrow(middle, rotation * script.get::<Vec3>("current"), BODY);
            }
            "OneWayFloor" => {
                pen.colliders(Vec3::zeros(), false, PATH);
                pen.arrow(origin - Vec3::y() / 2.0, Vec3::y(), PATH);
            }
            "Traction" => {
                pen.colliders(Vec3::zeros(), false, LIMIT);
                pen.arrow(origin + Vec3::y() / 2.0, rotation * script.get::<Vec3>("belt"), LIMIT);
            }
            "Zone" => pen.colliders(Vec3::zeros(), false, BODY),
            "KillVolume" => pen.colliders(Vec3::zeros(), true, DANGER),
            "Pickup" | "RigPad" | "Checkpoint" | "Goal" => pen.colliders(Vec3::zeros(), true, PATH),
            "Usable" => pen.level_ring(origin, script.get("reach"), LIMIT),
            "Explosive" => pen.level_ring(origin, script.get("radius"), DANGER),
            "Soldier" => {
                let posts: Vec<_> =
                    script.get::<Vec<Handle<Node>>>("patrol").into_iter().map(|post| pen.spot(post, PATH)).collect();
                pen.path(posts.iter().chain(posts.first()).copied(), PATH);
            }
            "Zombie" | "Senses" => pen.level_ring(origin, script.get("sight_range"), DANGER),
            "Spawner" => graph[node].children().iter().for_each(|point| _ = pen.spot(*point, DANGER)),
            _ => {}
        }
    }
}
