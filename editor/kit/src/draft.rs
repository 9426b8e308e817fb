//! Loads assets for an import, and the new model before it has replaced anything.

use fyrox::{
    asset::{io::FsResourceIo, metadata::ResourceMetadata},
    core::{append_extension, futures::executor::block_on, log::Log, visitor::Visitor},
    resource::model::{Model, ModelResource},
    scene::Scene,
};
use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
};
use surefoot::Assets;

pub fn load(assets: &Assets, path: &Path) -> Result<ModelResource, String> {
    block_on(assets.resources.request::<Model>(path)).map_err(|error| error.to_string())
}

/// The engine warns of each new file as it gives it an id, and there is nothing to mend.
pub fn register(assets: &Assets) {
    Log::set_log_warning(false);
    assets.resources.update_or_load_registry();
    Log::set_log_warning(true);
}

/// Loads the new model from a draft, under the id that it will have. Also returns its `.meta` file.
pub fn try_out(assets: &Assets, glb: &[u8], model: &Path) -> Result<(ModelResource, Vec<u8>), Box<dyn Error>> {
    // The engine reads only what is in the project.
    let folder = tempfile::tempdir_in(".")?;
    let draft = Path::new(folder.path().file_name().unwrap_or_default()).join(model.file_name().unwrap_or_default());
    fs::write(&draft, glb)?;
    let metadata = metadata_of(model);
    metadata.save_sync(&meta_of(&draft), &FsResourceIo).map_err(|error| error.to_string())?;
    let loaded = load(assets, &draft);
    // The draft is in the registry's file by now.
    register(assets);
    let loaded = loaded?;
    loaded.header().uuid = metadata.resource_id;
    Ok((loaded, fs::read(meta_of(&draft))?))
}

pub fn meta_of(asset: &Path) -> PathBuf {
    append_extension(asset, ResourceMetadata::EXTENSION)
}

/// An asset's own, or else a new one.
pub fn metadata_of(asset: &Path) -> ResourceMetadata {
    block_on(ResourceMetadata::load_from_file_async(&meta_of(asset), &FsResourceIo))
        .unwrap_or_else(|_| ResourceMetadata::new_with_random_id())
}

/// The bytes of a `.meta` file, which the engine writes only to disk.
pub fn bytes_of(metadata: &ResourceMetadata) -> Result<Vec<u8>, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("draft.meta");
    metadata.save_sync(&file, &FsResourceIo).map_err(|error| error.to_string())?;
    Ok(fs::read(file)?)
}

pub fn text_of(scene: &mut Scene) -> Result<String, String> {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).map_err(|error| error.to_string())?;
    Ok(visitor.save_ascii_to_string())
}
