use crate::{
    character::{Mode, ModeStep, Stance},
    input::Action,
    prelude::*,
    support::smoothing::fade,
};
use fyrox::scene::{particle_system::ParticleSystem, sound::Sound};

/// How long the sound takes to swell and to die, in seconds.
const SOUND_FADE: f32 = 0.12;

/// Flight along the view while jump is held in the air.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Jetpack {
    /// Whether this character can fly.
    pub enabled: Setting<bool>,
    /// Speed along the view, in metres a second.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub speed: Setting<f32>,
    /// How long after leaving the ground it can light, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub delay: Setting<f32>,
    /// Flight on a full battery, in seconds.
    #[reflect(min_value = 0.05, max_value = 3600.0, step = 0.5)]
    pub flight_time: Setting<f32>,
    /// Time on the ground to fill an empty battery, in seconds.
    #[reflect(min_value = 0.05, max_value = 3600.0, step = 0.5)]
    pub recharge_time: Setting<f32>,
    /// The battery's charge, from 0 (empty) to 1 (full).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub battery: Setting<f32>,
    /// A node whose child particle systems show, and whose child sounds play, in flight. Optional.
    pub booster: Setting<Handle<Node>>,
    /// Jump has been pressed and is still held. It takes a new press to light after a flight.
    #[reflect(hidden)]
    pub(in crate::character) is_armed: Saved<bool>,
    /// The sound's level, eased so that its loop never clicks.
    #[visit(skip)]
    #[reflect(hidden)]
    thrust: f32,
}

impl Default for Jetpack {
    fn default() -> Self {
        Self {
            enabled: false.into(),
            speed: 15.0.into(),
            delay: 0.5.into(),
            flight_time: 5.0.into(),
            recharge_time: 4.0.into(),
            battery: 1.0.into(),
            booster: Default::default(),
            is_armed: Default::default(),
            thrust: 0.0,
        }
    }
}

impl Mode for Jetpack {
    fn name(&self) -> &'static str {
        "fly"
    }

    fn prepare(&mut self, step: &mut ModeStep) {
        *self.is_armed = *self.enabled
            && step.intent.buttons.has(Action::Jump)
            && (*self.is_armed || step.pressed.has(Action::Jump));
        if *self.enabled && step.air_time == 0.0 {
            *self.battery = (*self.battery + step.dt / *self.recharge_time).min(1.0);
        }
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        *self.is_armed && *self.battery > 0.0 && step.air_time > 0.0 && step.air_time >= *self.delay
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        *self.is_armed && *self.battery > 0.0 && step.air_time > 0.0 && !step.has_bumped
    }

    fn advance(&mut self, step: &mut ModeStep) {
        *self.battery = (*self.battery - step.dt / *self.flight_time).max(0.0);
        step.stance = Some(Stance::Flying);
        step.velocity = step.intent.view.direction() * *self.speed + step.target_velocity();
    }

    fn end(&mut self, _step: &mut ModeStep) {
        *self.is_armed = false;
    }
}

impl Jetpack {
    pub(crate) fn show_booster(&mut self, tick: &mut Tick, flying: bool) {
        self.thrust = fade(self.thrust, flying, SOUND_FADE, tick.dt);
        let gain = self.thrust * tick.input().settings().effects_volume;
        let graph = &mut tick.scene.graph;
        let count = graph.try_get_node(*self.booster).map_or(0, |booster| booster.children().len());
        for index in 0..count {
            let child = graph[*self.booster].children()[index];
            if let Some(sound) = graph[child].cast_mut::<Sound>() {
                sound.set_gain(gain);
                if self.thrust > 0.0 {
                    sound.try_play();
                } else {
                    sound.stop();
                }
            } else if graph[child].cast::<ParticleSystem>().is_some() {
                graph.show(child, flying);
            }
        }
    }
}
