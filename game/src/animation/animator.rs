use super::{
    adjusting::Adjusting,
    base::{BaseMemory, Situation},
    climbing::Climbing,
    gait::Cycle,
    layer::{heading, Playback},
    names::{BoneNames, StateNames, Tuning},
    overlay::{Clip, Overlays},
    posture::Posture,
    pruning::Pruned,
    resume::Resume,
    rig::Rig,
    secondary::SecondaryMotion,
    skeleton::Skeleton,
    upper::{side_struck, UpperMemory},
};
use crate::{
    character::{CharacterBody, PlayerMovement},
    combat::{ClipTiming, GunController, MeleeController, Stats},
    prelude::*,
    sighting::Sighting,
    tick::{pack, Packed, Unpacker, UpdateRate},
};
use fyrox::scene::animation::{absm::AnimationBlendingStateMachine, Animation, AnimationPlayer, AnimationPoseExt};

/// Out of view, the time between updates is this many times the longest in view.
const UNSEEN_SLOWDOWN: f32 = 4.0;
/// What the kit's own modes show. A model that lacks one, as the zombie does, plays its fall in its place.
const TRAVERSAL_CLIPS: [&str; 7] = ["hang", "ladder", "mantle", "swim", "tread", "vault", "wall_jump"];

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
    /// Stepping round, leaning, stops, landings, the head and flinches.
    pub secondary_motion: SecondaryMotion,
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
    rate: UpdateRate,
    is_prepared: bool,
    /// Whether an `Impostor` has its model out of the graph.
    is_resting: bool,
    overlays: Overlays,
    is_seen: bool,
    pruned: Pruned,
    rig: Option<Rig>,
    base: BaseMemory,
    upper: UpperMemory,
    posture: Posture,
    climbing: Climbing,
    state: String,
    stepped: bool,
    /// From a save, until the rig is found.
    resume: Option<Resume>,
}

#[derive(Default, Visit)]
#[visit(optional)]
struct SavedPose {
    rate: UpdateRate,
    base: BaseMemory,
    upper: UpperMemory,
    posture: Posture,
    state: String,
    resume: Option<Resume>,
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
            secondary_motion: Default::default(),
            bones: Default::default(),
            states: Default::default(),
            memory: Default::default(),
        }
    }
}

/// The engine would run a machine after physics: a tick late, and over the adjusted pose.
fn take_over(graph: &mut Graph, machine: Handle<Node>) -> Option<Handle<AnimationPlayer>> {
    let machine = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(machine).ok()?;
    if machine.is_enabled() {
        machine.set_enabled(false);
    }
    let player = machine.animation_player();
    graph.try_get_mut(player).ok()?.set_auto_apply(false);
    Some(player)
}

/// Swaps a machine and its clips out of their nodes, or back in. Nothing is marked as edited.
fn exchange(graph: &mut Graph, machine: Handle<Node>, playback: &mut Playback) -> Option<()> {
    let player = take_over(graph, machine)?;
    std::mem::swap(graph[player].animations_mut().get_value_mut_silent(), &mut playback.clips);
    let machine = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(machine).ok()?;
    std::mem::swap(machine.machine_mut().get_value_mut_silent(), &mut playback.machine);
    Some(())
}

