//! Leaves out what is not the body: the kit puts its own weapons in the hands.

use crate::{
    body::{Body, Limb},
    error::{Problem, Result},
    overrides::{choose, Overrides},
    source::{position, Part, Source},
    words::Words,
};
use glam::{Mat4, Vec3};
use std::collections::BTreeSet;

/// Nodes that are there to hold something.
const SLOTS: &str = "slot handslot socket weapon grip prop attach item";
const PROPS: &str = "weapon sword shield axe bow crossbow gun rifle pistol shotgun revolver smg sniper dagger knife \
    blade staff wand spear mace hammer club torch arrow book spellbook mug grenade bomb katana";
const FLESH: &str = "hand hands finger fingers thumb index middle ring pinky palm fist glove gloves gauntlet arm wrist";
/// Anything on a hand that is longer than this share of the arm is no part of the hand.
const MAX_HAND_SIZE: f32 = 0.8;

pub fn is_named_as_prop(part: &Part) -> bool {
    Words::of(&part.name).has(PROPS)
}

fn is_beyond_hand(arm: &Limb, point: Vec3, rest: &[Mat4]) -> bool {
    point.distance(position(rest[arm.end])) > MAX_HAND_SIZE * arm.length(|node| position(rest[node]))
}

fn is_held(source: &Source, body: &Body, part: &Part, rest: &[Mat4]) -> bool {
    let hangs_from = |bone: usize| part.binds.iter().all(|bind| source.is_under(bind.node, bone));
    let is_skinned = |bone: usize| {
        let mut binds = source.parts.iter().filter(|part| part.skinned).flat_map(|part| &part.binds);
        binds.any(|bind| bind.node == bone)
    };
    // A weapon's bone is often outside the body, for the clips to move it from hand to hand.
    let is_loose = is_named_as_prop(part) && part.binds.iter().all(|bind| is_outside(source, body, bind.node));
    is_loose
        || body.arms.iter().filter(|arm| hangs_from(arm.upper) || hangs_from(arm.end)).any(|arm| {
            let mut holders =
                source.lineage(part.binds[0].node).take_while(|&node| node != arm.upper && node != arm.end);
            let in_slot = holders.any(|node| Words::of(&source.nodes[node].name).has(SLOTS));
            let is_long = part.points(rest).any(|(point, _)| is_beyond_hand(arm, point, rest));
            let is_extra = is_long || !part.skinned && is_skinned(arm.end);
            // A nameless mesh is called after its bone, whatever it is.
            let is_named_by_bone = source.nodes[part.node].name.is_empty() && is_long;
            let is_flesh = Words::of(&part.name).has(FLESH) && !is_named_by_bone;
            is_named_as_prop(part) || in_slot || hangs_from(arm.end) && is_extra && !is_flesh
        })
}

fn is_outside(source: &Source, body: &Body, node: usize) -> bool {
    body.nodes().into_iter().all(|bone| !source.is_under(node, bone))
}

/// For each node, the weapon's bone that it is or hangs from. One on the back or the belt is part of the costume.
fn weapon_bones(source: &Source, body: &Body) -> Vec<Option<usize>> {
    let roles = body.nodes();
    let weapon_of = |node: usize| {
        let is_in_hand = body.arms.iter().any(|arm| source.is_under(node, arm.lower));
        let own = source.lineage(node).take_while(|&above| roles.iter().all(|&role| !source.is_under(role, above)));
        let weapon = own.filter(|&above| source.nodes[above].words().has(PROPS)).last()?;
        (is_in_hand || is_outside(source, body, node)).then_some(weapon)
    };
    (0..source.nodes.len()).map(weapon_of).collect()
}

/// Weapons that share a mesh with the body become parts of their own, named after the bone that they follow.
fn split_off_weapons(source: &mut Source, weapons: &[Option<usize>], is_mixed: impl Fn(&Part) -> bool) {
    let mut split = Vec::new();
    for part in source.parts.iter_mut().filter(|part| is_mixed(part)) {
        for weapon in BTreeSet::from_iter(part.binds.iter().filter_map(|bind| weapons[bind.node])) {
            let piece = part.split_off(|node| weapons[node] == Some(weapon));
            split.push(Part { name: source.nodes[weapon].name.clone(), ..piece });
        }
    }
    source.parts.extend(split);
    source.parts.retain(|part| !part.surfaces.is_empty());
}

/// Whether it looks like a weapon, or has something on a hand that is too long for a hand.
fn seems_armed(source: &Source, body: &Body, part: &Part, rest: &[Mat4]) -> bool {
    let sticks_out = |arm: &Limb| {
        part.points(rest).any(|(point, node)| is_beyond_hand(arm, point, rest) && source.is_under(node, arm.end))
    };
    let is_weapon = |node: usize| source.nodes[node].words().has(PROPS) && !source.nodes[node].words().has("shoulder");
    is_named_as_prop(part) || body.arms.iter().any(sticks_out) || part.binds.iter().any(|bind| is_weapon(bind.node))
}

pub fn leave_out_props(source: &mut Source, body: &Body, overrides: &Overrides) -> Result<()> {
    let is_asked_for = |part: &Part| overrides.keep.iter().any(|name| choose(name, "mesh", &[&part.name]).is_ok());
    let weapons = weapon_bones(source, body);
    let is_weapon = |part: &Part| part.binds.iter().all(|bind| weapons[bind.node].is_some());
    split_off_weapons(source, &weapons, |part| !is_asked_for(part) && !is_weapon(part));
    let names: Vec<_> = source.parts.iter().map(|part| &part.name).collect();
    for name in &overrides.keep {
        choose(name, "mesh", &names)?;
    }
    let (rest, mut moves) = (source.rest(), source.animated());
    for node in body.nodes() {
        moves[node] = true;
    }
    let is_scenery = |part: &Part| !part.skinned && !source.lineage(part.node).any(|node| moves[node]);
    let is_dropped =
        |part| !is_asked_for(part) && (is_scenery(part) || is_weapon(part) || is_held(source, body, part, &rest));
    let dropped: Vec<bool> = source.parts.iter().map(is_dropped).collect();

    let mut dropped = dropped.into_iter();
    let names: Vec<_> = source.parts.extract_if(.., |_| dropped.next() == Some(true)).map(|part| part.name).collect();
    if source.parts.is_empty() {
        return Err(Problem::Model("it has no mesh that follows its skeleton; skin the body to the bones".into()));
    }
    source.note_list("Held things and scenery left out (`keep` keeps them)", &names);
    let armed = source.parts.iter().filter(|part| !is_asked_for(part) && seems_armed(source, body, part, &rest));
    let armed: Vec<_> = armed.map(|part| part.name.clone()).collect();
    source.note_list(
        "Meshes that seem to have a weapon in them, which stays (take it out of the model to lose it)",
        &armed,
    );
    Ok(())
}
