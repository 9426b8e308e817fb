//! How far arms that hold an edge or a ladder draw the body after them, where the clip would leave them short.

use super::armature::{Bones, Chain};
use crate::{
    character::{Handhold, PlayerMovement},
    combat::MeleeController,
    prelude::*,
    support::smoothing::{closing, ease, fade},
};
use surefoot_kinematics::TwoBone;

/// Seconds for the hands to take hold, and to let go.
pub(super) const GRAB_TIME: f32 = 0.1;
pub(super) const RELEASE_TIME: f32 = 0.04;
/// Less than this many metres is no pull.
const AT_REST: f32 = 1e-4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pull {
    /// In the space of the node that the model stands on.
    pub shift: Vec3,
    weight: f32,
}

/// What the hands hold, unless one is swinging a blade.
pub(super) fn held_line(tick: &Tick, movement: &PlayerMovement) -> Option<Handhold> {
    movement.handhold().filter(|_| tick.sibling().and_then(MeleeController::swing).is_none())
}

/// From an arm's shoulder to where its wrist must be, and how far it can reach. The chain ends at the palm.
fn stretch(arm: &Chain, hold: &Handhold) -> Option<(Vec3, f32)> {
    let [shoulder, elbow, wrist, palm] = arm.bones.last_chunk()?.map(|bone| arm.position(bone));
    let (along, side) = ((palm - hold.point).dot(&hold.along), hold.along.cross(&hold.normal));
    let place = if hold.is_edge() {
        hold.along * along
    } else {
        let rung = (hold.travel + along).min(hold.last_rung).max(0.0);
        hold.along * (rung - hold.travel) + side * (palm - hold.point).dot(&side)
    };
    let span = TwoBone::new([shoulder, elbow, wrist].map(Into::into)).range().max(shoulder.metric_distance(&wrist));
    Some((wrist + (hold.point + place - palm) * hold.weight - shoulder, span))
}

/// How far the body must move for each arm to reach. An arm is the way from its shoulder to its goal, and its span.
pub(super) fn needed_shift(arms: impl Iterator<Item = (Vec3, f32)> + Clone) -> Vec3 {
    // Twice, as satisfying one arm may stretch the other.
    arms.clone().chain(arms).fold(Vec3::zeros(), |shift, (way, span)| way - (way - shift).cap_magnitude(span))
}

impl Pull {
    /// `held` is a line and the posed arms, both in the space of the node that the model stands on.
    pub fn advance(&mut self, held: Option<(Handhold, Vec<Chain>)>, dt: f32) {
        let is_at_rest = self.shift.amax() < AT_REST;
        let fading = if is_at_rest { Vec3::zeros() } else { self.shift * (1.0 - closing(RELEASE_TIME, dt)) };
        let Some((hold, arms)) = held else {
            *self = Self { shift: fading, weight: 0.0 };
            return;
        };
        let stretches: Vec<_> = arms.iter().filter_map(|arm| stretch(arm, &hold)).collect();
        let shift = needed_shift(stretches.into_iter());
        self.weight = fade(self.weight, true, GRAB_TIME, dt);
        self.shift = fading.lerp(&shift, ease(self.weight));
    }
}
