//! Vertex colours that were painted for another engine's shader, and would only blacken the level.

use crate::source::Mesh;
use glam::Vec4;
use std::collections::BTreeMap;

/// In linear light. A brush leaves such traces in a mask, and no paint is as dark.
const BLACK: f32 = 0.004;

/// Whitens those of each material whose vertices are mostly black. Returns whether there was any.
pub fn clear(meshes: &mut [Mesh]) -> bool {
    let mut black_lead = BTreeMap::<_, i64>::new();
    for surface in meshes.iter().flat_map(|mesh| &mesh.surfaces) {
        let votes = surface.vertices.iter().map(|it| if it.colour.truncate().max_element() < BLACK { 1 } else { -1 });
        *black_lead.entry(surface.material).or_default() += votes.sum::<i64>();
    }
    for surface in meshes.iter_mut().flat_map(|mesh| &mut mesh.surfaces).filter(|it| black_lead[&it.material] > 0) {
        surface.vertices.iter_mut().for_each(|vertex| vertex.colour = Vec4::ONE);
    }
    black_lead.values().any(|lead| *lead > 0)
}
