use super::goal::{Goal, Goals};
use crate::{
    combat::{is_alive, NoRespawns},
    event::Outcome,
    hud::{LayoutSetting, Widgets},
    input::{Action, Seats},
    language::Phrase,
    prelude::*,
    tick::Side,
    world::{InteractTarget, SceneChange, Spawner},
};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};

/// The result ignores input for this many seconds, so that a button being mashed does not skip it.
const RESULT_DELAY: f32 = 1.0;
/// A victory's banner goes after this many seconds, so that the player can look around.
const VICTORY_TIME: f32 = 8.0;

/// Is won when every `Goal` in the scene is met. It shows the objective, progress, time and score,
/// and at the end offers to restart the scene. Put one on any node.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4191")]
#[visit(optional)]
pub struct Challenge {
    /// A .ui file with texts named Objective and Progress, and a Result that holds Verdict, Summary and Again.
    pub layout: LayoutSetting,
    /// What the player is asked to do, as a key or plain words.
    pub objective: Setting<String>,
    /// Whether the time is shown.
    pub timed: Setting<bool>,
    /// Points for each kill. 0 shows no score.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 10.0)]
    pub kill_points: Setting<u32>,
    /// Whether it is lost when no player is left alive.
    pub lost_on_death: Setting<bool>,
    /// Played on winning.
    pub victory_sound: SoundSetting,
    #[reflect(hidden)]
    progress: Progress,
}

#[derive(Visit, Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Progress {
    seconds: f32,
    score: u32,
    outcome: Option<Outcome>,
    since_end: f32,
}

state!(Challenge { progress: Progress });

impl Challenge {
    pub fn outcome(&self) -> Option<Outcome> {
        self.progress.outcome
    }

    pub fn score(&self) -> u32 {
        self.progress.score
    }

    /// A goal that is despawned, by removing it or by disabling it as it dies, can no longer speak for itself.
    fn count_despawned(tick: &mut Tick) {
        let (graph, events, mut met) = (&tick.scene.graph, tick.events().to_vec(), Vec::new());
        for (&goal, is_met) in tick.store.get_mut::<Goals>().all.iter_mut().filter(|(_, is_met)| !**is_met) {
            let has_died = events.contains(&Event::Death { target: goal });
            if graph.script::<Goal>(goal).is_none() || has_died && !graph[goal].is_globally_enabled() {
                *is_met = true;
                met.push(goal);
            }
        }
        for goal in met {
            tick.announce(Event::Goal { goal });
        }
    }

    fn judge(&mut self, tick: &mut Tick) {
        Self::count_despawned(tick);
        let goals = &tick.store.get_mut::<Goals>().all;
        let is_won = !goals.is_empty() && goals.values().all(|is_met| *is_met);
        let (progress, player) = (&mut self.progress, tick.player());
        let (events, is_player) = (tick.events(), |node| tick.players().any(|player| player == node));
        let died = |node| events.contains(&Event::Death { target: node });
        let is_players = |victim| {
            events.iter().any(|event| matches!(*event, Event::Damage { target, attacker, .. } if target == victim && is_player(attacker)))
        };
        let kills = events
            .iter()
            .filter(|event| matches!(**event, Event::Death { target } if !is_player(target) && is_players(target)));
        progress.score = progress.score.saturating_add(kills.count() as u32 * *self.kill_points);
        progress.seconds += tick.dt;
        let is_down = |player| died(player) || !is_alive(&tick.scene.graph, player);
        let has_lost =
            tick.players().any(died) && tick.players().all(is_down) || died(player) && tick.players().count() == 0;
        if *self.lost_on_death && has_lost {
            progress.outcome = Some(Outcome::Lost);
        } else if is_won {
            progress.outcome = Some(Outcome::Won);
            tick.play_sound(&self.victory_sound, tick.scene.graph.world_position(player), 1.0);
        }
        if let Some(outcome) = progress.outcome {
            tick.announce(Event::Finish { outcome });
        }
    }

