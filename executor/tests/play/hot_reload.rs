//! Rebuilds a copy of the kit under a running game, as `./dev hot` does.

use crate::{
    assert_near,
    command_line::rows_of,
    desktop::{wait_for, Desktop},
    harness::*,
};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// It goes into the library, so that it reads the scripts as that build lays them out.
const PROBE: &str = r#"
pub(crate) fn probe(context: &mut fyrox::plugin::PluginContext) {
    use {combat::*, fyrox::graph::SceneGraph, std::io::Write};
    let huds = context.user_interfaces.iter().filter(|ui| ui.find_by_name_from_root("Crosshair").is_some()).count();
    let Some(graph) = context.scenes.iter().next().map(|scene| &scene.graph) else { return };
    let Some((_, player)) = graph.find_first_by_script::<Loadout>(graph.get_root()) else { return };
    let Ok(gun) = graph.try_get_script_of::<Gun>(player.try_get_script::<Loadout>().unwrap().weapon()) else { return };
    let view = player.try_get_script::<character::PlayerController>().unwrap().view();
    let line = format!(
        "{{\"build\": BUILD, \"position\": {:?}, \"view\": [{}, {}], \"magazine\": {}, \"reserve\": {}, \"reloading\": {}, \"health\": {}, \"huds\": {huds}}}\n",
        player.global_position().as_slice(), view.yaw, view.pitch, *gun.magazine, *gun.reserve,
        player.try_get_script::<GunController>().unwrap().is_reloading(), *player.try_get_script::<Stats>().unwrap().health,
    );
    std::fs::File::options().create(true).append(true).open("probe.jsonl").unwrap().write_all(line.as_bytes()).unwrap();
}
"#;

struct Copy(PathBuf);

impl Copy {
    /// Its programs get names of their own, as it shares the checkout's build folder and so its engine.
    fn make() -> Self {
        let copy = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("hot_reload"));
        let _ = fs::remove_dir_all(&copy.0);
        fs::create_dir(&copy.0).unwrap();
        let parts = ["Cargo.toml", "Cargo.lock", "data", "editor", "executor", "game"];
        assert!(Command::new("cp").current_dir(root()).arg("-R").args(parts).arg(&copy.0).status().unwrap().success());
        copy.edit("Cargo.toml", &format!("\"{}\"", env!("CARGO_PKG_VERSION")), "\"0.0.0\"");
        copy.edit("executor/Cargo.toml", "default-run = \"executor\"", "");
        copy.edit(
            "executor/Cargo.toml",
            "[[bin]]\nname = \"executor\"",
            "[[bin]]\nname = \"hot_executor\"\npath = \"src/main.rs\"",
        );
        copy.edit("executor/src/main.rs", "game_dylib", "hot_game");
        copy.edit("game/dylib/Cargo.toml", "[lib]", "[lib]\nname = \"hot_game\"");
        copy.edit(
            "game/src/lib.rs",
            "pub mod animation;",
            &format!("{}pub mod animation;", PROBE.replace("BUILD", "0")),
        );
        copy.edit("game/src/plugin/mod.rs", "let assets =", "crate::probe(context);\nlet assets =");
        copy.edit("data/prefabs/shooter.rgs", "\tHealth[Value<f32:100>", "\tHealth[Value<f32:63>");
        copy.edit("data/prefabs/rifle.rgs", "ReloadTime[Value<f32:", "ReloadTime[Value<f32:1");
        copy
    }

    fn edit(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.0.join(file)).unwrap();
        assert!(text.contains(old), "{file} has no {old}");
        fs::write(self.0.join(file), text.replace(old, new)).unwrap();
    }

    fn cargo(&self, arguments: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo
            .current_dir(&self.0)
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap())
            .args(arguments.split(' '));
        cargo
    }

    fn build(&self) -> Result<(), String> {
        let output =
            self.cargo("build --no-default-features --package game_dylib --features dylib-engine").output().unwrap();
        output.status.success().then_some(()).ok_or_else(|| String::from_utf8_lossy(&output.stderr).into_owned())
    }

    fn rows(&self) -> Vec<Row> {
        rows_of(&fs::read_to_string(self.0.join("probe.jsonl")).unwrap_or_default())
    }

    fn expect(&self, what: &str, passes: impl Fn(&Row) -> bool) -> Row {
        wait_for(what, || self.rows().pop().filter(&passes))
    }
}

