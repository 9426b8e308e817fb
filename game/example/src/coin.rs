//! A pickup, from a stage, a query, a sound, a notice and a clip.

use fyrox::{
    core::{
        algebra::UnitQuaternion, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::sound::SoundBufferResource,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    animation::{CharacterAnimator, Clip},
    state,
    tick::{run_before_drawing, run_in_stage, Frame, SceneState, Stage, Tick},
};

/// The player takes a coin within this many metres.
const REACH: f32 = 0.5;
/// How fast it turns, in radians a second.
const SPIN: f32 = 3.0;

/// How many have been taken. A scene has one, which is carried to the next and kept in saves.
#[derive(Default)]
pub struct Purse(pub u32);

impl SceneState for Purse {
    const SAVED_AS: Option<&'static str> = Some("example.purse");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.0.visit("Coins", visitor)
    }

    fn outlives_scene(&mut self) -> bool {
        true
    }
}

#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3b7c1e52-8a04-4c6d-b1f9-5d2e7a90c412")]
#[visit(optional)]
pub struct Coin {
    /// Played when it is taken.
    pub sound: InheritableVariable<Option<SoundBufferResource>>,
    #[reflect(hidden)]
    angle: f32,
}

state!(Coin { angle: f32 });

impl Coin {
    fn tick(&mut self, tick: &mut Tick) {
        self.angle += SPIN * tick.dt;
        let place = tick.scene.graph[tick.node].global_position();
        let player = tick.player();
        let is_touched = tick.overlap_ball(place, REACH).iter().any(|hit| hit.victim == player);
        if !is_touched {
            return;
        }
        let purse = tick.store.get_mut::<Purse>();
        purse.0 += 1;
        let notice = format!("Coins: {}", purse.0);
        tick.show_notice(notice);
        tick.play_sound(&self.sound, place, 1.0);
        if let Ok(animator) = tick.scene.graph.try_get_script_of_mut::<CharacterAnimator>(player) {
            animator.play(Clip::new("wave"));
        }
        tick.scene.graph.remove_node(tick.node);
    }

    /// Frames fall between ticks, so it turns smoothly on any display.
    fn draw(&mut self, frame: &mut Frame) {
        let rotation = UnitQuaternion::from_euler_angles(0.0, self.angle + SPIN * frame.dt * frame.blend, 0.0);
        frame.graph[frame.node].local_transform_mut().set_rotation(rotation);
        frame.refresh(frame.node);
    }
}

impl ScriptTrait for Coin {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, Stage::World, Self::tick);
        run_before_drawing(ctx, Self::draw);
        Ok(())
    }
}
