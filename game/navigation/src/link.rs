//! A way from one place on the mesh to another that is not a walk.

use crate::pack::{pack_enum, pack_struct, Pack};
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
    /// Where a ladder is taken. None for other kinds, and in a mesh that was saved without it.
    pub rungs: Option<Rungs>,
}

/// Where the ladder of a [`Link`] is. The link's ends are on floors: under the climber, beyond the ladder or beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rungs {
    /// The middle of the ladder, at the height of the link's start.
    pub at: Vector,
    /// The level direction in which the climber faces.
    pub facing: Vector,
}

pack_struct!(Rungs { at, facing });

/// Comes before the rungs of a link that has them. It is no kind's tag, so saves without rungs are still read.
const WITH_RUNGS: u8 = 3;

impl Pack for Link {
    fn pack(&self, out: &mut Vec<u8>) {
        if let Some(rungs) = self.rungs {
            out.push(WITH_RUNGS);
            rungs.pack(out);
        }
        self.kind.pack(out);
        self.from.pack(out);
        self.to.pack(out);
    }

    fn unpack(bytes: &mut &[u8]) -> Option<Self> {
        let mut rungs = None;
        if let Some(rest) = bytes.strip_prefix(&[WITH_RUNGS]) {
            *bytes = rest;
            rungs = Some(Rungs::unpack(bytes)?);
        }
        Some(Self { kind: LinkKind::unpack(bytes)?, from: Vector::unpack(bytes)?, to: Vector::unpack(bytes)?, rungs })
    }
}

impl Link {
    /// The least that a link costs beyond its length, in radii of the agent.
    pub(crate) const TOLL: f32 = 6.0;

    /// A link from one point to another.
    pub fn new(kind: LinkKind, from: Vector, to: Vector) -> Self {
        Self { kind, from, to, rungs: None }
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
