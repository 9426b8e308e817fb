use super::pull_up::{hold_edge, show_pull_up, LANDING, STAND_OFF};
use crate::{
    character::{Anchor, Edge, Mode, ModeStep},
    input::Action,
    prelude::*,
    support::nodes::{flat, yaw_of, yaw_rotation},
    support::smoothing::{ease, lerp},
};

/// The tangent of 22.5°: the way round an edge is three sides of an octagon.
const CHAMFER: f32 = 0.414;
/// The lowest edge takes this share of the duration.
const QUICKEST: f32 = 0.45;
/// An edge is reached for this many seconds before the body would run into it.
const ANTICIPATION: f32 = 0.1;
/// A vault needs this share of the walk speed, and an obstacle no higher or thicker than these shares of the body's height.
const RUNNING: f32 = 1.15;
const WAIST: f32 = 0.7;
const THIN: f32 = 0.5;
/// The share of the vault clip that rises.
const VAULT_RISING: f32 = 0.4;
/// The way ends this many metres above the top, and the last tick goes `PRESS` lower, to stand on it.
const HOVER: f32 = 0.004;
const PRESS: f32 = 0.012;

/// Climbing on to an edge that the stick points at while jump is held, or vaulting it at a run.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Mantle {
    /// Whether this character can mantle. One that can hang climbs up from a hang either way.
    pub enabled: Setting<bool>,
    /// The highest edge, above the feet, in metres.
    #[reflect(min_value = 0.5, max_value = 40.0, step = 0.1)]
    pub max_height: Setting<f32>,
    /// How far from the body's side an edge is taken, in metres.
    #[reflect(min_value = 0.05, max_value = 5.0, step = 0.05)]
    pub reach: Setting<f32>,
    /// How long the highest climb takes, in seconds. Lower ones are quicker.
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.05)]
    pub duration: Setting<f32>,
    /// Whether a run goes over a thin, waist-high obstacle and keeps its speed.
    pub vault: Setting<bool>,
    /// Played as it starts.
    pub sound: SoundSetting,
    #[reflect(hidden)]
    pub(in crate::character) memory: Saved<Memory>,
}

impl Default for Mantle {
    fn default() -> Self {
        Self {
            enabled: false.into(),
            max_height: 2.1.into(),
            reach: 0.35.into(),
            duration: 0.75.into(),
            vault: true.into(),
            sound: None.into(),
            memory: Default::default(),
        }
    }
}

/// The places that the feet pass, from the edge and with +Z out of the wall.
type Way = [Vec3; 4];

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(in crate::character) struct Memory {
    anchor: Anchor,
    edge: Vec3,
    normal: Vec3,
    way: Way,
    is_low: bool,
    progress: f32,
    duration: f32,
    /// The velocity that a vault began with.
    vault: Option<Vec3>,
}

fn length(way: &[Vec3]) -> f32 {
    way.windows(2).map(|leg| leg[0].metric_distance(&leg[1])).sum()
}

fn along(way: &Way, mut distance: f32) -> Vec3 {
    way.windows(2).fold(way[0], |place, leg| {
        let gone = (leg[1] - leg[0]).cap_magnitude(distance.max(0.0));
        distance -= leg[0].metric_distance(&leg[1]);
        place + gone
    })
}

/// Whether there is floor within a step of the top, `depth` in from the edge.
fn has_top(step: &mut ModeStep, edge: &Edge, depth: f32) -> bool {
    let (ball, drop) = (step.size.radius / 7.0, step.size.step_offset.max(step.size.radius / 2.0));
    let over = edge.on_top(edge.point - edge.normal * depth) + Vec3::y() * 2.0 * ball;
    step.sweep_ball(over, -Vec3::y() * drop, ball).is_some()
}

/// How far a thin obstacle goes back.
fn thickness(step: &mut ModeStep, edge: &Edge) -> Option<f32> {
    let (ball, max_thickness) = (step.size.radius / 7.0, THIN * step.size.height);
    let behind = edge.point - edge.normal * max_thickness - Vec3::y() * 1.5 * ball;
    let back =
        (!has_top(step, edge, max_thickness)).then(|| step.sweep_ball(behind, edge.normal * max_thickness, ball))??;
    Some((edge.point - back.point).dot(&edge.normal))
}

