use crate::{assert_near, harness::*};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{
        collider::{Collider, ColliderShape},
        rigidbody::RigidBodyType,
    },
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use surefoot::{
    combat::{Checkpoint, Damage, Respawn},
    Event,
};

#[test]
fn death_locks_input_and_respawns_at_the_start_and_then_at_the_last_checkpoint() {
    for (rig, rate) in sweep(&RIGS) {
        let mut play = Play::prepared(rig, rate, json!({}), |scene, _| {
            let (body, sensor) =
                add_body(&mut scene.graph, RigidBodyType::Static, [-8.0, 0.0, 0.0], ColliderShape::ball(1.0));
            scene.graph[sensor].cast_mut::<Collider>().unwrap().set_is_sensor(true);
            scene.graph[body].add_script(Checkpoint::default());
        });
        let delay = *play.script::<Respawn>().delay;
        for (dies_at, comes_back_at) in [(-3.0, 0.0), (-12.0, -8.0)] {
            play.hold(RIGHT, &[]).until(|row| row.position().x < dies_at);
            play.tap(STILL, Crouch);
            assert_eq!(play.tap(RIGHT, DebugKill).events("death").count(), 1);
            let dead = play.hold(RIGHT, &[Jump, Fire]).run(1.0);
            assert!(
                count(&dead, "jump") + count(&dead, "shot") + count(&dead, "swing") == 0
                    && dead.last().unwrap().speed() < 0.01
            );
            assert_near!(1.0 + play.hold(STILL, &[]).until(|row| row["health"] == 100.0), delay, 1.5 * play.dt);
            let back = play.after(0.5);
            assert_near!(back.position().x, comes_back_at, 0.01, "{rig}");
            assert_eq!(back["animation"]["state"], "idle");
        }
    }
}

/// Hurts whoever damages it, and notes what it hears.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7e1c52aa-6a3d-4b7e-8d11-0c9f4e5b2a78")]
struct Thorns {
    heard: Vec<String>,
}

impl ScriptTrait for Thorns {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Damage>(ctx.handle);
        ctx.message_dispatcher.subscribe_to::<Event>(ctx.handle);
        Ok(())
    }

    fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
        if let Some(damage) = message.downcast_ref::<Damage>() {
            ctx.message_sender.send_to_target(damage.attacker, Damage::new(1000.0, ctx.handle));
        } else if let Some(event) = message.downcast_ref::<Event>() {
            self.heard.extend(format!("{event:?}").split(' ').next().map(str::to_owned));
        }
        Ok(())
    }
}

#[test]
fn a_users_script_receives_and_sends_the_messages() {
    let mut bush = Handle::NONE;
    let mut play = Play::prepared("first_person", 60.0, json!({}), |scene, _| {
        bush = add_body(&mut scene.graph, RigidBodyType::Static, [0.0, 1.5, 9.0], ColliderShape::ball(2.0)).0;
        scene.graph[bush].add_script(Thorns::default());
    });
    play.hold(AHEAD, &[]).until(|row| row.events("footstep").count() > 0);
    play.tap(STILL, Fire);
    play.tick();
    assert_eq!(play.graph().try_get_script_of::<Thorns>(bush).unwrap().heard, ["Footstep", "Shot", "Damage", "Death"]);
}
