use crate::{character::PlayerMovement, input::Action, prelude::*};

const SLOT_ACTIONS: [Action; 3] = [Action::Slot1, Action::Slot2, Action::Slot3];

/// Three weapon slots. The weapon in the chosen one is shown and used; an empty one is bare hands.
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
    /// The number of the slot in hand.
    #[reflect(min_value = 1.0, max_value = 3.0, step = 1.0)]
    pub current: Setting<u32>,
}

impl Default for Loadout {
    fn default() -> Self {
        Self { slot1: Default::default(), slot2: Default::default(), slot3: Default::default(), current: 1.into() }
    }
}

impl Loadout {
    pub(crate) fn slots(&self) -> [Handle<Node>; 3] {
        [*self.slot1, *self.slot2, *self.slot3]
    }

    fn index(&self) -> usize {
        (*self.current).clamp(1, 3) as usize - 1
    }

    /// The weapon in hand, which may be none.
    pub fn weapon(&self) -> Handle<Node> {
        self.slots()[self.index()]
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
        let (slots, graph) = (self.slots(), &mut tick.scene.graph);
        let cycle = |action, steps: [usize; 2]| {
            let mut others = steps.into_iter().map(|step| (self.index() + step) % slots.len());
            others.find(|index| pressed.has(action) && graph.is_valid_handle(slots[*index]))
        };
        let chosen = SLOT_ACTIONS.iter().position(|action| pressed.has(*action));
        if let Some(index) = chosen.or(cycle(Action::NextWeapon, [1, 2])).or(cycle(Action::PreviousWeapon, [2, 1])) {
            *self.current = index as u32 + 1;
        }
        for weapon in slots {
            graph.show(weapon, weapon == self.weapon());
        }
    }
}

staged_script!(Loadout);
