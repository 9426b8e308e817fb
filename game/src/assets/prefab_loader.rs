//! Loads a prefab as the engine does, and upgrades its scripts before any instance inherits from them.

use super::upgrade::upgrade_scripts;
use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedImportOptionsLoaderFuture, BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        options::BaseImportOptions,
        state::LoadError,
    },
    core::uuid::Uuid,
    graph::NodeMapping,
    resource::model::{loader::ModelLoader, Model},
    scene::SceneLoader,
};
use std::{path::PathBuf, sync::Arc};

pub(super) fn install(resources: &ResourceManager) {
    let loaders = resources.state().loaders.clone();
    let mut loaders = loaders.lock();
    let Some(engine) = loaders.find::<ModelLoader>() else { return };
    let loader = Loader(ModelLoader {
        resource_manager: engine.resource_manager.clone(),
        serialization_context: engine.serialization_context.clone(),
        dyn_type_constructors: engine.dyn_type_constructors.clone(),
        default_import_options: engine.default_import_options.clone(),
    });
    loaders.try_replace::<ModelLoader, _>(loader);
}

struct Loader(ModelLoader);

impl ResourceLoader for Loader {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }

    fn is_native_extension(&self, extension: &str) -> bool {
        self.0.is_native_extension(extension)
    }

    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rgs")) {
            return self.0.load(path, io);
        }
        let ModelLoader { resource_manager, serialization_context, dyn_type_constructors, .. } = &self.0;
        let (resources, scripts, types) =
            (resource_manager.clone(), serialization_context.clone(), dyn_type_constructors.clone());
        Box::pin(async move {
            let loading = SceneLoader::from_file(&path, io.as_ref(), scripts, types, resources.clone());
            let (loader, _) = loading.await.map_err(LoadError::new)?;
            let mut scene = loader.finish().await;
            let root = scene.graph.get_root();
            upgrade_scripts(&mut scene.graph, root, &resources);
            Ok(LoaderPayload::new(Model::new(NodeMapping::UseHandles, scene)))
        })
    }

    fn try_load_import_settings(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedImportOptionsLoaderFuture {
        self.0.try_load_import_settings(path, io)
    }

    fn default_import_options(&self) -> Option<Box<dyn BaseImportOptions>> {
        ResourceLoader::default_import_options(&self.0)
    }
}
