use super::{
    context::{Flow, Frame, Schedule, Store, Tick},
    directory::Directory,
    pace::Pace,
    packing::{Packed, SavedState, Unpacker},
    role::{Role, Side},
    schedule::{borrow, give_back},
    sleep::Sleepers,
};
use crate::{
    platform::Instant,
    prelude::*,
    support::nodes::{handle_of, number_of},
};
use fyrox::{
    core::uuid::Uuid,
    engine::GraphicsContext,
    plugin::error::GameResult,
    scene::{camera::Camera, Scene},
    script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use std::{fmt::Display, path::Path, time::Duration};

/// The engine needs two updates before its queries find a new scene's colliders.
const WARM_UP_TICKS: u64 = 2;
/// The size that cameras and crosshairs assume when there is no window.
const HEADLESS_SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

/// Runs the enrolled scripts in order, after every script's `on_update`, and holds what they
/// share. It adds itself to the scene's root when play begins.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4101")]
#[visit(optional)]
pub struct Conductor {
    #[reflect(hidden)]
    age: u64,
    #[reflect(hidden)]
    scene_file: Option<String>,
    /// The nodes that came from that file, until they have their ids.
    #[reflect(hidden)]
    level: Packed<u64>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: Runtime<State>,
}

#[derive(Default)]
struct State {
    started: bool,
    store: Store,
    flow: Flow,
    pace: Pace,
    enrolled: Schedule,
    running: Schedule,
    headless_screen: Option<Vec2>,
    holds_physics: bool,
    is_between_ticks: bool,
}

/// What a save keeps of the conductor.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SavedConductor {
    pub sleepers: Sleepers,
    pub ticks_played: u64,
    pub states: Vec<SavedState>,
}

/// Messages are delivered after all updates, which is when the conductor wants to run.
#[derive(Debug)]
struct Run;

impl ScriptMessagePayload for Run {}

impl Conductor {
    /// The scene's conductor, added if it has none yet. In a stage, ask the `Tick` instead.
    pub fn of(scene: &mut Scene) -> &mut Self {
        let root = scene.graph.get_root();
        let root = &mut scene.graph[root];
        if !root.has_script::<Self>() {
            root.add_script(Self::default());
        }
        root.try_get_script_mut().expect("it was just added")
    }

    pub(crate) fn find(scene: &mut Scene) -> Option<&mut Self> {
        let root = scene.graph.get_root();
        scene.graph.script_mut(root)
    }

    pub(crate) fn complain(scene: &mut Scene, node: Handle<Node>, field: &str, cure: impl Display) {
        let mut faults = std::mem::take(&mut Self::of(scene).state.flow.faults);
        faults.report(&scene.graph, node, field, cure);
        Self::of(scene).state.flow.faults = faults;
    }

    pub(super) fn watch_ranges(&mut self, node: Handle<Node>, kind: Uuid) {
        self.state.flow.ranges.add(node, kind);
    }

    pub(super) fn enrolling(&mut self) -> Option<&mut Schedule> {
        let state = &mut *self.state;
        state.started.then_some(&mut state.enrolled)
    }

    /// Gives an id to every node that has none yet.
    fn adopt_nodes(&mut self, graph: &mut Graph) {
        let flow = &mut self.state.flow;
        if !flow.newcomers.is_listening() {
            let level = std::mem::take(&mut self.level.0).into_iter().map(handle_of);
            flow.newcomers.listen(graph, level, Directory::last_moved(graph));
            flow.number = Directory::last_moved(graph);
        }
        flow.newcomers.adopt(graph, Handle::NONE, flow.number);
    }

    /// As `adopt_nodes`, between two updates.
    pub(crate) fn adopt_nodes_of(scene: &mut Scene) {
        let mut conductor = std::mem::take(Self::of(scene));
        conductor.adopt_nodes(&mut scene.graph);
        *Self::of(scene) = conductor;
    }

    /// Whether the node that is being updated has no need to enrol.
    pub(crate) fn is_asleep(ctx: &mut ScriptContext) -> bool {
        let conductor = ctx.scene.graph.script::<Self>(ctx.scene.graph.get_root());
        conductor.is_some_and(|it| it.state.flow.sleepers.sleeps_through(ctx.handle, ctx.dt))
    }

    /// The file that the scene came from, if that is known.
    pub fn scene_file(&self) -> Option<&str> {
        self.scene_file.as_deref()
    }

    pub(crate) fn set_scene_file(&mut self, path: &Path, nodes: impl Iterator<Item = Handle<Node>>) {
        self.scene_file = Some(path.to_string_lossy().into_owned());
        self.level = Packed(nodes.map(number_of).collect());
    }

