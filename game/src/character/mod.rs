//! The body, what moves it, and who decides where it goes.

mod ability;
mod anchor;
mod body;
pub(crate) mod camera;
mod controller;
mod crouch;
mod edges;
mod facing;
mod handhold;
mod intent;
mod jump;
mod level_of_detail;
mod mode;
mod modes;
mod move_settings;
mod movement;
mod place;
mod probing;
mod pushing;
pub(crate) mod registration;
mod speed;
mod stance;

pub use ability::{run_ability, Ability, Step};
pub use anchor::Anchor;
pub use body::{CharacterBody, Touch};
pub use controller::PlayerController;
pub use edges::Edge;
pub use facing::Facing;
pub use handhold::Handhold;
pub use intent::{Intent, View};
pub use level_of_detail::LevelOfDetail;
pub use mode::{Mode, ModeStep};
pub use modes::{Climb, DropThrough, Hang, Jetpack, Mantle, Roll, Slide, Swim, WallJump};
pub use move_settings::{BodySize, MoveSettings};
pub use movement::{add_mode, PlayerMovement};
pub use probing::Obstruction;
pub use speed::SpeedProfile;
pub use stance::Stance;

pub(crate) use body::{filter_of, Stand};
pub(crate) use camera::{CameraRig, Lens, Sight};
pub(crate) use controller::seat_player;
pub(crate) use level_of_detail::{Ranking, Throng};
pub(crate) use movement::Condition;
pub(crate) use place::Place;
