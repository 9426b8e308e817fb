//! Surfaces that are drawn as one.

use super::{merging::merge, piece::Piece, renderer::Drawing};
use crate::prelude::*;
use fyrox::{core::math::aabb::AxisAlignedBoundingBox, fxhash::FxHashMap};

/// A larger batch is halved, so that what is out of sight is still left out, and one is quickly made again.
const MAX_TRIANGLES: usize = 24_000;

/// The index of a piece, and that of one of its surfaces.
type Member = (usize, usize);

pub(super) struct Batch {
    members: Vec<Member>,
    is_shadow: bool,
    /// None until it has been made.
    drawing: Option<Drawing>,
}

/// Cuts across the longest side, until each part is small enough.
fn split(members: &mut [(Member, Vec3, usize)], is_shadow: bool, batches: &mut Vec<Batch>) {
    if members.len() < 2 || members.iter().map(|(_, _, triangles)| triangles).sum::<usize>() <= MAX_TRIANGLES {
        let members = members.iter().map(|(member, ..)| *member).collect();
        return batches.push(Batch { members, is_shadow, drawing: None });
    }
    let mut bounds = AxisAlignedBoundingBox::default();
    members.iter().for_each(|(_, place, _)| bounds.add_point(*place));
    let axis = (bounds.max - bounds.min).imax();
    members.sort_by(|a, b| a.1[axis].total_cmp(&b.1[axis]));
    let (near, far) = members.split_at_mut(members.len() / 2);
    split(near, is_shadow, batches);
    split(far, is_shadow, batches);
}

/// Surfaces of one kind of vertex go together if they have one material. For a shadow, solid ones need only share a shader.
pub(super) fn group(pieces: &[Option<Piece>]) -> Vec<Batch> {
    let mut groups = FxHashMap::<_, Vec<_>>::default();
    for (index, piece) in pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.as_ref()?))) {
        for (surface, part) in piece.parts.iter().enumerate() {
            let member = ((index, surface), piece.transform.column(3).xyz(), part.triangles);
            groups.entry((false, part.material.key(), part.layout)).or_default().push(member);
            if piece.casts_shadows {
                let look = if part.is_solid { part.shader } else { part.material.key() };
                groups.entry((true, look, part.layout)).or_default().push(member);
            }
        }
    }
    let mut batches = Vec::new();
    for ((is_shadow, ..), members) in &mut groups {
        split(members, *is_shadow, &mut batches);
    }
    batches
}

impl Batch {
    /// It is made afresh whenever a piece has been let go.
    pub fn update(&mut self, pieces: &[Option<Piece>]) -> Option<Drawing> {
        let count = self.members.len();
        self.members.retain(|(piece, _)| pieces[*piece].is_some());
        self.drawing.take_if(|_| self.members.len() < count);
        if self.drawing.is_none() {
            let part_of =
                |(piece, surface): &Member| pieces[*piece].as_ref().map(|it| (&it.parts[*surface], it.transform));
            let material = part_of(self.members.first()?)?.0.material.clone();
            let (data, bounds) =
                merge(self.members.iter().filter_map(part_of).map(|(part, place)| (&part.data, place)))?;
            self.drawing = Some(Drawing { data, material, bounds, is_shadow: self.is_shadow });
        }
        self.drawing.clone()
    }
}
