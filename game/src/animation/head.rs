//! Turns the head to look where the view does.

use crate::{
    character::View,
    nodes::blend,
    prelude::*,
    smoothing::{ease, spring, wrap_degrees},
};

/// In degrees from straight ahead.
const MOST_YAW: f32 = 65.0;
const MOST_PITCH: f32 = 35.0;
/// The eyes do the rest of a look up or down.
const PITCH_SHARE: f32 = 0.6;
/// The share of a turn that is made at the base of the neck.
const NECK_SHARE: f32 = 0.4;
const LOOK_TIME: f32 = 0.15;

pub(super) struct Head {
    pub head: Handle<Node>,
    pub neck: Option<Handle<Node>>,
    /// Yaw and pitch from the body's own; and their rates.
    pub look: [Vec2; 2],
}

impl Head {
    pub fn new(head: Handle<Node>, neck: Option<Handle<Node>>) -> Self {
        Self { head, neck, look: Default::default() }
    }

    /// `view` is measured from the way that the body faces. With none the head goes back to the clip.
    pub fn look(&mut self, graph: &mut Graph, facing: Quat, view: Option<View>, dt: f32) {
        let target = view.map_or(Vec2::zeros(), |view| {
            let yaw = wrap_degrees(view.yaw);
            // It gives up on what is behind, where the short way round changes sides.
            Vec2::new(yaw.clamp(-MOST_YAW, MOST_YAW), (view.pitch * PITCH_SHARE).clamp(-MOST_PITCH, MOST_PITCH))
                * ease((165.0 - yaw.abs()) / MOST_YAW)
        });
        let step = spring(self.look[0] - target, self.look[1], LOOK_TIME, dt);
        self.look = [target + step.gap, step.rate];
        if self.look[0].norm() > 0.02 {
            let turn = facing * View { yaw: self.look[0].x, pitch: self.look[0].y }.rotation() * facing.inverse();
            let below = self.neck.map_or(Quat::identity(), |_| blend(Quat::identity(), turn, NECK_SHARE));
            self.neck.into_iter().for_each(|neck| graph.turn(neck, below));
            graph.turn(self.head, turn * below.inverse());
        }
    }
}
