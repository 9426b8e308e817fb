//! Turning on the spot: the feet stay where they are, and catch up with the body a step at a time.

use crate::support::smoothing::{closing, ease, lerp, wrap_degrees};
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

/// A foot steps once it has this many degrees to make up, or `SETTLES_AT` when the turn has been over for `REST_TIME`.
const STEPS_AT: f32 = 40.0;
const SETTLES_AT: f32 = 6.0;
const REST_TIME: f32 = 0.2;
/// The body is turning while it is faster than this, in degrees a second.
const TURNING: f32 = 10.0;
/// How many degrees a foot may be turned outward from the other, and inward.
const SPLAY: f32 = 75.0;
const CROSS: f32 = 15.0;
/// Seconds for a step when the feet are barely behind, and when they are `HURRIED_AT` degrees behind.
const SLOW_STEP: f32 = 0.3;
const QUICK_STEP: f32 = 0.12;
const HURRIED_AT: f32 = 150.0;
/// Any farther behind, in degrees, and the feet are dragged.
const MAX_LAG: f32 = 200.0;
/// The share of a step, at each end, in which the foot only lifts or comes down.
const CLEARING: f32 = 0.15;
/// Seconds for the legs to rejoin the body once it moves off.
const RELEASE_TIME: f32 = 0.06;
const AT_REST: f32 = 1e-3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct FootTurn {
    /// Degrees from the body's yaw, about its middle.
    pub yaw: f32,
    /// From 0 on the ground to 1 at the top of a step.
    pub lift: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Swing {
    foot: usize,
    from: f32,
    progress: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stepping {
    /// Left and right.
    pub feet: [FootTurn; 2],
    swing: Option<Swing>,
    last_yaw: Option<f32>,
    rested: f32,
}

impl FootTurn {
    pub fn scaled(self, share: f32) -> Self {
        let is_at_rest = self.yaw.abs() + self.lift < AT_REST;
        if is_at_rest {
            Self::default()
        } else {
            Self { yaw: self.yaw * share, lift: self.lift * share }
        }
    }
}

impl Stepping {
    /// The degrees that the hips are left behind the body's yaw.
    pub fn hips_yaw(&self) -> f32 {
        (self.feet[0].yaw + self.feet[1].yaw) / 2.0
    }

    /// As near to the body's yaw as the other foot lets this one go.
    fn goal(&self, foot: usize) -> f32 {
        let (other, outward) = (self.feet[1 - foot].yaw, if foot == 0 { 1.0 } else { -1.0 });
        other + outward * (-other * outward).clamp(-CROSS, SPLAY)
    }

    fn begin_step(&self) -> Option<Swing> {
        let gain = |foot: usize| (self.goal(foot) - self.feet[foot].yaw).abs();
        // Of two that would go as far, the one on the inside of the turn leads.
        let leader = usize::from(self.feet[0].yaw + self.feet[1].yaw > 0.0);
        let foot = if gain(1 - leader) > gain(leader) + 1.0 { 1 - leader } else { leader };
        let is_due = gain(foot) > if self.rested > REST_TIME { SETTLES_AT } else { STEPS_AT };
        is_due.then_some(Swing { foot, from: self.feet[foot].yaw, progress: 0.0 })
    }

    /// `yaw` is the body's, and none unless it stands still. `carried` is the degrees that the ground has turned it.
    pub fn advance(&mut self, yaw: Option<f32>, carried: f32, dt: f32) {
        let Some((now, before)) = yaw.zip(std::mem::replace(&mut self.last_yaw, yaw)) else {
            if self.feet != [FootTurn::default(); 2] {
                self.feet = self.feet.map(|foot| foot.scaled(1.0 - closing(RELEASE_TIME, dt)));
            }
            self.swing = None;
            return;
        };
        let turned = wrap_degrees(now - before - carried);
        self.rested = if turned.abs() > TURNING * dt { 0.0 } else { self.rested + dt };
        let behind = |yaw: f32| (yaw - turned).clamp(-MAX_LAG, MAX_LAG);
        let kept = 1.0 - closing(RELEASE_TIME, dt);
        self.feet = self.feet.map(|foot| FootTurn { yaw: behind(foot.yaw), lift: foot.lift * kept });
        self.swing = self.swing.map(|swing| Swing { from: behind(swing.from), ..swing }).or_else(|| self.begin_step());

        let Some(mut swing) = self.swing else { return };
        let hurry = self.feet[0].yaw.abs().max(self.feet[1].yaw.abs()) / HURRIED_AT;
        swing.progress = (swing.progress + dt / lerp(SLOW_STEP, QUICK_STEP, hurry.min(1.0))).min(1.0);
        self.feet[swing.foot] = FootTurn {
            yaw: lerp(swing.from, self.goal(swing.foot), ease((swing.progress - CLEARING) / (1.0 - 2.0 * CLEARING))),
            lift: (PI * swing.progress).sin().max(0.0),
        };
        self.swing = (swing.progress < 1.0).then_some(swing);
    }
}
