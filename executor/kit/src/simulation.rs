use crate::{
    files::{require_data_folder, require_whole_metas},
    plugins,
    scenario::{require_whole_files, stage, trace_row, Playback},
    watchdog::Watchdog,
    Result, Scenario,
};
use fyrox::{
    core::pool::Handle,
    engine::{executor::Executor, ApplicationLoopController, Engine},
    scene::{node::Node, Scene},
};
use std::cell::Cell;
use surefoot::{
    replica,
    save::{change_scene, Save},
    tick::Side,
    Assets, Conductor, Surefoot,
};
use surefoot_online::Online;

/// The real engine with no window, stepped by hand. Scripts run, and so do plugins' `init`,
/// `update` and `post_update`; tasks that they spawn never report back.
pub struct Simulation {
    engine: Executor,
    watchdog: Watchdog,
    scene: Handle<Scene>,
    playback: Playback,
    running: Cell<bool>,
    has_begun: bool,
    /// Whether its resources are another's.
    is_borrower: bool,
    /// The scenario's time then passes only in ticks of the server's level.
    is_online: bool,
}

/// The engine's loaders hold the resource manager that holds them, so all that was loaded would stay in memory.
impl Drop for Simulation {
    fn drop(&mut self) {
        if !self.is_borrower {
            let loaders = self.engine.resource_manager.state().loaders.clone();
            let _ = std::mem::take(&mut *loaders.lock());
        }
    }
}

