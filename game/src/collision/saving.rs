//! The motor's types in a save.

use super::ids::{id_of, node_of};
use crate::prelude::*;
use parry3d::math::{Pose, Rotation};
use surefoot_motor::{Ground, State};

/// Where a collider was.
#[derive(Clone, Copy, Debug, Default, Visit, Serialize, Deserialize)]
pub(super) struct Whereabouts {
    pub collider: Handle<Node>,
    position: Vec3,
    rotation: Quat,
}

impl Whereabouts {
    pub fn new(collider: Handle<Node>, pose: Pose) -> Self {
        // The usual conversions normalise, and a replay must get the very same numbers.
        Self {
            collider,
            position: pose.translation.into(),
            rotation: Quat::new_unchecked(pose.rotation.to_array().into()),
        }
    }

    pub fn pose(self) -> Pose {
        Pose::from_parts(self.position.into(), Rotation::from_array(self.rotation.coords.into()))
    }
}

#[derive(Default, Visit, Serialize, Deserialize)]
struct SavedGround {
    whereabouts: Whereabouts,
    point: Vec3,
    normal: Vec3,
}

/// The feet are given to it before each move, so only its ground is kept.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(from = "Option<SavedGround>", into = "Option<SavedGround>")]
pub(crate) struct MotorState(pub State);

impl std::fmt::Debug for MotorState {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.ground.fmt(f)
    }
}

impl PartialEq for MotorState {
    fn eq(&self, other: &Self) -> bool {
        self.0.ground == other.0.ground
    }
}

impl From<MotorState> for Option<SavedGround> {
    fn from(state: MotorState) -> Self {
        state.0.ground.map(|it| SavedGround {
            whereabouts: Whereabouts::new(node_of(it.id), it.pose()),
            point: it.point.into(),
            normal: it.normal.into(),
        })
    }
}

impl From<Option<SavedGround>> for MotorState {
    fn from(ground: Option<SavedGround>) -> Self {
        let ground = ground.map(|it| {
            Ground::new(id_of(it.whereabouts.collider), it.point.into(), it.normal.into(), it.whereabouts.pose())
        });
        Self(State { ground, ..Default::default() })
    }
}

impl Visit for MotorState {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut ground: Option<SavedGround> = (*self).into();
        ground.visit(name, visitor)?;
        if visitor.is_reading() {
            *self = ground.into();
        }
        Ok(())
    }
}

/// For `#[serde(with)]` on collision groups.
pub(crate) mod groups_as_bits {
    use fyrox::scene::collider::{BitMask, InteractionGroups};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(groups: &InteractionGroups, serializer: S) -> Result<S::Ok, S::Error> {
        // Inverted, as nearly all bits are usually set and small numbers are shorter.
        [!groups.memberships.0, !groups.filter.0].serialize(serializer)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<InteractionGroups, D::Error> {
        let [memberships, filter] = <[u32; 2]>::deserialize(deserializer)?;
        Ok(InteractionGroups::new(BitMask(!memberships), BitMask(!filter)))
    }
}
