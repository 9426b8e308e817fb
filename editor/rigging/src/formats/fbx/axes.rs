//! The units and axes in which an FBX file's objects were made. They are left in each node's own transform, where an
//! object that was neither turned nor scaled would seem to be both.

use super::{materials::is_from_blender, numbers::matrix};
use glam::{Mat4, Quat, Vec3};
use std::f32::consts::FRAC_PI_2;

/// The turn and the scale that such an object has in the world.
pub fn of_plain_object(scene: &ufbx::Scene) -> (Quat, f32) {
    let (unit, from_z_up) = (scene.settings.unit_meters as f32, Quat::from_rotation_x(-FRAC_PI_2));
    if !is_from_blender(scene) {
        let is_converted = scene.settings.original_axis_up == ufbx::CoordinateAxis::PositiveZ
            && scene.settings.axes.up == ufbx::CoordinateAxis::PositiveY;
        let (_, turn, _) = matrix(&scene.root_node.node_to_world).to_scale_rotation_translation();
        return (if is_converted { turn * from_z_up } else { turn }, unit);
    }
    // Blender does not record its Apply Transform option or its scene's unit, so the objects must tell.
    let tops = scene.root_node.children.iter().filter(|node| node.light.is_none() && node.camera.is_none());
    let tops: Vec<Mat4> = tops.map(|node| matrix(&node.node_to_world)).collect();
    let any_has =
        |up: Vec3, size: f32| tops.iter().any(|top| (top.transform_vector3(up) / size).abs_diff_eq(Vec3::Y, 1e-3));
    if any_has(Vec3::Z, 1.0) {
        (from_z_up, 1.0)
    } else if any_has(Vec3::Y, unit) {
        (Quat::IDENTITY, unit)
    } else {
        (from_z_up, if any_has(Vec3::Z, unit) { unit } else { 1.0 })
    }
}

/// Says what was converted, if anything was.
pub fn note(scene: &ufbx::Scene) -> Option<String> {
    let (unit, up) = (scene.settings.unit_meters as f32, scene.settings.axes.up);
    let units = [(0.001, "millimetres"), (0.01, "centimetres"), (0.0254, "inches"), (0.3048, "feet"), (1.0, "metres")];
    let name = units.iter().find(|(size, _)| (unit / size - 1.0).abs() < 1e-3);
    let name = name.map_or(format!("units of {unit} m"), |(_, name)| (*name).to_owned());
    let up = format!("{up:?}").replace("Positive", "").replace("Negative", "-");
    (name != "metres" || up != "Y").then(|| format!("Converted from {name} with {up} up to metres with Y up."))
}
