//! A scenario's `set`: values given to the scripts of a player or a prefab.

use crate::Result;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use serde_json::Value;
use std::collections::{BTreeMap, HashMap};
use surefoot::{
    tools::{set_field, Lookup},
    Assets,
};

/// Older scenarios set the spread on a row of the crosshair.
fn upgraded(key: &str) -> Option<String> {
    key.strip_prefix("Crosshair.")?.strip_suffix(".spread").map(|state| format!("GunController.spread.{state}"))
}

/// Each name's node. Of several, it is the one nearest to the root, so that no part of a prefab hides another prefab.
pub fn nodes_by_name(graph: &Graph) -> HashMap<String, Handle<Node>> {
    let (mut names, mut level) = (HashMap::new(), vec![graph.get_root()]);
    while !level.is_empty() {
        for node in &level {
            names.entry(graph[*node].name_owned()).or_insert(*node);
        }
        level = level.iter().flat_map(|node| graph[*node].children()).copied().collect();
    }
    names
}

/// Sets each `Script.field` on every such script at or under a node, which `owner` names in a message.
pub fn apply(
    graph: &mut Graph,
    (top, owner): (Handle<Node>, &str),
    set: &BTreeMap<String, Value>,
    assets: &Assets,
) -> Result {
    let names = if set.is_empty() { HashMap::new() } else { nodes_by_name(graph) };
    let lookup = Lookup { assets, node_named: &|name| names.get(name).copied() };
    for (key, value) in set {
        let field = upgraded(key).unwrap_or_else(|| key.clone());
        if !set_field(graph, top, &field, value, &lookup).map_err(|cause| format!("set: {key}: {cause}"))? {
            let script = field.split('.').next().unwrap_or_default();
            return Err(format!("set: {key}: {owner} has no script named {script}"));
        }
    }
    Ok(())
}
