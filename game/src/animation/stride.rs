//! Measures how a walking clip covers the ground, so that nobody has to type its speed in.

use crate::prelude::*;
use fyrox::scene::animation::{Animation, AnimationPoseExt};

/// The part of a cycle in which one foot is planted.
#[derive(Clone, Copy, Default)]
pub(super) struct Plant {
    /// Its middle, as a share of the cycle.
    pub middle: f32,
    /// Half its length, as a share of the cycle.
    pub half: f32,
    /// Where the ankle is at the middle, in the character's space.
    pub spot: Vec3,
}

pub(super) struct Stride {
    /// The ground covered in one cycle, in the character's space.
    pub travel: Vec3,
    pub plants: [Plant; 2],
}

/// Poses the skeleton as it goes; the caller poses it again afterwards.
pub(super) fn measure(
    graph: &mut Graph,
    clip: &mut Animation,
    character: Handle<Node>,
    feet: [Handle<Node>; 2],
) -> Stride {
    let (origin, to_local) = (graph.world_position(character), graph.world_rotation(character).inverse());
    let stride = surefoot_kinematics::Stride::measure(|share| {
        clip.set_time_position(clip.time_slice().start + clip.length() * share).tick(0.0);
        clip.pose().apply(graph);
        feet.map(|foot| (to_local * (graph.world_position(foot) - origin)).into())
    });
    let plants = stride.plants.map(|plant| Plant { middle: plant.middle, half: plant.half, spot: plant.spot.into() });
    Stride { travel: stride.travel.into(), plants }
}
