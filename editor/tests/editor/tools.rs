//! The real editor, without a window: its Surefoot menu, its gizmos, and opening and saving scenes.

use crate::project::{checkout, enter, play, simulation};
use fyrox::{
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        menu::{MenuItem, MenuItemMessage},
        text::Text,
    },
    scene::Scene,
};
use fyroxed_base::{
    plugin::EditorPlugin,
    scene::{commands::ChangeSelectionCommand, GameScene, Selection},
    world::selection::GraphSelection,
    Editor, Message, StartupData,
};
use std::{cell::Cell, collections::VecDeque, fs, rc::Rc};
use surefoot::{
    character::{CharacterBody, PlayerController, PlayerMovement},
    registry::Pen,
    world::Switch,
};

/// Updates between two steps, in which the editor works through its messages.
const PAUSE: u32 = 6;

pub type Step = Box<dyn FnOnce(&mut Editor)>;

struct Steps(VecDeque<Step>, u32);

impl EditorPlugin for Steps {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        self.1 += u32::from(editor.scenes.has_active_scene());
        if self.1 > PAUSE {
            self.1 = 0;
            self.0.pop_front().map_or_else(|| controller.exit(), |step| step(editor));
        }
    }
}

pub fn edit(scene: &str, steps: Vec<Step>) {
    let mut editor = Editor::new_with_settings(
        Some(StartupData { working_directory: ".".into(), scenes: vec![scene.into()], named_objects: false }),
        Default::default(),
    );
    surefoot_editor::install(&mut editor);
    editor.add_editor_plugin(Steps(steps.into(), 0));
    editor.run_headless();
}

pub fn scene(editor: &mut Editor) -> &mut Scene {
    let open = editor.scenes.current_scene_controller_ref().downcast_ref::<GameScene>().unwrap().scene;
    &mut editor.engine.scenes[open]
}

/// The first item of that name.
pub fn click(name: &'static str) -> Step {
    Box::new(move |editor| {
        let ui = editor.engine.user_interfaces.first();
        let (text, _) = ui
            .nodes()
            .pair_iter()
            .find(|(_, node)| node.cast::<Text>().is_some_and(|text| text.text() == name))
            .unwrap();
        ui.post(ui.find_handle_up(text, &mut |node| node.cast::<MenuItem>().is_some()), MenuItemMessage::Click);
    })
}

fn send(message: fn() -> Message) -> Step {
    Box::new(move |editor| editor.message_sender.send(message()))
}

pub fn save(file: &str) -> Step {
    let path = file.into();
    Box::new(|editor| {
        editor.message_sender.send(Message::SaveScene { id: editor.scenes.current_scene_entry_ref().id, path })
    })
}

/// As a click in the viewport does.
fn select(name: &'static str) -> Step {
    Box::new(move |editor| {
        let node = scene(editor).graph.find_by_name_from_root(name).unwrap().0;
        editor
            .message_sender
            .do_command(ChangeSelectionCommand::new(Selection::new(GraphSelection::single_or_empty(node))));
    })
}

fn expect_players(count: usize) -> Step {
    Box::new(move |editor| {
        assert_eq!(
            scene(editor).graph.linear_iter().filter(|node| node.has_script::<PlayerController>()).count(),
            count
        )
    })
}

pub fn expect_report(words: &'static str) -> Step {
    Box::new(move |editor| {
        let reports =
            editor.engine.user_interfaces.first().nodes().iter().filter(|node| node.name() == "SurefootReport");
        let reports: String = reports.map(|report| report.cast::<Text>().unwrap().text()).collect();
        assert!(reports.contains(words), "{reports}");
    })
}

#[test]
fn the_menu_adds_each_rig_in_one_undoable_step_and_checks_the_scene() {
    let _turn = enter();
    let mut steps = vec![click("Add ground"), click("Check scene"), expect_report("Nothing is wrong")];
    for rig in ["shooter", "explorer", "adventurer", "first_person", "side_scroller"] {
        steps.extend([click(rig), expect_players(1), send(|| Message::UndoCurrentSceneCommand), expect_players(0)]);
    }
    steps.extend([
        send(|| Message::RedoCurrentSceneCommand),
        expect_players(1),
        click("shooter"),
        click("Check scene"),
    ]);
    steps.push(expect_report("Node \"Player\", PlayerController: the scene has another player"));
    edit("data/prefabs/spikes.rgs", steps);
}

