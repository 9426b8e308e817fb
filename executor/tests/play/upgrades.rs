//! Stored files keep the values of fields, actions and events that the kit no longer has.

use crate::{
    assert_near,
    command_line::rows_of,
    damaged_files::{project, run_in},
    harness::*,
};
use fyrox::{
    core::{
        futures::executor::block_on, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    gui::message::KeyCode,
    resource::model::{Model, ModelResourceExtension},
    script::{Script, ScriptTrait},
};
use std::{fs, path::PathBuf};
use surefoot::{
    combat::{GunController, Loadout, MeleeWeapon, Stats},
    enemy::{Navigator, Senses, Zombie},
    input::{Control, GameInfo, NamedAction, Settings},
    save::Save,
    Assets, Event,
};

fn fixture(name: &str) -> PathBuf {
    root().join("executor/tests/fixtures").join(name)
}

/// A script as an older version wrote it on an instance, which has only the fields that it overrides.
macro_rules! old_script {
    ($name:ident, $id:literal, { $($field:ident: $kind:ty),* }) => {
        #[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
        #[type_uuid(id = $id)]
        struct $name {
            $($field: $kind,)*
        }

        impl ScriptTrait for $name {}
    };
}

#[derive(Visit, Reflect, Debug, Default, Clone)]
struct OldRow {
    spread: InheritableVariable<f32>,
}

old_script!(OldCrosshair, "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4151", { crouched: OldRow });
old_script!(OldLoadout, "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4141", {
    slot2: InheritableVariable<Handle<Node>>, more_slots: InheritableVariable<Vec<Handle<Node>>>
});
old_script!(OldZombie, "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4170", {
    hearing_range: InheritableVariable<f32>, share_routes: InheritableVariable<bool>
});

old_script!(OldBlade, "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4144", {
    swing_time: InheritableVariable<f32>, strike_end: InheritableVariable<f32>
});

fn replace(node: &mut Node, old: impl ScriptTrait) {
    let id = old.id();
    *node.scripts_mut().find(|script| script.id() == id).unwrap() = Script::new(old);
}

/// Stores a level with a changed instance of a prefab, and opens it. It is then stored and opened once more, as the editor would.
fn reopened(prefab: &str, change: impl FnOnce(&mut Graph, Handle<Node>)) -> [Scene; 2] {
    let (mut simulation, mut scene) = (new_simulation(), Scene::new());
    let (assets, file) = (Assets::from(&*simulation.engine()), tempfile::NamedTempFile::new().unwrap());
    let instance = block_on(assets.resources.request::<Model>(prefab)).unwrap().instantiate(&mut scene);
    change(&mut scene.graph, instance);
    save_scene(&mut scene, file.path());
    [(); 2].map(|()| {
        let mut scene = assets.scene(file.path()).unwrap();
        save_scene(&mut scene, file.path());
        scene
    })
}

#[test]
fn a_rig_keeps_its_slots_and_its_crosshairs_spread_and_inherits_the_rest() {
    let scenes = reopened("data/prefabs/shooter.rgs", |graph, rig| {
        let [sword, shotgun] = ["Sword", "Shotgun"].map(|name| graph.find_by_name(rig, name).unwrap().0);
        replace(&mut graph[rig], OldLoadout { slot2: sword.into(), more_slots: vec![shotgun].into() });
        replace(&mut graph[rig], OldCrosshair { crouched: OldRow { spread: 0.3.into() } });
    });
    for mut scene in scenes {
        let slots = first::<Loadout>(&mut scene.graph).slots.clone_inner();
        let names: Vec<_> = slots.into_iter().map(|weapon| scene.graph[weapon].name()).collect();
        assert_eq!(names, ["Rifle", "Sword", "Sword", "Shotgun"]);
        let (spread, usual) = (&first::<GunController>(&mut scene.graph).spread, GunController::default().spread);
        assert_eq!((*spread.crouched, *spread.idle), (0.3, *usual.idle));
    }
}

#[test]
fn a_blade_of_one_swing_opens_as_one_attack_and_inherits_the_rest() {
    let scenes = reopened("data/prefabs/axe.rgs", |graph, axe| {
        replace(&mut graph[axe], OldBlade { swing_time: 2.0.into(), strike_end: 0.5.into() });
    });
    for mut scene in scenes {
        let [attack] = &first::<MeleeWeapon>(&mut scene.graph).attacks[..] else { panic!("it has one attack") };
        assert_eq!((&*attack.clip, attack.on_the_move, attack.arc), ("swing_axe", true, 120.0));
        assert_near!(
            Vec3::new(attack.wind_up, attack.strike, attack.recovery).metric_distance(&Vec3::new(0.7, 0.3, 1.0)),
            0.0,
            1e-5
        );
    }
}

#[test]
fn a_scenario_still_sets_the_numbers_of_a_single_swing() {
    let set = json!({"MeleeWeapon.strike_start": 0.1, "MeleeWeapon.strike_end": 0.2, "MeleeWeapon.swing_time": 1.25, "MeleeWeapon.arc": 360});
    let mut play =
        Play::with("adventurer", 60.0, json!({"set": set, "prefabs": [prefab_at("target", [0.0, 0.0, -1.0], 0.0)]}));
    play.tap(STILL, Fire);
    assert_near!(play.until(|row| row.events("damage").count() > 0), 0.25, 0.02);
}

#[test]
fn a_zombie_keeps_its_senses_and_its_routes_and_inherits_the_rest() {
    let scenes = reopened("data/prefabs/zombie.rgs", |graph, zombie| {
        replace(&mut graph[zombie], OldZombie { hearing_range: 3.0.into(), share_routes: false.into() });
    });
    for mut scene in scenes {
        let senses = first::<Senses>(&mut scene.graph);
        assert_eq!((*senses.hearing_range, *senses.sight_range), (3.0, *Zombie::usual_senses().sight_range));
        assert!(!senses.sight_range.is_modified(), "it must go on following the prefab");
        assert!(!*first::<Navigator>(&mut scene.graph).share_routes);
    }
}

#[test]
fn an_instance_that_sets_a_rows_spread_back_to_the_usual_one_keeps_that() {
    let usual = *GunController::default().spread.crouched;
    let scenes = reopened("data/prefabs/shooter.rgs", |graph, rig| {
        *first::<GunController>(graph).spread.crouched = 0.3;
        replace(&mut graph[rig], OldCrosshair { crouched: OldRow { spread: usual.into() } });
    });
    for mut scene in scenes {
        assert_eq!(*first::<GunController>(&mut scene.graph).spread.crouched, usual);
    }
}

#[test]
fn a_zombie_from_before_navigators_keeps_the_range_that_counted_and_not_that_of_its_senses() {
    let scenes = reopened("data/prefabs/zombie.rgs", |graph, zombie| {
        *first::<Senses>(graph).sight_range = 99.0;
        let navigator = graph[zombie].scripts().position(|it| it.cast::<Navigator>().is_some()).unwrap();
        graph[zombie].remove_script(navigator);
    });
    for mut scene in scenes {
        assert_eq!(*first::<Senses>(&mut scene.graph).sight_range, *Zombie::usual_senses().sight_range);
    }
}

#[test]
fn a_scenario_still_sets_the_spread_by_a_row_of_the_crosshair() {
    let mut play = Play::with("shooter", 60.0, json!({"set": {"Crosshair.idle.spread": 0.25}}));
    assert_eq!(*play.script::<GunController>().spread.idle, 0.25);
}

const ABILITY: NamedAction = NamedAction::new("ability1", "Dash", &[]);

#[test]
fn settings_with_a_spare_ability_keep_all_their_values_and_a_game_that_declares_it_gets_its_keys() {
    let (kit, folder) = (GameInfo::default(), tempfile::tempdir().unwrap());
    let (settings, problems) = Settings::load(&fixture("0.1.0/settings.toml"), &kit);
    assert_eq!((problems, settings.mouse_sensitivity), (vec![], 0.3));
    let stored = folder.path().join("settings.toml");
    settings.save(&stored, &kit).unwrap();
    let (settings, _) = Settings::load(&stored, &GameInfo::new("Game", &[ABILITY]).unwrap());
    assert_eq!(settings.controls(ABILITY.into())[0], Control::Key(KeyCode::KeyC));
}

#[test]
fn a_scenario_still_holds_a_spare_ability() {
    let mut play = Play::with("explorer", 60.0, json!({"input": [{"at": 0, "buttons": ["ability1", "run"]}]}));
    let held = play.script::<PlayerMovement>().intent().buttons;
    assert!(held.has(ABILITY) && held.has(Run));
}

#[test]
fn an_old_saves_held_actions_keep_their_meaning() {
    let mut play = Play::new("explorer", 60.0);
    let scenario = json!({"version": 1, "seconds": 0, "rig": "explorer"}).to_string().parse().unwrap();
    play.simulation().resume(&scenario, Save::read(&fixture("saves/levels/actions.save")).unwrap()).unwrap();
    let held = play.script::<PlayerMovement>().intent().buttons;
    assert_eq!(held.iter().collect::<Vec<_>>(), [Run, Slot4, DropWeapon]);
    assert!(held.has(ABILITY) && !held.has(NamedAction::new("ability2", "", &[])));
}

/// Each was saved by 82ca38a in the course of its recording, and `rows.json` has that tick of its trace.
#[test]
fn a_version_1_save_of_every_level_opens_as_it_was_and_plays() {
    let rows: Value = serde_json::from_slice(&fs::read(fixture("saves/levels/rows.json")).unwrap()).unwrap();
    for (level, saved) in rows.as_object().unwrap() {
        let (mut play, saved, events) = (Play::new("explorer", 60.0), Row(saved.clone()), Notes::default());
        let scenario = json!({"version": 1, "seconds": 0, "rig": "explorer"}).to_string().parse().unwrap();
        let save = Save::read(&fixture(&format!("saves/levels/{level}.save"))).unwrap();
        play.simulation().resume(&scenario, save).unwrap();
        let loaded = play.row();
        for key in ["health", "gun", "mode", "battery"] {
            assert_eq!(loaded[key], saved[key], "{key} in {level}");
        }
        let motion = |row: &Row| (row.position(), row.velocity(), row.view());
        assert_eq!(motion(&loaded), motion(&saved), "{level}");

        let own = events.share();
        let hook = play.each_tick(Stage::World, move |tick| tick.events().iter().for_each(|it| own.add(it.clone())));
        play.tick();
        play.graph().remove_node(hook);
        let (events, hit) = (events.take(), saved.events("hit").next());
        assert_eq!(events.len(), saved["events"].as_array().unwrap().len() - hit.iter().count(), "{events:?}");
        for event in &events {
            if let Event::Damage { weapon, point, target, .. } = event {
                assert_eq!(play.graph()[*weapon].name(), hit.unwrap()["weapon"]);
                assert_near!(point.metric_distance(&vector(&hit.unwrap()["point"])), 0.0, 1e-4);
                assert!(*play.of::<Stats>(*target).health < *play.of::<Stats>(*target).max_health);
            }
        }
        assert_eq!(events.iter().filter(|it| matches!(it, Event::Death { .. })).count(), saved.events("death").count());

        let rows = play.hold([-1.0, -1.0], &[]).run(1.0);
        assert!(rows.iter().any(|row| row.speed() > 1.0) && count(&rows, "goal") == 0, "{level}");
        let (before, again) = (play.row(), play.simulation().save().unwrap());
        play.simulation().resume(&scenario, Save::from_bytes(&again.to_bytes()).unwrap()).unwrap();
        assert_eq!(play.row()["position"], before["position"], "{level}");
    }
}

#[test]
fn a_version_1_save_outlives_the_renaming_of_a_group_of_like_nodes() {
    let project = project();
    let path = |name: &str| project.path().join(name);
    fs::copy(fixture("saves/levels/range.save"), path("old.save")).unwrap();
    fs::write(path("on.json"), json!({"version": 1, "seconds": 9, "rig": "explorer"}).to_string()).unwrap();
    let level = fs::read_to_string(path("data/scenes/range.rgs")).unwrap();
    let renamed = level.replace("\"Lanes\"", "\"Targets\"");
    assert!(renamed != level);
    let goals = [level, renamed].map(|level| {
        fs::write(path("data/scenes/range.rgs"), level).unwrap();
        let (succeeded, printed) =
            run_in(project.path(), "--headless --scenario on.json --load old.save --trace t.jsonl");
        assert!(succeeded, "{printed}");
        count(&rows_of(&fs::read_to_string(path("t.jsonl")).unwrap()), "goal")
    });
    assert_eq!(goals, [1, 1], "only the target that was hit in the saved tick");
}
