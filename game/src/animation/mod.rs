//! Drives an engine state machine from what a character does, then adjusts feet, spine and hands.

mod base;
mod feet;
mod gait;
mod layer;
mod limb;
mod names;
mod pruning;
mod rig;
mod skeleton;
mod stride;
mod torso;
mod upper;

pub use names::{BoneNames, StateNames};
pub(crate) use upper::Strike;

use crate::{
    character::{CharacterBody, PlayerMovement},
    combat::{Gun, GunController, MeleeController, Stats},
    prelude::*,
    smoothing::ease,
    tick::{Pace, Sighting},
};
use base::{BaseMemory, Situation};
use fyrox::scene::animation::absm::AnimationBlendingStateMachine;
use layer::{heading, Playback};
use pruning::Pruned;
use rig::Rig;
use upper::UpperMemory;

/// Out of view, the time between updates is this many times the longest in view.
const UNSEEN_SLOWDOWN: f32 = 4.0;

/// Animates the character from its `PlayerMovement`, weapons and health.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4160")]
#[visit(optional)]
pub struct CharacterAnimator {
    /// The animation blending state machine. In play this script runs it in place of the engine.
    pub machine: Setting<Handle<Node>>,
    /// How long walking clips take to follow a change of direction or speed, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub direction_smooth_time: Setting<f32>,
    /// A shorter drop plays no fall, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub fall_delay: Setting<f32>,
    /// The blend where a transition is interrupted, or there is none, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub interrupt_time: Setting<f32>,
    /// How long the upper-body layer takes to come in, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub upper_fade_in: Setting<f32>,
    /// How long the upper-body layer takes to fade out, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub upper_fade_out: Setting<f32>,
    /// Whether planted feet are held still and put on slopes and stairs.
    pub plant_feet: Setting<bool>,
    /// Within this many metres of the player's camera, and in view, it is animated every tick. A throng shortens it.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub full_rate_distance: Setting<f32>,
    /// The time between updates when far off, in seconds; out of view it is four times this.
    /// 0 animates every tick.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub longest_interval: Setting<f32>,
    /// The skeleton's names.
    pub bones: BoneNames,
    /// The state machine's names.
    pub states: StateNames,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

#[derive(Default)]
struct Memory {
    pace: Pace,
    is_seen: bool,
    pruned: Pruned,
    rig: Option<Rig>,
    base: BaseMemory,
    upper: UpperMemory,
    state: String,
    stepped: bool,
}

impl Default for CharacterAnimator {
    fn default() -> Self {
        Self {
            machine: Default::default(),
            direction_smooth_time: 0.05.into(),
            fall_delay: 0.15.into(),
            interrupt_time: 0.15.into(),
            upper_fade_in: 0.1.into(),
            upper_fade_out: 0.17.into(),
            plant_feet: true.into(),
            full_rate_distance: 3.0.into(),
            longest_interval: 0.25.into(),
            bones: Default::default(),
            states: Default::default(),
            memory: Default::default(),
        }
    }
}

/// Swaps a machine and its clips out of their nodes, or back in. Nothing is marked as edited.
fn exchange(graph: &mut Graph, machine: Handle<Node>, playback: &mut Playback) -> Option<()> {
    let player = graph.try_get_of_type::<AnimationBlendingStateMachine>(machine).ok()?.animation_player();
    let player = graph.try_get_mut(player).ok()?;
    player.set_auto_apply(false);
    std::mem::swap(player.animations_mut().get_value_mut_silent(), &mut playback.clips);
    let machine = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(machine).ok()?;
    std::mem::swap(machine.machine_mut().get_value_mut_silent(), &mut playback.machine);
    // The engine would run it after physics: a tick late, and over the adjusted pose.
    if machine.is_enabled() {
        machine.set_enabled(false);
    }
    Some(())
}

/// A blade is swept from the bones, and a jump or a shot is announced for one tick only.
fn is_urgent(tick: &Tick) -> bool {
    tick.sibling::<MeleeController>().is_some_and(|melee| melee.swinging().is_some())
        || tick.sibling::<GunController>().is_some_and(GunController::fired)
        || tick.sibling::<PlayerMovement>().is_some_and(PlayerMovement::jumped)
}

impl CharacterAnimator {
    /// The name of the base layer's state, or of the one it is changing to.
    pub fn state(&self) -> &str {
        &self.memory.state
    }

    /// How fully the upper-body layer shows, from 0 to 1.
    pub fn upper_weight(&self) -> f32 {
        self.memory.upper.weight
    }

    pub(crate) fn stepped(&self) -> bool {
        self.memory.stepped
    }

    pub(crate) fn strike(&self) -> Strike {
        self.memory.upper.strike
    }

