//! What `--package` ships, what it leaves out, and how a packaged game differs.

use crate::{
    command_line::rows_of,
    damaged_files::{project, run_in},
    harness::*,
};
use std::{collections::BTreeSet, env::consts::EXE_SUFFIX, fs, path::Path, process::Command};
use walkdir::WalkDir;

/// Runs the packaged program from the folder above it. Returns its errors, if it failed.
fn run_package(package: &Path, arguments: &str) -> Option<String> {
    let mut command = Command::new(package.join(format!("{}{EXE_SUFFIX}", package.file_name().unwrap().display())));
    let output = command.current_dir(package.parent().unwrap()).args(arguments.split(' ')).output().unwrap();
    (!output.status.success()).then(|| String::from_utf8(output.stderr).unwrap())
}

fn files_in(folder: &Path) -> BTreeSet<String> {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|it| !it.file_type().is_dir());
    files.map(|it| it.path().strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/")).collect()
}

#[test]
fn it_has_what_the_game_can_load_with_its_notices_and_lists_the_rest() {
    let project = project();
    let path = |name: &str| project.path().join(name);
    let private = ["notes.txt", "key.pem", "models/hero.blend", "scenes/run.rgs.bak", "my.save", "items.json"];
    private.iter().for_each(|name| fs::write(path("data").join(name), "private").unwrap());
    fs::copy(path("data/textures/grid.png"), path("data/textures/unused.png")).unwrap();
    fs::create_dir(path("elsewhere")).unwrap();
    fs::copy(path("data/textures/grid.png"), path("elsewhere/contract.png")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(path("elsewhere"), path("data/textures/link")).unwrap();

    let (succeeded, printed) = run_in(project.path(), "--package game");
    assert!(succeeded, "{printed}");
    let shipped = files_in(&path("game"));
    for name in private.into_iter().chain(["textures/unused.png"]).map(|name| format!("data/{name}")) {
        assert!(!shipped.contains(&name) && printed.contains(&name), "{name}: {printed}");
    }
    assert!(shipped.contains("data/scenes/cave.rgs") && !shipped.iter().any(|name| name.contains("contract")));
    assert!(shipped.contains("data/ui/online.ui"));
    let registry = fs::read_to_string(path("game/data/resources.registry")).unwrap();
    assert!(!registry.contains("unused") && !registry.contains("contract"));
    let notices = fs::read_to_string(path("game/THIRD-PARTY-LICENSES.txt")).unwrap();
    assert!(["fyrox", "rapier3d", "Apache License"].iter().all(|name| notices.contains(name)));
    assert!(!run_in(project.path(), "--package game").0, "it replaces nothing");

    fs::write(path("data/package.txt"), "\u{feff}# Code loads these.\r\n\r\ndata\\*.JSON\r\ndata/textures\r\n")
        .unwrap();
    assert!(run_in(project.path(), "--package listed").0);
    let listed = files_in(&path("listed"));
    assert!(listed.contains("data/items.json") && listed.contains("data/textures/unused.png"));
    assert!(!listed.contains("data/key.pem") && !listed.iter().any(|name| name.contains("contract")));
}

#[test]
fn every_level_is_played_to_its_goal_from_the_package() {
    let project = project();
    assert!(run_in(project.path(), "--package game").0);
    for level in ["playground", "range", "holdout", "valley", "run", "ruins", "keep"] {
        fs::copy(root().join(format!("data/scenarios/{level}.json")), project.path().join("s.json")).unwrap();
        assert_eq!(run_package(&project.path().join("game"), "--headless --scenario s.json --trace t.jsonl"), None);
        let trace = fs::read_to_string(project.path().join("t.jsonl")).unwrap();
        assert!(trace.contains(r#""won":true"#), "{level}");
    }
}

#[test]
fn a_missing_asset_fails_it_and_nothing_is_left() {
    let project = project();
    let path = |name: &str| project.path().join(name);
    for name in ["data/models/zombie.glb", "data/scenes/cave.rgs", "data/textures/grass.png"] {
        fs::rename(path(name), path("kept")).unwrap();
        let (succeeded, printed) = run_in(project.path(), "--package game");
        assert!(!succeeded && printed.contains(name) && !path("game").exists(), "{name}: {printed}");
        fs::rename(path("kept"), path(name)).unwrap();
    }
    for (line, cause) in [("data/none.png", "no such file"), ("../key.pem", "outside the project")] {
        fs::write(path("data/package.txt"), format!("\n{line}")).unwrap();
        let (succeeded, printed) = run_in(project.path(), "--package game");
        assert!(!succeeded && printed.contains(cause) && printed.contains("package.txt, line 2"), "{printed}");
    }
}

#[test]
fn the_debug_keys_are_off_and_another_games_save_is_refused() {
    let projects = [project(), project()];
    let input = json!([{"at": 0.1, "buttons": ["debug_kill"]}]);
    let scenario = json!({"version": 1, "seconds": 0.5, "scene": "data/scenes/range.rgs", "input": input});
    for project in &projects {
        fs::write(project.path().join("s.json"), scenario.to_string()).unwrap();
        assert!(run_in(project.path(), "--package game").0 && run_in(project.path(), "--package again").0);
    }
    let [one, other] = projects.each_ref().map(|project| project.path());
    let deaths = || count(&rows_of(&fs::read_to_string(one.join("t.jsonl")).unwrap()), "death");
    let play = "--headless --scenario s.json";
    assert!(run_in(one, &format!("{play} --trace t.jsonl")).0 && deaths() == 1);
    assert_eq!(run_package(&one.join("game"), &format!("{play} --trace t.jsonl --save-at 0.2 --save a.save")), None);
    assert_eq!(deaths(), 0);

    assert_eq!(run_package(&one.join("again"), &format!("{play} --load a.save")), None);
    fs::copy(one.join("a.save"), other.join("a.save")).unwrap();
    for flags in ["--load a.save", "--save-at 0.2 --save a.save"] {
        let refusal = run_package(&other.join("game"), &format!("{play} {flags}")).unwrap();
        assert!(refusal.contains("another game"), "{refusal}");
    }
    assert!(fs::read(one.join("a.save")).unwrap() == fs::read(other.join("a.save")).unwrap());
}

#[cfg(target_os = "linux")]
#[test]
fn it_has_a_folder_of_its_own_finds_saves_from_before_and_draws_no_overlay() {
    use crate::desktop::{wait_for, Desktop};
    let (desktop, project) = (Desktop::open(), project());
    let path = |name: &str| project.path().join(name);
    fs::write(path("data/package.txt"), "data/prefabs").unwrap();
    assert!(run_in(project.path(), "--package game").0);
    let old = fs::read(root().join("executor/tests/fixtures/saves/1.save")).unwrap();
    fs::create_dir_all(path("surefoot/saves")).unwrap();
    fs::write(path("surefoot/saves/1.save"), &old).unwrap();
    let level = Path::new("executor/tests/fixtures/0.1.0/level.rgs");
    let copy = path("game").join(level);
    fs::rename(path("game/game"), path("game/program")).unwrap();
    fs::create_dir_all(copy.parent().unwrap()).and_then(|()| fs::copy(root().join(level), copy)).unwrap();

    let mut command = Command::new(path("game/program"));
    command.arg("--trace").arg(path("t.jsonl"));
    let (_game, window) = desktop.launch(command, project.path());
    let rows = || rows_of(&fs::read_to_string(path("t.jsonl")).unwrap_or_default());
    let corner_after = |ticks: usize| {
        let due = rows().len() + ticks;
        wait_for("play to go on", || rows().get(due).map(drop));
        desktop.tool("import", &format!("-window {window} -crop 400x100+0+0 -depth 8 rgb:-")).unwrap()
    };
    corner_after(60);
    assert!(rows().iter().all(|row| row["position"].is_null()), "it starts at the title");
    desktop.send("key Up Return");
    wait_for("a new game", || rows().last().filter(|row| row["grounded"] == true).map(drop));
    let plain = corner_after(120);
    desktop.send("key F3");
    let changed = corner_after(30).iter().zip(plain).filter(|(now, before)| now.abs_diff(*before) > 60).count();
    assert!(changed < 100, "{changed}");

    // Continue.
    desktop.send("key Escape Down Down Down Return");
    wait_for("the old save", || rows().last().filter(|row| row["players"].is_array()).map(drop));
    let id = fs::read_to_string(path("data/game.id")).unwrap();
    assert!(path(&format!("{}/settings.toml", id.trim())).is_file() && !path("surefoot/settings.toml").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn a_font_is_shipped_with_its_licence_or_not_at_all() {
    let project = project();
    assert!(run_in(project.path(), "--package game").0);
    let korean = project.path().join("game/data/languages/ko");
    let licence = fs::read_to_string(korean.join("NanumSquareRound.licence.txt")).unwrap();
    assert!(
        korean.join("NanumSquareRound.font").exists() && licence.contains("Copyright") && licence.contains("OPEN FONT")
    );

    fs::write(project.path().join("data/languages/ko/game.ftl"), "language-font-licence = Private").unwrap();
    let (succeeded, printed) = run_in(project.path(), "--package other");
    assert!(succeeded && printed.contains("no font that can be shipped"), "{printed}");
    assert!(!files_in(&project.path().join("other")).iter().any(|name| name.contains("Nanum")));
}