/// A blow must be seen as it lands, and a jump or a shot is announced for one tick only.
fn is_urgent(tick: &Tick) -> bool {
    tick.sibling::<MeleeController>().is_some_and(|melee| melee.swing().is_some())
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
        self.memory.upper.weights.weight
    }

    /// Plays one of the model's clips over a layer from the next tick on, in place of any that `play` has there.
    /// Death cuts it short. Its signals are announced as `Event::Signal`.
    pub fn play(&mut self, clip: Clip) {
        self.memory.overlays.ask(clip, &self.states.upper_layer);
    }

    /// Fades out a clip that `play` started.
    pub fn stop(&mut self, name: &str) {
        self.memory.overlays.stop(name);
    }

    /// Whether a clip that `play` started has yet to end. With no presentation, none plays.
    pub fn is_playing(&self, name: &str) -> bool {
        self.memory.overlays.is_playing(name)
    }

    pub(crate) fn posed_bones(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.memory.rig.iter().flat_map(|rig| rig.skeleton.bones())
    }

    pub(crate) fn save_pose(&self, graph: &Graph) -> Result<Packed, VisitError> {
        let Memory { rate, rig, base, upper, posture, state, .. } = &*self.memory;
        let machine = graph.try_get_of_type::<AnimationBlendingStateMachine>(*self.machine).ok();
        let resume = rig.as_ref().zip(machine).and_then(|(rig, machine)| {
            Some(Resume::of(rig, machine.machine(), graph.try_get(machine.animation_player()).ok()?.animations()))
        });
        let mut saved = SavedPose {
            rate: *rate,
            base: base.clone(),
            upper: upper.clone(),
            posture: posture.clone(),
            state: state.clone(),
            resume: resume.or_else(|| self.memory.resume.clone()),
        };
        pack(|visitor| saved.visit("Pose", visitor))
    }

    /// A pose that cannot be read is started afresh.
    pub(crate) fn load_pose(
        graph: &mut Graph,
        character: Handle<Node>,
        bytes: &[u8],
        unpacker: &Unpacker,
    ) -> Option<()> {
        let mut saved = SavedPose::default();
        take_over(graph, *graph.script::<Self>(character)?.machine);
        unpacker.unpack(bytes, |visitor| saved.visit("Pose", visitor)).ok()?;
        let SavedPose { rate, base, upper, posture, state, resume } = saved;
        resume.iter().for_each(|it| Skeleton::show_saved(graph, &it.bones.0, &it.poses.0));
        *graph.script_mut::<Self>(character)?.memory =
            Memory { rate, base, upper, posture, state, resume, ..Default::default() };
        Some(())
    }

    pub(super) fn has_clip_to_play(&self) -> bool {
        self.memory.overlays.has_any()
    }

    pub(super) fn set_resting(&mut self, is_resting: bool) {
        (self.memory.is_resting, self.memory.is_seen, self.memory.rate) = (is_resting, false, UpdateRate::default());
    }

    /// Its idle and its forward gaits, once it has been animated.
    pub(super) fn cycles(&self, graph: &Graph) -> Vec<Cycle> {
        let (rig, machine) =
            (self.memory.rig.as_ref(), graph.try_get_of_type::<AnimationBlendingStateMachine>(*self.machine).ok());
        let idle = rig.zip(machine).and_then(|(rig, machine)| {
            let clip = rig.base.clip_of(machine.machine(), &self.states.idle)?;
            let seconds = graph.try_get(machine.animation_player()).ok()?.animations().try_get(clip).ok()?.length();
            Some(Cycle { clip, seconds: seconds.max(0.1), travel: 0.0 })
        });
        idle.into_iter().chain(rig.iter().flat_map(|rig| &rig.walk).flat_map(|gait| gait.forward())).collect()
    }

    /// Calls `look` with a character posed at a share of a clip, and then poses it as it was.
    pub(super) fn while_posed<T>(
        graph: &mut Graph,
        character: Handle<Node>,
        clip: Handle<Animation>,
        share: f32,
        look: impl FnOnce(&Graph) -> T,
    ) -> Option<T> {
        let player = take_over(graph, *graph.script::<Self>(character)?.machine)?;
        let mut clip = graph[player].animations().try_get(clip).ok()?.clone();
        clip.set_time_position(clip.time_slice().start + clip.length() * share).tick(0.0);
        clip.pose().apply(graph);
        let (seen, rig) = (look(graph), graph.script_mut::<Self>(character)?.memory.rig.take());
        rig.iter().for_each(|rig| rig.skeleton.draw(graph, 1.0));
        graph.script_mut::<Self>(character)?.memory.rig = rig;
        Some(seen)
    }

    fn tuning(&self) -> Tuning<'_> {
        Tuning {
            bones: &self.bones,
            states: &self.states,
            secondary: &self.secondary_motion,
            direction_smooth_time: *self.direction_smooth_time,
            fall_delay: *self.fall_delay,
            fade_in: *self.upper_fade_in,
            fade_out: *self.upper_fade_out,
        }
    }

    /// What has to be done whether or not the character is animated.
    fn prepare(&mut self, tick: &mut Tick) {
        self.memory.is_prepared = true;
        self.list_clips(tick);
        if !tick.has_presentation() {
            self.memory.overlays = Overlays::default();
            take_over(&mut tick.scene.graph, *self.machine);
        }
    }

    pub(crate) fn stepped(&self) -> bool {
        self.memory.stepped
    }

    /// Tells the `MeleeController` how the clips were made, so that a strike signal in one still times the blow.
    fn list_clips(&self, tick: &mut Tick) {
        let graph = &tick.scene.graph;
        let machine = graph.try_get_of_type::<AnimationBlendingStateMachine>(*self.machine).ok();
        let player = machine.and_then(|machine| graph.try_get(machine.animation_player()).ok());
        let clips = player.iter().flat_map(|player| player.animations().iter()).map(|clip| {
            let share = |name: &str| {
                let (_, signal) = clip.find_signal_by_name_ref(name).filter(|_| clip.length() > 0.0)?;
                Some(((signal.time - clip.time_slice().start) / clip.length()).clamp(0.0, 1.0))
            };
            let timing = ClipTiming {
                length: clip.length() / clip.speed().abs().max(f32::EPSILON),
                strike_start: share(&self.states.strike_start_signal),
                strike_end: share(&self.states.strike_end_signal),
            };
            (clip.name().to_owned(), timing)
        });
        let clips = Some(clips.collect());
        if let Some(melee) = tick.sibling_mut::<MeleeController>() {
            melee.clips = clips;
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let Memory { rig, rate, is_seen, .. } = &*self.memory;
        if let Some(rig) = rig.as_ref().filter(|_| *is_seen) {
            rig.skeleton.draw(frame.graph, rate.stretch(frame.blend, frame.dt).0);
        }
    }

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
            memory.rig = Rig::find(&self.tuning(), tick, &mut playback);
            memory
                .resume
                .take()
                .zip(memory.rig.as_mut())
                .into_iter()
                .for_each(|(it, rig)| it.apply(rig, &mut playback));
        }
        self.run_machine(&mut memory, tick, &mut playback);
        exchange(&mut tick.scene.graph, *self.machine, &mut playback);
        self.adjust(&mut memory, tick, full_rate);
        *self.memory = memory;
    }

    fn run_machine(&self, memory: &mut Memory, tick: &mut Tick, playback: &mut Playback) {
        let Some((body, movement)) = tick.sibling::<CharacterBody>().zip(tick.sibling::<PlayerMovement>()) else {
            return tick.complain(
                "CharacterAnimator",
                "it has nothing to follow; add CharacterBody and PlayerMovement to this node",
            );
        };
        let Some(rig) = &mut memory.rig else { return };
        let (tuning, alive) = (self.tuning(), tick.sibling::<Stats>().is_none_or(Stats::is_alive));
        let mut missing = memory.overlays.advance(&tuning, rig, playback, alive, tick.dt);
        let shown = movement.animation().filter(|name| rig.base.adopt(playback, name));
        if let Some(name) = movement.animation().filter(|name| shown.is_none() && !TRAVERSAL_CLIPS.contains(name)) {
            missing = Some(("Mode.animation", format!("no state or clip is named {name:?}")));
        }
        if memory.base.advance(
            &tuning,
            rig,
            playback,
            &Situation { body, movement, shown, death: (!alive).then(|| side_struck(tick, &tuning)), dt: tick.dt },
        ) {
            rig.skeleton.note_cut(playback.machine.layers()[rig.base.index].mask());
        }
        let swings = tick.sibling().and_then(MeleeController::swing).is_some();
        let has_arms = (swings || !memory.base.needs_arms()) && !memory.overlays.covers(&self.states.upper_layer);
        let missing = memory.upper.advance(&tuning, rig, playback, tick, has_arms).or(missing);
        if let Some((field, cause)) = missing {
            tick.complain(field, format!("{cause}; enter one that this character has"));
        }
        memory.pruned.prune(&mut playback.machine);
        let pose = playback.machine.evaluate_pose(&mut playback.clips, tick.dt);
        rig.skeleton.apply(&mut tick.scene.graph, pose, tick.dt / self.interrupt_time.max(tick.dt));
        memory.pruned.restore(&mut playback.machine);

        let layer = &playback.machine.layers()[rig.base.index];
        layer.states().try_borrow(heading(layer)).map_or("", |state| &state.name).clone_into(&mut memory.state);
        let steps = playback.clips.try_get(memory.base.leader).into_iter().flat_map(|clip| clip.events_ref());
        memory.stepped = steps.into_iter().any(|event| event.name == *self.states.footstep_signal);
        for (handle, clip) in playback.clips.pair_iter_mut() {
            // The clips of a gait all step at once, so only the leader speaks for them.
            let is_heard = |name: &str| {
                *name != **self.states.footstep_signal && (handle == memory.base.leader || !rig.is_gait(handle))
            };
            for event in clip.events_mut().drain(..).filter(|event| is_heard(&event.name)) {
                tick.announce(Event::Signal { character: tick.node, name: event.name });
            }
        }
    }

    fn adjust(&self, memory: &mut Memory, tick: &mut Tick, full_rate: bool) {
        let Memory { rig: Some(rig), base, upper, overlays, posture, climbing, .. } = memory else { return };
        let adjusting = Adjusting {
            secondary: &self.secondary_motion,
            base,
            upper: &upper.weights,
            plant_feet: *self.plant_feet,
            is_detailed: full_rate && !overlays.covers(&self.states.base_layer),
        };
        adjusting.apply(rig, posture, climbing, tick);
    }
}

