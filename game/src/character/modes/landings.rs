//! The floors that a ladder can be left for.

use super::rails::Rails;
use crate::{character::ModeStep, prelude::*};
use std::ops::Range;

/// In radii of the body: the ball that feels for a floor, and how much farther than the nearest place it tries.
const FINGER: f32 = 0.25;
const STRETCHES: [f32; 3] = [0.0, 1.0, 2.0];
/// The feet go this many metres above the floor, and the body as far from a jamb.
const HOVER: f32 = 0.01;

/// Where a floor is, to one who faces the ladder.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    /// Beyond the rungs.
    Ahead,
    Behind,
    /// Toward one end of `Rails::side`, or the other.
    Beside(f32),
}

impl Side {
    const ALL: [Self; 4] = [Self::Ahead, Self::Behind, Self::Beside(1.0), Self::Beside(-1.0)];

    /// The level direction, and how far that way the body is clear of the ladder.
    pub fn way(self, step: &ModeStep, rails: &Rails) -> (Vec3, f32) {
        let radius = step.size.radius;
        match self {
            Self::Ahead => (-rails.out(), rails.clearance(step).max(0.0) + 2.0 * rails.half_depth + 1.5 * radius),
            Self::Behind => (rails.out(), 1.5 * radius),
            Self::Beside(sign) => (rails.side * sign, rails.half_width - rails.across(step) * sign + radius),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Landing {
    /// Where the feet end.
    pub way: Vec3,
    /// Whether it takes a crouch to get there.
    pub is_low: bool,
}

/// The height at which the feet would stand on a floor that lies `way` from the ladder, between two heights.
fn feel_floor(step: &mut ModeStep, rails: &Rails, way: Vec3, heights: Range<f32>) -> Option<f32> {
    let finger = FINGER * step.size.radius;
    let hand = rails.at(heights.end) + Vec3::y() * 1.5 * finger;
    step.sweep_ball(hand, way, finger).is_none().then_some(())?;
    let reach = -Vec3::y() * (heights.end - heights.start + finger / 2.0);
    let floor = step.sweep_ball(hand + way, reach, finger).filter(|floor| step.is_floor(floor))?;
    Some(floor.point.y + (step.size.radius - finger) * (1.0 / floor.normal.y - 1.0))
}

fn plan(step: &mut ModeStep, rails: &Rails, way: Vec3, floor: f32) -> Option<Landing> {
    // It may have to step over a sill.
    let lifts = [HOVER, step.size.step_offset].map(|lift| rails.at(floor + lift));
    let mut tries = [false, true].into_iter().flat_map(|is_low| lifts.map(|start| (start, is_low)));
    tries.find_map(|(start, is_low)| {
        // Someone else on the ladder will have moved on.
        step.sweep_body(Vec3::zeros(), start, is_low).is_none_or(|it| it.is_character).then_some(())?;
        Some(Landing { way: start + sidestep(step, start, way, is_low)? + way, is_low })
    })
}

/// How far aside the body must go for `way` to be clear, as an opening may not be in line with the ladder.
fn sidestep(step: &mut ModeStep, start: Vec3, way: Vec3, is_low: bool) -> Option<Vec3> {
    let Some(jamb) = step.sweep_body(start, way, is_low) else { return Some(Vec3::zeros()) };
    let (side, radius) = (Vec3::y().cross(&way).normalize(), step.size.radius);
    let offset = Some((jamb.point - start).dot(&side)).filter(|it| it.abs() > FINGER * radius && !jamb.is_character)?;
    let aside = side * (offset - (radius + HOVER).copysign(offset));
    (step.sweep_body(start, aside, is_low).is_none() && step.sweep_body(start + aside, way, is_low).is_none())
        .then_some(aside)
}

/// Heights in runs that are short enough to find the floor of a duct.
fn runs(step: &ModeStep, heights: Range<f32>) -> impl Iterator<Item = Range<f32>> {
    let (run, end) = (step.size.crouch_height / 2.0, heights.end);
    let starts = std::iter::successors(Some(heights.start), move |start| Some(start + run));
    starts.take_while(move |start| *start < end).map(move |start| start..(start + run).min(end))
}

/// The lowest floor on one side, between two heights, that the body can get to from the ladder.
pub(super) fn find_landing(step: &mut ModeStep, rails: &Rails, side: Side, heights: Range<f32>) -> Option<Landing> {
    let (direction, nearest) = side.way(step, rails);
    let ways = STRETCHES.map(|stretch| direction * (nearest + stretch * step.size.radius));
    runs(step, heights).find_map(|run| {
        ways.into_iter().find_map(|way| {
            let floor = feel_floor(step, rails, way, run.clone())?;
            plan(step, rails, way, floor)
        })
    })
}

/// Whether there is a floor on any side between two heights.
pub(super) fn has_landing(step: &mut ModeStep, rails: &Rails, heights: Range<f32>) -> bool {
    runs(step, heights)
        .any(|run| Side::ALL.into_iter().any(|side| find_landing(step, rails, side, run.clone()).is_some()))
}
