//! What a level needs to be played, beside what its file has.

use super::nodes::{base, light, Built, Frame, FURNITURE, START};
use crate::Result;
use fyrox::{
    core::{
        algebra::{Isometry3, UnitQuaternion, Vector3},
        color::Color,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::{
        model::{Model, ModelResource, ModelResourceExtension},
        texture::Texture,
    },
    scene::{
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        skybox::SkyBoxBuilder,
        EnvironmentLightingSource, Scene,
    },
};
use surefoot::{character::PlayerController, tools::Lookup, world::KillVolume};
use surefoot_rigging::{Level, Light, LightKind};

/// In metres: how far below the level its kill volume begins, how far beyond it that reaches, and how deep it is.
const NET_GAP: f32 = 10.0;
const NET_REACH: f32 = 2000.0;
const NET_DEPTH: f32 = 1000.0;
/// A piece is looked at from this many metres off, and its ground lies a little lower, so that both are seen.
const STAND_OFF: f32 = 4.0;
const SINK: f32 = 0.01;

pub fn require_rig(rig: ModelResource) -> Result<ModelResource> {
    let has_player = rig.data_ref().get_scene().graph.linear_iter().any(|node| node.has_script::<PlayerController>());
    has_player.then_some(rig).ok_or_else(|| "it has no PlayerController, so it is no rig".to_owned())
}

/// Gives the prefab a place for the player, a kill volume and a sun. Returns false, and gives none, if it has no floor.
pub fn furnish(built: &mut Built, level: &Level, kept_start: Option<Isometry3<f32>>) -> bool {
    let found = level.start.map(|(feet, yaw)| Isometry3::new(feet.into(), Vector3::y() * yaw.to_radians()));
    let Some(start) = kept_start.or(built.start).or(found) else { return false };
    let [_, net_name, sun_name] = FURNITURE;
    let (root, graph) = (Frame::root(&built.scene.graph), &mut built.scene.graph);
    root.add(graph, PivotBuilder::new(base("", START)).build_node(), start);
    let [x, y, z] = start.translation.vector.into();
    built.notes.push(format!("The player starts at {x:.1}, {y:.1}, {z:.1}."));

    let [min, max] = level.bounds.map(Vector3::from);
    let (middle, half) = ((min + max) / 2.0, (max - min) / 2.0 + Vector3::repeat(NET_REACH));
    let net = RigidBodyBuilder::new(base("", net_name).with_script(KillVolume::default()));
    let pose = Isometry3::translation(middle.x, min.y.min(y) - NET_GAP - NET_DEPTH / 2.0, middle.z);
    let sensor = ColliderBuilder::new(base(net_name, "Sensor")).with_sensor(true);
    let sensor = sensor.with_shape(ColliderShape::cuboid(half.x, NET_DEPTH / 2.0, half.z)).build_node();
    root.add(graph, net.with_body_type(RigidBodyType::Static).build_node(), pose).add(graph, sensor, pose);

    if level.objects.iter().all(|object| object.light.is_none()) {
        let sun = Light { kind: LightKind::Sun, color: [1.0, 0.9, 0.77], intensity: 1.0, range: 0.0 };
        let above = Vector3::new(middle.x, max.y + NET_GAP, middle.z);
        let pose = Isometry3::from_parts(above.into(), UnitQuaternion::from_euler_angles(-0.6, 0.0, 0.5));
        root.add(graph, light(base("", sun_name), &sun), pose);
        built.notes.push("It has no light, and gets a sun.".to_owned());
    }
    true
}

fn add(scene: &mut Scene, prefab: &ModelResource, place: Vector3<f32>) -> Handle<Node> {
    let node = prefab.instantiate(scene);
    surefoot::restore_inherited_settings(&mut scene.graph, node);
    scene.graph[node].local_transform_mut().set_position(place);
    node
}

pub fn piece(prefab: &ModelResource, name: &str) -> Scene {
    let mut scene = Scene::new();
    let root = scene.graph.get_root();
    scene.graph[root].set_name(name);
    add(&mut scene, prefab, Vector3::zeros());
    scene
}

fn light_by_day(scene: &mut Scene, lookup: &Lookup) {
    scene.rendering_options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    scene.rendering_options.ambient_lighting_color = Color::opaque(170, 178, 192);
    let face = |side: &str| lookup.asset::<Texture>(&format!("sky_{side}"), "textures", "png").ok();
    let faces = ["front", "back", "left", "right", "top", "bottom"].map(face);
    if faces.iter().all(Option::is_some) {
        let [front, back, left, right, top, bottom] = faces;
        scene.set_skybox(SkyBoxBuilder { front, back, left, right, top, bottom }.build().ok());
    }
}

/// `floorless` is the level, if it needs ground to stand on.
pub fn playable(
    prefab: &ModelResource,
    rig: &ModelResource,
    floorless: Option<&Level>,
    lookup: &Lookup,
    notes: &mut Vec<String>,
) -> Result<Scene> {
    let mut scene = Scene::new();
    let [level, player] = [prefab, rig].map(|it| add(&mut scene, it, Vector3::zeros()));
    add(&mut scene, &lookup.asset::<Model>("menu", "prefabs", "rgs")?, Vector3::zeros());
    light_by_day(&mut scene, lookup);
    if let Some([min, max]) = floorless.map(|level| level.bounds.map(Vector3::from)) {
        let foot = Vector3::new((min.x + max.x) / 2.0, min.y - SINK, min.z - STAND_OFF);
        add(&mut scene, &lookup.asset::<Model>("ground", "prefabs", "rgs")?, foot);
        scene.graph[player].local_transform_mut().set_position(foot);
        notes.push("It has no floor to walk about on, and gets ground. For a kit's piece, use --piece.".to_owned());
    } else if let Some((start, _)) = scene.graph.find_by_name(level, START) {
        // So it goes wherever a later import puts that.
        scene.graph.link_nodes(player, start);
    }
    Ok(scene)
}
