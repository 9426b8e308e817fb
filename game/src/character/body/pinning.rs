//! Whether a mover's next step would push or squeeze a body.

use super::CharacterBody;
use crate::{
    collision::{node_of, Collision, QueryFilter},
    prelude::*,
};
use surefoot_motor::Settings;

/// It may be pushed this many metres into another character, who then makes room.
const SHOVE: f32 = 0.03;
/// A closing wedge may drive it sideways so many times as far as the mover goes, and so many metres more.
const LEVERAGE: f32 = 1.5;
const SLACK: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pressure {
    Clear,
    Pushed,
    Pinned,
}

impl CharacterBody {
    /// Call it in `Collision::try_out`, with the mover at its next place. `shift_at` says how far that has moved at a
    /// point, and `node` is the body's own.
    pub(crate) fn pressure_of(
        &self,
        (graph, collision): (&Graph, &mut Collision),
        node: Handle<Node>,
        mover: Handle<Node>,
        shift_at: impl Fn(Vec3) -> Vec3,
        dt: f32,
    ) -> Pressure {
        let (mut state, capsule) = (self.memory.motor.0, self.capsule(self.memory.low));
        state.feet = self.feet().into();
        let (motor, mut nearby) = collision.around(graph, self.drifting_filter(node));
        let outcome = motor.advance(&mut state, &capsule, Default::default(), dt, &mut nearby);
        let carried = self.frame() * Vec3::from(outcome.carried);
        let (mut presses, mut shove, mut stroke) = (false, 0.0f32, 0.0f32);
        for contact in motor.contacts().iter().filter(|it| graph.is_within(node_of(it.id), mover)) {
            let (shift, normal) = (shift_at(contact.point.into()), Vec3::from(contact.normal));
            presses |= shift.dot(&normal) > 0.0;
            shove = shove.max((shift - carried).dot(&normal));
            stroke = stroke.max((shift - carried).norm());
        }
        let aside = (Vec3::from(state.feet) - self.feet() - carried).cross(&self.up()).norm();
        let is_squeezed = outcome.crushed || aside > LEVERAGE * stroke + SLACK;
        match (presses, is_squeezed) {
            (false, _) => return Pressure::Clear,
            (true, true) => return Pressure::Pinned,
            (true, false) if shove < 1e-3 => return Pressure::Pushed,
            (true, false) => {}
        }
        let inset = (SHOVE + shove).min(capsule.radius / 2.0);
        let core = Settings { radius: capsule.radius - inset, height: capsule.height - 2.0 * inset, ..capsule };
        let (motor, mut nearby) =
            collision.around(graph, QueryFilter { meets_only_characters: true, ..self.filter(node) });
        if motor.fits((Vec3::from(state.feet) + self.up() * inset).into(), &core, &mut nearby) {
            Pressure::Pushed
        } else {
            Pressure::Pinned
        }
    }
}
