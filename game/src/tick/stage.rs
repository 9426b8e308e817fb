use strum_macros::{AsRefStr, EnumCount, EnumIter};

/// The parts of a tick, in their order. Data moves down this list within a tick, never up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, AsRefStr, EnumCount, EnumIter)]
#[non_exhaustive]
pub enum Stage {
    /// Devices become actions. It also runs during a pause.
    Input,
    /// Requests and settings from the last tick are taken up.
    Prepare,
    /// Platforms move.
    Platform,
    /// The player and the AI set intents.
    Control,
    /// `Senses` look about, and each `Navigator` steers its intent.
    Steering,
    /// Each character's mode plans a velocity.
    Movement,
    /// Abilities adjust that velocity.
    Ability,
    /// Bodies move.
    Body,
    /// Pickups, teleports, spawners and goals respond.
    World,
    /// Weapons are changed, and the dead come back.
    Loadout,
    /// The camera finds its place, which is where shots come from.
    Camera,
    /// Guns fire and blades sweep.
    Weapon,
    /// What the stages so far have deferred is done: shots, pushes, sounds and events. A script here can change
    /// `Tick::pending_damage`.
    Outbox,
    /// Damage is settled.
    Damage,
    /// Hit boxes take their pose for the next tick.
    Pose,
    /// The level is judged. This ends the simulation.
    Rules,
    /// For show: bones are posed.
    Animation,
    /// For show: the HUD.
    Hud,
    /// For show: footsteps and other sounds.
    Sound,
    /// Menus. It also runs during a pause.
    Menu,
    /// Tidying up. It also runs during a pause.
    Last,
}

impl Stage {
    /// Whether it is skipped when a scene plays with no presentation.
    pub fn is_presentation(self) -> bool {
        matches!(self, Self::Animation | Self::Hud | Self::Sound)
    }

    /// Whether it is a part of play, from `Prepare` to `Rules`.
    pub fn is_simulation(self) -> bool {
        !self.is_presentation() && !self.runs_in_pause()
    }

    pub fn runs_in_pause(self) -> bool {
        matches!(self, Self::Input | Self::Menu | Self::Last)
    }
}
