use crate::{character::PlayerMovement, input::Action, prelude::*};
use fyrox::resource::model::ModelResource;

/// Weapon slots, as many as you like. The weapon in the chosen one is shown and used; an empty one is bare hands.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4141")]
#[visit(optional)]
#[non_exhaustive]
pub struct Loadout {
    /// A node with a `Gun` or `MeleeWeapon` script, under a hand socket or the camera.
    pub slot1: Setting<Handle<Node>>,
    /// The second weapon. Optional.
    pub slot2: Setting<Handle<Node>>,
    /// The third weapon. Optional.
    pub slot3: Setting<Handle<Node>>,
    /// The fourth weapon and those after it. Optional.
    pub more_slots: Setting<Vec<Handle<Node>>>,
    /// Where a weapon that is given in play goes. With none, it goes beside the others, or else to the right hand.
    pub holder: Setting<Handle<Node>>,
    /// The number of the slot in hand.
    #[reflect(min_value = 1.0, max_value = 1000.0, step = 1.0)]
    pub current: Setting<u32>,
    /// The most weapons that it picks up. With so many, the next takes the place of the one in hand. 0 is any number.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub capacity: Setting<u32>,
    /// In first person, a model of arms that is put on each gun that it is given. Optional.
    pub hands: Setting<Option<ModelResource>>,
}

impl Default for Loadout {
    fn default() -> Self {
        Self {
            slot1: Default::default(),
            slot2: Default::default(),
            slot3: Default::default(),
            more_slots: Default::default(),
            holder: Default::default(),
            current: 1.into(),
            capacity: 0.into(),
            hands: None.into(),
        }
    }
}

impl Loadout {
    /// The weapon in each slot, which may be none.
    pub fn slots(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        [*self.slot1, *self.slot2, *self.slot3].into_iter().chain(self.more_slots.iter().copied())
    }

    /// Counted from 0. The slots up to it are added if need be.
    pub(super) fn slot_mut(&mut self, index: usize) -> &mut Handle<Node> {
        if self.more_slots.len() + 3 <= index {
            self.more_slots.resize(index - 2, Handle::NONE);
        }
        [&mut *self.slot1, &mut *self.slot2, &mut *self.slot3]
            .into_iter()
            .chain(self.more_slots.iter_mut())
            .nth(index)
            .expect("it was just added")
    }

    pub(crate) fn index(&self) -> usize {
        self.current.saturating_sub(1) as usize
    }

    /// The weapon in hand, which may be none.
    pub fn weapon(&self) -> Handle<Node> {
        self.slots().nth(self.index()).unwrap_or_default()
    }

    /// The next slot that has a weapon, going one way round from the one in hand.
    pub(super) fn next_filled(&self, graph: &Graph, forward: bool) -> Option<usize> {
        let count = self.slots().count();
        let from = self.index().min(count);
        let mut others = (1..=count).map(|step| (from + if forward { step } else { count - step }) % count);
        others.find(|index| self.slots().nth(*index).is_some_and(|weapon| graph.is_valid_handle(weapon)))
    }
}

/// What the character holds: its `Loadout`'s choice, or without one the `only` weapon.
pub(crate) fn held_weapon(graph: &Graph, character: Handle<Node>, only: Handle<Node>) -> Handle<Node> {
    graph.script::<Loadout>(character).map_or(only, Loadout::weapon)
}

impl Staged for Loadout {
    const STAGE: Stage = Stage::Loadout;

    fn tick(&mut self, tick: &mut Tick) {
        let pressed = tick.sibling::<PlayerMovement>().map(PlayerMovement::pressed).unwrap_or_default();
        let has_hands = tick.sibling().is_none_or(PlayerMovement::has_free_hands);
        let graph = &mut tick.scene.graph;
        let cycle = |action, forward| pressed.has(action).then(|| self.next_filled(graph, forward))?;
        let chosen = Action::SLOTS.iter().take(self.slots().count()).position(|action| pressed.has(*action));
        if let Some(index) = chosen.or(cycle(Action::NextWeapon, true)).or(cycle(Action::PreviousWeapon, false)) {
            *self.current = index as u32 + 1;
        }
        for weapon in self.slots() {
            graph.show(weapon, has_hands && weapon == self.weapon());
        }
    }
}

staged_script!(Loadout);
