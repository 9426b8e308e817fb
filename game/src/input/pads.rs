//! Which gamepad steers which seat.

use super::{
    control::{Control, PadKind},
    devices::Input,
    events::MenuInput,
    gamepad::Rumble,
};
use crate::prelude::*;
use std::collections::BTreeMap;

/// How many can play on one screen.
pub const MAX_SEATS: usize = 4;
/// A stick pushed less than this may just be drifting.
const DELIBERATE: f32 = 0.4;

#[derive(Default)]
pub(super) struct Pad {
    pub sticks: [Vec2; 2],
    pub down: Vec<Control>,
    pub kind: PadKind,
}

impl Pad {
    pub fn is_in_use(&self) -> bool {
        !self.down.is_empty() || self.sticks.iter().any(|push| push.norm() > DELIBERATE)
    }
}

#[derive(Default)]
pub(super) struct Pads {
    pub known: BTreeMap<usize, Pad>,
    pub of_seat: [Option<usize>; MAX_SEATS],
    /// The seats whose pads were unplugged in play.
    pub unplugged: [bool; MAX_SEATS],
    pub has_just_lost_one: bool,
    /// Each with its pad, until the executable takes them.
    pub rumbles: Vec<(usize, Rumble)>,
}

impl Pads {
    pub fn release(&mut self, seat: usize) {
        (self.of_seat[seat], self.unplugged[seat]) = (None, false);
    }

    /// Whether play waits for a pad. A scene's own menu is opened in place of that; with none, the menu action ends it.
    pub fn awaits_one(&mut self, first: &mut Input, menu: MenuInput) -> bool {
        if self.has_just_lost_one && menu == MenuInput::Events {
            first.set_menu_open(true);
        }
        let is_waved_on =
            menu == MenuInput::Events || first.is_menu_open() || first.controls().pressed.has(super::Action::Menu);
        self.has_just_lost_one &= !is_waved_on && self.unplugged.contains(&true);
        self.has_just_lost_one
    }
}