impl Staged for CharacterAnimator {
    const STAGE: Stage = Stage::Animation;

    fn tick(&mut self, tick: &mut Tick) {
        self.memory.stepped = false;
        if self.memory.is_resting {
            return;
        }
        let sighting = Sighting::on_screen(tick);
        let share = if sighting.is_seen { sighting.remoteness(*self.full_rate_distance) } else { UNSEEN_SLOWDOWN };
        let interval =
            if is_urgent(tick) || self.memory.overlays.is_starting() { 0.0 } else { *self.longest_interval * share };
        self.memory.is_seen = sighting.is_seen;
        self.memory.rate.advance(interval, tick.dt, tick.order);
        if let Some(elapsed) = self.memory.rate.due {
            let dt = std::mem::replace(&mut tick.dt, elapsed);
            self.animate(tick, interval <= dt);
        }
    }

    fn is_idle(&self) -> bool {
        self.memory.is_resting
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_before_drawing(ctx, Self::draw);
        let is_unlisted =
            ctx.scene.graph.script(ctx.handle).is_some_and(|melee: &MeleeController| melee.clips.is_none());
        if !self.memory.is_prepared || is_unlisted || self.memory.overlays.is_starting() {
            run_in_stage(ctx, Stage::Prepare, Self::prepare);
        }
    }
}

staged_script!(CharacterAnimator);
