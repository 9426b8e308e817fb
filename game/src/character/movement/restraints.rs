//! Holding a character's input, and occupying its hands.

use super::PlayerMovement;
use crate::{
    character::{restraint::Hands, stance::Stance},
    input::Buttons,
    prelude::*,
};

/// Call these in `Stage::Prepare` of each tick for which they are to hold.
impl Tick<'_> {
    /// Holds all of a player's input and hides its HUD. It stays in its mode, and its view stays as it is.
    pub fn hold_input(&mut self, player: Handle<Node>) {
        if let Some(movement) = self.scene.graph.script_mut::<PlayerMovement>(player) {
            movement.next_restraint.is_held = true;
        }
    }

    /// Puts a character's weapon away.
    pub fn occupy_hands(&mut self, character: Handle<Node>, hands: Hands) {
        if let Some(movement) = self.scene.graph.script_mut::<PlayerMovement>(character) {
            movement.next_restraint.hands = hands;
        }
    }
}

impl PlayerMovement {
    /// Whether it can hold a weapon: it is not climbing, swimming or carrying.
    pub fn has_free_hands(&self) -> bool {
        self.restraint.hands == Hands::Free && self.memory.stance.is_none_or(Stance::has_free_hands)
    }

    /// What [`Tick::occupy_hands`] made of them in the last tick.
    pub fn hands(&self) -> Hands {
        self.restraint.hands
    }

    /// Whether [`Tick::hold_input`] held it in the last tick.
    pub fn is_held(&self) -> bool {
        self.restraint.is_held
    }

    /// The presses that a hold kept from it in this tick. A player's are only those of the interact action.
    pub fn pressed_while_held(&self) -> Buttons {
        self.pressed_while_held
    }
}
