use crate::{prelude::*, support::smoothing::ROUNDING};

/// What attacks, blocks and rolls are paid from. A character that has no such script does them for nothing.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4250")]
#[visit(optional)]
pub struct Stamina {
    /// Points when rested.
    #[reflect(min_value = 1.0, max_value = 100000.0, step = 5.0)]
    pub max_points: Setting<f32>,
    /// Points that come back in a second.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 5.0)]
    pub recovery_rate: Setting<f32>,
    /// The wait after spending any before they come back, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub recovery_delay: Setting<f32>,
    #[reflect(hidden)]
    spent: Saved<f32>,
    #[reflect(hidden)]
    wait: Saved<f32>,
}

state!(Stamina { spent: f32, wait: f32 });

impl Default for Stamina {
    fn default() -> Self {
        Self {
            max_points: 100.0.into(),
            recovery_rate: 40.0.into(),
            recovery_delay: 0.8.into(),
            spent: Default::default(),
            wait: Default::default(),
        }
    }
}

impl Stamina {
    /// What is left.
    pub fn points(&self) -> f32 {
        (*self.max_points - *self.spent).max(0.0)
    }

    /// Takes some points if there are so many, and returns whether there were. A negative number gives some back.
    pub fn spend(&mut self, points: f32) -> bool {
        let can_pay = points <= self.points() + ROUNDING;
        if can_pay {
            *self.spent = (*self.spent + points).max(0.0);
        }
        if can_pay && points > 0.0 {
            *self.wait = *self.recovery_delay;
        }
        can_pay
    }

    /// As `spend`, for a character that may have no stamina to mind. What costs more than it ever has takes all.
    pub(crate) fn pay(graph: &mut Graph, character: Handle<Node>, points: f32) -> bool {
        graph.script_mut::<Self>(character).is_none_or(|stamina| stamina.spend(points.min(*stamina.max_points)))
    }
}

impl Staged for Stamina {
    const STAGE: Stage = Stage::Prepare;

    fn tick(&mut self, tick: &mut Tick) {
        let rested = (tick.dt - *self.wait).max(0.0);
        *self.wait = (*self.wait - tick.dt).max(0.0);
        *self.spent = (self.spent.min(*self.max_points) - *self.recovery_rate * rested).max(0.0);
    }
}

staged_script!(Stamina);
