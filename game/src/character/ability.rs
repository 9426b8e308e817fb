//! Abilities written outside the kit.

use super::{body::CharacterBody, intent::Intent, movement::PlayerMovement};
use crate::{input::Buttons, prelude::*};
use fyrox::script::ScriptTrait;

/// One tick of a character, after `PlayerMovement` has planned it and before the body moves.
#[non_exhaustive]
pub struct Step<'a> {
    pub dt: f32,
    /// Empty while the character is locked or dead.
    pub intent: Intent,
    /// The actions that went down this tick.
    pub pressed: Buttons,
    /// The stick's push as a direction in the world.
    pub heading: Vec3,
    pub body: &'a CharacterBody,
    /// What the body is about to try. Change it to steer; the character carries on from there.
    pub velocity: Vec3,
}

/// A script, on the same node as `PlayerMovement`, that adjusts the velocity. A whole way of moving is a `Mode`.
pub trait Ability: ScriptTrait {
    fn steer(&mut self, step: &mut Step);
}

/// Call this from the ability's `on_update`. It is then steered at the right point of the tick.
pub fn run_ability<T: Ability>(ctx: &mut ScriptContext) {
    run_in_stage(ctx, Stage::Ability, steer::<T>);
}

fn steer<T: Ability>(ability: &mut T, tick: &mut Tick) {
    let Some((movement, body)) = tick.sibling::<PlayerMovement>().zip(tick.sibling::<CharacterBody>()) else {
        let cure = "an ability needs PlayerMovement and CharacterBody on its node; add them";
        return tick.complain(std::any::type_name::<T>(), cure);
    };
    let mut step = Step {
        dt: tick.dt,
        intent: movement.intent(),
        pressed: movement.pressed(),
        heading: body.frame() * movement.heading(),
        body,
        velocity: body.driven(),
    };
    ability.steer(&mut step);
    let velocity = step.velocity;
    if let Some(body) = tick.sibling_mut::<CharacterBody>() {
        body.drive(velocity);
    }
}
