//! Measures how a walking clip covers the ground, so that nobody has to type its speed in.

use crate::{nodes::flat, prelude::*};
use fyrox::scene::animation::{Animation, AnimationPoseExt};
use std::f32::consts::TAU;

const SAMPLES: usize = 60;
/// An ankle within this many metres of its lowest may be bearing weight.
const LOW: f32 = 0.025;
/// A foot that bears weight moves within this share of the ground's velocity.
const STEADY: f32 = 0.5;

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
    let mut paths = [[Vec3::zeros(); SAMPLES]; 2];
    for sample in 0..SAMPLES {
        clip.set_time_position(clip.time_slice().start + clip.length() * sample as f32 / SAMPLES as f32).tick(0.0);
        clip.pose().apply(graph);
        for (path, foot) in paths.iter_mut().zip(feet) {
            path[sample] = to_local * (graph.world_position(foot) - origin);
        }
    }
    let [(left, left_travel), (right, right_travel)] = paths.map(|path| plant_of(&path));
    Stride { travel: (left_travel + right_travel) / 2.0, plants: [left, right] }
}

fn plant_of(path: &[Vec3; SAMPLES]) -> (Plant, Vec3) {
    let lowest = path.iter().map(|point| point.y).fold(f32::INFINITY, f32::min);
    let next = |sample: usize| path[(sample + 1) % SAMPLES];
    let travel = |sample: usize| flat(path[sample] - next(sample)) * SAMPLES as f32;
    let low: Vec<usize> = (0..SAMPLES).filter(|&sample| path[sample].y.max(next(sample).y) <= lowest + LOW).collect();
    // The median ignores the ends of the swing, where the foot skims low but the other way.
    let median = |axis: usize| {
        let mut values: Vec<f32> = low.iter().map(|&sample| travel(sample)[axis]).collect();
        values.sort_by(f32::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or_default()
    };
    let typical = Vec3::new(median(0), 0.0, median(2));
    let planted: Vec<usize> =
        low.iter().copied().filter(|&sample| (travel(sample) - typical).norm() <= STEADY * typical.norm()).collect();

    let on_circle = |&sample: &usize| {
        let angle = TAU * (sample as f32 + 0.5) / SAMPLES as f32;
        Vec2::new(angle.cos(), angle.sin())
    };
    let centre: Vec2 = planted.iter().map(on_circle).sum();
    let middle = (centre.y.atan2(centre.x) / TAU).rem_euclid(1.0);
    let count = planted.len().max(1) as f32;
    let plant =
        Plant { middle, half: count / 2.0 / SAMPLES as f32, spot: path[(middle * SAMPLES as f32) as usize % SAMPLES] };
    (plant, planted.iter().map(|&sample| travel(sample)).sum::<Vec3>() / count)
}
