//! Tells limbs, and left from right, by shape alone.

use super::survey::{Chain, Survey};
use crate::{
    body::Body,
    source::{position, Source},
};
use glam::Vec3;

/// Two branches are a pair if their lengths differ by less than this share.
const LIKENESS: f32 = 0.12;
/// A pair shorter than this share of the longest is ears or hair.
const MIN_LIMB: f32 = 0.3;
/// Feet that reach this share of the shoulders' height ahead of the ankles show the facing, whatever the names say.
const CLEAR_TOES: f32 = 0.03;
const FAINT_TOES: f32 = 0.005;

type Pair = [Chain; 2];

/// For each node, the length of the longest path down from it, and the next node on that path.
fn longest_paths(survey: &Survey) -> Vec<(f32, Option<usize>)> {
    let mut paths = vec![(0.0, None); survey.places.len()];
    for &node in survey.source.order.iter().rev() {
        for &child in &survey.children[node] {
            let length = paths[child].0 + survey.places[node].distance(survey.places[child]);
            if length > paths[node].0 {
                paths[node] = (length, Some(child));
            }
        }
    }
    paths
}

/// The two long bones in a path that may begin with a collar bone and end in fingers.
fn long_bones(survey: &Survey, path: &[usize]) -> Chain {
    let length = |from: usize, to: usize| survey.places[from].distance(survey.places[to]);
    let size = |joints: &[usize]| length(joints[0], joints[1]) * length(joints[1], joints[2]);
    let joints = path.windows(3).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(path);
    Chain { upper: joints[0], lower: joints.get(1).copied(), end: joints.get(2).copied() }
}

/// Up to two pairs of like branches that hold no known limb, the longer first.
fn pairs(survey: &Survey, known: &[usize]) -> Vec<Pair> {
    let paths = longest_paths(survey);
    let are_alike = |a: f32, b: f32| (a - b).abs() < LIKENESS * a.max(b);
    let mut forks = Vec::new();
    for (fork, children) in survey.children.iter().enumerate() {
        let reach = |node: usize| survey.places[node].distance(survey.places[fork]);
        let mut branches: Vec<usize> = children.iter().copied().filter(|&child| paths[child].0 > 0.0).collect();
        branches.sort_by(|&a, &b| paths[a].0.total_cmp(&paths[b].0));
        for (at, &a) in branches.iter().enumerate() {
            let unlikeness = |&b: &usize| (paths[a].0 - paths[b].0).abs() + (reach(a) - reach(b)).abs();
            let twin = branches[at + 1..].iter().copied().min_by(|b, c| unlikeness(b).total_cmp(&unlikeness(c)));
            let twin = twin.filter(|&b| {
                are_alike(paths[a].0, paths[b].0) && are_alike(reach(a) + paths[a].0, reach(b) + paths[b].0)
            });
            forks.extend(twin.map(|b| (unlikeness(&b), [a, b])));
        }
    }
    // A true pair is all but equal, which a spine as long as a leg is not.
    let worth = |(unlikeness, [a, _]): &(f32, [usize; 2])| paths[*a].0 - unlikeness / LIKENESS;
    forks.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    let (mut taken, mut pairs) = (known.to_vec(), Vec::<Pair>::new());
    for (_, branches) in forks {
        let overlaps = |node: usize| {
            branches.iter().any(|&it| survey.source.is_under(it, node) || survey.source.is_under(node, it))
        };
        let is_short = taken.first().is_some_and(|&first| paths[branches[0]].0 < MIN_LIMB * paths[first].0);
        if pairs.len() < 2 && !is_short && !taken.iter().any(|&node| overlaps(node)) {
            taken.extend(branches);
            let path = |branch: usize| std::iter::successors(Some(branch), |&node| paths[node].1).collect::<Vec<_>>();
            pairs.push(branches.map(|branch| long_bones(survey, &path(branch))));
        }
    }
    pairs
}

/// The arms and the legs, where names did not find them. Their sides are in no order.
pub fn limbs(survey: &Survey, arms: Option<Pair>, legs: Option<Pair>) -> (Option<Pair>, Option<Pair>) {
    let known: Vec<usize> = arms.iter().chain(&legs).flatten().map(|chain| chain.upper).collect();
    let pairs = pairs(survey, &known);
    let (first, second) = (pairs.first().copied(), pairs.get(1).copied());
    let fork = |pair: Pair| survey.common_ancestor(pair.map(|chain| chain.upper));
    let height = |pair: Pair| survey.places[pair[0].upper].y;
    let are_legs = |pair: Pair, other: Pair| match fork(pair).zip(fork(other)) {
        Some((own, others)) if survey.is_below(others, own) => true,
        Some((own, others)) if survey.is_below(own, others) => false,
        _ => height(pair) < height(other),
    };
    let hangs_down = |pair: Pair| {
        let hips = survey.source.order.iter().find(|&&node| survey.deforming[node]);
        hips.is_some_and(|&hips| survey.places[pair[0].lower.unwrap_or(pair[0].upper)].y < survey.places[hips].y)
    };
    match (arms, legs, first, second) {
        (Some(_), Some(_), ..) => (None, None),
        (Some(_), None, ..) => (None, first),
        (None, Some(_), ..) => (first, None),
        (.., Some(a), Some(b)) if are_legs(a, b) => (second, first),
        (.., Some(a), None) if hangs_down(a) => (None, first),
        _ => (first, second),
    }
}

/// Whether the limbs taken for the left are on the right.
pub fn is_mirrored(source: &Source, body: &Body, sides_are_known: bool) -> bool {
    let rest = source.rest();
    let upward = body.upward(&rest);
    let forward = body.leftward(&rest).cross(upward).normalize_or_zero();
    let (mut heel, mut toe) = (0.0_f32, 0.0_f32);
    let joints = (0..rest.len()).filter(|_| source.is_bare).map(|node| (position(rest[node]), node));
    for (point, node) in source.parts.iter().flat_map(|part| part.points(&rest)).chain(joints) {
        if let Some(leg) = body.legs.iter().find(|leg| source.is_under(node, leg.end)) {
            let ahead = forward.dot(point - position(rest[leg.end]));
            (heel, toe) = (heel.min(ahead), toe.max(ahead));
        }
    }
    let toes = (heel + toe) / 2.0 / upward.length();
    match (sides_are_known, toes.abs() > FAINT_TOES) {
        (true, _) => toes < -CLEAR_TOES,
        (false, true) => toes < 0.0,
        // Models face +Z if Y is up, and -Y if Z is.
        (false, false) => forward.dot(Vec3::new(0.0, -1.0, 1.0)) < 0.0,
    }
}
