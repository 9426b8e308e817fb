//! Turning a body to a new up.

use super::CharacterBody;
use crate::{collision::Collision, prelude::*, support::nodes::yaw_of, support::smoothing::closing, volumes::Volumes};
use surefoot_motor::{Kind, Settings, State};

/// In radians: a smaller gap is none, and one under `SNAP` closes at once.
const ALIGNED: f32 = 1e-5;
const SNAP: f32 = 1e-3;
/// A wider gap than this, in radians, closes no faster.
const WIDEST: f32 = 0.8;
/// A turn needs this many metres more room than just fits. The overlaps on two sides could else add up to a crush.
const ROOM: f32 = 0.003;

/// What a turn changed.
pub(super) struct Unturned {
    frame: Quat,
    feet: Vec3,
    motor: State,
    velocities: [Vec3; 3],
}

/// Turns a frame toward an up by the angle that `angle` gives for the gap, the short way, so that nothing spins at a planet's poles.
fn turned(frame: Quat, up: Vec3, angle: impl FnOnce(f32) -> f32) -> Option<Quat> {
    let axis = (frame * Vec3::y()).cross(&up);
    let gap = Some(axis.norm().atan2((frame * Vec3::y()).dot(&up))).filter(|gap| *gap > ALIGNED)?;
    // Straight over, it rolls in the plane of a side view.
    let axis = axis.try_normalize(if gap > 1.0 { SNAP } else { 0.0 }).unwrap_or(frame * Vec3::z());
    Some(Quat::new_normalize(*(Quat::from_scaled_axis(axis * angle(gap)) * frame)))
}

impl CharacterBody {
    /// The frame in which it stands wherever no `GravityVolume` says otherwise.
    pub(in crate::character) fn home_frame(&self) -> Quat {
        turned(self.memory.home, *self.default_up, |gap| gap).unwrap_or(self.memory.home)
    }

    /// The yaw that faces it along the +Z of a rotation, where that rotation's +Y is up.
    pub(crate) fn yaw_of(&self, rotation: Quat) -> f32 {
        let frame = turned(self.memory.home, rotation * Vec3::y(), |gap| gap).unwrap_or(self.memory.home);
        yaw_of(frame.inverse() * rotation * Vec3::z())
    }

    fn up_at(&self, tick: &mut Tick, point: Vec3) -> Vec3 {
        let up = tick.store.get().and_then(|volumes: &Volumes| volumes.up_at(point));
        up.or_else(|| self.default_up.try_normalize(1e-6)).unwrap_or_else(|| {
            tick.complain("CharacterBody.default_up", "it points nowhere, so +Y is used; enter a direction");
            Vec3::y()
        })
    }

    /// The frame that it has when it is put at a place.
    pub(super) fn frame_at(&self, tick: &mut Tick, feet: Vec3) -> Quat {
        turned(self.memory.home, self.up_at(tick, feet), |gap| gap).unwrap_or(self.memory.home)
    }

    pub(super) fn turn_to_up(&mut self, tick: &mut Tick, capsule: &Settings) -> Option<Unturned> {
        let (old, middle) = (self.frame(), self.feet() + self.up() * capsule.height / 2.0);
        let dt = tick.dt;
        let up = Some(self.up_at(tick, middle)).filter(|up| *up != self.up())?;
        let new =
            turned(old, up, |gap| if gap < SNAP { gap } else { gap.min(WIDEST) * closing(*self.up_smooth_time, dt) })?;
        let memory = &mut *self.memory;
        let before = Unturned {
            frame: old,
            feet: memory.feet,
            motor: memory.motor.0,
            velocities: [memory.driven, memory.inherited, memory.slip],
        };
        // On the ground it rolls on its foot and follows the curve. In the air it tumbles and flies on as it was.
        let pivot = if memory.ground.is_some() { capsule.radius } else { capsule.height / 2.0 };
        memory.feet += (old * Vec3::y() - new * Vec3::y()) * pivot;
        if memory.ground.is_none() {
            [memory.driven, memory.inherited, memory.slip] =
                before.velocities.map(|velocity| new.inverse() * old * velocity);
        }
        memory.now.frame = new;
        Some(before)
    }

    /// Whether the last move left it squeezed. A dynamic body may rest a little way in it, and gives way.
    pub(super) fn is_wedged(&self, tick: &mut Tick, capsule: &Settings) -> bool {
        let collision = tick.store.get_mut::<Collision>();
        let (motor, mut nearby) = collision.around(&tick.scene.graph, self.filter(tick.node));
        let roomy = Settings { radius: capsule.radius + ROOM, height: capsule.height + 2.0 * ROOM, ..*capsule };
        let feet = Vec3::from(self.memory.motor.0.feet) - self.up() * ROOM;
        motor.contacts().iter().all(|it| it.kind != Kind::Dynamic) && !motor.fits(feet.into(), &roomy, &mut nearby)
    }

    pub(super) fn turn_back(&mut self, before: Unturned) {
        let memory = &mut *self.memory;
        (memory.now.frame, memory.feet, memory.motor.0) = (before.frame, before.feet, before.motor);
        [memory.driven, memory.inherited, memory.slip] = before.velocities;
    }
}
