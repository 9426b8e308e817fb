//! Plays in a browser, where files arrive later and nothing may block.

use crate::{
    gamepad, plugins,
    scenario::{trace_row, Playback},
    Result,
};
use fyrox::{
    core::{
        js_sys::Promise,
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
        wasm_bindgen_futures::{spawn_local, JsFuture},
    },
    engine::{executor::Executor, Engine, GraphicsContext, GraphicsContextParams},
    event::{Event, WindowEvent},
    event_loop::EventLoop,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::Scene,
};
use std::{cell::RefCell, path::PathBuf, rc::Rc};
use surefoot::{character::PlayerController, input::DeviceEvent, Assets, Conductor};
use surefoot_online::{JoinOptions, Route};
use wasm_bindgen::prelude::*;

const TICK_RATE: f32 = 60.0;
/// After a longer stall, in seconds, the game slows down instead of racing to catch up.
const MAX_LAG: f32 = 0.25;

// A page may leave any of these out.
#[wasm_bindgen(inline_js = "
export const fail = (text) => (console.error(text), window.surefoot?.fail?.(text));
export const ready = async (takesPointer) => window.surefoot?.ready?.(takesPointer);
export const chosen_scene = () => window.surefoot?.scene;
export const crash = (text) => (console.error(text), window.surefoot?.crash?.(text));
export const resize = (width, height) => window.surefoot?.resize?.(width, height);
export const is_pointer_loose = () => Boolean(window.surefoot?.isPointerLoose?.());
export const invitation = (key) => window.surefoot?.invitation?.get(key) ?? undefined;
export const is_traced = () => Boolean(window.surefoot?.trace);
export const trace = (row) => window.surefoot.trace(JSON.parse(row));")]
extern "C" {
    pub fn fail(text: &str);
    fn crash(text: &str);
    fn ready(takes_pointer: bool) -> Promise;
    fn chosen_scene() -> Option<String>;
    fn resize(width: u32, height: u32);
    fn is_pointer_loose() -> bool;
    fn invitation(key: &str) -> Option<String>;
    fn is_traced() -> bool;
    fn trace(row: &str);
}

#[derive(Visit, Reflect, Debug, Clone)]
struct Driver {
    first_scene: PathBuf,
    /// The first scene, once it has loaded and the player has clicked.
    #[visit(skip)]
    #[reflect(hidden)]
    loaded: Rc<RefCell<Option<Scene>>>,
    /// Physics waits for that scene's scripts.
    waiting: Handle<Scene>,
    ticks: u64,
}

impl Plugin for Driver {
    fn init(&mut self, _scene_path: Option<&str>, ctx: PluginContext) -> GameResult {
        let (assets, path, loaded) = (Assets::from(&ctx), self.first_scene.clone(), self.loaded.clone());
        spawn_local(async move {
            match assets.load_scene(&path).await {
                Ok(mut scene) => {
                    let has_player =
                        scene.graph.find_first_by_script::<PlayerController>(scene.graph.get_root()).is_some();
                    // The page's own button was tapped, so prompts speak of touch from the start.
                    if JsFuture::from(ready(has_player)).await.is_ok_and(|is_touch| is_touch.is_truthy()) {
                        let lift = DeviceEvent::Touch { id: 0, position: Default::default(), down: false };
                        Conductor::of(&mut scene).input().handle(lift);
                    }
                    loaded.replace(Some(scene));
                }
                Err(cause) => fail(&cause),
            }
        });
        Ok(())
    }

    /// winit keeps its canvas borrowed while it reports a change of tab or size, and the engine may tick after any
    /// event. A script that changed the cursor in that tick would end the game, so the tick waits for the next event.
    fn on_os_event(&mut self, event: &Event<()>, ctx: PluginContext) -> GameResult {
        match event {
            Event::WindowEvent { event: WindowEvent::Occluded(_) | WindowEvent::Resized(_), .. } => {
                *ctx.lag = f32::NEG_INFINITY;
            }
            Event::NewEvents(_) if *ctx.lag < 0.0 => *ctx.lag = ctx.dt,
            _ => {}
        }
        Ok(())
    }

    /// Neither winit nor the engine gives the canvas the number of pixels that is drawn.
    fn before_rendering(&mut self, ctx: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = ctx.graphics_context {
            let size = graphics.window.inner_size();
            resize(size.width, size.height);
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        *ctx.lag = ctx.lag.min(MAX_LAG);
        if let Some(mut scene) = self.loaded.take() {
            scene.enabled.set_value_silent(false);
            self.waiting = ctx.scenes.add(scene);
        }
        for scene in
            ctx.scenes.iter_mut().filter(|scene| *scene.enabled && scene.rendering_options.render_target.is_none())
        {
            Conductor::of(scene).input().handle(DeviceEvent::LoosePointer(is_pointer_loose()));
        }
        let is_scripted = ctx.script_processor.scripted_scenes.iter().any(|scripted| scripted.handle == self.waiting);
        if is_scripted && ctx.resource_manager.state().get_wait_context().is_all_loaded() {
            ctx.scenes[std::mem::take(&mut self.waiting)].enabled.set_value_silent(true);
        }
        Ok(())
    }

    fn post_update(&mut self, ctx: &mut PluginContext) -> GameResult {
        if let Some(scene) = ctx.scenes.iter_mut().find(|scene| *scene.enabled && is_traced()) {
            self.ticks += 1;
            let mut playback = Playback::default();
            (playback.player, playback.ticks, playback.tick_rate) =
                (Conductor::of(scene).player(), self.ticks, TICK_RATE.into());
            let mut row = trace_row(&playback, scene);
            row["paused"] = Conductor::of(scene).is_paused().into();
            trace(&row.to_string());
        }
        Ok(())
    }
}

/// It returns at once, and the browser then runs the game.
pub fn play(scene: PathBuf, title_scene: Option<String>, add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result {
    let event_loop = EventLoop::new().map_err(|error| error.to_string())?;
    let mut executor = Executor::from_params(Some(event_loop), GraphicsContextParams::default());
    // The engine has just set a hook of its own, which tells only the console.
    let log = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        crash(&panic.to_string());
        log(panic);
    }));
    executor.set_desired_update_rate(TICK_RATE);
    executor.set_throttle_threshold(f32::MAX);
    add_plugins(&mut executor)?;
    executor.add_plugin(gamepad::open());
    if let Some(address) = invitation("join") {
        let [name, password] = ["name", "password"].map(|key| invitation(key).unwrap_or_default());
        plugins::online(&mut executor).join(JoinOptions::new(Route::Address(address, None), name, password));
    }
    let title_scene = title_scene.filter(|_| invitation("join").is_none());
    let first_scene = chosen_scene().or(title_scene).map_or(scene, PathBuf::from);
    executor.add_plugin(Driver { first_scene, loaded: Rc::default(), waiting: Handle::NONE, ticks: 0 });
    executor.run();
    Ok(())
}
