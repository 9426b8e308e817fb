//! Plays in a window.

use crate::{
    files::{require_data_folder, require_whole_metas},
    gamepad,
    online::{Watch, Wish},
    plugins,
    scenario::{stage, Playback, Recorder, Report},
    watchdog::Watchdog,
    Result, Scenario,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    dpi::{LogicalSize, PhysicalPosition, PhysicalSize},
    engine::{executor::Executor, Engine, GraphicsContext, GraphicsContextParams},
    event_loop::EventLoop,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::Scene,
    window::{Window, WindowAttributes},
};
use std::{cell::RefCell, fmt, path::PathBuf, rc::Rc, time::Instant};
use surefoot::{
    input::{GameInfo, Settings},
    tick::Side,
    Assets, Conductor,
};

/// After a longer stall, in seconds, the game slows down instead of racing to catch up.
const MAX_LAG: f32 = 0.25;
/// A window that is made to fit leaves the rest of the screen to its frame and the task bar.
const SCREEN_SHARE: f64 = 0.9;

struct Run {
    scenario: Scenario,
    game: GameInfo,
    /// Present when a scenario plays, which must end at the first script error.
    watchdog: Option<Watchdog>,
    recorder: Option<Recorder>,
    report: Report,
    /// Present when the command line has asked for online play.
    watch: Option<Watch>,
    playback: Playback,
    scene: Handle<Scene>,
    /// When the tick began, and how many the scene had played by then.
    tick_began: Option<(Instant, u64)>,
    has_begun: bool,
    has_warned: bool,
    /// Set once it is over.
    outcome: Option<Result>,
}

impl Run {
    fn load(&mut self, ctx: &mut PluginContext) -> Result {
        let assets = Assets::from(&*ctx);
        let (mut scene, playback) = stage(&self.scenario, &assets, &self.game, true)?;
        if self.watchdog.is_some() {
            playback.require_player(&self.scenario)?;
            playback.take_over_input(&mut scene);
        }
        if self.recorder.is_some() {
            Conductor::of(&mut scene).mark_recorded();
        }
        scene.enabled.set_value_silent(false);
        (self.scene, self.playback) = (ctx.scenes.add(scene), playback);
        Ok(())
    }

    fn begin_tick(&mut self, ctx: &mut PluginContext) -> Result {
        *ctx.lag = ctx.lag.min(MAX_LAG.max(ctx.dt));
        if !ctx.scenes.is_valid_handle(self.scene) {
            self.scene = ctx.scenes.pair_iter().next().map_or(Handle::NONE, |(next, _)| next);
        }
        let drawn = ctx.scenes.iter().filter(|scene| scene.rendering_options.render_target.is_none());
        if drawn.count() > 1 && !std::mem::replace(&mut self.has_warned, true) {
            eprintln!(
                "warning: two scenes are drawn at once; the executor loads the first, so Plugin::init should load none"
            );
        }
        let assets = Assets::from(&*ctx);
        let Ok(scene) = ctx.scenes.try_get_mut(self.scene) else { return Ok(()) };
        // Physics waits for the scripts, so that a recording and its replay start alike.
        if !*scene.enabled && !self.has_begun {
            let scripted = ctx.script_processor.scripted_scenes.iter().any(|scripted| scripted.handle == self.scene);
            scene.enabled.set_value_silent(scripted && ctx.resource_manager.state().get_wait_context().is_all_loaded());
        }
        self.has_begun |= *scene.enabled;
        // Plain play leaves the scripts alone: after a hot reload their layout may differ from ours.
        let follows = self.watchdog.is_some() || self.recorder.is_some() || self.report.is_wanted();
        let is_waiting = |scene: &mut Scene| {
            self.watch.is_some() && (Conductor::of(scene).side() == Side::Offline || Conductor::of(scene).is_paused())
        };
        if self.watchdog.is_some() && self.playback.ticks >= self.scenario.ticks() {
            self.outcome = Some(Ok(()));
        } else if follows && *scene.enabled && Conductor::of(scene).is_ready() && !is_waiting(scene) {
            self.report.save_if_due(&self.playback, scene, &assets)?;
            self.playback.follow_player(scene);
            self.playback.begin_tick(scene);
            self.tick_began = Some((Instant::now(), Conductor::of(scene).ticks_played()));
        }
        Ok(())
    }

