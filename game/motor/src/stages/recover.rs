//! Getting out of whatever the capsule was put into, or whatever has moved into it.

use super::moving::{hides, Move, Scratch};
use super::tolerances::{SETTLED, SKIN, SLACK, STILL};
use crate::scene::{Hit, Owner, Touch};
use crate::Kind;
use parry3d::glamx::Vec3A;

/// A dynamic body may rest this far into the skin, as a physics solver leaves it, without pushing.
const DYNAMIC_REST: f32 = SKIN + 0.004;
/// An overlap this deep that cannot be undone is a crush.
const CRUSH: f32 = SKIN + 0.008;
/// How many times longer than the overlap a push may be. Closing jaws would shoot the capsule out.
const MAX_LEVERAGE: f32 = 8.0;
/// How fast a capsule leaves a crowd, or a mover that is all around it, in metres a second.
const EASING_SPEED: f32 = 2.5;
const MAX_PUSHES: usize = 8;
/// How many radii away a buried capsule looks for room.
const DIG_STEPS: usize = 8;

/// How far the capsule must go along the contact's normal.
fn depth(touch: &Touch) -> f32 {
    match touch.kind {
        Kind::Dynamic => (-touch.distance - DYNAMIC_REST).max(0.0),
        _ => -touch.distance,
    }
}

fn is_in_character(touch: &Touch) -> bool {
    touch.kind == Kind::Character && -touch.distance > CRUSH
}

