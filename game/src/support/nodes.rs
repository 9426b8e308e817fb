//! World poses read from local transforms. The engine's cached global ones are a tick old.

use crate::prelude::*;
use fyrox::{
    core::algebra::{Matrix4, Point3},
    scene::base::{Property, PropertyValue},
    script::{Script, ScriptTrait},
};

pub trait GraphExt {
    /// The node and then each of its ancestors.
    fn lineage(&self, node: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Node)>;
    /// The node and all under it, each before its children and those first to last. The engine goes last to first.
    fn in_order(&self, top: Handle<Node>) -> Vec<Handle<Node>>;
    fn is_within(&self, node: Handle<Node>, root: Handle<Node>) -> bool;
    fn world_matrix(&self, node: Handle<Node>) -> Matrix4<f32>;
    fn world_position(&self, node: Handle<Node>) -> Vec3;
    fn world_rotation(&self, node: Handle<Node>) -> Quat;
    /// The way the node's +Z points, in degrees.
    fn world_yaw(&self, node: Handle<Node>) -> f32;
    fn place(&mut self, node: Handle<Node>, position: Vec3, rotation: Quat);
    fn face(&mut self, node: Handle<Node>, rotation: Quat);
    fn move_to(&mut self, node: Handle<Node>, position: Vec3);
    /// Turns a node about its own origin by a rotation given in world space.
    fn turn(&mut self, node: Handle<Node>, rotation: Quat);
    fn show(&mut self, node: Handle<Node>, visible: bool);
    fn script<T: ScriptTrait>(&self, node: Handle<Node>) -> Option<&T>;
    fn script_mut<T: ScriptTrait>(&mut self, node: Handle<Node>) -> Option<&mut T>;
    /// The nearest script of this type on the node or above it.
    fn script_above<T: ScriptTrait>(&self, node: Handle<Node>) -> Option<(Handle<Node>, &T)>;
}

impl GraphExt for Graph {
    fn lineage(&self, node: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Node)> {
        let entry = move |handle| self.try_get_node(handle).ok().map(|node| (handle, node));
        std::iter::successors(entry(node), move |(_, node)| entry(node.parent()))
    }

    fn in_order(&self, top: Handle<Node>) -> Vec<Handle<Node>> {
        let (mut nodes, mut waiting) = (Vec::new(), vec![top]);
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            waiting.extend(self[node].children().iter().rev());
        }
        nodes
    }

    fn is_within(&self, node: Handle<Node>, root: Handle<Node>) -> bool {
        self.lineage(node).any(|(handle, _)| handle == root)
    }

    fn world_matrix(&self, node: Handle<Node>) -> Matrix4<f32> {
        self.lineage(node).fold(Matrix4::identity(), |below, (_, node)| node.local_transform().matrix() * below)
    }

    fn world_position(&self, node: Handle<Node>) -> Vec3 {
        self.lineage(node)
            .fold(Vec3::zeros(), |below, (_, node)| (node.local_transform().matrix() * below.push(1.0)).xyz())
    }

    fn world_rotation(&self, node: Handle<Node>) -> Quat {
        self.lineage(node).fold(Quat::identity(), |below, (_, node)| {
            let local = node.local_transform();
            **local.pre_rotation() * **local.rotation() * local.post_rotation().inverse() * below
        })
    }

    fn world_yaw(&self, node: Handle<Node>) -> f32 {
        yaw_of(self.world_rotation(node) * Vec3::z())
    }

    fn place(&mut self, node: Handle<Node>, position: Vec3, rotation: Quat) {
        self.face(node, rotation);
        self.move_to(node, position);
    }

    fn face(&mut self, node: Handle<Node>, rotation: Quat) {
        let Ok(parent) = self.try_get_node(node).map(|node| node.parent()) else { return };
        let rotation = self.world_rotation(parent).inverse() * rotation;
        self[node].local_transform_mut().set_rotation(rotation);
    }

    fn move_to(&mut self, node: Handle<Node>, position: Vec3) {
        let Ok(parent) = self.try_get_node(node).map(|node| node.parent()) else { return };
        // Subtracting first keeps the precision that inverting a far-off matrix would lose.
        let parent = self.world_matrix(parent);
        let offset = position - parent.transform_point(&Point3::origin()).coords;
        if let Some(inverse) = parent.fixed_view::<3, 3>(0, 0).into_owned().try_inverse() {
            self[node].local_transform_mut().set_position(inverse * offset);
        }
    }

    fn turn(&mut self, node: Handle<Node>, rotation: Quat) {
        let Ok(turned) = self.try_get_node(node) else { return };
        let local = turned.local_transform();
        let frame = self.world_rotation(turned.parent()) * **local.pre_rotation();
        let rotation = frame.inverse() * rotation * frame * **local.rotation();
        self[node].local_transform_mut().set_rotation(Quat::new_normalize(*rotation));
    }

    fn show(&mut self, node: Handle<Node>, visible: bool) {
        if let Ok(node) = self.try_get_node_mut(node) {
            if node.visibility() != visible {
                node.set_visibility(visible);
            }
        }
    }

    fn script<T: ScriptTrait>(&self, node: Handle<Node>) -> Option<&T> {
        self.try_get_node(node).ok()?.try_get_script()
    }

    fn script_mut<T: ScriptTrait>(&mut self, node: Handle<Node>) -> Option<&mut T> {
        self.try_get_node_mut(node).ok()?.try_get_script_mut()
    }

    fn script_above<T: ScriptTrait>(&self, node: Handle<Node>) -> Option<(Handle<Node>, &T)> {
        self.lineage(node).find_map(|(handle, node)| Some((handle, node.try_get_script()?)))
    }
}

