use crate::character::{Mode, ModeStep};

/// In the air, rising or falling.
pub(crate) struct Fall;

impl Mode for Fall {
    fn name(&self) -> &'static str {
        "fall"
    }

    fn priority(&self) -> i32 {
        0
    }

    fn allows_jump(&self) -> bool {
        true
    }

    fn try_start(&mut self, step: &mut ModeStep) -> bool {
        self.goes_on(step)
    }

    fn goes_on(&mut self, step: &mut ModeStep) -> bool {
        !step.is_grounded
    }

    fn advance(&mut self, step: &mut ModeStep) {
        step.steer(step.settings.air_control);
        step.fall(1.0);
    }
}
