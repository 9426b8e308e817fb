use crate::{
    character::PlayerMovement,
    input::Action,
    prelude::*,
    registry::{Between, Replicated},
    state::{Field, Former},
};
use fyrox::resource::model::ModelResource;

/// The first slots can be chosen even if they are empty, which puts the weapon away.
const MIN_SLOTS: usize = 3;

/// Weapon slots, as many as you like. The weapon in the chosen one is shown and used; an empty one is bare hands.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4141")]
#[visit(optional)]
#[non_exhaustive]
pub struct Loadout {
    /// The weapons, from the first slot on. Each is a node with a `Gun` or `MeleeWeapon` script, under a hand socket or
    /// the camera, or else none.
    pub slots: Setting<Vec<Handle<Node>>>,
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
    #[reflect(hidden)]
    slot1: Former<Handle<Node>>,
    #[reflect(hidden)]
    slot2: Former<Handle<Node>>,
    #[reflect(hidden)]
    slot3: Former<Handle<Node>>,
    #[reflect(hidden)]
    more_slots: Former<Vec<Handle<Node>>>,
}

state!(Loadout { current: u32 });

impl Default for Loadout {
    fn default() -> Self {
        Self {
            slots: Default::default(),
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
        let empty = std::iter::repeat_n(Handle::NONE, MIN_SLOTS.saturating_sub(self.slots.len()));
        self.slots.iter().copied().chain(empty)
    }

    /// Counted from 0. The slots up to it are added if need be.
    pub(super) fn slot_mut(&mut self, index: usize) -> &mut Handle<Node> {
        if self.slots.len() <= index {
            self.slots.resize(index + 1, Handle::NONE);
        }
        &mut self.slots[index]
    }

    /// Older files have `slot1` to `slot3` and `more_slots`, and an instance has only those that it overrides.
    pub(super) fn upgrade(graph: &mut Graph, node: Handle<Node>) {
        let Some(loadout) = graph.script_mut::<Self>(node) else { return };
        let first = [loadout.slot1.take(), loadout.slot2.take(), loadout.slot3.take()];
        for (index, weapon) in first.into_iter().enumerate() {
            if let Some(weapon) = weapon {
                *loadout.slot_mut(index) = weapon;
            }
        }
        if let Some(more) = loadout.more_slots.take() {
            loadout.slots.resize(first.len(), Handle::NONE);
            loadout.slots.extend(more);
        }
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

impl Replicated for Loadout {
    /// The slot in hand, and the slots.
    type View = (u32, Vec<Handle<Node>>);

    fn view(&self, _graph: &Graph, _progress: f32) -> Self::View {
        (*self.current, self.slots.clone_inner())
    }

    fn show(&mut self, _tick: &mut Tick, views: Between<Self::View>) {
        self.current.write(views.nearer().0);
        self.adopt(views.nearer());
    }

    fn adopt(&mut self, (_, slots): &Self::View) {
        if *self.slots != *slots {
            *self.slots = slots.clone();
        }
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
        let replays_drop = tick.is_replaying() && pressed.has(Action::DropWeapon);
        let graph = &mut tick.scene.graph;
        let cycle = |action, forward| pressed.has(action).then(|| self.next_filled(graph, forward))?;
        let chosen = Action::SLOTS.iter().take(self.slots().count()).position(|action| pressed.has(*action));
        if let Some(index) = chosen.or(cycle(Action::NextWeapon, true)).or(cycle(Action::PreviousWeapon, false)) {
            *self.current = index as u32 + 1;
        }
        // In a replay the weapon has been dropped already, and only the change of slot is left to do.
        if replays_drop && self.weapon().is_none() {
            if let Some(index) = self.next_filled(graph, true) {
                *self.current = index as u32 + 1;
            }
        }
        for weapon in self.slots() {
            graph.show(weapon, has_hands && weapon == self.weapon());
        }
    }
}

staged_script!(Loadout);
