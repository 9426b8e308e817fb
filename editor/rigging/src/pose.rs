//! A skeleton, a pose of it, and ways to change that.

use crate::{
    body::{Body, Limb},
    joint::Joint,
};
use glam::{Quat, Vec3};
use surefoot_kinematics::TwoBone;

pub struct Bone {
    pub name: String,
    /// Parents come before their children.
    pub parent: Option<usize>,
    /// None for a socket, which stays where it is on its parent.
    pub node: Option<usize>,
    /// In its parent's space.
    pub reference: Joint,
}

pub struct Skeleton {
    pub bones: Vec<Bone>,
    pub body: Body,
}

impl Skeleton {
    /// A bone and those above it.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(bone), |&bone| self.bones[bone].parent)
    }

    /// A bone counts as under itself.
    pub fn is_under(&self, bone: usize, ancestor: usize) -> bool {
        self.lineage(bone).any(|above| above == ancestor)
    }

    /// A bone and all that hang from it.
    pub fn below(&self, root: usize) -> Vec<usize> {
        (root..self.bones.len()).filter(|&bone| self.is_under(bone, root)).collect()
    }

    pub fn trunk_and_head(&self) -> Vec<usize> {
        let is_limb = |bone| self.body.arms.iter().chain(&self.body.legs).any(|limb| self.is_under(bone, limb.upper));
        (0..self.bones.len()).filter(|&bone| !is_limb(bone)).collect()
    }

    pub fn trunk(&self) -> Vec<usize> {
        let is_head = |bone| self.body.neck.is_some_and(|neck| self.is_under(bone, neck));
        self.trunk_and_head().into_iter().filter(|&bone| !is_head(bone)).collect()
    }

    pub fn reference(&self) -> Pose {
        Pose(self.bones.iter().map(|bone| bone.reference).collect())
    }
}

/// Each bone in its parent's space. The first is the hips.
#[derive(Clone)]
pub struct Pose(pub Vec<Joint>);

impl Pose {
    pub fn world(&self, skeleton: &Skeleton) -> Vec<Joint> {
        let mut world = self.0.clone();
        for (bone, parent) in skeleton.bones.iter().enumerate().filter_map(|(at, bone)| Some((at, bone.parent?))) {
            world[bone] = world[parent] * world[bone];
        }
        world
    }

    pub fn joint(&self, skeleton: &Skeleton, bone: usize) -> Joint {
        skeleton.bones[bone].parent.map_or(self.0[bone], |parent| self.joint(skeleton, parent) * self.0[bone])
    }

    pub fn place(&self, skeleton: &Skeleton, bone: usize) -> Vec3 {
        self.joint(skeleton, bone).position
    }

    pub fn hips(&mut self) -> &mut Joint {
        &mut self.0[0]
    }

    pub fn toward(&self, other: &Self, share: f32) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(from, to)| from.toward(*to, share)).collect())
    }

    pub fn set_rotation(&mut self, skeleton: &Skeleton, bone: usize, rotation: Quat) {
        let above = skeleton.bones[bone].parent.map_or(Quat::IDENTITY, |parent| self.joint(skeleton, parent).rotation);
        self.0[bone].rotation = (above.inverse() * rotation).normalize();
    }

    pub fn turn(&mut self, skeleton: &Skeleton, bone: usize, turn: Quat) {
        self.set_rotation(skeleton, bone, turn * self.joint(skeleton, bone).rotation);
    }

    fn point(&mut self, skeleton: &Skeleton, bone: usize, child: usize, target: Vec3) {
        let root = self.place(skeleton, bone);
        if let Some((from, to)) =
            (self.place(skeleton, child) - root).try_normalize().zip((target - root).try_normalize())
        {
            self.turn(skeleton, bone, Quat::from_rotation_arc(from, to));
        }
    }

    fn solver(&self, skeleton: &Skeleton, limb: Limb) -> TwoBone {
        TwoBone::new([limb.upper, limb.lower, limb.end].map(|bone| self.place(skeleton, bone).into()))
    }

    /// The farthest that a limb may reach.
    pub fn range(&self, skeleton: &Skeleton, limb: Limb) -> f32 {
        self.solver(skeleton, limb).range()
    }

    /// The way that an elbow or knee points now. It is `usual` for one that is all but straight.
    pub fn pole(&self, skeleton: &Skeleton, limb: Limb, usual: Vec3) -> Vec3 {
        let [root, joint, end] = [limb.upper, limb.lower, limb.end].map(|bone| self.place(skeleton, bone));
        (joint - root).normalize_or_zero() + (joint - end).normalize_or_zero() + usual * 0.02
    }

    /// Puts a hand or foot as near a target as it goes, with the elbow or knee toward `pole`.
    pub fn reach(&mut self, skeleton: &Skeleton, limb: Limb, target: Joint, pole: Vec3) {
        match self.solver(skeleton, limb).reach_with_pole(target.position.into(), pole.into()).filter(|_| limb.bends) {
            Some(turns) => {
                self.turn(skeleton, limb.upper, Quat::from_array(turns.upper));
                self.turn(skeleton, limb.lower, Quat::from_array(turns.lower));
            }
            None => self.point(skeleton, limb.upper, limb.end, target.position),
        }
        self.set_rotation(skeleton, limb.end, target.rotation);
    }

    /// Puts a foot on a target. A leg that has no knee draws up into the body instead of bending.
    pub fn step(&mut self, skeleton: &Skeleton, leg: Limb, foot: Joint) {
        let hips = skeleton.bones[leg.upper].parent.map_or(Quat::IDENTITY, |hips| self.joint(skeleton, hips).rotation);
        if leg.bends {
            return self.reach(skeleton, leg, foot, self.pole(skeleton, leg, hips * Vec3::Z));
        }
        self.0[leg.upper].position = skeleton.bones[leg.upper].reference.position;
        self.reach(skeleton, leg, foot, Vec3::ZERO);
        let shortfall = foot.position - self.place(skeleton, leg.end);
        self.0[leg.upper].position += hips.inverse() * shortfall;
    }
}
