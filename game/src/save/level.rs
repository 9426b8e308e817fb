//! A server's game as a client is sent it: a save, and checksums of the files that it is built on.

use super::file::Save;
use crate::{prelude::*, tick::Packed, world::SceneChange, Assets};
use fyrox::core::{futures::executor::block_on, uuid::Uuid};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

#[derive(Serialize, Deserialize)]
struct Level {
    scene: u32,
    prefabs: Vec<(Uuid, u32)>,
    save: Packed,
}

/// Git may have given a text file other line ends.
async fn checksum(file: &Path, assets: &Assets) -> Option<u32> {
    let mut bytes = assets.resources.resource_io().load_file(file).await.ok()?;
    bytes.retain(|byte| *byte != b'\r');
    Some(crc32fast::hash(&bytes))
}

/// Those of a server's files, which are read once for each scene.
#[derive(Default)]
struct Checksums(BTreeMap<PathBuf, Option<u32>>);

impl SceneState for Checksums {}

/// The whole game as it is, for a client that joins.
pub fn pack_level(scene: &mut Scene, assets: &Assets) -> Result<Vec<u8>, String> {
    let tops = scene.graph.linear_iter().filter(|node| node.is_resource_instance_root());
    let prefabs: BTreeSet<_> = tops.filter_map(|node| Some(node.resource()?.resource_uuid())).collect();
    let (save, conductor) = (Packed(Save::of(scene, assets)?.to_bytes()), Conductor::of(scene));
    let (file, Checksums(known)) = (conductor.scene_file().map(PathBuf::from), conductor.store_mut().get_mut());
    let mut sum = |file: PathBuf| *known.entry(file).or_insert_with_key(|file| block_on(checksum(file, assets)));
    let scene = file.and_then(&mut sum).unwrap_or(0);
    let prefab = |uuid| Some((uuid, sum(assets.resources.uuid_to_resource_path(uuid)?)?));
    let level = Level { scene, prefabs: prefabs.into_iter().filter_map(prefab).collect(), save };
    postcard::to_stdvec(&level).map_err(|error| error.to_string())
}

/// Its scene must be `trusted`, or under `data/`.
pub(super) async fn load_level(bytes: &[u8], trusted: &Path, assets: &Assets) -> Result<Scene, String> {
    let other = |file: &Path| format!("the host has other data; get the same copy of the game: {}", file.display());
    let mut level: Level = postcard::from_bytes(bytes).map_err(|_| "it is damaged")?;
    level.prefabs.sort_unstable();
    level.prefabs.dedup_by_key(|(uuid, _)| *uuid);
    for (uuid, sum) in level.prefabs {
        let file = assets.resources.uuid_to_resource_path(uuid).ok_or_else(|| other("a prefab".as_ref()))?;
        if checksum(&file, assets).await != Some(sum) {
            return Err(other(&file));
        }
    }
    let save = Save::from_bytes(&level.save.0)?;
    let mut scene = save.load_foreign(trusted, assets).await?;
    if let Some(file) = Conductor::of(&mut scene).scene_file().map(PathBuf::from) {
        if checksum(&file, assets).await != Some(level.scene) {
            return Err(other(&file));
        }
    }
    // The server's trips are its own, and one could lead to any file.
    *Conductor::of(&mut scene).store_mut().get_mut() = SceneChange::default();
    Ok(scene)
}
