//! Blends walking clips by direction and speed, in step with each other and with the ground.

use super::{
    armature::{Armature, Chain},
    clip_info::ClipInfo,
    layer::Playback,
};
use crate::{
    prelude::*,
    support::nodes::yaw_of,
    support::smoothing::{ease, wrap_degrees},
};
use fyrox::{
    core::uuid::Uuid,
    scene::animation::{
        absm::prelude::{MachineLayer, Parameter, PoseNode, PoseWeight},
        prelude::AnimationSignal,
        Animation,
    },
};

/// Clips that travel within this many degrees of each other are speeds of one direction.
const SAME_DIRECTION: f32 = 20.0;
/// Another direction takes over once it is this many degrees nearer than the one playing.
const LOYALTY: f32 = 8.0;
/// The hips turn at most this many degrees from a clip's direction toward the real one.
const MAX_TWIST: f32 = 45.0;
/// Where between two clips' speeds the faster starts to come in, and has taken over.
const MIX_FROM: f32 = 0.15;
const MIX_TO: f32 = 0.6;
/// A clip with less weight than this is not played.
const NEGLIGIBLE: f32 = 1e-3;
/// Opposed clips cancel while the direction reverses, but the legs must not race to make up for it.
const LEAST_TRAVEL: f32 = 0.6;

/// The part of a cycle in which one foot is planted.
#[derive(Clone, Copy)]
struct Plant {
    /// Its middle and half its length, as shares of the cycle.
    middle: f32,
    half: f32,
    /// Where the ankle is at the middle, in the character's space.
    spot: Vec3,
}

struct Stride {
    /// The ground covered in one cycle, in the character's space.
    travel: Vec3,
    plants: [Plant; 2],
}

impl Stride {
    /// Finds how a walking clip covers the ground, so that nobody has to type its speed in.
    fn measure(clip: &ClipInfo, armature: &Armature, feet: [usize; 2]) -> Self {
        let mut legs = feet.map(|foot| armature.chain_to(foot));
        let stride = surefoot_kinematics::Stride::measure(|share| {
            legs.each_mut().map(|leg| {
                clip.pose(leg, clip.length * share.rem_euclid(1.0));
                leg.point(Vec3::zeros()).into()
            })
        });
        let plants = stride.plants.map(|it| Plant { middle: it.middle, half: it.half, spot: it.spot.into() });
        Self { travel: stride.travel.into(), plants }
    }
}

struct Clip {
    /// Its place in the `ClipSet`.
    index: usize,
    parameter: String,
    stride: Stride,
    speed: f32,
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
}

/// How a character mixes the clips of a [`Gait`] just now.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Mix {
    weights: Vec<f32>,
    /// The direction that it last played.
    spoke: u16,
}

impl Gait {
    /// Reads the state's blend, if it is one.
    pub fn of_state(
        layer: &MachineLayer,
        state: &str,
        all: &[ClipInfo],
        armature: &Armature,
        feet: [usize; 2],
    ) -> Option<Self> {
        let root = layer.find_state_by_name_ref(state)?.1.root;
        let Ok(PoseNode::BlendAnimations(blend)) = layer.nodes().try_borrow(root) else { return None };
        let mut clips = Vec::new();
        for source in &blend.pose_sources {
            let (PoseWeight::Parameter(parameter), Ok(PoseNode::PlayAnimation(player))) =
                (&source.weight, layer.nodes().try_borrow(source.pose_source))
            else {
                continue;
            };
            let Some(index) = all.iter().position(|clip| clip.handle == player.animation && clip.length > 0.0) else {
                continue;
            };
            let stride = Stride::measure(&all[index], armature, feet);
            let speed = stride.travel.norm() / all[index].length;
            clips.push(Clip { index, parameter: parameter.clone(), stride, speed });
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
        (!clips.is_empty()).then_some(Self { clips, spokes })
    }

    /// Has a character's own copies of the clips loop, and gives each its footstep signals.
    pub fn prepare(&self, playback: &mut Playback, all: &[ClipInfo], signal: &str) {
        for clip in &self.clips {
            if let Ok(animation) = playback.clips.try_get_mut(all[clip.index].handle) {
                add_footsteps(animation.set_loop(true), &clip.stride, signal);
            }
        }
    }

    /// Moves the weights `closing` of the way to those for a velocity in the character's space.
    /// Returns the degrees that the hips must turn to make up the rest of its direction.
    ///
    /// Only the nearest direction plays: a lasting blend of a forward and a backward stride skates.
    pub fn weigh(&self, mix: &mut Mix, velocity: Vec3, closing: f32) -> f32 {
        let (yaw, speed) = (yaw_of(velocity), velocity.norm());
        let miss = |spoke: usize| wrap_degrees(yaw - self.spokes[spoke].yaw);
        let reluctance = |spoke: usize| miss(spoke).abs() + if spoke == usize::from(mix.spoke) { 0.0 } else { LOYALTY };
        let nearest =
            (0..self.spokes.len()).min_by(|a, b| reluctance(*a).total_cmp(&reluctance(*b))).unwrap_or_default();
        let (twist, ladder) = (miss(nearest).clamp(-MAX_TWIST, MAX_TWIST), &self.spokes[nearest].clips);
        let above = ladder.partition_point(|clip| self.clips[*clip].speed < speed);
        let (slow, fast) = (ladder[above.saturating_sub(1)], ladder[above.min(ladder.len() - 1)]);
        let span = (self.clips[fast].speed - self.clips[slow].speed).max(f32::EPSILON);
        // A walk and a run differ in kind, so they mix only round the middle of the span.
        let fast_share = ease(((speed - self.clips[slow].speed) / span - MIX_FROM) / (MIX_TO - MIX_FROM));
        let closing = if mix.weights.len() == self.clips.len() { closing } else { 1.0 };
        mix.weights.resize(self.clips.len(), 0.0);
        for (index, weight) in mix.weights.iter_mut().enumerate() {
            let target = f32::from(index == slow) * (1.0 - fast_share) + f32::from(index == fast) * fast_share;
            *weight += (target - *weight) * closing;
            if target == 0.0 && *weight < NEGLIGIBLE {
                *weight = 0.0;
            }
        }
        mix.spoke = nearest as u16;
        twist
    }

    fn mixed<'a>(&'a self, mix: &'a Mix) -> impl Iterator<Item = (&'a Clip, f32)> {
        self.clips.iter().zip(mix.weights.iter().copied())
    }

