//! Reads the properties that the user gave an FBX node.

use serde_json::{json, Value};
use ufbx::{PropFlags, PropType};

/// How the names start that Maya and 3ds Max add of their own accord.
const AUTOMATIC: [&str; 5] = ["currentUVSet", "filmboxTypeID", "lockInfluenceWeights", "MaxHandle", "mr displacement"];
/// 3ds Max keeps them all in this one, as lines of `name = value`.
const MAX_LINES: &str = "UDP3DSMAX";

fn value(prop: &ufbx::Prop) -> Value {
    let ufbx::Vec4 { x, y, z, w } = prop.value_vec4;
    match prop.type_ {
        PropType::Boolean => json!(prop.value_int != 0),
        PropType::Integer => json!(prop.value_int),
        _ if prop.flags.has_any(PropFlags::VALUE_VEC4) => json!([x, y, z, w]),
        PropType::Vector | PropType::Color => json!([x, y, z]),
        _ if prop.flags.has_any(PropFlags::VALUE_VEC3) => json!([x, y, z]),
        _ if prop.flags.has_any(PropFlags::VALUE_REAL) && prop.type_ != PropType::String => json!(x),
        _ => json!(*prop.value_str),
    }
}

/// The library has sorted them by name.
pub fn read(node: &ufbx::Node) -> Vec<(String, Value)> {
    let mut properties = Vec::new();
    for prop in node.element.props.props.iter().filter(|prop| prop.flags.has_any(PropFlags::USER_DEFINED)) {
        if prop.name == MAX_LINES {
            let lines = prop.value_str.replace("&cr;", "\n").replace("&lf;", "\n");
            for (name, text) in lines.lines().filter_map(|line| line.split_once('=')) {
                properties.push((name.trim().to_owned(), serde_json::from_str(text).unwrap_or(json!(text.trim()))));
            }
        } else if !AUTOMATIC.iter().any(|start| prop.name.starts_with(start)) {
            properties.push((prop.name.to_string(), value(prop)));
        }
    }
    properties
}
