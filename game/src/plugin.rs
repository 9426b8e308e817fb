use crate::{
    animation::{BoneNames, CharacterAnimator, StateNames},
    character::{CharacterBody, Facing, Jetpack, PlayerController, PlayerMovement, Roll, Slide, SpeedProfile},
    combat::{Checkpoint, Gun, GunController, HitBox, Loadout, MeleeController, MeleeWeapon, Respawn, Stats},
    enemy::Zombie,
    hud::{Crosshair, CrosshairRow, CrosshairStyle, DebugOverlay, Hud},
    level::{Challenge, Goal},
    menu::{Level, PauseMenu},
    prelude::*,
    restore_inherited_settings,
    sound::{Footsteps, Surface},
    tick::screen_size,
    world::{
        change_scene, KillVolume, MovingPlatform, Pickup, PlatformStop, RigPad, Spawner, Teleport, Usable, Zone,
        ZoneMap,
    },
    Assets, CameraRig, Conductor,
};
use fyrox::{
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::Scene,
};
use std::sync::Arc;

/// Registers the kit's scripts and their Inspector editors, changes scenes, and draws characters between ticks.
#[derive(Visit, Reflect, Debug, Default, Clone)]
#[visit(optional)]
pub struct Surefoot {
    /// A scene that waits for its scripts and resources, so that physics does not start without them.
    #[reflect(hidden)]
    arriving: Handle<Scene>,
    /// The scenes that have been looked over since they were added.
    #[reflect(hidden)]
    known: Vec<Handle<Scene>>,
}

impl Plugin for Surefoot {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        let scripts = &context.serialization_context.script_constructors;
        scripts
            .add::<CameraRig>("CameraRig")
            .add::<Challenge>("Challenge")
            .add::<CharacterAnimator>("CharacterAnimator")
            .add::<CharacterBody>("CharacterBody")
            .add::<Checkpoint>("Checkpoint")
            .add::<Conductor>("Conductor")
            .add::<Crosshair>("Crosshair")
            .add::<DebugOverlay>("DebugOverlay")
            .add::<Footsteps>("Footsteps")
            .add::<Goal>("Goal")
            .add::<Gun>("Gun")
            .add::<GunController>("GunController")
            .add::<HitBox>("HitBox")
            .add::<Hud>("Hud")
            .add::<KillVolume>("KillVolume")
            .add::<Loadout>("Loadout")
            .add::<MeleeController>("MeleeController")
            .add::<MeleeWeapon>("MeleeWeapon")
            .add::<MovingPlatform>("MovingPlatform")
            .add::<PauseMenu>("PauseMenu")
            .add::<Pickup>("Pickup")
            .add::<PlayerController>("PlayerController")
            .add::<PlayerMovement>("PlayerMovement")
            .add::<Respawn>("Respawn")
            .add::<RigPad>("RigPad")
            .add::<Spawner>("Spawner")
            .add::<Stats>("Stats")
            .add::<Surface>("Surface")
            .add::<Teleport>("Teleport")
            .add::<Usable>("Usable")
            .add::<Zombie>("Zombie")
            .add::<Zone>("Zone")
            .add::<ZoneMap>("ZoneMap");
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
        editors.register_inheritable_inspectable::<Level>();
        editors.register_inheritable_vec_collection::<Level>();
        editors.register_inheritable_inspectable::<PlatformStop>();
        editors.register_inheritable_vec_collection::<PlatformStop>();
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if context.scenes.iter_mut().filter_map(Conductor::find).any(|conductor| conductor.shared().wants_to_quit) {
            context.loop_controller.exit();
        }
        self.known.retain(|scene| context.scenes.is_valid_handle(*scene));
        for (handle, scene) in context.scenes.pair_iter_mut() {
            if !self.known.contains(&handle) {
                self.known.push(handle);
                let root = scene.graph.get_root();
                restore_inherited_settings(&mut scene.graph, root);
            }
        }
        let assets = Assets::from(&*context);
        self.arriving = change_scene(context.scenes, &assets).unwrap_or(self.arriving);
        if let Ok(scene) = context.scenes.try_get_mut(self.arriving) {
            let scripted = context.script_processor.scripted_scenes.iter().any(|it| it.handle == self.arriving);
            let ready = scripted && context.resource_manager.state().get_wait_context().is_all_loaded();
            scene.enabled.set_value_silent(ready);
            if ready {
                self.arriving = Handle::NONE;
            }
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        let screen = screen_size(context.graphics_context);
        for scene in context.scenes.iter_mut() {
            Conductor::draw(scene, *context.lag / context.dt, context.dt, screen);
        }
        Ok(())
    }
}
