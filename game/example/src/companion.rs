//! A friend who follows the player, from an intent and a `Navigator`.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    graph::SceneGraph,
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    character::{Intent, PlayerMovement},
    enemy::Navigator,
    input::Action,
    tick::{run_in_stage, Stage, Tick},
};

/// In metres: how near it keeps, and how far behind it is when it runs.
const HEEL: f32 = 2.5;
const LAGGING: f32 = 6.0;

/// Put it on a character that has a `Navigator`.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3b7c1e52-8a04-4c6d-b1f9-5d2e7a90c415")]
pub struct Companion;

impl Companion {
    fn tick(&mut self, tick: &mut Tick) {
        let graph = &tick.scene.graph;
        let player = tick.player();
        if !graph.is_valid_handle(player) {
            return;
        }
        let distance = graph[player].global_position().metric_distance(&graph[tick.node].global_position());
        let Some(navigator) = tick.sibling_mut::<Navigator>() else {
            tick.complain("Companion", "it cannot find its way; add a Navigator to this node");
            return;
        };
        navigator.follow(player, HEEL);
        // The navigator adds the stick, the view and any jump to this.
        if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
            let mut intent = Intent::default();
            intent.view = movement.intent().view;
            intent.buttons.set(Action::Run, distance > LAGGING);
            movement.set_intent(intent);
        }
    }
}

impl ScriptTrait for Companion {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, Stage::Control, Self::tick);
        Ok(())
    }
}
