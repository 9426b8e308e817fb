//! Surfaces that are drawn as one.

use super::{merging::merge, piece::Piece};
use crate::prelude::*;
use fyrox::{
    core::math::aabb::AxisAlignedBoundingBox,
    fxhash::FxHashMap,
    scene::{
        base::BaseBuilder,
        mesh::{
            surface::{SurfaceBuilder, SurfaceResource},
            MeshBuilder,
        },
    },
};

/// A larger batch is halved, so that what is out of sight is still left out, and one is quickly made again.
const MAX_TRIANGLES: usize = 24_000;

/// The index of a piece, and that of one of its surfaces.
type Member = (usize, usize);

pub(super) struct Batch {
    members: Vec<Member>,
    /// None until it has been made.
    mesh: Option<Handle<Node>>,
}

/// Cuts across the longest side, until each part is small enough.
fn split(members: &mut [(Member, Vec3, usize)], batches: &mut Vec<Batch>) {
    if members.len() < 2 || members.iter().map(|(_, _, triangles)| triangles).sum::<usize>() <= MAX_TRIANGLES {
        return batches.push(Batch { members: members.iter().map(|(member, ..)| *member).collect(), mesh: None });
    }
    let mut bounds = AxisAlignedBoundingBox::default();
    members.iter().for_each(|(_, place, _)| bounds.add_point(*place));
    let axis = (bounds.max - bounds.min).imax();
    members.sort_by(|a, b| a.1[axis].total_cmp(&b.1[axis]));
    let (near, far) = members.split_at_mut(members.len() / 2);
    split(near, batches);
    split(far, batches);
}

/// Surfaces go together if they have one material, one kind of vertex, and alike cast shadows or not.
pub(super) fn group(pieces: &[Option<Piece>]) -> Vec<Batch> {
    let mut groups = FxHashMap::<_, Vec<_>>::default();
    for (index, piece) in pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.as_ref()?))) {
        for (surface, part) in piece.surfaces.iter().enumerate() {
            let key = (part.material.key(), part.data.data_ref().vertex_buffer.layout_hash(), piece.casts_shadows);
            groups.entry(key).or_default().push(((index, surface), piece.transform.column(3).xyz(), part.triangles));
        }
    }
    let mut batches = Vec::new();
    groups.values_mut().for_each(|members| split(members, &mut batches));
    batches
}

impl Batch {
    /// Makes its mesh, and again whenever a piece has been let go.
    pub fn update(&mut self, graph: &mut Graph, holder: Handle<Node>, pieces: &[Option<Piece>]) {
        let count = self.members.len();
        self.members.retain(|(piece, _)| pieces[*piece].is_some());
        if self.mesh.is_some() && self.members.len() == count {
            return;
        }
        if let Some(old) = self.mesh.replace(Handle::NONE).filter(|old| graph.is_valid_handle(*old)) {
            graph.remove_node(old);
        }
        let parts = self.members.iter().filter_map(|(piece, surface)| Some((pieces[*piece].as_ref()?, *surface)));
        let Some((first, surface)) = parts.clone().next() else { return };
        let Some(data) = merge(parts.map(|(piece, at)| (&piece.surfaces[at].data, piece.transform))) else { return };
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data))
            .with_material(first.surfaces[surface].material.clone())
            .build();
        let base = BaseBuilder::new().with_cast_shadows(first.casts_shadows);
        let mesh = MeshBuilder::new(base).with_surfaces(vec![surface]).build(graph).to_base();
        graph.link_nodes(mesh, holder);
        // The engine would work out its bounds only in the next tick.
        graph.update_hierarchical_data_for_descendants(mesh);
        self.mesh = Some(mesh);
    }
}
