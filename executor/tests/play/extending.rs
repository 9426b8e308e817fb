//! What a user's own scripts can do to a character, and what happens when a scene is set up wrongly.

#[path = "../../examples/dash/dash.rs"]
mod dash;

use crate::{assert_near, harness::*};
use dash::{Dash, DASH};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::{GameError, GameResult},
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{animation::CharacterAnimator, combat::GunController, hud::Crosshair};

fn tap_dash(play: &mut Play) -> Row {
    play.conductor().input().script(AHEAD.into(), [DASH].into_iter().collect());
    let row = play.tick();
    play.hold(AHEAD, &[]);
    row
}

#[test]
fn the_example_dash_steers_in_the_tick_of_the_press_and_stops_at_walls() {
    for rate in RATES {
        let world = json!({"world": [floor(), wall(9.0)]});
        let mut play =
            Play::prepared("explorer", rate, world, |scene, player| scene.graph[player].add_script(Dash::default()));
        let dash = Dash::default();
        assert_near!(tap_dash(&mut play).speed(), *dash.speed, 0.01);
        assert_near!(
            play.after(*dash.duration - play.dt).position().z,
            *dash.speed * *dash.duration,
            *dash.speed * play.dt
        );
        assert_near!(play.after(1.0).speed(), *play.movement().walk_speed, 0.01);
        tap_dash(&mut play);
        assert_near!(play.after(0.5).position().z, 8.65, 0.01);
    }
}

#[test]
fn an_impulse_launches_and_is_not_cut_short_like_a_jump() {
    for rate in RATES {
        let mut play = Play::new("shooter", rate);
        let gravity = *play.movement().gravity;
        play.script::<PlayerMovement>().add_impulse(Vec3::new(6.0, 12.0, 0.0));
        let rows = play.run(2.0);
        assert_near!(top(&rows), 12.0 * 12.0 / (2.0 * gravity), 0.01);
        assert!(rows.last().unwrap().position().x > 1.5);
    }
}

#[test]
fn a_teleport_arrives_at_rest_through_walls_with_no_streak() {
    for rate in RATES {
        let mut play = Play::with("shooter", rate, json!({"world": [floor(), wall(20.0)]}));
        play.hold(AHEAD, &[Run]).after(1.0);
        play.script::<CharacterBody>().teleport(Vec3::new(5.0, 0.0, 40.0));
        play.hold(STILL, &[]).tick();
        play.draw(0.1);
        assert_near!(play.place_of("Visual").z, 40.0, 0.01);
        assert_near!((play.after(0.5).position() - Vec3::new(5.0, 0.0, 40.0)).norm(), 0.0, 0.02);

        let player = play.player();
        play.graph()[player].local_transform_mut().set_position(Vec3::new(-7.0, 0.0, 3.0));
        assert_near!(play.tick().position().x, -7.0, 0.01, "moving the node works too");
    }
}

#[test]
fn a_locked_character_ignores_input_until_it_is_freed() {
    for rate in RATES {
        let mut play = Play::new("shooter", rate);
        play.script::<PlayerMovement>().set_locked(true);
        let rows = play.look(40.0, 10.0).hold(AHEAD, &[Jump, Fire]).run(0.5);
        assert!(rows.iter().all(|row| row.position().norm() < 0.01));
        assert_eq!((count(&rows, "shot"), rows[0].view()), (0, View { yaw: 40.0, pitch: 10.0 }));
        play.script::<PlayerMovement>().set_locked(false);
        assert!(play.after(0.5).speed() > 1.0);
    }
}

#[test]
fn the_order_of_scripts_on_the_node_does_not_matter() {
    let trace = |reversed: bool| {
        let mut play = Play::prepared("shooter", 60.0, json!({}), |scene, player| {
            let mut scripts: Vec<_> = scene.graph[player].scripts_mut().collect();
            while let (true, [first, .., last]) = (reversed, &mut scripts[..]) {
                std::mem::swap(*first, *last);
                scripts.pop();
                scripts.remove(0);
            }
        });
        play.look(50.0, 10.0).hold([0.5, 1.0], &[Jump, Fire]).run(1.0)
    };
    assert_eq!(trace(false), trace(true));
}

