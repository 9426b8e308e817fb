use crate::{animation::CharacterAnimator, character::CharacterBody, prelude::*, tick::Random, world::underfoot};
use fyrox::{scene::sound::SoundBufferResource, script::ScriptTrait};
use rand::seq::IteratorRandom;

/// Landing at this many metres a second plays at full volume.
const HARD_LANDING: f32 = 10.0;
/// A crouching step's share of the usual volume.
const SNEAKING: f32 = 0.5;

/// Says what the ground is made of. Put it on a collider or on any node above one.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4130")]
#[visit(optional)]
#[non_exhaustive]
pub struct Surface {
    /// The name that footstep events carry.
    pub name: Setting<String>,
    /// The steps to choose from. Three or more sound natural.
    pub footsteps: Setting<Vec<Option<SoundBufferResource>>>,
}

impl ScriptTrait for Surface {}

/// Plays a step for each footstep signal of the `CharacterAnimator` beside it, and the landing.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4131")]
#[visit(optional)]
pub struct Footsteps {
    /// Used on ground that has no `Surface` script.
    pub default_surface: Surface,
    /// The least time between two steps, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub min_interval: Setting<f32>,
    /// Played on coming down, louder the faster the fall.
    pub land_sound: SoundSetting,
    /// A slower fall lands silently, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub min_land_speed: Setting<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

#[derive(Default)]
struct Memory {
    wait: f32,
    /// A step that came too soon waits, as dropping it would sound like a limp.
    step_due: bool,
    last_step: Option<SoundBufferResource>,
}

impl Default for Footsteps {
    fn default() -> Self {
        Self {
            default_surface: Default::default(),
            min_interval: 0.2.into(),
            land_sound: None.into(),
            min_land_speed: 2.5.into(),
            memory: Default::default(),
        }
    }
}

impl Staged for Footsteps {
    const STAGE: Stage = Stage::Sound;

    fn tick(&mut self, tick: &mut Tick) {
        let graph = &tick.scene.graph;
        let Some(body) = graph.script::<CharacterBody>(tick.node) else {
            return tick.complain("Footsteps", "it has no feet; add a CharacterBody script to this node");
        };
        let memory = &mut *self.memory;
        memory.wait -= tick.dt;
        if !body.is_grounded() {
            memory.step_due = false;
            return;
        }
        let (character, feet, speed) = (tick.node, body.position(), body.landing_speed());
        memory.step_due |= graph.script::<CharacterAnimator>(character).is_some_and(CharacterAnimator::stepped);
        if speed > *self.min_land_speed {
            memory.wait = *self.min_interval;
            tick.play_sound(&self.land_sound, feet, (speed / HARD_LANDING).min(1.0));
        } else if memory.wait <= 0.0 && std::mem::take(&mut memory.step_due) {
            memory.wait = *self.min_interval;
            let surface = underfoot(graph, body).unwrap_or(&self.default_surface);
            let steps = || surface.footsteps.iter().flatten();
            let fresh = steps()
                .filter(|step| Some(*step) != memory.last_step.as_ref())
                .choose(&mut tick.store.get_mut::<Random>().presentation);
            memory.last_step = fresh.or(steps().next()).cloned();
            let gain = if body.is_crouched() { SNEAKING } else { 1.0 };
            tick.announce(Event::Footstep { character, surface: surface.name.to_string() });
            tick.play_sound(&memory.last_step, feet, gain);
        }
    }
}

staged_script!(Footsteps);
