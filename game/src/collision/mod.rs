//! The scene's colliders, for the motor and for queries.

mod animated;
mod cache;
mod characters;
mod floors;
mod history;
mod ids;
mod joints;
mod moment;
mod placement;
mod queries;
mod replica;
mod saving;
mod scenery;
mod shapes;
mod spin;
mod stand_ins;

pub(crate) use cache::{groups_meet, still_solid, QueryFilter};
pub(crate) use ids::node_of;
pub(crate) use moment::Moment;
pub(crate) use placement::{is_misplaced, is_scaled_primitive, steady, Placement, SCALE_CURE};
pub(crate) use queries::{Collision, SolidHit, Strike};
pub(crate) use saving::{groups_as_bits, MotorState};
pub(crate) use shapes::{convert, reach, sources};
pub(crate) use stand_ins::add_stand_ins;