#[test]
fn what_the_menu_adds_stands_on_the_floor_and_in_nothing_else() {
    let _turn = enter();
    let things = ["block", "crate", "shooter", "stairs", "door", "lever", "key", "plate", "guard", "barrel", "sign"];
    let mut steps = vec![click("Add ground")];
    steps.extend(things.into_iter().flat_map(|name| [select("Floor"), click(name)]));
    steps.push(Box::new(move |editor| {
        let graph = &mut scene(editor).graph;
        graph.update_hierarchical_data();
        let names = ["Block", "Crate", "Player", "Stairs", "Door", "Lever", "Key", "Plate", "Guard", "Barrel", "Sign"];
        let places = names.map(|name| graph.find_by_name_from_root(name).unwrap().1.global_position());
        for (index, place) in places.iter().enumerate() {
            let room = |other: usize| if [0, 3].contains(&other) { 1.2 } else { 0.5 };
            let is_apart = (0..index).all(|other| (places[other] - place).xz().amax() >= room(other));
            assert!(is_apart && (-0.01..0.6).contains(&place.y), "{}: {places:?}", names[index]);
        }
    }));
    edit("data/prefabs/challenge.rgs", steps);
}

#[test]
fn a_lever_is_wired_to_a_door_by_two_clicks_in_one_undoable_step() {
    let _turn = enter();
    let expect_wires = |count: usize| -> Step {
        Box::new(move |editor| {
            let scene = scene(editor);
            let door = scene.graph.find_by_name_from_root("Door").unwrap().0;
            let lever = scene.graph.linear_iter().find_map(|node| node.try_get_script::<Switch>()).unwrap();
            assert_eq!(*lever.targets, vec![door; count]);
            assert_eq!(scene.drawing_context.lines.iter().any(|line| line.color == Pen::WIRE), count > 0);
        })
    };
    fs::copy("data/prefabs/challenge.rgs", "data/wired.rgs").unwrap();
    let mut steps = ["Add ground", "shooter", "door", "lever", "sign"].map(click).into_iter().collect::<Vec<_>>();
    steps.extend([select("Handle"), click("Wire to the next click"), select("DoorMesh"), expect_wires(1)]);
    steps.extend([
        send(|| Message::UndoCurrentSceneCommand),
        expect_wires(0),
        send(|| Message::RedoCurrentSceneCommand),
    ]);
    steps.push(Box::new(|editor| assert!(scene(editor).graph.find_by_name_from_root("Sign face").is_some())));
    steps.push(Box::new(|editor| {
        let graph = &scene(editor).graph;
        let [door, lever] = ["Door", "Lever"].map(|name| graph.find_by_name_from_root(name).unwrap().1);
        let way = lever.global_position() - door.global_position();
        assert!(door.global_position().z > 1.0 && way.z.abs() < 0.01 && lever.look_vector().z < -0.99, "{way}");
    }));
    steps.push(save("data/wired.rgs"));
    edit("data/wired.rgs", steps);
    assert!(!fs::read_to_string("data/wired.rgs").unwrap().contains("Sign face"));
    edit("data/wired.rgs", vec![expect_wires(1), click("Check scene"), expect_report("Nothing is wrong")]);
}

#[test]
fn gizmos_follow_the_selected_nodes_fields() {
    let _turn = enter();
    let checked = Rc::new(Cell::new(0));
    let reaches = |height: f32| -> Step {
        let checked = checked.clone();
        Box::new(move |editor| {
            let is_there =
                |line: &fyrox::scene::debug::Line| (line.end.y - height).abs() < 1e-3 && line.end.x.abs() < 1e-3;
            assert!(scene(editor).drawing_context.lines.iter().any(is_there), "no line at {height}");
            checked.set(checked.get() + 1);
        })
    };
    let change: Step = Box::new(|editor| {
        let player = scene(editor).graph.linear_iter_mut().find(|node| node.has_script::<PlayerMovement>()).unwrap();
        *player.try_get_script_mut::<PlayerMovement>().unwrap().jump_speed = 12.0;
        *player.try_get_script_mut::<CharacterBody>().unwrap().step_offset = 0.77;
    });
    // The explorer jumps at 6 m/s against a gravity of 15.
    edit(
        "data/prefabs/spikes.rgs",
        vec![click("explorer"), reaches(1.2), reaches(0.3), change, reaches(4.8), reaches(0.77)],
    );
    assert_eq!(checked.get(), 4);
}

