//! What an import notes among the properties of a prefab's root, for the next run.

use fyrox::scene::{
    base::{Property, PropertyValue},
    graph::Graph,
};

pub const STYLE: &str = "rigged_style";
/// The capsule that fitted the model, whatever the user has made of it since.
pub const HEIGHT: &str = "rigged_height";
pub const RADIUS: &str = "rigged_radius";

pub fn get<'a>(graph: &'a Graph, name: &str) -> Option<&'a PropertyValue> {
    graph[graph.get_root()].properties.iter().find(|property| property.name == name).map(|property| &property.value)
}

pub fn number(graph: &Graph, name: &str) -> Option<f32> {
    match get(graph, name) {
        Some(PropertyValue::F32(number)) if number.is_normal() => Some(*number),
        _ => None,
    }
}

pub fn set(graph: &mut Graph, name: &str, value: PropertyValue) {
    let root = graph.get_root();
    graph[root].properties.retain(|property| property.name != name);
    graph[root].properties.push(Property { name: name.to_owned(), value });
}
