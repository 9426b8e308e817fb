//! The scenario file.

use crate::{about, Result};
use fyrox::core::algebra::{Quaternion, UnitQuaternion};
use serde::{Deserialize, Serialize};
use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    str::FromStr,
};
use surefoot::{input::MAX_SEATS, save::Save};
use surefoot_online::transport::Conditions;

/// The most players that a scenario with a network has.
const MAX_CLIENTS: usize = 64;
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 256 << 20;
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
    pub(crate) seed: u64,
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
    /// Prefabs that replace the player's weapons.
    #[serde(default, skip_serializing)]
    pub(super) weapons: Option<Vec<PathBuf>>,
    #[serde(default, skip_serializing)]
    pub(super) set: BTreeMap<String, serde_json::Value>,
    /// The names of nodes that the trace follows.
    #[serde(default, skip_serializing)]
    pub(super) watch: Vec<String>,
    #[serde(default, skip_serializing)]
    pub(crate) presentation: Option<bool>,
    /// In pixels.
    #[serde(default, skip_serializing)]
    pub(crate) window: Option<[u32; 2]>,
    #[serde(default)]
    pub(super) input: Vec<Entry>,
    /// Those after the first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) players: Vec<Guest>,
    /// With this, each player is a client of a dedicated server.
    #[serde(default, skip_serializing)]
    pub(crate) network: Option<Link>,
    /// The game goes on from this, in place of starting.
    #[serde(skip)]
    pub(crate) save: Option<Save>,
    /// Whether a person plays, for as long as they like.
    #[serde(skip)]
    pub(crate) is_free_play: bool,
}

/// In seconds, and the share that is lost each way.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object with round_trip, jitter and loss")]
pub(crate) struct Link {
    pub round_trip: f32,
    pub jitter: f32,
    pub loss: f32,
}

impl Link {
    pub fn check(self) -> Result<Conditions> {
        let Self { round_trip, jitter, loss } = self;
        require((0.0..=1.5).contains(&round_trip), || "the round trip must be from 0 to 1.5 seconds".to_owned())?;
        require((0.0..=0.25).contains(&jitter), || "the jitter must be from 0 to 0.25 seconds".to_owned())?;
        require((0.0..=1.0).contains(&loss), || "the loss must be from 0 to 1".to_owned())?;
        Ok(Conditions { round_trip, jitter, loss })
    }
}

/// A further player. Its keys are the first's.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Guest {
    #[serde(skip_serializing)]
    pub rig: Option<String>,
    #[serde(skip_serializing)]
    pub spawn: Option<Spawn>,
    #[serde(skip_serializing)]
    pub weapons: Option<Vec<PathBuf>>,
    #[serde(skip_serializing)]
    pub set: BTreeMap<String, serde_json::Value>,
    pub input: Vec<Entry>,
}

fn usual_tick_rate() -> f64 {
    60.0
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Spawn {
    pub position: [f32; 3],
    pub yaw: f32,
    /// The rotation that takes +Y to the character's up.
    pub frame: Option<[f32; 4]>,
}

pub(super) fn rotation_of(parts: Option<[f32; 4]>) -> UnitQuaternion<f32> {
    parts.map_or_else(UnitQuaternion::identity, |parts| UnitQuaternion::new_normalize(Quaternion::from(parts)))
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Prefab {
    pub path: PathBuf,
    #[serde(default)]
    pub position: [f32; 3],
    #[serde(default)]
    pub yaw: f32,
    pub name: Option<String>,
    #[serde(default)]
    pub set: BTreeMap<String, serde_json::Value>,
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
        spin_axis: Option<[f32; 3]>,
        #[serde(default)]
        is: Role,
        grip: Option<f32>,
        belt: Option<[f32; 3]>,
    },
    Mesh {
        vertices: Vec<[f32; 3]>,
        triangles: Vec<[u32; 3]>,
    },
}

/// What a box is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    #[default]
    Solid,
    Ladder,
    Water,
    OneWay,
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
    pub buttons: Vec<String>,
    /// As the menu's Restart level.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub restart: bool,
    /// As choosing a level in the menu.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scene: Option<String>,
}

