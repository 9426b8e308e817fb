//! What a walker can do besides walking.

use serde::{Deserialize, Serialize};

/// Which links a navmesh gets. The default is none of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Abilities {
    /// The highest ledge that it walks off.
    pub drop_height: f32,
    /// How far above its start a jump can land, and the highest fence that it hops.
    pub jump_height: f32,
    /// The gap, edge to edge, that a jump clears when it lands at the height of its start.
    pub jump_distance: f32,
    /// Whether it goes up and down ladders.
    pub climbs_ladders: bool,
}

impl Abilities {
    pub(crate) fn check(&self) -> Result<(), String> {
        if [self.drop_height, self.jump_height, self.jump_distance].iter().all(|it| *it >= 0.0) {
            Ok(())
        } else {
            Err("The drops and jumps of a walker must be zero or more metres.".into())
        }
    }

    pub(crate) fn jumps(&self) -> bool {
        self.jump_height > 0.0 || self.jump_distance > 0.0
    }
}
