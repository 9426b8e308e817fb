use super::{capture::capture, clock::Clock, players::seat_players, restore};
use crate::{platform, prelude::*, Assets};
use fyrox::core::futures::executor::block_on;
use std::{io, path::Path};

/// A file begins with these, the version, a checksum of the rest, the date and the seconds played.
const MAGIC: &[u8; 8] = b"SUREFOOT";
const VERSION: u32 = 1;
const MOST_BYTES: u64 = 256 << 20;

/// A whole game at one moment: how each scene that has been visited differs from its file.
#[derive(Clone, Debug)]
pub struct Save {
    pub(super) date: u64,
    seconds: f64,
    scene_file: String,
    record: Vec<u8>,
}

impl Save {
    /// Call it between two of the engine's updates. A script calls [`Tick::save_game`] instead.
    pub fn of(scene: &mut Scene, assets: &Assets) -> Result<Self, String> {
        let conductor = Conductor::of(scene);
        let scene_file = conductor.scene_file().unwrap_or_default().replace('\\', "/");
        let seconds = conductor.store_mut().get_mut::<Clock>().0;
        Ok(Self { date: platform::date(), seconds, scene_file, record: capture(scene, assets)?.0 })
    }

    /// The game as it was, to add to the engine. It waits for the scene's file and all that it uses.
    pub fn open(&self, assets: &Assets) -> Result<Scene, String> {
        block_on(self.load(assets))
    }

    /// As `open`, without blocking, which a browser cannot.
    pub async fn load(&self, assets: &Assets) -> Result<Scene, String> {
        let record = restore::read(&self.record, assets)?;
        let mut scene = match &record.file {
            Some(file) => assets.load_scene(file.as_ref()).await?,
            None => Scene::new(),
        };
        restore::restore(&mut scene, record, assets).await?;
        seat_players(&mut scene);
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
        let (name, seconds) = (self.scene_file.as_bytes(), self.seconds.to_le_bytes());
        let rest =
            [&self.date.to_le_bytes()[..], &seconds, &(name.len() as u32).to_le_bytes(), name, &self.record].concat();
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
        if u32::from_le_bytes(*version) > VERSION {
            return Err("it was saved by a newer version of the game".to_owned());
        }
        let parse = || {
            let (_, rest) =
                rest.split_first_chunk().filter(|(sum, rest)| u32::from_le_bytes(**sum) == crc32fast::hash(rest))?;
            let (date, rest) = rest.split_first_chunk()?;
            let (seconds, rest) = rest.split_first_chunk()?;
            let (length, rest) = rest.split_first_chunk()?;
            let (name, record) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            let scene_file = String::from_utf8(name.to_vec()).ok()?;
            Some(Self {
                date: u64::from_le_bytes(*date),
                seconds: f64::from_le_bytes(*seconds),
                scene_file,
                record: record.to_vec(),
            })
        };
        parse().ok_or_else(damaged)
    }

    /// None if there is no such file.
    pub(super) fn find(path: &Path) -> Result<Option<Self>, String> {
        match platform::read(path, MOST_BYTES) {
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

    /// Replaces the file in one step. One that is there and cannot be read is left as it is, and that is an error.
    pub fn write(&self, path: &Path) -> Result<(), String> {
        let old =
            platform::read(path, MOST_BYTES).map(|bytes| Self::from_bytes(&bytes).err().filter(|_| !bytes.is_empty()));
        let kept = old.unwrap_or_else(|error| platform::exists(path).then(|| error.to_string()));
        let kept = kept.map(|cause| format!("{cause}, so it is left as it is; move it away to save there"));
        let written =
            kept.map_or_else(|| platform::write(path, &self.to_bytes()).map_err(|error| error.to_string()), Err);
        written.map_err(|cause| format!("{}: {cause}", path.display()))
    }
}
