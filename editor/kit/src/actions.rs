//! What the menu's items do.

use crate::styles::prefab_of;
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        futures::executor::block_on,
    },
    graph::SceneGraph,
    resource::model::{Model, ModelResourceExtension},
    scene::debug::Line,
};
use fyroxed_base::{
    command::{Command, CommandGroup},
    scene::{
        commands::{graph::AddModelCommand, ChangeSelectionCommand},
        GameScene, Selection,
    },
    world::selection::GraphSelection,
    Editor, Message,
};
use std::{env, f32::consts::PI, ffi::OsStr, path::Path, process};
use surefoot::{tools, Assets};

/// These have a front, and are turned round, as a new player and the editor's camera both look along +Z.
const FACE_THE_PLAYER: [&str; 4] = ["lever", "button", "sign", "guard"];

pub fn open_scene(editor: &Editor) -> Result<&GameScene, String> {
    let scene = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>();
    scene.filter(|_| editor.scenes.has_active_scene()).ok_or_else(|| "Open a scene first.".to_owned())
}

/// Puts it in the nearest room to the selected node, or else to the origin, as one step that can be undone.
pub fn add_prefab(editor: &mut Editor, path: &str) -> Result<(), String> {
    let (scene, root) = open_scene(editor).map(|open| (open.scene, open.scene_content_root))?;
    if !Path::new(path).is_file() {
        return Err(format!(
            "There is no {path}. Copy the starter files to this project with `executor --copy-starter`."
        ));
    }
    let prefab =
        block_on(editor.engine.resource_manager.request::<Model>(path)).map_err(|error| format!("{path}: {error}"))?;
    let selected =
        editor.scenes.current_scene_entry_ref().selection.as_graph().and_then(|it| it.nodes().first().copied());
    let scene = &mut editor.engine.scenes[scene];
    let place = selected
        .and_then(|node| scene.graph.try_get_node(node).ok())
        .map_or(Vector3::zeros(), |node| node.global_position());
    let rig = prefab.instantiate(scene);
    surefoot::restore_inherited_settings(&mut scene.graph, rig);
    scene.graph[rig].local_transform_mut().set_position(place);
    if FACE_THE_PLAYER.iter().any(|name| prefab_of(name) == path) {
        scene.graph[rig].local_transform_mut().set_rotation(UnitQuaternion::from_axis_angle(&Vector3::y_axis(), PI));
    }
    scene.graph.link_nodes(rig, root);
    let way = tools::way_to_room(&scene.graph, root, rig, selected.unwrap_or_default());
    scene.graph[rig].local_transform_mut().set_position(place + way);
    let add = AddModelCommand::new(scene.graph.take_reserve_sub_graph(rig));
    let select = ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(rig)));
    editor.message_sender.do_command(CommandGroup::from(vec![Command::new(add), Command::new(select)]));
    Ok(())
}

/// Another copy of this program has the scripts as they were built, whatever has been hot reloaded here.
fn run_import(editor: &mut Editor, arguments: &[&OsStr]) -> Result<String, String> {
    let output = env::current_exe().and_then(|editor| process::Command::new(editor).args(arguments).output());
    let output = output.map_err(|error| error.to_string())?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    editor.engine.resource_manager.update_or_load_registry();
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// A level is opened, and a piece is added to the open scene, unless it had been imported before.
pub fn import_level(editor: &mut Editor, file: &Path, is_piece: bool) -> Result<String, String> {
    let (folder, name) = (if is_piece { "prefabs/pieces" } else { "scenes" }, file.file_stem().unwrap_or_default());
    let out = format!("data/{folder}/{}.rgs", name.to_string_lossy());
    let is_new = !Path::new(&out).exists();
    let report = run_import(editor, &["level".as_ref(), file.as_ref(), "--out".as_ref(), out.as_ref()])?;
    if !is_piece {
        editor.message_sender.send(Message::LoadScene(out.into()));
    } else if is_new && open_scene(editor).is_ok() {
        add_prefab(editor, &out)?;
    }
    Ok(report)
}

pub fn import_character(
    editor: &mut Editor,
    model: &Path,
    clips: Option<&Path>,
    style: &str,
) -> Result<String, String> {
    open_scene(editor)?;
    let prefab = format!("data/characters/{}_{style}.rgs", model.file_stem().unwrap_or_default().to_string_lossy());
    let overrides = model.with_extension("toml");
    let mut arguments = vec!["rig".as_ref(), model.as_os_str()];
    arguments.extend(["--style", style, "--out", &prefab].map(OsStr::new));
    if overrides.is_file() {
        arguments.extend(["--overrides".as_ref(), overrides.as_os_str()]);
    }
    if let Some(clips) = clips {
        arguments.extend(["--clips".as_ref(), clips.as_os_str()]);
    }
    let report = run_import(editor, &arguments)?;
    add_prefab(editor, &prefab).map(|()| report)
}

pub fn check(editor: &Editor) -> Result<String, String> {
    let open = open_scene(editor)?;
    let file = editor.scenes.current_scene_entry_ref().path.as_deref().filter(|file| file.is_file());
    let graph = &editor.engine.scenes[open.scene].graph;
    let findings = tools::check_all(graph, open.scene_content_root, file, &Assets::from(&editor.engine));
    findings.is_empty().then(|| "Nothing is wrong.".to_owned()).ok_or_else(|| findings.join("\n\n"))
}

/// The navmesh round the selected node, or else round the origin.
pub fn navmesh(editor: &Editor) -> Result<Vec<Line>, String> {
    let open = open_scene(editor)?;
    let selected = editor.scenes.current_scene_entry_ref().selection.as_graph().and_then(|it| it.nodes().first());
    let lines =
        tools::navmesh_lines(&editor.engine.scenes[open.scene].graph, *selected.unwrap_or(&open.scene_content_root));
    Some(lines)
        .filter(|lines| !lines.is_empty())
        .ok_or_else(|| "There is nothing to walk on here. Select a node near ground that has a collider.".to_owned())
}
