//! What has been done in the editor to an imported prefab's instance.

use fyrox::{
    asset::untyped::UntypedResource,
    core::{
        pool::Handle,
        reflect::{Reflect, ReflectInheritableVariable},
        variable::do_with_inheritable_variables,
    },
    fxhash::{FxHashMap, FxHashSet},
    graph::SceneGraph,
    resource::model::ModelResource,
    scene::{graph::Graph, node::Node},
};
use std::any::TypeId;

/// Its nodes are the prefab's.
#[derive(Default)]
pub struct Edits {
    /// Those that hold up something which was added, each with that thing's name.
    pub bearers: FxHashMap<Handle<Node>, String>,
    /// Those that have a changed field or an added script, or that such a field names.
    pub changed: FxHashSet<Handle<Node>>,
}

fn changed_nodes(graph: &mut Graph) -> Vec<Handle<Node>> {
    let mut changed = Vec::new();
    for (handle, node) in graph.pair_iter_mut() {
        let mut look = |field: &mut dyn ReflectInheritableVariable| {
            if field.is_modified() {
                changed.push(handle);
                field.inner_value_ref().as_any(&mut |value| {
                    changed.extend(value.downcast_ref::<Handle<Node>>());
                    changed.extend(value.downcast_ref::<Vec<Handle<Node>>>().into_iter().flatten());
                });
            }
        };
        node.as_reflect_mut(&mut |it| do_with_inheritable_variables(it, &mut look, &[TypeId::of::<UntypedResource>()]));
    }
    changed
}

impl Edits {
    pub fn of(graph: &mut Graph, prefab: &ModelResource) -> Self {
        let (changed, graph) = (changed_nodes(graph), &*graph);
        let imported = |node| graph.try_get_node(node).ok().filter(|it| it.resource().as_ref() == Some(prefab));
        let changed = changed.into_iter().filter_map(imported).map(|it| it.original_handle_in_resource()).collect();
        let mut bearers = FxHashMap::default();
        for (_, added) in graph.pair_iter().filter(|(node, _)| imported(*node).is_none()) {
            for bearer in std::iter::successors(imported(added.parent()), |node| imported(node.parent())) {
                bearers.entry(bearer.original_handle_in_resource()).or_insert_with(|| added.name_owned());
            }
        }
        Self { bearers, changed }
    }
}
