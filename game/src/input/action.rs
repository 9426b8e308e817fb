use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumCount, EnumIter, EnumString, VariantNames};

/// Something the player can ask for, whatever the device.
// Saves hold each as the bit of its number, so add new ones at the end.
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
    /// Shows and hides the `DebugOverlay`.
    DebugOverlay = 24,
    Slot4,
    Slot5,
    Slot6,
    Slot7,
    Slot8,
    Slot9,
    DropWeapon,
    /// Shows the scoreboard while it is held.
    Scoreboard,
    /// Opens a line of chat in an online game.
    Chat,
    /// Locks on to an enemy, or lets go.
    LockOn,
}

impl Action {
    /// Each chooses the weapon slot of its number.
    pub(crate) const SLOTS: [Self; 9] = [
        Self::Slot1,
        Self::Slot2,
        Self::Slot3,
        Self::Slot4,
        Self::Slot5,
        Self::Slot6,
        Self::Slot7,
        Self::Slot8,
        Self::Slot9,
    ];

    /// Whether it is for players to know of, and not just for the game's maker.
    pub(crate) fn is_listed(self) -> bool {
        !matches!(self, Self::DebugKill | Self::DebugOverlay)
    }
}
