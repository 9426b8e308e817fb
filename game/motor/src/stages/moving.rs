//! A move under way, and what every stage does with it: feel, travel and report.

use super::body::Body;
use super::tolerances::{PRESSING, SAME_CONTACT, SEAM, SETTLED, SKIN, SLACK, STILL, TOUCHING};
use crate::geometry::{flat, planes::Planes, Capsule};
use crate::scene::{Hit, Owner, Scene, Touch};
use crate::{Contact, Kind, ObstacleId};
use parry3d::glamx::Vec3A;

/// What a contact is to the feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Surface {
    Floor,
    /// Steep where it touches, but with a walkable tread in reach: at this height, facing this way.
    Step {
        top: f32,
        face: Vec3A,
    },
    /// A wall, a steep slope, a ceiling or another character.
    Barrier,
}

/// A move's working memory and its reports.
#[derive(Default)]
pub struct Scratch {
    pub(super) touches: Vec<Touch>,
    pub(super) surfaces: Vec<Surface>,
    pub(super) planes: Planes,
    pub contacts: Vec<Contact>,
    pub pins: Vec<ObstacleId>,
    pub crossed: Vec<ObstacleId>,
    pub inside: Vec<ObstacleId>,
}

impl Scratch {
    pub fn clear_reports(&mut self) {
        self.contacts.clear();
        self.pins.clear();
        self.crossed.clear();
        self.inside.clear();
    }
}

/// A move under way.
pub struct Move<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) scratch: &'a mut Scratch,
    pub(super) body: Body,
    pub(super) capsule: Capsule,
    /// Where the capsule was when `scratch.touches` was filled.
    pub(super) felt_at: Vec3A,
    /// The height that steps are measured from.
    pub(super) step_base: f32,
    pub(super) asked: Vec3A,
    /// What is left of the asked velocity.
    pub(super) velocity: Vec3A,
    pub(super) stepped: f32,
}

/// Whether `touch` is only a seam in the surface of the `nearer` contact, or lies behind it.
pub fn hides(nearer: &Touch, touch: &Touch) -> bool {
    (touch.point - nearer.point).dot(nearer.normal) < SEAM && touch.normal.dot(nearer.normal) > 0.0
}

impl<'a> Move<'a> {
    pub fn new(scene: Scene<'a>, scratch: &'a mut Scratch, body: Body, velocity: Vec3A) -> Self {
        Self {
            scene,
            scratch,
            body,
            capsule: body.capsule,
            felt_at: Vec3A::NAN,
            step_base: 0.0,
            asked: velocity,
            velocity,
            stepped: 0.0,
        }
    }

    pub(super) fn feet(&self) -> Vec3A {
        self.capsule.base - self.body.capsule.base
    }

    /// The capsule without its skin.
    pub(super) fn bare(&self) -> Capsule {
        Capsule { radius: self.body.radius, ..self.capsule }
    }

    /// Makes `scratch.touches` the contacts at the present position, nearest first, less seams.
    pub(super) fn feel(&mut self) {
        if self.felt_at == self.capsule.base {
            return;
        }
        self.felt_at = self.capsule.base;
        let touches = &mut self.scratch.touches;
        touches.clear();
        self.scene.touching(&self.capsule, TOUCHING, |touch| touches.push(touch));
        touches.sort_unstable_by(|a, b| a.distance.total_cmp(&b.distance));
        let mut kept = 0;
        for index in 0..touches.len() {
            let touch = touches[index];
            if !touches[..kept].iter().any(|nearer| hides(nearer, &touch)) {
                touches[kept] = touch;
                kept += 1;
            }
        }
        touches.truncate(kept);
    }

    /// Adds what stopped a sweep to the contacts, even if it passed for a seam: it is not one.
    pub(super) fn feel_hit(&mut self, hit: &Hit) {
        self.feel();
        let touches = &mut self.scratch.touches;
        let known = |touch: &Touch| touch.normal.abs_diff_eq(hit.touch.normal, 1e-4);
        if !touches.iter().any(known) {
            touches.push(Touch { distance: 0.0, ..hit.touch });
        }
    }

    /// Moves as far along `motion` as the obstacles that `blocks` accepts allow.
    pub(super) fn travel(&mut self, motion: Vec3A, blocks: impl Fn(&Owner) -> bool) -> Option<Hit> {
        // Whoever is pinned is deep enough in a mesh to catch on its seams, and must be able to walk out.
        let Scratch { touches, pins, .. } = &*self.scratch;
        let runs_along = |it: &&Touch| it.distance < -SKIN && it.normal.dot(motion) > -SETTLED;
        let is_seam =
            |touch: &Touch| touches.iter().filter(runs_along).any(|it| it.owner == touch.owner && hides(it, touch));
        let hit = self.scene.cast_where(&self.capsule, motion, SLACK, blocks, |it| pins.is_empty() || !is_seam(it));
        self.shift(motion * hit.map_or(1.0, |hit| hit.fraction));
        if let Some(hit) = &hit {
            self.note_contact(&hit.touch);
        }
        hit
    }

    /// Moves by `motion`, which is known to be free.
    pub(super) fn shift(&mut self, motion: Vec3A) {
        self.scene.triggers(&self.bare(), motion, SLACK, &mut self.scratch.crossed);
        self.capsule.base += motion;
    }

    pub(super) fn note_contact(&mut self, touch: &Touch) {
        let contact = Contact {
            id: self.scene.owner(touch).id,
            kind: touch.kind,
            point: self.scene.space.to_world(touch.point),
            normal: self.scene.space.direction_to_world(touch.normal),
        };
        let contacts = &mut self.scratch.contacts;
        let same = |it: &&mut Contact| it.id == contact.id && it.normal.dot(contact.normal) > SAME_CONTACT;
        match contacts.iter_mut().find(same) {
            Some(earlier) => *earlier = contact,
            None => contacts.push(contact),
        }
    }

    /// Reports the present contacts that `velocity` presses on.
    pub(super) fn note_pressed(&mut self, velocity: Vec3A) {
        for index in 0..self.scratch.touches.len() {
            let touch = self.scratch.touches[index];
            if touch.normal.dot(velocity) < -STILL {
                self.note_contact(&touch);
            }
        }
    }

    pub(super) fn note_pressed_bodies(&mut self) {
        if self.scene.owners().iter().all(|it| it.kind != Kind::Dynamic) {
            return;
        }
        let touches = &mut self.scratch.touches;
        touches.clear();
        self.felt_at = Vec3A::NAN;
        self.scene.touching(&self.capsule, PRESSING, |touch| {
            if touch.kind == Kind::Dynamic && touch.normal.y < self.body.walkable {
                touches.push(touch);
            }
        });
        self.note_pressed(flat(self.asked));
    }

    pub(super) fn note_triggers_inside(&mut self) {
        let capsule = self.bare();
        let Scratch { crossed, inside, .. } = &mut *self.scratch;
        self.scene.triggers(&capsule, Vec3A::ZERO, SLACK, inside);
        for id in inside {
            if !crossed.contains(id) {
                crossed.push(*id);
            }
        }
    }
}
