//! Builds the scene that a scenario describes.

use super::{format::Spawn, overrides, solids, Playback, Scenario};
use crate::{about, Result};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        futures::executor::block_on,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        node::Node,
        Scene,
    },
};
use std::path::{Path, PathBuf};
use surefoot::{character::PlayerController, Assets, Conductor};

fn instantiate(assets: &Assets, scene: &mut Scene, path: &Path, place: Spawn) -> Result<Handle<Node>> {
    // The engine panics at a path outside the working directory.
    let (file, project) =
        (path.canonicalize().map_err(about(path))?, Path::new(".").canonicalize().map_err(about(path))?);
    let inside = file
        .strip_prefix(project)
        .map_err(|_| format!("{}: a prefab must be inside the project's folder", path.display()))?;
    let model = assets
        .resources
        .try_request::<Model>(inside)
        .ok_or_else(|| format!("{}: it is no prefab or model", path.display()))?;
    let root = block_on(model).map_err(about(path))?.instantiate(scene);
    surefoot::restore_inherited_settings(&mut scene.graph, root);
    put(scene, root, place);
    Ok(root)
}

fn put(scene: &mut Scene, node: Handle<Node>, place: Spawn) {
    let rotation = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), place.yaw.to_radians());
    scene.graph.set_global_rotation(node, rotation);
    scene.graph.set_global_position(node, place.position.into());
}

fn rig_path(rig: &str) -> PathBuf {
    if Path::new(rig).extension().is_some() {
        rig.into()
    } else {
        format!("data/prefabs/{}.rgs", rig.to_lowercase()).into()
    }
}

fn find_player(scene: &Scene, under: Handle<Node>) -> Option<Handle<Node>> {
    scene.graph.find_first_by_script::<PlayerController>(under).map(|(player, _)| player)
}

/// `seen` says whether there is a window to draw it in.
pub fn stage(scenario: &Scenario, assets: &Assets, seen: bool) -> Result<(Scene, Playback)> {
    let mut scene = scenario.scene.as_deref().map_or_else(|| Ok(Scene::new()), |path| assets.scene(path))?;
    if seen && scenario.scene.is_none() {
        DirectionalLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new())).build(&mut scene.graph);
    }
    let mut player = find_player(&scene, scene.graph.get_root());
    if let Some(rig) = &scenario.rig {
        player.into_iter().for_each(|own| scene.graph.remove_node(own));
        let root = instantiate(assets, &mut scene, &rig_path(rig), scenario.spawn.unwrap_or_default())?;
        player = Some(
            find_player(&scene, root).ok_or_else(|| format!("{rig}: it has no PlayerController, so it is no rig"))?,
        );
    } else if let Some((player, spawn)) = player.zip(scenario.spawn) {
        put(&mut scene, player, spawn);
    }
    for prefab in &scenario.prefabs {
        instantiate(assets, &mut scene, &prefab.path, Spawn { position: prefab.position, yaw: prefab.yaw })?;
    }
    surefoot::tools::unknown_scripts(scenario.scene.as_deref(), assets).into_iter().next().map_or(Ok(()), Err)?;
    let movers = scenario.world.iter().filter_map(|solid| solids::add(&mut scene.graph, solid, seen)).collect();
    let player = player.unwrap_or_default();
    for (key, value) in &scenario.set {
        overrides::apply(&mut scene.graph, player, key, value)?;
    }
    Conductor::of(&mut scene).seed(scenario.seed);
    Ok((scene, Playback::new(scenario, player, movers)))
}
