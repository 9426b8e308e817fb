use super::{
    capture::capture,
    clock::Clock,
    players::{is_guest, seat_players},
    playthrough::Playthrough,
    record::Record,
    restore,
};
use crate::{input::GameInfo, platform, prelude::*, registry::Scripts, Assets};
use fyrox::core::futures::executor::block_on;
use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};
use std::{io, path::Path};

/// A file begins with these, the version and a checksum of the rest.
const MAGIC: &[u8; 8] = b"SUREFOOT";
const VERSION: u32 = 3;
const MAX_BYTES: u64 = 256 << 20;

/// Whose save it is. A save of version 1 has neither, and one from a game that was never packaged has no id.
#[derive(Clone, Debug, Default)]
pub(super) struct Owner {
    name: String,
    id: String,
}

impl Owner {
    pub fn of(game: &GameInfo) -> Self {
        Self { name: game.name().to_owned(), id: game.id().unwrap_or_default() }
    }

    pub fn is_known(&self) -> bool {
        !self.name.is_empty()
    }

    pub fn has_id(&self) -> bool {
        !self.id.is_empty()
    }

    pub fn require_same(&self, other: &Self) -> Result<(), String> {
        let mut pairs = [(&self.id, &other.id), (&self.name, &other.name)].into_iter();
        let is_same = pairs.find(|(own, other)| !own.is_empty() && !other.is_empty()).is_none_or(|(a, b)| a == b);
        is_same.then_some(()).ok_or_else(|| format!("it is a save of another game: {}", self.name))
    }
}

/// A whole game at one moment: how each scene that has been visited differs from its file.
#[derive(Clone, Debug)]
pub struct Save {
    pub(super) date: u64,
    seconds: f64,
    scene_file: String,
    pub(super) owner: Owner,
    pub(super) playthrough: Playthrough,
    record: Vec<u8>,
}

fn take_number(bytes: &mut &[u8]) -> Option<[u8; 8]> {
    bytes.split_off(..8)?.try_into().ok()
}

fn take_text(bytes: &mut &[u8]) -> Option<String> {
    let length = u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?);
    String::from_utf8(bytes.split_off(..length as usize)?.to_vec()).ok()
}

impl Save {
    /// Call it between two of the engine's updates. A script calls [`Tick::save_game`] instead.
    pub fn of(scene: &mut Scene, assets: &Assets) -> Result<Self, String> {
        let (playthrough, conductor) = (*Playthrough::of(scene), Conductor::of(scene));
        let scene_file = conductor.scene_file().unwrap_or_default().replace('\\', "/");
        let (seconds, owner) = (conductor.store_mut().get_mut::<Clock>().0, Owner::of(conductor.input().game()));
        Ok(Self { date: platform::date(), seconds, scene_file, owner, playthrough, record: capture(scene, assets)?.0 })
    }

    /// It fails if another game made this save.
    pub fn require_game(&self, game: &GameInfo) -> Result<(), String> {
        self.owner.require_same(&Owner::of(game))
    }

    /// The game as it was, to add to the engine. It waits for the scene's file and all that it uses.
    pub fn open(&self, assets: &Assets) -> Result<Scene, String> {
        block_on(self.load(assets))
    }

    /// As `open`, without blocking, which a browser cannot.
    pub async fn load(&self, assets: &Assets) -> Result<Scene, String> {
        let mut scene = self.load_record(restore::read(&self.record, assets)?, assets).await?;
        // Each waits for its player to join.
        for guest in scene.graph.linear_iter_mut().filter(|node| is_guest(node)) {
            guest.set_enabled(false);
        }
        Ok(scene)
    }

