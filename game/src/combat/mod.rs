//! Weapons, and the health that they take away.

mod gun;
mod gun_controller;
mod loadout;
mod melee;
mod shot;
mod spread;
mod stats;

pub use gun::Gun;
pub use gun_controller::GunController;
pub use loadout::Loadout;
pub use melee::{MeleeController, MeleeWeapon};
pub use spread::AimState;
pub use stats::{Damage, Stats};

pub(crate) use loadout::held_weapon;
