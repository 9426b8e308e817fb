use crate::{prelude::*, support::smoothing::ROUNDING};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Which of the wires to a relay must be on.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider,
)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4234")]
#[non_exhaustive]
pub enum Rule {
    /// Every one.
    #[default]
    All,
    /// At least one.
    Any,
    /// Not one.
    Not,
}

/// Turns its targets on by the wires that lead to it, and by the clock. With no wire it is a timer that starts with the
/// level. It answers once a tick, so wires may go round in a loop.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4235")]
#[visit(optional)]
#[non_exhaustive]
pub struct Relay {
    /// The nodes that it turns on and off.
    pub targets: Setting<Vec<Handle<Node>>>,
    /// Which of the wires that lead here must be on.
    pub rule: Setting<Rule>,
    /// How long it then waits before it comes on, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
    pub delay: Setting<f32>,
    /// How long it stays on, in seconds, whatever the wires do meanwhile. 0 is for as long as the rule holds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
    pub duration: Setting<f32>,
    /// Whether the delay and the duration come round again while the rule holds.
    pub repeats: Setting<bool>,
    /// On, the rule need hold only for a moment, and counts as holding from then on.
    pub once: Setting<bool>,
    /// Seconds since the rule came to hold.
    #[reflect(hidden)]
    time: Option<f64>,
    /// In this tick.
    #[visit(skip)]
    #[reflect(hidden)]
    has_answered: bool,
}

state!(Relay { time: Option<f64> });

impl Relay {
    pub fn is_on(&self) -> bool {
        let since = self.time.map_or(-1.0, |time| time + f64::from(ROUNDING) - f64::from(*self.delay));
        since >= 0.0 && (*self.duration == 0.0 || since < f64::from(*self.duration))
    }

    fn prepare(&mut self, tick: &mut Tick) {
        self.has_answered = false;
        tick.set_wires(self, &self.targets, self.is_on());
    }

    /// Has the relays that lead here answer first, so that the order of the nodes makes no false pulse.
    fn hear_earlier_relays(tick: &mut Tick) {
        let own = tick.node;
        for node in tick.wired_from() {
            let graph = &mut tick.scene.graph;
            let is_enabled = graph.lineage(node).all(|(_, it)| it.is_enabled());
            let Some(place) = graph.script_mut::<Self>(node).filter(|it| is_enabled && !it.has_answered) else {
                continue;
            };
            let mut relay = std::mem::replace(place, Self { has_answered: true, ..Default::default() });
            tick.node = node;
            relay.tick(tick);
            if let Some(place) = tick.sibling_mut::<Self>() {
                *place = relay;
            }
        }
        tick.node = own;
    }
}

impl Staged for Relay {
    /// After all sources have spoken.
    const STAGE: Stage = Stage::Platform;

    fn tick(&mut self, tick: &mut Tick) {
        if std::mem::replace(&mut self.has_answered, true) {
            return;
        }
        Self::hear_earlier_relays(tick);
        let inputs = tick.inputs();
        let holds = *self.once && self.time.is_some()
            || match *self.rule {
                Rule::All => inputs.on == inputs.count,
                Rule::Any => inputs.on > 0 || inputs.count == 0,
                Rule::Not => inputs.on == 0,
            };
        let round = f64::from(*self.delay) + f64::from(*self.duration);
        // An f32 would be seconds out after an hour of ticks.
        let time = self.time.map(|time| time + f64::from(tick.dt));
        let is_over = time.is_none_or(|time| *self.duration == 0.0 || time + f64::from(ROUNDING) >= round);
        self.time = match time {
            _ if is_over && !holds => None,
            None => Some(0.0),
            Some(time) if is_over && *self.repeats && *self.duration > 0.0 => Some((time - round).max(0.0) % round),
            Some(time) => Some(time.min(round)),
        };
        tick.set_wires(self, &self.targets, self.is_on());
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Prepare, Self::prepare);
    }
}

staged_script!(Relay);
