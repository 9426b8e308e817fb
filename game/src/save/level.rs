//! A server's game as a client is sent it: a save, and checksums of the files that it is built on.

use super::file::Save;
use crate::{prelude::*, tick::Packed, Assets};
use fyrox::core::{futures::executor::block_on, uuid::Uuid};
use std::{collections::BTreeSet, path::Path};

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

async fn scene_checksum(scene: &mut Scene, assets: &Assets) -> u32 {
    let Some(file) = Conductor::of(scene).scene_file().map(str::to_owned) else { return 0 };
    checksum(file.as_ref(), assets).await.unwrap_or(0)
}

/// The whole game as it is, for a client that joins.
pub fn pack_level(scene: &mut Scene, assets: &Assets) -> Result<Vec<u8>, String> {
    let tops = scene.graph.linear_iter().filter(|node| node.is_resource_instance_root());
    let prefabs: BTreeSet<_> = tops.filter_map(|node| Some(node.resource()?.resource_uuid())).collect();
    let sum = |uuid| Some((uuid, block_on(checksum(&assets.resources.uuid_to_resource_path(uuid)?, assets))?));
    let level = Level {
        prefabs: prefabs.into_iter().filter_map(sum).collect(),
        scene: block_on(scene_checksum(scene, assets)),
        save: Packed(Save::of(scene, assets)?.to_bytes()),
    };
    postcard::to_stdvec(&level).map_err(|error| error.to_string())
}

/// Its scene must be `trusted`, or under `data/`.
pub(super) async fn load_level(bytes: &[u8], trusted: &Path, assets: &Assets) -> Result<Scene, String> {
    let other =
        |file: &Path| format!("the host has other data: {} differs; get the same copy of the game", file.display());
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
    if scene_checksum(&mut scene, assets).await != level.scene {
        return Err(other(Conductor::of(&mut scene).scene_file().unwrap_or_default().as_ref()));
    }
    Ok(scene)
}
