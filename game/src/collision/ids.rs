//! A collider's node, and the number that the motor knows it by.

use crate::{
    prelude::*,
    support::nodes::{handle_of, number_of},
};
use surefoot_motor::ObstacleId;

pub(crate) fn node_of(id: ObstacleId) -> Handle<Node> {
    handle_of(id.0)
}

pub(super) fn id_of(node: Handle<Node>) -> ObstacleId {
    ObstacleId(number_of(node))
}
