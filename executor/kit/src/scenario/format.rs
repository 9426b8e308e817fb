//! The scenario file.

use crate::{about, Result};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    str::FromStr,
};
use surefoot::input::Action;

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;
/// Larger coordinates, sizes and speeds break the physics engine's arithmetic.
const LARGEST: f32 = 1e6;

/// A scene, a player, and what the player presses when. The manual describes each key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    version: u32,
    pub(super) seconds: f64,
    #[serde(default = "usual_tick_rate")]
    pub(crate) tick_rate: f64,
    #[serde(default)]
    pub(super) seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) scene: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rig: Option<String>,
    #[serde(default, skip_serializing)]
    pub(super) spawn: Option<Spawn>,
    #[serde(default, skip_serializing)]
    pub(super) world: Vec<Solid>,
    #[serde(default, skip_serializing)]
    pub(super) prefabs: Vec<Prefab>,
    #[serde(default, skip_serializing)]
    pub(super) set: BTreeMap<String, serde_json::Value>,
    #[serde(default)]
    pub(super) input: Vec<Entry>,
}

fn usual_tick_rate() -> f64 {
    60.0
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Spawn {
    pub position: [f32; 3],
    pub yaw: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Prefab {
    pub path: PathBuf,
    #[serde(default)]
    pub position: [f32; 3],
    #[serde(default)]
    pub yaw: f32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "shape", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Solid {
    Box {
        center: [f32; 3],
        size: [f32; 3],
        rotation: Option<[f32; 4]>,
        #[serde(default)]
        velocity: [f32; 3],
        #[serde(default)]
        spin: f32,
    },
    Mesh {
        vertices: Vec<[f32; 3]>,
        triangles: Vec<[u32; 3]>,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    pub at: f64,
    #[serde(default, rename = "move")]
    pub movement: [f32; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub view: Option<[f32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub buttons: Vec<Action>,
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result {
    holds.then_some(()).ok_or_else(otherwise)
}

fn require_sane<'a>(key: &str, index: usize, numbers: impl IntoIterator<Item = &'a f32>) -> Result {
    require(numbers.into_iter().all(|number| number.abs() <= LARGEST), || {
        format!("{key}[{index}] has a number beyond ±{LARGEST}")
    })
}

impl Solid {
    fn check(&self, index: usize) -> Result {
        match self {
            Self::Box { center, size, rotation, velocity, spin } => {
                require_sane(
                    "world",
                    index,
                    [center, size, velocity].into_iter().flatten().chain(rotation.iter().flatten()).chain([spin]),
                )?;
                require(size.iter().all(|side| *side > 0.0), || {
                    format!("world[{index}].size must be above 0 on every side")
                })?;
                let turns = rotation.is_none_or(|parts| parts.iter().any(|part| part.abs() > 1e-6));
                require(turns, || format!("world[{index}].rotation is zero; no rotation is [0, 0, 0, 1]"))
            }
            Self::Mesh { vertices, triangles } => {
                require_sane("world", index, vertices.iter().flatten())?;
                require(!triangles.is_empty(), || format!("world[{index}] has no triangles"))?;
                let known = triangles.iter().flatten().all(|corner| (*corner as usize) < vertices.len());
                require(known, || {
                    format!("world[{index}].triangles names a vertex beyond the {} given", vertices.len())
                })
            }
        }
    }
}

impl Scenario {
    pub fn load(path: &Path) -> Result<Self> {
        let size = fs::metadata(path).map_err(about(path))?.len();
        require(size <= MOST_BYTES, || format!("{}: it is larger than {} MB", path.display(), MOST_BYTES >> 20))?;
        fs::read_to_string(path).map_err(about(path))?.parse().map_err(about(path))
    }

    /// A scene for a person to play, for as long as they like.
    pub(crate) fn free_play(scene: PathBuf, rig: Option<String>) -> Self {
        Self { version: VERSION, tick_rate: usual_tick_rate(), scene: Some(scene), rig, ..Default::default() }
    }

    /// How many ticks it lasts.
    pub fn ticks(&self) -> u64 {
        (self.seconds * self.tick_rate).round() as u64
    }

    fn check(&self) -> Result {
        require(self.version == VERSION, || {
            format!("version is {}, and this executor knows {VERSION} only", self.version)
        })?;
        require(self.seconds >= 0.0, || "seconds must not be negative".to_owned())?;
        require((0.1..=10_000.0).contains(&self.tick_rate), || "tick_rate must be from 0.1 to 10000".to_owned())?;
        require(self.scene.is_some() || self.rig.is_some(), || "there is no player; give a rig or a scene".to_owned())?;
        self.spawn.iter().try_for_each(|spawn| require_sane("spawn", 0, spawn.position.iter().chain([&spawn.yaw])))?;
        for (index, prefab) in self.prefabs.iter().enumerate() {
            require_sane("prefabs", index, prefab.position.iter().chain([&prefab.yaw]))?;
        }
        for (index, entry) in self.input.iter().enumerate() {
            require_sane("input", index, entry.movement.iter().chain(entry.view.iter().flatten()))?;
        }
        self.world.iter().enumerate().try_for_each(|(index, solid)| solid.check(index))
    }
}

impl FromStr for Scenario {
    type Err = String;

    fn from_str(text: &str) -> Result<Self> {
        let mut scenario: Self =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
        scenario.input.sort_by(|a, b| a.at.total_cmp(&b.at));
        scenario.check().map(|()| scenario)
    }
}
