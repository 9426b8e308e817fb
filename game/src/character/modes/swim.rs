use crate::{
    character::{CharacterBody, Mode, ModeStep, Stance},
    input::Action,
    prelude::*,
    support::nodes::flat,
    support::smoothing::{closing, lerp},
    volumes::{Volumes, Water},
};
use fyrox::scene::sound::SoundBufferResource;

/// In heights of the body, from the depth at which it floats: wading becomes swimming this much deeper, and swimming
/// wading this much shallower. The gap between them keeps it from flickering.
const LIFTS_OFF: f32 = 0.03;
const TOUCHES_DOWN: f32 = 0.012;
/// With no floor, it has left the water once it is this share of its height above the float line.
const BREACHES: f32 = 0.25;
/// Standing, its eyes are at this share of its height. Crouched, they are as far from the top of its head.
const FACE: f32 = 0.92;
/// Seconds for the water to take up a change of speed: along, and up or down.
const GLIDE_TIME: f32 = 0.25;
const PLUNGE_TIME: f32 = 0.15;
/// Near the float line it closes on it at this rate, per second.
const FLOAT_RATE: f32 = 3.0;
/// Left alone it rises, and dead or locked it sinks, at this many metres a second.
const DRIFT_SPEED: f32 = 1.5;
/// A slower fall than this, in metres a second, makes no splash, and one of `LOUDEST` a full one.
const SPLASHES: f32 = 2.0;
const LOUDEST: f32 = 10.0;
/// It ducks if that gets it this many radii farther.
const ROOMIER: f32 = 0.05;
/// Seconds for a stroke, and the share of the swim speed from which it takes them.
const STROKE_TIME: f32 = 1.2;
const STROKES: f32 = 0.25;

/// Wading and swimming in `Water`. Crouch dives and jump rises.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Swim {
    /// Off, water does nothing to this character.
    pub enabled: Setting<bool>,
    /// Swimming speed, in metres a second.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub speed: Setting<f32>,
    /// The share of its height that is under water as it floats.
    #[reflect(min_value = 0.3, max_value = 0.9, step = 0.01)]
    pub float_depth: Setting<f32>,
    /// The share of its speed that is left in the deepest water that it wades.
    #[reflect(min_value = 0.1, max_value = 1.0, step = 0.05)]
    pub wade_factor: Setting<f32>,
    /// How long it can stay under, in seconds. 0 is for ever.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub breath: Setting<f32>,
    /// Hit points that it loses in each second after that.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
    pub drowning_damage: Setting<f32>,
    #[reflect(hidden)]
    pub(in crate::character) memory: Saved<Memory>,
}

