//! Where a body is to an edge that it holds, as the hang, the mantle and the top of a ladder share it.

use crate::{
    character::{Handhold, ModeStep, Stance},
    prelude::*,
    support::smoothing::ease,
};

/// Hanging, the feet are this many heights below the edge, and the middle this many radii out from it.
pub(super) const HANG_DEPTH: f32 = 1.05;
pub(super) const STAND_OFF: f32 = 1.06;
/// A climb ends this many radii in from the edge.
pub(super) const LANDING: f32 = 0.85;
/// The share of the mantle clip that rises; the rest goes forward.
const RISING: f32 = 0.7;
/// The hands let go between these shares of it.
const LETS_GO: [f32; 2] = [0.5, 0.65];

pub(super) fn hold_edge(step: &mut ModeStep, edge: Vec3, normal: Vec3) -> Handhold {
    step.turn_toward(-normal);
    step.stance = Some(Stance::Climbing);
    Handhold::new(step.to_world(edge), step.frame * Vec3::y().cross(&normal), step.frame * normal)
}

/// Shows the part of the mantle clip that suits where this tick's velocity leaves the body.
pub(super) fn show_pull_up(step: &mut ModeStep, edge: Vec3, normal: Vec3) {
    let left = edge - step.velocity * step.dt;
    let risen = 1.0 - left.y / (HANG_DEPTH * step.size.height);
    let crossed = (STAND_OFF + left.dot(&normal) / step.size.radius) / (STAND_OFF + LANDING);
    let phase = RISING * risen.clamp(0.0, 1.0) + (1.0 - RISING) * crossed.clamp(0.0, 1.0);
    let mut hold = hold_edge(step, edge, normal);
    hold.weight = 1.0 - ease((phase - LETS_GO[0]) / (LETS_GO[1] - LETS_GO[0]));
    (step.animation, step.animation_phase) = (Some("mantle"), Some(phase));
    step.handhold = Some(hold).filter(|hold| hold.weight > 0.0);
}
