//! Giving and taking weapons.

use super::{
    gun::Gun,
    gun_controller::GunController,
    loadout::Loadout,
    melee::MeleeController,
    melee_weapon::{MeleeWeapon, HAND},
};
use crate::{prelude::*, restore_inherited_settings};
use fyrox::{
    resource::model::{ModelResource, ModelResourceExtension},
    script::ScriptTrait,
};

fn require<T: ScriptTrait + Default>(node: &mut Node) -> &mut T {
    if !node.has_script::<T>() {
        node.add_script(T::default());
    }
    node.try_get_script_mut().expect("it was just added")
}

/// The character's loadout, with its `holder` settled. One is added if it has none, with any weapon that it held.
fn loadout_of(graph: &mut Graph, character: Handle<Node>) -> &mut Loadout {
    if !graph[character].has_script::<Loadout>() {
        let gun = graph.script(character).map(|it: &GunController| *it.gun);
        let blade = graph.script(character).map(|it: &MeleeController| *it.weapon);
        let loadout = require::<Loadout>(&mut graph[character]);
        for (index, weapon) in gun.into_iter().chain(blade).filter(|weapon| weapon.is_some()).enumerate() {
            *loadout.slot_mut(index) = weapon;
        }
    }
    let loadout = graph.script::<Loadout>(character).expect("it was just added");
    let holder = Some(*loadout.holder).filter(|holder| graph.is_valid_handle(*holder));
    let beside = loadout.slots().find_map(|weapon| Some(graph.try_get_node(weapon).ok()?.parent()));
    let holder = holder.or(beside).or_else(|| Some(graph.find_by_name(character, HAND)?.0)).unwrap_or(character);
    let loadout = require::<Loadout>(&mut graph[character]);
    *loadout.holder = holder;
    loadout
}

/// A copy of a weapon's prefab, which nobody carries yet.
pub(crate) fn make_weapon(scene: &mut Scene, prefab: &ModelResource) -> Option<Handle<Node>> {
    let weapon = prefab.is_ok().then(|| prefab.instantiate(scene))?;
    restore_inherited_settings(&mut scene.graph, weapon);
    let is_weapon = scene.graph[weapon].has_script::<Gun>() || scene.graph[weapon].has_script::<MeleeWeapon>();
    if !is_weapon {
        scene.graph.remove_node(weapon);
    }
    is_weapon.then_some(weapon)
}

/// Puts first-person arms on a gun, with the supporting hand on its grip.
fn add_hands(scene: &mut Scene, character: Handle<Node>, weapon: Handle<Node>, hands: &ModelResource) {
    let Some((grip, guns)) =
        scene.graph.script(weapon).map(|gun: &Gun| *gun.off_hand).zip(scene.graph.script::<GunController>(character))
    else {
        return;
    };
    let (support, arms) = (guns.first_person.support_hand.to_string(), hands.instantiate(scene));
    let graph = &mut scene.graph;
    graph.link_nodes(arms, weapon);
    if let Some((hand, _)) = graph.find_by_name(arms, &support) {
        graph.move_to(hand, graph.world_position(grip));
        graph.show(hand, graph.is_valid_handle(grip));
    }
    for part in graph.traverse_handle_iter(weapon).collect::<Vec<_>>() {
        graph[part].set_cast_shadows(false);
    }
}

/// Puts a weapon in a character's first free slot and in its hand. The character gets any script that it lacks for this.
pub(crate) fn hand_over(scene: &mut Scene, character: Handle<Node>, weapon: Handle<Node>) {
    let graph = &mut scene.graph;
    if graph[weapon].has_script::<Gun>() {
        require::<GunController>(&mut graph[character]);
    } else {
        require::<MeleeController>(&mut graph[character]);
    }
    let loadout = loadout_of(graph, character);
    let (holder, hands, slots) = (*loadout.holder, loadout.hands.clone_inner(), loadout.slots().collect::<Vec<_>>());
    let free = slots.iter().position(|held| !graph.is_valid_handle(*held)).unwrap_or(slots.len());
    graph.link_nodes(weapon, holder);
    graph[weapon].local_transform_mut().set_position(Vec3::zeros()).set_rotation(Quat::identity());
    let loadout = loadout_of(graph, character);
    (*loadout.slot_mut(free), *loadout.current) = (weapon, free as u32 + 1);
    if let Some(hands) = hands.filter(ModelResource::is_ok) {
        add_hands(scene, character, weapon, &hands);
    }
}

/// Takes a weapon out of a character's slots, and leaves it with no first-person arms. If it was in hand, the next is taken up.
pub(crate) fn release(graph: &mut Graph, character: Handle<Node>, weapon: Handle<Node>) -> Option<()> {
    let is_carried = weapon != character && graph.is_within(weapon, character);
    let index = is_carried.then(|| loadout_of(graph, character).slots().position(|held| held == weapon))??;
    *loadout_of(graph, character).slot_mut(index) = Handle::NONE;
    let loadout = graph.script::<Loadout>(character)?;
    let next = loadout.next_filled(graph, true).filter(|_| loadout.index() == index);
    let guns = graph.script::<GunController>(character).filter(|_| loadout.hands.is_some());
    if let Some(arms) = guns.and_then(|guns| guns.first_person.arms_on(graph, weapon)) {
        graph.remove_node(arms);
    }
    if let Some(next) = next {
        *loadout_of(graph, character).current = next as u32 + 1;
    }
    Some(())
}

/// Replaces all of a character's weapons by copies of these prefabs, with the first in hand.
/// It gives the place in the list of one that is no weapon.
pub fn equip(scene: &mut Scene, character: Handle<Node>, prefabs: &[ModelResource]) -> Result<(), usize> {
    if !scene.graph.is_valid_handle(character) {
        return Ok(());
    }
    for weapon in loadout_of(&mut scene.graph, character).slots().collect::<Vec<_>>() {
        if release(&mut scene.graph, character, weapon).is_some() {
            scene.graph.remove_node(weapon);
        }
    }
    for (index, prefab) in prefabs.iter().enumerate() {
        let weapon = make_weapon(scene, prefab).ok_or(index)?;
        hand_over(scene, character, weapon);
    }
    *loadout_of(&mut scene.graph, character).current = 1;
    Ok(())
}

impl Tick<'_> {
    /// Puts a copy of a weapon's prefab in a character's first free slot and in its hand, and returns the copy.
    /// The character gets any script that it lacks for this. Anything but a weapon gets a message.
    pub fn give_weapon(&mut self, character: Handle<Node>, prefab: &ModelResource) -> Option<Handle<Node>> {
        if !self.has_authority() {
            return None;
        }
        let weapon = self.scene.graph.is_valid_handle(character).then(|| make_weapon(self.scene, prefab)).flatten();
        match weapon {
            Some(weapon) => hand_over(self.scene, character, weapon),
            None => {
                self.complain("give_weapon", "give it a character, and a prefab with a Gun or MeleeWeapon on its root")
            }
        }
        weapon
    }

    /// Removes one of a character's weapons from the scene. If it was in hand, the next is taken up.
    /// Returns whether the character had it.
    pub fn take_weapon(&mut self, character: Handle<Node>, weapon: Handle<Node>) -> bool {
        if !self.has_authority() {
            return false;
        }
        release(&mut self.scene.graph, character, weapon).map(|()| self.scene.graph.remove_node(weapon)).is_some()
    }
}