impl Default for Swim {
    fn default() -> Self {
        Self {
            enabled: true.into(),
            speed: 2.5.into(),
            float_depth: 0.722.into(),
            wade_factor: 0.55.into(),
            breath: 0.0.into(),
            drowning_damage: 20.0.into(),
            memory: Default::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(in crate::character) struct Memory {
    water: Handle<Node>,
    /// Of the feet, and 0 out of the water.
    depth: f32,
    is_swimming: bool,
    time_under: f32,
    is_drowning: bool,
    stroke: f32,
}

impl Swim {
    /// The share of its breath that is left, while it is holding it and has a limit.
    pub fn breath_left(&self) -> Option<f32> {
        (*self.breath > 0.0 && self.memory.time_under > 0.0)
            .then(|| (1.0 - self.memory.time_under / *self.breath).max(0.0))
    }

    /// The hit points that the last tick's want of air took. They come once a second.
    pub fn drowned(&self) -> f32 {
        if self.memory.is_drowning {
            *self.drowning_damage
        } else {
            0.0
        }
    }

    /// How far the feet are below the float line, in heights of the body.
    fn sunk(&self, step: &ModeStep) -> f32 {
        self.memory.depth / step.size.height - *self.float_depth
    }

    fn play(&self, step: &mut ModeStep, sound: fn(&Water) -> &Option<SoundBufferResource>, gain: f32) {
        let sound = step.tick.scene.graph.script(self.memory.water).and_then(|water| sound(water).clone());
        let surface = step.to_world(Vec3::y() * self.memory.depth.min(step.size.height));
        step.tick.play_sound(&sound, surface, gain);
    }

    /// Whether a diver is coming to a gap that only a crouch gets through.
    fn must_duck(&self, step: &mut ModeStep) -> bool {
        let is_diving = self.memory.depth > FACE * step.size.height || step.intent.buttons.has(Action::Crouch);
        let Some(ahead) = step.heading.try_normalize(1e-3).filter(|_| is_diving) else { return false };
        let ahead = ahead * step.size.radius;
        let Some(tall) = step.sweep_body(Vec3::zeros(), ahead, false).filter(|it| !it.is_character) else {
            return false;
        };
        step.sweep_body(Vec3::zeros(), ahead, true).is_none_or(|low| low.fraction > tall.fraction + ROOMIER)
    }

    /// The velocity that it is making for.
    fn wish(&self, step: &ModeStep) -> Vec3 {
        let (buttons, is_under) = (step.intent.buttons, self.memory.depth > FACE * step.size.height);
        let mut wish = step.heading;
        if is_under && !step.is_side_view() {
            let ahead = step.intent.view.direction();
            wish += (ahead - flat(ahead).try_normalize(1e-6).unwrap_or_default()) * step.intent.movement.y;
        }
        let rise = f32::from(buttons.has(Action::Jump)) - f32::from(buttons.has(Action::Crouch));
        let mut wish = (wish + Vec3::y() * rise).cap_magnitude(1.0) * *self.speed;
        if rise == 0.0 && (!is_under || step.heading == Vec3::zeros()) {
            wish.y = DRIFT_SPEED;
        }
        let surfacing = self.sunk(step) * step.size.height * FLOAT_RATE;
        // At the surface there is nowhere to rise to, and that costs no speed.
        if wish.y > surfacing {
            wish = step.heading * *self.speed + Vec3::y() * surfacing;
        }
        wish
    }
}

impl Mode for Swim {
    fn name(&self) -> &'static str {
        "swim"
    }

    fn priority(&self) -> i32 {
        11
    }

    fn prepare(&mut self, step: &mut ModeStep) {
        let volumes = step.tick.store.get::<Volumes>().filter(|_| *self.enabled);
        let wet =
            volumes.and_then(|it| it.water_at(step.to_world(Vec3::zeros()), step.frame * Vec3::y(), step.size.height));
        let height = step.tick.sibling().map_or(step.size.height, CharacterBody::current_height);
        let eyes = step.to_world(Vec3::y() * (height - (1.0 - FACE) * step.size.height));
        let is_under = volumes.is_some_and(|it| it.water_at(eyes, step.frame * Vec3::y(), 0.0).is_some());
        let memory = &mut *self.memory;
        let before = std::mem::replace(&mut memory.depth, wet.map_or(0.0, |wet| wet.depth));
        let held = std::mem::take(&mut memory.time_under);
        if is_under {
            memory.time_under = held + step.dt;
        }
        let overdue = |time: f32| (time - *self.breath).max(0.0).ceil();
        memory.is_drowning = *self.breath > 0.0 && overdue(memory.time_under) > overdue(held);
        let Some(wet) = wet else { return };
        memory.water = wet.water;
        let float_line = *self.float_depth * step.size.height;
        step.scale_speed(lerp(1.0, *self.wade_factor, (wet.depth / float_line).min(1.0)));
        if before > float_line && !memory.is_swimming && step.velocity.y < -DRIFT_SPEED {
            step.velocity.y = lerp(step.velocity.y, -DRIFT_SPEED, closing(PLUNGE_TIME / 3.0, step.dt));
        }
        if before == 0.0 && step.velocity.y < -SPLASHES {
            step.tick.announce(Event::Splash { character: step.tick.node, speed: -step.velocity.y });
            self.play(step, |water| &water.splash_sound, (-step.velocity.y / LOUDEST).min(1.0));
        }
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        self.memory.is_swimming =
            self.sunk(step) > if step.is_grounded || step.velocity.y > 0.0 { LIFTS_OFF } else { -TOUCHES_DOWN };
        self.memory.is_swimming
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        let graph = &step.tick.scene.graph;
        let flow = graph.script(self.memory.water).map(|water: &Water| water.flow(graph, self.memory.water));
        let floats =
            self.memory.depth > 0.0 && self.sunk(step) > -if step.is_grounded { TOUCHES_DOWN } else { BREACHES };
        step.carrier = flow.filter(|_| floats).map(|flow| step.frame.inverse() * flow);
        floats
    }

    fn advance(&mut self, step: &mut ModeStep) {
        let (wish, start) = (self.wish(step), step.velocity);
        let end = start.lerp(&wish, closing(GLIDE_TIME, step.dt));
        step.velocity.y = lerp(start.y, wish.y, closing(PLUNGE_TIME, step.dt));
        step.set_level_velocity((start + end) / 2.0, end);
        (step.stance, step.is_low) = (Some(Stance::Swimming), self.must_duck(step));
        let strokes = step.heading != Vec3::zeros() && step.velocity.norm() > STROKES * *self.speed;
        step.animation = Some(if strokes { "swim" } else { "tread" });
        self.memory.stroke = if strokes { self.memory.stroke + step.dt / STROKE_TIME } else { 0.75 };
        if self.memory.stroke >= 1.0 {
            self.memory.stroke -= 1.0;
            self.play(step, |water| &water.stroke_sound, 1.0);
        }
    }

    fn end(&mut self, _step: &mut ModeStep) {
        self.memory.is_swimming = false;
    }
}
