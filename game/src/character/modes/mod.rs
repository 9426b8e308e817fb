//! The kit's own modes. They use nothing that a game's cannot.

pub(super) mod acting;
pub(super) mod climb;
mod drop_through;
mod fall;
pub(super) mod hang;
mod jetpack;
mod landings;
pub(super) mod mantle;
mod pull_up;
mod rails;
pub(super) mod roll;
pub(super) mod slide;
pub(super) mod swim;
mod walk;
pub(super) mod wall_jump;

pub use climb::Climb;
pub use drop_through::DropThrough;
pub(super) use fall::Fall;
pub use hang::Hang;
pub use jetpack::Jetpack;
pub use mantle::Mantle;
pub use roll::Roll;
pub use slide::Slide;
pub use swim::Swim;
pub(super) use walk::Walk;
pub use wall_jump::WallJump;
