//! Weapons, and the health that they take away.

mod cooldowns;
mod gun;
mod gun_controller;
mod hit_box;
mod loadout;
mod melee;
mod respawn;
mod shot;
mod spread;
mod stats;

pub use gun::Gun;
pub use gun_controller::GunController;
pub use hit_box::HitBox;
pub use loadout::Loadout;
pub use melee::{MeleeController, MeleeWeapon};
pub use respawn::{Checkpoint, Respawn};
pub use spread::AimState;
pub use stats::{Damage, Stats};

pub(crate) use hit_box::HitBoxes;
pub(crate) use loadout::held_weapon;
