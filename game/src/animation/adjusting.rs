//! What is done to the pose after the clips have played, in order.

use super::{
    base::BaseMemory, climbing::Climbing, posture::Posture, rig::Rig, secondary::SecondaryMotion, torso::Weights,
};
use crate::{
    character::{CharacterBody, Facing, PlayerMovement, Stance, View},
    combat::{Gun, GunController, MeleeController},
    prelude::*,
    smoothing::ease,
};

pub(super) struct Adjusting<'a> {
    pub secondary: &'a SecondaryMotion,
    pub base: &'a BaseMemory,
    pub upper: &'a Weights,
    pub plant_feet: bool,
    /// Whether it is animated in every tick, and no script's clip has the whole body. A plant lasts just a few ticks.
    pub is_detailed: bool,
}

impl Adjusting<'_> {
    pub fn apply(&self, rig: &mut Rig, posture: &mut Posture, climbing: &mut Climbing, tick: &mut Tick) {
        let Some((body, movement)) = tick.sibling::<CharacterBody>().zip(tick.sibling::<PlayerMovement>()) else {
            return;
        };
        let Self { secondary, base, upper, .. } = *self;
        let character =
            Some(*body.visual).filter(|visual| tick.scene.graph.is_valid_handle(*visual)).unwrap_or(tick.node);
        let facing = tick.scene.graph.world_rotation(character);
        let is_detailed = self.is_detailed && tick.scene.graph[character].visibility();
        let footing = base.footing().filter(|_| is_detailed);
        let view = View { yaw: movement.intent().view.yaw - body.yaw(), ..movement.intent().view };
        // Aiming turns the whole spine, and a side view is not the character's own.
        let looks = is_detailed && !base.needs_arms() && upper.aim_weight < 0.5 && *movement.facing != Facing::SideView;

        let steps = is_detailed && base.is_still() && *secondary.step_round && !body.was_put();
        posture.stepping.advance(steps.then(|| body.yaw()), body.turned(), tick.dt);
        base.jolt.into_iter().filter(|_| is_detailed).for_each(|speed| posture.land(speed));
        posture.follow(body.own_velocity(), footing.is_some(), facing * Vec3::y(), tick.dt);
        let swims = (movement.stance(body) == Stance::Swimming).then(|| body.in_frame(body.own_velocity()));
        let swings = tick.sibling().and_then(MeleeController::swing).is_some();
        let (dive, handhold) = (posture.dive(swims, tick.dt), movement.handhold().filter(|_| !swings));

        let gun = tick.sibling::<GunController>().and_then(GunController::held_gun).unwrap_or_default();
        let (graph, is_busy) = (&mut tick.scene.graph, upper.weight + upper.carry_weight > 0.0);
        if let Some(torso) = &rig.torso {
            if is_busy {
                torso.steady(graph, facing, upper);
            }
            torso.twist_legs(graph, facing, base.twist);
            if dive != 0.0 {
                graph.turn(torso.hips, facing * View { yaw: 0.0, pitch: dive }.rotation() * facing.inverse());
            }
        }
        if let Some(feet) = &mut rig.feet {
            let behind = posture.apply(graph, character, feet.hips, feet.legs(), *secondary.lean);
            rig.torso.iter().filter(|_| behind != 0.0).for_each(|torso| torso.twist_chest(graph, facing, -behind));
            feet.plant(tick, character, footing.filter(|_| self.plant_feet));
        }
        let graph = &mut tick.scene.graph;
        climbing.apply(graph, handhold, rig.arms, rig.feet.as_ref().map(|feet| (feet.hips, feet.legs())), tick.dt);
        if let Some(torso) = rig.torso.as_ref().filter(|_| is_busy) {
            torso.aim(graph, facing, view, gun, upper);
        }
        if let Some(head) = &mut rig.head {
            head.look(graph, facing, (looks && *secondary.head_look).then_some(view), tick.dt);
        }
        let grip = graph.script::<Gun>(gun).map(|gun| *gun.off_hand).filter(|grip| graph.is_within(*grip, character));
        if let Some((hand, grip)) = rig.off_hand.as_ref().zip(grip) {
            hand.hold(graph, grip, ease(upper.grip_weight));
        }
        rig.skeleton.keep(graph);
    }
}
