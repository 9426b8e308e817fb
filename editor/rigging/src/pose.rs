//! A posed skeleton, and ways to change it. Directions are the character's: +X left, +Y up, +Z ahead.

use crate::{anatomy::Limb, rig::Rig};
use glam::{Mat4, Quat, Vec3};
use std::ops::Mul;

#[derive(Clone, Copy)]
pub struct Joint {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Joint {
    pub fn at(position: Vec3) -> Self {
        Self { position, rotation: Quat::IDENTITY }
    }

    pub fn inverse(self) -> Self {
        Self { position: self.rotation.inverse() * -self.position, rotation: self.rotation.inverse() }
    }

    pub fn transform(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    pub fn matrix(&self) -> Mat4 {
        Mat4::from_rotation_translation(self.rotation, self.position)
    }

    pub fn toward(self, other: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, share),
            rotation: self.rotation.slerp(other.rotation, share),
        }
    }
}

impl Mul for Joint {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        Self { position: self.transform(child.position), rotation: (self.rotation * child.rotation).normalize() }
    }
}

/// Positive turns left.
pub fn yaw(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

/// Positive tips forward.
pub fn pitch(degrees: f32) -> Quat {
    Quat::from_rotation_x(degrees.to_radians())
}

/// Each bone in its parent's space. The first is the hips.
#[derive(Clone)]
pub struct Pose(pub Vec<Joint>);

impl Pose {
    pub fn world(&self, rig: &Rig) -> Vec<Joint> {
        (0..self.0.len()).map(|bone| self.joint(rig, bone)).collect()
    }

    pub fn joint(&self, rig: &Rig, bone: usize) -> Joint {
        rig.bones[bone].parent.map_or(self.0[bone], |parent| self.joint(rig, parent) * self.0[bone])
    }

    pub fn place(&self, rig: &Rig, bone: usize) -> Vec3 {
        self.joint(rig, bone).position
    }

    pub fn hips(&mut self) -> &mut Joint {
        &mut self.0[0]
    }

    pub fn toward(&self, other: &Self, share: f32) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(from, to)| from.toward(*to, share)).collect())
    }

    pub fn set_rotation(&mut self, rig: &Rig, bone: usize, rotation: Quat) {
        let above = rig.bones[bone].parent.map_or(Quat::IDENTITY, |parent| self.joint(rig, parent).rotation);
        self.0[bone].rotation = (above.inverse() * rotation).normalize();
    }

    pub fn turn(&mut self, rig: &Rig, bone: usize, turn: Quat) {
        self.set_rotation(rig, bone, turn * self.joint(rig, bone).rotation);
    }

    /// Bends the back, and keeps the head as it was.
    pub fn bend(&mut self, rig: &Rig, turn: Quat) {
        for bone in [rig.body.spine, rig.body.chest] {
            self.turn(rig, bone, Quat::IDENTITY.slerp(turn, 0.5));
        }
        rig.body.neck.into_iter().for_each(|neck| self.turn(rig, neck, turn.inverse()));
    }

    fn point(&mut self, rig: &Rig, bone: usize, child: usize, target: Vec3) {
        let root = self.place(rig, bone);
        if let Some((from, to)) = (self.place(rig, child) - root).try_normalize().zip((target - root).try_normalize()) {
            self.turn(rig, bone, Quat::from_rotation_arc(from, to));
        }
    }

    /// Puts a hand or foot as near a target as it goes, with the elbow or knee toward `pole`.
    pub fn reach(&mut self, rig: &Rig, limb: Limb, target: Joint, pole: Vec3) {
        if let Some(lower) = limb.lower {
            let [root, middle, end] = [limb.upper, lower, limb.end].map(|bone| self.place(rig, bone));
            let (first, second) = (root.distance(middle), middle.distance(end));
            let along = (target.position - root).normalize_or(Vec3::NEG_Y);
            let span = root.distance(target.position).min(0.998 * (first + second)).max((first - second).abs() + 1e-3);
            let ahead = (span * span + first * first - second * second) / (2.0 * span);
            let aside = (first * first - ahead * ahead).max(0.0).sqrt();
            self.point(
                rig,
                limb.upper,
                lower,
                root + along * ahead + pole.reject_from(along).normalize_or_zero() * aside,
            );
        }
        self.point(rig, limb.lower.unwrap_or(limb.upper), limb.end, target.position);
        self.set_rotation(rig, limb.end, target.rotation);
    }

    /// Changes the pose and then puts the feet back.
    pub fn on_its_feet(&mut self, rig: &Rig, change: impl FnOnce(&mut Self, &mut [Joint; 2])) {
        let mut feet = rig.body.legs.map(|leg| self.joint(rig, leg.end));
        change(self, &mut feet);
        for (leg, foot) in rig.body.legs.into_iter().zip(feet) {
            let ahead = (self.0[0].rotation * Vec3::X)
                .cross((self.place(rig, leg.upper) - foot.position).normalize_or(Vec3::Y));
            self.reach(rig, leg, foot, ahead);
        }
    }
}
