//! The example crate, through its own scenarios, and what a game's executor gets from `Game`.

use crate::{assert_near, harness::*};
use example::{coin::Purse, wall_run::WALL_RUN};
use fyrox::{
    core::{reflect::prelude::*, visitor::prelude::*},
    gui::message::KeyCode,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::sound::Sound,
};
use surefoot::{
    animation::CharacterAnimator,
    input::{Control, DeviceEvent, GameInfo, NamedAction, Settings},
};

fn start(mut scenario: Value, keys: Value) -> Play {
    std::env::set_current_dir(root()).unwrap();
    scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    Play::in_game(example::game().simulation(example::add_plugin).unwrap(), &scenario)
}

fn scenario(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(root().join(format!("game/example/scenarios/{name}.json"))).unwrap()).unwrap()
}

#[test]
fn the_wall_run_crosses_a_gap_that_a_jump_does_not() {
    for rate in RATES {
        let rows = start(scenario("wall_run"), json!({"tick_rate": rate})).run(4.5);
        let running: Vec<_> = rows.iter().filter(|row| row["mode"] == "wall_run").collect();
        assert!(
            running.len() as f32 > rate && running[2..].iter().all(|row| row["animation"]["state"] == "wall_run_l")
        );
        assert_near!(running[0].position().y, running.last().unwrap().position().y, 0.01);
        assert_eq!(count(&rows, "finish"), 1);
    }
    let mut jump = scenario("wall_run");
    jump["input"][1]["buttons"] = json!(["run", "jump"]);
    assert!(start(jump, json!({})).after(4.5).position().y < 0.01);
}

#[test]
fn a_mode_ends_on_death_a_lock_a_teleport_and_the_loss_of_its_script() {
    let endings: [fn(&mut Play); 4] = [
        |play| *play.script::<surefoot::combat::Stats>().health = 0.0,
        |play| play.script::<PlayerMovement>().set_locked(true),
        |play| _ = play.put_at([0.0, 6.0, 0.0]),
        |play| {
            let player = play.player();
            let last = play.graph()[player].script_count() - 1;
            play.graph()[player].remove_script(last);
        },
    ];
    for end in endings {
        let mut play = start(scenario("wall_run"), json!({}));
        play.until(|row| row["mode"] == "wall_run");
        end(&mut play);
        assert_eq!(play.tick()["mode"], "fall");
    }
}

#[test]
fn the_coin_is_taken_once_with_a_sound_a_notice_and_a_wave() {
    let mut play = start(scenario("coin"), json!({}));
    play.after(0.75);
    assert_eq!(play.texts("NoticeText"), ["Coins: 1"]);
    assert!(play.script::<CharacterAnimator>().is_playing("wave"));
    let resources = play.simulation().engine().resource_manager.clone();
    let mut sounds =
        play.graph().linear_iter().filter_map(|node| resources.resource_path(node.cast::<Sound>()?.buffer()?));
    assert!(sounds.any(|path| path.ends_with("pickup.wav")));
    drop(sounds);
    play.after(0.75);
    assert_eq!(play.conductor().store().get::<Purse>().unwrap().0, 1);
}

#[test]
fn the_games_own_menu_pauses_resumes_and_restarts() {
    let mut play = start(scenario("pause_menu"), json!({}));
    let (home, paused) = (play.after(0.02).position(), play.after(0.45).position());
    assert!(play.texts("Choices")[0].starts_with("> Resume <") && play.after(0.45).position() == paused);
    let rows = play.run(0.5);
    assert!(play.texts("Choices").is_empty() && count(&rows, "jump") == 0 && play.row().position().z > paused.z);
    play.after(0.45);
    assert!(play.texts("Choices")[0].contains("> Restart <"));
    assert_near!(play.after(1.5).position().metric_distance(&home), 0.0, 0.02);
}

#[test]
fn its_menu_frees_the_cursor_and_a_click_neither_closes_it_nor_fires() {
    let mut play = start(scenario("coin"), json!({"input": []}));
    play.after(0.1);
    play.device(key(KeyCode::Escape, true)).device(key(KeyCode::Escape, false)).after(0.1);
    play.device(button(surefoot::input::Button::MouseLeft, true)).after(0.1);
    assert!(play.conductor().is_paused() && !play.conductor().input().wants_cursor());
    let rows = play.device(key(KeyCode::Space, true)).run(0.3);
    assert!(play.conductor().input().wants_cursor() && count(&rows, "shot") + count(&rows, "jump") == 0);
}

