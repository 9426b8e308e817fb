//! Plays in a window.

use crate::{
    gamepad, require_data_folder,
    scenario::{stage, Playback, Recorder, Report},
    watchdog::Watchdog,
    Result, Scenario,
};
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, visitor::prelude::*},
    dpi::LogicalSize,
    engine::{executor::Executor, Engine, GraphicsContextParams},
    event_loop::EventLoop,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::Scene,
    window::WindowAttributes,
};
use std::{cell::RefCell, fmt, path::PathBuf, rc::Rc, time::Instant};
use surefoot::{Assets, Conductor};

/// After a longer stall, in seconds, the game slows down instead of racing to catch up.
const MOST_LAG: f32 = 0.25;

struct Run {
    scenario: Scenario,
    /// Present when a scenario plays, which must end at the first script error.
    watchdog: Option<Watchdog>,
    recorder: Option<Recorder>,
    report: Report,
    playback: Playback,
    scene: Handle<Scene>,
    tick_began: Option<Instant>,
    /// Set once it is over.
    outcome: Option<Result>,
}

impl Run {
    fn load(&mut self, ctx: &mut PluginContext) -> Result {
        let assets = Assets::from(&*ctx);
        let (mut scene, playback) = stage(&self.scenario, &assets, true)?;
        if self.watchdog.is_some() {
            playback.require_player()?;
            Conductor::of(&mut scene).input().script(Default::default(), Default::default());
        }
        scene.enabled.set_value_silent(false);
        (self.scene, self.playback) = (ctx.scenes.add(scene), playback);
        Ok(())
    }

    fn begin_tick(&mut self, ctx: &mut PluginContext) -> Result {
        *ctx.lag = ctx.lag.min(MOST_LAG.max(ctx.dt));
        if !ctx.scenes.is_valid_handle(self.scene) {
            self.scene = ctx.scenes.pair_iter().next().map_or(Handle::NONE, |(next, _)| next);
        }
        let Ok(scene) = ctx.scenes.try_get_mut(self.scene) else { return Ok(()) };
        // Physics waits for the scripts, so that a recording and its replay start alike.
        if !*scene.enabled && self.playback.ticks == 0 {
            let scripted = ctx.script_processor.scripted_scenes.iter().any(|scripted| scripted.handle == self.scene);
            scene.enabled.set_value_silent(scripted && ctx.resource_manager.state().get_wait_context().is_all_loaded());
        }
        // Plain play leaves the scripts alone: after a hot reload their layout may differ from ours.
        let follows = self.watchdog.is_some() || self.recorder.is_some() || self.report.is_wanted();
        if self.watchdog.is_some() && self.playback.ticks >= self.scenario.ticks() {
            self.outcome = Some(Ok(()));
        } else if follows && Conductor::of(scene).is_ready() {
            self.playback.follow_player(scene);
            self.playback.begin_tick(scene);
            self.tick_began = Some(Instant::now());
        }
        Ok(())
    }

    fn end_tick(&mut self, ctx: &mut PluginContext) -> Result {
        if let Some((began, scene)) = self.tick_began.take().zip(ctx.scenes.try_get_mut(self.scene).ok()) {
            if Conductor::of(scene).is_paused() {
                self.playback.ticks -= 1;
                return Ok(());
            }
            self.playback.follow_player(scene);
            self.report.add(&self.playback, scene, began.elapsed())?;
            self.recorder.iter_mut().try_for_each(|recorder| recorder.add(&self.playback, scene))?;
        }
        self.watchdog.iter().try_for_each(Watchdog::check)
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

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.attempt(ctx, Run::begin_tick)
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        self.attempt(ctx, Run::end_tick)
    }
}

pub fn play(
    scenario: Scenario,
    scripted: bool,
    record: Option<PathBuf>,
    report: Report,
    add_plugins: impl FnOnce(&mut Engine) -> Result,
) -> Result {
    require_data_folder()?;
    let event_loop = EventLoop::new()
        .map_err(|error| format!("no window can be opened; a scenario can run with --headless: {error}"))?;
    let window_attributes =
        WindowAttributes::default().with_title("Surefoot").with_inner_size(LogicalSize::new(1280, 720));
    let mut executor =
        Executor::from_params(Some(event_loop), GraphicsContextParams { window_attributes, ..Default::default() });
    executor.set_resource_hot_reloading_enabled(false);
    executor.set_desired_update_rate(scenario.tick_rate as f32);
    // The engine would otherwise pass a stall on as one long tick, which no recording could replay.
    executor.set_throttle_threshold(f32::MAX);
    add_plugins(&mut executor)?;

    let run = Rc::new(RefCell::new(Run {
        watchdog: scripted.then(|| Watchdog::install(&executor.serialization_context)),
        recorder: record.map(|path| Recorder::create(path, scenario.clone())).transpose()?,
        scenario,
        report,
        playback: Playback::default(),
        scene: Handle::NONE,
        tick_began: None,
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