    fn end_tick(&mut self, ctx: &mut PluginContext) -> Result {
        let assets = Assets::from(&*ctx);
        if let Some(((began, played), scene)) = self.tick_began.take().zip(ctx.scenes.try_get_mut(self.scene).ok()) {
            // A person's pause is no part of the play; a scenario's is.
            if self.scenario.is_free_play && Conductor::of(scene).ticks_played() == played {
                self.playback.ticks -= 1;
                if let Some(recorder) = &mut self.recorder {
                    recorder.add_choice(scene);
                }
                return Ok(());
            }
            self.playback.follow_player(scene);
            self.report.add(&self.playback, scene, began.elapsed())?;
            self.report.save_if_due(&self.playback, scene, &assets)?;
            self.recorder.iter_mut().try_for_each(|recorder| recorder.add(&self.playback, scene))?;
        }
        // Once a person is in a game, its end is for the menu to tell.
        let is_playing = self.scenario.is_free_play && self.watch.as_ref().is_some_and(|watch| watch.has_begun);
        match self.watch.iter_mut().try_for_each(Watch::look) {
            Err(_) if is_playing => self.watch = None,
            outcome => outcome?,
        }
        self.watchdog.iter().try_for_each(Watchdog::check)
    }
}

/// Shrinks a window that is larger than its screen, keeping its shape.
fn fit_to_screen(window: &Window) {
    let Some(screen) = window.current_monitor().or_else(|| window.primary_monitor()) else { return };
    let (room, size) = (screen.size().cast::<f64>(), window.inner_size().cast::<f64>());
    let share = (room.width / size.width).min(room.height / size.height);
    if share > 0.0 && share < 1.0 {
        let size = PhysicalSize::new(size.width * share * SCREEN_SHARE, size.height * share * SCREEN_SHARE);
        _ = window.request_inner_size(size);
        let (x, y) = ((room.width - size.width) / 2.0, (room.height - size.height) / 2.0);
        window.set_outer_position(PhysicalPosition::new(
            f64::from(screen.position().x) + x,
            f64::from(screen.position().y) + y / 2.0,
        ));
    }
}

/// The engine consumes its plugins, so the run is shared with the caller.
#[derive(Visit, Reflect, Clone)]
struct Driver {
    #[visit(skip)]
    #[reflect(hidden)]
    run: Rc<RefCell<Run>>,
}

impl fmt::Debug for Driver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Driver")
    }
}

impl Driver {
    fn attempt(&self, ctx: &mut PluginContext, action: fn(&mut Run, &mut PluginContext) -> Result) -> GameResult {
        let mut run = self.run.borrow_mut();
        if run.outcome.is_none() {
            if let Err(cause) = action(&mut run, ctx) {
                run.outcome = Some(Err(cause));
            }
        }
        if run.outcome.is_some() {
            ctx.loop_controller.exit();
        }
        Ok(())
    }
}

impl Plugin for Driver {
    fn init(&mut self, _scene_path: Option<&str>, mut ctx: PluginContext) -> GameResult {
        self.attempt(&mut ctx, Run::load)
    }

    fn on_graphics_context_initialized(&mut self, ctx: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            fit_to_screen(&graphics.window);
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.attempt(ctx, Run::begin_tick)
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.attempt(ctx, Run::end_tick)
    }
}

pub fn play(
    game: &GameInfo,
    scenario: Scenario,
    (record, report): (Option<PathBuf>, Report),
    wish: Option<Wish>,
    add_plugins: impl FnOnce(&mut Engine) -> Result,
) -> Result {
    require_data_folder()?;
    let event_loop = EventLoop::new()
        .map_err(|error| format!("no window can be opened; a scenario can run with --headless: {error}"))?;
    let window_attributes = WindowAttributes::default()
        .with_title(game.name())
        .with_inner_size(LogicalSize::<u32>::from(scenario.window.unwrap_or([1280, 720])));
    let vsync = Settings::stored(game, 0).is_none_or(|(settings, ..)| settings.vertical_sync);
    let graphics = GraphicsContextParams { window_attributes, vsync, ..Default::default() };
    let mut executor = Executor::from_params(Some(event_loop), graphics);
    executor.set_resource_hot_reloading_enabled(false);
    executor.set_desired_update_rate(scenario.tick_rate as f32);
    // The engine would otherwise pass a stall on as one long tick, which no recording could replay.
    executor.set_throttle_threshold(f32::MAX);
    add_plugins(&mut executor)?;
    require_whole_metas(&executor)?;

    let run = Rc::new(RefCell::new(Run {
        game: plugins::game_info(&executor),
        watchdog: (!scenario.is_free_play).then(|| Watchdog::install(&executor.serialization_context)),
        recorder: record.map(|path| Recorder::new(path, scenario.clone())),
        scenario,
        report,
        watch: wish.map(|wish| wish.grant(&plugins::online(&mut executor))),
        playback: Playback::default(),
        scene: Handle::NONE,
        tick_began: None,
        has_begun: false,
        has_warned: false,
        outcome: None,
    }));
    executor.add_plugin(gamepad::open());
    executor.add_plugin(Driver { run: run.clone() });
    executor.run();

    let mut run = run.borrow_mut();
    run.recorder.iter().try_for_each(Recorder::save)?;
    run.report.finish()?;
    run.outcome.take().unwrap_or(Ok(()))
}
