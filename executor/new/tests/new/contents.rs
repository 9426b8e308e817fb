//! What a project holds.

use crate::harness::*;
use std::{fs, path::Path, process::Command};

const AWKWARD: &str = "-A: \"b\" \\n <i>&amp; $(x) `y` {{id}} {} 'z' 모험 👩‍🚀\n*#";

#[test]
fn a_title_stays_text() {
    let scratch = Scratch::new();
    let project = scratch.make("game", AWKWARD);

    let code = read(project.join("game/src/lib.rs"));
    let constant = code.lines().find(|line| line.starts_with("pub const TITLE:")).unwrap();
    scratch.write("title.rs", &format!("{constant} fn main() {{ print!(\"{{TITLE}}\") }}"));
    let program = scratch.path(format!("title{}", std::env::consts::EXE_SUFFIX));
    assert!(Command::new("rustc").arg(scratch.path("title.rs")).arg("-o").arg(&program).status().unwrap().success());
    assert_eq!(Command::new(program).output().unwrap().stdout, AWKWARD.as_bytes());

    let page = read(project.join("executor/wasm/index.html"));
    let escaped = "-A: &quot;b&quot; \\n &lt;i&gt;&amp;amp; $(x) `y` {{id}} {} 'z' 모험 👩‍🚀\n*#";
    assert!(page.contains(&format!("<title>{escaped}</title>")) && page.contains(&format!("<h1>{escaped}</h1>")));
    assert!(!page.contains("Surefoot"));

    let heading = r#"# -A: "b" \\n \<i\>\&amp; \$(x) \`y\` {{id}} {} 'z' 모험 👩‍🚀 \*\#"#;
    assert_eq!(read(project.join("README.md")).lines().next(), Some(heading));

    // So no manifest or script has it.
    for file in files_under(&project).iter().filter(|file| !file.starts_with("data")) {
        let has_title = ["README.md", "game/src/lib.rs", "executor/wasm/index.html"].map(Path::new).contains(&&**file);
        assert_eq!(read(project.join(file)).contains("모험"), has_title, "{}", file.display());
    }
}

#[test]
fn every_template_is_filled_and_every_member_has_a_manifest() {
    let scratch = Scratch::new();
    let project = scratch.make("game", "Sky run");
    for file in files_under(&project).iter().filter(|file| !file.starts_with("data")) {
        assert!(!read(project.join(file)).contains("{{"), "{}", file.display());
        assert!(file.extension().is_none_or(|extension| extension != "in"), "{}", file.display());
    }
    let workspace = manifest(&project);
    let members = workspace["workspace"]["members"].as_array().unwrap().iter();
    let names: Vec<_> =
        members.map(|it| manifest(&project.join(it.as_str().unwrap()))["package"]["name"].to_string()).collect();
    assert_eq!(names.join(" "), r#""editor" "executor" "executor-wasm" "sky_run" "game_dylib""#);
    assert!(project.join(".gitignore").is_file());
}

#[test]
fn it_has_the_kits_profiles_engine_and_lock_file() {
    let scratch = Scratch::new();
    let project = scratch.make("game", "Sky run");
    let (ours, mut kits) = (manifest(&project), manifest(&kit()));
    kits["profile"]["dev"]["package"].as_table_mut().unwrap().remove("example");
    assert_eq!(ours["profile"], kits["profile"]);
    for name in ["fyrox", "fyroxed_base"] {
        assert_eq!(ours["workspace"]["dependencies"][name], kits["workspace"]["dependencies"][name]);
    }
    assert_eq!(read(project.join("Cargo.lock")), read(kit().join("Cargo.lock")));
}

#[test]
fn it_has_the_kits_assets_but_not_its_levels() {
    let scratch = Scratch::new();
    let data = scratch.make("game", "Sky run").join("data");
    for file in ["prefabs/shooter.rgs", "prefabs/shooter.rgs.meta", "prefabs/scenery/oak.rgs", "ui/hud.ui"] {
        assert!(fs::read(data.join(file)).unwrap() == fs::read(kit().join("data").join(file)).unwrap(), "{file}");
    }
    for file in ["prefabs/arena.rgs", "prefabs/arena.rgs.meta", "languages/en/levels.ftl", "scenes/playground.rgs"] {
        assert!(!data.join(file).exists(), "{file}");
    }
    let template = kit().join("executor/new/template/data");
    for file in files_under(&template) {
        assert!(fs::read(data.join(&file)).unwrap() == fs::read(template.join(&file)).unwrap(), "{}", file.display());
    }
}

#[test]
fn the_templates_code_is_formatted() {
    let scratch = Scratch::new();
    let project = scratch.make("game", &"A long name ".repeat(5));
    let files = files_under(&project).into_iter().filter(|file| file.extension().is_some_and(|it| it == "rs"));
    let mut rustfmt = Command::new("rustfmt");
    // A minimal Rust has no rustfmt, and then prints no differences.
    if let Ok(output) = rustfmt.args(["--check", "--edition=2021"]).args(files).current_dir(&project).output() {
        assert_eq!(String::from_utf8_lossy(&output.stdout), "");
    }
}

#[cfg(unix)]
#[test]
fn its_dev_script_runs_from_anywhere() {
    let scratch = Scratch::new();
    let output = Command::new(scratch.make("my $(x) 'game'", AWKWARD).join("dev")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("by default in build/a-b-n-i-amp-x-y-id-z\n"));
}
