//! Things to build small worlds from.

use super::Vec3;
use fyrox::{
    core::{algebra::UnitQuaternion, pool::Handle, visitor::Visitor},
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        transform::TransformBuilder,
        Scene,
    },
    script::ScriptTrait,
};
use serde_json::{json, Value};
use std::path::Path;

pub fn block(center: [f32; 3], size: [f32; 3]) -> Value {
    json!({"shape": "box", "center": center, "size": size})
}

pub fn floor() -> Value {
    block([0.0, -0.5, 0.0], [400.0, 1.0, 400.0])
}

/// A wide box between two values of Z and two heights.
pub fn slab([near, far]: [f32; 2], [bottom, top]: [f32; 2]) -> Value {
    block([0.0, (bottom + top) / 2.0, (near + far) / 2.0], [40.0, top - bottom, far - near])
}

/// A solid with one more key.
pub fn with(mut solid: Value, key: &str, value: impl Into<Value>) -> Value {
    solid[key] = value.into();
    solid
}

/// A wall across the way whose near face is at `z`.
pub fn wall(z: f32) -> Value {
    block([0.0, 10.0, z + 0.5], [200.0, 20.0, 1.0])
}

/// A slope through the origin that rises toward +Z.
pub fn slope(degrees: f32) -> Value {
    let tilt = UnitQuaternion::from_axis_angle(&Vec3::x_axis(), -degrees.to_radians());
    let mut slab = block((tilt * Vec3::y() * -0.5).into(), [100.0, 1.0, 100.0]);
    slab["rotation"] = json!(<[f32; 4]>::from(tilt.coords));
    slab
}

/// A floor, and from z = 1 steps 0.2 high and 0.4 deep.
pub fn stairs() -> Vec<Value> {
    let step = |index: i32| {
        block([0.0, 0.1 * (index + 1) as f32, 1.2 + 0.4 * index as f32], [20.0, 0.2 * (index + 1) as f32, 0.4])
    };
    (0..40).map(step).chain([floor()]).collect()
}

/// Adds a body with one collider, and returns both.
pub fn add_body(
    graph: &mut Graph,
    kind: RigidBodyType,
    at: [f32; 3],
    shape: ColliderShape,
) -> (Handle<Node>, Handle<Node>) {
    let collider = ColliderBuilder::new(BaseBuilder::new()).with_shape(shape).with_friction(0.5).build(graph);
    let base = BaseBuilder::new()
        .with_child(collider)
        .with_local_transform(TransformBuilder::new().with_local_position(at.into()).build());
    (RigidBodyBuilder::new(base).with_body_type(kind).build(graph).to_base(), collider.to_base())
}

pub fn add_sensor(scene: &mut Scene, at: [f32; 3], script: impl ScriptTrait) -> Handle<Node> {
    let (body, collider) = add_body(&mut scene.graph, RigidBodyType::Static, at, ColliderShape::cuboid(1.0, 1.0, 0.1));
    scene.graph.try_get_mut_of_type::<Collider>(collider).unwrap().set_is_sensor(true);
    scene.graph[body].set_name("Sensor");
    scene.graph[body].add_script(script);
    body
}

/// Saves a scene as the editor does.
pub fn save_scene(scene: &mut Scene, path: &Path) {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(path).unwrap();
}

pub fn prefab_at(name: &str, position: [f32; 3], yaw: f32) -> Value {
    json!({"path": format!("data/prefabs/{name}.rgs"), "position": position, "yaw": yaw})
}

/// The first script of a type in the scene.
pub fn first<T: ScriptTrait>(graph: &mut Graph) -> &mut T {
    graph.linear_iter_mut().find_map(|node| node.try_get_script_mut()).unwrap()
}

pub fn named(graph: &Graph, name: &str) -> Handle<Node> {
    graph.find_by_name_from_root(name).unwrap().0
}
