//! The tile that is being linked, and what is around it.

use crate::ground::{polygon::Spot, Ground};
use crate::link::{Link, LinkKind};
use crate::{agent::Agent, bake::Collider, layout::Area};

/// Links whose ends are this near each other, in radii, are the same.
const SAME: f32 = 2.0;

pub struct Site<'a> {
    pub ground: &'a mut Ground,
    pub agent: Agent,
    pub area: Area,
    pub colliders: &'a [Collider],
}

impl Site<'_> {
    pub fn has_link(&self, from: Spot, to: Spot) -> bool {
        let (graph, near) = (&self.ground.graph, SAME * self.agent.radius);
        let mut links = graph.polygon(from.polygon).exits.iter().filter_map(|&exit| graph.corner(exit).link);
        links.any(|(link, _)| link.from.distance(from.at) < near && link.to.distance(to.at) < near)
    }

    pub fn link(&mut self, kind: LinkKind, from: Spot, to: Spot) {
        self.ground.graph.add_link(Link { kind, from: from.at, to: to.at }, from.polygon, to.polygon);
    }
}
