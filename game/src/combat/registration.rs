//! This folder's scripts, with their states, check rules and gizmos.

use super::{
    attack_gizmo::{draw_attacks, draw_sector},
    *,
};
use crate::{
    character::registration::{level_view, MOVER},
    prelude::*,
    registry::{Inspection, Pen, Reading, Registry},
};
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;

/// How far the spread cones are drawn, in metres.
const CONE_LENGTH: f32 = 10.0;

pub(crate) fn register(kit: &Registry) {
    kit.add::<Stats>("Stats").state().source().view().runs_on_clients().no_plain_fields();
    kit.add::<Respawn>("Respawn").state().private().no_plain_fields().needs(&["CharacterBody", "Stats"]);
    kit.add::<Checkpoint>("Checkpoint")
        .words(&["notice"])
        .no_plain_fields()
        .check(|it| it.require_sensor())
        .gizmo(|pen| pen.sensors(Pen::PATH));
    kit.add::<Loadout>("Loadout").state().view().runs_on_clients().no_plain_fields().upgrade(Loadout::upgrade);
    kit.add::<GunController>("GunController")
        .state()
        .view()
        .no_plain_fields()
        .needs(MOVER)
        .check(|it| check_armed(it, "gun", "Gun"))
        .gizmo(draw_spread);
    kit.add::<MeleeController>("MeleeController")
        .state()
        .view()
        .no_plain_fields()
        .needs(MOVER)
        .check(|it| check_armed(it, "weapon", "MeleeWeapon"));
    kit.add::<Gun>("Gun")
        .state()
        .private()
        .no_plain_fields()
        .check(|it| check_clips(it, &["carry_clip", "aim_clip", "fire_clip", "reload_clip"]))
        .gizmo(|pen| draw_cone(pen, pen.origin, pen.rotation, pen.script.get("accuracy")));
    kit.add::<MeleeWeapon>("MeleeWeapon")
        .no_plain_fields()
        .check(check_blade)
        .gizmo(draw_attacks)
        .upgrade(MeleeWeapon::upgrade);
    kit.add::<Guard>("Guard")
        .state()
        .no_plain_fields()
        .needs(&["CharacterBody", "PlayerMovement", "Stats"])
        .check(|it| check_clips(it, &["guard_clip", "block_clip", "parry_clip"]))
        .gizmo(|pen| draw_sector(pen, pen.place(Vec3::y()), pen.script.get("arc"), 1.0, Pen::BODY));
    kit.add::<LockOn>("LockOn")
        .state()
        .local()
        .no_plain_fields()
        .needs(&["PlayerController"])
        .gizmo(|pen| pen.range("range", Pen::LENS));
    kit.add::<Projectile>("Projectile").state().no_plain_fields();
    kit.add::<Explosive>("Explosive").state().private().no_plain_fields().gizmo(|pen| pen.range("radius", Pen::DANGER));
    kit.add::<HitBox>("HitBox").no_plain_fields();
}

pub(crate) fn add_editors(editors: &Editors) {
    editors.register_inheritable_inspectable::<FirstPersonMotion>();
    editors.register_inheritable_inspectable::<AimAssist>();
    editors.register_inheritable_inspectable::<Spread>();
    editors.register_inheritable_inspectable::<Attack>();
    editors.register_inheritable_vec_collection::<Attack>();
}

fn check_armed(it: &mut Inspection, field: &str, kind: &str) {
    let weapon = Reading::find(it.script.graph, it.script.get(field), kind);
    let cure = format!("there is no weapon; assign a node with a {kind} script, or add a Loadout");
    it.require(weapon.or(it.script.sibling("Loadout")).is_some(), field, cure);
}

/// A weapon that nobody carries yet may be for any character.
fn check_clips(it: &mut Inspection, fields: &[&str]) {
    let Some((_, clips)) = it.script.above("CharacterAnimator").and_then(machine_of) else { return };
    for field in fields {
        let name: String = it.script.get(field);
        let is_found = name.is_empty() || clips.animations().find_by_name_ref(&name).is_some();
        it.require(is_found, field, format!("this character has no clip named {name:?}; enter one that it has"));
    }
}

fn check_blade(it: &mut Inspection) {
    let attacks = Attack::read_all(it.script);
    check_clips(it, &["carry_clip"]);
    for index in 0..attacks.len() {
        check_clips(it, &[&format!("attacks[{index}].clip")]);
    }
    for (field, cure) in chain::faults(&attacks) {
        it.require(false, &field, cure);
    }
    it.require(it.script.target("tip").is_some(), "tip", "the weapon has no blade; assign the node at its far end");
}

fn draw_cone(pen: &mut Pen, apex: Vec3, rotation: Quat, spread: f32) {
    let [across, up, ahead] =
        [Vec3::x() * spread, Vec3::y() * spread, Vec3::z()].map(|axis| rotation * axis * CONE_LENGTH);
    pen.ring(apex + ahead, across, up, Pen::DANGER);
    for edge in [across, up] {
        pen.path([apex + ahead + edge, apex, apex + ahead - edge], Pen::DANGER);
    }
}

/// Standing and in fine sight, with the first gun that the character carries.
fn draw_spread(pen: &mut Pen) {
    let Reading { graph, node, .. } = pen.script;
    let gun = graph.traverse_handle_iter(node).find_map(|node| Reading::find(graph, node, "Gun"));
    let Some((gun, rig)) = gun.zip(pen.script.sibling("CameraRig")) else { return };
    let (_, camera, tilt) = level_view(pen, rig);
    for field in ["spread.idle", "spread.fine_sight"] {
        draw_cone(pen, camera, tilt, pen.script.get::<f32>(field) + gun.get::<f32>("accuracy"));
    }
}
