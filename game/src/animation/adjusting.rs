//! What is done to the drawn pose after the clips have played, in order.

use super::{
    climbing::Climbing, feet::Footing, pose::Pose, posture::Posture, pull::held_line, rig::Rig,
    secondary::SecondaryMotion, torso::Weights,
};
use crate::{
    character::PlayerMovement,
    combat::{Gun, GunController},
    prelude::*,
    support::smoothing::ease,
};

pub(super) struct Adjusting<'a> {
    pub secondary: &'a SecondaryMotion,
    pub pose: &'a Pose,
    /// The node that the model stands on.
    pub stand: Handle<Node>,
    pub upper: Weights,
    /// How much of the lean and the look shows: none under a script's clip for the whole body, or far off.
    pub sway: f32,
    pub footing: Option<Footing>,
    pub plant_feet: bool,
    /// Whether it is animated in every tick, and no script's clip has the whole body. A plant lasts just a few ticks.
    pub is_detailed: bool,
}

impl Adjusting<'_> {
    pub fn apply(&self, rig: &mut Rig, climbing: &mut Climbing, tick: &mut Tick) {
        let Some(movement) = tick.sibling::<PlayerMovement>() else { return };
        let Self { secondary, pose, stand, ref upper, .. } = *self;
        let facing = tick.scene.graph.world_rotation(stand);
        let is_detailed = self.is_detailed && tick.scene.graph[stand].visibility();
        let handhold = held_line(tick, movement);

        let gun = tick.sibling::<GunController>().and_then(GunController::held_gun).unwrap_or_default();
        let graph = &mut tick.scene.graph;
        if let Some(torso) = &rig.torso {
            torso.set_hips(graph, facing, upper, pose.base.twist, pose.sway.dive());
        }
        if let Some(feet) = &mut rig.feet {
            let (lean, sink) = (pose.sway.lean() * *secondary.lean * self.sway, pose.sway.sink() * self.sway);
            let (behind, lowered) = Posture { feet: pose.stepping.feet.map(|foot| foot.scaled(self.sway)), lean, sink }
                .apply(graph, stand, feet.hips, feet.legs());
            if let Some(torso) = &rig.torso {
                torso.twist_chest(graph, facing, -behind);
            }
            feet.plant(tick, stand, self.footing.filter(|_| is_detailed && self.plant_feet), pose.sway.drop, lowered);
        }
        let graph = &mut tick.scene.graph;
        let legs = rig.feet.as_ref().map(|feet| (feet.hips, feet.legs()));
        climbing.apply(graph, handhold, rig.arms, legs, facing * pose.pull.shift, tick.dt);
        if let Some(torso) = &rig.torso {
            let view = torso.aim(graph, facing, pose.view, upper);
            torso.true_barrel(graph, facing * view.direction(), gun, rig.arms, upper);
        }
        if let Some(head) = &rig.head {
            head.look(graph, facing, pose.sway.look() * self.sway);
        }
        let grip = graph.script::<Gun>(gun).map(|gun| *gun.off_hand).filter(|grip| graph.is_within(*grip, stand));
        if let Some((hand, grip)) = rig.off_hand.as_ref().zip(grip) {
            hand.hold(graph, grip, ease(upper.grip_weight));
        }
        rig.skeleton.keep(graph);
    }
}
