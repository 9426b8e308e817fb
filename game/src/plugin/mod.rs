mod hot_reload;

pub use hot_reload::HotReload;

use crate::{
    animation::{self, CrowdRenderer},
    assets::{install_loaders, upgrade_scripts},
    batching,
    character::{self, PlayerController},
    combat, enemy,
    event::Wires,
    hud::{self, Layouts, LoadingScreen, OnlineHud, Rumbling},
    input, language, level, menu,
    prelude::*,
    registry::Registry,
    save::{change_scene, History, Saves},
    sound,
    tick::{Directory, ReusedSlots},
    volumes,
    world::{self, Dropping, Lifting},
    Assets,
};
use fyrox::{
    event::Event as OsEvent,
    graph::constructor::ConstructorProvider,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{error::GameResult, Plugin, PluginContext, PluginRegistrationContext},
    scene::node::constructor::NodeConstructor,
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

/// Starts what works for a scene with no script asking. A hot reload empties the store, so this is not done just once.
fn wake_services(scene: &mut Scene) {
    if Conductor::find(scene).is_none_or(|conductor| conductor.store().get::<History>().is_some()) {
        return;
    }
    let has_player = scene.graph.find_first_by_script::<PlayerController>(scene.graph.get_root()).is_some();
    Conductor::of(scene).input().is_playerless = !has_player;
    let store = Conductor::of(scene).store_mut();
    store.get_mut::<History>();
    store.get_mut::<Dropping>();
    store.get_mut::<Lifting>();
    store.get_mut::<Wires>();
    store.get_mut::<ReusedSlots>();
    store.get_mut::<OnlineHud>();
    store.get_mut::<LoadingScreen>();
    store.get_mut::<Rumbling>();
    store.get_mut::<Layouts>();
    Saves::begin(store);
}

/// The engine panics as it hot-reloads a node of the plugin's own type. Under another owner's name, the node stays with its old code.
fn add_node_type<T: ConstructorProvider<Node, Graph>>(context: &PluginRegistrationContext) {
    let constructor = NodeConstructor { assembly_name: "surefoot's renderers", ..T::constructor() };
    context.serialization_context.node_constructors.add_custom(<T as TypeUuidProvider>::type_uuid(), constructor);
}

impl Plugin for Surefoot {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        install_loaders(context.resource_manager);
        language::install_pictures();
        add_node_type::<CrowdRenderer>(&context);
        add_node_type::<batching::BatchRenderer>(&context);
        context.serialization_context.script_constructors.add::<Conductor>("Conductor").add::<Directory>("Directory");
        let kit = Registry::new(&context);
        character::registration::register(&kit);
        volumes::registration::register(&kit);
        combat::registration::register(&kit);
        enemy::registration::register(&kit);
        world::registration::register(&kit);
        animation::registration::register(&kit);
        hud::registration::register(&kit);
        sound::registration::register(&kit);
        level::registration::register(&kit);
        menu::registration::register(&kit);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        character::registration::add_editors(&editors);
        volumes::registration::add_editors(&editors);
        combat::registration::add_editors(&editors);
        world::registration::add_editors(&editors);
        animation::registration::add_editors(&editors);
        hud::registration::add_editors(&editors);
        sound::registration::add_editors(&editors);
        menu::registration::add_editors(&editors);
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        if context.scenes.iter_mut().filter_map(Conductor::find).any(|conductor| conductor.wants_to_quit()) {
            context.loop_controller.exit();
        }
        self.known.retain(|scene| context.scenes.is_valid_handle(*scene));
        for (handle, scene) in context.scenes.pair_iter_mut() {
            batching::end_frame(scene);
            if !self.known.contains(&handle) {
                self.known.push(handle);
                let root = scene.graph.get_root();
                // One that is ready has come from a save, and its scripts are in mid-play.
                if !Conductor::find(scene).is_some_and(|conductor| conductor.is_ready()) {
                    upgrade_scripts(&mut scene.graph, root, context.resource_manager);
                }
                let has_player = scene.graph.find_first_by_script::<PlayerController>(root).is_some();
                if has_player && !Conductor::of(scene).can_restart() {
                    Conductor::keep_for_restart(scene);
                }
            }
            wake_services(scene);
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
        for event in input::window::device_events(event) {
            for conductor in context.scenes.iter_mut().filter_map(Conductor::find) {
                conductor.store_mut().get_mut::<input::Seats>().hear_window(event);
            }
        }
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        for scene in context.scenes.iter_mut() {
            let Some((screen, _)) = Conductor::find(scene).map(|it| it.screen(context.graphics_context)) else {
                continue;
            };
            Conductor::draw(scene, *context.lag / context.dt, context.dt, screen);
            batching::begin_frame(scene);
            hud::draw_name_tags(scene, context.user_interfaces);
        }
        Ok(())
    }
}
