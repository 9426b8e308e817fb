//! What a designer places in a level: platforms, doors, switches, hazards, pickups, teleports, spawners, shots and talk.

mod camera_shot;
mod carried;
mod conversation;
mod door;
mod inventory;
mod kill_volume;
mod mover;
mod pickup;
mod platform;
pub(crate) mod registration;
mod relay;
mod scene_change;
mod spawner;
mod switch;
mod teleport;
mod timetable;
mod triggers;
mod usable;
mod weapon_pickup;
mod zone;

pub use camera_shot::CameraShot;
pub use carried::Carried;
pub use conversation::{Conversation, Line};
pub use door::Door;
pub use inventory::{Inventory, Item};
pub use kill_volume::KillVolume;
pub use mover::OnPin;
pub use pickup::Pickup;
pub use platform::{MovingPlatform, PlatformStop};
pub use relay::{Relay, Rule};
pub use scene_change::NextScene;
pub use spawner::Spawner;
pub use switch::{Switch, SwitchMode};
pub use teleport::Teleport;
pub use usable::{Interact, Usable};
pub use weapon_pickup::WeaponPickup;
pub use zone::Zone;

pub(crate) use carried::Lifting;
pub(crate) use scene_change::{is_rig, player_in, scene_path, Destination, SceneChange};
pub(crate) use usable::InteractTarget;
pub(crate) use weapon_pickup::Dropping;
pub(crate) use zone::underfoot;
