//! Moving over the ground. Only the horizontal motion is wished for; the ground gives the height.

use super::footing::{Footing, BESIDE};
use super::moving::{Move, Scratch, Surface};
use super::tolerances::{MAX_SLIDES, SKIN, SLACK, STILL};
use crate::geometry::flat;
use parry3d::glamx::Vec3A;

/// The longest way between two looks for the ground, as a share of the radius.
const STRIDE: f32 = 0.8;
/// A contact whose normal has less Y than this is a ceiling rather than a leaning wall.
pub const OVERHEAD: f32 = -0.5;
/// A smaller change of height than this is not reported as a step, unless it is on an edge.
const MIN_STEP: f32 = 0.002;
/// A slide along a wall that is slower than this, in metres a second, is braked by a corner.
const CORNER_SPEED: f32 = 3.0;
/// The speed that it loses there.
const CORNER_LOSS: f32 = 0.6;
/// The cosine of the least turn that makes a corner, rather than a curve in a wall.
const CORNER: f32 = 0.985;
/// The shares of a stride that are tried in turn, until one ends where the capsule can stay.
const TRIES: [f32; 4] = [1.0, 0.5, 0.25, 0.125];
/// How far a climb may end from the edge and the wall that it followed, as a share of its length.
const STRAY: f32 = 0.6;
/// A slide that is slower than this, in metres a second, is only the noise in a normal.
const CREEP: f32 = 1e-3;

/// The height gained by going `level` along the plane with this normal.
pub fn rise(normal: Vec3A, level: Vec3A) -> f32 {
    -flat(normal).dot(level) / normal.y
}

/// The horizontal direction in which `barrier` pushes back on a motion that follows `floor`.
fn push_back(barrier: Vec3A, floor: Vec3A) -> Vec3A {
    flat(barrier - floor * (barrier.y / floor.y))
}

/// Whether a slow slide along one wall has just been turned along another.
///
/// With its momentum it would run a little way up the second wall, be steered back and run up the
/// first, without end. Braked each time, it comes to rest.
fn is_cornered(before: Vec3A, after: Vec3A) -> bool {
    let speed = before.length();
    speed < CORNER_SPEED && before.dot(after) < CORNER * speed * after.length()
}

