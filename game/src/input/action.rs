use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;
use strum_macros::{AsRefStr, EnumCount, EnumIter, EnumString, VariantNames};

/// Something the player can ask for, whatever the device.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    AsRefStr,
    EnumString,
    EnumIter,
    EnumCount,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Action {
    Forward,
    Back,
    Left,
    Right,
    Jump,
    Run,
    Crouch,
    Roll,
    Fire,
    Aim,
    Reload,
    Light,
    Interact,
    Slot1,
    Slot2,
    Slot3,
    NextWeapon,
    PreviousWeapon,
    SwapShoulder,
    Map,
    Menu,
    /// Kills the player, to try out death and respawning.
    DebugKill,
    /// Unused by the kit: for an ability of your own.
    Ability1,
    /// Unused by the kit: for an ability of your own.
    Ability2,
    /// Shows and hides the `DebugOverlay`.
    DebugOverlay,
}

impl Action {
    /// Its name for players, such as "Next weapon".
    pub(crate) fn caption(self) -> String {
        let words = super::control::spaced(&format!("{self:?}"));
        words[..1].to_owned() + &words[1..].to_lowercase()
    }
}

/// A set of actions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Buttons(u64);

impl Buttons {
    pub fn has(self, action: Action) -> bool {
        self.0 & 1 << action as u32 != 0
    }

    pub fn set(&mut self, action: Action, held: bool) {
        self.0 = self.0 & !(1 << action as u32) | u64::from(held) << action as u32;
    }

    /// Those that are in this set and not in the other.
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::iter().filter(move |action| self.has(*action))
    }
}

impl FromIterator<Action> for Buttons {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self(actions.into_iter().fold(0, |bits, action| bits | 1 << action as u32))
    }
}
