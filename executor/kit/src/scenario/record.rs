use super::{format::Entry, Playback, Scenario};
use crate::{about, outputs::RECORDING, Result};
use fyrox::scene::Scene;
use std::path::PathBuf;
use surefoot::{character::PlayerController, input::Action, world::NextScene, Conductor};

/// A second passes between saves for each this many entries, so that saving stays cheap.
const ENTRIES_A_SECOND: usize = 500;

/// Writes what a person plays as a scenario. It saves as it goes, so a crash is on record too.
pub struct Recorder {
    path: PathBuf,
    scenario: Scenario,
    view: Option<[f32; 2]>,
    next_save: f64,
    /// The level chosen in the menu, for the next entry.
    chosen: Entry,
}

impl Recorder {
    pub fn new(path: PathBuf, scenario: Scenario) -> Self {
        Self { path, scenario, view: None, next_save: 0.0, chosen: Entry::default() }
    }

    /// Call it after each tick of a pause. Those are left out, but for the level chosen in them.
    pub fn add_choice(&mut self, scene: &mut Scene) {
        match Conductor::of(scene).next_scene() {
            Some(NextScene::File(file)) => self.chosen.scene = Some(file.display().to_string()),
            Some(_) => self.chosen.restart = true,
            None => {}
        }
    }

    /// Call it after each tick.
    pub fn add(&mut self, playback: &Playback, scene: &mut Scene) -> Result {
        let input = Conductor::of(scene).input();
        let controls = input.controls();
        // The stick holds the directions, and the ticks of a pause are left out.
        let left_out = [Action::Forward, Action::Back, Action::Left, Action::Right, Action::Menu];
        let held = controls.buttons.without(left_out.into_iter().collect());
        let buttons =
            input.game().actions().filter(|action| held.has_any(*action)).map(|it| it.name().to_owned()).collect();
        let view = scene.graph.try_get_script_of::<PlayerController>(playback.player).ok().map(PlayerController::view);
        let view = view.map(|view| [view.yaw, view.pitch]);
        let entry = Entry {
            at: (playback.ticks - 1) as f64 / playback.tick_rate,
            movement: controls.movement.into(),
            view: view.filter(|_| std::mem::replace(&mut self.view, view) != view),
            buttons,
            ..std::mem::take(&mut self.chosen)
        };
        let input = &mut self.scenario.input;
        if entry.view.is_some()
            || entry.restart
            || entry.scene.is_some()
            || input.last().is_none_or(|last| last.movement != entry.movement || last.buttons != entry.buttons)
        {
            input.push(entry);
        }
        self.scenario.seconds = playback.ticks as f64 / playback.tick_rate;
        if self.scenario.seconds < self.next_save {
            return Ok(());
        }
        self.next_save = self.scenario.seconds + (1 + input.len() / ENTRIES_A_SECOND) as f64;
        self.save()
    }

    /// A run that never began leaves an older recording alone.
    pub fn save(&self) -> Result {
        if self.scenario.input.is_empty() {
            return Ok(());
        }
        let text = serde_json::to_string(&self.scenario).map_err(about(&self.path))?;
        RECORDING.write(&self.path, (text + "\n").as_bytes())
    }
}
