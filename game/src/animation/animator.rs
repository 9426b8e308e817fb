use super::{
    blows::Blows,
    clip_set::ClipSet,
    gait::Cycle,
    names::{BoneNames, StateNames, Tuning},
    overlay::Clip,
    performer::{take_over, Performer, Showing},
    pose::Pose,
    secondary::SecondaryMotion,
};
use crate::{
    character::{CharacterBody, Hands, LevelOfDetail, PlayerController, PlayerMovement},
    combat::{GunController, MeleeController},
    prelude::*,
    registry::{Between, Replicated},
    tick::{AsBytes, Throttle},
};
use fyrox::scene::animation::{Animation, AnimationPoseExt};
use std::sync::Arc;

/// Out of view, the time between updates is this many times the longest in view.
const UNSEEN_SLOWDOWN: f32 = 4.0;
/// With more seconds than this between updates, the trunk does not lean and the head does not look.
const NEAR_INTERVAL: f32 = 0.05;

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
    #[reflect(hidden)]
    pose: Saved<AsBytes<Pose>>,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
    /// On a client, what the server last said that it plays.
    #[visit(skip)]
    #[reflect(hidden)]
    shown: Runtime<ClipsView>,
}

#[derive(Default)]
struct Memory {
    /// None if the machine is missing.
    set: Option<Arc<ClipSet>>,
    throttle: Throttle,
    is_prepared: bool,
    /// Whether an `Impostor` has its model out of the graph.
    is_resting: bool,
    is_seen: bool,
    performer: Performer,
    blows: Blows,
    /// Counts the calls of `play`, and keeps the last one's clip, for other machines.
    plays: u8,
    last_played: Option<Clip>,
}

// Version 1 had a gait fewer. Its pose is found again from the body.
state!(CharacterAnimator, version = 2, upgrade = |_, _, _| Some(()), { pose: AsBytes<Pose> });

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
            pose: Default::default(),
            memory: Default::default(),
            shown: Default::default(),
        }
    }
}

/// The characters whose animators have started, and have yet to be given their clips.
#[derive(Default)]
pub(super) struct NewCharacters(pub Vec<Handle<Node>>);

/// The node that a character's model stands on.
pub(super) fn stand_of(graph: &Graph, character: Handle<Node>) -> Handle<Node> {
    let visual = graph.script(character).map(|body: &CharacterBody| *body.visual);
    visual.filter(|visual| graph.is_valid_handle(*visual)).unwrap_or(character)
}

/// A blow must be seen as it lands, and a jump or a shot is announced for one tick only.
fn is_urgent(tick: &Tick) -> bool {
    tick.sibling::<MeleeController>().is_some_and(|melee| melee.swing().is_some())
        || tick.sibling::<GunController>().is_some_and(GunController::fired)
        || tick.sibling::<PlayerMovement>().is_some_and(|movement| movement.jumped() || movement.is_acting())
}

impl CharacterAnimator {
    /// The name of the base layer's state, or of the one it is changing to.
    pub fn state(&self) -> &str {
        &self.memory.performer.state
    }

    /// How fully the upper-body layer shows, from 0 to 1.
    pub fn upper_weight(&self) -> f32 {
        self.memory.performer.upper_weight
    }

    /// Plays one of the model's clips over a layer from the next tick on, in place of any that `play` has there.
    /// Hit boxes follow it, and a save keeps it. Death cuts it short. Its signals are announced as `Event::Signal`.
    pub fn play(&mut self, clip: Clip) {
        (self.memory.plays, self.memory.last_played) = (self.memory.plays.wrapping_add(1), Some(clip.clone()));
        self.pose.0.overlays.ask(clip, &self.states.upper_layer);
    }

    /// Fades out a clip that `play` started.
    pub fn stop(&mut self, name: &str) {
        self.pose.0.overlays.stop(name);
    }

    /// Whether a clip that `play` started has yet to end.
    pub fn is_playing(&self, name: &str) -> bool {
        self.pose.0.overlays.is_playing(name)
    }

    pub(crate) fn posed_bones(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.memory.performer.rig.iter().flat_map(|rig| rig.skeleton.bones())
    }

    pub(super) fn set_clip_set(&mut self, set: Arc<ClipSet>) {
        self.memory.set = Some(set);
    }

    pub(super) fn clip_set(&self) -> Option<&ClipSet> {
        self.memory.set.as_deref()
    }

