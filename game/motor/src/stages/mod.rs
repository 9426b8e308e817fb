//! One move, stage by stage: be carried, get clear, then walk or fly.

pub mod body;
pub mod carry;
mod fly;
mod footing;
mod recover;
mod walk;

use crate::geometry::planes::Planes;
use crate::geometry::scene::{Hit, Owner, Scene, Touch};
use crate::geometry::{flat, Bounds, Capsule};
use crate::{Contact, Ground, Kind, ObstacleId, Outcome, State};
use body::Body;
use carry::Ride;
use footing::{Footing, Surface};
use parry3d::glamx::Vec3A;

/// The distance kept from everything, so that rounding a position never makes an overlap.
pub const SKIN: f32 = 0.002;
/// How far a sweep may graze into the skin without being stopped.
const SLACK: f32 = 0.0005;
/// A gap up to this wide is a contact.
const TOUCHING: f32 = 0.0004;
/// A contact that stands out less than this from the plane of a nearer one is a seam in it.
const SEAM: f32 = 0.0005;
/// A displacement shorter than this is none.
const STILL: f32 = 1e-6;
/// A dynamic body this near counts as pressed, or it would go unpushed each time it gave way.
const PRESSING: f32 = 0.02;
/// Contacts with one obstacle are reported once if their normals have at least this cosine.
const SAME_CONTACT: f32 = 0.99;
/// How many times one straight motion may be deflected.
const MOST_SLIDES: usize = 10;
/// The longest straight motion. It bounds how much of the world is gathered at once.
const LONGEST_LEG: f32 = 2.0;
/// How many legs or strides one move may take. What lies beyond them is not travelled.
const MOST_LEGS: usize = 2048;

/// A move's working memory and its reports.
#[derive(Default)]
pub struct Scratch {
    touches: Vec<Touch>,
    surfaces: Vec<Surface>,
    planes: Planes,
    pub contacts: Vec<Contact>,
    pub crossed: Vec<ObstacleId>,
    pub inside: Vec<ObstacleId>,
}

impl Scratch {
    pub fn clear_reports(&mut self) {
        self.contacts.clear();
        self.crossed.clear();
        self.inside.clear();
    }
}

/// A move under way.
pub struct Move<'a> {
    scene: Scene<'a>,
    scratch: &'a mut Scratch,
    body: Body,
    capsule: Capsule,
    /// Where the capsule was when `scratch.touches` was filled.
    felt_at: Vec3A,
    /// The height that steps are measured from.
    step_base: f32,
    asked: Vec3A,
    /// What is left of the asked velocity.
    velocity: Vec3A,
    stepped: f32,
}

/// All that a move is likely to look at, so that most moves ask the world once.
pub fn likely_region(body: &Body, ride: Option<&Ride>, motion: Vec3A) -> Bounds {
    let carried = ride.map_or(Vec3A::ZERO, |ride| ride.shift.clamp_length_max(LONGEST_LEG));
    // However it is deflected, a motion stays within the ball that it is a diameter of.
    let half = motion.clamp_length_max(LONGEST_LEG) * 0.5;
    let sideways = half.length() + body.radius * footing::PROBE_REACH + PRESSING;
    let vertical = half.length() + body.snap(2.0 * flat(half).length());
    let spread = Vec3A::new(sideways, vertical, sideways);
    body.capsule.moved(half).bounds(carried).grown(spread)
}

/// Whether `touch` is only a seam in the surface of the `nearer` contact, or lies behind it.
fn hides(nearer: &Touch, touch: &Touch) -> bool {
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

    pub fn run(mut self, ride: Option<Ride>, dt: f32) -> (State, Outcome) {
        let carried = ride.map_or(Vec3A::ZERO, |ride| self.carry(ride.shift, ride.id));
        self.give_way(carried, ride.map(|ride| ride.id));
        let crushed = self.recover();

        self.step_base = self.feet().y + ride.map_or(0.0, |ride| ride.contact_height);
        let mut footing = None;
        if self.asked.y <= 0.0 {
            footing = self.find_footing();
            if footing.is_none() && ride.is_some() {
                footing = self.snap_down(self.body.snap(0.0), 0.0);
            }
        }
        let mut time = dt;
        for _ in 0..MOST_LEGS {
            if time <= 0.0 {
                break;
            }
            footing = match footing {
                Some(footing) => self.walk(footing, &mut time),
                None => self.fly(&mut time),
            };
        }

        let ground = footing.map(|footing| self.stand_on(&footing));
        self.note_pressed_bodies();
        self.note_triggers_inside();
        let outcome = Outcome {
            velocity: self.velocity.clamp_length_max(self.asked.length()).into(),
            carried: carried.into(),
            turned: ride.map_or(0.0, |ride| ride.turn),
            stepped: self.stepped,
            crushed,
        };
        let feet = self.scene.to_world(self.feet());
        (State { feet, ground }, outcome)
    }

    fn feet(&self) -> Vec3A {
        self.capsule.base - self.body.capsule.base
    }

    /// The capsule without its skin.
    fn bare(&self) -> Capsule {
        Capsule { radius: self.body.radius, ..self.capsule }
    }

    /// Makes `scratch.touches` the contacts at the present position, nearest first, less seams.
    fn feel(&mut self) {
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
    fn feel_hit(&mut self, hit: &Hit) {
        self.feel();
        let touches = &mut self.scratch.touches;
        let known = |touch: &Touch| touch.normal.abs_diff_eq(hit.touch.normal, 1e-4);
        if !touches.iter().any(known) {
            touches.push(Touch { distance: 0.0, ..hit.touch });
        }
    }

    /// Moves as far along `motion` as the obstacles that `blocks` accepts allow.
    fn travel(&mut self, motion: Vec3A, blocks: impl Fn(&Owner) -> bool) -> Option<Hit> {
        let hit = self.scene.cast(&self.capsule, motion, SLACK, blocks);
        self.shift(motion * hit.map_or(1.0, |hit| hit.fraction));
        if let Some(hit) = &hit {
            self.note_contact(&hit.touch);
        }
        hit
    }

    /// Moves by `motion`, which is known to be free.
    fn shift(&mut self, motion: Vec3A) {
        self.scene.triggers(&self.bare(), motion, SLACK, &mut self.scratch.crossed);
        self.capsule.base += motion;
    }

    fn stand_on(&mut self, footing: &Footing) -> Ground {
        self.velocity.y = 0.0;
        self.note_contact(&footing.touch);
        let owner = self.scene.owner(&footing.touch);
        Ground {
            id: owner.id,
            point: self.scene.to_world(footing.touch.point),
            normal: footing.face.into(),
            pose: owner.pose,
        }
    }

    fn note_contact(&mut self, touch: &Touch) {
        let contact = Contact {
            id: self.scene.owner(touch).id,
            kind: touch.kind,
            point: self.scene.to_world(touch.point),
            normal: touch.normal.into(),
        };
        let contacts = &mut self.scratch.contacts;
        let same = |it: &&mut Contact| it.id == contact.id && it.normal.dot(contact.normal) > SAME_CONTACT;
        match contacts.iter_mut().find(same) {
            Some(earlier) => *earlier = contact,
            None => contacts.push(contact),
        }
    }

    /// Reports the present contacts that `velocity` presses on.
    fn note_pressed(&mut self, velocity: Vec3A) {
        for index in 0..self.scratch.touches.len() {
            let touch = self.scratch.touches[index];
            if touch.normal.dot(velocity) < -STILL {
                self.note_contact(&touch);
            }
        }
    }

    fn note_pressed_bodies(&mut self) {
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

    fn note_triggers_inside(&mut self) {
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
