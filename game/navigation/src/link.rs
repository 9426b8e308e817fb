//! A way from one place on the mesh to another that is not a walk.

use parry3d::math::Vector;
use serde::{Deserialize, Serialize};

/// How a [`Link`] is crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkKind {
    /// By walking off a ledge.
    Drop,
    /// By jumping up, across or over something.
    Jump,
    /// By climbing up or down.
    Ladder,
}

/// A one-way crossing between two points on the mesh.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// How it is crossed.
    pub kind: LinkKind,
    /// Where it starts.
    #[serde(with = "crate::as_floats")]
    pub from: Vector,
    /// Where it ends.
    #[serde(with = "crate::as_floats")]
    pub to: Vector,
}

impl Link {
    /// The least that a link costs beyond its length, in radii of the agent.
    pub(crate) const BASE_COST: f32 = 6.0;

    /// The length of a walk that is just as good.
    pub(crate) fn cost(&self, radius: f32) -> f32 {
        let (length, base_cost) = (self.from.distance(self.to), Self::BASE_COST * radius);
        match self.kind {
            LinkKind::Drop => length + base_cost,
            LinkKind::Jump => length + 1.5 * base_cost,
            LinkKind::Ladder => 2.0 * length + base_cost,
        }
    }
}
