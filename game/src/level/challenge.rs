use crate::{
    hud::{LayoutSetting, Widgets},
    input::Action,
    prelude::*,
    world::Spawner,
};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};

/// The result ignores input for this many seconds, so that a button being mashed does not skip it.
const RESULT_DELAY: f32 = 1.0;
/// A victory's banner goes after this many seconds, so that the player can look around.
const VICTORY_TIME: f32 = 8.0;

/// How a `Challenge` ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit)]
#[non_exhaustive]
pub enum Outcome {
    #[default]
    Won,
    Lost,
}

/// Is won when every `Goal` in the scene is met. It shows the objective, progress, time and score,
/// and at the end offers to restart the scene. Put one on any node.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4191")]
#[visit(optional)]
pub struct Challenge {
    /// A .ui file with texts named Objective and Progress, and a Result that holds Verdict, Summary and Again.
    pub layout: LayoutSetting,
    /// What the player is asked to do.
    pub objective: Setting<String>,
    /// Whether the time is shown.
    pub timed: Setting<bool>,
    /// Points for each kill. 0 shows no score.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 10.0)]
    pub kill_points: Setting<u32>,
    /// Whether it is lost when the player dies.
    pub lost_on_death: Setting<bool>,
    /// Played on winning.
    pub victory_sound: SoundSetting,
    #[reflect(hidden)]
    progress: Progress,
}

#[derive(Visit, Debug, Default, Clone)]
#[visit(optional)]
struct Progress {
    seconds: f32,
    score: u32,
    outcome: Option<Outcome>,
    since_end: f32,
}

impl Challenge {
    pub fn outcome(&self) -> Option<Outcome> {
        self.progress.outcome
    }

    pub fn score(&self) -> u32 {
        self.progress.score
    }

    fn judge(&mut self, tick: &mut Tick) {
        let (progress, player, goals) = (&mut self.progress, tick.shared.player, &tick.shared.goals);
        let events = &tick.shared.recent_events;
        let died = |node| events.contains(&Event::Death { target: node });
        let is_players = |victim| {
            events.iter().any(|event| matches!(*event, Event::Damage { target, attacker, .. } if target == victim && attacker == player))
        };
        let kills = events
            .iter()
            .filter(|event| matches!(**event, Event::Death { target } if target != player && is_players(target)));
        progress.score = progress.score.saturating_add(kills.count() as u32 * *self.kill_points);
        progress.seconds += tick.dt;
        if *self.lost_on_death && died(player) {
            progress.outcome = Some(Outcome::Lost);
        } else if !goals.is_empty() && goals.values().all(|is_met| *is_met) {
            progress.outcome = Some(Outcome::Won);
            tick.play(&self.victory_sound, tick.scene.graph.world_position(player), 1.0);
        }
        progress.outcome.into_iter().for_each(|outcome| tick.announce(Event::Finish { outcome }));
    }

    fn describe(&self, tick: &Tick) -> String {
        let (goals, Progress { seconds, score, .. }) = (&tick.shared.goals, &self.progress);
        let waves = tick.scene.graph.script::<Spawner>(tick.shared.waves);
        let parts = [
            waves.map(|spawner| format!("Wave {} of {}", spawner.wave().max(1), *spawner.waves)),
            waves.map(Spawner::remaining).filter(|left| *left > 0).map(|left| format!("{left} left")),
            (goals.len() > 1)
                .then(|| format!("{} of {}", goals.values().filter(|is_met| **is_met).count(), goals.len())),
            (*self.kill_points > 0).then(|| format!("Score {score}")),
            self.timed.then(|| format!("{}:{:04.1}", *seconds as u32 / 60, (seconds % 60.0 * 10.0).floor() / 10.0)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("     ")
    }
}

impl Staged for Challenge {
    const STAGE: Stage = Stage::Hud;

    fn tick(&mut self, tick: &mut Tick) {
        match self.progress.outcome {
            None => self.judge(tick),
            Some(_) => self.progress.since_end += tick.dt,
        }
        let Progress { outcome, since_end, .. } = self.progress;
        tick.shared.is_lost = outcome == Some(Outcome::Lost);
        let shows_result = tick.shared.is_lost || outcome.is_some() && since_end < VICTORY_TIME;
        let pressed = tick.shared.input.controls().buttons.has(Action::Interact);
        if shows_result && since_end >= RESULT_DELAY && pressed && tick.shared.journey.is_none() {
            tick.restart("Challenge");
        }
        if tick.shared.journey.is_some() {
            return;
        }
        let (summary, key) = (self.describe(tick), tick.shared.input.caption(Action::Interact));
        let Some(widgets) = Widgets::open(tick, &self.layout, "Challenge.layout") else { return };
        let verdict = if outcome == Some(Outcome::Lost) { "Defeated" } else { "Level complete" };
        let objective = if outcome.is_some() { verdict } else { &self.objective };
        widgets.send("Objective", TextMessage::Text(objective.to_owned()));
        widgets.send("ProgressBanner", WidgetMessage::Visibility(!summary.is_empty()));
        widgets.send("Progress", TextMessage::Text(summary.clone()));
        widgets.send("Result", WidgetMessage::Visibility(shows_result));
        widgets.send("Verdict", TextMessage::Text(verdict.to_owned()));
        widgets.send("Summary", TextMessage::Text(summary));
        widgets.send("Again", TextMessage::Text(format!("[{key}]  Play again")));
    }
}

staged_script!(Challenge);
