use crate::{
    animation::{BoneNames, CharacterAnimator, CrowdRenderer, Impostor, SecondaryMotion, StateNames},
    character::{
        CharacterBody, Climb, DropThrough, Facing, Hang, Jetpack, Mantle, PlayerController, PlayerMovement, Roll,
        Slide, SpeedProfile, Swim, WallJump,
    },
    combat::{
        Checkpoint, Explosive, FirstPersonMotion, Gun, GunController, HitBox, Loadout, MeleeController, MeleeWeapon,
        Projectile, Respawn, Spread, Stats,
    },
    enemy::{Navigator, Senses, Soldier, Zombie},
    glb_loader,
    hud::{Crosshair, CrosshairRow, CrosshairStyle, DebugOverlay, Hud, Layouts},
    input,
    level::{Challenge, Goal, LocalPlayers},
    menu::{Level, PauseMenu},
    prelude::*,
    restore_inherited_settings,
    save::{change_scene, Saves},
    sound::{Footsteps, Surface},
    tick::ReusedSlots,
    volumes::{Buoyancy, GravityVolume, Ladder, OneWayFloor, Traction, Volume, Water},
    world::{
        Dropping, KillVolume, MovingPlatform, OnPin, Pickup, PlatformStop, RigPad, Spawner, Teleport, Usable,
        WeaponPickup, Zone, ZoneMap,
    },
    Assets, CameraRig,
};
use fyrox::{
    event::Event as OsEvent,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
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
        glb_loader::install(context.resource_manager);
        context.serialization_context.node_constructors.add::<CrowdRenderer>();
        let scripts = &context.serialization_context.script_constructors;
        scripts
            .add::<Buoyancy>("Buoyancy")
            .add::<CameraRig>("CameraRig")
            .add::<Challenge>("Challenge")
            .add::<CharacterAnimator>("CharacterAnimator")
            .add::<CharacterBody>("CharacterBody")
            .add::<Checkpoint>("Checkpoint")
            .add::<Conductor>("Conductor")
            .add::<Crosshair>("Crosshair")
            .add::<DebugOverlay>("DebugOverlay")
            .add::<Explosive>("Explosive")
            .add::<Footsteps>("Footsteps")
            .add::<Goal>("Goal")
            .add::<GravityVolume>("GravityVolume")
            .add::<Gun>("Gun")
            .add::<GunController>("GunController")
            .add::<HitBox>("HitBox")
            .add::<Hud>("Hud")
            .add::<Impostor>("Impostor")
            .add::<KillVolume>("KillVolume")
            .add::<Ladder>("Ladder")
            .add::<Loadout>("Loadout")
            .add::<LocalPlayers>("LocalPlayers")
            .add::<MeleeController>("MeleeController")
            .add::<MeleeWeapon>("MeleeWeapon")
            .add::<MovingPlatform>("MovingPlatform")
            .add::<Navigator>("Navigator")
            .add::<OneWayFloor>("OneWayFloor")
            .add::<PauseMenu>("PauseMenu")
            .add::<Pickup>("Pickup")
            .add::<PlayerController>("PlayerController")
            .add::<PlayerMovement>("PlayerMovement")
            .add::<Projectile>("Projectile")
            .add::<Respawn>("Respawn")
            .add::<RigPad>("RigPad")
            .add::<Senses>("Senses")
            .add::<Soldier>("Soldier")
            .add::<Spawner>("Spawner")
            .add::<Stats>("Stats")
            .add::<Surface>("Surface")
            .add::<Teleport>("Teleport")
            .add::<Traction>("Traction")
            .add::<Usable>("Usable")
            .add::<Water>("Water")
            .add::<WeaponPickup>("WeaponPickup")
            .add::<Zombie>("Zombie")
            .add::<Zone>("Zone")
            .add::<ZoneMap>("ZoneMap");
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_enum::<CrosshairStyle, _>();
        editors.register_inheritable_enum::<Facing, _>();
        editors.register_inheritable_enum::<OnPin, _>();
        editors.register_inheritable_enum::<SpeedProfile, _>();
        editors.register_inheritable_inspectable::<BoneNames>();
        editors.register_inheritable_inspectable::<Climb>();
        editors.register_inheritable_inspectable::<CrosshairRow>();
        editors.register_inheritable_inspectable::<DropThrough>();
        editors.register_inheritable_inspectable::<FirstPersonMotion>();
        editors.register_inheritable_inspectable::<Hang>();
        editors.register_inheritable_inspectable::<Jetpack>();
        editors.register_inheritable_inspectable::<Mantle>();
        editors.register_inheritable_inspectable::<Roll>();
        editors.register_inheritable_inspectable::<SecondaryMotion>();
        editors.register_inheritable_inspectable::<Slide>();
        editors.register_inheritable_inspectable::<Spread>();
        editors.register_inheritable_inspectable::<StateNames>();
        editors.register_inheritable_inspectable::<Surface>();
        editors.register_inheritable_inspectable::<Swim>();
        editors.register_inheritable_inspectable::<Volume>();
        editors.register_inheritable_inspectable::<WallJump>();
        editors.register_inheritable_inspectable::<Level>();
        editors.register_inheritable_vec_collection::<Level>();
        editors.register_inheritable_inspectable::<PlatformStop>();
        editors.register_inheritable_vec_collection::<PlatformStop>();
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if context.scenes.iter_mut().filter_map(Conductor::find).any(|conductor| conductor.wants_to_quit()) {
            context.loop_controller.exit();
        }
        self.known.retain(|scene| context.scenes.is_valid_handle(*scene));
        for (handle, scene) in context.scenes.pair_iter_mut() {
            if !self.known.contains(&handle) {
                self.known.push(handle);
                let root = scene.graph.get_root();
                // One that is ready has come from a save, and its scripts are in mid-play.
                if !Conductor::find(scene).is_some_and(|conductor| conductor.is_ready()) {
                    restore_inherited_settings(&mut scene.graph, root);
                }
                let has_player = scene.graph.find_first_by_script::<PlayerController>(root).is_some();
                if has_player {
                    let store = Conductor::of(scene).store_mut();
                    store.get_mut::<Dropping>();
                    store.get_mut::<Layouts>();
                    store.get_mut::<ReusedSlots>();
                    Saves::begin(store);
                }
                if has_player && !Conductor::of(scene).can_restart() {
                    Conductor::keep_for_restart(scene);
                }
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

    /// Scripts get no events while their scene loads, and a key released then would stay down.
    fn on_os_event(&mut self, event: &OsEvent<()>, context: PluginContext) -> GameResult {
        let Some(event) = input::window::device_event(event) else { return Ok(()) };
        for conductor in context.scenes.iter_mut().filter_map(Conductor::find) {
            conductor.store_mut().get_mut::<input::Seats>().hear_window(event);
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        for scene in context.scenes.iter_mut() {
            let Some((screen, _)) = Conductor::find(scene).map(|it| it.screen(context.graphics_context)) else {
                continue;
            };
            Conductor::draw(scene, *context.lag / context.dt, context.dt, screen);
        }
        Ok(())
    }
}
