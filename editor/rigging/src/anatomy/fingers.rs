//! Finds the fingers of a hand, by name or else by shape.

use crate::{pose::Skeleton, words::Words};
use glam::Vec3;

const NAMES: [&str; 5] = ["thumb", "index pointer", "middle mid", "ring", "pinky little small"];
const TIPS: &str = "end nub tip leaf";
const IN_THE_PALM: &str = "metacarpal palm";
const JOINTS: usize = 3;

/// From the thumb to the little finger, each from its knuckle outward. One that the hand lacks is empty.
pub type Fingers = [Vec<usize>; 5];

pub fn find(
    skeleton: &Skeleton,
    hand: usize,
    words: impl Fn(usize) -> Words,
    place: impl Fn(usize) -> Vec3,
) -> Fingers {
    let bones = || (hand + 1..skeleton.bones.len()).filter(|&bone| skeleton.is_under(bone, hand));
    let named: Fingers = std::array::from_fn(|finger| {
        let fits =
            |words: Words| words.has(NAMES[finger]) && !words.has(TIPS) && (finger == 0 || !words.has(IN_THE_PALM));
        bones().filter(|&bone| fits(words(bone))).take(JOINTS).collect()
    });
    let children = |parent: usize| bones().filter(move |&bone| skeleton.bones[bone].parent == Some(parent));
    let chain = |first| std::iter::successors(Some(first), |&bone| children(bone).next()).take(JOINTS).collect();
    let mut chains: Vec<Vec<usize>> = children(hand).map(chain).filter(|chain: &Vec<_>| chain.len() > 1).collect();
    if named.iter().any(|finger| !finger.is_empty()) || chains.len() < 3 {
        return named;
    }
    // The thumb starts nearest the wrist, and the others lie in a row from it.
    let sort = |chains: &mut [Vec<usize>], from: usize| {
        chains.sort_by(|a, b| place(a[0]).distance(place(from)).total_cmp(&place(b[0]).distance(place(from))));
    };
    sort(&mut chains, hand);
    let thumb = chains[0][1];
    sort(&mut chains[1..], thumb);
    std::array::from_fn(|finger| chains.get(finger).cloned().unwrap_or_default())
}
