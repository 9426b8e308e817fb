//! Enemies, and the senses and navigation that any AI can use.

mod corpse;
mod cover;
mod crossing;
mod maps;
mod navigator;
pub(crate) mod registration;
mod senses;
mod soldier;
mod space;
mod survey;
mod swordsman;
mod turns;
mod zombie;

pub use navigator::Navigator;
pub use senses::{Contact, Senses};
pub use soldier::Soldier;
pub use swordsman::Swordsman;
pub use zombie::Zombie;

pub(crate) use maps::{bake_around, Maps, Walker};
