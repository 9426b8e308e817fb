//! Finds arms and legs by the override file, then by name, then by shape.

use super::{
    shape,
    survey::{Chain, Survey},
};
use crate::{
    body::{Limb, ARM_ROLES, LEFT, LEG_ROLES, RIGHT, SIDES},
    error::{Problem, Result},
    source::{position, Source},
};
use glam::Vec3;
use heck::ToUpperCamelCase;

/// An added elbow or knee is this share of the way along its limb, so that bending it only swings the limb.
const STUB: f32 = 0.97;

struct Naming {
    roles: [&'static str; 3],
    upper: &'static str,
    lower: &'static str,
    /// The word for the whole limb, which some skeletons use for each of its bones.
    whole: &'static str,
    end: &'static str,
}

const ARM: Naming = Naming {
    roles: ARM_ROLES,
    upper: "upperarm uparm armupper bicep humerus arm shldr shoulder",
    lower: "forearm lowerarm lowarm armlower elbow",
    whole: "arm",
    end: "hand wrist fist palm",
};
const LEG: Naming = Naming {
    roles: LEG_ROLES,
    upper: "thigh upperleg upleg legupper femur leg hip",
    lower: "shin calf lowerleg lowleg leglower knee",
    whole: "leg",
    end: "foot ankle",
};

pub struct Found {
    pub arms: [Chain; 2],
    pub legs: [Chain; 2],
    /// Whether names say which is left, and not just the order of the nodes.
    pub sides_are_known: bool,
}

/// The next bone of a limb, unless it forks here into fingers or toes.
fn only_child(survey: &Survey, node: usize) -> Option<usize> {
    let mut bones = survey.children[node].iter().filter(|&&child| !survey.is_helper(child));
    bones.next().copied().filter(|_| bones.next().is_none())
}

fn chain(survey: &Survey, naming: &Naming, side: usize, by_shape: Option<Chain>) -> Option<Chain> {
    let [upper, lower, end] = naming.roles.map(|role| survey.given.get(&format!("{}_{role}", SIDES[side])).copied());
    let named = |vocabulary, allowed: &dyn Fn(usize) -> bool| survey.named(vocabulary, Some(side), allowed);
    let parent = |node: usize| survey.source.nodes[node].parent;
    let upper = upper
        .or_else(|| named(naming.upper, &|node| survey.live[node] && !survey.words[node].has(naming.lower)))
        .or_else(|| parent(lower.or_else(|| parent(end?))?))
        .or(by_shape.map(|chain| chain.upper))?;
    // Feet and hands that were posed by IK often hang from the root instead of the limb.
    let belongs = |node: usize| node != upper && (survey.live[node] || survey.is_below(node, upper));
    let is_one_of_many = |node: usize| {
        let siblings = parent(node).map_or(&[][..], |parent| &survey.children[parent]);
        survey.words[node].has("palm")
            && siblings.iter().filter(|&&sibling| survey.words[sibling].has("palm")).count() > 1
    };
    let end = end.or_else(|| named(naming.end, &|node| belongs(node) && !is_one_of_many(node)));
    let lower = lower
        .or_else(|| named(naming.lower, &|node| belongs(node) && Some(node) != end))
        .or_else(|| named(naming.whole, &|node| survey.live[node] && survey.is_below(node, upper) && Some(node) != end))
        .or_else(|| match end.filter(|&end| survey.is_below(end, upper)) {
            Some(end) => parent(end).filter(|&lower| lower != upper),
            None => {
                by_shape.and_then(|chain| chain.lower).or(only_child(survey, upper)).filter(|&lower| lower != upper)
            }
        });
    let end = end.or(by_shape.filter(|chain| chain.lower == lower).and_then(|chain| chain.end));
    Some(Chain { upper, lower, end: end.or_else(|| only_child(survey, lower?)) })
}

fn pair(survey: &Survey, naming: &Naming, by_shape: Option<[Chain; 2]>) -> Option<[Chain; 2]> {
    let side = |side: usize| chain(survey, naming, side, by_shape.map(|pair| pair[side]));
    Some([side(LEFT)?, side(RIGHT)?])
}

pub fn find(survey: &Survey) -> Result<Found> {
    let (arms, legs) = (pair(survey, &ARM, None), pair(survey, &LEG, None));
    let sides_are_known = arms.is_some() || legs.is_some();
    let (shaped_arms, shaped_legs) = shape::limbs(survey, arms, legs);
    match (arms.or_else(|| pair(survey, &ARM, shaped_arms)), legs.or_else(|| pair(survey, &LEG, shaped_legs))) {
        (Some(mut arms), Some(mut legs)) => {
            let across = |pair: &[Chain; 2]| survey.places[pair[LEFT].upper] - survey.places[pair[RIGHT].upper];
            if across(&arms).dot(across(&legs)) < 0.0 {
                if shaped_arms.is_some() { &mut arms } else { &mut legs }.reverse();
            }
            Ok(Found { arms, legs, sides_are_known })
        }
        (arms, legs) => {
            let lacks = match (arms, legs) {
                (None, None) => "no arms and no legs",
                (None, _) => "no arms",
                _ => "no legs",
            };
            let cure = "use a humanoid, or name a left and a right of each under [bones] in an override file";
            Err(Problem::Model(format!("its skeleton has {lacks} that can be told by name or by shape; {cure}")))
        }
    }
}

impl Found {
    /// Gives each limb that has no wrist, ankle, elbow or knee one, since the animator needs them.
    pub fn complete(self, source: &mut Source) -> ([Limb; 2], [Limb; 2]) {
        let mut complete = |pair: [Chain; 2], naming: &Naming| {
            [LEFT, RIGHT].map(|side| {
                let Chain { upper, lower, end } = pair[side];
                let name = |role: usize| format!("{}_{}", SIDES[side], naming.roles[role]).to_upper_camel_case();
                let last = lower.unwrap_or(upper);
                let end = end.unwrap_or_else(|| source.add_joint(&name(2), last, far_end(source, last)));
                let [root, tip] = [upper, end].map(|node| position(source.rest()[node]));
                let stub = || source.add_joint(&name(1), upper, root.lerp(tip, STUB));
                Limb { upper, lower: lower.unwrap_or_else(stub), end, bends: lower.is_some() }
            })
        };
        (complete(self.arms, &ARM), complete(self.legs, &LEG))
    }
}

/// Near the end of the flesh on a bone. With no mesh, the bone is taken to be as long as the one before.
fn far_end(source: &Source, bone: usize) -> Vec3 {
    let (rest, mut points) = (source.rest(), Vec::new());
    for part in source.parts.iter().filter(|part| !super::props::is_named_as_prop(part)) {
        points.extend(part.points(&rest).filter(|&(_, node)| source.is_under(node, bone)).map(|(point, _)| point));
    }
    let start = position(rest[bone]);
    if let (true, Some(parent)) = (source.is_bare, source.nodes[bone].parent) {
        return 2.0 * start - position(rest[parent]);
    }
    // The middle of the farthest flesh, since the joint may be off-centre and the vertices unevenly spread.
    let farthest = points.iter().map(|point| point.distance(start)).fold(0.0, f32::max);
    points.retain(|point| point.distance(start) > 0.75 * farthest);
    let bound = |pick: fn(Vec3, Vec3) -> Vec3| points.iter().copied().reduce(pick).unwrap_or(start);
    let along = (bound(Vec3::min).midpoint(bound(Vec3::max)) - start).normalize_or_zero();
    start + along * 0.85 * points.iter().map(|&point| along.dot(point - start)).fold(0.0, f32::max)
}