/// A path typed on Windows works anywhere.
fn portable(path: &Path) -> PathBuf {
    path.to_string_lossy().replace('\\', "/").into()
}

/// A rig is a prefab's path, or the name of one in `data/prefabs`.
pub(super) fn rig_path(rig: &str) -> PathBuf {
    if Path::new(rig).extension().is_some() {
        portable(rig.as_ref())
    } else {
        format!("data/prefabs/{}.rgs", rig.trim().to_lowercase()).into()
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result {
    holds.then_some(()).ok_or_else(otherwise)
}

fn require_sane<'a>(key: &str, index: usize, numbers: impl IntoIterator<Item = &'a f32>) -> Result {
    require(numbers.into_iter().all(|number| number.abs() <= LARGEST), || {
        format!("{key}[{index}] has a number beyond ±{LARGEST}")
    })
}

fn is_zero(parts: &[f32]) -> bool {
    parts.iter().all(|part| part.abs() <= 1e-6)
}

impl Solid {
    fn check(&self, index: usize) -> Result {
        match self {
            Self::Box { center, size, rotation, velocity, spin, spin_axis, is, grip, belt } => {
                require_sane(
                    "world",
                    index,
                    [center, size, velocity]
                        .into_iter()
                        .chain(spin_axis)
                        .chain(belt)
                        .flatten()
                        .chain(rotation.iter().flatten())
                        .chain([spin])
                        .chain(grip),
                )?;
                require(size.iter().all(|side| *side > 0.0), || {
                    format!("world[{index}].size must be above 0 on every side")
                })?;
                require(spin_axis.is_none_or(|axis| !is_zero(&axis)), || format!("world[{index}].spin_axis is zero"))?;
                let is_floor = matches!(is, Role::Solid | Role::OneWay);
                require(is_floor || grip.is_none() && belt.is_none(), || {
                    format!("world[{index}] is no floor, so it can have no grip or belt")
                })?;
                let turns = rotation.is_none_or(|parts| !is_zero(&parts));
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

impl Guest {
    fn check(&self) -> Result {
        if let Some(Spawn { position, yaw, frame }) = &self.spawn {
            require_sane("spawn", 0, position.iter().chain([yaw]).chain(frame.iter().flatten()))?;
            require(frame.is_none_or(|parts| !is_zero(&parts)), || {
                "spawn.frame is zero; no rotation is [0, 0, 0, 1]".to_owned()
            })?;
        }
        for (index, entry) in self.input.iter().enumerate() {
            require_sane("input", index, entry.movement.iter().chain(entry.view.iter().flatten()))?;
        }
        Ok(())
    }
}

impl Scenario {
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_part(path)?.require_player().map_err(about(path))
    }

    fn require_player(self) -> Result<Self> {
        require(self.scene.is_some() || self.rig.is_some(), || "there is no player; give a rig or a scene".to_owned())?;
        Ok(self)
    }

    /// As `load`, for a server or a client, which has only its own part of a game.
    pub(crate) fn load_part(path: &Path) -> Result<Self> {
        let size = fs::metadata(path).map_err(about(path))?.len();
        require(size <= MAX_BYTES, || format!("{}: it is larger than {} MB", path.display(), MAX_BYTES >> 20))?;
        Self::parse_part(&fs::read_to_string(path).map_err(about(path))?).map_err(about(path))
    }

    /// A scene for a person to play, for as long as they like.
    pub(crate) fn free_play(scene: PathBuf, rig: Option<String>) -> Self {
        Self {
            version: VERSION,
            tick_rate: usual_tick_rate(),
            scene: Some(portable(&scene)),
            rig,
            is_free_play: true,
            ..Default::default()
        }
    }

    pub(crate) fn player_count(&self) -> usize {
        1 + self.players.len()
    }

    /// The name of its rig, as a client asks for it.
    pub(crate) fn rig_name(&self) -> Option<String> {
        Some(rig_path(self.rig.as_ref()?).file_stem()?.to_string_lossy().into_owned())
    }

    /// What one of its players does, by number, with nothing of the world.
    pub(crate) fn part_of(&self, player: usize) -> Self {
        let mut input = self.all_players().nth(player).map(|player| player.input).unwrap_or_default();
        for entry in &mut input {
            (entry.restart, entry.scene) = (false, None);
        }
        let Self { seconds, tick_rate, presentation, window, .. } = *self;
        let watch = self.watch.clone();
        Self { version: VERSION, seconds, tick_rate, presentation, window, input, watch, ..Default::default() }
    }

    /// The files that it names.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> + '_ {
        let of_player =
            |player: Guest| player.rig.as_deref().map(rig_path).into_iter().chain(player.weapons.into_iter().flatten());
        let prefabs = self.prefabs.iter().map(|prefab| prefab.path.clone());
        self.scene.clone().into_iter().chain(prefabs).chain(self.all_players().flat_map(of_player))
    }

    /// The first player too, by seat.
    pub(super) fn all_players(&self) -> impl Iterator<Item = Guest> + '_ {
        let Self { rig, spawn, weapons, set, input, .. } = self;
        let first =
            Guest { rig: rig.clone(), spawn: *spawn, weapons: weapons.clone(), set: set.clone(), input: input.clone() };
        [first].into_iter().chain(self.players.iter().cloned())
    }

    /// How many ticks had been played when its save was made.
    pub(crate) fn first_tick(&self) -> u64 {
        self.save.as_ref().map_or(0, |save| (save.seconds() * self.tick_rate).round() as u64)
    }

    /// Whether the scene that it plays is more than a file.
    pub(super) fn alters_scene(&self) -> bool {
        self.rig.is_some()
            || self.spawn.is_some()
            || self.weapons.is_some()
            || self.world.len() + self.prefabs.len() + self.set.len() + self.players.len() > 0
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
        require(self.window.iter().flatten().all(|side| (16..=16384).contains(side)), || {
            "window must be from 16 to 16384 pixels each way".to_owned()
        })?;
        let room = if self.network.is_some() { MAX_CLIENTS } else { MAX_SEATS };
        require(self.players.len() < room, || {
            format!("players lists {}, and at most {} can join the first", self.players.len(), room - 1)
        })?;
        self.network.map(Link::check).transpose().map_err(|cause| format!("network: {cause}"))?;
        self.all_players().try_for_each(|player| player.check())?;
        for (index, prefab) in self.prefabs.iter().enumerate() {
            require_sane("prefabs", index, prefab.position.iter().chain([&prefab.yaw]))?;
        }
        self.world.iter().enumerate().try_for_each(|(index, solid)| solid.check(index))
    }
}

impl FromStr for Scenario {
    type Err = String;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse_part(text)?.require_player()
    }
}

impl Scenario {
    fn parse_part(text: &str) -> Result<Self> {
        let mut scenario: Self =
            serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| error.to_string())?;
        let paths = scenario.scene.iter_mut().chain(scenario.prefabs.iter_mut().map(|prefab| &mut prefab.path));
        paths.chain(scenario.weapons.iter_mut().flatten()).for_each(|path| *path = portable(path));
        for Guest { weapons, input, .. } in &mut scenario.players {
            weapons.iter_mut().flatten().for_each(|path| *path = portable(path));
            input.sort_by(|a, b| a.at.total_cmp(&b.at));
        }
        scenario.input.sort_by(|a, b| a.at.total_cmp(&b.at));
        scenario.check().map(|()| scenario)
    }
}