#[test]
fn losing_focus_opens_the_games_own_menu_and_never_closes_it() {
    let mut play = start(scenario("coin"), json!({"input": []}));
    play.after(0.1);
    for _ in 0..2 {
        play.device(DeviceEvent::Focus(false)).after(0.1);
        play.device(DeviceEvent::Focus(true)).after(0.1);
        assert!(play.conductor().is_paused() && play.texts("Choices").len() == 1);
    }
}

#[test]
fn a_named_action_is_in_the_menu_the_hints_and_the_on_screen_controls() {
    let mut play = start(scenario("coin"), json!({"input": [], "scene": "data/scenes/range.rgs"}));
    let holds = |play: &mut Play| play.conductor().input().controls().buttons.has_named(WALL_RUN);
    play.tick();
    assert!(play.texts("HintMeanings")[0].contains("Wall run"));
    play.device(key(KeyCode::KeyC, true)).tick();
    assert!(holds(&mut play));
    play.device(key(KeyCode::KeyC, false));

    let mut labels = Vec::new();
    let keys = [KeyCode::Escape, KeyCode::ArrowUp, KeyCode::ArrowUp, KeyCode::Enter];
    for code in keys.into_iter().chain([KeyCode::ArrowDown; 23]).chain([
        KeyCode::Enter,
        KeyCode::KeyJ,
        KeyCode::Escape,
        KeyCode::Escape,
    ]) {
        play.device(key(code, true)).device(key(code, false)).after(0.05);
        labels.extend(play.texts("Label").into_iter().chain(play.texts("Value")));
    }
    assert!(labels.iter().any(|label| label == "Wall run"));
    assert!(labels.iter().all(|label| !label.contains("Ability") && !label.contains("Debug") && label != "Slot 4"));
    play.device(key(KeyCode::KeyJ, true)).tick();
    assert!(holds(&mut play));
    play.device(key(KeyCode::KeyJ, false));

    play.device(DeviceEvent::Touch { id: 0, position: SCREEN / 2.0, down: true }).after(0.1);
    let position = centre_of(&mut play, "wall_run");
    assert!(play.texts("Caption").contains(&"Wall run".to_owned()) && !holds(&mut play));
    play.device(DeviceEvent::Touch { id: 1, position, down: true }).tick();
    assert!(holds(&mut play));
}

#[test]
fn a_named_action_is_in_the_games_own_settings_file() {
    let (game, folder) = (GameInfo::new("My game", &[WALL_RUN]).unwrap(), tempfile::tempdir().unwrap());
    assert_ne!(Settings::path(&game), Settings::path(&Default::default()));
    let path = folder.path().join("settings.toml");
    Settings::default().save(&path, &game).unwrap();
    let text = std::fs::read_to_string(&path).unwrap();
    assert!(
        text.contains("wall_run = [\"KeyC\", \"PadRightBumper\"]")
            && !text.contains("ability")
            && !text.contains("debug")
    );
    std::fs::write(&path, text.replace("wall_run = [\"KeyC\"", "Wall_Run = [\"J\"")).unwrap();
    assert_eq!(Settings::load(&path, &game).0.controls(WALL_RUN.into())[0], Control::Key(KeyCode::KeyJ));

    for action in ["jump", "Deep dive", "wall_run"] {
        assert!(GameInfo::new("Game", &[WALL_RUN, NamedAction::new(action, "", &[])]).is_err(), "{action}");
    }
}

#[derive(Visit, Reflect, Debug, Clone)]
struct Countdown(u32);

impl Plugin for Countdown {
    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        self.0 -= 1;
        if self.0 == 0 {
            context.loop_controller.exit();
        }
        Ok(())
    }
}

#[test]
fn a_games_plugin_is_updated_with_no_window() {
    std::env::set_current_dir(root()).unwrap();
    let simulation = surefoot_executor::Game::new("Countdown").simulation(|engine| {
        engine.add_plugin(Countdown(30));
        Ok(())
    });
    let mut play = Play::in_game(simulation.unwrap(), &json!({"version": 1, "seconds": 0, "rig": "explorer"}));
    let ticks = (1..100).find(|_| play.tick()["t"].is_number() && play.simulation().has_quit());
    assert_eq!(ticks, Some(28), "two updates come before time starts");
}

#[test]
fn the_turret_fires_at_a_player_in_sight_and_the_companion_follows() {
    let mut play = start(scenario("wall_run"), json!({"input": []}));
    assert_eq!(count(&play.run(3.0), "blast"), 0);
    play.put_at([-20.0, 0.0, 20.0]).after(12.0);
    assert_near!(play.find("Companion").unwrap().metric_distance(&play.row().position()), 2.3, 0.6);
    play.put_at([12.0, 0.0, 20.0]);
    assert!(
        play.until(|row| row.events("damage").any(|it| it["attacker"] == "Turret" && it["target"] == "Player")) < 2.0
    );
}
