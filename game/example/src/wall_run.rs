//! A mode: holding its action in the air beside a wall runs along that wall.

use fyrox::{
    core::{
        algebra::Vector3, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    gui::message::KeyCode,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    character::{add_mode, Mode, ModeStep},
    input::{Action, Button, Control, NamedAction},
    state,
    tick::check_ranges,
};

pub const WALL_RUN: NamedAction =
    NamedAction::new("wall_run", "Wall run", &[Control::Key(KeyCode::KeyC), Control::Button(Button::PadRightBumper)]);

/// A wall counts within this many metres of the body.
const REACH: f32 = 0.4;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3b7c1e52-8a04-4c6d-b1f9-5d2e7a90c411")]
#[visit(optional)]
pub struct WallRun {
    /// Speed along the wall, in metres a second.
    #[reflect(min_value = 1.0, max_value = 50.0)]
    pub speed: InheritableVariable<f32>,
    /// The longest run before the ground must be touched, in seconds.
    #[reflect(min_value = 0.1, max_value = 10.0)]
    pub duration: InheritableVariable<f32>,
    #[reflect(hidden)]
    time_used: f32,
    #[reflect(hidden)]
    wall_normal: Vector3<f32>,
}

state!(WallRun { time_used: f32, wall_normal: Vector3<f32> });

impl Default for WallRun {
    fn default() -> Self {
        Self { speed: 8.0.into(), duration: 1.5.into(), time_used: 0.0, wall_normal: Vector3::zeros() }
    }
}

/// The normal of an upright face to the character's left or right.
fn find_wall(step: &mut ModeStep) -> Option<Vector3<f32>> {
    let middle = Vector3::y() * step.size.height / 2.0;
    let left = Vector3::y().cross(&step.forward) * (step.size.radius + REACH);
    let hit = step.sweep_ball(middle, left, 0.01).or_else(|| step.sweep_ball(middle, -left, 0.01))?;
    if hit.normal.y.abs() < 0.2 {
        Some(hit.normal)
    } else {
        None
    }
}

impl Mode for WallRun {
    fn name(&self) -> &'static str {
        "wall_run"
    }

    fn prepare(&mut self, step: &mut ModeStep) {
        if step.is_grounded {
            self.time_used = 0.0;
        }
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        self.goes_on(step)
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        let is_falling = !step.is_grounded && step.velocity.y <= 0.0;
        if !step.intent.buttons.has(WALL_RUN) || !is_falling || self.time_used >= *self.duration {
            return false;
        }
        let Some(normal) = find_wall(step) else { return false };
        self.wall_normal = normal;
        true
    }

    fn advance(&mut self, step: &mut ModeStep) {
        let along = self.wall_normal.cross(&Vector3::y()).normalize();
        let is_on_right = along.dot(&step.forward) > 0.0;
        let way = if is_on_right { along } else { -along };
        step.velocity = way * *self.speed - self.wall_normal;
        step.yaw = way.x.atan2(way.z).to_degrees();
        step.animation = Some(if is_on_right { "wall_run_r" } else { "wall_run_l" });
        self.time_used += step.dt;
        if step.pressed.has(Action::Jump) {
            step.velocity += (self.wall_normal + Vector3::y()) * step.settings.jump_speed;
        }
    }
}

impl ScriptTrait for WallRun {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        check_ranges(self, ctx);
        add_mode(self, ctx);
        Ok(())
    }
}
