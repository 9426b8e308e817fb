use super::{
    enforce_ranges,
    host::{set_quality, Applied},
    schedule::{self, Entry},
    Shared,
};
use crate::{
    combat::Damage,
    hud::Layouts,
    input::{self, GamepadFeed, Input},
    prelude::*,
    world::{Destination, Interact, Journey},
};
use fyrox::{
    engine::GraphicsContext,
    event::Event as OsEvent,
    plugin::error::GameResult,
    scene::{camera::Camera, Scene},
    script::{ScriptContext, ScriptDeinitContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use rand::SeedableRng;
use std::{
    fmt::Display,
    path::Path,
    time::{Duration, Instant},
};

/// The engine needs two updates before its queries find a new scene's colliders.
const WARM_UP_TICKS: u64 = 2;
/// A longer tick, after a hitch, is split into steps of at most this many seconds.
const LONGEST_STEP: f32 = 0.05;
const MOST_STEPS: f32 = 64.0;
/// The size that cameras and crosshairs assume when there is no window.
const HEADLESS_SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

/// Runs the kit's scripts in order, after every other script's `on_update`, and holds what they
/// share. It adds itself to the scene's root when play begins.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4101")]
#[visit(optional)]
pub struct Conductor {
    #[reflect(hidden)]
    age: u64,
    #[reflect(hidden)]
    layouts: Layouts,
    #[reflect(hidden)]
    scene_file: Option<String>,
    #[visit(skip)]
    #[reflect(hidden)]
    state: Runtime<State>,
}

#[derive(Default)]
struct State {
    started: bool,
    shared: Shared,
    enrolled: Vec<Entry>,
    /// Last tick's entries, in stage order.
    running: Vec<Entry>,
    events: Vec<Event>,
    applied: Applied,
    is_paused: bool,
    is_between_ticks: bool,
}

/// Messages are delivered after all updates, which is when the conductor wants to run.
#[derive(Debug)]
struct Run;

impl ScriptMessagePayload for Run {}

pub(crate) fn start(script: &mut dyn Reflect, ctx: &mut ScriptContext) {
    let name = script.type_name().rsplit("::").next().unwrap_or_default();
    let mut found = Vec::new();
    enforce_ranges(script, name, &mut found);
    for (field, cure) in found {
        Conductor::complain(ctx.scene, ctx.handle, &field, cure);
    }
}

/// Function items have no size, so boxing them here allocates nothing.
pub(crate) fn enrol<T: ScriptTrait>(
    ctx: &mut ScriptContext,
    stage: Stage,
    tick: impl Fn(&mut T, &mut Tick) + Send + 'static,
    draw: impl Fn(&mut T, &mut Frame) + Send + 'static,
) {
    let state = &mut Conductor::of(ctx.scene).state;
    if state.started {
        state.enrolled.push(Entry {
            stage,
            node: ctx.handle,
            index: ctx.script_index,
            tick: Box::new(move |script, context| {
                script.cast_mut().into_iter().for_each(|script| tick(script, context))
            }),
            draw: Box::new(move |script, context| {
                script.cast_mut().into_iter().for_each(|script| draw(script, context))
            }),
        });
    }
}

impl Conductor {
    /// The scene's conductor, added if it has none yet.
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
        let mut faults = std::mem::take(&mut Self::of(scene).shared().faults);
        faults.report(&scene.graph, node, field, cure);
        Self::of(scene).shared().faults = faults;
    }

    pub(crate) fn set_scene_file(&mut self, path: &Path) {
        self.scene_file = Some(path.to_string_lossy().into_owned());
    }

    /// Carries on from the conductor of the scene before. The engine does not let that one clean up.
    pub(crate) fn take_over(&mut self, old: &mut Self, player: Handle<Node>) {
        std::mem::swap(&mut self.layouts, &mut old.layouts);
        self.layouts.renew();
        let (new, old) = (self.shared(), old.shared());
        std::mem::swap(&mut new.input, &mut old.input);
        std::mem::swap(&mut new.random, &mut old.random);
        (new.journey, new.player) = (old.journey.take(), player);
    }

    /// Fades out and starts another scene afresh, as choosing a level in the menu does.
    pub fn load_scene(&mut self, path: &str) {
        self.shared().journey = Some(Journey::new(Destination::scene(path, None), Handle::NONE, super::LEAVING_TIME));
    }

    /// The character that a `PlayerController` steers. It is known from the first tick on.
    pub fn player(&self) -> Handle<Node> {
        self.state.shared.player
    }

    /// Whether a `PauseMenu` holds the game. Physics and the kit's scripts stop; yours should too.
    pub fn is_paused(&self) -> bool {
        self.state.is_paused
    }

    /// Whether the scene's colliders exist, so that characters move in the next tick.
    pub fn is_ready(&self) -> bool {
        self.age >= WARM_UP_TICKS
    }

    /// Restarts everything random from a seed.
    pub fn seed(&mut self, seed: u64) {
        self.state.shared.random = SeedableRng::seed_from_u64(seed);
    }

    /// The player's devices and settings.
    pub fn input(&mut self) -> &mut Input {
        &mut self.state.shared.input
    }

    pub(crate) fn shared(&mut self) -> &mut Shared {
        &mut self.state.shared
    }

    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.state.events
    }

    /// Every mistake found in the scene so far, each with its cure. They are also logged.
    pub fn faults(&self) -> &[String] {
        &self.state.shared.faults.messages
    }

    /// What moving the bodies cost in the last tick, upkeep of collision data included.
    pub fn body_time(&self) -> Duration {
        self.state.shared.costs[1]
    }

    /// Poses characters and cameras for a frame that lies `blend` (0 to 1) of the way between
    /// the last two ticks, each `dt` long. The plugin calls it before rendering.
    pub fn draw(scene: &mut Scene, blend: f32, dt: f32, screen: Vec2) {
        let graph = &mut scene.graph;
        let root = graph.get_root();
        let Some(index) = graph[root].scripts().position(|script| script.cast::<Self>().is_some()) else { return };
        let Some(mut lent) = schedule::borrow(graph, root, index) else { return };
        if let Some(conductor) = lent.cast_mut::<Self>() {
            let state = &mut *conductor.state;
            let blend = if state.is_paused { 1.0 } else { blend.clamp(0.0, 1.0) };
            schedule::pose(&state.running, graph, &mut state.shared, blend, dt, screen);
            state.is_between_ticks = true;
            for entry in state.running.iter().filter(|entry| entry.stage == Stage::Body) {
                refresh_for_renderer(graph, entry.node, screen);
            }
        }
        schedule::give_back(graph, root, index, lent);
    }

    fn run(&mut self, ctx: &mut ScriptMessageContext) {
        let (began, screen) = (Instant::now(), screen_size(ctx.graphics_context));
        let State { shared, enrolled, running, applied, is_paused, is_between_ticks, .. } = &mut *self.state;
        // Muzzles and blades are read from the bones, which must not depend on when frames fell.
        if std::mem::take(is_between_ticks) {
            schedule::pose(running, &mut ctx.scene.graph, shared, 1.0, 0.0, screen);
        }
        std::mem::swap(enrolled, running);
        enrolled.clear();
        running.sort_by_key(|entry| entry.stage);
        if self.age <= WARM_UP_TICKS {
            running.clear();
            shared.collision.prepare(&ctx.scene.graph);
            return;
        }
        if ctx.dt <= f32::EPSILON {
            return;
        }
        let menus = || running.iter().filter(|entry| entry.stage == Stage::Menu);
        shared.input.has_menu = menus().next().is_some();
        *is_paused = shared.input.has_menu && shared.input.is_menu_open();
        let mut tick = Tick {
            dt: 0.0,
            physics_dt: ctx.dt,
            node: ctx.handle,
            scene: ctx.scene,
            shared,
            layouts: &mut self.layouts,
            interfaces: ctx.user_interfaces,
            messages: ctx.message_sender,
            screen,
        };
        if *is_paused {
            menus().for_each(|menu| menu.run(&mut tick, 0.0));
        } else {
            let steps = (ctx.dt / LONGEST_STEP).ceil().min(MOST_STEPS);
            let dt = (ctx.dt / steps).min(LONGEST_STEP);
            let body_time = (0..steps as u32).map(|_| schedule::step(running, &mut tick, dt)).sum();
            tick.shared.collision.spinners().predict(&tick.scene.graph, tick.physics_dt);
            tick.shared.costs = [began.elapsed(), body_time];
        }
        tick.layouts.close_unused(tick.interfaces);
        applied.update(tick.scene, tick.shared.input.settings(), *is_paused);
        let quality = shared.input.settings().graphics;
        if std::mem::replace(&mut shared.input.applied_quality, quality) != quality {
            set_quality(ctx.graphics_context, quality);
        }
    }
}

