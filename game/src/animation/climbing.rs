//! Puts the hands on an edge, and hands and feet on a ladder's rungs. Each stays put, and catches up in its turn.

use super::{
    limb::{Limb, MAX_STRAY},
    pull::{needed_shift, GRAB_TIME, RELEASE_TIME},
    torso::Arm,
};
use crate::{
    character::Handhold,
    prelude::*,
    support::smoothing::{closing, ease, fade, lerp},
};
use std::f32::consts::PI;

/// A limb moves on once the body has left it this far behind: in rungs, and along an edge in arm lengths.
const RUNG_SLACK: f32 = 0.75;
const EDGE_SLACK: f32 = 0.25;
/// Seconds for a limb to move on.
const MOVE_TIME: f32 = 0.11;
/// In limb lengths: how far a moving limb comes away, and where the ankle is from its rung, outward and upward.
const ARC: f32 = 0.1;
const ANKLE: Vec2 = Vec2::new(0.13, 0.09);
/// A greater change of `travel` in one tick, in metres, is the next piece of a ladder.
const NEXT_PIECE: f32 = 0.6;

/// Places along the line, measured as `Handhold::travel` is.
#[derive(Clone, Copy)]
struct Grip {
    from: f32,
    to: f32,
    progress: f32,
}

impl Grip {
    fn at(place: f32) -> Self {
        Self { from: place, to: place, progress: 1.0 }
    }
}

#[derive(Default)]
pub(super) struct Climbing {
    last: Option<Handhold>,
    /// The hands and then the feet, left before right.
    grips: [Option<Grip>; 4],
    weight: f32,
    /// From the clip's places to the held ones.
    offsets: [Vec3; 4],
}

impl Climbing {
    /// Returns where a limb that the clip has at `played` belongs.
    fn grip(&mut self, index: usize, hold: &Handhold, played: Vec3, length: f32, speed: f32, dt: f32) -> Vec3 {
        let (spacing, natural) = (hold.rung_spacing, hold.travel + (played - hold.point).dot(&hold.along));
        let slack = if hold.is_edge() { EDGE_SLACK * length } else { RUNG_SLACK * spacing };
        let snap =
            |at: f32| if hold.is_edge() { at } else { ((at / spacing).round() * spacing).clamp(0.0, hold.last_rung) };
        let waits = self.grips[index ^ 1].is_some_and(|other| other.progress < 1.0);
        // The left hand and the right foot start a rung higher than the other two.
        let grip = self.grips[index]
            .get_or_insert(Grip::at(snap(natural + spacing * if matches!(index, 0 | 3) { 0.5 } else { -0.5 })));
        let is_due =
            (natural - grip.to).abs() > slack * if waits { 1.6 } else { 1.0 } || (snap(grip.to) - grip.to).abs() > 0.02;
        let to = snap(natural + speed * MOVE_TIME + (speed * MOVE_TIME).clamp(-0.7 * slack, 0.7 * slack));
        if grip.progress == 1.0 && is_due && (to - grip.to).abs() > 0.01 {
            *grip = Grip { from: grip.to, to, progress: 0.0 };
        }
        grip.progress = (grip.progress + dt / MOVE_TIME).min(1.0);
        let place = hold.point + hold.along * (lerp(grip.from, grip.to, ease(grip.progress)) - hold.travel);
        let side = hold.along.cross(&hold.normal);
        let beside = if hold.is_edge() { Vec3::zeros() } else { side * (played - hold.point).dot(&side) };
        let ankle = if index >= 2 { hold.normal * ANKLE.x + hold.along * ANKLE.y } else { Vec3::zeros() };
        place + beside + (hold.normal * ARC * (PI * grip.progress).sin() + ankle) * length
    }

    fn follow(&mut self, hold: Option<Handhold>, limbs: [Option<(Vec3, f32)>; 4], dt: f32) {
        let last = std::mem::replace(&mut self.last, hold);
        let last = last.filter(|last| hold.is_some_and(|hold| hold.is_edge() == last.is_edge()));
        self.weight = fade(if last.is_some() { self.weight } else { 0.0 }, true, GRAB_TIME, dt);
        let mut moved = hold.zip(last).map_or(0.0, |(hold, last)| hold.travel - last.travel);
        if last.is_none() {
            self.grips = Default::default();
        } else if moved.abs() > NEXT_PIECE || hold.is_some_and(|hold| hold.travel == 0.0) {
            let slid = hold.zip(last).map_or(0.0, |(hold, last)| {
                if hold.is_edge() {
                    0.0
                } else {
                    (hold.point - last.point).dot(&hold.along)
                }
            });
            let jump = std::mem::replace(&mut moved, slid) - slid;
            self.grips.iter_mut().flatten().for_each(|grip| (grip.from, grip.to) = (grip.from + jump, grip.to + jump));
        }
        for (index, limb) in limbs.into_iter().enumerate() {
            let fading = self.offsets[index] * (1.0 - closing(RELEASE_TIME, dt));
            self.offsets[index] = match hold.filter(|hold| index < 2 || !hold.is_edge()).zip(limb) {
                Some((hold, (played, length))) => {
                    let held = (self.grip(index, &hold, played, length, moved / dt, dt) - played) * hold.weight;
                    fading.lerp(&held, ease(self.weight))
                }
                None => fading,
            };
        }
    }

    /// `pull` is how far the hit boxes have the arms draw the body, in the world.
    pub fn apply(
        &mut self,
        graph: &mut Graph,
        hold: Option<Handhold>,
        arms: [Option<Arm>; 2],
        legs: Option<(Handle<Node>, [Limb; 2])>,
        pull: Vec3,
        dt: f32,
    ) {
        if hold.is_none() && self.last.is_none() && self.offsets.iter().all(|offset| offset.amax() < 1e-4) {
            return;
        }
        let [left, right] = arms.map(|arm| arm.map(|arm| (arm.limb, arm.palm)));
        let [left_leg, right_leg] = [0, 1].map(|leg| legs.map(|(_, legs)| (legs[leg], legs[leg].end)));
        let limbs = [left, right, left_leg, right_leg];
        self.follow(hold, limbs.map(|it| it.map(|(limb, tip)| (graph.world_position(tip), limb.range(graph).1))), dt);
        let targets = [0, 1, 2, 3]
            .map(|index| limbs[index].map(|(limb, _)| (limb, graph.world_position(limb.end) + self.offsets[index])));
        if let Some((hips, _)) = legs {
            let arms = targets[..2].iter().flatten();
            let shift =
                needed_shift(arms.map(|(limb, target)| (target - graph.world_position(limb.upper), limb.span(graph))));
            graph.move_to(hips, graph.world_position(hips) + pull + (shift - pull).cap_magnitude(MAX_STRAY));
        }
        let is_edge = hold.is_some_and(|hold| hold.is_edge());
        targets
            .into_iter()
            .take(if is_edge { 2 } else { 4 })
            .flatten()
            .for_each(|(limb, target)| limb.reach(graph, target));
    }
}
