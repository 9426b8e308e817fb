//! Recovers the pose that a mesh was skinned in. Many files leave their nodes in a frame of some clip instead,
//! which tells nothing of how the body stands or which way it faces.

use super::{
    mesh::Part,
    node::{position, Node},
};
use glam::{Mat3, Mat4, Vec3};

/// Joints that agree to within this share of the skeleton's size are in the pose already.
const SAME_PLACE: f32 = 0.01;
/// Matrices that change the bones' lengths by more than this share describe no pose of this skeleton.
const MAX_STRETCH: f32 = 0.1;

pub fn nearest_axis(direction: Vec3) -> Vec3 {
    let axis = Vec3::AXES[direction.abs().max_position()];
    axis * axis.dot(direction).signum()
}

/// From a part's space to the world. `posed` is that for its top joint, which may be leaning or off to one side.
fn upright(posed: Mat4, top: Vec3, size: f32) -> Mat4 {
    let x = nearest_axis(posed.x_axis.truncate());
    let y = nearest_axis(posed.y_axis.truncate().reject_from(x));
    let scale = posed.determinant().cbrt();
    let axes = Mat3::from_cols(x * scale.abs(), y * scale.abs(), x.cross(y) * scale);
    let shift = posed.transform_point3(top) - axes * top;
    // A part is nearly always skinned in place, and then the shift is only the pose's.
    Mat4::from_translation(if shift.length() < size / 2.0 { Vec3::ZERO } else { shift }) * Mat4::from_mat3(axes)
}

/// Each node's place in the world in that pose, where the parts tell it and `world` differs from it.
pub fn recover(nodes: &[Node], order: &[usize], parts: &[Part], world: &[Mat4]) -> Vec<Option<Mat4>> {
    let mut bound: Vec<Option<Mat4>> = vec![None; nodes.len()];
    let mut parts: Vec<_> = parts.iter().filter(|part| part.skinned).collect();
    parts.sort_by_key(|part| std::cmp::Reverse(part.binds.len()));
    let (mut is_posed, mut first) = (false, None);
    for part in parts {
        let mut own = vec![None; nodes.len()];
        for bind in &part.binds {
            own[bind.node] = Some(bind.inverse.inverse()).filter(|it| it.is_finite());
        }
        let joints: Vec<(usize, Mat4)> = order.iter().filter_map(|&node| Some((node, own[node]?))).collect();
        let Some(&(top, top_matrix)) = joints.first() else { continue };
        let reach = |&(node, _): &(usize, Mat4)| position(world[node]).distance(position(world[top]));
        let size = joints.iter().map(reach).fold(0.0, f32::max);
        let posed = world[top] * top_matrix.inverse();
        let shared = joints.iter().find_map(|&(node, matrix)| Some(bound[node]? * matrix.inverse()));
        let to_world = shared.or(first).unwrap_or_else(|| upright(posed, position(top_matrix), size));

        let place = |node: usize| own[node].map(|matrix| to_world * matrix).or(bound[node]).map(position);
        let lengths = joints.iter().filter_map(|&(node, _)| {
            // A root's distance from the hips is part of the pose.
            let parent = nodes[node].parent.filter(|&parent| parent != top || shared.or(first).is_some())?;
            Some((place(node)?.distance(place(parent)?), position(world[node]).distance(position(world[parent]))))
        });
        let (change, total) = lengths.fold((0.0, 0.0), |sums, (new, old)| (sums.0 + (new - old).abs(), sums.1 + old));
        if change < MAX_STRETCH * total && to_world.is_finite() {
            first.get_or_insert(to_world);
            for (node, matrix) in joints {
                is_posed |= position(posed * matrix).distance(position(world[node])) > SAME_PLACE * size;
                bound[node].get_or_insert(to_world * matrix);
            }
        }
    }
    if !is_posed {
        bound.clear();
    }
    bound
}
