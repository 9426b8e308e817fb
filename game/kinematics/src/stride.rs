//! Measures how a walking clip covers the ground, so that nobody has to type its speed in.

use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

const SAMPLES: usize = 60;
/// An ankle within this many metres of its lowest may be bearing weight.
const LOW: f32 = 0.025;
/// A foot that bears weight moves within this share of the ground's velocity.
const STEADY: f32 = 0.5;

/// The part of a cycle in which one foot is planted.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Plant {
    /// Its middle, as a share of the cycle.
    pub middle: f32,
    /// Half its length, as a share of the cycle.
    pub half: f32,
    /// Where the ankle is at the middle.
    pub spot: [f32; 3],
}

/// How one cycle of a clip that stays in place would cover the ground.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Stride {
    /// The ground covered in the cycle.
    pub travel: [f32; 3],
    /// For each foot, in the order that they were given.
    pub plants: [Plant; 2],
}

impl Stride {
    /// `ankles` gives both, in the character's space, at rising shares of the cycle from 0 to just under 1.
    pub fn measure(mut ankles: impl FnMut(f32) -> [[f32; 3]; 2]) -> Self {
        let samples: [_; SAMPLES] = std::array::from_fn(|sample| ankles(sample as f32 / SAMPLES as f32));
        let [(left, left_travel), (right, right_travel)] =
            [0, 1].map(|foot| plant_of(&samples.map(|both| both[foot].into())));
        Self { travel: ((left_travel + right_travel) / 2.0).into(), plants: [left, right] }
    }
}

fn plant_of(path: &[Vec3; SAMPLES]) -> (Plant, Vec3) {
    let lowest = path.iter().map(|point| point.y).fold(f32::INFINITY, f32::min);
    let next = |sample: usize| path[(sample + 1) % SAMPLES];
    let travel = |sample: usize| (path[sample] - next(sample)).with_y(0.0) * SAMPLES as f32;
    let low: Vec<usize> = (0..SAMPLES).filter(|&sample| path[sample].y.max(next(sample).y) <= lowest + LOW).collect();
    // The median ignores the ends of the swing, where the foot skims low but the other way.
    let median = |axis: usize| {
        let mut values: Vec<f32> = low.iter().map(|&sample| travel(sample)[axis]).collect();
        values.sort_by(f32::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or_default()
    };
    let typical = Vec3::new(median(0), 0.0, median(2));
    let planted: Vec<usize> = low
        .iter()
        .copied()
        .filter(|&sample| (travel(sample) - typical).length() <= STEADY * typical.length())
        .collect();

    let on_circle = |&sample: &usize| {
        let angle = TAU * (sample as f32 + 0.5) / SAMPLES as f32;
        Vec2::new(angle.cos(), angle.sin())
    };
    let centre: Vec2 = planted.iter().map(on_circle).sum();
    let middle = (centre.y.atan2(centre.x) / TAU).rem_euclid(1.0);
    let count = planted.len().max(1) as f32;
    let plant = Plant {
        middle,
        half: count / 2.0 / SAMPLES as f32,
        spot: path[(middle * SAMPLES as f32) as usize % SAMPLES].into(),
    };
    (plant, planted.iter().map(|&sample| travel(sample)).sum::<Vec3>() / count)
}
