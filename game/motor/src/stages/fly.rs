//! Moving through the air, until something is landed on.

use super::footing::{Footing, BESIDE};
use super::moving::{Move, Scratch, Surface};
use super::tolerances::{MAX_LEG_LENGTH, MAX_SLIDES, STILL};
use super::walk::{rise, OVERHEAD};
use crate::geometry::{flat, planes::Planes};
use crate::Kind;
use parry3d::glamx::Vec3A;

/// How fast a character slips off another's head, in metres a second.
const SLIP_SPEED: f32 = 1.5;
/// A contact with a character whose normal has more Y than this is on top of its head.
const CROWN: f32 = 0.4;
/// A contact whose normal leans less than this is on a flat top, which has no downhill side.
const LEVEL: f32 = 1e-3;
/// A fall that pushing slows to less than this share of its speed is being held up.
const HELD_UP: f32 = 0.5;

/// Slides `wish` along the planes, unless its horizontal part would hold up a fall between them.
fn slide_down(planes: &Planes, wish: Vec3A) -> Vec3A {
    let pushing = planes.slide(wish);
    if wish.y > 0.0 {
        return pushing;
    }
    let limp = planes.slide(Vec3A::Y * wish.y);
    if pushing.y > limp.y * HELD_UP + STILL {
        limp
    } else {
        pushing
    }
}

impl Move<'_> {
    /// Flies one leg, spending some of `time`, and returns the footing if it lands.
    pub(super) fn fly(&mut self, time: &mut f32) -> Option<Footing> {
        let duration = time.min(MAX_LEG_LENGTH / self.velocity.length());
        *time -= duration;
        let is_falling = self.velocity.y <= 0.0;
        let mut left = duration;
        self.slip_off_heads(duration);
        for _ in 0..MAX_SLIDES {
            self.step_base = self.feet().y;
            self.note_pressed(self.velocity);
            self.classify();
            let velocity = self.deflect();
            let share = if velocity.y > self.velocity.y { self.share_below_tread(velocity * left) } else { 1.0 };
            let motion = velocity * (left * share);
            if motion.length_squared() < STILL * STILL {
                break;
            }
            let hit = self.travel(motion, |_| true);
            left *= 1.0 - share * hit.map_or(1.0, |hit| hit.fraction);
            match hit {
                Some(hit) => self.feel_hit(&hit),
                None if share < 1.0 => self.feel(),
                None => break,
            }
            self.step_base = self.feet().y;
            if is_falling {
                if let Some(footing) = self.find_footing() {
                    *time += left;
                    return Some(footing);
                }
            }
        }
        // A fall can end within reach of the ground without having been stopped by it.
        if is_falling {
            self.find_footing()
        } else {
            None
        }
    }

    /// Takes what the contacts block out of the velocity, and returns the velocity to move with:
    /// that also rides up over floors and steps, which cost no speed.
    fn deflect(&mut self) -> Vec3A {
        let Scratch { touches, surfaces, planes, .. } = &mut *self.scratch;
        if touches.is_empty() {
            return self.velocity;
        }
        let normals = touches.iter().map(|touch| touch.normal * self.body.freedom);
        let all = normals.clone().zip(surfaces.iter().copied());
        let bears = |(normal, surface): &(Vec3A, Surface)| *surface != Surface::Barrier && normal.y >= BESIDE;
        let barriers = all.clone().filter(|it| !bears(it)).map(|it| it.0);

        // Running at a steep slope must neither climb it nor slow the slide down it, even when
        // another wall turns the run toward it.
        planes.clear();
        for barrier in barriers.clone().filter(|normal| normal.y > OVERHEAD) {
            planes.block(flat(barrier));
        }
        let wish = planes.slide(self.velocity);
        planes.clear();
        for barrier in barriers.clone() {
            planes.block(barrier);
        }
        self.velocity = slide_down(planes, wish);

        let level = flat(self.velocity);
        let climbs = all.filter(bears).map(|(normal, _)| rise(normal, level));
        let climb = climbs.fold(self.velocity.y, f32::max);
        if climb == self.velocity.y {
            return self.velocity;
        }
        let riding = level.with_y(climb);
        if self.velocity.y > 0.0 && planes.slide(riding) == riding {
            return riding;
        }
        for normal in normals {
            planes.block(normal);
        }
        self.velocity = slide_down(planes, wish);
        self.velocity
    }

    /// Gravity alone would leave a character balanced on top of another.
    fn slip_off_heads(&mut self, duration: f32) {
        self.feel();
        let mut touches = self.scratch.touches.iter();
        if let Some(head) = touches.find(|it| it.kind == Kind::Character && it.normal.y > CROWN) {
            let lean = flat(head.normal * self.body.freedom);
            let away = lean.normalize_or(Vec3A::X);
            // On a flat top any way off will do, and a slip against the character's own would fight it.
            if lean.length() < LEVEL && self.asked.dot(away) < -STILL {
                return;
            }
            let distance = (SLIP_SPEED * duration).min(self.body.radius);
            self.drag(away * distance, |_| true);
            self.feel();
        }
    }
}
