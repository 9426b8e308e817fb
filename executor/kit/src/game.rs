use crate::{
    about,
    arguments::Arguments,
    check::check,
    files::require_data_folder,
    gamepad,
    online::{play_headless, play_network, Wish},
    package::package,
    plugins,
    scenario::outputs::{require_apart, RECORDING, TIMINGS, TRACE},
    scenario::{require_loads, Report, SaveOrder},
    starter, window, Result, Scenario, Simulation,
};
use clap::Parser;
use fyrox::{core::log::Log, engine::Engine};
use std::{path::PathBuf, process::ExitCode};
use surefoot::{
    input::{GameInfo, NamedAction, Settings},
    save::Save,
    Assets, Surefoot,
};

const DEFAULT_SCENE: &str = "data/scenes/playground.rgs";

/// A game's executable: its window, gamepads, fixed tick and whole command line.
#[derive(Clone, Debug)]
pub struct Game {
    name: String,
    scene: PathBuf,
    title_scene: Option<String>,
    actions: Vec<NamedAction>,
}

impl Game {
    /// The title can be any text.
    pub fn new(title: &str) -> Self {
        Self { name: title.to_owned(), scene: DEFAULT_SCENE.into(), title_scene: None, actions: Vec::new() }
    }

    /// The scene to play when the command line names none. The game's plugin should load none of its own.
    pub fn with_scene(self, scene: impl Into<PathBuf>) -> Self {
        Self { scene: scene.into(), ..self }
    }

    /// The scene that a package and a web page begin with, and that the pause menu leads back to. Played from its
    /// project, the game still goes straight to the scene of `with_scene`.
    pub fn with_title_scene(self, scene: &str) -> Self {
        Self { title_scene: Some(scene.to_owned()), ..self }
    }

    /// The game's own actions, for the menu, the settings file, the on-screen controls and scenarios.
    pub fn with_actions(self, actions: &[NamedAction]) -> Self {
        Self { actions: actions.to_vec(), ..self }
    }

    /// Does what the command line asks, or in a browser plays the first scene.
    /// `add_plugins` adds the game's own plugins; the kit's is there already.
    pub fn run(self, add_plugins: impl FnOnce(&mut Engine) -> Result) -> ExitCode {
        self.run_without_kit(|engine| with_kit(add_plugins)(engine).map(|()| _ = plugins::online(engine)))
    }

