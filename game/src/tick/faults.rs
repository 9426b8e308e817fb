//! Mistakes in a scene, each reported once while play goes on.

use crate::prelude::*;
use fyrox::{core::log::Log, fxhash::FxHashSet};
use std::fmt::Display;

#[derive(Default)]
pub(crate) struct Faults {
    seen: FxHashSet<(Handle<Node>, String)>,
    pub messages: Vec<String>,
}

impl Faults {
    pub fn describe(graph: &Graph, node: Handle<Node>, field: &str, cure: impl Display) -> String {
        format!("Node {:?}, {field}: {cure}.", graph.try_get_node(node).map_or("", |node| node.name()))
    }

    /// For a mistake in a file, which the message names.
    pub fn report_file(&mut self, message: String) {
        Log::warn(&message);
        self.messages.push(message);
    }

    pub fn report(&mut self, graph: &Graph, node: Handle<Node>, field: &str, cure: impl Display) {
        if self.seen.insert((node, field.to_owned())) {
            let message = Self::describe(graph, node, field, cure);
            Log::warn(&message);
            self.messages.push(message);
        }
    }
}