    /// Where a point on a bone is in the world, by the pose alone.
    pub(super) fn locate(graph: &Graph, character: Handle<Node>, bone: usize, point: Vec3) -> Option<Vec3> {
        let (animator, body) = graph.script::<Self>(character).zip(graph.script::<CharacterBody>(character))?;
        let set = animator.clip_set().filter(|set| bone < set.armature.0.len())?;
        let ((origin, _, step_lag), facing) = (body.drawn_place(1.0), body.rotation());
        let step_lag = if stand_of(graph, character) == character { 0.0 } else { step_lag };
        let local = animator.pose.0.locate(set, &animator.tuning(), facing, bone, point);
        Some(origin + facing * (local + Vec3::y() * step_lag))
    }

    pub(super) fn has_clip_to_play(&self) -> bool {
        self.pose.0.overlays.has_any()
    }

    pub(super) fn join_crowd(&mut self) {
        self.memory.performer.is_in_crowd = true;
    }

    pub(super) fn set_resting(&mut self, is_resting: bool) {
        let memory = &mut *self.memory;
        (memory.is_resting, memory.is_seen, memory.throttle) = (is_resting, false, Throttle::default());
        memory.performer.forget_pose();
    }

    /// Its idle and its forward gaits, once it has been animated.
    pub(super) fn cycles(&self) -> Vec<Cycle> {
        let Some(set) = self.clip_set().filter(|_| self.memory.performer.rig.is_some()) else { return Vec::new() };
        let idle =
            set.base.find(&self.states.idle).and_then(|state| set.clip(set.base.states[usize::from(state)].clip));
        let idle = idle.map(|clip| Cycle { clip: clip.handle, seconds: clip.length.max(0.1), travel: 0.0 });
        idle.into_iter().chain(set.gaits[0].iter().flat_map(|(_, gait)| gait.forward(&set.clips))).collect()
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
        let (seen, rig) = (look(graph), graph.script_mut::<Self>(character)?.memory.performer.rig.take());
        if let Some(rig) = &rig {
            rig.skeleton.draw(graph, 1.0);
        }
        graph.script_mut::<Self>(character)?.memory.performer.rig = rig;
        Some(seen)
    }

    pub(super) fn tuning(&self) -> Tuning<'_> {
        Tuning {
            bones: &self.bones,
            states: &self.states,
            secondary: &self.secondary_motion,
            direction_smooth_time: *self.direction_smooth_time,
            fall_delay: *self.fall_delay,
            interrupt_time: *self.interrupt_time,
            plant_feet: *self.plant_feet,
            fade_in: *self.upper_fade_in,
            fade_out: *self.upper_fade_out,
            is_resting: self.memory.is_resting,
        }
    }

    /// What has to be done whether or not the character is animated.
    fn prepare(&mut self, tick: &mut Tick) {
        self.memory.is_prepared = true;
        if !tick.has_presentation() {
            take_over(&mut tick.scene.graph, *self.machine);
        }
    }

    /// Plays the clips for using, carrying and throwing.
    fn show_hands(&mut self, tick: &Tick) {
        let (hands, names) = (tick.sibling().map_or(Hands::Free, PlayerMovement::hands), &self.states);
        let shows_carrying = self.is_playing(&names.carry_clip);
        let is_own_use = |it: &Event| matches!(*it, Event::Interact { character, .. } if character == tick.node);
        let uses = || tick.sibling::<PlayerController>().is_some() && tick.events().iter().any(is_own_use);
        let clip = match (hands, shows_carrying) {
            (Hands::Carrying, false) => Some(Clip::new(names.carry_clip.as_str()).looping()),
            (Hands::Busy, true) => Some(Clip::new(names.toss_clip.as_str())),
            (Hands::Free, false) if uses() && tick.has_authority() => Some(Clip::new(names.use_clip.as_str())),
            _ => None,
        };
        if shows_carrying && hands != Hands::Carrying {
            self.pose.0.overlays.stop(&self.states.carry_clip);
        }
        if let Some(clip) = clip.filter(|it| self.clip_set().is_some_and(|set| set.find_clip(it.name()).is_some())) {
            self.play(clip);
        }
    }

    fn advance_pose(&mut self, tick: &mut Tick) {
        if tick.sibling::<CharacterBody>().and(tick.sibling::<PlayerMovement>()).is_none() {
            let cure = "it has nothing to follow; add CharacterBody and PlayerMovement to this node";
            return tick.complain("CharacterAnimator", cure);
        }
        self.show_hands(tick);
        let mut pose = std::mem::take(&mut self.pose.0);
        if let Some((field, cause)) = self.clip_set().and_then(|set| pose.advance(set, &self.tuning(), tick)) {
            tick.complain(field, format!("{cause}; enter one that this character has"));
        }
        self.pose.0 = pose;
    }

    pub(crate) fn stepped(&self) -> bool {
        self.memory.performer.stepped
    }

    fn draw(&mut self, frame: &mut Frame) {
        let Memory { performer, blows, throttle, is_seen, .. } = &*self.memory;
        if let Some(rig) = performer.rig.as_ref().filter(|_| *is_seen) {
            rig.skeleton.draw(frame.graph, throttle.stretch(frame.blend, frame.dt).0);
            blows.draw(frame.graph, (1.0 - frame.blend) * frame.dt);
        }
    }

    fn animate(&mut self, tick: &mut Tick) {
        self.memory.performer.stepped = false;
        let Some(set) = self.memory.set.clone().filter(|_| !self.memory.is_resting) else { return };
        let Memory { performer, blows, .. } = &mut *self.memory;
        if let Some(rig) = &mut performer.rig {
            blows.feel(tick, &mut rig.skeleton);
        }
        let detail = LevelOfDetail::on_screen(tick);
        let share = if detail.is_seen { detail.remoteness(*self.full_rate_distance) } else { UNSEEN_SLOWDOWN };
        let is_urgent = is_urgent(tick)
            || self.memory.blows.is_showing()
            || self.memory.performer.overlay_layers.is_urgent(&self.pose.0.overlays);
        let (interval, dt) = (if is_urgent { 0.0 } else { *self.longest_interval * share }, tick.dt);
        let (memory, next) = (&mut *self.memory, Throttle::new(interval, dt, tick.id()));
        memory.is_seen = detail.is_seen;
        // One that has come nearer does not wait out its old interval.
        if memory.throttle.waited + dt >= next.span - dt / 2.0 {
            memory.throttle.span = 0.0;
        }
        let Some(elapsed) = memory.throttle.advance(dt) else { return };
        (memory.throttle, tick.dt) = (next, elapsed);

        let mut memory = std::mem::take(&mut *self.memory);
        let showing = Showing {
            tuning: self.tuning(),
            set: &set,
            pose: &self.pose.0,
            machine: *self.machine,
            stand: stand_of(&tick.scene.graph, tick.node),
            is_full_rate: interval <= dt,
            is_near: interval <= dt.max(NEAR_INTERVAL),
        };
        memory.performer.show(&showing, tick);
        if let Some(rig) = &mut memory.performer.rig {
            memory.blows.show(tick, &mut rig.skeleton, showing.stand);
        }
        *self.memory = memory;
    }
}

