//! What the menu's items do.

use fyrox::{
    core::{algebra::Vector3, futures::executor::block_on},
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
    Editor,
};
use std::{env, path::Path, process};
use surefoot::{tools, Assets};

pub fn open_scene(editor: &Editor) -> Result<&GameScene, String> {
    let scene = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>();
    scene.filter(|_| editor.scenes.has_active_scene()).ok_or_else(|| "Open a scene first.".to_owned())
}

/// Puts it on the selected node, or else at the origin, as one step that can be undone.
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
    scene.graph.link_nodes(rig, root);
    let add = AddModelCommand::new(scene.graph.take_reserve_sub_graph(rig));
    let select = ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(rig)));
    editor.message_sender.do_command(CommandGroup::from(vec![Command::new(add), Command::new(select)]));
    Ok(())
}

/// It runs `editor rig`, which has the scripts as this program knows them, whatever has been hot reloaded here.
pub fn import_character(
    editor: &mut Editor,
    model: &Path,
    clips: Option<&Path>,
    style: &str,
) -> Result<String, String> {
    open_scene(editor)?;
    let prefab = format!("data/characters/{}_{style}.rgs", model.file_stem().unwrap_or_default().to_string_lossy());
    let mut command = process::Command::new(env::current_exe().map_err(|error| error.to_string())?);
    command.arg("rig").arg(model).args(["--style", style, "--out", &prefab]);
    let overrides = model.with_extension("toml");
    if overrides.is_file() {
        command.arg("--overrides").arg(overrides);
    }
    if let Some(clips) = clips {
        command.arg("--clips").arg(clips);
    }
    let output = command.output().map_err(|error| error.to_string())?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into_owned());
    }
    editor.engine.resource_manager.update_or_load_registry();
    add_prefab(editor, &prefab).map(|()| String::from_utf8_lossy(&output.stdout).into_owned())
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
