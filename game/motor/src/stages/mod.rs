//! One move, stage by stage: be carried, get clear, then walk or fly.

pub mod body;
pub mod carry;
mod crowd;
mod fly;
mod footing;
mod moving;
mod recover;
mod tolerances;
mod walk;

pub use moving::{Move, Scratch};

use crate::geometry::{flat, Bounds};
use crate::{Outcome, State};
use body::Body;
use carry::Ride;
use parry3d::glamx::Vec3A;
use tolerances::{MAX_LEGS, MAX_LEG_LENGTH, PRESSING};

/// All that a move is likely to look at, so that most moves ask the world once.
pub fn likely_region(body: &Body, carried: Vec3A, motion: Vec3A) -> Bounds {
    let carried = carried.clamp_length_max(MAX_LEG_LENGTH);
    // However it is deflected, a motion stays within the ball that it is a diameter of.
    let half = motion.clamp_length_max(MAX_LEG_LENGTH) * 0.5;
    let sideways = half.length() + body.radius * footing::PROBE_REACH + PRESSING;
    let vertical = half.length() + body.snap(2.0 * flat(half).length());
    let spread = Vec3A::new(sideways, vertical, sideways);
    body.capsule.moved(half).bounds(carried).grown(spread)
}

impl Move<'_> {
    /// `shift` is that of the ride, or else of the drift, and `slip` is a belt's part in it.
    pub fn run(mut self, ride: Option<Ride>, [shift, slip]: [Vec3A; 2], dt: f32) -> (State, Outcome) {
        let [carried, slipped] = self.carry([shift, slip], ride.map(|ride| ride.id));
        self.give_way(carried, ride.map(|ride| ride.id));
        let crushed = self.recover(carried, dt);

        self.step_base = self.feet().y + ride.map_or(0.0, |ride| ride.contact_height);
        let mut footing = None;
        if self.asked.y <= 0.0 {
            footing = self.find_footing();
            if footing.is_none() && ride.is_some() {
                footing = self.snap_down(self.body.snap(0.0), 0.0);
            }
        }
        let mut time = dt;
        for _ in 0..MAX_LEGS {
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
            slipped: slipped.into(),
            turned: ride.map_or(0.0, |ride| ride.turn),
            stepped: self.stepped,
            crushed,
        };
        let feet = self.scene.space.to_world(self.feet());
        (State { feet, ground }, outcome)
    }
}