/// The velocity of something that has moved so far, unless that is so fast that it must have been teleported.
pub fn carrying_velocity(moved: Vec3, dt: f32) -> Option<Vec3> {
    const FASTEST: f32 = 100.0;
    (moved.norm() < FASTEST * dt).then(|| moved / dt)
}

pub fn number_of(handle: Handle<Node>) -> u64 {
    u64::from(handle.index()) | u64::from(handle.generation()) << 32
}

pub fn handle_of(number: u64) -> Handle<Node> {
    Handle::new(number as u32, (number >> 32) as u32)
}

/// Drops nodes that have no parent and no children. Left to themselves, they would have the graph that they came from
/// destroy their scripts, as if they were still in it.
pub fn discard(nodes: impl IntoIterator<Item = Node>) {
    let mut bin = Graph::new();
    for node in nodes {
        bin.add_node(node);
    }
}

/// The engine adds only a script whose type is named, but replaces any. Returns its place on the node.
pub fn add_any_script(node: &mut Node, script: Script) -> usize {
    let index = node.script_count();
    node.add_script(Vacant);
    if let Some(place) = node.script_mut(index) {
        *place = script;
    }
    index
}

/// Holds a script's place on its node.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4102")]
pub struct Vacant;

impl ScriptTrait for Vacant {}

const FOR_SHOW: &str = "Surefoot.for_show";

/// Keeps a node that was made in play, and all under it, out of saved games. It is for sounds and effects.
pub fn leave_out_of_saves(node: &mut Node) {
    node.properties.push(Property { name: FOR_SHOW.to_owned(), value: PropertyValue::U8(1) });
}

pub fn is_left_out_of_saves(node: &Node) -> bool {
    node.find_first_property_ref(FOR_SHOW).is_some()
}

/// A turn about the vertical, in degrees. Yaw 0 faces +Z and yaw 90 faces +X.
pub fn yaw_rotation(yaw: f32) -> Quat {
    Quat::from_axis_angle(&Vec3::y_axis(), yaw.to_radians())
}

pub fn yaw_of(direction: Vec3) -> f32 {
    direction.x.atan2(direction.z).to_degrees()
}

pub fn flat(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// Turns +Z along a direction, with no roll.
pub fn pointing(direction: Vec3) -> Quat {
    yaw_rotation(yaw_of(direction)) * Quat::from_axis_angle(&Vec3::x_axis(), -direction.y.atan2(direction.xz().norm()))
}

/// The part of a vector that is at right angles to a unit one.
pub fn across(vector: Vec3, axis: Vec3) -> Vec3 {
    vector - axis * vector.dot(&axis)
}

/// The shortest turn from one direction to another; none if either is zero or they are opposed.
pub fn arc(from: Vec3, to: Vec3) -> Quat {
    // Built from the half vector, since an arc cosine loses small angles.
    let turn = fyrox::core::algebra::Quaternion::from_parts(from.norm() * to.norm() + from.dot(&to), from.cross(&to));
    Quat::try_new(turn, 1e-9).unwrap_or_default()
}

/// Blends two rotations the short way round.
pub fn blend(from: Quat, to: Quat, t: f32) -> Quat {
    let to = if from.dot(&to) < 0.0 { -*to } else { *to };
    Quat::new_normalize(from.lerp(&Quat::new_unchecked(to), t))
}
