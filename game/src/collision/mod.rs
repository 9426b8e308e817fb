//! The scene's colliders, for the motor and for queries.

mod cache;
mod floors;
mod ids;
mod joints;
mod placement;
mod queries;
mod saving;
mod shapes;
mod spin;
mod stand_ins;

pub(crate) use cache::{still_solid, Asker};
pub(crate) use ids::node_of;
pub(crate) use placement::{is_misplaced, steady, Placement};
pub(crate) use queries::{Collision, SolidHit};
pub(crate) use saving::MotorState;
pub(crate) use shapes::{reach, sources};
