//! Whether a mover's next step would push or squeeze a body.

use super::CharacterBody;
use crate::{
    collision::{node_of, Collision, QueryFilter},
    prelude::*,
};
use fyrox::scene::rigidbody::RigidBody;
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
    /// Call it with the mover at its next place. `shift_at` says how far that has moved at a point, and `node` is the
    /// body's own.
    pub(crate) fn pressure_of(
        &self,
        (graph, collision): (&Graph, &mut Collision),
        node: Handle<Node>,
        mover: Handle<Node>,
        shift_at: impl Fn(Vec3) -> Vec3,
        dt: f32,
    ) -> Pressure {
        let deck_velocity = self.deck_velocity(graph, mover);
        let mut filter = self.drifting_filter(node);
        filter.drift -= self.in_frame(deck_velocity);
        collision.try_out(deck_velocity * dt, |it| self.try_mover((graph, it), filter, mover, shift_at, dt))
    }

    /// The velocity of what a trial holds still: the body's own floor, or else whatever the mover is mounted on.
    fn deck_velocity(&self, graph: &Graph, mover: Handle<Node>) -> Vec3 {
        if self.ground().is_some_and(|ground| !graph.is_within(ground.collider, mover)) {
            return self.memory.ground_velocity;
        }
        let decks = graph.lineage(mover).skip(1).filter_map(|(_, node)| node.cast::<RigidBody>());
        decks.map(|deck| self.velocity_on(graph, deck)).sum()
    }

    fn try_mover(
        &self,
        (graph, collision): (&Graph, &mut Collision),
        filter: QueryFilter,
        mover: Handle<Node>,
        shift_at: impl Fn(Vec3) -> Vec3,
        dt: f32,
    ) -> Pressure {
        let (mut state, capsule) = (self.memory.motor.0, self.capsule(self.memory.low));
        state.feet = self.feet().into();
        let (motor, mut nearby) = collision.around(graph, filter);
        let outcome = motor.advance(&mut state, &capsule, Default::default(), dt, &mut nearby);
        let carried = self.frame() * Vec3::from(outcome.carried);
        let (mut presses, mut shove, mut stroke) = (false, 0.0f32, 0.0f32);
        for contact in motor.contacts().iter().filter(|it| graph.is_within(node_of(it.id), mover)) {
            let (shift, normal) = (shift_at(contact.point.into()), Vec3::from(contact.normal));
            presses |= shift.dot(&normal) > 0.0;
            shove = shove.max((shift - carried).dot(&normal));
            stroke = stroke.max((shift - carried).norm());
        }
        if !presses {
            return Pressure::Clear;
        }
        let aside = (Vec3::from(state.feet) - self.feet() - carried).cross(&self.up()).norm();
        if outcome.crushed || aside > LEVERAGE * stroke + SLACK {
            return Pressure::Pinned;
        }
        if shove < 1e-3 {
            return Pressure::Pushed;
        }
        let inset = (SHOVE + shove).min(capsule.radius / 2.0);
        let core = Settings { radius: capsule.radius - inset, height: capsule.height - 2.0 * inset, ..capsule };
        let (motor, mut nearby) =
            collision.around(graph, QueryFilter { meets_only_characters: true, ..self.filter(filter.node) });
        if motor.fits((Vec3::from(state.feet) + self.up() * inset).into(), &core, &mut nearby) {
            Pressure::Pushed
        } else {
            Pressure::Pinned
        }
    }
}
