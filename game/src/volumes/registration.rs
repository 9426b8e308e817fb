//! This folder's scripts, with their states, check rules and gizmos.

use super::*;
use crate::{
    prelude::*,
    registry::{Inspection, Pen, Reading, Registry},
};
use fyrox::{
    core::color::Color, gui::inspector::editors::PropertyEditorDefinitionContainer as Editors,
    scene::rigidbody::RigidBodyType,
};

pub(crate) fn register(kit: &Registry) {
    kit.add::<Ladder>("Ladder").local().no_plain_fields().check(check_ladder).gizmo(draw_ladder);
    kit.add::<Water>("Water").state().local().no_plain_fields().check(check_volume).gizmo(draw_water);
    kit.add::<Buoyancy>("Buoyancy")
        .local()
        .no_plain_fields()
        .check(check_raft)
        .gizmo(|pen| draw_volume(pen, Pen::BODY));
    kit.add::<OneWayFloor>("OneWayFloor").local().no_plain_fields().check(check_floor).gizmo(draw_one_way_floor);
    kit.add::<Traction>("Traction").local().no_plain_fields().check(check_floor).gizmo(draw_traction);
    kit.add::<GravityVolume>("GravityVolume").local().no_plain_fields().check(check_volume).gizmo(draw_gravity);
}

pub(crate) fn add_editors(editors: &Editors) {
    editors.register_inheritable_inspectable::<Volume>();
}

/// Where the field named `volume` lies.
pub(crate) fn region_of(script: Reading) -> Region {
    Volume::new(script.get("volume.size"), script.get("volume.center")).region(script.graph, script.node)
}

fn check_volume(it: &mut Inspection) {
    let cure = "it is flat, so nothing is ever in it; give it a size and a scale on every axis";
    it.require(region_of(it.script).half_size.min() > 1e-3, "volume.size", cure);
}

fn check_ladder(it: &mut Inspection) {
    check_volume(it);
    let half = region_of(it.script).half_size;
    let cure = "it lies flat, so it cannot be climbed; make its Y run up the ladder, and its X or Z the thin side";
    it.require(half.y >= half.x.min(half.z), "volume.size", cure);
}

fn check_raft(it: &mut Inspection) {
    it.require(it.is_on_body(RigidBodyType::Dynamic), "", "nothing floats; put it on a rigid body of type Dynamic");
}

fn check_floor(it: &mut Inspection) {
    let cure = "there is no floor; add a collider with Is Sensor off, on a rigid body, at or under this node";
    it.require(it.has_collider(false), "", cure);
}

fn draw_volume(pen: &mut Pen, color: Color) {
    let Region { center, rotation, half_size, .. } = region_of(pen.script);
    pen.cuboid(center, rotation, half_size, color);
}

fn draw_ladder(pen: &mut Pen) {
    draw_volume(pen, Pen::LIMIT);
    let Region { center, rotation, half_size: half, .. } = region_of(pen.script);
    let across = rotation * if half.z <= half.x { Vec3::x() * half.x } else { Vec3::z() * half.z };
    let rungs = (pen.script.get::<Vec3>("volume.size").y / pen.script.get::<f32>("rung_spacing")).min(1000.0);
    for rung in 0..rungs.round() as u32 {
        let middle = center + rotation * Vec3::y() * half.y * ((2 * rung + 1) as f32 / rungs - 1.0);
        pen.path([middle - across, middle + across], Pen::LIMIT);
    }
}

fn draw_water(pen: &mut Pen) {
    draw_volume(pen, Pen::BODY);
    pen.arrow(region_of(pen.script).center, pen.rotation * pen.script.get::<Vec3>("current"), Pen::BODY);
}

fn draw_one_way_floor(pen: &mut Pen) {
    pen.colliders(Vec3::zeros(), Pen::PATH);
    pen.arrow(pen.origin - Vec3::y() / 2.0, Vec3::y(), Pen::PATH);
}

fn draw_traction(pen: &mut Pen) {
    pen.colliders(Vec3::zeros(), Pen::LIMIT);
    pen.arrow(pen.origin + Vec3::y() / 2.0, pen.rotation * pen.script.get::<Vec3>("belt"), Pen::LIMIT);
}

/// Arrows show which way things fall.
fn draw_gravity(pen: &mut Pen) {
    let Region { center, rotation, half_size, .. } = region_of(pen.script);
    if !pen.script.get::<bool>("toward_center") {
        draw_volume(pen, Pen::LENS);
        return pen.arrow(center, rotation * Vec3::y() * -half_size.y, Pen::LENS);
    }
    let axes = [0, 1, 2].map(|axis| Vec3::ith(axis, half_size.max()));
    for axis in 0..3 {
        pen.ring(center, axes[axis], axes[(axis + 1) % 3], Pen::LENS);
        for out in [axes[axis], -axes[axis]] {
            pen.arrow(center + out, out * -0.25, Pen::LENS);
        }
    }
}
