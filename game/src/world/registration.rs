//! This folder's scripts, with their states, check rules and gizmos.

use super::*;
use crate::{
    prelude::*,
    registry::{Inspection, Pen, Registry},
};
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;

pub(crate) fn register(kit: &Registry) {
    kit.add::<MovingPlatform>("MovingPlatform")
        .state()
        .predicted()
        .no_plain_fields()
        .check(|it| it.require_kinematic_body())
        .gizmo(draw_route);
    kit.add::<Pickup>("Pickup")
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
    kit.add::<Teleport>("Teleport").no_plain_fields().check(check_teleport).gizmo(draw_teleport);
    kit.add::<Usable>("Usable").state().runs_on_clients().no_plain_fields().gizmo(|pen| pen.range("reach", Pen::LIMIT));
    kit.add::<Zone>("Zone").no_plain_fields().gizmo(|pen| pen.colliders(Vec3::zeros(), Pen::BODY));
    kit.add::<Spawner>("Spawner")
        .state()
        .view()
        .no_plain_fields()
        .check(|it| it.require_prefab("prefab"))
        .gizmo(draw_spawn_points);
}

pub(crate) fn add_editors(editors: &Editors) {
    editors.register_inheritable_enum::<OnPin, _>();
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
