//! What scripts keep a character from doing. They ask anew in each tick, so it is no part of any state.

use crate::prelude::*;

/// What a character's hands are doing. Unless they are free, its weapon is put away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Hands {
    #[default]
    Free,
    /// It plays its clip for carrying.
    Carrying,
    /// After `Carrying`, it plays its clip for throwing.
    Busy,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Restraint {
    pub is_held: bool,
    pub hands: Hands,
}

/// Picking up loose rigid bodies with the interact action, and throwing them with fire.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Carrying {
    /// The heaviest body that it picks up, in kilograms. 0 is none.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub max_mass: Setting<f32>,
    /// The largest body that it picks up, in metres from corner to corner.
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.1)]
    pub max_size: Setting<f32>,
    /// How far from the middle of the player's body it reaches, in metres.
    #[reflect(min_value = 0.1, max_value = 10.0, step = 0.1)]
    pub reach: Setting<f32>,
    /// The speed of a throw, in metres a second.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.5)]
    pub throw_speed: Setting<f32>,
    /// What the HUD shows after the key, for a body that can be picked up.
    pub lift_prompt: Setting<String>,
    /// The same for the one in hand.
    pub drop_prompt: Setting<String>,
    /// Played on picking up and on throwing. Optional.
    pub sound: SoundSetting,
}

impl Default for Carrying {
    fn default() -> Self {
        Self {
            max_mass: 25.0.into(),
            max_size: 1.5.into(),
            reach: 2.0.into(),
            throw_speed: 8.0.into(),
            lift_prompt: "Pick up".to_owned().into(),
            drop_prompt: "Put down".to_owned().into(),
            sound: None.into(),
        }
    }
}
