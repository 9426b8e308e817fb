//! This folder's scripts, with their states, check rules and gizmos.

use super::{camera_shot::along, *};
use crate::{
    prelude::*,
    registry::{Inspection, Pen, Reading, Registry},
    support::nodes::{pointing, yaw_rotation},
};
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;

pub(crate) fn register(kit: &Registry) {
    kit.add::<MovingPlatform>("MovingPlatform")
        .state()
        .predicted()
        .target()
        .no_plain_fields()
        .check(|it| it.require_kinematic_body())
        .gizmo(draw_route);
    kit.add::<Pickup>("Pickup")
        .words(&["item", "notice"])
        .state()
        .no_plain_fields()
        .check(|it| it.require_trigger())
        .gizmo(|pen| pen.sensors(Pen::PATH));
    kit.add::<WeaponPickup>("WeaponPickup").state().no_plain_fields().check(|it| {
        it.require_trigger();
        it.require_prefab("prefab");
    });
    kit.add::<KillVolume>("KillVolume")
        .state()
        .private()
        .no_plain_fields()
        .check(|it| it.require_sensor())
        .gizmo(|pen| pen.sensors(Pen::DANGER));
    kit.add::<Teleport>("Teleport").target().no_plain_fields().check(check_teleport).gizmo(draw_teleport);
    kit.add::<Usable>("Usable")
        .words(&["prompt"])
        .state()
        .runs_on_clients()
        .no_plain_fields()
        .gizmo(|pen| pen.range("reach", Pen::LIMIT));
    kit.add::<Zone>("Zone").words(&["name"]).no_plain_fields().gizmo(|pen| pen.colliders(Vec3::zeros(), Pen::BODY));
    kit.add::<Spawner>("Spawner")
        .state()
        .view()
        .source()
        .target()
        .no_plain_fields()
        .check(|it| it.require_prefab("prefab"))
        .gizmo(draw_spawn_points);
    kit.add::<Switch>("Switch")
        .words(&["item"])
        .state()
        .source()
        .no_plain_fields()
        .check(check_switch)
        .gizmo(|pen| pen.sensors(Pen::WIRE));
    kit.add::<Relay>("Relay").state().private().source().target().no_plain_fields().check(require_targets);
    kit.add::<Door>("Door")
        .words(&["key", "close_prompt"])
        .state()
        .predicted()
        .target()
        .no_plain_fields()
        .check(check_door)
        .gizmo(draw_opening);
    kit.add::<Inventory>("Inventory").words(&["items.name"]).state().no_plain_fields();
    kit.add::<Carried>("Carried").state().runs_on_clients().no_plain_fields();
    kit.add::<CameraShot>("CameraShot").state().runs_on_clients().target().no_plain_fields().gizmo(draw_shot);
    kit.add::<Conversation>("Conversation")
        .words(&["lines.speaker", "lines.text"])
        .state()
        .runs_on_clients()
        .source()
        .target()
        .no_plain_fields()
        .check(check_lines);
}

pub(crate) fn add_editors(editors: &Editors) {
    editors.register_inheritable_enum::<OnPin, _>();
    editors.register_inheritable_enum::<Rule, _>();
    editors.register_inheritable_enum::<SwitchMode, _>();
    editors.register_inheritable_inspectable::<Item>();
    editors.register_inheritable_vec_collection::<Item>();
    editors.register_inheritable_inspectable::<Line>();
    editors.register_inheritable_vec_collection::<Line>();
    editors.register_inheritable_inspectable::<PlatformStop>();
    editors.register_inheritable_vec_collection::<PlatformStop>();
}

impl Inspection<'_> {
    /// `file` is what `field` holds.
    pub fn require_scene_file(&mut self, field: &str, file: &str) {
        let cure = format!("there is no file {file:?}; give a scene's path from the project's root");
        self.require(scene_path(file).is_file(), field, cure);
    }
}

fn check_teleport(it: &mut Inspection) {
    it.require_trigger();
    let has_target = it.script.target("target").is_some();
    match it.script.get::<String>("scene").trim() {
        "" => it.require(has_target, "target", "it leads nowhere; assign a node, or enter a scene"),
        scene => it.require_scene_file("scene", scene),
    }
}