impl Move<'_> {
    /// Takes one stride, spending some of `time`, and returns the footing after it.
    pub(super) fn walk(&mut self, footing: Footing, time: &mut f32) -> Option<Footing> {
        let wish = flat(self.velocity);
        let duration = time.min(self.body.radius * STRIDE / wish.length());
        *time -= duration;
        let (start, crossed) = (self.capsule.base, self.scratch.crossed.len());
        for share in TRIES {
            self.measure_steps_from(&footing);
            self.stride(wish, duration * share, footing.wedged.then_some(footing.face));

            let moved = self.capsule.base - start;
            if moved == Vec3A::ZERO {
                return Some(footing);
            }
            // The stride may have followed a slope up past its crest.
            let distance = flat(moved).length();
            match self.snap_down(self.body.snap(distance) + moved.y.max(0.0), distance) {
                None if !self.is_dead_end(wish, moved) => return None,
                Some(next) if !self.turns_back(wish, self.capsule.base - start, &footing, &next) => {
                    self.note_step(self.capsule.base - start, &footing, &next);
                    if share < 1.0 {
                        self.velocity = Vec3A::ZERO;
                    }
                    return Some(next);
                }
                // Going there only to be sent back would repeat for as long as the push lasts.
                _ => {
                    self.capsule.base = start;
                    self.scratch.crossed.truncate(crossed);
                }
            }
        }
        self.velocity = Vec3A::ZERO;
        Some(footing)
    }

    fn measure_steps_from(&mut self, footing: &Footing) {
        self.step_base = self.feet().y;
        if !footing.wedged {
            self.step_base = self.step_base.max(footing.touch.point.y);
        }
    }

    /// Whether a stride that found no ground has climbed an edge to where it stops being a step,
    /// with no way around. The capsule could only slide back down.
    fn is_dead_end(&mut self, wish: Vec3A, moved: Vec3A) -> bool {
        let Scratch { surfaces, planes, .. } = &mut *self.scratch;
        if moved.y <= 0.0 || surfaces.iter().all(|it| *it == Surface::Floor) {
            return false;
        }
        let (mut climbed, mut max_against) = (None, 0.0);
        planes.clear();
        self.scene.touching(&self.capsule, SKIN + STRAY * moved.length(), |touch| {
            if touch.normal.y < self.body.walkable {
                planes.block(flat(touch.normal) * self.body.freedom);
                let against = -flat(moved).dot(touch.normal);
                if touch.normal.y >= BESIDE && against > max_against {
                    (climbed, max_against) = (Some(touch), against);
                }
            }
        });
        planes.slide(wish).length() < CREEP && climbed.is_some_and(|edge| self.surface(&edge) == Surface::Barrier)
    }

    /// Whether a stride went into or out of a wedge, to where the same `wish` leads back.
    ///
    /// A wedge is followed along its crease and a step along the wall beside it. Where one becomes
    /// the other, each may lead to the other.
    fn turns_back(&mut self, wish: Vec3A, moved: Vec3A, from: &Footing, to: &Footing) -> bool {
        if !from.wedged && !to.wedged {
            return false;
        }
        // The next move looks afresh from the height of its ground, and may find a step where this found a wedge.
        self.step_base = self.feet().y.max(to.touch.point.y);
        let Some(next) = self.find_footing().filter(|next| next.wedged != from.wedged) else {
            return false;
        };
        self.measure_steps_from(&next);
        self.classify();
        let onward = self.follow_ground(wish, next.wedged.then_some(next.face));
        onward.dot(flat(moved).normalize_or_zero()) < -CREEP
    }

    fn stride(&mut self, mut wish: Vec3A, mut time: f32, mut crease: Option<Vec3A>) {
        let mut slide = None;
        self.feel();
        for _ in 0..MAX_SLIDES {
            self.note_pressed(wish);
            self.classify();
            if self.mount_tall_step(wish) {
                continue;
            }
            let mut velocity = self.follow_ground(wish, crease);
            let earlier = slide;
            slide = Some(flat(velocity)).filter(|level| *level != wish);
            if earlier.zip(slide).is_some_and(|(a, b)| is_cornered(a, b)) {
                let kept = (1.0 - CORNER_LOSS / flat(velocity).length()).max(0.0);
                (wish, velocity) = (wish * kept, velocity * kept);
            }
            self.velocity = flat(velocity);
            let share = self.share_below_tread(velocity * time);
            let motion = velocity * (time * share);
            if motion.length_squared() < STILL * STILL {
                return;
            }
            let hit = self.travel(motion, |_| true);
            self.raise_step_base(motion);
            match hit {
                Some(hit) => {
                    time *= 1.0 - share * hit.fraction;
                    if hit.fraction != 0.0 {
                        crease = None;
                    }
                    self.feel_hit(&hit);
                }
                None if share < 1.0 => {
                    time *= 1.0 - share;
                    self.feel();
                }
                None => return,
            }
        }
    }

    /// Measures further steps from what `motion` has been climbing, as one stride may take two.
    fn raise_step_base(&mut self, motion: Vec3A) {
        self.step_base = self.step_base.max(self.feet().y);
        let has_risen = self.capsule.base.y > self.felt_at.y + SKIN;
        for (touch, surface) in self.scratch.touches.iter().zip(&self.scratch.surfaces) {
            if has_risen && *surface != Surface::Barrier && flat(motion).dot(touch.normal) < 0.0 {
                self.step_base = self.step_base.max(touch.point.y);
            }
        }
    }

    /// The velocity that keeps as much of the horizontal `wish` as the contacts allow.
    fn follow_ground(&mut self, wish: Vec3A, crease: Option<Vec3A>) -> Vec3A {
        let Scratch { touches, surfaces, planes, .. } = &mut *self.scratch;
        let all = touches.iter().map(|it| it.normal).zip(surfaces.iter().copied());
        let bears = |(normal, surface): &(Vec3A, Surface)| *surface != Surface::Barrier && normal.y >= BESIDE;
        let supports = all.clone().filter(bears).map(|it| it.0).chain(crease);
        let is_supported = supports.clone().next().is_some();
        let floors = all.clone().filter(|it| it.1 == Surface::Floor).map(|it| it.0);
        let floor = floors.chain(crease).max_by(|a, b| rise(*a, wish).total_cmp(&rise(*b, wish)));

        planes.clear();
        let mut ducked = None;
        for (barrier, _) in all.filter(|it| !bears(it)) {
            if barrier.y < 0.0 && is_supported {
                for support in supports.clone() {
                    planes.block(push_back(barrier, support) * self.body.freedom);
                }
            } else if barrier.y < OVERHEAD {
                ducked = Some(barrier);
            } else {
                planes.block(push_back(barrier, floor.unwrap_or(Vec3A::Y)) * self.body.freedom);
            }
        }
        let level = planes.slide(wish);
        let climb = supports.map(|support| rise(support, level)).reduce(f32::max);
        // Dropping off the side of a step is left to the snap, which knows how far it may go.
        let min_rise = floor.map_or(0.0, |floor| rise(floor, level));
        let duck = ducked.map_or(0.0, |ceiling| rise(ceiling, level).min(0.0));
        level.with_y(climb.map_or(duck, |climb| climb.max(min_rise)))
    }

    /// The share of `motion` after which the feet are level with the step that they are climbing.
    /// The tangent to its edge is steep, and following it further would throw the capsule up.
    pub(super) fn share_below_tread(&self, motion: Vec3A) -> f32 {
        let mut share: f32 = 1.0;
        for (touch, surface) in self.scratch.touches.iter().zip(&self.scratch.surfaces) {
            if let Surface::Step { top, .. } = surface {
                let height = (top - self.feet().y).max(0.0) + SKIN;
                if motion.y > height && flat(motion).dot(touch.normal) < 0.0 {
                    share = share.min(height / motion.y);
                }
            }
        }
        share
    }

    /// Lifts the capsule until a step that meets its side comes under its curve, where it can roll
    /// over it like any other. Returns whether it rose.
    fn mount_tall_step(&mut self, wish: Vec3A) -> bool {
        let mut contacts = self.scratch.touches.iter().zip(&self.scratch.surfaces);
        let top = contacts.find_map(|(touch, surface)| match surface {
            Surface::Step { top, .. } if touch.normal.y < BESIDE && touch.normal.dot(wish) < -STILL => Some(*top),
            _ => None,
        });
        let Some(top) = top else {
            return false;
        };
        let lift = Vec3A::Y * (top + self.body.radius * 0.5 - self.capsule.base.y);
        if lift.y <= 0.0 || self.scene.cast(&self.capsule, lift, SLACK, |_| true).is_some() {
            return false;
        }
        self.shift(lift);
        self.feel();
        true
    }

    /// Counts the part of a stride's rise that the slopes at neither end explain.
    fn note_step(&mut self, moved: Vec3A, from: &Footing, to: &Footing) {
        let (a, b) = (rise(from.face, moved), rise(to.face, moved));
        let step = moved.y - moved.y.max(a.min(b)).min(a.max(b));
        if step.abs() > MIN_STEP || to.is_on_edge() {
            self.stepped += step;
        }
    }
}
