//! The travel that a file keeps apart from its bones, as the kit's own models do.

use super::{Channel, Property, Source};
use crate::kit::ROOT_MOTION;
use glam::Mat4;

impl Source {
    /// A bone of that name is only a bone.
    pub(super) fn root_motion(&self) -> Option<usize> {
        let node = self.nodes.iter().position(|node| node.name == ROOT_MOTION)?;
        let is_parent = self.nodes.iter().any(|other| other.parent == Some(node));
        let deforms = self.parts.iter().flat_map(|part| &part.binds).any(|bind| bind.node == node);
        (!is_parent && !deforms).then_some(node)
    }

    /// A take has its own copy, as it may be adopted by a model that has no such node.
    pub(super) fn find_travel(&mut self) {
        let Some(node) = self.root_motion() else { return };
        let above = self.nodes[node].parent.map_or(Mat4::IDENTITY, |parent| self.rest()[parent]);
        for take in &mut self.takes {
            let track = take.channels.iter().find(|it| it.node == node && it.property == Property::Position);
            take.travel = track.map(|track| Channel {
                values: track.values.iter().map(|value| above * value.with_w(0.0)).collect(),
                times: track.times.clone(),
                ..*track
            });
        }
    }
}
