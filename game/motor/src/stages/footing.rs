//! Telling floors and steps from walls, and finding the ground.

use super::moving::{Move, Scratch, Surface};
use super::tolerances::{SKIN, SLACK, STILL};
use crate::geometry::{flat, Capsule};
use crate::scene::Touch;
use crate::{Ground, Kind};
use parry3d::glamx::Vec3A;

/// The radius of the ball that feels for a tread, as a share of the capsule's.
const PROBE: f32 = 0.2;
/// How far the probe reaches beyond the capsule, as a share of its radius: the narrowest tread.
pub const PROBE_REACH: f32 = PROBE * 1.5;
/// The radius of the ball that feels under the feet. It is wide enough to find the next stair.
const SOLE: f32 = 0.5;
/// A contact normal with at least this cosine to a face's normal is on that face.
const ON_FACE: f32 = 0.97;
/// A contact whose normal has more Y than this is straight below, with no side to probe toward.
const UPRIGHT: f32 = 0.9999;
/// A contact whose normal has less Y than this is beside the capsule and cannot hold it up.
pub const BESIDE: f32 = 0.05;
/// How many steep faces a descent may slip down on its way to the ground.
const MAX_SLIPS: usize = 3;

/// The contact that holds the capsule up.
#[derive(Clone, Copy, Debug)]
pub struct Footing {
    pub touch: Touch,
    /// The walkable face behind the contact.
    pub face: Vec3A,
    /// Whether steep faces hold the capsule between them. `face` is then the slope of their crease.
    pub wedged: bool,
}

impl Footing {
    pub fn is_on_edge(&self) -> bool {
        !self.wedged && self.face.dot(self.touch.normal) < ON_FACE
    }
}

