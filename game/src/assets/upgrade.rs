//! Brings scripts that an older version stored to today's fields.

use super::inheritance::restore_inherited_settings;
use crate::{prelude::*, registry::Scripts};
use fyrox::asset::manager::ResourceManager;

/// Gives the scripts at and under `root` their inherited settings, and moves what older files hold to today's fields.
/// The kit does this for each scene and prefab that it loads.
pub fn upgrade_scripts(graph: &mut Graph, root: Handle<Node>, resources: &ResourceManager) {
    restore_inherited_settings(graph, root);
    run_upgrades(graph, root, &Scripts::of(resources));
}

pub(crate) fn run_upgrades(graph: &mut Graph, root: Handle<Node>, scripts: &Scripts) {
    let (entries, mut due) = (scripts.read(), Vec::new());
    for (handle, node) in graph.traverse_iter(root) {
        due.extend(node.scripts().filter_map(|script| Some((handle, entries.get(&script.id())?.upgrade?))));
    }
    for (node, upgrade) in due {
        upgrade(graph, node);
    }
}
