//! When the capsule is low.

use super::body::CharacterBody;
use crate::{collision::Collision, prelude::*};

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(super) struct CrouchMemory {
    /// A jump has stood the character up although crouch is still held.
    stood_by_jump: bool,
}

impl CrouchMemory {
    pub fn wants_crouch(&mut self, held: bool, running: bool, jumped: bool, grounded: bool) -> bool {
        self.stood_by_jump = held && (jumped || self.stood_by_jump && !grounded);
        held && !running && !self.stood_by_jump
    }
}

/// Whether a low character must stay low for want of headroom.
pub(super) fn is_pinned(tick: &mut Tick) -> bool {
    let graph = &tick.scene.graph;
    let Some(body) = graph.script::<CharacterBody>(tick.node).filter(|body| body.is_crouched()) else { return false };
    let (motor, mut nearby) = tick.store.get_mut::<Collision>().around(graph, body.filter(tick.node));
    !motor.fits((body.feet() + body.carried()).into(), &body.capsule(false), &mut nearby)
}