impl Move<'_> {
    /// Pushes the capsule toward the clear, and returns whether it is crushed instead.
    ///
    /// Each push is swept, and no overlap is ever made deeper, so getting out of one obstacle
    /// cannot lead through another. A long way out takes several moves, so that nobody is thrown.
    pub(super) fn recover(&mut self, carried: Vec3A, dt: f32) -> bool {
        self.feel();
        if self.deepest() < SETTLED {
            return false;
        }
        self.note_overlaps();
        let start = self.capsule.base;
        let is_stuck = !self.push_clear(carried, dt);
        if is_stuck {
            self.note_pins(carried);
        }
        self.spread_out((EASING_SPEED * dt).min(self.body.max_push() - start.distance(self.capsule.base)));
        !self.scratch.pins.is_empty()
    }

    /// Returns whether it got clear of all but a crowd, or is on its way.
    fn push_clear(&mut self, carried: Vec3A, dt: f32) -> bool {
        self.ignore_crowd(carried, dt);
        // What has passed through the capsule, or stopped around it, is left gently.
        let surrounds = |it: &Touch| !it.is_level && depth(it) > self.body.radius && self.approach(it, carried) < SLACK;
        let mut allowance = self.body.max_push();
        if self.scratch.touches.iter().any(surrounds) {
            allowance = allowance.min(EASING_SPEED * dt);
        }
        for _ in 0..MAX_PUSHES {
            let deepest = self.deepest();
            if deepest < SETTLED {
                return true;
            }
            self.note_overlaps();
            let push = self.way_out(deepest * MAX_LEVERAGE);
            if let Some(way) = self.way_to_dig(push) {
                self.shift(way.clamp_length_max(allowance));
                return true;
            }
            if push.length_squared() < STILL * STILL {
                break;
            }
            let allowed = push.clamp_length_max(allowance);
            match self.push_out(push, allowed) {
                Some(hit) => {
                    allowance -= allowed.length() * hit.fraction;
                    self.feel_hit(&hit);
                }
                None if push.length() > allowance => return true,
                None => {
                    allowance -= push.length();
                    self.feel();
                }
            }
            allowance = allowance.max(0.0);
            self.ignore_crowd(carried, dt);
        }
        false
    }

    /// How far an obstacle has just come toward the capsule where they touch.
    fn approach(&self, touch: &Touch, carried: Vec3A) -> f32 {
        let (owner, space) = (self.scene.owner(touch), self.scene.space);
        let moved = space.displacement(&owner.previous_pose, &owner.pose, space.to_world(touch.point));
        (moved - carried).dot(touch.normal)
    }

    /// Drops from the contacts the characters that share the capsule's place. They make room too, so they
    /// neither push nor pin. One that has just been driven into the capsule does, like any other mover.
    fn ignore_crowd(&mut self, carried: Vec3A, dt: f32) {
        for index in (0..self.scratch.touches.len()).rev() {
            let touch = self.scratch.touches[index];
            if is_in_character(&touch) {
                let approach = self.approach(&touch, carried);
                let is_driven = approach > EASING_SPEED * dt + SKIN && depth(&touch) < 2.0 * approach;
                if !is_driven {
                    self.scratch.touches.remove(index);
                    self.felt_at = Vec3A::NAN;
                }
            }
        }
    }

    fn note_overlaps(&mut self) {
        for index in 0..self.scratch.touches.len() {
            let touch = self.scratch.touches[index];
            if depth(&touch) >= SETTLED {
                self.note_contact(&touch);
            }
        }
    }

    /// Reports what the capsule is left inside, and with it whatever else is closing in.
    fn note_pins(&mut self, carried: Vec3A) {
        let crushes = |touch: &Touch| -touch.distance > CRUSH;
        if !self.scratch.touches.iter().any(crushes) {
            return;
        }
        for index in 0..self.scratch.touches.len() {
            let touch = self.scratch.touches[index];
            let Owner { id, has_moved, .. } = *self.scene.owner(&touch);
            let closes_in = has_moved && self.approach(&touch, carried) > SLACK;
            if (crushes(&touch) || closes_in) && !self.scratch.pins.contains(&id) {
                self.scratch.pins.push(id);
            }
        }
    }

    /// The way to the nearest room, for a capsule that is so deep in the level that its pieces push
    /// it at each other. `None` for any other, or if `push` will do.
    fn way_to_dig(&mut self, push: Vec3A) -> Option<Vec3A> {
        let radius = self.body.radius;
        let buries = |touch: &Touch| touch.is_level && -touch.distance > radius;
        if !self.scratch.touches.iter().any(buries) {
            return None;
        }
        let directions = [Vec3A::Y, Vec3A::X, Vec3A::NEG_X, Vec3A::Z, Vec3A::NEG_Z].map(|it| it * self.body.freedom);
        let mut ways = (1..=DIG_STEPS).flat_map(|step| directions.map(|it| it * step as f32 * radius));
        let bare = self.bare();
        let mut leads_out = |way: Vec3A| {
            let buried = &self.scratch.touches;
            let is_other = |touch: &Touch| !buried.iter().any(|it| buries(it) && it.owner == touch.owner);
            let mut has_room = true;
            self.scene.touching(&bare.moved(way), 0.0, |it| has_room &= it.kind == Kind::Character);
            let is_solid = |owner: &Owner| owner.kind != Kind::Character;
            has_room && self.scene.cast_where(&self.capsule, way, SLACK, is_solid, is_other).is_none()
        };
        if leads_out(push) {
            return None;
        }
        ways.find(|way| leads_out(*way))
    }

    /// Sweeps the capsule along the `allowed` part of `push`, past the seams of the surfaces that it is leaving.
    fn push_out(&mut self, push: Vec3A, allowed: Vec3A) -> Option<Hit> {
        let touches = &self.scratch.touches;
        let hit = self.scene.cast_where(
            &self.capsule,
            allowed,
            SLACK,
            |_| true,
            |touch| {
                // What a pusher hides may be the very wall that the capsule must not go through.
                let is_leaving = |it: &&Touch| depth(it) >= SETTLED && it.normal.dot(push) >= depth(it) - SETTLED;
                !is_in_character(touch)
                    && !touches
                        .iter()
                        .filter(is_leaving)
                        .any(|it| (it.owner == touch.owner || it.is_level) && hides(it, touch))
            },
        );
        self.shift(allowed * hit.map_or(1.0, |hit| hit.fraction));
        hit
    }

    fn deepest(&self) -> f32 {
        self.scratch.touches.iter().map(depth).fold(0.0, f32::max)
    }

    /// The shortest push that clears every contact or, failing that, as many as can be cleared.
    fn way_out(&mut self, longest: f32) -> Vec3A {
        let freedom = self.body.freedom;
        let Scratch { touches, planes, .. } = &mut *self.scratch;
        let mut solve = |touches: &[Touch], cleared: usize| {
            planes.clear();
            for (index, touch) in touches.iter().enumerate() {
                let max_depth = if index < cleared { f32::MAX } else { 0.0 };
                planes.require(touch.normal * freedom, depth(touch).min(max_depth));
            }
            planes.nearest(Vec3A::ZERO).filter(|push| push.length() <= longest)
        };
        // The level itself comes first, and of that the floor.
        touches.sort_unstable_by(|a, b| b.is_level.cmp(&a.is_level).then(b.normal.y.total_cmp(&a.normal.y)));
        let mut counts = (1..=touches.len()).rev();
        counts.find_map(|cleared| solve(touches, cleared)).unwrap_or(Vec3A::ZERO)
    }
}
