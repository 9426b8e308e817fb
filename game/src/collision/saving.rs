//! The motor's types in a save.

use super::ids::{id_of, node_of};
use crate::prelude::*;
use fyrox::core::algebra::Isometry3;
use parry3d::math::Pose;
use surefoot_motor::{Ground, State};

/// Where a collider was.
#[derive(Clone, Copy, Debug, Default, Visit)]
pub(super) struct Whereabouts {
    pub collider: Handle<Node>,
    position: Vec3,
    rotation: Quat,
}

impl Whereabouts {
    pub fn new(collider: Handle<Node>, pose: Pose) -> Self {
        Self { collider, position: pose.translation.into(), rotation: pose.rotation.into() }
    }

    pub fn pose(self) -> Pose {
        Isometry3::from_parts(self.position.into(), self.rotation).into()
    }
}

#[derive(Default, Visit)]
struct SavedGround {
    whereabouts: Whereabouts,
    point: Vec3,
    normal: Vec3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MotorState(pub State);

/// The feet are given to it before each move.
impl Visit for MotorState {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut ground = self.0.ground.map(|it| SavedGround {
            whereabouts: Whereabouts::new(node_of(it.id), it.pose()),
            point: it.point.into(),
            normal: it.normal.into(),
        });
        ground.visit(name, visitor)?;
        if visitor.is_reading() {
            self.0.ground = ground.map(|it| {
                Ground::new(id_of(it.whereabouts.collider), it.point.into(), it.normal.into(), it.whereabouts.pose())
            });
        }
        Ok(())
    }
}