/// A pose that is kept, to be looked at later.
#[derive(Clone)]
pub(crate) struct PastPose(Pose);

impl CharacterAnimator {
    pub(crate) fn keep_pose(&self) -> PastPose {
        PastPose(self.pose.0.clone())
    }

    pub(crate) fn swap_pose(&mut self, other: &mut PastPose) {
        std::mem::swap(&mut self.pose.0, &mut other.0);
    }
}

/// The clips that scripts have asked for. The rest of the pose follows from the body, on each machine.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ClipsView {
    plays: u8,
    /// The last to have begun comes last.
    clips: Vec<Clip>,
}

impl Replicated for CharacterAnimator {
    type View = ClipsView;

    fn view(&self, _graph: &Graph, _progress: f32) -> ClipsView {
        let mut clips: Vec<_> = self.pose.0.overlays.clips().cloned().collect();
        clips.sort_by_key(|clip| Some(clip) == self.memory.last_played.as_ref());
        ClipsView { plays: self.memory.plays, clips }
    }

    fn show(&mut self, _tick: &mut Tick, views: Between<ClipsView>) {
        let (view, restarts) = (views.nearer(), views.nearer().plays != self.shown.plays);
        if let Some(clip) = view.clips.last().filter(|_| restarts) {
            self.play(clip.clone());
        }
        self.adopt(view);
    }

    /// A clip that a predicted script has begun already is left to play on.
    fn adopt(&mut self, view: &ClipsView) {
        if *view == *self.shown {
            return;
        }
        let before = std::mem::replace(&mut *self.shown, view.clone());
        for ended in before.clips.iter().filter(|clip| !view.clips.contains(clip)) {
            self.stop(ended.name());
        }
        for clip in view.clips.iter().filter(|clip| !before.clips.contains(clip)) {
            if !self.is_playing(clip.name()) {
                self.play(clip.clone());
            }
        }
    }
}

impl Staged for CharacterAnimator {
    const STAGE: Stage = Stage::Pose;

    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        Conductor::of(scene).store_mut().get_mut::<NewCharacters>().0.push(node);
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.advance_pose(tick);
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        if self.memory.is_resting {
            return;
        }
        run_in_stage(ctx, Stage::Animation, Self::animate);
        run_before_drawing(ctx, Self::draw);
        if !self.memory.is_prepared {
            run_in_stage(ctx, Stage::Prepare, Self::prepare);
        }
    }
}

staged_script!(CharacterAnimator);
