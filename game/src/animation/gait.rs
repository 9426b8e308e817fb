//! Blends walking clips by direction and speed, in step with each other and with the ground.

use super::{
    layer::Playback,
    stride::{measure, Plant, Stride},
};
use crate::{
    nodes::yaw_of,
    prelude::*,
    smoothing::{ease, wrap_degrees},
};
use fyrox::{
    core::uuid::Uuid,
    scene::animation::{
        absm::prelude::{Parameter, PoseNode, PoseWeight},
        prelude::AnimationSignal,
        Animation,
    },
};

/// Clips that travel within this many degrees of each other are speeds of one direction.
const SAME_DIRECTION: f32 = 20.0;
/// Another direction takes over once it is this many degrees nearer than the one playing.
const LOYALTY: f32 = 8.0;
/// The hips turn at most this many degrees from a clip's direction toward the real one.
const MOST_TWIST: f32 = 45.0;
/// Where between two clips' speeds the faster starts to come in, and has taken over.
const MIX_FROM: f32 = 0.15;
const MIX_TO: f32 = 0.6;
/// A clip with less weight than this is not played.
const NEGLIGIBLE: f32 = 1e-3;
/// Opposed clips cancel while the direction reverses, but the legs must not race to make up for it.
const LEAST_TRAVEL: f32 = 0.6;

struct Clip {
    animation: Handle<Animation>,
    parameter: String,
    stride: Stride,
    speed: f32,
    weight: f32,
}

/// The clips of one direction, slowest first.
struct Spoke {
    yaw: f32,
    clips: Vec<usize>,
}

/// Where one foot is in its cycle.
#[derive(Clone, Copy)]
pub(super) struct Footfall {
    pub planted: bool,
    /// How far through its swing it is, from 0 to 1.
    pub swung: f32,
    /// Where it will next be planted, from where the character is now and in its space.
    pub landing: Vec3,
}

/// A clip that loops.
#[derive(Clone, Copy)]
pub(super) struct Cycle {
    pub clip: Handle<Animation>,
    pub seconds: f32,
    /// The metres that it covers, which is 0 on the spot.
    pub travel: f32,
}

pub(super) struct Gait {
    clips: Vec<Clip>,
    spokes: Vec<Spoke>,
    /// The direction that it last played.
    pub spoke: usize,
}

impl Gait {
    /// Reads the state's blend, if it is one, and gives each clip its footstep signals.
    pub fn of_state(
        playback: &mut Playback,
        layer: usize,
        state: &str,
        signal: &str,
        mut measure_in: Measurer,
    ) -> Option<Self> {
        let layer = &playback.machine.layers()[layer];
        let root = layer.find_state_by_name_ref(state)?.1.root;
        let Ok(PoseNode::BlendAnimations(blend)) = layer.nodes().try_borrow(root) else { return None };
        let mut clips = Vec::new();
        for source in &blend.pose_sources {
            let (PoseWeight::Parameter(parameter), Ok(PoseNode::PlayAnimation(player))) =
                (&source.weight, layer.nodes().try_borrow(source.pose_source))
            else {
                continue;
            };
            let Some(animation) = playback.clips.try_get_mut(player.animation).ok().filter(|clip| clip.length() > 0.0)
            else {
                continue;
            };
            let stride = measure_in.stride(animation.set_loop(true));
            add_footsteps(animation, &stride, signal);
            let speed = stride.travel.norm() / animation.length();
            clips.push(Clip { animation: player.animation, parameter: parameter.clone(), stride, speed, weight: 0.0 });
        }
        let mut by_speed: Vec<usize> = (0..clips.len()).collect();
        by_speed.sort_by(|a, b| clips[*a].speed.total_cmp(&clips[*b].speed));
        let mut spokes: Vec<Spoke> = Vec::new();
        for index in by_speed {
            let yaw = yaw_of(clips[index].stride.travel);
            match spokes.iter_mut().find(|spoke| wrap_degrees(spoke.yaw - yaw).abs() < SAME_DIRECTION) {
                Some(spoke) => spoke.clips.push(index),
                None => spokes.push(Spoke { yaw, clips: vec![index] }),
            }
        }
        (!clips.is_empty()).then_some(Self { spoke: 0, clips, spokes })
    }

    /// Moves the weights `closing` of the way to those for a velocity in the character's space.
    /// Returns the degrees that the hips must turn to make up the rest of its direction.
    ///
    /// Only the nearest direction plays: a lasting blend of a forward and a backward stride skates.
    pub fn weigh(&mut self, velocity: Vec3, closing: f32) -> f32 {
        let (yaw, speed) = (yaw_of(velocity), velocity.norm());
        let miss = |spoke: usize| wrap_degrees(yaw - self.spokes[spoke].yaw);
        let reluctance = |spoke: usize| miss(spoke).abs() + if spoke == self.spoke { 0.0 } else { LOYALTY };
        let nearest =
            (0..self.spokes.len()).min_by(|a, b| reluctance(*a).total_cmp(&reluctance(*b))).unwrap_or_default();
        let (twist, ladder) = (miss(nearest).clamp(-MOST_TWIST, MOST_TWIST), &self.spokes[nearest].clips);
        let above = ladder.partition_point(|clip| self.clips[*clip].speed < speed);
        let (slow, fast) = (ladder[above.saturating_sub(1)], ladder[above.min(ladder.len() - 1)]);
        let span = (self.clips[fast].speed - self.clips[slow].speed).max(f32::EPSILON);
        // A walk and a run differ in kind, so they mix only round the middle of the span.
        let fast_share = ease(((speed - self.clips[slow].speed) / span - MIX_FROM) / (MIX_TO - MIX_FROM));
        let closing = if self.clips.iter().all(|clip| clip.weight == 0.0) { 1.0 } else { closing };
        for (index, clip) in self.clips.iter_mut().enumerate() {
            let target = f32::from(index == slow) * (1.0 - fast_share) + f32::from(index == fast) * fast_share;
            clip.weight += (target - clip.weight) * closing;
        }
        self.spoke = nearest;
        twist
    }