/// The renderer reads cached matrices, which the engine refreshes only in a tick.
fn refresh_for_renderer(graph: &mut Graph, character: Handle<Node>, screen: Vec2) {
    let Ok(children) = graph.try_get_node(character).map(|node| node.children().to_vec()) else { return };
    for child in children {
        graph.update_hierarchical_data_for_descendants(child);
    }
    let camera = graph.script::<crate::CameraRig>(character).map(|rig| *rig.camera);
    if let Some(camera) = camera.and_then(|camera| graph.try_get_mut_of_type::<Camera>(camera).ok()) {
        camera.calculate_matrices(screen);
    }
}

pub(crate) fn screen_size(graphics: &GraphicsContext) -> Vec2 {
    match graphics {
        GraphicsContext::Initialized(graphics) => {
            let size = graphics.window.inner_size();
            Vec2::new(size.width.max(1) as f32, size.height.max(1) as f32)
        }
        GraphicsContext::Uninitialized(_) => HEADLESS_SCREEN,
    }
}

impl ScriptTrait for Conductor {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.state.started = true;
        self.state.shared.scene_file = self.scene_file.clone();
        // Without a window there is no player whose settings should count.
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            input::window::attach(self.input(), &graphics.window);
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        self.layouts.close_all(ctx.user_interfaces);
        Ok(())
    }

    fn on_os_event(&mut self, event: &OsEvent<()>, _ctx: &mut ScriptContext) -> GameResult {
        input::window::forward(self.input(), event);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.age += 1;
        let State { shared, events, .. } = &mut *self.state;
        // They wait there for the next step, which a pause puts off.
        shared.recent_events.append(events);
        // The root is the first node to be updated.
        shared.collision.spinners().mend(&mut ctx.scene.graph);
        if let Some(gamepad) = ctx.plugins.of_type_mut::<GamepadFeed>() {
            gamepad.drain_into(self.input());
        }
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            input::window::hold_cursor(self.input(), &graphics.window);
        }
        // Every tick, because removing any script from a node ends all its subscriptions.
        // The engine warns of each message that has no subscriber at all, hence the last two.
        ctx.message_dispatcher.subscribe_to::<Run>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Event>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Interact>(ctx.handle);
        ctx.message_sender.send_to_target(ctx.handle, Run);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        if message.downcast_ref::<Run>().is_some() {
            self.run(ctx);
        } else if let Some(event) = message.downcast_ref::<Event>() {
            self.state.events.push(event.clone());
        }
        Ok(())
    }
}
