use super::{format::Entry, Playback, Scenario};
use crate::{about, Result};
use fyrox::scene::Scene;
use std::{fs, path::PathBuf};
use surefoot::{character::PlayerController, input::Action, Conductor};

/// A second passes between saves for each this many entries, so that saving stays cheap.
const ENTRIES_A_SECOND: usize = 500;

/// Writes what a person plays as a scenario. It saves as it goes, so a crash is on record too.
pub struct Recorder {
    path: PathBuf,
    scenario: Scenario,
    view: Option<[f32; 2]>,
    next_save: f64,
}

impl Recorder {
    pub fn create(path: PathBuf, scenario: Scenario) -> Result<Self> {
        let recorder = Self { path, scenario, view: None, next_save: 0.0 };
        recorder.save().map(|()| recorder)
    }

    /// Call it after each tick.
    pub fn add(&mut self, playback: &Playback, scene: &mut Scene) -> Result {
        let controls = Conductor::of(scene).input().controls();
        let view = scene.graph.try_get_script_of::<PlayerController>(playback.player).ok().map(PlayerController::view);
        let view = view.map(|view| [view.yaw, view.pitch]);
        let is_direction =
            |action: &Action| matches!(action, Action::Forward | Action::Back | Action::Left | Action::Right);
        let entry = Entry {
            at: (playback.ticks - 1) as f64 / playback.tick_rate,
            movement: controls.movement.into(),
            view: view.filter(|_| std::mem::replace(&mut self.view, view) != view),
            buttons: controls.buttons.iter().filter(|action| !is_direction(action)).collect(),
        };
        let input = &mut self.scenario.input;
        if entry.view.is_some()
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

    pub fn save(&self) -> Result {
        let text = serde_json::to_string(&self.scenario).map_err(about(&self.path))?;
        fs::write(&self.path, text + "\n").map_err(about(&self.path))
    }
}