/// A prefab of a switch is wired where it is used.
fn require_targets(it: &mut Inspection) {
    let is_prefab = it.script.node == it.script.graph.get_root();
    let is_wired = is_prefab || !it.script.get::<Vec<Handle<Node>>>("targets").is_empty();
    it.require(is_wired, "targets", "it works nothing; add the nodes that it is to turn on");
}

fn check_switch(it: &mut Inspection) {
    it.require_trigger();
    require_targets(it);
}

fn check_door(it: &mut Inspection) {
    it.require_kinematic_body();
    let moves = it.script.get::<f32>("swing") != 0.0 || it.script.get::<Vec3>("slide") != Vec3::zeros();
    it.require(moves, "swing", "it never moves; give it a swing or a slide");
    let can_unlock = it.script.get::<String>("key").trim().is_empty() || it.script.sibling("Usable").is_some();
    it.require(can_unlock, "key", "nobody can unlock it; add a Usable to this node");
}

fn check_lines(it: &mut Inspection) {
    let (graph, shots) = (it.script.graph, it.script.each::<Handle<Node>>("lines", "shot"));
    it.require(!shots.is_empty(), "lines", "nothing is said; add a line");
    for (index, shot) in shots.into_iter().enumerate().filter(|(_, shot)| graph.is_valid_handle(*shot)) {
        let cure = "that node is no shot; add a CameraShot to it, or assign another";
        it.require(Reading::find(graph, shot, "CameraShot").is_some(), &format!("lines[{index}].shot"), cure);
    }
}

/// Its outline when it is open.
fn draw_opening(pen: &mut Pen) {
    let (hinge, slide): (Vec3, Vec3) = (pen.script.get("hinge"), pen.script.get("slide"));
    let Reading { graph, node, .. } = pen.script;
    let (turn, own) = (yaw_rotation(pen.script.get("swing")), graph.world_matrix(node));
    for (_, mesh) in graph.traverse_iter(node).filter(|(_, it)| it.is_mesh()) {
        let to_door = own.try_inverse().unwrap_or_default() * graph.world_matrix(mesh.handle());
        let moved = turn.to_homogeneous().prepend_translation(&-hinge).append_translation(&(hinge + slide));
        pen.lines.draw_oob(&mesh.local_bounding_box(), own * moved * to_door, Pen::PATH);
    }
}

fn draw_shot(pen: &mut Pen) {
    const SEGMENTS: usize = 32;
    let Reading { graph, node, .. } = pen.script;
    let mut path: Vec<Handle<Node>> = pen.script.get("path");
    path.retain(|it| graph.is_valid_handle(*it));
    path.insert(0, node);
    pen.path((0..=SEGMENTS).map(|step| along(graph, &path, step as f32 / SEGMENTS as f32).0), Pen::LENS);
    let subject = pen.script.target("look_at").map(|it| graph.world_position(it.handle()));
    let rotation = subject.map_or(pen.rotation, |point| pointing(point - pen.origin));
    pen.frustum(pen.origin, rotation, pen.script.get("field_of_view"));
    pen.sensors(Pen::LENS);
}

fn draw_route(pen: &mut Pen) {
    let (graph, origin) = (pen.script.graph, pen.origin);
    let parent = graph.world_matrix(graph[pen.script.node].parent());
    let offsets = pen.script.each("stops", "offset");
    let stops: Vec<_> = offsets.iter().map(|offset| origin + parent.transform_vector(offset)).collect();
    for stop in &stops {
        pen.colliders(stop - origin, Pen::PATH);
    }
    pen.path([origin].into_iter().chain(stops).chain([origin]), Pen::PATH);
}

fn draw_teleport(pen: &mut Pen) {
    pen.sensors(Pen::LENS);
    if pen.script.target("target").is_some() && pen.script.get::<String>("scene").trim().is_empty() {
        let target = pen.spot(pen.script.get("target"), Pen::LENS);
        pen.path([pen.origin, target], Pen::LENS);
    }
}

fn draw_spawn_points(pen: &mut Pen) {
    for point in pen.script.graph[pen.script.node].children() {
        pen.spot(*point, Pen::DANGER);
    }
}