#[test]
fn a_weapons_gizmo_shows_each_attacks_travel_and_arc_alone_and_in_a_hand() {
    let _turn = enter();
    for file in ["data/prefabs/longsword.rgs", "data/prefabs/duelist.rgs"] {
        let is_checked = Rc::new(Cell::new(false));
        let checked = is_checked.clone();
        let look: Step = Box::new(move |editor| {
            let lines = &scene(editor).drawing_context.lines;
            for (color, travel) in [(Pen::DANGER, 0.7), (Pen::LIMIT, 0.7), (Pen::PATH, 1.2), (Pen::LENS, 1.4)] {
                let ends = || lines.iter().filter(|line| line.color == color).map(|line| line.end);
                assert!(
                    ends().any(|end| end.x.abs() < 1e-3 && (end.z - travel).abs() < 0.01),
                    "no arrow of {travel} m"
                );
                assert!(ends().any(|end| end.x > 0.9 && end.z > 1.2), "no arc beyond {travel} m");
            }
            checked.set(true);
        });
        edit(file, vec![select("Longsword"), look]);
        assert!(is_checked.get());
    }
}

#[test]
fn each_level_plays_the_same_after_the_editor_has_saved_it() {
    let _turn = enter();
    let traces = || {
        let mut simulation = simulation();
        ["playground", "range", "holdout", "valley", "run", "ruins", "keep"].map(|level| {
            let scenario =
                serde_json::from_slice(&fs::read(checkout().join(format!("data/scenarios/{level}.json"))).unwrap())
                    .unwrap();
            play(&mut simulation, &scenario, |it| it.row().to_string())
        })
    };
    let before = traces();
    for level in ["playground", "range", "holdout", "valley", "cave", "run", "ruins", "keep", "arena", "arena_teams"] {
        let path = format!("data/scenes/{level}.rgs");
        let modified = || fs::metadata(&path).unwrap().modified().unwrap();
        let copied = modified();
        edit(&path, vec![click("Check scene"), expect_report("Nothing is wrong"), save(&path)]);
        assert!(modified() > copied);
    }
    for (before, after) in before.iter().flatten().zip(traces().iter().flatten()) {
        assert_eq!(before, after);
    }
}

/// The build profile's commands are stand-ins. Each game notes its arguments and its process, and waits.
#[cfg(target_os = "linux")]
#[test]
fn play_online_builds_starts_a_host_and_a_client_and_stops_both() {
    use std::{path::Path, thread::sleep, time::Duration};
    let _turn = enter();
    fs::copy("data/prefabs/spikes.rgs", "data/online.rgs").unwrap();
    let build_with = |build: &'static str| -> Step {
        Box::new(move |editor| {
            let profile = &mut editor.settings.build.profiles[0];
            let run = r#"echo $$ "$@" >"./$1.new"; mv "./$1.new" "./$1"; exec sleep 60"#;
            for (command, script) in [(&mut profile.build_commands[0], build), (&mut profile.run_command, run)] {
                (command.command, command.args) = ("sh".to_owned(), vec!["-c".to_owned(), script.to_owned()]);
            }
        })
    };
    let wait = || -> Step { Box::new(|_| sleep(Duration::from_millis(700))) };
    let note = |role| fs::read_to_string(role).unwrap().split_whitespace().map(String::from).collect::<Vec<_>>();
    let is_running = move |role| Path::new("/proc").join(&note(role)[0]).join("exe").exists();
    let is_idle = || -> Step { Box::new(|editor| assert!(editor.mode.is_edit() && !Path::new("--host").exists())) };
    let both_play: Step = Box::new(move |editor| {
        let (host, client) = (note("--host"), note("--join"));
        assert!(host[2].starts_with("127.0.0.1:") && host[3] == "--password" && host[2..5] == client[2..5]);
        assert_eq!(host[5..], ["--override-scene", "data/online.rgs"]);
        assert_eq!(client[5..], ["--round-trip", "0.1", "--loss", "0.02"]);
        assert!(is_running("--host") && is_running("--join") && !editor.mode.is_edit());
    });
    let (play, stop) = (|| click("100 ms, 2% loss"), || send(|| Message::SwitchToEditMode));
    let mut steps = vec![build_with("exit 1"), play(), wait(), wait(), is_idle()];
    steps.extend([build_with("exec sleep 60"), play(), stop(), wait(), is_idle()]);
    steps.extend([build_with("true"), play(), wait(), wait(), both_play]);
    steps.extend([play(), expect_report("Stop the running game"), stop(), wait()]);
    steps.push(Box::new(move |_| assert!(!is_running("--host") && !is_running("--join"))));
    edit("data/online.rgs", steps);
}
