//! A way from one place on the mesh to another that is not a walk.

use crate::pack::{pack_enum, pack_struct};
use parry3d::math::Vector;

/// How a [`Link`] is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    /// By walking off a ledge.
    Drop,
    /// By jumping up, across or over something.
    Jump,
    /// By climbing up or down.
    Ladder,
}

pack_enum!(LinkKind { 0: Drop, 1: Jump, 2: Ladder });

/// A one-way crossing between two points on the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// How it is crossed.
    pub kind: LinkKind,
    /// Where it starts.
    pub from: Vector,
    /// Where it ends.
    pub to: Vector,
}

pack_struct!(Link { kind, from, to });

impl Link {
    /// The least that a link costs beyond its length, in radii of the agent.
    pub(crate) const TOLL: f32 = 6.0;

    /// A link from one point to another.
    pub fn new(kind: LinkKind, from: Vector, to: Vector) -> Self {
        Self { kind, from, to }
    }

    /// The length of a walk that is just as good.
    pub(crate) fn cost(&self, radius: f32) -> f32 {
        let (length, toll) = (self.from.distance(self.to), Self::TOLL * radius);
        match self.kind {
            LinkKind::Drop => length + toll,
            LinkKind::Jump => length + 1.5 * toll,
            LinkKind::Ladder => 2.0 * length + toll,
        }
    }
}