/// The way to `depth` in from the edge, if it is clear, and whether it takes crouching.
fn plan(step: &mut ModeStep, edge: &Edge, depth: f32) -> Option<(Way, bool)> {
    let radius = step.size.radius;
    let (out, lift) = (STAND_OFF * radius, radius * (1.0 / edge.top.y - 1.0));
    let place = |out: f32, up: f32| edge.point + edge.normal * out + Vec3::y() * up;
    let rise = (edge.on_top(place(-depth, 0.0)).y - edge.point.y).max(0.0);
    let way = [
        Vec3::zeros(),
        place(out, (CHAMFER * out - radius + lift).max(-edge.point.y)),
        place(CHAMFER * out, out - radius + lift),
        place(-depth, rise + lift + HOVER),
    ];
    let is_clear = |low: &bool| {
        step.fits(way[3], *low) && way.windows(2).all(|leg| step.sweep_body(leg[0], leg[1] - leg[0], *low).is_none())
    };
    let is_low = [false, true].into_iter().find(is_clear)?;
    Some((way.map(|place| yaw_rotation(-yaw_of(edge.normal)) * (place - edge.point)), is_low))
}

impl Mantle {
    fn find_edge(&self, step: &mut ModeStep) -> Option<Edge> {
        let (toward, highest) = match step.last_handhold.filter(|hold| hold.is_edge()) {
            Some(hold) => (step.frame.inverse() * -hold.normal, step.to_place(hold.point).y + step.size.radius),
            None if *self.enabled => (step.heading, *self.max_height),
            None => return None,
        };
        let reach = *self.reach + flat(step.velocity).norm() * ANTICIPATION;
        step.find_edge(Vec3::zeros(), toward, reach, step.size.step_offset..=highest)
    }

    fn begin(&self, step: &mut ModeStep) -> Option<Memory> {
        let (edge, radius, velocity) = (self.find_edge(step)?, step.size.radius, flat(step.velocity));
        let may_vault = *self.vault
            && velocity.norm() > RUNNING * step.settings.walk_speed
            && edge.point.y <= WAIST * step.size.height;
        let over =
            may_vault.then(|| thickness(step, &edge)).flatten().and_then(|it| plan(step, &edge, it + radius / 2.0));
        let (way, is_low) = over.or_else(|| {
            let depth = if has_top(step, &edge, LANDING * radius) { LANDING * radius } else { radius / 4.0 };
            plan(step, &edge, depth).or_else(|| plan(step, &edge, radius / 4.0))
        })?;
        let climbing = *self.duration * lerp(QUICKEST, 1.0, (edge.point.y / *self.max_height).min(1.0));
        Some(Memory {
            anchor: step.anchor(edge.collider, edge.point, edge.normal),
            edge: edge.point,
            normal: edge.normal,
            way,
            is_low,
            progress: 0.0,
            duration: if over.is_some() { length(&way) / velocity.norm() } else { climbing },
            vault: over.map(|_| velocity),
        })
    }
}

impl Memory {
    fn distance(&self) -> f32 {
        length(&self.way)
            * if self.vault.is_some() { self.progress } else { (self.progress + ease(self.progress)) / 2.0 }
    }

    fn target(&self) -> Vec3 {
        self.edge + yaw_rotation(yaw_of(self.normal)) * along(&self.way, self.distance())
    }
}

impl Mode for Mantle {
    fn name(&self) -> &'static str {
        "mantle"
    }

    fn priority(&self) -> i32 {
        16
    }

    fn claims_jump(&mut self, step: &mut ModeStep) -> bool {
        self.begin(step).is_some()
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        let Some(memory) = step.intent.buttons.has(Action::Jump).then(|| self.begin(step)).flatten() else {
            return false;
        };
        *self.memory = memory;
        step.play_sound(&self.sound);
        true
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        let memory = &mut *self.memory;
        let Some((edge, normal)) = step.follow(&mut memory.anchor) else { return false };
        (memory.edge, memory.normal) = (edge, flat(normal).try_normalize(1e-3).unwrap_or(memory.normal));
        // Far behind its place, it has been stopped by something that came into the way.
        memory.progress < 1.0 && memory.target().norm() < step.size.radius
    }

    fn advance(&mut self, step: &mut ModeStep) {
        let memory = &mut *self.memory;
        memory.progress = (memory.progress + step.dt / memory.duration).min(1.0);
        step.velocity = (memory.target() - Vec3::y() * PRESS * memory.progress.floor()) / step.dt;
        step.is_low = memory.is_low;
        if memory.vault.is_none() {
            return show_pull_up(step, memory.edge, memory.normal);
        }
        let (gone, rising, whole) = (memory.distance(), length(&memory.way[..3]), length(&memory.way));
        let phase = VAULT_RISING * (gone / rising).min(1.0)
            + (1.0 - VAULT_RISING) * ((gone - rising) / (whole - rising)).max(0.0);
        hold_edge(step, memory.edge, memory.normal);
        (step.animation, step.animation_phase) = (Some("vault"), Some(phase));
    }

    fn end(&mut self, step: &mut ModeStep) {
        step.velocity = self.memory.vault.unwrap_or(step.target_velocity() / 2.0);
    }
}
