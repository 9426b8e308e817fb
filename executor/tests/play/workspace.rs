use crate::harness::root;
use serde_json::Value;
use std::{collections::BTreeMap, fs, process::Command};

fn cargo(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(root()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Each crate that a package is built with, and its features.
fn features(package: &str, target: &str) -> BTreeMap<String, String> {
    let arguments = [
        "tree",
        "--locked",
        "--edges",
        "normal,no-proc-macro",
        "--prefix",
        "none",
        "--format",
        "{p}|{f}",
        "--package",
        package,
        "--target",
        target,
    ];
    let tree = cargo(&arguments).replace(" (*)", "");
    tree.lines()
        .filter_map(|line| line.split_once('|'))
        .map(|(name, features)| (name.to_owned(), features.to_owned()))
        .collect()
}

/// Otherwise each would compile an engine of its own, and a hot-reloaded library would crash.
#[test]
fn the_executor_the_editor_and_the_hot_reload_library_share_one_engine() {
    for target in ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin"] {
        let library = features("game_dylib", target);
        assert!(library.keys().any(|name| name.starts_with("fyrox-impl")));
        for host in ["executor", "editor"] {
            for (name, features) in features(host, target) {
                let agrees = library.get(&name).is_none_or(|own| *own == features);
                assert!(agrees, "for {target}, {host} builds {name} with {features}");
            }
        }
    }
}

/// "1.91" and "1.91.0" are the same version.
fn numbers(version: &str) -> Vec<u32> {
    version.split('.').map(|number| number.parse().unwrap()).chain([0]).take(3).collect()
}

#[test]
fn the_declared_rust_version_builds_every_dependency_and_is_the_one_in_the_readme() {
    let declared = env!("CARGO_PKG_RUST_VERSION");
    let readme = fs::read_to_string(root().join("README.md")).unwrap();
    assert!(readme.contains(&format!("Rust {declared} or later")), "the README does not name Rust {declared}");

    // The lock file also has optional dependencies that nothing turns on. The tree leaves those out.
    let tree = cargo(&["tree", "--locked", "--workspace", "--all-features", "--target", "all", "--prefix", "none"]);
    let metadata = cargo(&["metadata", "--locked", "--all-features", "--format-version", "1"]);
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let mut compared = 0;
    for package in metadata["packages"].as_array().unwrap() {
        let name = format!("{} v{}", package["name"].as_str().unwrap(), package["version"].as_str().unwrap());
        let is_built = tree.lines().any(|line| line.starts_with(&name));
        if let Some(needed) = package["rust_version"].as_str().filter(|_| is_built) {
            assert!(numbers(needed) <= numbers(declared), "{name} needs Rust {needed}, not {declared}");
            compared += 1;
        }
    }
    assert!(compared > 100, "only {compared} packages were compared");
}