#[test]
fn bad_values_and_handles_get_one_message_each_and_play_goes_on() {
    let mut play = Play::prepared("shooter", 60.0, json!({}), |scene, player| {
        let node = &mut scene.graph[player];
        *node.try_get_script_mut::<PlayerMovement>().unwrap().jetpack.speed = f32::NAN;
        *node.try_get_script_mut::<CharacterBody>().unwrap().radius = -3.0;
        *node.try_get_script_mut::<CharacterBody>().unwrap().collider = Handle::NONE;
        *node.try_get_script_mut::<CameraRig>().unwrap().camera = Handle::new(9999, 1);
        *node.try_get_script_mut::<Crosshair>().unwrap().layout = None;
        *node.try_get_script_mut::<CharacterAnimator>().unwrap().bones.left_foot = "Paw".to_owned();
    });
    assert!(play.hold(AHEAD, &[Fire]).after(1.0).speed() > 5.0);
    assert!(play.script::<GunController>().held_gun().is_some());
    let faults = play.take_faults();
    let fields = [
        "jetpack.speed",
        "CharacterBody.radius",
        "CharacterBody.collider",
        "CameraRig.camera",
        "Crosshair.layout",
        "bones.left_foot",
    ];
    for field in fields {
        assert_eq!(
            faults.iter().filter(|fault| fault.contains("\"Player\"") && fault.contains(field)).count(),
            1,
            "{field} in {faults:?}"
        );
    }
    assert_eq!(faults.len(), fields.len());
}

#[test]
fn removing_any_one_node_or_script_in_play_never_panics() {
    for name in [
        "Capsule",
        "Visual",
        "Camera",
        "StateMachine",
        "AnimationPlayer",
        "Hips",
        "LeftLowerLeg",
        "Rifle",
        "Muzzle",
        "LeftHand",
    ] {
        let mut play = Play::new("shooter", 60.0);
        play.hold(AHEAD, &[Fire]).after(0.2);
        let node = play.node(name);
        play.graph().remove_node(node);
        play.draw(0.5);
        assert!(play.after(0.3).speed() > 5.0, "{name}");
        play.take_faults();
    }
    let needed = ["CharacterBody", "PlayerMovement", "Stats", "GunController"];
    let mut missed = Vec::new();
    for index in 0..13 {
        let mut play = Play::new("shooter", 60.0);
        let player = play.player();
        let name = Reflect::type_name(&**play.graph()[player].script(index).unwrap()).rsplit("::").next().unwrap();
        play.graph()[player].remove_script(index);
        assert_eq!(play.hold(AHEAD, &[Fire]).run(0.3).len(), 18);
        play.draw(0.5);
        let faults = play.take_faults();
        if faults.iter().any(|fault| fault.contains("add") && fault.contains(name)) {
            missed.push(name);
        } else {
            assert!(faults.is_empty(), "without {name}: {faults:?}");
        }
    }
    assert!(needed.iter().all(|name| missed.contains(name)), "only {missed:?} are asked for again");
}

#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7e1c52aa-6a3d-4b7e-8d11-0c9f4e5b2a77")]
struct Failing;

impl ScriptTrait for Failing {
    fn on_update(&mut self, _: &mut ScriptContext) -> GameResult {
        Err(GameError::str("out of cheese"))
    }
}

#[test]
fn a_run_fails_on_a_script_that_errs_or_did_not_load() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("failing.rgs");
    let mut scene = Scene::new();
    let root = scene.graph.get_root();
    scene.graph[root].add_script(Failing);
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_binary_to_file(&path).unwrap();
    let scenario = json!({"version": 1, "seconds": 1, "rig": "explorer", "scene": path}).to_string().parse().unwrap();

    let unknown = new_simulation().load(&scenario).unwrap_err();
    assert!(unknown.contains("7e1c52aa") && unknown.contains("did not load"), "{unknown}");
    let mut simulation = surefoot_executor::Simulation::new(|engine| {
        engine.add_plugin(surefoot::Surefoot::default());
        engine.serialization_context.script_constructors.add::<Failing>("Failing");
        Ok(())
    })
    .unwrap();
    let failed = simulation.load(&scenario).unwrap_err();
    assert!(failed.contains("Failing") && failed.contains("out of cheese"), "{failed}");
}

#[test]
fn a_rig_keeps_its_settings_when_a_scene_adds_a_script_to_it() {
    let mut play = Play::new("explorer", 60.0);
    let mut scene = Scene::new();
    let prefab = play.graph().linear_iter().find_map(|node| node.resource()).unwrap();
    let rig = fyrox::resource::model::ModelResourceExtension::instantiate(&prefab, &mut scene);
    scene.graph[rig].add_script(surefoot::world::Zone::default());
    let (mut visitor, file) = (fyrox::core::visitor::Visitor::new(), tempfile::NamedTempFile::new().unwrap());
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(file.path()).unwrap();

    let mut saved = Play::with("", 60.0, json!({"rig": null, "scene": file.path()}));
    assert_eq!(saved.hold(AHEAD, &[Run]).after(1.0), play.hold(AHEAD, &[Run]).after(1.0));
}
