//! Builds the scene that a scenario describes.

use super::{
    format::{rig_path, rotation_of, Guest, Spawn},
    overrides,
    solids::{self, Mover},
    Playback, Scenario,
};
use crate::{about, Result};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        futures::executor::block_on,
        pool::Handle,
    },
    graph::SceneGraph,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        light::{directional::DirectionalLightBuilder, BaseLightBuilder},
        node::Node,
        Scene,
    },
};
use std::path::{Path, PathBuf};
use surefoot::{
    character::{CharacterBody, PlayerController},
    combat::equip,
    input::{GameInfo, MAX_SEATS},
    tools, Assets, Conductor, Event,
};
use walkdir::WalkDir;

fn prefab(assets: &Assets, path: &Path) -> Result<ModelResource> {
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
    block_on(model).map_err(|error| require_whole_files(assets).err().unwrap_or_else(|| about(path)(error)))
}

fn arm(assets: &Assets, scene: &mut Scene, player: Handle<Node>, weapons: &[PathBuf]) -> Result {
    let prefabs = weapons.iter().map(|path| prefab(assets, path)).collect::<Result<Vec<_>>>()?;
    equip(scene, player, &prefabs).map_err(|index| {
        format!("{}: it has no Gun or MeleeWeapon on its root, so it is no weapon", weapons[index].display())
    })
}

fn instantiate(assets: &Assets, scene: &mut Scene, path: &Path, place: Spawn) -> Result<Handle<Node>> {
    let root = prefab(assets, path)?.instantiate(scene);
    surefoot::restore_inherited_settings(&mut scene.graph, root);
    put(scene, root, place);
    Ok(root)
}

fn put(scene: &mut Scene, node: Handle<Node>, place: Spawn) {
    let frame = rotation_of(place.frame);
    let body = find_player(scene, node).filter(|_| place.frame.is_some());
    if let Some(body) = body.and_then(|body| scene.graph.try_get_script_of_mut::<CharacterBody>(body).ok()) {
        body.set_frame(frame);
    }
    let rotation = frame * UnitQuaternion::from_axis_angle(&Vector3::y_axis(), place.yaw.to_radians());
    scene.graph.set_global_rotation(node, rotation);
    scene.graph.set_global_position(node, place.position.into());
}

/// The names of the prefabs in `data/prefabs` that can be played as.
fn rigs(assets: &Assets) -> Vec<String> {
    let files = WalkDir::new("data/prefabs").max_depth(1).sort_by_file_name().into_iter().flatten();
    let name = |file: walkdir::DirEntry| {
        let is_prefab = file.path().extension().is_some_and(|extension| extension == "rgs");
        let scene = is_prefab.then(|| assets.scene(file.path()))?.ok()?;
        find_player(&scene, scene.graph.get_root())?;
        Some(file.path().file_stem()?.to_string_lossy().into_owned())
    };
    files.filter_map(name).collect()
}

fn place_of(scene: &Scene, node: Handle<Node>) -> Spawn {
    let pose = scene.graph.isometric_global_transform(node);
    Spawn {
        position: scene.graph[node].global_position().into(),
        yaw: pose.m13.atan2(pose.m33).to_degrees(),
        frame: None,
    }
}

/// Fails if a file in use is missing or damaged.
pub fn require_whole_files(assets: &Assets) -> Result {
    let findings = tools::damaged_files(None, assets);
    findings.is_empty().then_some(()).ok_or_else(|| findings.join("\n"))
}

/// Fails if the last tick found that a scene did not open.
pub fn require_loads(scene: &mut Scene) -> Result {
    let failure = |event: &Event| if let Event::LoadFailed { cause } = event { Some(cause.clone()) } else { None };
    Conductor::of(scene).events().iter().find_map(failure).map_or(Ok(()), Err)
}

fn find_player(scene: &Scene, under: Handle<Node>) -> Option<Handle<Node>> {
    scene.graph.find_first_by_script::<PlayerController>(under).map(|(player, _)| player)
}

