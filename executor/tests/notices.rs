//! The licence notices of a package: the kit's own, and those of a maker's project.

#[path = "../kit/src/notices.rs"]
mod notices;

use notices::{gather, notices};
use std::{fs, path::Path, process::Command};
use tempfile::{tempdir, TempDir};

const KIT_NOTICES: &str = "executor/kit/notices/kit.txt";
const MIT: &str = include_str!("../kit/notices/MIT.txt");

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn run(program: &str, folder: &Path, arguments: &str) {
    let output = Command::new(program).args(arguments.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn kit_notices() -> String {
    run(env!("CARGO"), root(), "fetch --locked");
    let targets = [
        "x86_64-unknown-linux-gnu",
        "aarch64-unknown-linux-gnu",
        "x86_64-pc-windows-msvc",
        "x86_64-pc-windows-gnu",
        "aarch64-pc-windows-msvc",
        "x86_64-apple-darwin",
        "aarch64-apple-darwin",
        "wasm32-unknown-unknown",
    ];
    gather(root(), &["executor".into(), "executor-wasm".into()], &targets).unwrap()
}

#[test]
#[ignore = "writes the kit's notices; run it when Cargo.lock changes"]
fn save_notices() {
    fs::write(root().join(KIT_NOTICES), kit_notices()).unwrap();
}

#[test]
fn a_folder_of_data_alone_gets_the_kits_current_notices() {
    let is_current = notices(tempdir().unwrap().path(), false).unwrap() == kit_notices();
    assert!(is_current, "{KIT_NOTICES} is out of date; run `cargo test --test notices -- --ignored`");
}

#[test]
fn the_kit_has_the_notices_of_its_target_with_real_copyrights_and_full_terms() {
    let [desktop, web] = [false, true].map(|is_web| notices(root(), is_web).unwrap());
    for text in [&desktop, &web] {
        for words in [
            "The Surefoot authors",
            "Dmitry Stepanov and Fyrox Engine contributors",
            "The Project Symphonia Developers",
            "Mozilla Public License Version 2.0",
            "Reserved Font Name \"Lato\"",
            "SIL OPEN FONT LICENSE",
            "\nrapier3d ",
        ] {
            assert!(text.contains(words), "{words}");
        }
        for words in ["\nfyroxed_base ", "\nserde_derive ", "spdx.org/licenses/\n", root().to_str().unwrap()] {
            assert!(!text.contains(words), "{words}");
        }
    }
    assert!(desktop.contains("\ndirectories ") && !web.contains("\ndirectories "));
    assert!(web.contains("\nweb-sys ") && !desktop.contains("\nweb-sys "));
}

fn write(file: &Path, text: &str) {
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}

fn add_crate(folder: &Path, name: &str, manifest: &str) {
    let head = format!("[package]\nname = \"{name}\"\nversion = \"1.2.3\"\nedition = \"2021\"\n");
    write(&folder.join(name).join("Cargo.toml"), &(head + manifest));
    write(&folder.join(name).join("src/lib.rs"), "");
}

/// A program in `game`, whose manifest ends with this.
fn project(manifest: &str) -> TempDir {
    let folder = tempfile::Builder::new().prefix("my (new) game").tempdir().unwrap();
    add_crate(folder.path(), "game", &format!("[workspace]\n{manifest}"));
    write(&folder.path().join("game/src/main.rs"), "fn main() {}");
    folder
}

#[test]
fn a_makers_own_libraries_are_covered_however_they_give_their_licence() {
    let project = project(
        "[dependencies]\nfiled.path = \"../filed\"\nbare.path = \"../bare\"\n\
         custom = { path = \"../custom\", optional = true }\n[dev-dependencies]\ntester.path = \"../tester\"\n",
    );
    let folder = project.path();
    add_crate(folder, "filed", "license = \"MIT\"\n");
    write(&folder.join("filed/LICENSE"), &format!("Copyright Ann\n\n{MIT}").replace('\n', "\r\n"));
    write(&folder.join("filed/vendor/zip/COPYING"), "Bundled terms, with no warranty");
    write(&folder.join("filed/license_key.txt"), "Secret");
    add_crate(folder, "bare", "license = \"(Apache-2.0 OR MIT) AND Zlib\"\nauthors = [\n\"Bo\",\n\"Cy\",\n]\n");
    add_crate(folder, "custom", "license-file = \"terms.txt\"\n");
    write(&folder.join("custom/terms.txt"), "Custom terms");
    add_crate(folder, "tester", "license = \"MIT\"\n");

    let text = notices(&folder.join("game"), false).unwrap();
    for words in ["filed 1.2.3 (MIT)\n    Copyright Ann", "Bundled terms", "(c) Bo, Cy", "'as-is'", "Custom terms"] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
    assert_eq!(text.matches("Permission is hereby granted").count(), 1);
    assert!(!text.contains("tester") && !text.contains("Secret") && !text.contains("my (new) game"));
}

#[test]
fn a_vendored_library_is_found_where_cargo_has_it() {
    let project = project("[dependencies]\nkept-here = \"1\"\n");
    let game = project.path().join("game");
    let config = "[source.crates-io]\nreplace-with = \"here\"\n[source.here]\ndirectory = \"vendor\"\n";
    write(&game.join(".cargo/config.toml"), config);
    add_crate(&game.join("vendor"), "kept-here", "license = \"MIT\"\n");
    write(&game.join("vendor/kept-here/.cargo-checksum.json"), "{\"files\": {}}");
    write(&game.join("vendor/kept-here/LICENSE"), &format!("Copyright Di\n\n{MIT}"));
    assert!(notices(&game, false).unwrap().contains("kept-here 1.2.3 (MIT)\n    Copyright Di"));
}

#[test]
fn a_project_whose_libraries_cannot_be_listed_is_refused() {
    let project = project("[dependencies]\nlost.path = \"../lost\"\n");
    assert!(notices(&project.path().join("game"), false).unwrap_err().contains("lost"));
}
