//! What a new project holds.

use crate::{folder::Files, kit::Kit, names::Names, source::Source, text, Result};
use std::path::Path;

const TEMPLATE: &str = "executor/new/template";
const ASSET_FOLDERS: [&str; 7] = ["languages", "models", "prefabs", "shaders", "sounds", "textures", "ui"];
/// These serve only the kit's own levels.
const LEFT_OUT: [&str; 2] = ["arena.rgs", "levels.ftl"];
const COPIED: [&str; 4] = [".gitattributes", "rustfmt.toml", "executor/wasm/main.js", "executor/wasm/styles.css"];
const PAGE: &str = "executor/wasm/index.html";
const FETCH_WITH_GIT: &str = "# Cargo's own Git cannot fetch the kit from a shallow clone, or with your SSH settings.
[net]
git-fetch-with-cli = true
";

pub fn files(kit: &Kit, source: &Source, names: &Names, title: &str) -> Result<Files> {
    let mut files = assets(kit)?;
    files.extend(template(kit, source, names, title)?);
    for file in COPIED {
        files.insert(file.into(), kit.text(file)?.into());
    }
    let page = kit.text(PAGE)?.replace(">Surefoot<", &format!(">{}<", text::html(title)));
    files.insert(PAGE.into(), page.into());
    files.insert("Cargo.lock".into(), kit.lock_file.clone().into());
    files.insert("data/game.id".into(), format!("{}\n", names.id()).into());
    if source.needs_git_program() {
        files.insert(".cargo/config.toml".into(), FETCH_WITH_GIT.into());
    }
    Ok(files)
}

fn assets(kit: &Kit) -> Result<Files> {
    let mut files = Files::new();
    for folder in ASSET_FOLDERS.map(|name| format!("data/{name}")) {
        for (place, content) in kit.files_under(&folder)? {
            let name = place.file_name().unwrap_or_default().to_string_lossy();
            // A file's `.meta` goes with it.
            if !LEFT_OUT.iter().any(|start| name.starts_with(start)) {
                files.insert(Path::new(&folder).join(place), content);
            }
        }
    }
    Ok(files)
}

fn template(kit: &Kit, source: &Source, names: &Names, title: &str) -> Result<Files> {
    let values = [
        ("title_in_rust", text::rust(title)),
        ("title_in_markdown", text::markdown(title)),
        ("package", names.package.clone()),
        ("program", names.program()),
        ("id", names.id()),
        ("serial", names.serial.clone()),
        ("library", names.library()),
        ("kit", source.dependencies(kit)),
        ("edition", kit.setting("edition")?.to_owned()),
        ("rust_version", kit.setting("rust-version")?.to_owned()),
        ("fyrox", kit.setting("fyrox")?.to_owned()),
        ("fyroxed_base", kit.setting("fyroxed_base")?.to_owned()),
        ("profiles", kit.profiles()),
    ];
    let mut files = Files::new();
    for (mut place, mut content) in kit.files_under(TEMPLATE)? {
        if !place.starts_with("data") {
            content = text::fill(&String::from_utf8_lossy(&content), &values).into();
        }
        // This ending keeps Cargo and Git from taking a template for a file of their own.
        if place.extension().is_some_and(|extension| extension == "in") {
            place.set_extension("");
        }
        files.insert(place, content);
    }
    Ok(files)
}
