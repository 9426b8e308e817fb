//! Finds the hips, spine, chest and neck from the limbs that they join.

use super::{limbs::Found, survey::Survey};
use crate::error::{Problem, Result};

const BACK: &str = "spine abdomen waist torso chest upperchest body";

pub struct Trunk {
    pub hips: usize,
    pub spine: Option<usize>,
    /// None if the arms hang from the hips.
    pub chest: Option<usize>,
    pub neck: Option<usize>,
    pub head: Option<usize>,
}

pub fn find(survey: &Survey, limbs: &Found) -> Result<Trunk> {
    let given = |role: &str| survey.given.get(role).copied();
    let shoulders = limbs.arms.map(|arm| arm.upper);
    let is_back = |&node: &usize| survey.deforming[node] && survey.words[node].has(BACK) && survey.side(node).is_none();
    let back: Vec<usize> = survey.source.order.iter().copied().filter(is_back).collect();
    let nearest = |nodes: &[usize], pair: [usize; 2]| {
        let distance =
            |node: &usize| survey.places[*node].distance(survey.places[pair[0]].midpoint(survey.places[pair[1]]));
        nodes.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };

    let thighs = limbs.legs.map(|leg| leg.upper);
    let fork = survey.common_ancestor(thighs);
    let hips = given("hips")
        .or_else(|| survey.named("hips hip pelvis", None, |node| survey.live[node]))
        .or(fork.filter(|&fork| survey.deforming[fork]))
        // Rigify calls its hips a spine, and hangs the legs from a bone that only steers.
        .or_else(|| nearest(&back, thighs).filter(|_| back.len() >= 3))
        .or(fork)
        .ok_or_else(|| {
            Problem::Model("it has no hips that join its legs; name them under [bones] in an override file".into())
        })?;

    let back: Vec<usize> = back.into_iter().filter(|&node| node != hips).collect();
    // 3ds Max hangs the collar bones from the neck.
    let yoke = survey.common_ancestor(shoulders);
    let yoke = yoke.and_then(|yoke| survey.source.lineage(yoke).find(|&node| !survey.words[node].has("neck")));
    let chest = given("chest")
        .or(yoke.filter(|&yoke| !survey.source.is_under(hips, yoke) && !survey.is_helper(yoke)))
        .or_else(|| nearest(&back, shoulders))
        .or(given("spine"));
    let spine = given("spine").or_else(|| {
        let on_the_way = survey.source.lineage(chest?).take_while(|&node| !survey.source.is_under(hips, node));
        on_the_way.filter(|&node| !survey.is_helper(node)).last()
    });
    let neck = given("neck")
        .or_else(|| survey.named("neck head", None, |node| survey.live[node] && Some(node) != chest))
        .or_else(|| {
            let is_arm = |node: usize| shoulders.iter().any(|&shoulder| survey.source.is_under(shoulder, node));
            let mut others =
                survey.children[chest?].iter().filter(|&&child| !is_arm(child) && !survey.source.is_under(hips, child));
            others.next().copied().filter(|_| others.next().is_none())
        });
    let head = given("head").or_else(|| {
        let neck = neck?;
        let named = survey.named("head", None, |node| survey.live[node] && survey.source.is_under(node, neck));
        let is_head = survey.words[neck].has("head") || survey.children[neck].len() != 1;
        named.or(Some(if is_head { neck } else { survey.children[neck][0] }))
    });
    Ok(Trunk { hips, spine, chest, neck: neck.or(head), head })
}