    /// Feet are planted only at the full rate, as a plant lasts just a few ticks.
    fn animate(&mut self, tick: &mut Tick, full_rate: bool) {
        let mut playback = Playback::default();
        if exchange(&mut tick.scene.graph, *self.machine, &mut playback).is_none() {
            return tick.complain(
                "CharacterAnimator.machine",
                "nothing is animated; assign a state machine that has an animation player",
            );
        }
        let mut memory = std::mem::take(&mut *self.memory);
        if memory.rig.is_none() {
            memory.rig = Rig::find(self, tick, &mut playback);
        }
        self.play(&mut memory, tick, &mut playback);
        exchange(&mut tick.scene.graph, *self.machine, &mut playback);
        self.adjust(&mut memory, tick, full_rate);
        *self.memory = memory;
    }

    fn play(&self, memory: &mut Memory, tick: &mut Tick, playback: &mut Playback) {
        let Some((body, movement)) = tick.sibling::<CharacterBody>().zip(tick.sibling::<PlayerMovement>()) else {
            return tick.complain(
                "CharacterAnimator",
                "it has nothing to follow; add CharacterBody and PlayerMovement to this node",
            );
        };
        let Some(rig) = &mut memory.rig else { return };
        let situation =
            Situation { body, movement, alive: tick.sibling::<Stats>().is_none_or(Stats::is_alive), dt: tick.dt };
        if memory.base.advance(self, rig, playback, &situation) {
            rig.skeleton.note_cut(playback.machine.layers()[rig.base.index].mask());
        }
        if let Some((field, clip)) = memory.upper.advance(self, rig, playback, tick, !memory.base.needs_arms()) {
            tick.complain(field, format!("this character has no clip named {clip:?}; enter one that it has"));
        }
        memory.pruned.prune(&mut playback.machine);
        let pose = playback.machine.evaluate_pose(&mut playback.clips, tick.dt);
        rig.skeleton.apply(&mut tick.scene.graph, pose, tick.dt / self.interrupt_time.max(tick.dt));
        memory.pruned.restore(&mut playback.machine);

        let layer = &playback.machine.layers()[rig.base.index];
        layer.states().try_borrow(heading(layer)).map_or("", |state| &state.name).clone_into(&mut memory.state);
        let steps = playback.clips.try_get(memory.base.leader).into_iter().flat_map(|clip| clip.events_ref());
        memory.stepped = steps.into_iter().any(|event| event.name == *self.states.footstep_signal);
        let swing = rig.upper.as_ref().map_or(Handle::NONE, |layer| layer.clip);
        for (handle, clip) in playback.clips.pair_iter_mut() {
            if handle == swing {
                memory.upper.read_signals(clip, &self.states);
            } else {
                clip.events_mut().clear();
            }
        }
    }

    fn adjust(&self, memory: &mut Memory, tick: &mut Tick, full_rate: bool) {
        let Memory { rig: Some(rig), base, upper, .. } = memory else { return };
        let visual = tick
            .sibling::<CharacterBody>()
            .map(|body| *body.visual)
            .filter(|visual| tick.scene.graph.is_valid_handle(*visual));
        let character = visual.unwrap_or(tick.node);
        if let Some(torso) = &rig.torso {
            torso.twist_legs(&mut tick.scene.graph, base.twist);
        }
        if let Some(feet) = &mut rig.feet {
            let standing =
                *self.plant_feet && full_rate && base.is_standing() && tick.scene.graph[character].visibility();
            feet.plant(tick, character, standing, base.footfalls);
        }
        let view = tick.sibling::<PlayerMovement>().map(|movement| movement.intent().view).unwrap_or_default();
        let gun = tick.sibling::<GunController>().and_then(GunController::held_gun).unwrap_or_default();
        let graph = &mut tick.scene.graph;
        let facing = graph.world_rotation(character);
        if let Some(torso) = rig.torso.as_ref().filter(|_| upper.weight + upper.carry_weight > 0.0) {
            torso.steady(graph, facing, upper);
            torso.aim(graph, facing, view, gun, upper);
        }
        let grip = graph.script::<Gun>(gun).map(|gun| *gun.off_hand).filter(|grip| graph.is_within(*grip, character));
        if let Some((hand, grip)) = rig.off_hand.as_ref().zip(grip) {
            hand.hold(graph, grip, ease(upper.grip_weight));
        }
        rig.skeleton.keep(graph);
    }
}

impl Staged for CharacterAnimator {
    const STAGE: Stage = Stage::Animation;

    fn tick(&mut self, tick: &mut Tick) {
        self.memory.stepped = false;
        let sighting = Sighting::of(tick);
        let share = if sighting.is_seen { sighting.remoteness(*self.full_rate_distance) } else { UNSEEN_SLOWDOWN };
        let interval = if is_urgent(tick) { 0.0 } else { *self.longest_interval * share };
        self.memory.is_seen = sighting.is_seen;
        self.memory.pace.advance(tick, interval);
        if let Some(elapsed) = self.memory.pace.due {
            let dt = std::mem::replace(&mut tick.dt, elapsed);
            self.animate(tick, interval <= dt);
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let Memory { rig, pace, is_seen, .. } = &*self.memory;
        if let Some(rig) = rig.as_ref().filter(|_| *is_seen) {
            rig.skeleton.draw(frame.graph, pace.stretch(frame.blend, frame.dt).0);
        }
    }
}

staged_script!(CharacterAnimator);
