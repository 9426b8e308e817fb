//! A moving capsule against one convex piece.

use super::convex::{Convex, Gap};
use super::Capsule;
use parry3d::glamx::Vec3A;

const MAX_STEPS: usize = 24;
/// How far past its end a motion is followed, to tell the start of an impact from a graze.
const FOLLOW_THROUGH: f32 = 0.25;

/// When, as a fraction of `motion`, the capsule comes to touch the piece, if that is before
/// `limit`. The time is negative if they overlap already and the motion makes it worse.
///
/// A path that grazes the piece by less than half of `slack` misses it, so the seams of a floor or
/// a wall never catch. One that cuts deeper than `slack` always hits.
///
/// The gap is a convex function of time, so each tangent bounds it from below: Newton's method
/// cannot step through the piece, however thin it is or fast the capsule.
pub fn sweep(piece: &Convex, capsule: &Capsule, motion: Vec3A, slack: f32, limit: f32) -> Option<(f32, Gap)> {
    let mut gap = piece.gap(capsule);
    let deepest = gap.distance.min(0.0) - slack;
    let is_clear = gap.distance > slack * 0.5;
    let (mut time, mut touch) = (0.0, f32::MIN);
    for _ in 0..MAX_STEPS {
        let closing = -gap.normal.dot(motion);
        let is_in = gap.distance < deepest + slack * 0.5;
        if closing <= 0.0 {
            return None;
        }
        touch = touch.max(time + gap.distance / closing);
        if touch >= limit {
            return None;
        }
        if is_in {
            break;
        }
        let beyond = if is_clear { FOLLOW_THROUGH * motion.length_recip() } else { 0.0 };
        let gets_in = closing * (1.0 + beyond - time) > gap.distance - deepest;
        if !gets_in {
            return None;
        }
        time += (gap.distance - deepest) / closing;
        let next = piece.gap(&capsule.moved(motion * time));
        if next.normal.dot(motion) >= 0.0 && next.distance < deepest + slack * 0.5 {
            // Already past the nearest point: only the earlier normal opposes the motion.
            break;
        }
        gap = next;
    }
    Some((touch, gap))
}
