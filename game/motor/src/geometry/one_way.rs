//! Which pieces of a one-way floor are solid for a move.

use super::{convex::Convex, Capsule};
use parry3d::glamx::Vec3A;

/// Feet this far into a floor are still above it.
const SUNK: f32 = 0.01;

/// A capsule at the start of its move, once it has been carried.
#[derive(Clone, Copy)]
pub struct Lander {
    pub capsule: Capsule,
    pub carried: Vec3A,
    /// The least Y of a walkable normal.
    pub walkable: f32,
    /// Whether it stands on a one-way floor already. It may then roll over a crest or a rim, a little below the top.
    pub is_on_one: bool,
}

impl Lander {
    /// `shift` is how far the piece has just moved.
    pub fn is_above(&self, piece: &Convex, shift: Vec3A) -> bool {
        // The underside of a closed mesh is no second floor.
        if matches!(piece, Convex::Triangle(triangle) if triangle.normal().y < self.walkable) {
            return false;
        }
        let gap = piece.gap(&self.capsule);
        let nearest = Some(piece.face_toward(gap.normal)).filter(|face| face.y >= self.walkable);
        let top = nearest.unwrap_or_else(|| piece.face_toward(Vec3A::Y));
        let min_gap = -SUNK - (shift - self.carried).dot(top).max(0.0);
        let is_over = top.y >= self.walkable && self.capsule.gap_to_plane(gap.point, top) > min_gap;
        gap.distance > min_gap && (is_over || self.is_on_one && gap.normal.y >= self.walkable)
    }
}
