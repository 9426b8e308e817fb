use crate::harness::root;
use std::{collections::BTreeMap, process::Command};

/// Each crate that a package is built with, and its features.
fn features(package: &str) -> BTreeMap<String, String> {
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
    ];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(root()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap().replace(" (*)", "");
    tree.lines()
        .filter_map(|line| line.split_once('|'))
        .map(|(name, features)| (name.to_owned(), features.to_owned()))
        .collect()
}

/// Otherwise each would compile an engine of its own, and a hot-reloaded library would crash.
#[test]
fn the_executor_the_editor_and_the_hot_reload_library_share_one_engine() {
    let library = features("game_dylib");
    assert!(library.keys().any(|name| name.starts_with("fyrox-impl")));
    for host in ["executor", "editor"] {
        for (name, features) in features(host) {
            assert!(library.get(&name).is_none_or(|own| *own == features), "{host} builds {name} with {features}");
        }
    }
}