    /// As `load`, for a save that a server has sent. Its scene must be `trusted`, or under `data/`.
    pub(super) async fn load_foreign(&self, trusted: &Path, assets: &Assets) -> Result<Scene, String> {
        let mut record: Record = postcard::from_bytes(&self.record).map_err(|_| "it is damaged")?;
        let is_plain =
            |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':', '%', '?', '#']);
        let is_data = |file: &str| file.starts_with("data/") && file.split('/').all(is_plain);
        if record.file.as_ref().is_some_and(|file| !is_data(file) && Path::new(file) != trusted) {
            return Err("its scene is not under data/".to_owned());
        }
        if !record.is_consistent() {
            return Err("it is damaged".to_owned());
        }
        record.drop_wild_numbers(&Scripts::of(&assets.resources).read());
        self.load_record(record, assets).await
    }

    async fn load_record(&self, record: Record, assets: &Assets) -> Result<Scene, String> {
        let mut scene = match &record.file {
            Some(file) => assets.load_scene(file.as_ref()).await?,
            None => Scene::new(),
        };
        restore::restore(&mut scene, record, assets).await?;
        seat_players(&mut scene);
        *Playthrough::of(&mut scene) = self.playthrough;
        Ok(scene)
    }

    /// How long the game had run, pauses included.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// The file of the scene that was playing, if it has one.
    pub fn scene_file(&self) -> Option<&Path> {
        Some(Path::new(&self.scene_file)).filter(|_| !self.scene_file.is_empty())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let text = |text: &str| [&(text.len() as u32).to_le_bytes(), text.as_bytes()].concat();
        let rest = [
            &self.date.to_le_bytes()[..],
            &self.seconds.to_le_bytes(),
            &text(&self.scene_file),
            &text(&self.owner.name),
            &text(&self.owner.id),
            &self.playthrough.id.to_le_bytes(),
            &self.playthrough.seconds.to_le_bytes(),
            &compress_to_vec(&self.record, 1),
        ]
        .concat();
        [&MAGIC[..], &VERSION.to_le_bytes(), &crc32fast::hash(&rest).to_le_bytes(), &rest].concat()
    }

    /// It fails on anything but a whole save of this version or an older one.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        let damaged = || "it is cut short or damaged".to_owned();
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| {
            if MAGIC.starts_with(bytes) {
                damaged()
            } else {
                "it is no saved game".to_owned()
            }
        })?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > VERSION {
            return Err("it was saved by a newer version of the game".to_owned());
        }
        let whole = rest.split_first_chunk().filter(|(sum, rest)| u32::from_le_bytes(**sum) == crc32fast::hash(rest));
        whole.and_then(|(_, rest)| Self::parse(version, rest)).ok_or_else(damaged)
    }

    fn parse(version: u32, mut bytes: &[u8]) -> Option<Self> {
        let rest = &mut bytes;
        let (date, seconds) = (u64::from_le_bytes(take_number(rest)?), f64::from_le_bytes(take_number(rest)?));
        let scene_file = take_text(rest)?;
        let (owner, playthrough) = match version {
            1 => (Owner::default(), Playthrough { id: date, seconds }),
            2 | 3 => (
                Owner { name: take_text(rest)?, id: take_text(rest)? },
                Playthrough {
                    id: u64::from_le_bytes(take_number(rest)?),
                    seconds: f64::from_le_bytes(take_number(rest)?),
                },
            ),
            _ => return None,
        };
        let record =
            if version < 3 { rest.to_vec() } else { decompress_to_vec_with_limit(rest, MAX_BYTES as usize).ok()? };
        Some(Self { date, seconds, scene_file, owner, playthrough, record })
    }

    /// It fails on a save that would be too large to load.
    pub(super) fn to_file_bytes(&self) -> Result<Vec<u8>, String> {
        let bytes = self.to_bytes();
        let [size, max_size] =
            [bytes.len().max(self.record.len()) as u64, MAX_BYTES].map(|bytes| bytes.div_ceil(1 << 20));
        (size <= max_size)
            .then_some(bytes)
            .ok_or(format!("it would be {size} MB, and a save can be {max_size} at most"))
    }

    /// None if there is no such file.
    pub(super) fn find(path: &Path) -> Result<Option<Self>, String> {
        match platform::read(path, MAX_BYTES) {
            Ok(bytes) => Self::from_bytes(&bytes).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error.to_string()),
        }
    }

    /// An error names the file and the cause.
    pub fn read(path: &Path) -> Result<Self, String> {
        let found = Self::find(path).and_then(|save| save.ok_or_else(|| "there is no such file".to_owned()));
        found.map_err(|cause| format!("{}: {cause}", path.display()))
    }

    /// Fails as `write` would for what is there: only an empty file, or a whole save of the same game, is replaced.
    pub fn require_room(path: &Path, game: &GameInfo) -> Result<(), String> {
        Self::require_room_for(path, &Owner::of(game)).map_err(|cause| format!("{}: {cause}", path.display()))
    }

    fn require_room_for(path: &Path, owner: &Owner) -> Result<(), String> {
        let old = match platform::read(path, MAX_BYTES) {
            Ok(bytes) if !bytes.is_empty() => Self::from_bytes(&bytes).and_then(|old| old.owner.require_same(owner)),
            Err(error) if platform::exists(path) => Err(error.to_string()),
            _ => Ok(()),
        };
        old.map_err(|cause| format!("{cause}, so nothing was written; choose another name"))
    }

    /// Replaces an earlier save of the same game in one step. Any other file is left as it is, and that is an error.
    pub fn write(&self, path: &Path) -> Result<(), String> {
        let bytes = Self::require_room_for(path, &self.owner).and_then(|()| self.to_file_bytes());
        let written = bytes.and_then(|bytes| platform::write(path, &bytes).map_err(|error| error.to_string()));
        written.map_err(|cause| format!("{}: {cause}", path.display()))
    }
}
