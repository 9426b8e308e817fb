//! Going along with what moves: the ground that carries and the wall that sweeps by.

use super::tolerances::{MAX_LEG_LENGTH, MAX_SLIDES, SLACK, STILL};
use super::{body::Body, moving::Move};
use crate::geometry::space::Space;
use crate::scene::Owner;
use crate::{Kind, ObstacleId, State, Surroundings};
use parry3d::glamx::Vec3A;

/// An obstacle that goes further than this in a tick, on top of [`MAX_GROUND_SPEED`], was teleported.
const TELEPORT: f32 = 5.0;
const MAX_GROUND_SPEED: f32 = 100.0;

/// What the ground has done since the last move.
#[derive(Clone, Copy)]
pub struct Ride {
    pub id: ObstacleId,
    pub shift: Vec3A,
    /// The part of the shift that is a belt's.
    pub slip: Vec3A,
    pub turn: f32,
    /// How far above the feet the capsule touched it.
    pub contact_height: f32,
}

impl Ride {
    /// `None` if there was no ground, or if it or the character has since been taken away.
    pub fn find(state: &State, body: &Body, space: &Space, dt: f32, world: &mut dyn Surroundings) -> Option<Self> {
        let ground = state.ground?;
        let contact = space.direction_from_world(ground.point - state.feet);
        let is_underfoot = contact.length() < 2.0 * body.capsule.radius;
        if !is_underfoot {
            return None;
        }
        let pose = world.pose_of(ground.id)?;
        let shift = space.direction_from_world(world.belt(ground.id) * dt) * body.freedom;
        let mut ride = Self { id: ground.id, shift, slip: shift, turn: 0.0, contact_height: contact.y.max(0.0) };
        if pose != ground.pose {
            ride.shift += space.displacement(&ground.pose, &pose, state.feet) * body.freedom;
            let turn = pose.rotation * ground.pose.rotation.inverse();
            ride.turn = 2.0 * (space.direction_from_world(turn.xyz()).y * turn.w.signum()).atan2(turn.w.abs());
        }
        (ride.shift.length() < TELEPORT + MAX_GROUND_SPEED * dt).then_some(ride)
    }
}

impl Move<'_> {
    /// Goes with the ground or the drift, and then with the slip. Returns how far it went in all, and by the slip.
    ///
    /// Whatever else has moved is already at its new place, where it may lie across the path
    /// without ever having been in the way, like the wall of a lift's cabin. So it does not block.
    pub(super) fn carry(&mut self, [shift, slip]: [Vec3A; 2], ground: Option<ObstacleId>) -> [Vec3A; 2] {
        let start = self.capsule.base;
        self.drag(shift - slip, |owner| Some(owner.id) != ground && !owner.has_moved);
        let on_deck = self.capsule.base;
        self.drag(slip, |owner| Some(owner.id) != ground);
        [start, on_deck].map(|from| self.capsule.base - from)
    }

    /// Keeps ahead of obstacles so fast that pushing out of them might choose their far side.
    pub(super) fn give_way(&mut self, carried: Vec3A, ground: Option<ObstacleId>) {
        for index in 0..self.scene.owners().len() {
            let mover = self.scene.owners()[index];
            let pushes = matches!(mover.kind, Kind::Fixed | Kind::Moving);
            if !pushes || !mover.has_moved || Some(mover.id) == ground {
                continue;
            }
            let centre = self.scene.space.to_world(self.capsule.base - carried);
            let approach = self.scene.space.displacement(&mover.previous_pose, &mover.pose, centre) - carried;
            if !(self.body.radius * 0.5..TELEPORT).contains(&approach.length()) {
                continue;
            }
            // As the obstacle saw it, the capsule came from the other side.
            let before = self.capsule.moved(approach);
            if let Some(hit) = self.scene.cast(&before, -approach, SLACK, |it| it.id == mover.id) {
                let normal = hit.touch.normal;
                let push = normal * normal.dot(approach) * (1.0 - hit.fraction);
                self.note_contact(&hit.touch);
                self.drag(push * self.body.freedom, |it| it.id != mover.id);
            }
        }
    }

    /// Displaces the capsule by `motion`, sliding along what `blocks` accepts.
    pub(super) fn drag(&mut self, motion: Vec3A, blocks: impl Fn(&Owner) -> bool + Copy) {
        let legs = (motion.length() / MAX_LEG_LENGTH).ceil();
        for _ in 0..legs as usize {
            self.scratch.planes.clear();
            let mut left = motion / legs;
            for _ in 0..MAX_SLIDES {
                let allowed = self.scratch.planes.slide(left);
                if allowed.length_squared() < STILL * STILL {
                    break;
                }
                let Some(hit) = self.travel(allowed, blocks) else {
                    break;
                };
                left *= 1.0 - hit.fraction;
                self.scratch.planes.block(hit.touch.normal * self.body.freedom);
            }
        }
    }
}