    /// The same game with no window, for tests.
    pub fn simulation(&self, add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result<Simulation> {
        Simulation::new(with_info(self.info()?, with_kit(add_plugins)))
    }

    fn info(&self) -> Result<GameInfo> {
        Ok(GameInfo::new(&self.name, &self.actions)?.with_title_scene(self.title_scene.clone()))
    }

    /// As `run`, but `add_plugins` adds the kit's plugin too, as it must when the kit itself is hot-reloaded.
    /// The menu then offers online play only if the command line has asked for it.
    pub fn run_without_kit(self, add_plugins: impl FnOnce(&mut Engine) -> Result) -> ExitCode {
        #[cfg(target_arch = "wasm32")]
        if cfg!(target_arch = "wasm32") {
            Log::set_log_info(false);
            let played = self
                .info()
                .and_then(|info| crate::web::play(self.scene, self.title_scene, with_info(info, add_plugins)));
            return played
                .inspect_err(|cause| crate::web::fail(cause))
                .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
        }
        match self.play(Arguments::parse_from(wild::args_os()), add_plugins) {
            Ok(()) => ExitCode::SUCCESS,
            Err(cause) => {
                eprintln!("error: {cause}");
                ExitCode::FAILURE
            }
        }
    }

    fn play(self, mut arguments: Arguments, add_plugins: impl FnOnce(&mut Engine) -> Result) -> Result {
        Log::set_log_info(false);
        let is_packaged = arguments.move_to_package()?;
        let info = self.info()?;
        let add_plugins = with_info(info.clone(), add_plugins);
        if let Some(project) = &arguments.copy_starter {
            return require_data_folder().and_then(|()| starter::copy_to(project));
        }
        if let Some(folder) = &arguments.package {
            let mut simulation = Simulation::new(add_plugins)?;
            let assets = Assets::from(&*simulation.engine());
            return package(folder, arguments.web.as_deref(), &self.scene, &info, &assets);
        }
        if !arguments.check.is_empty() {
            return check(&arguments.check, add_plugins);
        }
        let is_plain = arguments.rig.is_none() && arguments.record.is_none() && !arguments.online.are_given();
        let title_scene = self.title_scene.filter(|_| is_packaged && is_plain).map(PathBuf::from);
        let first_scene = arguments.override_scene.or(title_scene).unwrap_or(self.scene);
        let mut scenario = match &arguments.scenario {
            Some(path) if arguments.online.are_given() => Scenario::load_part(path)?,
            Some(path) => Scenario::load(path)?,
            None => Scenario::free_play(first_scene.clone(), arguments.rig),
        };
        let wish = Wish::of(arguments.online, &scenario, &first_scene)?;
        if scenario.network.is_some()
            && wish.is_none()
            && (!arguments.headless || arguments.save.is_some() || arguments.load.is_some())
        {
            return Err("a scenario with a network is played with --headless, and with no --save or --load".to_owned());
        }
        if let Some(file) = &arguments.load {
            scenario.save.insert(Save::read(file)?).require_game(&info).map_err(about(file))?;
        }
        let outputs = [
            ("--record", &arguments.record),
            ("--trace", &arguments.trace),
            ("--timings", &arguments.timings),
            ("--save", &arguments.save),
        ];
        let outputs: Vec<_> = outputs.into_iter().filter_map(|(flag, file)| Some((flag, file.as_ref()?))).collect();
        let named = [arguments.scenario.clone(), arguments.load.clone(), Settings::path(&info)];
        let inputs: Vec<_> = scenario.files().chain(named.into_iter().flatten()).collect();
        require_apart(&outputs, &inputs)?;
        for (kind, file) in [(RECORDING, &arguments.record), (TRACE, &arguments.trace), (TIMINGS, &arguments.timings)] {
            file.iter().try_for_each(|file| kind.require_room(file))?;
        }
        arguments.save.iter().try_for_each(|file| Save::require_room(file, &info))?;
        let order =
            arguments.save.zip(arguments.save_at).map(|(file, at)| SaveOrder::new(file, at, &scenario)).transpose()?;
        let mut report = Report::create(arguments.trace, arguments.timings, order)?;
        if !arguments.headless && !wish.as_ref().is_some_and(Wish::is_dedicated) {
            return window::play(&info, scenario, (arguments.record, report), wish, add_plugins);
        }
        let mut simulation = Simulation::new(add_plugins)?;
        if let Some(wish) = wish {
            return play_headless(simulation, &scenario, wish, report);
        }
        if scenario.network.is_some() {
            return play_network(simulation, &scenario, report);
        }
        simulation.load(&scenario)?;
        let assets = Assets::from(&*simulation.engine());
        let (playback, scene) = simulation.parts();
        report.save_if_due(playback, scene, &assets)?;
        for _ in playback.ticks..scenario.ticks() {
            let began = std::time::Instant::now();
            simulation.step()?;
            let cost = began.elapsed();
            let (playback, scene) = simulation.parts();
            report.add(playback, scene, cost)?;
            report.save_if_due(playback, scene, &assets)?;
            require_loads(scene)?;
            if simulation.has_quit() {
                break;
            }
        }
        report.finish()
    }
}

fn with_info(info: GameInfo, add_plugins: impl FnOnce(&mut Engine) -> Result) -> impl FnOnce(&mut Engine) -> Result {
    |engine| {
        engine.add_plugin(info);
        add_plugins(engine)
    }
}

fn with_kit(add_plugins: impl FnOnce(&mut Engine) -> Result) -> impl FnOnce(&mut Engine) -> Result {
    |engine| {
        engine.add_plugin(Surefoot::default());
        add_plugins(engine)
    }
}

/// Adds the kit and its gamepads to an executor that you run yourself. [`Game`] also gives it the command line.
pub fn install(engine: &mut Engine) {
    let ours = [
        "--scenario",
        "--headless",
        "--record",
        "--trace",
        "--timings",
        "--check",
        "--rig",
        "--load",
        "--save",
        "--save-at",
        "--copy-starter",
        "--serve",
        "--host",
        "--join",
    ];
    if let Some(flag) = std::env::args().find(|argument| ours.contains(&argument.split('=').next().unwrap_or_default()))
    {
        Log::warn(format!("{flag} does nothing in this executor; run it with surefoot_executor::Game"));
    }
    engine.add_plugin(Surefoot::default());
    engine.add_plugin(gamepad::open());
    plugins::online(engine);
}
