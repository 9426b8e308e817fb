//! Finds which node is which part of the body.

mod limbs;
mod props;
mod shape;
mod survey;
mod trunk;

pub use props::leave_out_props;

use crate::{
    error::{Problem, Result},
    overrides::Overrides,
    source::{position, Source},
};
use glam::{Mat4, Vec3};
use survey::Survey;

pub const LEFT: usize = 0;
pub const RIGHT: usize = 1;
const SIDES: [&str; 2] = ["left", "right"];
const TRUNK_ROLES: [&str; 4] = ["hips", "spine", "chest", "neck"];
const ARM_ROLES: [&str; 3] = ["upper_arm", "lower_arm", "hand"];
const LEG_ROLES: [&str; 3] = ["upper_leg", "lower_leg", "foot"];

#[derive(Clone, Copy)]
pub struct Limb {
    pub upper: usize,
    /// None if the limb has no elbow or knee.
    pub lower: Option<usize>,
    pub end: usize,
}

#[derive(Clone, Copy)]
pub struct Body {
    pub hips: usize,
    pub spine: usize,
    pub chest: usize,
    pub neck: Option<usize>,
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
        let middle = place(self.lower.unwrap_or(self.upper));
        middle.distance(place(self.upper)) + middle.distance(place(self.end))
    }
}

impl Body {
    /// Joints that the animator needs and the skeleton lacks are added to the source.
    pub fn find(source: &mut Source, overrides: &Overrides) -> Result<Self> {
        check_is_animated_model(source)?;
        let survey = Survey::of(source, overrides)?;
        let found = limbs::find(&survey)?;
        let trunk = trunk::find(&survey, &found)?;
        let (rest, sides_are_known) = (source.rest(), found.sides_are_known);
        let (arms, legs) = found.complete(source);
        let chest = trunk.chest.unwrap_or_else(|| source.add_joint("Chest", trunk.hips, middle(&arms, &rest)));
        let mut body =
            Self { hips: trunk.hips, spine: trunk.spine.unwrap_or(chest), chest, neck: trunk.neck, arms, legs };
        body.check_roles_differ(source)?;
        if shape::is_mirrored(source, &body, sides_are_known) {
            body.swap_sides();
        }
        Ok(body)
    }

    fn check_roles_differ(&self, source: &Source) -> Result<()> {
        let roles: Vec<_> = self.roles().filter_map(|(role, node)| Some((role, node?))).collect();
        for (at, (role, node)) in roles.iter().enumerate() {
            let twin = roles[..at].iter().find(|(other, same)| same == node && (other != "spine" || role != "chest"));
            if let Some((other, _)) = twin {
                let name = &source.nodes[*node].name;
                let cure = "name a bone for each under [bones] in an override file";
                return Err(Problem::Overrides(format!("{name} would be both {other} and {role}; {cure}")));
            }
        }
        Ok(())
    }

    pub fn roles(&self) -> impl Iterator<Item = (String, Option<usize>)> {
        let limbs =
            self.arms.into_iter().chain(self.legs).flat_map(|limb| [Some(limb.upper), limb.lower, Some(limb.end)]);
        role_names()
            .into_iter()
            .zip([Some(self.hips), Some(self.spine), Some(self.chest), self.neck].into_iter().chain(limbs))
    }

    pub fn nodes(&self) -> Vec<usize> {
        self.roles().filter_map(|(_, node)| node).collect()
    }

    pub fn renumbered(&self, new: impl Fn(usize) -> usize) -> Self {
        let limb = |limb: Limb| Limb { upper: new(limb.upper), lower: limb.lower.map(&new), end: new(limb.end) };
        let (hips, spine, chest) = (new(self.hips), new(self.spine), new(self.chest));
        Self { hips, spine, chest, neck: self.neck.map(&new), arms: self.arms.map(limb), legs: self.legs.map(limb) }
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

fn check_is_animated_model(source: &Source) -> Result<()> {
    // Rigid parts on a tree of nodes are a skeleton too: at least a trunk and four limbs.
    let has_skeleton = source.parts.iter().any(|part| part.skinned) || source.nodes.len() >= 5;
    let needs =
        [("mesh", !source.parts.is_empty()), ("skeleton", has_skeleton), ("animation clips", !source.takes.is_empty())];
    let lacks: Vec<_> = needs.into_iter().filter(|(_, has)| !has).map(|(need, _)| need).collect();
    if lacks.is_empty() {
        return Ok(());
    }
    let cure = "export a rigged humanoid with its mesh and at least one clip, such as a walk";
    Err(Problem::Model(format!("it has no {}; {cure}", lacks.join(" and no "))))
}
