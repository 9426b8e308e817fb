//! The kit's own modes. They use nothing that a game's cannot.

mod climb;
mod drop_through;
mod fall;
mod hang;
mod jetpack;
mod landings;
mod mantle;
mod pull_up;
mod rails;
mod roll;
mod slide;
mod swim;
mod walk;
mod wall_jump;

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
