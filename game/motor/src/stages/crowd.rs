//! Making room among characters that share one place.

use super::moving::Move;
use super::tolerances::{SETTLED, SLACK, TOUCHING};
use crate::geometry::flat;
use crate::Kind;
use parry3d::glamx::{Quat, Vec3A};
use std::f32::consts::TAU;

/// How many ways are tried.
const DIRECTIONS: usize = 8;
const MIN_PACE: f32 = 0.7;

/// How much a capsule overlaps other characters.
#[derive(Default)]
struct Crowding {
    /// The sum of the squared depths. Lowering it shares a deep overlap out, so a whole row gives way.
    cost: f32,
    deepest: f32,
    away: Vec3A,
}

impl Move<'_> {
    /// Takes the sidestep, of at most `max_distance`, that leaves the capsule least crowded.
    ///
    /// Going straight away from the others is not enough: it is no direction for those in the very
    /// same spot or in the middle, and it may lead into a wall.
    pub(super) fn spread_out(&mut self, max_distance: f32) {
        let now = self.crowding(Vec3A::ZERO);
        if now.deepest < SETTLED || max_distance <= 0.0 {
            return;
        }
        let planes = &mut self.scratch.planes;
        planes.clear();
        self.scene.touching(&self.capsule, TOUCHING, |touch| {
            if touch.kind != Kind::Character {
                planes.block(touch.normal * self.body.freedom);
            }
        });
        let distance = now.deepest.min(max_distance * self.own_pace());
        let away = flat(now.away * self.body.freedom).normalize_or(Vec3A::X) * distance;
        let (mut best, mut min_cost) = (Vec3A::ZERO, now.cost);
        for index in 0..DIRECTIONS {
            let wish = Quat::from_rotation_y(TAU * index as f32 / DIRECTIONS as f32) * away;
            let motion = self.scratch.planes.slide(wish * self.body.freedom);
            let hit = self.scene.cast(&self.capsule, motion, SLACK, |it| it.kind != Kind::Character);
            let free = motion * hit.map_or(1.0, |hit| hit.fraction);
            for step in [free, free * 0.5] {
                let cost = self.crowding(step).cost;
                if cost < min_cost {
                    (best, min_cost) = (step, cost);
                }
            }
        }
        self.shift(best);
    }

    /// A share of full speed that differs between characters in one spot, as each sees the others but not itself.
    /// At one pace, two that choose from the same poses would go everywhere together.
    fn own_pace(&self) -> f32 {
        let others = self.scene.owners().iter().filter(|it| it.kind == Kind::Character);
        let seed = others.fold(0_u64, |sum, it| sum.wrapping_add(it.id.0));
        // Fibonacci hashing: neighbouring seeds end far apart.
        let share = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) as f32 / u64::MAX as f32;
        MIN_PACE + (1.0 - MIN_PACE) * share
    }

    fn crowding(&mut self, offset: Vec3A) -> Crowding {
        let mut crowding = Crowding::default();
        self.scene.touching(&self.capsule.moved(offset), 0.0, |touch| {
            if touch.kind == Kind::Character {
                crowding.cost += touch.distance * touch.distance;
                crowding.deepest = crowding.deepest.max(-touch.distance);
                crowding.away -= touch.normal * touch.distance;
            }
        });
        crowding
    }
}
