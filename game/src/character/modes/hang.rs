use super::pull_up::{hold_edge, HANG_DEPTH, STAND_OFF};
use crate::{
    character::{Anchor, Edge, Mode, ModeStep},
    input::Action,
    prelude::*,
    support::nodes::{across, flat},
    support::smoothing::closing,
};

/// An edge is caught within this share of the body's height of where it would be held.
const CATCH: f32 = 0.15;
/// Seconds for the body to settle under the edge, and the fastest that it does, in metres a second.
const SETTLE_TIME: f32 = 0.05;
const SETTLE_SPEED: f32 = 6.0;
/// After letting go it catches nothing for this many seconds.
const RECOVERY: f32 = 0.35;
/// Less of the stick than this along the edge does not shimmy.
const DEAD_ZONE: f32 = 0.3;

/// Catching an edge while falling toward it with jump not held. The stick shimmies, jump climbs and crouch drops.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Hang {
    /// Whether this character can hang.
    pub enabled: Setting<bool>,
    /// How far from the body's side an edge is caught, in metres.
    #[reflect(min_value = 0.05, max_value = 5.0, step = 0.05)]
    pub reach: Setting<f32>,
    /// Speed along the edge, in metres a second.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub shimmy_speed: Setting<f32>,
    /// Played on catching it.
    pub sound: SoundSetting,
    #[reflect(hidden)]
    pub(in crate::character) memory: Saved<Memory>,
}

impl Default for Hang {
    fn default() -> Self {
        Self {
            enabled: false.into(),
            reach: 0.3.into(),
            shimmy_speed: 1.0.into(),
            sound: None.into(),
            memory: Default::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(in crate::character) struct Memory {
    anchor: Anchor,
    edge: Vec3,
    normal: Vec3,
    travel: f32,
    wait: f32,
}

/// Where the feet go under an edge.
fn under(step: &ModeStep, edge: Vec3, normal: Vec3) -> Vec3 {
    edge + normal * STAND_OFF * step.size.radius - Vec3::y() * HANG_DEPTH * step.size.height
}

impl Memory {
    fn hold(&mut self, step: &ModeStep, edge: &Edge) {
        (self.anchor, self.edge, self.normal) =
            (step.anchor(edge.collider, edge.point, edge.normal), edge.point, edge.normal);
    }

    /// Moves the hold by `shift`, if the edge goes on far enough for the leading hand.
    fn shimmy(&mut self, step: &mut ModeStep, shift: Vec3, reach: f32) -> Option<()> {
        let (radius, toward) = (step.size.radius, -self.normal);
        let heights = self.edge.y - radius..=self.edge.y + radius;
        step.find_edge(shift + shift.try_normalize(1e-6)? * radius, toward, reach, heights.clone())?;
        let edge = step.find_edge(shift, toward, reach, heights)?;
        self.travel += (edge.point - self.edge).dot(&Vec3::y().cross(&self.normal));
        self.hold(step, &edge);
        Some(())
    }
}

impl Mode for Hang {
    fn name(&self) -> &'static str {
        "hang"
    }

    fn priority(&self) -> i32 {
        12
    }

    fn prepare(&mut self, step: &mut ModeStep) {
        self.memory.wait -= step.dt;
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        let is_asked = *self.enabled && ![Action::Jump, Action::Crouch].iter().any(|it| step.intent.buttons.has(*it));
        // Something that floats it, or holds it already, has set a carrier.
        if !is_asked || step.is_grounded || step.velocity.y >= 0.0 || step.carrier.is_some() || self.memory.wait > 0.0 {
            return false;
        }
        let (depth, slack) = (HANG_DEPTH * step.size.height, CATCH * step.size.height);
        let heights = depth - slack..=depth + slack - step.velocity.y * step.dt;
        let edge = step.find_edge(Vec3::zeros(), step.heading, *self.reach, heights);
        let Some(edge) = edge.filter(|edge| step.fits(under(step, edge.point, edge.normal), false)) else {
            return false;
        };
        self.memory.hold(step, &edge);
        step.play_sound(&self.sound);
        true
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        let memory = &mut *self.memory;
        let Some((edge, normal)) = step.follow(&mut memory.anchor) else { return false };
        (memory.edge, memory.normal) = (edge, flat(normal).try_normalize(1e-3).unwrap_or(memory.normal));
        let is_torn_off = under(step, edge, memory.normal).norm() > step.size.height + *self.reach;
        !step.is_grounded && !step.intent.buttons.has(Action::Crouch) && !is_torn_off && normal.y.abs() < 0.7
    }

    fn advance(&mut self, step: &mut ModeStep) {
        let memory = &mut *self.memory;
        let along = Vec3::y().cross(&memory.normal);
        let push = Some(step.heading.dot(&along)).filter(|push| push.abs() > DEAD_ZONE).unwrap_or(0.0);
        let velocity = along * push * *self.shimmy_speed;
        let velocity = memory.shimmy(step, velocity * step.dt, *self.reach).map_or(Vec3::zeros(), |()| velocity);
        let gap = under(step, memory.edge, memory.normal);
        let gap = if velocity == Vec3::zeros() { gap } else { across(gap, along) };
        step.velocity = velocity + (gap * closing(SETTLE_TIME, step.dt) / step.dt).cap_magnitude(SETTLE_SPEED);
        let mut hold = hold_edge(step, memory.edge, memory.normal);
        hold.travel = memory.travel;
        (step.handhold, step.animation, step.is_low) = (Some(hold), Some("hang"), false);
    }

    fn end(&mut self, _step: &mut ModeStep) {
        self.memory.wait = RECOVERY;
    }
}
