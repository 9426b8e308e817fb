//! The parts that every humanoid has.

use crate::{
    joint::{frame, Joint},
    source::position,
};
use glam::{Mat4, Quat, Vec3};

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
pub const SIDES: [&str; 2] = ["left", "right"];
const TRUNK_ROLES: [&str; 5] = ["hips", "spine", "chest", "neck", "head"];
pub const ARM_ROLES: [&str; 3] = ["upper_arm", "lower_arm", "hand"];
pub const LEG_ROLES: [&str; 3] = ["upper_leg", "lower_leg", "foot"];
/// A limb that rests bent by more degrees than this shows which way it bends.
const CLEAR_BEND: f32 = 30.0;

#[derive(Clone, Copy)]
pub struct Limb {
    pub upper: usize,
    pub lower: usize,
    pub end: usize,
    /// False if the mesh has no elbow or knee. `lower` is then a stub that was added next to the end.
    pub bends: bool,
}

#[derive(Clone, Copy)]
pub struct Body {
    pub hips: usize,
    pub spine: usize,
    pub chest: usize,
    pub neck: Option<usize>,
    /// It may be the neck.
    pub head: Option<usize>,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
}

/// The keys of the override file's `[bones]`.
pub fn role_names() -> Vec<String> {
    let limbs = [ARM_ROLES, LEG_ROLES].into_iter().flat_map(|roles| SIDES.map(|side| (side, roles)));
    let limbs = limbs.flat_map(|(side, roles)| roles.map(|role| format!("{side}_{role}")));
    TRUNK_ROLES.map(String::from).into_iter().chain(limbs).collect()
}

impl Limb {
    pub fn length(&self, place: impl Fn(usize) -> Vec3) -> f32 {
        let middle = place(self.lower);
        middle.distance(place(self.upper)) + middle.distance(place(self.end))
    }

    /// Halfway between the shoulders, or between the hip joints.
    pub fn between(pair: &[Self; 2], world: &[Joint]) -> Vec3 {
        world[pair[LEFT].upper].position.midpoint(world[pair[RIGHT].upper].position)
    }

    /// For its two bones in a rest pose: +Z along the bone, and +Y the way that the limb folds.
    /// If it is too straight to show that, it folds toward `usual`.
    pub fn frames(&self, rest: &[Joint], usual: Vec3) -> [Quat; 2] {
        let [root, joint, end] = [self.upper, self.lower, self.end].map(|bone| rest[bone].position);
        let (upper, lower) = ((joint - root).normalize_or_zero(), (end - joint).normalize_or_zero());
        let folding = match upper {
            _ if upper.dot(lower) < CLEAR_BEND.to_radians().cos() => lower,
            // An arm that is held out ahead folds upward.
            _ if upper.dot(usual) > 0.8 => Vec3::Y,
            _ => usual,
        };
        [upper, lower].map(|bone| frame(bone, upper.cross(folding).cross(bone)))
    }
}

impl Body {
    pub fn roles(&self) -> impl Iterator<Item = (String, Option<usize>)> {
        let limbs =
            self.arms.into_iter().chain(self.legs).flat_map(|limb| [limb.upper, limb.lower, limb.end].map(Some));
        role_names()
            .into_iter()
            .zip([Some(self.hips), Some(self.spine), Some(self.chest), self.neck, self.head].into_iter().chain(limbs))
    }

    pub fn nodes(&self) -> Vec<usize> {
        self.roles().filter_map(|(_, node)| node).collect()
    }

    pub fn renumbered(&self, new: impl Fn(usize) -> usize) -> Self {
        let limb = |limb: Limb| Limb { upper: new(limb.upper), lower: new(limb.lower), end: new(limb.end), ..limb };
        let (hips, spine, chest) = (new(self.hips), new(self.spine), new(self.chest));
        Self {
            hips,
            spine,
            chest,
            neck: self.neck.map(&new),
            head: self.head.map(&new),
            arms: self.arms.map(limb),
            legs: self.legs.map(limb),
        }
    }

    pub fn swap_sides(&mut self) {
        self.arms.reverse();
        self.legs.reverse();
    }

    /// From the feet to the shoulders.
    pub fn upward(&self, world: &[Mat4]) -> Vec3 {
        middle(&self.arms, world) - self.legs.iter().map(|leg| position(world[leg.end]) / 2.0).sum::<Vec3>()
    }

    /// From the right hip and shoulder to the left.
    pub fn leftward(&self, world: &[Mat4]) -> Vec3 {
        let across = |limbs: &[Limb; 2]| position(world[limbs[LEFT].upper]) - position(world[limbs[RIGHT].upper]);
        across(&self.arms) + across(&self.legs)
    }
}

/// Halfway between the shoulders, or between the hip joints.
pub fn middle(limbs: &[Limb; 2], world: &[Mat4]) -> Vec3 {
    limbs.iter().map(|limb| position(world[limb.upper]) / 2.0).sum()
}
