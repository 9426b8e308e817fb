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

    pub fn report(&mut self, graph: &Graph, node: Handle<Node>, field: &str, cure: impl Display) {
        if self.seen.insert((node, field.to_owned())) {
            let message = Self::describe(graph, node, field, cure);
            Log::warn(&message);
            self.messages.push(message);
        }
    }
}

pub(crate) fn is_ours(value: &dyn Reflect) -> bool {
    value.type_name().starts_with(env!("CARGO_CRATE_NAME"))
}

/// Brings every number into the range that the Inspector shows for it.
/// Adds the path and the cure of each one that was outside to `found`.
pub(crate) fn enforce_ranges(object: &mut dyn Reflect, path: &str, found: &mut Vec<(String, String)>) {
    object.fields_mut(&mut |fields| {
        for field in fields {
            let path = format!("{path}.{}", field.name);
            let range = field.min_value.zip(field.max_value);
            let value = field.value.field_value_as_reflect_mut();
            let Some((least, most)) = range else {
                if is_ours(value) {
                    enforce_ranges(value, &path, found);
                }
                value.as_list_mut(&mut |list| {
                    let Some(list) = list else { return };
                    for index in 0..list.reflect_len() {
                        let item = list.reflect_index_mut(index).filter(|item| is_ours(*item));
                        item.into_iter().for_each(|item| enforce_ranges(item, &format!("{path}[{index}]"), found));
                    }
                });
                continue;
            };
            let mut enforce = |number: f32| {
                // `max` and `min`, unlike `clamp`, also replace a NaN.
                let kept = number.max(least as f32).min(most as f32);
                if kept != number {
                    let cure = format!("{number} is out of range, so {kept} is used; set it from {least} to {most}");
                    found.push((path.clone(), cure));
                }
                kept
            };
            value.as_any_mut(&mut |value| {
                if let Some(number) = value.downcast_mut::<f32>() {
                    *number = enforce(*number);
                } else if let Some(count) = value.downcast_mut::<u32>() {
                    *count = enforce(*count as f32) as u32;
                } else if let Some(vector) = value.downcast_mut::<Vec3>() {
                    *vector = vector.map(&mut enforce);
                }
            });
        }
    });
}
