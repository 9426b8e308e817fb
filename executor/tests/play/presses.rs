//! Input never sticks, leaks or gets lost.

use crate::harness::*;
use fyrox::gui::message::KeyCode;
use surefoot::{
    input::DeviceEvent,
    world::{Teleport, Usable},
};

#[test]
fn holding_interact_on_the_last_goal_does_not_play_again_and_its_prompt_goes() {
    let mut play = Play::level_with("cave", json!({"spawn": {"position": [-13, 0, 23], "yaw": -26}}));
    play.after(0.5);
    assert_ne!(play.texts("Prompt"), [""]);
    let rows = play.hold(STILL, &[Interact]).run(3.0);
    assert_eq!((count(&rows, "finish"), play.texts("Verdict")), (1, vec!["Level complete".to_owned()]));
    assert_eq!(play.texts("Prompt"), [""]);
    play.hold(STILL, &[]).tick();
    play.tap(STILL, Interact);
    play.after(1.0);
    assert!(play.texts("Verdict").is_empty());
}

#[test]
fn a_button_held_through_a_teleport_or_a_lock_is_no_new_press() {
    let mut play = Play::prepared("first_person", 60.0, json!({}), |scene, _| {
        let (target, mut door) = (add_sensor(scene, [50.0, 0.0, 0.0], Usable::default()), Teleport::default());
        add_sensor(scene, [50.0, 1.0, 1.0], Usable::default());
        *door.target = target;
        let door = add_sensor(scene, [0.0, 1.0, 1.5], door);
        scene.graph[door].add_script(Usable::default());
    });
    play.tap(STILL, Slot2);
    play.hold(STILL, &[Interact]).after(0.2);
    let rows = play.hold(STILL, &[Interact, Jump, Fire]).run(2.0);
    assert_eq!(["teleport", "interact", "jump", "shot"].map(|kind| count(&rows, kind)), [1, 0, 0, 0]);

    play.script::<PlayerMovement>().set_locked(true);
    play.after(0.2);
    play.script::<PlayerMovement>().set_locked(false);
    assert_eq!(count(&play.run(0.5), "jump"), 0);
}

#[test]
fn a_locked_character_neither_uses_things_nor_works_its_light_nor_stores_a_toggle() {
    let keys = json!({"set": {"PlayerController.owns_headlight": true}});
    let mut play =
        Play::prepared("adventurer", 60.0, keys, |scene, _| _ = add_sensor(scene, [0.0, 1.0, 1.0], Usable::default()));
    play.script::<PlayerMovement>().set_locked(true);
    assert_eq!(count(&play.hold(STILL, &[Interact, Light, Crouch]).run(0.2), "interact"), 0);
    assert!(!play.shows("Headlight") && play.texts("Prompt") == [""]);
    play.script::<PlayerMovement>().set_locked(false);
    assert!(!play.hold(STILL, &[]).after(0.2).is("crouched"));
}

#[test]
fn clicking_faster_never_fires_less() {
    for (rig, slot, kind, interval) in [("first_person", Slot2, "shot", 0.18), ("adventurer", Slot1, "swing", 0.4)] {
        let mut counts = Vec::new();
        for share in [1.3, 1.0, 0.8, 0.6, 0.4] {
            let set = if kind == "shot" {
                json!({"Gun.magazine": 99})
            } else {
                json!({"MeleeWeapon.attack_interval": interval})
            };
            let mut play = Play::with(rig, 144.0, json!({"set": set}));
            play.tap(STILL, slot);
            let period = play.ticks_in(interval * share);
            let click = |tick: usize| play.hold(STILL, if tick % period < 2 { &[Fire] } else { &[] }).tick();
            counts.push(count(&(0..432).map(click).collect::<Vec<_>>(), kind));
        }
        assert!(counts.is_sorted() && counts[4] == (3.0 / interval).ceil() as usize, "{kind}: {counts:?}");
    }
}

#[test]
fn the_mouse_looks_again_after_a_touch() {
    let mut play = Play::new("first_person", 60.0);
    for down in [true, false] {
        play.device(DeviceEvent::Touch { id: 0, position: SCREEN / 2.0, down }).tick();
    }
    assert!(play.widgets("OnScreenControls")[0].visibility());
    assert!(play.device(DeviceEvent::MouseMotion(Vec2::x() * 100.0)).tick().view().yaw < -10.0);
    assert!(!play.widgets("OnScreenControls")[0].visibility() && play.conductor().input().wants_cursor());
    assert!(play.device(key(KeyCode::KeyW, true)).after(0.3).speed() > 3.0);
}

#[test]
fn a_swipe_on_a_trackpad_changes_weapon_once() {
    let mut play = Play::new("adventurer", 60.0);
    for weapon in ["Axe", "Hammer", "Sword"] {
        let mut changes = 0;
        // It coasts to a stop over a second.
        for tick in 0..60 {
            play.device(DeviceEvent::Wheel(-0.9 * 0.95f32.powi(tick))).tick();
            changes += usize::from(play.conductor().input().controls().buttons.has(NextWeapon));
        }
        assert!(changes == 1 && play.shows(weapon), "{changes} changes");
        play.after(0.3);
    }
}

#[test]
fn an_event_reaches_the_input_while_the_scene_is_still_loading() {
    use fyrox::{
        engine::ApplicationLoopController,
        event::{DeviceId, ElementState, Event, MouseButton, WindowEvent},
        plugin::{Plugin, PluginContext},
        window::WindowId,
    };
    let mut play = Play::new("first_person", 60.0);
    assert!(count(&play.device(button(surefoot::input::Button::MouseLeft, true)).run(0.3), "shot") > 0);
    play.simulation().scene().enabled.set_value_silent(false);
    let release = WindowEvent::MouseInput {
        device_id: DeviceId::dummy(),
        state: ElementState::Released,
        button: MouseButton::Left,
    };
    let engine = play.simulation().engine();
    let context = PluginContext {
        scenes: &mut engine.scenes,
        resource_manager: &engine.resource_manager,
        user_interfaces: &mut engine.user_interfaces,
        graphics_context: &mut engine.graphics_context,
        dt: 0.0,
        lag: &mut 0.0,
        serialization_context: &engine.serialization_context,
        widget_constructors: &engine.widget_constructors,
        dyn_type_constructors: &engine.dyn_type_constructors,
        performance_statistics: &Default::default(),
        elapsed_time: 0.0,
        script_processor: &engine.script_processor,
        loop_controller: ApplicationLoopController::Headless { running: &true.into() },
        task_pool: &mut engine.task_pool,
        input_state: &Default::default(),
    };
    let event = Event::WindowEvent { window_id: WindowId::dummy(), event: release };
    surefoot::Surefoot::default().on_os_event(&event, context).unwrap();
    play.simulation().scene().enabled.set_value_silent(true);
    assert_eq!(count(&play.run(0.5), "shot"), 0);
}
