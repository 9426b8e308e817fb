//! Files saved by each release, in `tests/fixtures`, which every later version must load whole.
//! Never edit one. A release adds a folder: `cargo test --test play -- --ignored save_fixtures`.

use crate::{
    assert_near,
    check::check,
    command_line::{rows_of, run},
    harness::*,
};
use fyrox::{
    core::{reflect::prelude::*, visitor::Visitor},
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};
use std::{fs, path::PathBuf};
use surefoot::{
    input::{Quality, Settings},
    save::Save,
    Assets,
};

fn releases() -> Vec<PathBuf> {
    let folders: Vec<_> = fs::read_dir(root().join("executor/tests/fixtures"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|it| !it.ends_with("saves"))
        .collect();
    assert!(!folders.is_empty());
    folders
}

/// Takes a field's path, its value and the top of its range.
type Visit<'a> = dyn FnMut(&str, &mut dyn Reflect, Option<f64>) + 'a;

fn walk(object: &mut dyn Reflect, path: &str, visit: &mut Visit) {
    object.fields_mut(&mut |fields| {
        for field in fields {
            let (path, most) = (format!("{path}.{}", field.name), field.max_value);
            let value = field.value.field_value_as_reflect_mut();
            let mut has_fields = false;
            value.fields_ref(&mut |fields| has_fields = !fields.is_empty());
            match has_fields && value.type_name().starts_with("surefoot") {
                true => walk(value, &path, visit),
                false => visit(&path, value, most),
            }
        }
    });
}

fn walk_scene(scene: &mut Scene, visit: &mut Visit) {
    for node in scene.graph.linear_iter_mut() {
        let name = node.name_owned();
        node.scripts_mut().for_each(|script| script.as_reflect_mut(&mut |script| walk(script, &name, visit)));
    }
}

fn list_fields(scene: &mut Scene) -> Vec<String> {
    let mut lines = Vec::new();
    walk_scene(scene, &mut |path, value, _| value.as_reflect(&mut |value| lines.push(format!("{path} = {value:?}"))));
    lines
}

fn unusual_settings() -> Settings {
    let mut settings = Settings::default();
    (settings.mouse_sensitivity, settings.invert_y, settings.graphics, settings.master_volume) =
        (0.3, true, Quality::Low, 0.5);
    settings.bindings.insert(Jump, vec!["J".to_owned().try_into().unwrap()]);
    settings
}

#[test]
fn every_field_of_every_script_keeps_its_saved_value() {
    let mut simulation = new_simulation();
    let assets = Assets::from(&*simulation.engine());
    for release in releases() {
        let loaded = list_fields(&mut assets.scene(&release.join("scripts.rgs")).unwrap());
        let saved = fs::read_to_string(release.join("scripts.txt")).unwrap();
        // A row's spread goes to a `GunController` beside it, which `upgrades.rs` tests.
        let lines = saved.lines().filter(|line| !(line.starts_with("Crosshair.") && line.contains(".spread =")));
        let is_slot = |line: &&str| (1..=3).any(|slot| line.starts_with(&format!("Loadout.slot{slot}")));
        let (slots, lines): (Vec<_>, Vec<_>) = lines.partition(is_slot);
        let slots: Vec<_> = slots.iter().filter_map(|line| line.split(" = ").nth(1)).collect();
        let list = format!("Loadout.slots = [{}]", slots.join(", "));
        // A blade's single swing is its first attack, whose times are shares of the swing's 7.5 s.
        let moved = |line: &str| {
            let (field, value) = line.strip_prefix("MeleeWeapon.")?.split_once(" = ")?;
            match field {
                "swing_time" => Some("wind_up: 5.625, strike: 0.0, recovery: 1.875,".to_owned()),
                "swing_clip" => Some(format!(" clip: {value},")),
                "strike_start" | "strike_end" | "arc" => Some(format!(" {field}: {value},")),
                _ => None,
            }
        };
        let attacks = loaded.iter().find(|line| line.starts_with("MeleeWeapon.attacks = ")).unwrap();
        let lines = lines.into_iter().filter(|line| !moved(line).is_some_and(|part| attacks.contains(&part)));
        for line in lines.chain([&list[..]]) {
            assert!(loaded.iter().any(|loaded| loaded == line), "{line} is lost");
        }
    }
}

#[test]
fn a_level_a_rig_a_scenario_and_settings_still_work() {
    for release in releases() {
        let (passed, printed) = check(["level.rgs", "rig.rgs"].map(|name| release.join(name)));
        // The engine warns as it gives an old scene the nodes that a prefab has gained since.
        let is_quiet = printed.lines().all(|line| !line.contains("WARNING") || line.contains("Restoring integrity"));
        assert!(passed && is_quiet, "{printed}");
        let played = run(fs::read(release.join("scenario.json")).unwrap());
        let rows = rows_of(&played.trace);
        assert!(played.errors.is_empty() && count(&rows, "shot") > 0 && count(&rows, "goal") > 0, "{}", played.errors);
        let ((settings, problems), saved) =
            (Settings::load(&release.join("settings.toml"), &Default::default()), unusual_settings());
        assert_eq!(
            (problems, settings.mouse_sensitivity, settings.graphics, &settings.bindings[&Jump]),
            (vec![], 0.3, saved.graphics, &saved.bindings[&Jump])
        );
    }
}

/// Each was made from `saves/scenario.json` by `--save-at 1.1`.
const SAVE_VERSIONS: [u32; 3] = [1, 2, 3];

#[test]
fn a_save_of_each_version_still_loads_whole() {
    let folder = root().join("executor/tests/fixtures/saves");
    for version in SAVE_VERSIONS {
        let mut play = Play::new("shooter", 60.0);
        let scenario = fs::read_to_string(folder.join("scenario.json")).unwrap().parse().unwrap();
        play.simulation().resume(&scenario, Save::read(&folder.join(format!("{version}.save"))).unwrap()).unwrap();
        let row = play.tick();
        assert_near!(number(&row["t"]), 1.1 + play.dt, 1e-3);
        assert_eq!((&row["health"], &row["gun"]["magazine"], row.is("crouched")), (&json!(77.0), &json!(3), true));
        assert_near!(Row(row["players"][0].clone()).position().x, 3.0, 0.01);
        assert!(["Rocket", "Soldier", "Zombie", "Dropped weapon"]
            .map(|name| play.find(name))
            .iter()
            .all(Option::is_some));
        assert_eq!(count(&play.run(2.0), "blast"), 1);
    }
}

#[test]
#[ignore = "it writes this version's fixtures"]
fn save_fixtures() {
    let (mut simulation, mut scene) = (new_simulation(), Scene::new());
    let folder = PathBuf::from(concat!("executor/tests/fixtures/", env!("CARGO_PKG_VERSION")));
    fs::create_dir(&folder).expect("a version's fixtures are written once");
    for entry in simulation.engine().serialization_context.script_constructors.map().values_mut() {
        let node = PivotBuilder::new(BaseBuilder::new().with_name(&entry.name)).build(&mut scene.graph);
        scene.graph[node].add_script(Conductor::default());
        *scene.graph[node].script_mut(0).unwrap() = (entry.constructor)();
    }
    let root = scene.graph.get_root();
    walk_scene(&mut scene, &mut |path, value, most| {
        value.as_any_mut(&mut |value| {
            let high = most.unwrap_or_default() as f32 * 0.75;
            if let Some(number) = value.downcast_mut::<f32>() {
                *number = high;
            }
            if let Some(count) = value.downcast_mut::<u32>() {
                *count = high as u32;
            }
            if let Some(vector) = value.downcast_mut::<Vec3>() {
                vector.fill(high);
            }
            if let Some(switch) = value.downcast_mut::<bool>() {
                *switch ^= true;
            }
            if let Some(text) = value.downcast_mut::<String>() {
                *text = path.to_owned();
            }
            if let Some(node) = value.downcast_mut::<Handle<Node>>() {
                *node = root;
            }
        });
    });
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(folder.join("scripts.rgs")).unwrap();
    fs::write(folder.join("scripts.txt"), list_fields(&mut scene).join("\n") + "\n").unwrap();
    unusual_settings().save(&folder.join("settings.toml"), &Default::default()).unwrap();
    fs::copy("data/scenes/range.rgs", folder.join("level.rgs")).unwrap();
    fs::copy("data/prefabs/shooter.rgs", folder.join("rig.rgs")).unwrap();
    let scenario = fs::read_to_string("data/scenarios/range.json").unwrap();
    fs::write(
        folder.join("scenario.json"),
        scenario.replace("data/scenes/range.rgs", &format!("{}/level.rgs", folder.display())),
    )
    .unwrap();
}
