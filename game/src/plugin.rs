use crate::{
    animation::{BoneNames, CharacterAnimator, StateNames},
    character::{CharacterBody, Facing, Jetpack, PlayerController, PlayerMovement, Roll, Slide, SpeedProfile},
    combat::{Checkpoint, Gun, GunController, HitBox, Loadout, MeleeController, MeleeWeapon, Respawn, Stats},
    enemy::Zombie,
    hud::{Crosshair, CrosshairRow, CrosshairStyle, Hud},
    prelude::*,
    sound::{Footsteps, Surface},
    tick::screen_size,
    CameraRig, Conductor,
};
use fyrox::{
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
};
use std::sync::Arc;

/// Registers the kit's scripts and their Inspector editors, and draws characters between ticks.
#[derive(Visit, Reflect, Debug, Default, Clone)]
#[non_exhaustive]
pub struct Surefoot {}

impl Plugin for Surefoot {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts
            .add::<CameraRig>("CameraRig")
            .add::<CharacterAnimator>("CharacterAnimator")
            .add::<CharacterBody>("CharacterBody")
            .add::<Checkpoint>("Checkpoint")
            .add::<Conductor>("Conductor")
            .add::<Crosshair>("Crosshair")
            .add::<Footsteps>("Footsteps")
            .add::<Gun>("Gun")
            .add::<GunController>("GunController")
            .add::<HitBox>("HitBox")
            .add::<Hud>("Hud")
            .add::<Loadout>("Loadout")
            .add::<MeleeController>("MeleeController")
            .add::<MeleeWeapon>("MeleeWeapon")
            .add::<PlayerController>("PlayerController")
            .add::<PlayerMovement>("PlayerMovement")
            .add::<Respawn>("Respawn")
            .add::<Stats>("Stats")
            .add::<Surface>("Surface")
            .add::<Zombie>("Zombie");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_enum::<CrosshairStyle, _>();
        editors.register_inheritable_enum::<Facing, _>();
        editors.register_inheritable_enum::<SpeedProfile, _>();
        editors.register_inheritable_inspectable::<BoneNames>();
        editors.register_inheritable_inspectable::<CrosshairRow>();
        editors.register_inheritable_inspectable::<Jetpack>();
        editors.register_inheritable_inspectable::<Roll>();
        editors.register_inheritable_inspectable::<Slide>();
        editors.register_inheritable_inspectable::<StateNames>();
        editors.register_inheritable_inspectable::<Surface>();
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let screen = screen_size(context.graphics_context);
        for scene in context.scenes.iter_mut() {
            Conductor::draw(scene, *context.lag / context.dt, context.dt, screen);
        }
        Ok(())
    }
}
