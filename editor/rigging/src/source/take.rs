//! A clip as the user's file has it.

use super::node::{Node, Transform};
use crate::error::{item, Problem, Result};
use glam::{Quat, Vec3, Vec4};

#[derive(Clone, Copy, PartialEq)]
pub enum Property {
    Position,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Interpolation {
    Step,
    Linear,
    /// Each key has three values: the tangent in, the value and the tangent out.
    Cubic,
}

pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    pub times: Vec<f32>,
    pub values: Vec<Vec4>,
}

pub struct Take {
    pub name: String,
    pub channels: Vec<Channel>,
    /// Its track on the root motion node, along the world's axes.
    pub travel: Option<Channel>,
}

pub fn rotation(value: Vec4) -> Quat {
    value.try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

impl Channel {
    fn values_per_key(&self) -> usize {
        if self.interpolation == Interpolation::Cubic {
            3
        } else {
            1
        }
    }

    fn at(&self, time: f32) -> Vec4 {
        let value = |key: usize| self.values[key * self.values_per_key() + self.values_per_key() / 2];
        let next = self.times.partition_point(|&key| key <= time);
        let last = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(last);
        }
        let span = self.times[next] - self.times[last];
        let (t, from, to) = ((time - self.times[last]) / span, value(last), value(next));
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear if self.property == Property::Rotation => {
                rotation(from).slerp(rotation(to), t).into()
            }
            Interpolation::Linear => from.lerp(to, t),
            Interpolation::Cubic => {
                let (leaving, arriving) = (self.values[last * 3 + 2] * span, self.values[next * 3] * span);
                from.lerp(to, t * t * (3.0 - 2.0 * t)) + (leaving * (1.0 - t) - arriving * t) * t * (1.0 - t)
            }
        }
    }
}

impl Take {
    pub(super) fn check(&self, nodes: &[Node]) -> Result<()> {
        for channel in &self.channels {
            item(nodes, channel.node, "node")?;
            let Channel { times, values, .. } = channel;
            let is_whole = !times.is_empty() && values.len() == times.len() * channel.values_per_key();
            let is_finite = times.iter().all(|time| time.is_finite()) && values.iter().all(|value| value.is_finite());
            if !(is_whole && is_finite && times.is_sorted()) {
                return Err(Problem::damaged(format!(
                    "the keys of the clip {} are incomplete or out of order",
                    self.name
                )));
            }
        }
        Ok(())
    }

    /// Exporters often put the first key a frame after zero.
    pub fn start(&self) -> f32 {
        self.channels.iter().map(|channel| channel.times[0]).fold(f32::INFINITY, f32::min)
    }

    pub fn seconds(&self) -> f32 {
        let ends = self.channels.iter().map(|channel| channel.times[channel.times.len() - 1]);
        ends.fold(f32::NEG_INFINITY, f32::max) - self.start()
    }

    /// How far its root motion track has gone, a share of the way through.
    pub fn travelled(&self, share: f32) -> Vec3 {
        let (start, seconds) = (self.start(), self.seconds() * share);
        self.travel.as_ref().map_or(Vec3::ZERO, |track| (track.at(start + seconds) - track.at(start)).truncate())
    }

    pub(super) fn apply(&self, share: f32, locals: &mut [Transform]) {
        let time = self.start() + self.seconds() * share;
        for channel in &self.channels {
            let (local, value) = (&mut locals[channel.node], channel.at(time));
            match channel.property {
                Property::Position => local.position = value.truncate(),
                Property::Rotation => local.rotation = rotation(value),
                Property::Scale => local.scale = value.truncate(),
            }
        }
    }
}