    fn describe(&self, tick: &mut Tick) -> String {
        let language = tick.language();
        let (Goals { all: goals, waves, .. }, Progress { seconds, score, .. }) = (tick.store.get_mut(), &self.progress);
        let waves = tick.scene.graph.script::<Spawner>(*waves);
        let count = |key, count: f64| Phrase::new(key).with_number("count", count);
        let met = goals.values().filter(|is_met| **is_met).count();
        let parts = [
            waves.map(|it| count("challenge-wave", it.wave().max(1).into()).with_number("total", *it.waves)),
            waves.map(Spawner::remaining).filter(|left| *left > 0).map(|left| count("challenge-left", left as f64)),
            (goals.len() > 1).then(|| count("challenge-goals", met as f64).with_number("total", goals.len() as f64)),
            (*self.kill_points > 0).then(|| count("challenge-score", (*score).into())),
        ];
        let time = format!("{}:{:04.1}", *seconds as u32 / 60, (seconds % 60.0 * 10.0).floor() / 10.0);
        let parts = parts.into_iter().flatten().map(|part| language.text(part));
        parts.chain(self.timed.then_some(time)).collect::<Vec<_>>().join("     ")
    }

    fn shows_result(&self) -> bool {
        self.progress.outcome.is_some_and(|outcome| outcome == Outcome::Lost || self.progress.since_end < VICTORY_TIME)
    }

    fn show(&mut self, tick: &mut Tick) {
        if SceneChange::is_under_way(tick) {
            return;
        }
        let outcome = self.progress.outcome;
        let summary = self.describe(tick);
        let again = match tick.has_authority() {
            true => tick.input().prompt(Action::Interact, "challenge-again"),
            false => tick.translate("challenge-waiting"),
        };
        let Some(widgets) = Widgets::open(tick, &self.layout, "Challenge.layout") else { return };
        let verdict = if outcome == Some(Outcome::Lost) { "challenge-lost" } else { "challenge-won" };
        let objective = if outcome.is_some() { verdict } else { &self.objective };
        widgets.send("Aim", WidgetMessage::Visibility(!(objective.is_empty() && summary.is_empty())));
        widgets.say("Objective", objective);
        widgets.send("ProgressBanner", WidgetMessage::Visibility(!summary.is_empty()));
        widgets.send("Progress", TextMessage::Text(summary.clone()));
        widgets.send("Result", WidgetMessage::Visibility(self.shows_result()));
        widgets.say("Verdict", verdict);
        widgets.send("Summary", TextMessage::Text(summary));
        widgets.send("Again", TextMessage::Text(again));
    }
}

impl Staged for Challenge {
    const STAGE: Stage = Stage::Rules;

    fn begin(&mut self, scene: &mut Scene, _node: Handle<Node>) {
        Conductor::of(scene).store_mut().get_mut::<Goals>().has_challenge = true;
    }

    fn tick(&mut self, tick: &mut Tick) {
        match self.progress.outcome {
            None => self.judge(tick),
            Some(_) => self.progress.since_end += tick.dt,
        }
        if self.progress.outcome == Some(Outcome::Lost) {
            tick.store.get_mut::<NoRespawns>();
        }
        // A press that uses something is not also meant for this.
        let mut seats = tick.store.get().into_iter().flat_map(Seats::taken);
        let pressed = seats.any(|(index, it)| {
            it.input.controls().pressed.has(Action::Interact) && InteractTarget::of(tick, index).is_none()
        });
        drop(seats);
        let is_asked = pressed && self.shows_result() && self.progress.since_end >= RESULT_DELAY;
        // A dedicated server has nobody to ask.
        let is_unattended = tick.side() == Side::Server && tick.local_players().next().is_none();
        if (is_asked || is_unattended && self.progress.since_end >= VICTORY_TIME) && !SceneChange::is_under_way(tick) {
            tick.restart();
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Hud, Self::show);
    }
}

staged_script!(Challenge);
