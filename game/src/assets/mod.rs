//! Loading scenes, prefabs and models.

mod downloads;
mod glb_loader;
mod inheritance;
mod origin;
mod prefab_loader;
mod upgrade;

pub(crate) use inheritance::from_prefab;
pub use inheritance::{restore_inherited_settings, DROPPED_SCRIPTS, IMPORTED_LEVEL};
pub use upgrade::upgrade_scripts;

pub(crate) use origin::{LevelKey, NodeState, Origin, Pose};
pub(crate) use upgrade::run_upgrades;

use crate::{platform::Sendable, tick::Unpacker, Conductor};
use fyrox::{
    asset::{manager::ResourceManager, Resource, TypedResourceData},
    core::{dyntype::DynTypeConstructorContainer, futures::executor::block_on, uuid::Uuid},
    engine::{Engine, SerializationContext},
    plugin::PluginContext,
    scene::{Scene, SceneLoader},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

const MODELS: [&str; 6] = ["glb", "gltf", "vrm", "fbx", "obj", "blend"];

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

pub(crate) fn install_loaders(resources: &ResourceManager) {
    glb_loader::install(resources);
    prefab_loader::install(resources);
}

/// From the project's root if it is in the project, so that a scene is one scene however it was named.
pub(crate) fn project_path(path: &Path) -> PathBuf {
    let inside = || Some(path.canonicalize().ok()?.strip_prefix(Path::new(".").canonicalize().ok()?).ok()?.to_owned());
    inside().unwrap_or_else(|| path.to_owned())
}

/// A resource that the project's registry lists, if it is of this type. In a browser it may still be loading.
pub(crate) fn by_uuid<T: TypedResourceData>(resources: &ResourceManager, uuid: Uuid) -> Option<Resource<T>> {
    let resource = resources.try_request::<T>(resources.uuid_to_resource_path(uuid)?)?;
    if cfg!(not(target_arch = "wasm32")) && resource.is_loading() {
        _ = block_on(resource.clone());
    }
    Some(resource)
}

/// Says where a text file has Git's conflict markers.
pub(crate) fn merge_conflict(path: &Path) -> Option<String> {
    let text = std::fs::read_to_string(path).ok()?;
    let line = text.lines().position(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>"))?;
    Some(format!(
        "{}, line {}: it is in a merge conflict; keep one side and remove the markers",
        path.display(),
        line + 1
    ))
}

impl Assets {
    /// Waits for a scene and all that it uses. The scene remembers its file, so that it can be restarted.
    pub fn scene(&self, path: &Path) -> Result<Scene, String> {
        block_on(self.load_scene(path))
    }

    /// As `scene`, without blocking, which a browser cannot.
    pub async fn load_scene(&self, path: &Path) -> Result<Scene, String> {
        if cfg!(not(target_arch = "wasm32")) && !path.is_file() {
            return Err(format!("{}: there is no such file; give its path from the project's root", path.display()));
        }
        if path.extension().is_some_and(|own| MODELS.iter().any(|model| own.eq_ignore_ascii_case(model))) {
            let cure = "make a prefab of a character with `editor rig`, or put a model in a scene in the editor";
            return Err(format!("{}: it is a model, not a scene or prefab; {cure}", path.display()));
        }
        merge_conflict(path).map_or(Ok(()), Err)?;
        let missing = downloads::forget_failures(&self.resources);
        let io = self.resources.resource_io();
        let loading = SceneLoader::from_file(
            path,
            io.as_ref(),
            self.serialization.clone(),
            self.dyn_types.clone(),
            self.resources.clone(),
        );
        let (loader, _) = loading
            .await
            .map_err(|error| format!("{}: it is no scene, or is cut short or damaged ({error})", path.display()))?;
        let mut scene = loader.finish().await;
        if let Some(file) = downloads::new_failure(&self.resources, &missing).await {
            return Err(format!("{}: {} could not be downloaded", path.display(), file.display()));
        }
        let root = scene.graph.get_root();
        upgrade_scripts(&mut scene.graph, root, &self.resources);
        let (origin, conductor) = (Origin::of(&scene.graph), Conductor::of(&mut scene));
        conductor.set_scene_file(&project_path(path), origin.nodes.iter().map(|node| node.handle));
        *conductor.store_mut().get_mut() = origin;
        Ok(scene)
    }

    pub(crate) fn unpacker(&self) -> Unpacker {
        let whole = Sendable(self.clone());
        Unpacker(Arc::new(move |visitor| {
            // Naming a field of it here would capture just that field.
            let whole = &whole;
            let assets = &whole.0;
            visitor.blackboard.register(assets.serialization.clone());
            visitor.blackboard.register(assets.dyn_types.clone());
            visitor.blackboard.register(Arc::new(assets.resources.clone()));
        }))
    }
}
