use crate::{restore_inherited_settings, Conductor};
use fyrox::{
    asset::manager::ResourceManager,
    core::{dyntype::DynTypeConstructorContainer, futures::executor::block_on},
    engine::{Engine, SerializationContext},
    plugin::PluginContext,
    scene::{Scene, SceneLoader},
};
use std::{path::Path, sync::Arc};

/// What loading a scene needs from the engine.
#[derive(Clone)]
#[non_exhaustive]
pub struct Assets {
    pub resources: ResourceManager,
    pub serialization: Arc<SerializationContext>,
    dyn_types: Arc<DynTypeConstructorContainer>,
}

impl From<&Engine> for Assets {
    fn from(engine: &Engine) -> Self {
        Self {
            resources: engine.resource_manager.clone(),
            serialization: engine.serialization_context.clone(),
            dyn_types: engine.dyn_type_constructors.clone(),
        }
    }
}

impl From<&PluginContext<'_, '_>> for Assets {
    fn from(context: &PluginContext) -> Self {
        Self {
            resources: context.resource_manager.clone(),
            serialization: context.serialization_context.clone(),
            dyn_types: context.dyn_type_constructors.clone(),
        }
    }
}

impl Assets {
    /// Waits for a scene and all that it uses. The scene remembers its file, so that it can be restarted.
    pub fn scene(&self, path: &Path) -> Result<Scene, String> {
        if !path.is_file() {
            return Err(format!("{}: there is no such file; give its path from the project's root", path.display()));
        }
        let io = self.resources.resource_io();
        let loading = SceneLoader::from_file(
            path,
            io.as_ref(),
            self.serialization.clone(),
            self.dyn_types.clone(),
            self.resources.clone(),
        );
        let (loader, _) = block_on(loading).map_err(|error| format!("{}: it is no scene: {error}", path.display()))?;
        let mut scene = block_on(loader.finish());
        let root = scene.graph.get_root();
        restore_inherited_settings(&mut scene.graph, root);
        Conductor::of(&mut scene).set_scene_file(path);
        Ok(scene)
    }
}
