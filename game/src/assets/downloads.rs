//! Keeps a scene from opening with parts missing when a download has failed. Only a browser downloads.

use fyrox::asset::{manager::ResourceManager, untyped::UntypedResource};
use std::path::PathBuf;

const HAS_DOWNLOADS: bool = cfg!(target_arch = "wasm32");

fn failed_files(resources: &ResourceManager) -> Vec<PathBuf> {
    let all = resources.state().resources();
    all.iter().filter(|it| it.is_failed_to_load()).filter_map(|it| resources.state().resource_path(it)).collect()
}

/// The engine keeps a failure, and the prefabs that were put together round the gap. This has them downloaded afresh.
/// It returns the failed files that something still holds.
pub(crate) fn forget_failures(resources: &ResourceManager) -> Vec<PathBuf> {
    if !HAS_DOWNLOADS || failed_files(resources).is_empty() {
        return Vec::new();
    }
    // A prefab's model is unused only once the prefab has gone.
    loop {
        let mut state = resources.state();
        let before = state.len();
        state.destroy_unused_resources();
        if state.len() == before {
            break;
        }
    }
    failed_files(resources)
}

/// Waits for every download, and returns a file that has failed and is not among those `known` to.
pub(crate) async fn new_failure(resources: &ResourceManager, known: &[PathBuf]) -> Option<PathBuf> {
    if !HAS_DOWNLOADS {
        return None;
    }
    // A scene waits for its materials, but not for their textures.
    let pending = || resources.state().resources().into_iter().find(UntypedResource::is_loading);
    while let Some(resource) = pending() {
        _ = resource.await;
    }
    failed_files(resources).into_iter().find(|file| !known.contains(file))
}
