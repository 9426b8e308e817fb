//! The engine drops a script that does not load without a word, so these are found in the files.

use crate::Assets;
use fyrox::{
    asset::untyped::UntypedResource,
    core::{uuid::Uuid, visitor::Visitor},
};
use std::{fs, path::Path};

fn unknown_in(path: &Path, assets: &Assets) -> Result<Vec<String>, String> {
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    let text = Visitor::load_from_memory(&bytes).map_err(|error| error.to_string())?.save_ascii_to_string();
    // The visitor's tree cannot be walked, but in its text a script's id comes just before its
    // data, and after the name of its node.
    let mut findings = Vec::new();
    for (at, marker) in text.match_indices("TypeUuid<uuid:") {
        let Some((id, rest)) = text[at + marker.len()..].split_once('>') else { continue };
        let is_script = rest.trim_start_matches(|letter: char| !letter.is_alphabetic()).starts_with("ScriptData");
        if is_script
            && !id.parse().is_ok_and(|id: Uuid| assets.serialization.script_constructors.map().contains_key(&id))
        {
            let node = text[..at].rsplit_once("\">IsResourceInstance<");
            let name = node.and_then(|(before, _)| before.rsplit_once("Name<str:\"")).map_or("", |(_, name)| name);
            findings.push(format!(
                "Node {name:?}, scripts: the script {id} did not load; register it in a plugin, or remove it from {}.",
                path.display()
            ));
        }
    }
    Ok(findings)
}

/// A finding for each script that no plugin has registered, in a scene's file or in any loaded prefab.
pub fn unknown_scripts(scene: Option<&Path>, assets: &Assets) -> Vec<String> {
    let resources = assets.resources.state().resources();
    unknown_among(&resources, scene, assets)
}

pub(super) fn unknown_among(resources: &[UntypedResource], scene: Option<&Path>, assets: &Assets) -> Vec<String> {
    let paths = resources
        .iter()
        .filter(|resource| resource.is_ok())
        .filter_map(|resource| assets.resources.resource_path(resource));
    let prefabs = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "rgs") && Some(path.as_path()) != scene);
    let findings = |path: std::path::PathBuf| {
        unknown_in(&path, assets).unwrap_or_else(|cause| vec![format!("{}: {cause}", path.display())])
    };
    prefabs.chain(scene.map(Path::to_owned)).flat_map(findings).collect()
}
