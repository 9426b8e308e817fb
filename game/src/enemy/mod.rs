//! Zombies, and the navmesh that leads them to the player.

mod pursuit;
mod zombie;

pub(crate) use pursuit::Pursuit;
pub use zombie::Zombie;
