//! Leaves out what is not the body: the kit puts its own weapons in the hands.

use crate::{
    body::Body,
    error::{Problem, Result},
    overrides::{choose, Overrides},
    source::{position, Part, Source},
    words::Words,
};

/// Nodes that are there to hold something.
const SLOTS: &str = "slot handslot socket weapon grip prop attach item";
const PROPS: &str = "weapon sword shield axe bow crossbow gun rifle pistol shotgun revolver smg sniper dagger knife \
    blade staff wand spear mace hammer club torch arrow book spellbook mug grenade bomb";
const FLESH: &str = "hand hands finger fingers thumb index middle ring pinky palm fist glove gloves gauntlet arm wrist";
/// Anything on a hand that is longer than this share of the arm is no part of the hand.
const LARGEST_HAND: f32 = 0.8;

pub fn is_named_as_prop(part: &Part) -> bool {
    Words::of(&part.name).has(PROPS)
}

fn is_held(source: &Source, body: &Body, part: &Part, rest: &[glam::Mat4]) -> bool {
    let hangs_from = |bone: usize| part.binds.iter().all(|bind| source.is_under(bind.node, bone));
    let is_skinned = |bone: usize| {
        let mut binds = source.parts.iter().filter(|part| part.skinned).flat_map(|part| &part.binds);
        binds.any(|bind| bind.node == bone)
    };
    body.arms.iter().filter(|arm| hangs_from(arm.upper) || hangs_from(arm.end)).any(|arm| {
        let mut holders = source.lineage(part.binds[0].node).take_while(|&node| node != arm.upper && node != arm.end);
        let in_slot = holders.any(|node| Words::of(&source.nodes[node].name).has(SLOTS));
        let largest = LARGEST_HAND * arm.length(|node| position(rest[node]));
        let is_long = part.points(rest).any(|(point, _)| point.distance(position(rest[arm.end])) > largest);
        let is_extra = is_long || !part.skinned && is_skinned(arm.end);
        is_named_as_prop(part) || in_slot || hangs_from(arm.end) && is_extra && !Words::of(&part.name).has(FLESH)
    })
}

pub fn leave_out_props(source: &mut Source, body: &Body, overrides: &Overrides) -> Result<()> {
    let names: Vec<_> = source.parts.iter().map(|part| &part.name).collect();
    let kept = overrides.keep.iter().map(|name| choose(name, "mesh", &names)).collect::<Result<Vec<_>>>()?;
    let (rest, mut moves) = (source.rest(), source.animated());
    body.nodes().into_iter().for_each(|node| moves[node] = true);
    let is_scenery = |part: &Part| !part.skinned && !source.lineage(part.node).any(|node| moves[node]);
    let is_dropped = |(index, part)| !kept.contains(&index) && (is_scenery(part) || is_held(source, body, part, &rest));
    let dropped: Vec<bool> = source.parts.iter().enumerate().map(is_dropped).collect();

    let mut dropped = dropped.into_iter();
    let names: Vec<_> = source.parts.extract_if(.., |_| dropped.next() == Some(true)).map(|part| part.name).collect();
    if source.parts.is_empty() {
        return Err(Problem::Model("it has no mesh that follows its skeleton; skin the body to the bones".into()));
    }
    if !names.is_empty() {
        source.notes.push(format!("Held things and scenery left out (`keep` keeps them): {}", names.join(", ")));
    }
    Ok(())
}
