//! The body, what moves it, and who decides where it goes.

mod ability;
mod body;
mod controller;
mod crouch;
mod dodge;
mod facing;
mod intent;
mod jetpack;
mod jump;
mod movement;
mod pushing;
mod speed;

pub use ability::{run_ability, Ability, Step};
pub use body::{CharacterBody, Touch};
pub use controller::PlayerController;
pub use dodge::{Roll, Slide};
pub use facing::Facing;
pub use intent::{Intent, View};
pub use jetpack::Jetpack;
pub use movement::{PlayerMovement, Stance};
pub use speed::SpeedProfile;
