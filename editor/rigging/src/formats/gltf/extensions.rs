//! Reads VRM's names for the bones, and tells the user which extensions are lost.

use super::schema::Document;
use crate::source::Source;
use serde_json::Value;

const KEPT: [&str; 12] = [
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "VRM",
    "VRMC_vrm",
    "VRMC_vrm_animation",
];

/// Each bone's name and its entry. VRM 0 has a list of them, and VRM 1 a table.
fn human_bones(extensions: &Value) -> Vec<(&str, &Value)> {
    let mut bones =
        ["VRMC_vrm", "VRMC_vrm_animation", "VRM"].into_iter().map(|vrm| &extensions[vrm]["humanoid"]["humanBones"]);
    match bones.find(|bones| !bones.is_null()) {
        Some(Value::Array(list)) => list.iter().filter_map(|entry| Some((entry["bone"].as_str()?, entry))).collect(),
        Some(Value::Object(table)) => table.iter().map(|(name, entry)| (name.as_str(), entry)).collect(),
        _ => Vec::new(),
    }
}

pub fn read(document: &Document, source: &mut Source) {
    let bones = human_bones(&document.extensions);
    if !bones.is_empty() {
        source.note("Of VRM, toon shading, spring bones, gaze and expression presets are not kept.");
    }
    for (role, entry) in bones {
        if let Some(node) = entry["node"].as_u64().and_then(|node| source.nodes.get_mut(node as usize)) {
            node.role = Some(role.to_owned());
        }
    }
    note_lost(document, &[], source);
}

pub fn note_lost(document: &Document, also_kept: &[&str], source: &mut Source) {
    let used = document.extensions_used.iter().map(String::as_str);
    let lost: Vec<&str> = used.filter(|name| !KEPT.contains(name) && !also_kept.contains(name)).collect();
    if !lost.is_empty() {
        source.note(format!("Extensions that are not kept: {}", lost.join(", ")));
    }
}
