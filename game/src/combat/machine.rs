//! Finds a character's clips in a scene that is not playing, for checks and gizmos.

use crate::{prelude::*, registry::Reading};
use fyrox::scene::animation::{absm::AnimationBlendingStateMachine, AnimationPlayer};

/// A `CharacterAnimator`'s state machine and its clips.
pub(crate) fn machine_of(animator: Reading<'_>) -> Option<(&AnimationBlendingStateMachine, &AnimationPlayer)> {
    let machine = animator.target("machine")?.cast::<AnimationBlendingStateMachine>()?;
    Some((machine, animator.graph.try_get(machine.animation_player()).ok()?))
}