    /// Carries on from the conductor of the scene before. The engine does not let that one clean up.
    pub(crate) fn take_over(&mut self, old: &mut Self, is_saved_game: bool) {
        self.state.store.take_over(&mut old.state.store, is_saved_game);
        self.state.flow.skips_presentation = old.state.flow.skips_presentation;
        self.state.headless_screen = old.state.headless_screen;
    }

    pub(crate) fn save(&mut self) -> Result<SavedConductor, VisitError> {
        let State { flow, store, .. } = &mut *self.state;
        Ok(SavedConductor { sleepers: flow.sleepers.clone(), ticks_played: flow.number, states: store.save()? })
    }

    /// The scene's colliders must have been made, as the next update plays a tick, and its nodes must have their ids.
    pub(crate) fn load(&mut self, saved: SavedConductor, unpacker: &Unpacker) {
        let state = &mut *self.state;
        (state.flow.sleepers, state.flow.number) = (saved.sleepers, saved.ticks_played);
        state.store.load(saved.states, unpacker);
        (self.age, self.level) = (WARM_UP_TICKS, Packed::default());
    }

    /// What the scene's scripts share.
    pub fn store(&self) -> &Store {
        &self.state.store
    }

    pub fn store_mut(&mut self) -> &mut Store {
        &mut self.state.store
    }

    /// Whether the game is paused. Physics and the stages of play stop; your own `on_update` should too.
    /// An online game is paused only while its level is loaded.
    pub fn is_paused(&self) -> bool {
        Role::is_stopped(&self.state.store, &self.state.flow)
    }

    /// Which end of an online game this is.
    pub fn side(&self) -> Side {
        self.store().get().map_or(Side::Offline, |role: &Role| role.side)
    }

    /// Stops or starts physics at once, where a pause does so after its first tick.
    pub(crate) fn hold_physics(scene: &mut Scene, holds: bool) {
        if std::mem::replace(&mut Self::of(scene).state.holds_physics, holds) != holds {
            scene.graph.physics.enabled.set_value_silent(!holds);
        }
    }

    pub(crate) fn set_ticks_played(scene: &mut Scene, ticks: u64) {
        Self::of(scene).state.flow.number = ticks;
        Directory::note_moves(&mut scene.graph, ticks);
    }

    /// How far a node is from its last move to its next, from 0 to 1. It is 1 for one that moves in every tick.
    pub(crate) fn progress_of(&self, node: Handle<Node>) -> f32 {
        self.state.flow.sleepers.stretch(node, 1.0, self.state.flow.step).0
    }

    /// As [`Tick::set_paused`].
    pub fn set_paused(&mut self, paused: bool) {
        self.state.flow.is_paused = paused;
    }

    pub(crate) fn set_loading(&mut self, is_loading: bool) {
        self.state.flow.is_loading = is_loading;
    }

    /// Off, the game plays alike with no animation, HUD, sound or effects, as on a server.
    pub fn set_presentation(&mut self, on: bool) {
        self.state.flow.skips_presentation = !on;
    }

    /// The size in pixels that stands in for a window where there is none.
    pub fn set_headless_screen(&mut self, size: Vec2) {
        self.state.headless_screen = Some(size);
    }

    pub(crate) fn wants_to_quit(&self) -> bool {
        self.state.flow.wants_to_quit
    }

    /// Whether the scene's colliders exist, so that characters move in the next tick.
    pub fn is_ready(&self) -> bool {
        self.age >= WARM_UP_TICKS
    }

    /// How many ticks this scene has played, leaving out those of a pause.
    pub fn ticks_played(&self) -> u64 {
        self.state.flow.number
    }

    /// Every mistake found in the scene so far, each with its cure. They are also logged.
    pub fn faults(&self) -> &[String] {
        &self.state.flow.faults.messages
    }

    /// What moving the bodies cost in the last tick, upkeep of collision data included.
    pub fn body_time(&self) -> Duration {
        self.state.flow.costs[1]
    }

    /// Poses characters and cameras for a frame that lies `blend` (0 to 1) of the way between
    /// the last two ticks, each `dt` long. The plugin calls it before rendering.
    pub fn draw(scene: &mut Scene, blend: f32, dt: f32, screen: Vec2) {
        let graph = &mut scene.graph;
        let root = graph.get_root();
        let Some(index) = graph[root].scripts().position(|script| script.cast::<Self>().is_some()) else { return };
        let Some(mut lent) = borrow(graph, root, index) else { return };
        if let Some(conductor) = lent.cast_mut::<Self>() {
            let blend = if conductor.is_paused() { 1.0 } else { blend.clamp(0.0, 1.0) };
            let mut moved = conductor.state.pose(graph, blend, dt, screen);
            conductor.state.is_between_ticks = true;
            moved.retain(|node| graph.is_valid_handle(*node));
            moved.iter().for_each(|node| graph.update_hierarchical_data_for_descendants(*node));
            for node in moved {
                if let Some(camera) = graph[node].cast_mut::<Camera>() {
                    let size =
                        camera.render_target().and_then(|texture| texture.state().data_ref()?.kind().rectangle_size());
                    camera.calculate_matrices(size.map_or(screen, |size| size.cast()));
                }
            }
        }
        give_back(graph, root, index, lent);
    }

