//! Getting out of whatever the capsule was put into, or whatever has moved into it.

use super::moving::{hides, Move, Scratch};
use super::tolerances::{LONGEST_LEG, SKIN, SLACK, STILL};
use crate::scene::{Hit, Touch};
use crate::Kind;
use parry3d::glamx::Vec3A;

/// A shallower overlap is left alone. A deeper one would make sweeps catch on the next seam.
const SETTLED: f32 = 0.4 * SLACK;
/// A dynamic body may rest this far into the skin, as a physics solver leaves it, without pushing.
const DYNAMIC_REST: f32 = SKIN + 0.004;
/// An overlap this deep that cannot be undone is a crush.
const CRUSH: f32 = SKIN + 0.008;
/// How many times longer than the overlap a push may be. Closing jaws would shoot the capsule out.
const MOST_LEVERAGE: f32 = 8.0;
const MOST_PUSHES: usize = 8;
/// How many radii away a buried capsule looks for room.
const DIG_STEPS: usize = 8;

/// How far the capsule must go along the contact's normal.
fn depth(touch: &Touch) -> f32 {
    match touch.kind {
        Kind::Dynamic => (-touch.distance - DYNAMIC_REST).max(0.0),
        _ => -touch.distance,
    }
}

impl Move<'_> {
    /// Pushes the capsule clear, and returns whether it is crushed instead.
    ///
    /// Each push is swept, and no overlap is ever made deeper, so getting out of one obstacle
    /// cannot lead through another.
    pub(super) fn recover(&mut self) -> bool {
        self.feel();
        for _ in 0..MOST_PUSHES {
            let deepest = self.deepest();
            if deepest < SETTLED {
                return false;
            }
            for index in 0..self.scratch.touches.len() {
                let touch = self.scratch.touches[index];
                if depth(&touch) >= SETTLED {
                    self.note_contact(&touch);
                }
            }
            let push = self.way_out(deepest * MOST_LEVERAGE);
            if push.length_squared() < STILL * STILL {
                break;
            }
            match self.push_out(push.clamp_length_max(LONGEST_LEG)) {
                Some(hit) => self.feel_hit(&hit),
                None => self.feel(),
            }
        }
        self.dig_out();
        self.scratch.touches.iter().any(|it| -it.distance > CRUSH)
    }

    /// Frees a capsule that was put so deep into the level that its pieces push it at each other,
    /// by trying places further and further away.
    #[cold]
    fn dig_out(&mut self) {
        let radius = self.body.radius;
        let buries = |touch: &Touch| touch.is_level && -touch.distance > radius;
        if !self.scratch.touches.iter().any(buries) {
            return;
        }
        for distance in (1..=DIG_STEPS).map(|step| step as f32 * radius) {
            for direction in [Vec3A::Y, Vec3A::X, Vec3A::NEG_X, Vec3A::Z, Vec3A::NEG_Z] {
                let motion = direction * self.body.freedom * distance;
                let buried = &self.scratch.touches;
                let is_other = |touch: &Touch| !buried.iter().any(|it| buries(it) && it.owner == touch.owner);
                if !self.scene.overlaps(&self.capsule.moved(motion))
                    && self.scene.cast_where(&self.capsule, motion, SLACK, |_| true, is_other).is_none()
                {
                    self.shift(motion);
                    return self.feel();
                }
            }
        }
    }

    /// Sweeps the capsule along `push`, past the seams of the surfaces that it is leaving.
    fn push_out(&mut self, push: Vec3A) -> Option<Hit> {
        let touches = &self.scratch.touches;
        let hit = self.scene.cast_where(
            &self.capsule,
            push,
            SLACK,
            |_| true,
            |touch| {
                // What a pusher hides may be the very wall that the capsule must not go through.
                let is_leaving = |it: &&Touch| depth(it) >= SETTLED && it.normal.dot(push) >= depth(it) - SETTLED;
                !touches
                    .iter()
                    .filter(is_leaving)
                    .any(|it| (it.owner == touch.owner || it.is_level) && hides(it, touch))
            },
        );
        self.shift(push * hit.map_or(1.0, |hit| hit.fraction));
        hit
    }

    fn deepest(&self) -> f32 {
        self.scratch.touches.iter().map(depth).fold(0.0, f32::max)
    }

    /// The shortest push that clears every contact or, failing that, as many as can be cleared.
    fn way_out(&mut self, longest: f32) -> Vec3A {
        let freedom = self.body.freedom;
        let Scratch { touches, planes, .. } = &mut *self.scratch;
        let mut solve = |touches: &[Touch], cleared: usize| {
            planes.clear();
            for (index, touch) in touches.iter().enumerate() {
                let most = if index < cleared { f32::MAX } else { 0.0 };
                planes.require(touch.normal * freedom, depth(touch).min(most));
            }
            planes.nearest(Vec3A::ZERO).filter(|push| push.length() <= longest)
        };
        // The level itself comes first, and of that the floor.
        touches.sort_unstable_by(|a, b| b.is_level.cmp(&a.is_level).then(b.normal.y.total_cmp(&a.normal.y)));
        let mut counts = (1..=touches.len()).rev();
        counts.find_map(|cleared| solve(touches, cleared)).unwrap_or(Vec3A::ZERO)
    }
}