    fn mean<T: std::iter::Sum + std::ops::Mul<f32, Output = T>>(&self, value: impl Fn(&Stride) -> T) -> T {
        self.clips.iter().map(|clip| value(&clip.stride) * clip.weight).sum()
    }

    /// The cycles a second that match the stride to a speed over the ground.
    pub fn cadence(&self, speed: f32) -> f32 {
        let travel =
            self.mean(|stride| stride.travel).norm().max(LEAST_TRAVEL * self.mean(|stride| stride.travel.norm()));
        if travel > f32::EPSILON {
            speed / travel
        } else {
            0.0
        }
    }

    /// Phase 0 is the middle of the left foot's plant, wherever each clip has that.
    pub fn play(&self, playback: &mut Playback, phase: f32, cadence: f32) {
        let mut total = 0.0;
        for clip in &self.clips {
            let weight = if clip.weight > NEGLIGIBLE { clip.weight } else { 0.0 };
            total += weight;
            // The engine blends each pose over those before it, so it needs its share of the sum so far.
            playback.machine.set_parameter(&clip.parameter, Parameter::Weight(weight / total.max(NEGLIGIBLE)));
            if let Ok(animation) = playback.clips.try_get_mut(clip.animation) {
                let (start, length) = (animation.time_slice().start, animation.length());
                let time = start + length * (phase + clip.stride.plants[0].middle).fract();
                animation.set_enabled(weight > 0.0).set_speed(cadence * length).set_time_position(time);
            }
        }
    }

    pub fn weights(&self) -> Vec<f32> {
        self.clips.iter().map(|clip| clip.weight).collect()
    }

    /// Blends as it did when saved, as it may be fading out and never be weighed again.
    pub fn resume(&mut self, playback: &mut Playback, spoke: usize, weights: &[f32]) {
        self.spoke = spoke;
        self.clips.iter_mut().zip(weights).for_each(|(clip, weight)| clip.weight = *weight);
        self.play(playback, 0.0, 0.0);
    }

    /// The clips that go ahead.
    pub fn forward(&self) -> impl Iterator<Item = Cycle> + '_ {
        let ahead =
            self.clips.iter().filter(|clip| clip.speed > 0.0 && yaw_of(clip.stride.travel).abs() < SAME_DIRECTION);
        ahead.map(|clip| Cycle {
            clip: clip.animation,
            seconds: clip.stride.travel.norm() / clip.speed,
            travel: clip.stride.travel.norm(),
        })
    }

    pub fn has(&self, animation: Handle<Animation>) -> bool {
        self.clips.iter().any(|clip| clip.animation == animation)
    }

    /// The clip whose signals count.
    pub fn leader(&self) -> Handle<Animation> {
        self.clips.iter().max_by(|a, b| a.weight.total_cmp(&b.weight)).map_or(Handle::NONE, |clip| clip.animation)
    }

    pub fn footfall(&self, foot: usize, phase: f32) -> Footfall {
        let plant = Plant {
            middle: self.mean(|stride| (stride.plants[foot].middle - stride.plants[0].middle).rem_euclid(1.0)),
            // A blend is flat on the ground for little longer than its briefest clip is.
            half: 1.0 / self.mean(|stride| 1.0 / stride.plants[foot].half),
            spot: self.mean(|stride| stride.plants[foot].spot),
        };
        let since_middle = (phase - plant.middle).rem_euclid(1.0);
        let swung = (since_middle - plant.half) / (1.0 - 2.0 * plant.half).max(f32::EPSILON);
        let landing = plant.spot + self.mean(|stride| stride.travel) * (1.0 - since_middle);
        Footfall { planted: !(0.0..=1.0).contains(&swung), swung, landing }
    }
}

/// The skeleton that strides are measured on.
pub(super) struct Measurer<'a> {
    pub graph: &'a mut Graph,
    pub character: Handle<Node>,
    pub feet: [Handle<Node>; 2],
}

impl Measurer<'_> {
    fn stride(&mut self, clip: &mut Animation) -> Stride {
        measure(self.graph, clip, self.character, self.feet)
    }
}

fn add_footsteps(clip: &mut Animation, stride: &Stride, name: &str) {
    if clip.find_signal_by_name_ref(name).is_some() {
        return;
    }
    for plant in stride.plants {
        // The engine skips a signal just after the loop point, but sees its twin one cycle on.
        for cycle in [0.0, 1.0] {
            let time = clip.time_slice().start + clip.length() * ((plant.middle - plant.half).rem_euclid(1.0) + cycle);
            clip.add_signal(AnimationSignal::new(Uuid::nil(), name, time));
        }
    }
}