    /// The window's size in pixels, and the display's scale.
    pub(crate) fn screen(&self, graphics: &GraphicsContext) -> (Vec2, f32) {
        match graphics {
            GraphicsContext::Initialized(graphics) => {
                let size = graphics.window.inner_size();
                (Vec2::new(size.width.max(1) as f32, size.height.max(1) as f32), graphics.window.scale_factor() as f32)
            }
            GraphicsContext::Uninitialized(_) => (self.state.headless_screen.unwrap_or(HEADLESS_SCREEN), 1.0),
        }
    }

    fn run(&mut self, ctx: &mut ScriptMessageContext) {
        let (began, (screen, display_scale)) = (Instant::now(), self.screen(ctx.graphics_context));
        self.adopt_nodes(&mut ctx.scene.graph);
        let state = &mut *self.state;
        // What a script reads of nodes must not depend on when frames fell.
        if std::mem::take(&mut state.is_between_ticks) {
            state.pose(&mut ctx.scene.graph, 1.0, 0.0, screen);
        }
        std::mem::swap(&mut state.enrolled, &mut state.running);
        // Those asleep have not enrolled, and are drawn as they last asked.
        let asleep =
            state.enrolled.drawing.drain(..).filter(|entry| state.flow.sleepers.sleeps_through(entry.node, ctx.dt));
        state.running.drawing.extend(asleep);
        state.enrolled.clear();
        let (steps, dt) = state.pace.steps(ctx.dt);
        if self.age <= WARM_UP_TICKS {
            return state.running.clear();
        }
        let Some(directory) = Directory::find(&ctx.scene.graph).filter(|_| steps > 0) else { return };
        if let Some(role) = Role::online(&state.store) {
            state.running.keep_own(&ctx.scene.graph, role);
        }
        state.running.sort(directory);
        state.flow.ranges.patrol(&mut ctx.scene.graph, &mut state.flow.faults);
        let mut tick = Tick {
            dt: 0.0,
            physics_dt: ctx.dt,
            node: ctx.handle,
            scene: ctx.scene,
            store: &mut state.store,
            interfaces: ctx.user_interfaces,
            messages: ctx.message_sender,
            screen,
            display_scale,
            stage: Stage::Input,
            flow: &mut state.flow,
            schedule: &state.running,
        };
        let body_time = (0..steps).filter_map(|_| state.running.step(&mut tick, dt)).reduce(|sum, time| sum + time);
        if let Some(body_time) = body_time {
            state.flow.costs = [began.elapsed(), body_time];
        }
        if std::mem::replace(&mut state.holds_physics, body_time.is_none()) != body_time.is_none() {
            ctx.scene.graph.physics.enabled.set_value_silent(body_time.is_some());
        }
    }
}

impl State {
    /// Returns the nodes that the renderer must be told of.
    fn pose(&mut self, graph: &mut Graph, blend: f32, dt: f32, screen: Vec2) -> Vec<Handle<Node>> {
        let mut frame =
            Frame { blend, dt, node: Handle::NONE, graph, store: &mut self.store, screen, moved: Vec::new() };
        self.running.pose(&mut frame, |node| self.flow.sleepers.stretch(node, blend, dt));
        frame.moved
    }
}

impl ScriptTrait for Conductor {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.started = true;
        self.adopt_nodes(&mut ctx.scene.graph);
        Directory::of(&mut ctx.scene.graph).connect(ctx.resource_manager);
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        self.state.store.states.iter_mut().for_each(|(_, state)| state.on_close(ctx.user_interfaces));
        Ok(())
    }

    /// The root is the first node to be updated.
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.age += 1;
        self.state.store.states.iter_mut().for_each(|(_, state)| state.on_update(ctx));
        // Every tick, because removing any script from a node ends all its subscriptions.
        ctx.message_dispatcher.subscribe_to::<Run>(ctx.handle);
        ctx.message_sender.send_to_target(ctx.handle, Run);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        if message.downcast_ref::<Run>().is_some() {
            self.run(ctx);
        } else {
            self.state.store.states.iter_mut().for_each(|(_, state)| state.on_message(message));
        }
        Ok(())
    }
}
