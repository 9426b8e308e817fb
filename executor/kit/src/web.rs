//! Plays in a browser, where files arrive later and nothing may block.

use crate::{
    gamepad,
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
    engine::{executor::Executor, Engine, GraphicsContextParams},
    event_loop::EventLoop,
    plugin::{error::GameResult, Plugin, PluginContext},
    scene::Scene,
};
use std::{cell::RefCell, path::PathBuf, rc::Rc};
use surefoot::{Assets, Conductor};
use wasm_bindgen::prelude::*;

const TICK_RATE: f32 = 60.0;
/// After a longer stall, in seconds, the game slows down instead of racing to catch up.
const MOST_LAG: f32 = 0.25;

// A page may leave any of these out.
#[wasm_bindgen(inline_js = "
export const fail = (text) => (console.error(text), window.surefoot?.fail?.(text));
export const ready = async () => window.surefoot?.ready?.();
export const is_traced = () => Boolean(window.surefoot?.trace);
export const trace = (row) => window.surefoot.trace(JSON.parse(row));")]
extern "C" {
    pub fn fail(text: &str);
    fn ready() -> Promise;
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
                Ok(scene) => {
                    _ = JsFuture::from(ready()).await;
                    loaded.replace(Some(scene));
                }
                Err(cause) => fail(&cause),
            }
        });
        Ok(())
    }

    fn update(&mut self, ctx: &mut PluginContext) -> GameResult {
        *ctx.lag = ctx.lag.min(MOST_LAG);
        if let Some(mut scene) = self.loaded.take() {
            scene.enabled.set_value_silent(false);
            self.waiting = ctx.scenes.add(scene);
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
            trace(&trace_row(&playback, scene).to_string());
        }
        Ok(())
    }
}

/// It returns at once, and the browser then runs the game.
pub fn play(first_scene: PathBuf, add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result {
    std::panic::set_hook(Box::new(|panic| fail(&format!("The game has stopped: {panic}"))));
    let event_loop = EventLoop::new().map_err(|error| error.to_string())?;
    let mut executor = Executor::from_params(Some(event_loop), GraphicsContextParams::default());
    executor.set_desired_update_rate(TICK_RATE);
    executor.set_throttle_threshold(f32::MAX);
    add_plugins(&mut executor)?;
    executor.add_plugin(gamepad::open());
    executor.add_plugin(Driver { first_scene, loaded: Rc::default(), waiting: Handle::NONE, ticks: 0 });
    executor.run();
    Ok(())
}