    fn mean<T: std::iter::Sum + std::ops::Mul<f32, Output = T>>(&self, mix: &Mix, value: impl Fn(&Stride) -> T) -> T {
        self.mixed(mix).map(|(clip, weight)| value(&clip.stride) * weight).sum()
    }

    /// The cycles a second that match the stride to a speed over the ground.
    pub fn cadence(&self, mix: &Mix, speed: f32) -> f32 {
        let travel = self.mean(mix, |stride| stride.travel).norm();
        let travel = travel.max(LEAST_TRAVEL * self.mean(mix, |stride| stride.travel.norm()));
        if travel > f32::EPSILON {
            speed / travel
        } else {
            0.0
        }
    }

    /// Each clip, its seconds at a phase, and its share of the weights up to it: poses are blended over those before.
    /// Phase 0 is the middle of the left foot's plant, wherever each clip has that.
    fn blends<'a>(
        &'a self,
        mix: &'a Mix,
        all: &'a [ClipInfo],
        phase: f32,
    ) -> impl Iterator<Item = (&'a Clip, f32, f32)> {
        let mut total = 0.0;
        self.mixed(mix).map(move |(clip, weight)| {
            total += weight;
            (clip, clip.time_at(all, phase), weight / total.max(f32::MIN_POSITIVE))
        })
    }

    pub fn pose<'a>(&self, mix: &Mix, all: &[ClipInfo], rest: &Chain<'a>, phase: f32) -> Chain<'a> {
        let (mut chain, mut next) = (rest.clone(), rest.clone());
        for (clip, time, share) in self.blends(mix, all, phase).filter(|(.., share)| *share > 0.0) {
            all[clip.index].pose(&mut next, time);
            for (local, next) in chain.locals.iter_mut().zip(&next.locals) {
                *local = local.toward(*next, share);
            }
        }
        chain
    }

    pub fn play(&self, mix: &Mix, all: &[ClipInfo], playback: &mut Playback, phase: f32, cadence: f32) {
        for (clip, time, share) in self.blends(mix, all, phase) {
            let info = &all[clip.index];
            playback.machine.set_parameter(&clip.parameter, Parameter::Weight(share));
            if let Ok(animation) = playback.clips.try_get_mut(info.handle) {
                animation
                    .set_enabled(share > 0.0)
                    .set_speed(cadence * info.length)
                    .set_time_position(info.start + time);
            }
        }
    }

    /// The clips that go ahead.
    pub fn forward<'a>(&'a self, all: &'a [ClipInfo]) -> impl Iterator<Item = Cycle> + 'a {
        let ahead =
            self.clips.iter().filter(|clip| clip.speed > 0.0 && yaw_of(clip.stride.travel).abs() < SAME_DIRECTION);
        ahead.map(|clip| Cycle {
            clip: all[clip.index].handle,
            seconds: all[clip.index].length,
            travel: clip.stride.travel.norm(),
        })
    }

    pub fn clips(&self) -> impl Iterator<Item = usize> + '_ {
        self.clips.iter().map(|clip| clip.index)
    }

    /// The clip whose signals count, and its seconds at a phase.
    pub fn leader(&self, mix: &Mix, all: &[ClipInfo], phase: f32) -> Option<(Handle<Animation>, f32)> {
        let (clip, _) = self.mixed(mix).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some((all[clip.index].handle, clip.time_at(all, phase)))
    }

    pub fn footfall(&self, mix: &Mix, foot: usize, phase: f32) -> Footfall {
        let plant = Plant {
            middle: self.mean(mix, |stride| (stride.plants[foot].middle - stride.plants[0].middle).rem_euclid(1.0)),
            // A blend is flat on the ground for little longer than its briefest clip is.
            half: 1.0 / self.mean(mix, |stride| 1.0 / stride.plants[foot].half),
            spot: self.mean(mix, |stride| stride.plants[foot].spot),
        };
        let since_middle = (phase - plant.middle).rem_euclid(1.0);
        let swung = (since_middle - plant.half) / (1.0 - 2.0 * plant.half).max(f32::EPSILON);
        let landing = plant.spot + self.mean(mix, |stride| stride.travel) * (1.0 - since_middle);
        Footfall { planted: !(0.0..=1.0).contains(&swung), swung, landing }
    }
}

impl Clip {
    fn time_at(&self, all: &[ClipInfo], phase: f32) -> f32 {
        all[self.index].length * (phase + self.stride.plants[0].middle).fract()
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
