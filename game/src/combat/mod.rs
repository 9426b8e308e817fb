//! Weapons, and the health that they take away.

mod arming;
mod cooldowns;
mod explosive;
mod first_person;
mod gun;
mod gun_controller;
mod gun_motion;
mod hit_box;
mod impacts;
mod loadout;
mod melee;
mod melee_weapon;
mod noise;
mod projectile;
mod queries;
mod reach;
mod respawn;
mod roster;
mod shot;
mod spread;
mod stats;
mod teams;
mod tracers;

pub use arming::equip;
pub use explosive::Explosive;
pub use first_person::FirstPersonMotion;
pub use gun::Gun;
pub use gun_controller::GunController;
pub use hit_box::HitBox;
pub use loadout::Loadout;
pub use melee::MeleeController;
pub use melee_weapon::MeleeWeapon;
pub use projectile::{Launch, Projectile};
pub use queries::Hit;
pub use respawn::{Checkpoint, Respawn};
pub use spread::{AimState, Spread};
pub use stats::{Damage, Stats};

pub(crate) use arming::{hand_over, make_weapon, release};
pub(crate) use hit_box::{HitBoxes, StowedHitBox};
pub(crate) use melee_weapon::ClipTiming;
pub(crate) use noise::Noises;
pub(crate) use respawn::NoRespawns;
pub(crate) use shot::EYE_LEVEL;