impl Simulation {
    /// `add_plugins` adds the game's plugins. The working directory must hold `data/`.
    pub fn new(add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result<Self> {
        require_data_folder()?;
        let mut engine = Executor::new(None);
        add_plugins(&mut engine)?;
        let watchdog = Watchdog::install(&engine.serialization_context);
        require_whole_metas(&engine)?;
        engine.resource_manager.update_or_load_registry();
        Ok(Self::with(engine, watchdog, false))
    }

    fn with(engine: Executor, watchdog: Watchdog, is_borrower: bool) -> Self {
        let (scene, playback, running) = (Handle::NONE, Playback::default(), Cell::new(true));
        Self { engine, watchdog, scene, playback, running, has_begun: false, is_borrower, is_online: false }
    }

    /// Another engine with this one's resources and types of script, and of its plugins only the kit's.
    pub(crate) fn twin(&self) -> Self {
        let mut engine = Executor::new(None);
        engine.add_plugin(plugins::game_info(&self.engine));
        engine.add_plugin(Surefoot::default());
        std::mem::take(&mut *engine.resource_manager.state().loaders.clone().lock());
        engine.resource_manager = self.engine.resource_manager.clone();
        engine.serialization_context = self.engine.serialization_context.clone();
        Self::with(engine, self.watchdog.clone(), true)
    }

    /// The engine's plugin for online play, which is added if it has none.
    pub fn online(&mut self) -> Online {
        plugins::online(&mut self.engine)
    }

    /// As `load`, for one end of an online game. `prepare` is called before the scene's first update.
    pub(crate) fn load_online(
        &mut self,
        scenario: &Scenario,
        prepare: impl FnOnce(&mut Scene, &mut Playback),
    ) -> Result {
        let assets = Assets::from(&*self.engine);
        let (mut scene, mut playback) = stage(scenario, &assets, &plugins::game_info(&self.engine), false)?;
        prepare(&mut scene, &mut playback);
        self.enter(scene, playback)?;
        self.is_online = true;
        Ok(())
    }

    /// Holds a server's level, and sets its solids going, so that clients find them so.
    pub(crate) fn hold_for_clients(&mut self) {
        let (assets, scene) = (Assets::from(&*self.engine), &mut self.engine.scenes[self.scene]);
        replica::set_side(scene, Side::Server, &assets);
        replica::set_held(scene, true);
        self.playback.start_movers(scene);
    }

    /// Replaces the scene with the scenario's and brings it to time zero.
    pub fn load(&mut self, scenario: &Scenario) -> Result {
        self.load_with(scenario, |_, _| {})
    }

    /// As `load`, but goes on from a saved game, with the scenario's input from that time on.
    pub fn resume(&mut self, scenario: &Scenario, save: Save) -> Result {
        let mut scenario = scenario.clone();
        scenario.save = Some(save);
        self.load(&scenario)
    }

    /// The game as it is now.
    pub fn save(&mut self) -> Result<Save> {
        let assets = Assets::from(&*self.engine);
        Save::of(self.scene(), &assets)
    }

    /// As `load`, but first lets `prepare` change the scene and its player.
    pub fn load_with(&mut self, scenario: &Scenario, prepare: impl FnOnce(&mut Scene, Handle<Node>)) -> Result {
        let engine = &mut *self.engine;
        let assets = Assets::from(&*engine);
        let (mut scene, playback) = stage(scenario, &assets, &plugins::game_info(engine), false)?;
        playback.require_player(scenario)?;
        prepare(&mut scene, playback.player);
        self.enter(scene, playback)
    }

    fn enter(&mut self, scene: Scene, playback: Playback) -> Result {
        let engine = &mut *self.engine;
        self.is_online = false;
        if engine.scenes.is_valid_handle(self.scene) {
            engine.scenes.remove(self.scene);
            engine.user_interfaces.clear();
        }
        (self.scene, self.playback) = (engine.scenes.add(scene), playback);
        self.running.set(true);
        if !std::mem::replace(&mut self.has_begun, true) {
            plugins::call(engine, 0.0, &self.running, |plugin, context| plugin.init(None, context))?;
        }
        self.warm_up()
    }

    fn warm_up(&mut self) -> Result {
        // Scripts wait for resources while physics does not, and runs must not depend on how long.
        while !self.engine.resource_manager.state().get_wait_context().is_all_loaded() {
            std::thread::yield_now();
        }
        self.engine.register_scripted_scene(self.scene);
        while !Conductor::of(self.scene()).is_ready() {
            if !*self.scene().enabled {
                return Err("the scene is disabled, so nothing in it runs; enable it in the editor".to_owned());
            }
            self.update((1.0 / self.playback.tick_rate) as f32)?;
        }
        Ok(())
    }

    /// Plays one tick, in the next scene if a teleport or the menu has asked for one. It fails on any script's error.
    pub fn step(&mut self) -> Result {
        let assets = Assets::from(&*self.engine);
        if let Some(scene) = change_scene(&mut self.engine.scenes, &assets) {
            self.scene = scene;
            self.playback.follow_player(&mut self.engine.scenes[scene]);
            require_whole_files(&assets)?;
            self.warm_up()?;
        }
        if !self.is_online {
            self.playback.begin_tick(&mut self.engine.scenes[self.scene]);
        }
        self.update((1.0 / self.playback.tick_rate) as f32)?;
        self.playback.follow_player(&mut self.engine.scenes[self.scene]);
        Ok(())
    }

    /// Runs the engine once for any length of time, outside the scenario's clock, as a hitch does.
    pub fn update(&mut self, dt: f32) -> Result {
        let engine = &mut *self.engine;
        plugins::call(engine, dt, &self.running, |plugin, mut context| plugin.update(&mut context))?;
        if let Some(scene) = engine.scenes.try_get_mut(self.scene).ok().filter(|_| self.is_online) {
            if Conductor::of(scene).side() != Side::Offline && !Conductor::of(scene).is_paused() {
                self.playback.follow_player(scene);
                self.playback.begin_tick(scene);
            }
        }
        engine.update(dt, ApplicationLoopController::Headless { running: &self.running }, &mut 0.0, Default::default());
        plugins::call(engine, dt, &self.running, |plugin, mut context| plugin.post_update(&mut context))?;
        if !engine.scenes.is_valid_handle(self.scene) {
            self.scene = engine.scenes.pair_iter().next().ok_or("a plugin has removed the scene")?.0;
            engine.register_scripted_scene(self.scene);
        }
        self.watchdog.check()
    }

    /// Whether a menu or a plugin has asked to quit.
    pub fn has_quit(&self) -> bool {
        !self.running.get()
    }

    /// The trace's object for the last tick.
    pub fn row(&mut self) -> serde_json::Value {
        let (playback, scene) = self.parts();
        trace_row(playback, scene)
    }

    /// How many of the scenario's ticks it has played.
    pub fn ticks(&self) -> u64 {
        self.playback.ticks
    }

    pub fn player(&self) -> Handle<Node> {
        self.playback.player
    }

    /// Panics before the first `load`.
    pub fn scene(&mut self) -> &mut Scene {
        &mut self.engine.scenes[self.scene]
    }

    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    pub(crate) fn parts(&mut self) -> (&Playback, &mut Scene) {
        (&self.playback, &mut self.engine.scenes[self.scene])
    }
}
