//! Holds scripts' numbers to the ranges that the Inspector shows, also when code sets them.

use super::faults::Faults;
use crate::{prelude::*, support::fields::is_group};
use fyrox::{core::uuid::Uuid, fxhash::FxHashSet, script::Script};

/// Every script is looked at within this many ticks, unless that takes more than so many nodes in each.
const TICKS_A_ROUND: usize = 60;
const MAX_PER_TICK: usize = 8;

/// The nodes that have scripts with ranges.
#[derive(Default)]
pub(crate) struct RangeWatch {
    /// A node whose numbers, groups aside, are looked at in every tick.
    pub always: Handle<Node>,
    nodes: Vec<Handle<Node>>,
    /// The types of script that have asked for it.
    kinds: FxHashSet<Uuid>,
    next: usize,
}

impl RangeWatch {
    pub fn add(&mut self, node: Handle<Node>, kind: Uuid) {
        self.kinds.insert(kind);
        // A node's scripts start one after another.
        if self.nodes.last() != Some(&node) {
            self.nodes.push(node);
        }
    }

    pub fn patrol(&mut self, graph: &mut Graph, faults: &mut Faults) {
        self.inspect(graph, faults, self.always, false);
        for _ in 0..self.nodes.len().div_ceil(TICKS_A_ROUND).min(MAX_PER_TICK) {
            self.next = (self.next + 1) % self.nodes.len();
            match self.nodes[self.next] {
                node if !graph.is_valid_handle(node) => _ = self.nodes.swap_remove(self.next),
                node => self.inspect(graph, faults, node, true),
            }
        }
    }

    fn is_watched(&self, script: &Script) -> bool {
        self.kinds.contains(&script.id())
    }

    fn inspect(&self, graph: &mut Graph, faults: &mut Faults, node: Handle<Node>, with_groups: bool) {
        let mut found = Vec::new();
        for script in graph.try_get_node_mut(node).into_iter().flat_map(|node| node.scripts_mut()) {
            if self.is_watched(script) && !is_in_range(&**script, with_groups) {
                let name = short_name(&**script);
                script.as_reflect_mut(&mut |script| enforce_ranges(script, name, &mut found));
            }
        }
        for (field, cure) in found {
            faults.report(graph, node, &field, cure);
        }
    }
}

pub(super) fn short_name(script: &dyn Reflect) -> &'static str {
    script.type_name().rsplit("::").next().unwrap_or_default()
}

/// That of a group, or of each group in a list.
fn are_parts_in_range(value: &dyn Reflect) -> bool {
    let mut holds = !is_group(value) || is_in_range(value, true);
    value.as_list(&mut |list| {
        let items = list.into_iter().flat_map(|list| (0..list.reflect_len()).map_while(|at| list.reflect_index(at)));
        holds &= items.take_while(|item| is_group(*item)).all(|item| is_in_range(item, true));
    });
    holds
}

/// The quick test that spares nearly every script the walk of `enforce_ranges`.
fn is_in_range(object: &dyn Reflect, with_groups: bool) -> bool {
    let mut holds = true;
    object.fields_ref(&mut |fields| {
        holds = fields.iter().all(|field| {
            let Some((min, max)) = field.min_value.zip(field.max_value) else {
                let inner = || field.value.field_value_as_reflect();
                return !with_groups || are_parts_in_range(inner());
            };
            let value = field.value.field_value_as_any_ref();
            let fits = |number: f32| (min as f32..=max as f32).contains(&number);
            (value.downcast_ref::<Setting<f32>>().map(|number| fits(**number)))
                .or_else(|| value.downcast_ref::<Setting<u32>>().map(|count| fits(**count as f32)))
                .or_else(|| value.downcast_ref::<Setting<Vec3>>().map(|vector| vector.iter().copied().all(fits)))
                .or_else(|| value.downcast_ref::<f32>().map(|number| fits(*number)))
                .or_else(|| value.downcast_ref::<u32>().map(|count| fits(*count as f32)))
                .or_else(|| value.downcast_ref::<Vec3>().map(|vector| vector.iter().copied().all(fits)))
                .unwrap_or(true)
        });
    });
    holds
}

/// Brings every number into the range that the Inspector shows for it.
/// Adds the path and the cure of each one that was outside to `found`.
pub(crate) fn enforce_ranges(object: &mut dyn Reflect, path: &str, found: &mut Vec<(String, String)>) {
    object.fields_mut(&mut |fields| {
        for field in fields {
            let path = format!("{path}.{}", field.name);
            let range = field.min_value.zip(field.max_value);
            let value = field.value.field_value_as_reflect_mut();
            let Some((min, max)) = range else {
                if is_group(value) {
                    enforce_ranges(value, &path, found);
                }
                // Asking for the list to change would mark any setting as edited.
                let mut has_groups = false;
                value.as_list(&mut |list| has_groups = list.and_then(|it| it.reflect_index(0)).is_some_and(is_group));
                if !has_groups {
                    continue;
                }
                value.as_list_mut(&mut |list| {
                    let Some(list) = list else { return };
                    for index in 0..list.reflect_len() {
                        let item = list.reflect_index_mut(index).filter(|item| is_group(*item));
                        if let Some(item) = item {
                            enforce_ranges(item, &format!("{path}[{index}]"), found);
                        }
                    }
                });
                continue;
            };
            let mut enforce = |number: f32| {
                // `max` and `min`, unlike `clamp`, also replace a NaN.
                let kept = number.max(min as f32).min(max as f32);
                if kept != number {
                    let cure = format!("{number} is out of range, so {kept} is used; set it from {min} to {max}");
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