/// Finds or makes a seat's player, and puts it in its place. `first` is the first seat's.
fn seat(assets: &Assets, scene: &mut Scene, seat: u32, guest: &Guest, first: Handle<Node>) -> Result<Handle<Node>> {
    scene.graph.update_hierarchical_data();
    let is_own = |node: &Node| node.try_get_script().is_some_and(|it: &PlayerController| *it.seat == seat + 1);
    let own = scene.graph.traverse_iter(scene.graph.get_root()).find(|(_, node)| is_own(node)).map(|(own, _)| own);
    let usual = || assets.resources.resource_path(scene.graph.try_get_node(first).ok()?.resource()?.as_ref());
    let rig = match (&guest.rig, own) {
        (Some(rig), _) if !rig_path(rig).is_file() && cfg!(not(target_arch = "wasm32")) => {
            return Err(format!(
                "there is no rig {rig:?}; give a prefab's path, or one of {}",
                rigs(assets).join(", ")
            ));
        }
        (Some(rig), _) => rig_path(rig),
        (None, None) if seat > 0 => {
            usual().ok_or(format!("player {} has nobody to play as; give it a rig", seat + 1))?
        }
        (None, _) => {
            if let Some((own, spawn)) = own.zip(guest.spawn) {
                put(scene, own, spawn);
            }
            return Ok(own.unwrap_or_default());
        }
    };
    let beside_first = || {
        // Its body finds room there, under the first's up.
        let body = scene.graph.try_get_script_of::<CharacterBody>(first).ok()?;
        let (frame, ahead) = (body.frame(), body.in_frame(scene.graph[first].look_vector()));
        let yaw = ahead.x.atan2(ahead.z).to_degrees();
        let frame = (frame != UnitQuaternion::identity()).then(|| frame.coords.into());
        Some(Spawn { yaw, frame, ..place_of(scene, first) })
    };
    let place = guest.spawn.or(own.map(|own| place_of(scene, own))).or_else(beside_first).unwrap_or_default();
    if let Some(own) = own {
        scene.graph.remove_node(own);
    }
    let root = instantiate(assets, scene, &rig, place)?;
    let name = guest.rig.clone().unwrap_or_else(|| rig.display().to_string());
    let player =
        find_player(scene, root).ok_or_else(|| format!("{name}: it has no PlayerController, so it is no rig"))?;
    if seat > 0 {
        scene.graph[player].set_name(format!("Player {}", seat + 1));
    }
    if let Some(it) = scene.graph[player].try_get_script_mut::<PlayerController>() {
        *it.seat = seat + 1;
    }
    Ok(player)
}

/// The scene as it is at time zero, with its players by seat and its solids that move.
fn build(scenario: &Scenario, assets: &Assets, seen: bool) -> Result<(Scene, Vec<Handle<Node>>, Vec<Mover>)> {
    let mut scene = scenario.scene.as_deref().map_or_else(|| Ok(Scene::new()), |path| assets.scene(path))?;
    if seen && scenario.scene.is_none() {
        DirectionalLightBuilder::new(BaseLightBuilder::new(BaseBuilder::new())).build(&mut scene.graph);
    }
    let mut players = Vec::new();
    for (index, guest) in (0..).zip(scenario.all_players()) {
        players.push(seat(assets, &mut scene, index, &guest, players.first().copied().unwrap_or_default())?);
    }
    let mut placed = Vec::new();
    for prefab in &scenario.prefabs {
        let place = Spawn { position: prefab.position, yaw: prefab.yaw, frame: None };
        let root = instantiate(assets, &mut scene, &prefab.path, place)?;
        if let Some(name) = &prefab.name {
            scene.graph[root].set_name(name);
        }
        placed.push(root);
    }
    match require_whole_files(assets) {
        Err(cause) if scenario.is_free_play => eprintln!("warning: {cause}"),
        outcome => outcome?,
    }
    tools::unknown_scripts(scenario.scene.as_deref(), assets).into_iter().next().map_or(Ok(()), Err)?;
    let movers = scenario.world.iter().filter_map(|solid| solids::add(&mut scene.graph, solid, seen)).collect();
    for (&player, guest) in players.iter().zip(scenario.all_players()) {
        guest.weapons.iter().try_for_each(|weapons| arm(assets, &mut scene, player, weapons))?;
        overrides::apply(&mut scene.graph, (player, "the player"), &guest.set, assets)?;
    }
    for (index, (root, prefab)) in placed.into_iter().zip(&scenario.prefabs).enumerate() {
        overrides::apply(&mut scene.graph, (root, &format!("prefabs[{index}]")), &prefab.set, assets)?;
    }
    Ok((scene, players, movers))
}

/// `seen` says whether there is a window to draw it in.
pub fn stage(scenario: &Scenario, assets: &Assets, game: &GameInfo, seen: bool) -> Result<(Scene, Playback)> {
    let (mut scene, players, movers) = match &scenario.save {
        None => build(scenario, assets, seen)?,
        Some(save) => {
            let mut scene = save.open(assets)?;
            let (mut movers, conductor) = (Vec::new(), Conductor::of(&mut scene));
            if scenario.alters_scene() && save.scene_file() == scenario.scene.as_deref() {
                let (original, _, unstarted) = build(scenario, assets, seen)?;
                conductor.restart_from(original);
                movers.extend(unstarted.into_iter().filter(|_| scenario.first_tick() == 0));
            }
            let players = (0..MAX_SEATS).map(|seat| conductor.player_of(seat)).collect();
            (scene, players, movers)
        }
    };
    if scenario.save.is_none() {
        if scenario.alters_scene() {
            Conductor::keep_for_restart(&mut scene);
        }
        Conductor::of(&mut scene).seed(scenario.seed);
    }
    let conductor = Conductor::of(&mut scene);
    conductor.set_presentation(scenario.presentation.unwrap_or(true));
    if let Some(size) = scenario.window {
        conductor.set_headless_screen(size.map(|side| side as f32).into());
    }
    let playback = Playback::new(scenario, game, &players, movers)?;
    if playback.ticks > 0 && !scenario.is_free_play {
        playback.take_over_input(&mut scene);
    }
    Ok((scene, playback))
}
