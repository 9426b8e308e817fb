//! The whole-body clips other than walking.

use super::{ease, pulse, Clip, Studio};
use crate::{
    anatomy::{LEFT, RIGHT},
    pose::{pitch, Joint, Pose},
};
use glam::{Quat, Vec3};
use std::f32::consts::TAU;

/// A landing or a flinch that lasts longer, in seconds, is sped up.
const LONGEST_REACTION: f32 = 0.6;

impl Studio<'_> {
    /// The rest pose with its arms down.
    pub(super) fn at_ease(&self) -> Pose {
        let mut pose = self.rig.rest(self.source, self.placement);
        self.hold_arms(&mut pose, Vec3::new(0.22, -0.93, 0.1));
        pose
    }

    /// Points the left arm along a direction in arm's lengths, and the right likewise.
    pub(super) fn hold_arms(&self, pose: &mut Pose, left: Vec3) {
        self.hold_arm(pose, LEFT, left);
        self.hold_arm(pose, RIGHT, left.with_x(-left.x));
    }

    pub(super) fn hold_arm(&self, pose: &mut Pose, side: usize, way: Vec3) {
        let arm = self.rig.body.arms[side];
        let wrist = pose.0[arm.end].rotation;
        pose.reach(self.rig, arm, Joint::at(pose.place(self.rig, arm.upper) + way * self.arm), Vec3::NEG_Z);
        pose.0[arm.end].rotation = wrist;
    }

    /// Sinks by a share of a full crouch.
    pub(super) fn crouch(&self, pose: &mut Pose, depth: f32) {
        pose.on_its_feet(self.rig, |pose, _| {
            pose.hips().position += Vec3::new(0.0, -0.45, -0.15) * self.leg * depth;
            pose.turn(self.rig, 0, pitch(20.0 * depth));
            pose.bend(self.rig, pitch(22.0 * depth));
        });
    }

    /// Knees up and arms out, by a share of a full tuck.
    fn tuck(&self, pose: &mut Pose, share: f32) {
        pose.on_its_feet(self.rig, |_, feet| {
            feet[LEFT].position += Vec3::new(0.0, 0.5, 0.2) * self.leg * share;
            feet[RIGHT].position += Vec3::new(0.0, 0.35, -0.2) * self.leg * share;
        });
        self.hold_arms(pose, Vec3::new(0.3, -0.85, 0.1).lerp(Vec3::new(0.7, -0.35, 0.25), share));
    }

    fn stand_in(&self, name: &str) -> Clip {
        let breathe = |pose: &mut Pose, share: f32| pose.bend(self.rig, pitch(1.5 * (share * TAU).sin()));
        match name {
            "idle" => self.posed(4.0, breathe),
            "crouch_idle" => self.action("idle").changed(|pose| self.crouch(pose, 1.0)).standing_in(", crouched"),
            "jump" => self.posed(0.4, |pose, share| self.tuck(pose, ease(share * 1.5))),
            "fall" => self.posed(1.0, |pose, share| self.tuck(pose, 0.55 + 0.08 * (share * TAU).sin())),
            "land" => self.posed(0.35, |pose, share| self.crouch(pose, 0.45 * pulse(share, 0.3))),
            "fly" => self.action("fall").standing_in(""),
            "slide" => self.posed(0.5, |pose, _| {
                pose.on_its_feet(self.rig, |pose, feet| {
                    pose.hips().position.y *= 0.32;
                    pose.turn(self.rig, 0, pitch(-55.0));
                    pose.bend(self.rig, pitch(20.0));
                    for (foot, ahead) in feet.iter_mut().zip([0.92, 0.55]) {
                        (foot.position.z, foot.rotation) = (ahead * self.leg, pitch(-50.0) * foot.rotation);
                    }
                });
                self.hold_arms(pose, Vec3::new(0.6, -0.6, -0.2));
            }),
            "roll" => self.posed(0.5, |pose, share| {
                let curl = ease(share * 5.0).min(ease((1.0 - share) * 5.0));
                self.crouch(pose, 1.0 + 0.5 * curl);
                pose.bend(self.rig, pitch(35.0 * curl));
                let (hips, middle) =
                    (*pose.hips(), pose.place(self.rig, self.rig.body.chest).midpoint(pose.0[0].position));
                *pose.hips() = Joint { position: middle, rotation: pitch(360.0 * share) } * Joint::at(-middle) * hips;
            }),
            "death" => self.posed(1.0, |pose, share| {
                let fallen = (share * 1.3).min(1.0).powi(2);
                self.crouch(pose, 0.5 * pulse(share, 0.4));
                self.hold_arms(pose, Vec3::new(0.3, -0.9, 0.1).lerp(Vec3::new(0.85, -0.4, 0.0), fallen));
                let topple =
                    Joint { position: Vec3::new(0.0, 0.14, 0.5) * self.leg * fallen, rotation: pitch(-88.0 * fallen) };
                *pose.hips() = topple * pose.0[0];
            }),
            _ => self.posed(0.35, |pose, share| {
                pose.turn(self.rig, self.rig.body.spine, Quat::IDENTITY.slerp(pitch(-14.0), pulse(share, 0.25)))
            }),
        }
    }

    /// The kit leaves the ground at once and lifts the body itself, so only the rise is kept.
    fn rise(&self, jump: &Clip) -> Clip {
        let heights: Vec<f32> = jump.frames.iter().map(|pose| pose.0[0].position.y).collect();
        let (last, standing) = (heights.len() - 1, self.stance.0[0].position.y);
        let by_height = |a: &usize, b: &usize| heights[*a].total_cmp(&heights[*b]);
        let lowest = (0..=last / 2).min_by(by_height).unwrap_or(0);
        let from = (lowest..last).find(|&frame| heights[frame] >= heights[lowest].midpoint(standing)).unwrap_or(lowest);
        let to =
            (from + 1..=last).max_by(by_height).filter(|&top| heights[top] > standing + 0.2 * self.leg).unwrap_or(last);
        let [from, to] = [from, to].map(|frame| frame as f32 / last as f32);
        Clip::made(jump.seconds * (to - from), &jump.origin, |share| jump.at(from + (to - from) * share))
    }

    pub(super) fn action(&self, name: &str) -> Clip {
        let Some(mut clip) = self.own(name) else {
            let lies = matches!(name, "roll" | "death" | "slide");
            return self
                .stand_in(name)
                .changed(|pose| pose.hips().position.y -= if lies { self.rig.lowest(pose).min(0.0) } else { 0.0 });
        };
        if matches!(name, "land" | "hit") {
            clip.seconds = clip.seconds.min(LONGEST_REACTION);
        }
        let grounded =
            |pose: &mut Pose| pose.hips().position.y = pose.0[0].position.y.min(self.stance.0[0].position.y + 0.05);
        match name {
            "death" => clip,
            "hit" => self.over_still_legs(clip),
            "jump" => self.rise(&clip.in_place()).changed(grounded),
            "fall" | "land" | "fly" => clip.in_place().changed(grounded),
            _ => clip.in_place(),
        }
    }
}
