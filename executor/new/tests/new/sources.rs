//! Where a project takes the kit from.

use crate::harness::*;
use std::fs;

/// The project's line for the kit.
fn dependency(scratch: &Scratch, options: &[&str]) -> toml::Value {
    _ = fs::remove_dir_all(scratch.path("game"));
    scratch.run(&[&["game"], options].concat()).unwrap();
    manifest(&scratch.path("game"))["workspace"]["dependencies"]["surefoot"].clone()
}

fn url(scratch: &Scratch) -> String {
    dependency(scratch, &[])["git"].as_str().unwrap().to_owned()
}

fn commit(scratch: &Scratch) -> String {
    git(&scratch.kit, &["init"]);
    git(&scratch.kit, &["add", "."]);
    git(&scratch.kit, &["commit", "--allow-empty", "--message", "A change"]);
    git(&scratch.kit, &["rev-parse", "HEAD"])
}

#[test]
fn the_commit_comes_from_origin_if_that_has_it_and_else_from_the_checkout() {
    let scratch = Scratch::with_small_kit("my kit #1");
    let is_checkout = |url: String| url.starts_with("file:///") && url.ends_with("/my%20kit%20%231");
    let first = commit(&scratch);
    assert!(is_checkout(url(&scratch)));
    assert_eq!(dependency(&scratch, &[])["rev"].as_str(), Some(&*first));
    assert!(read(scratch.path("game/.cargo/config.toml")).contains("git-fetch-with-cli = true"));

    git(&scratch.kit, &["remote", "add", "origin", URL]);
    git(&scratch.kit, &["update-ref", "refs/remotes/origin/main", "HEAD"]);
    let origins = [
        (URL, URL),
        ("https://me:token@example.invalid/surefoot", URL),
        ("git@example.invalid:me/surefoot.git", "ssh://git@example.invalid/me/surefoot.git"),
    ];
    for (origin, expected) in origins {
        git(&scratch.kit, &["remote", "set-url", "origin", origin]);
        assert_eq!(url(&scratch), expected);
    }

    let second = commit(&scratch);
    assert!(is_checkout(url(&scratch)));
    let named = dependency(&scratch, &["--kit", URL]);
    assert_eq!((named["git"].as_str(), named["rev"].as_str()), (Some(URL), Some(&*second)));
}

#[test]
fn changes_that_are_not_committed_get_a_warning() {
    let scratch = Scratch::with_small_kit("kit");
    commit(&scratch);
    assert!(!scratch.run(&["clean"]).unwrap().contains("not committed"));
    scratch.write("kit/rustfmt.toml", "");
    assert!(scratch.run(&["changed"]).unwrap().contains("not committed"));
}

#[test]
fn a_kit_that_is_in_no_repository_needs_a_url() {
    let scratch = Scratch::with_small_kit("kit");
    assert!(scratch.run(&["game"]).unwrap_err().contains("--kit URL"));
    assert!(dependency(&scratch, &["--kit", URL]).get("rev").is_none());
}

#[test]
fn packaged_crates_take_the_place_of_published_ones() {
    let scratch = Scratch::with_small_kit("kit");
    let folder = if cfg!(windows) { "the crates" } else { "the \"crates\\" };
    let (kits, version) = (manifest(&kit()), env!("CARGO_PKG_VERSION"));
    let dependencies = kits["workspace"]["dependencies"].as_table().unwrap();
    let names: Vec<_> = dependencies.keys().filter(|name| name.starts_with("surefoot")).collect();
    for name in &names {
        scratch.write(format!("{folder}/{name}-{version}/Cargo.toml"), name);
    }
    assert_eq!(dependency(&scratch, &["--crates", folder])["version"].as_str(), Some(&*format!("={version}")));
    let project = manifest(&scratch.path("game"));
    for name in names {
        let path = project["patch"]["crates-io"][name]["path"].as_str().unwrap();
        assert_eq!(read(format!("{path}/Cargo.toml")), *name);
    }
}
