//! What a designer places in a level: platforms, zones, hazards, pickups, teleports and spawners.

mod kill_volume;
mod pickup;
mod platform;
pub(crate) mod registration;
mod scene_change;
mod spawner;
mod teleport;
mod timetable;
mod triggers;
mod usable;
mod weapon_pickup;
mod zone;

pub use kill_volume::KillVolume;
pub use pickup::Pickup;
pub use platform::{MovingPlatform, OnPin, PlatformStop};
pub use scene_change::NextScene;
pub use spawner::Spawner;
pub use teleport::Teleport;
pub use usable::{Interact, Usable};
pub use weapon_pickup::WeaponPickup;
pub use zone::Zone;

pub(crate) use scene_change::{is_rig, player_in, scene_path, Destination, SceneChange};
pub(crate) use usable::InteractTarget;
pub(crate) use weapon_pickup::Dropping;
pub(crate) use zone::underfoot;
