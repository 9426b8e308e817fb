//! Getting out of whatever the capsule was put into, or whatever has moved into it.

use super::{Move, Scratch, LONGEST_LEG, SKIN, SLACK, STILL};
use crate::geometry::scene::Touch;
use crate::Kind;
use parry3d::glamx::Vec3A;

/// A shallower overlap is left alone. Sweeps leave such overlaps, and undoing them would jitter.
const SETTLED: f32 = 2.0 * SLACK;
/// A dynamic body may rest this far into the skin, as a physics solver leaves it, without pushing.
const DYNAMIC_REST: f32 = SKIN + 0.004;
/// An overlap this deep that cannot be undone is a crush.
const CRUSH: f32 = SKIN + 0.008;
/// How many times longer than the overlap a push may be. Closing jaws would shoot the capsule out.
const MOST_LEVERAGE: f32 = 8.0;
const MOST_PUSHES: usize = 8;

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
            match self.travel(push.clamp_length_max(LONGEST_LEG), |_| true) {
                Some(hit) => self.feel_hit(&hit),
                None => self.feel(),
            }
        }
        self.scratch.touches.iter().any(|it| -it.distance > CRUSH)
    }

    fn deepest(&self) -> f32 {
        self.scratch.touches.iter().map(depth).fold(0.0, f32::max)
    }

    /// The shortest push that clears every contact or, failing that, as many as can be cleared.
    fn way_out(&mut self, longest: f32) -> Vec3A {
        let (scene, freedom) = (&self.scene, self.body.freedom);
        let Scratch {
            touches, planes, ..
        } = &mut *self.scratch;
        let mut solve = |touches: &[Touch], cleared: usize| {
            planes.clear();
            for (index, touch) in touches.iter().enumerate() {
                let most = if index < cleared { f32::MAX } else { 0.0 };
                planes.require(touch.normal * freedom, depth(touch).min(most));
            }
            planes
                .nearest(Vec3A::ZERO)
                .filter(|push| push.length() <= longest)
        };
        // The level itself comes first, and of that the floor.
        let yields = |touch: &Touch| touch.kind != Kind::Fixed || scene.owner(touch).has_moved();
        touches.sort_unstable_by(|a, b| {
            yields(a)
                .cmp(&yields(b))
                .then(b.normal.y.total_cmp(&a.normal.y))
        });
        let mut counts = (1..=touches.len()).rev();
        counts
            .find_map(|cleared| solve(touches, cleared))
            .unwrap_or(Vec3A::ZERO)
    }
}
