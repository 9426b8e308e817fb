use crate::{prelude::*, support::fields::is_group};
use fyrox::script::Script;

/// A script on a node, read by the names of its fields. That is safe in the editor, where a hot reload may have changed
/// its layout.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Reading<'a> {
    pub graph: &'a Graph,
    pub node: Handle<Node>,
    pub script: &'a Script,
    /// Its type's name, such as "CameraRig".
    pub kind: &'static str,
}

impl<'a> Reading<'a> {
    pub fn all(graph: &'a Graph, node: Handle<Node>) -> impl Iterator<Item = Self> {
        graph.try_get_node(node).into_iter().flat_map(|node| node.scripts()).filter_map(move |script| {
            Some(Self { graph, node, script, kind: Reflect::type_name(&**script).rsplit("::").next()? })
        })
    }

    pub fn find(graph: &'a Graph, node: Handle<Node>, kind: &str) -> Option<Self> {
        Self::all(graph, node).find(|reading| reading.kind == kind)
    }

    pub fn sibling(&self, kind: &str) -> Option<Self> {
        Self::find(self.graph, self.node, kind)
    }

    /// The nearest script of a kind on this node or one above it.
    pub fn above(&self, kind: &str) -> Option<Self> {
        self.graph.lineage(self.node).find_map(|(node, _)| Self::find(self.graph, node, kind))
    }

    /// `path` is like "jetpack.speed" or "stops[0].offset".
    pub fn try_get<T: Reflect + Clone>(&self, path: &str) -> Option<T> {
        let mut value = None;
        self.script.as_reflect(&mut |script| {
            script.get_resolve_path::<T>(path, &mut |found| value = found.ok().cloned());
        });
        value
    }

    /// As `try_get`, with the default for a field that it lacks.
    pub fn get<T: Reflect + Clone + Default>(&self, path: &str) -> T {
        self.try_get(path).unwrap_or_default()
    }

    /// One field of each item of a list.
    pub fn each<T: Reflect + Clone>(&self, list: &str, field: &str) -> Vec<T> {
        (0..).map_while(|index| self.try_get(&format!("{list}[{index}].{field}"))).collect()
    }

    /// The node that a field points to.
    pub fn target(&self, field: &str) -> Option<&'a Node> {
        self.graph.try_get_node(self.get(field)).ok()
    }
}

/// Calls `visit` with the path and the value of every field, in groups and in lists too.
pub(crate) fn walk(object: &dyn Reflect, path: &str, visit: &mut dyn FnMut(&str, &dyn Reflect)) {
    visit(path, object);
    object.as_list(&mut |list| {
        let items =
            list.into_iter().flat_map(|list| (0..list.reflect_len()).filter_map(|index| list.reflect_index(index)));
        items.enumerate().for_each(|(index, item)| walk(item, &format!("{path}[{index}]"), visit));
    });
    if is_group(object) {
        object.fields_ref(&mut |fields| {
            for field in fields {
                walk(field.value.field_value_as_reflect(), &format!("{path}.{}", field.name), visit);
            }
        });
    }
}
