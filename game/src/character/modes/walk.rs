use crate::character::{Mode, ModeStep};

/// On the ground: standing, walking, running and crouching.
pub(crate) struct Walk;

impl Mode for Walk {
    fn name(&self) -> &'static str {
        "walk"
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
        step.is_grounded
    }

    fn advance(&mut self, step: &mut ModeStep) {
        step.steer(1.0);
        step.fall(1.0);
    }
}
