//! An enemy with no body, from `Senses` and a projectile.

use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        reflect::prelude::*,
        type_traits::prelude::*,
        variable::InheritableVariable,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    resource::model::ModelResource,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{
    combat::{is_alive, Launch},
    enemy::Senses,
    state,
    tick::{run_in_stage, Stage, Tick},
};

/// It fires once it has seen an enemy for this many seconds, and then this often.
const REACTION: f32 = 1.0;
const INTERVAL: f32 = 2.5;
/// In radians a second.
const TURN_SPEED: f32 = 3.0;

/// Turns to the enemy that the `Senses` beside it see, and fires. `Stats` beside it give it a team.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3b7c1e52-8a04-4c6d-b1f9-5d2e7a90c414")]
#[visit(optional)]
pub struct Turret {
    /// What it fires: a prefab with a `Projectile` on its root.
    pub projectile: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    cooldown: f32,
}

state!(Turret { cooldown: f32 });

impl Turret {
    fn tick(&mut self, tick: &mut Tick) {
        self.cooldown -= tick.dt;
        if !is_alive(&tick.scene.graph, tick.node) {
            return;
        }
        let Some(contact) = tick.sibling::<Senses>().and_then(Senses::contact) else { return };
        // A contact that is only heard or remembered has no such time.
        let Some(seen_for) = contact.seen_for else { return };

        let node = &mut tick.scene.graph[tick.node];
        let place = node.global_position();
        let rotation = **node.local_transform().rotation();
        let wanted = UnitQuaternion::face_towards(&(contact.aim - place), &Vector3::y());
        let share = (TURN_SPEED * tick.dt / rotation.angle_to(&wanted)).min(1.0);
        node.local_transform_mut().set_rotation(rotation.try_slerp(&wanted, share, 1e-6).unwrap_or(wanted));

        if share < 1.0 || seen_for < REACTION || self.cooldown > 0.0 {
            return;
        }
        if let Some(projectile) = self.projectile.as_ref() {
            self.cooldown = INTERVAL;
            let mut launch = Launch::new(place, contact.aim);
            launch.barrel = 0.7;
            tick.launch(projectile, launch);
        }
    }
}

impl ScriptTrait for Turret {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        run_in_stage(ctx, Stage::Weapon, Self::tick);
        Ok(())
    }
}
