//! This folder's scripts, with their states, check rules and gizmos.

use super::*;
use crate::{
    prelude::*,
    registry::{Inspection, Pen, Reading, Registry},
};
use fyrox::{
    core::algebra::Matrix4, gui::inspector::editors::PropertyEditorDefinitionContainer as Editors,
    scene::camera::Camera,
};

/// What a script that steers or follows a character needs beside it.
pub(crate) const MOVER: &[&str] = &["CharacterBody", "PlayerMovement"];
const ARC_SEGMENTS: usize = 32;

pub(crate) fn register(kit: &Registry) {
    kit.add::<CharacterBody>("CharacterBody").state().view().no_plain_fields().check(check_body).gizmo(draw_body);
    kit.add::<PlayerMovement>("PlayerMovement")
        .state()
        .view()
        .no_plain_fields()
        .needs(&["CharacterBody"])
        .gizmo(draw_jumps);
    kit.add::<Stamina>("Stamina").state().private().no_plain_fields();
    kit.add::<PlayerController>("PlayerController")
        .words(&["carrying.lift_prompt", "carrying.drop_prompt"])
        .state()
        .runs_on_clients()
        .needs(MOVER)
        .check(check_seat);
    kit.add::<CameraRig>("CameraRig")
        .state()
        .private()
        .runs_on_clients()
        .no_plain_fields()
        .needs(MOVER)
        .check(check_camera)
        .gizmo(draw_boom);
}

pub(crate) fn add_editors(editors: &Editors) {
    editors.register_inheritable_enum::<Facing, _>();
    editors.register_inheritable_enum::<SpeedProfile, _>();
    editors.register_inheritable_inspectable::<Carrying>();
    editors.register_inheritable_inspectable::<Climb>();
    editors.register_inheritable_inspectable::<DropThrough>();
    editors.register_inheritable_inspectable::<Hang>();
    editors.register_inheritable_inspectable::<Jetpack>();
    editors.register_inheritable_inspectable::<Mantle>();
    editors.register_inheritable_inspectable::<Roll>();
    editors.register_inheritable_inspectable::<Slide>();
    editors.register_inheritable_inspectable::<Swim>();
    editors.register_inheritable_inspectable::<WallJump>();
}

fn check_body(it: &mut Inspection) {
    it.require_kinematic_body();
    let collider = it.script.target("collider").filter(|collider| collider.parent() == it.script.node);
    let cure = "nothing can bump into this character; assign its child collider";
    it.require(collider.is_some_and(|node| node.is_collider()), "collider", cure);
}

fn check_seat(it: &mut Inspection) {
    let Reading { graph, node, kind, .. } = it.script;
    let is_enabled = |node| graph.lineage(node).all(|(_, node)| node.is_enabled());
    let seat_of = |node| Reading::find(graph, node, kind).filter(|_| is_enabled(node))?.try_get::<u32>("seat");
    let mut earlier = graph.traverse_handle_iter(graph.get_root()).take_while(|other| *other != node);
    let is_taken = seat_of(node).is_some_and(|seat| earlier.any(|other| seat_of(other) == Some(seat)));
    it.require(!is_taken, "", "the scene has another player; remove or disable one, or give it another seat");
}

fn check_camera(it: &mut Inspection) {
    let camera = it.script.target("camera").and_then(|node| node.cast::<Camera>());
    it.require(camera.is_some(), "camera", "there is no picture; assign a child camera");
}

fn draw_body(pen: &mut Pen) {
    let [radius, height, crouch_height, step, slope] =
        ["radius", "height", "crouch_height", "step_offset", "slope_limit"].map(|field| pen.script.get::<f32>(field));
    let feet = pen.place(pen.script.get("center"));
    let up = |height: f32| feet + Vec3::y() * height;
    let (bottom, top) = (up(radius), up((height - radius).max(radius)));
    pen.lines.draw_segment_capsule(bottom, top, radius, 8, 16, Matrix4::identity(), Pen::BODY);
    pen.level_ring(up(crouch_height), radius * 1.1, Pen::BODY);
    pen.level_ring(up(step), radius * 1.5, Pen::LIMIT);
    let (rise, run) = slope.to_radians().sin_cos();
    let (toe, behind) = (feet - pen.facing * Vec3::x() * radius, -(pen.facing * Vec3::x()));
    pen.path([toe, toe + behind * run + Vec3::y() * rise, toe + behind * run, toe], Pen::LIMIT);
}

/// A full jump at a walk and at a run.
fn draw_jumps(pen: &mut Pen) {
    let (rise, gravity) = (pen.script.get::<f32>("jump_speed"), pen.script.get::<f32>("gravity").max(0.01));
    for speed in ["walk_speed", "run_speed"].map(|field| pen.script.get::<f32>(field)) {
        let times = (0..=ARC_SEGMENTS).map(|step| 2.0 * rise / gravity * step as f32 / ARC_SEGMENTS as f32);
        let place = |time: f32| pen.place(Vec3::new(0.0, (rise - gravity * time / 2.0) * time, speed * time));
        let arc: Vec<_> = times.map(place).collect();
        pen.path(arc, Pen::PATH);
    }
}

/// A `CameraRig`'s pivot, its camera and that one's rotation at a level view.
pub(crate) fn level_view(pen: &Pen, rig: Reading) -> (Vec3, Vec3, Quat) {
    let tilt = pen.facing * View { yaw: 0.0, pitch: rig.get("tilt") }.rotation();
    let pivot = pen.place(Vec3::y() * rig.get::<f32>("pivot_height"));
    (pivot, pivot - tilt * Vec3::new(rig.get("shoulder_offset"), 0.0, rig.get("distance")), tilt)
}

fn draw_boom(pen: &mut Pen) {
    let (pivot, camera, tilt) = level_view(pen, pen.script);
    pen.path([pivot, camera], Pen::LENS);
    pen.frustum(camera, tilt, pen.script.get("field_of_view"));
}
