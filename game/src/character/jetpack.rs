use crate::{prelude::*, smoothing::fade};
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
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Flight {
    /// It takes a new press to light.
    #[default]
    Off,
    /// Jump is held, waiting for the delay.
    Armed,
    Flying,
}

pub(super) struct FlightInput {
    pub pressed: bool,
    pub held: bool,
    pub grounded: bool,
    /// Whether the last move ran into anything.
    pub bumped: bool,
    pub air_time: f32,
}

impl Jetpack {
    pub(super) fn advance(&mut self, flight: Flight, input: FlightInput, dt: f32) -> Flight {
        if !*self.enabled {
            return Flight::Off;
        }
        let charged = *self.battery > 0.0;
        let flight = match if input.pressed { Flight::Armed } else { flight } {
            _ if !input.held => Flight::Off,
            Flight::Armed if charged && !input.grounded && input.air_time >= *self.delay => Flight::Flying,
            Flight::Flying if !charged || input.grounded || input.bumped => Flight::Off,
            unchanged => unchanged,
        };
        if flight == Flight::Flying {
            *self.battery = (*self.battery - dt / *self.flight_time).max(0.0);
        } else if input.grounded {
            *self.battery = (*self.battery + dt / *self.recharge_time).min(1.0);
        }
        flight
    }

    /// `thrust` is the sound's level, eased so that its loop never clicks.
    pub(super) fn show_booster(&self, tick: &mut Tick, flying: bool, thrust: &mut f32) {
        *thrust = fade(*thrust, flying, SOUND_FADE, tick.dt);
        let graph = &mut tick.scene.graph;
        let count = graph.try_get_node(*self.booster).map_or(0, |booster| booster.children().len());
        for index in 0..count {
            let child = graph[*self.booster].children()[index];
            if let Some(sound) = graph[child].cast_mut::<Sound>() {
                sound.set_gain(*thrust * tick.shared.input.settings().effects_volume);
                if *thrust > 0.0 {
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
