use super::{format::Entry, outputs::RECORDING, Playback, Scenario};
use crate::{about, Result};
use fyrox::scene::Scene;
use std::path::PathBuf;
use surefoot::{
    character::PlayerController,
    input::{Action, MAX_SEATS},
    world::NextScene,
    Conductor,
};

/// A second passes between saves for each this many entries, so that saving stays cheap.
const ENTRIES_A_SECOND: usize = 500;

/// Writes what people play as a scenario. It saves as it goes, so a crash is on record too.
pub struct Recorder {
    path: PathBuf,
    scenario: Scenario,
    views: [Option<[f32; 2]>; MAX_SEATS],
    next_save: f64,
    /// The level chosen in the menu, for the next entry.
    chosen: Entry,
}

impl Recorder {
    pub fn new(path: PathBuf, scenario: Scenario) -> Self {
        Self { path, scenario, views: Default::default(), next_save: 0.0, chosen: Entry::default() }
    }

    /// Call it after each tick of a pause. Those are left out, but for the level chosen in them.
    pub fn add_choice(&mut self, scene: &mut Scene) {
        match Conductor::of(scene).next_scene() {
            Some(NextScene::File(file)) => self.chosen.scene = Some(file.display().to_string()),
            Some(_) => self.chosen.restart = true,
            None => {}
        }
    }

    fn add_seat(&mut self, seat: usize, at: f64, scene: &mut Scene) -> Option<()> {
        let player = Conductor::of(scene).player_of(seat);
        let view = scene.graph.try_get_script_of::<PlayerController>(player).ok()?.unguided_view();
        let (view, input) = (Some([view.yaw, view.pitch]), Conductor::of(scene).input_of(seat));
        let controls = input.controls();
        // The stick holds the directions, and the ticks of a pause are left out.
        let left_out = [Action::Forward, Action::Back, Action::Left, Action::Right, Action::Menu];
        let held = controls.buttons.without(left_out.into_iter().collect());
        let buttons =
            input.game().actions().filter(|action| held.has(*action)).map(|it| it.name().to_owned()).collect();
        let entry = Entry {
            at,
            movement: controls.movement.into(),
            view: view.filter(|_| std::mem::replace(&mut self.views[seat], view) != view),
            buttons,
            ..std::mem::take(&mut self.chosen)
        };
        let guests = &mut self.scenario.players;
        guests.resize_with(guests.len().max(seat), Default::default);
        let input = if seat == 0 { &mut self.scenario.input } else { &mut guests[seat - 1].input };
        if entry.view.is_some()
            || entry.restart
            || entry.scene.is_some()
            || input.last().is_none_or(|last| last.movement != entry.movement || last.buttons != entry.buttons)
        {
            input.push(entry);
        }
        Some(())
    }

    /// Call it after each tick.
    pub fn add(&mut self, playback: &Playback, scene: &mut Scene) -> Result {
        for seat in 0..MAX_SEATS {
            self.add_seat(seat, (playback.ticks - 1) as f64 / playback.tick_rate, scene);
        }
        self.scenario.seconds = playback.ticks as f64 / playback.tick_rate;
        if self.scenario.seconds < self.next_save {
            return Ok(());
        }
        self.next_save = self.scenario.seconds + (1 + self.scenario.input.len() / ENTRIES_A_SECOND) as f64;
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