#[test]
#[ignore = "it compiles the kit seven times, which takes minutes"]
fn five_reloads_in_the_thick_of_play_keep_the_player_whole() {
    let (copy, desktop) = (Copy::make(), Desktop::open());
    copy.build().unwrap();
    let host = "--no-default-features --package executor --features dylib";
    assert!(copy.cargo(&format!("build {host}")).status().unwrap().success());
    let (mut game, _) = desktop.launch(copy.cargo(&format!("run {host} -- --rig shooter")), &copy.0);
    let signal =
        |name: &str| assert!(Command::new("kill").args([name, &game.0.id().to_string()]).status().unwrap().success());
    copy.expect("play to start", |row| row["huds"] == 1);
    desktop.send("mousemove_relative -- 30 10");

    for build in 1..=5 {
        if build == 2 {
            copy.edit(
                "game/src/combat/stats.rs",
                "pub struct Stats {",
                "pub struct Stats {\n    pub mana: Setting<f64>,",
            );
            copy.edit(
                "game/src/combat/stats.rs",
                "health: 100.0.into(),\n            max",
                "mana: 5.0.into(), health: 100.0.into(), max",
            );
        } else if build == 4 {
            copy.edit("game/src/lib.rs", "pub mod animation;", "pub mod animation; oops");
            assert!(copy.build().is_err());
            copy.edit("game/src/lib.rs", " oops", "");
        }
        let (way, before) = (["s", "w"][build % 2], copy.expect("a gun at rest", |row| !row.is("reloading")));
        desktop.send(&format!("keydown {way} mousedown 1"));
        copy.expect("a shot and a step", |row| {
            row["magazine"] != before["magazine"] && row.position().metric_distance(&before.position()) > 0.5
        });
        if build % 2 == 1 {
            desktop.send("key r");
            copy.expect("the gun's reload", |row| row.is("reloading"));
        }
        // The game is held while the library is built, so that it is still at it when that arrives.
        signal("-STOP");
        copy.edit("game/src/lib.rs", &format!("build\\\": {}", build - 1), &format!("build\\\": {build}"));
        let built = copy.build();
        signal("-CONT");
        built.unwrap();
        copy.expect("the new code", |row| row["build"] == build);
        desktop.send(&format!("keyup {way} mouseup 1"));

        let rows = copy.rows();
        let first = rows.iter().position(|row| row["build"] == build).unwrap();
        let (old, new) = (&rows[first - 1], &rows[first]);
        assert_near!(old.position().metric_distance(&new.position()), 0.0, 0.3);
        assert_eq!((old.view().yaw, &old["reserve"], &new["health"]), (new.view().yaw, &new["reserve"], &json!(63)));
        assert!(
            new.view().yaw != 0.0
                && number(&old["magazine"]) - number(&new["magazine"]) <= 1.0
                && number(&new["magazine"]) < 30.0
        );
        assert_eq!(old.is("reloading"), build % 2 == 1);
        let settled = wait_for("some more ticks", || copy.rows().get(first + 10).cloned());
        assert_eq!((&settled["reloading"], &settled["huds"]), (&old["reloading"], &json!(1)));
    }
    let before = copy.expect("a gun at rest", |row| !row.is("reloading"));
    desktop.send("keydown space");
    copy.expect("a jump", |row| row.position().y > before.position().y + 0.5);
    desktop.send("keyup space key Escape Up Return");
    assert!(wait_for("the exit", || game.0.try_wait().unwrap()).success());
}