impl Move<'_> {
    pub(super) fn stand_on(&mut self, footing: &Footing) -> Ground {
        self.velocity.y = 0.0;
        self.note_contact(&footing.touch);
        let owner = self.scene.owner(&footing.touch);
        Ground {
            id: owner.id,
            point: self.scene.space.to_world(footing.touch.point),
            normal: self.scene.space.direction_to_world(footing.face),
            pose: owner.pose,
        }
    }

    fn is_floor(&self, touch: &Touch) -> bool {
        touch.normal.y >= self.body.walkable && touch.kind != Kind::Character
    }

    /// Makes `scratch.surfaces` say what each of the present contacts is.
    pub(super) fn classify(&mut self) {
        self.scratch.surfaces.clear();
        for index in 0..self.scratch.touches.len() {
            let touch = self.scratch.touches[index];
            let surface = self.surface(&touch);
            self.scratch.surfaces.push(surface);
        }
    }

    pub(super) fn surface(&mut self, touch: &Touch) -> Surface {
        if self.is_floor(touch) {
            return Surface::Floor;
        }
        let highest = self.step_base + self.body.step + SKIN;
        if touch.point.y > highest || touch.normal.y < -BESIDE || touch.kind == Kind::Character {
            return Surface::Barrier;
        }
        match self.tread(touch, highest) {
            Some(tread) => Surface::Step { top: tread.point.y.max(touch.point.y), face: self.face_of(&tread) },
            None => Surface::Barrier,
        }
    }

    /// The walkable surface just behind a contact, no higher than `highest`.
    ///
    /// The direction to an edge says nothing of what the edge belongs to, and a mesh need not say
    /// which faces meet there. Lowering a small ball onto the spot works for any shape.
    fn tread(&mut self, touch: &Touch, highest: f32) -> Option<Touch> {
        let radius = self.body.radius * PROBE;
        let over = touch.point - flat(touch.normal).normalize_or_zero() * (radius * 0.5);
        let probe = Capsule::ball(over.with_y(highest + radius), radius);
        if self.scene.overlaps(&probe) {
            return None;
        }
        let drop = Vec3A::NEG_Y * (highest - touch.point.y + radius);
        let hit = self.scene.cast(&probe, drop, SLACK, |_| true)?;
        self.is_floor(&hit.touch).then_some(hit.touch)
    }

    /// The normal to report for a tread, which may be a rail so narrow that the probe met its edge.
    fn face_of(&self, tread: &Touch) -> Vec3A {
        if tread.face.y >= self.body.walkable {
            tread.face
        } else {
            tread.normal
        }
    }

    /// Whether anything lies within a step below the feet, as on stairs but not off a ledge.
    fn is_over_something(&mut self) -> bool {
        let radius = self.body.radius * SOLE;
        let probe = Capsule::ball(self.feet() + Vec3A::Y * radius, radius);
        let drop = Vec3A::NEG_Y * self.body.snap(0.0);
        self.scene.cast(&probe, drop, SLACK, |_| true).is_some()
    }

    fn footing_on_floor(&mut self, touch: Touch) -> Footing {
        let face = if touch.face.dot(touch.normal) > ON_FACE && touch.face.y >= self.body.walkable {
            touch.face
        } else if touch.normal.y > UPRIGHT {
            touch.normal
        } else {
            let tread = self.tread(&touch, touch.point.y + self.body.radius * PROBE);
            tread.map_or(touch.normal, |tread| self.face_of(&tread))
        };
        Footing { touch, face, wedged: false }
    }

    /// What holds the capsule up where it is, if anything does.
    pub(super) fn find_footing(&mut self) -> Option<Footing> {
        self.feel();
        let floors = self.scratch.touches.iter().filter(|it| self.is_floor(it));
        if let Some(floor) = floors.max_by(|a, b| a.normal.y.total_cmp(&b.normal.y)) {
            return Some(self.footing_on_floor(*floor));
        }
        for index in 0..self.scratch.touches.len() {
            let touch = self.scratch.touches[index];
            if touch.normal.y < BESIDE {
                continue;
            }
            if let Surface::Step { face, .. } = self.surface(&touch) {
                // Otherwise a character could hang off a ledge by the side of its foot.
                let is_climbing = flat(self.asked).dot(touch.normal) < -STILL;
                if is_climbing || self.is_over_something() {
                    return Some(Footing { touch, face, wedged: false });
                }
            }
        }
        self.find_wedge()
    }

    /// The footing given by steep faces that leave no steep way down between them.
    fn find_wedge(&mut self) -> Option<Footing> {
        let touches = self.scratch.touches.iter();
        let touch = *touches.max_by(|a, b| a.normal.y.total_cmp(&b.normal.y))?;
        let support = self.way_down() + Vec3A::Y;
        let face = support.try_normalize()?;
        let alone = (touch.normal * self.body.freedom).normalize_or_zero();
        let on_a_head = touch.kind == Kind::Character && face.abs_diff_eq(alone, 1e-3);
        (support.length() >= self.body.walkable && !on_a_head).then_some(Footing { touch, face, wedged: true })
    }

    /// What the present contacts leave of a unit fall.
    fn way_down(&mut self) -> Vec3A {
        let Scratch { touches, planes, .. } = &mut *self.scratch;
        planes.clear();
        for touch in touches {
            planes.block(touch.normal * self.body.freedom);
        }
        planes.slide(Vec3A::NEG_Y)
    }

    /// Lowers the capsule onto ground at most `depth` below, slipping at most `sideways` off steep
    /// faces on the way. If there is none, the capsule stays where it is.
    pub(super) fn snap_down(&mut self, depth: f32, sideways: f32) -> Option<Footing> {
        let start = self.capsule;
        let footing = self.descend(depth, sideways);
        let end = std::mem::replace(&mut self.capsule, start);
        if footing.is_some() {
            self.shift(end.base - start.base);
        }
        footing
    }

    fn descend(&mut self, mut depth: f32, mut sideways: f32) -> Option<Footing> {
        let mut motion = Vec3A::NEG_Y * depth;
        for _ in 0..=MAX_SLIPS {
            let hit = self.scene.cast(&self.capsule, motion, SLACK, |_| true)?;
            self.capsule.base += motion * hit.fraction;
            if self.is_floor(&hit.touch) {
                return Some(self.footing_on_floor(hit.touch));
            }
            self.feel_hit(&hit);
            if let Some(footing) = self.find_footing() {
                return Some(footing);
            }
            depth += motion.y * hit.fraction;
            sideways -= flat(motion).length() * hit.fraction;
            let way = self.way_down();
            if way.y > -STILL {
                break;
            }
            let room = (sideways.max(0.0) + SKIN) / flat(way).length();
            motion = way * (depth / -way.y).min(room);
        }
        None
    }
}
