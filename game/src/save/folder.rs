//! The player's folder of saves: what each slot holds, and what a new save may replace.

use super::file::{Owner, Save};
use crate::platform;
use std::{
    io,
    path::{Path, PathBuf},
};

pub(crate) const CHECKPOINT_SLOT: &str = "checkpoint";
/// Those that the menu saves in.
pub(crate) const OWN_SLOTS: [&str; 3] = ["1", "2", "3"];
/// Where the last checkpoints of other games go, when this one reaches its first.
pub(crate) const EARLIER_SLOTS: [&str; 4] = ["earlier-1", "earlier-2", "earlier-3", "earlier-4"];
/// A game of this many seconds is set aside when it has to make way.
const WORTH_KEEPING: f64 = 300.0;

/// What a slot holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SaveSlot {
    pub name: String,
    /// The scene that was playing.
    pub scene_file: PathBuf,
    /// How long the game had run.
    pub seconds: f64,
    /// When it was saved, in milliseconds since 1970.
    pub date: u64,
    /// Why it cannot be loaded.
    pub problem: Option<String>,
}

#[derive(Clone)]
pub(super) struct Folder {
    pub path: PathBuf,
    /// Where saves were kept before they named their game.
    pub former: Option<PathBuf>,
}

fn file_in(folder: &Path, slot: &str) -> PathBuf {
    let name: String =
        slot.chars().map(|letter| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' }).collect();
    folder.join(format!("{name}.save"))
}

fn name_aside(file: &Path) -> PathBuf {
    file.with_extension(format!("set-aside-{}.save", platform::date()))
}

fn listed_slots() -> impl Iterator<Item = &'static str> {
    [CHECKPOINT_SLOT].into_iter().chain(OWN_SLOTS).chain(EARLIER_SLOTS)
}

impl Folder {
    /// A save from before the game had an id is still found in the former folder, until the slot is used here.
    /// A package takes only those that name no game, as the others are its maker's.
    pub fn file_to_load(&self, slot: &str) -> PathBuf {
        let own = file_in(&self.path, slot);
        let former = self.former.iter().filter(|_| !platform::exists(&own)).map(|folder| file_in(folder, slot)).next();
        let is_taken_over = |it: Save| !it.owner.is_known() || !it.owner.has_id() && !platform::is_packaged();
        former.filter(|file| Save::read(file).is_ok_and(is_taken_over)).unwrap_or(own)
    }

    pub fn delete(&self, slot: &str) -> Result<(), String> {
        // One in the former folder would take its place.
        while let Some(file) = Some(self.file_to_load(slot)).filter(|file| platform::exists(file)) {
            platform::remove(&file).map_err(|error| format!("{}: {error}", file.display()))?;
        }
        Ok(())
    }

    fn find(&self, slot: &str, owner: &Owner) -> Result<Option<Save>, String> {
        let save = Save::find(&self.file_to_load(slot))?;
        save.iter().try_for_each(|save| save.owner.require_same(owner)).map(|()| save)
    }

    pub fn list(&self, owner: &Owner) -> Vec<SaveSlot> {
        platform::tidy(&self.path);
        let describe = |name: &str| {
            let slot = SaveSlot { name: name.to_owned(), ..Default::default() };
            Some(match self.find(name, owner).transpose()? {
                Ok(it) => SaveSlot {
                    scene_file: it.scene_file().map(Path::to_owned).unwrap_or_default(),
                    seconds: it.playthrough.seconds,
                    date: it.date,
                    ..slot
                },
                Err(cause) => SaveSlot { problem: Some(cause), ..slot },
            })
        };
        listed_slots().filter_map(describe).collect()
    }

    /// What the slot holds. A file that cannot be loaded is renamed, and so neither lost nor in the way.
    fn clear(&self, slot: &str, owner: &Owner) -> io::Result<Option<Save>> {
        let file = file_in(&self.path, slot);
        let found = self.find(slot, owner);
        if found.is_err() && platform::exists(&file) {
            platform::rename(&file, &name_aside(&file))?;
        }
        Ok(found.unwrap_or_default())
    }

    /// It takes the place of an older checkpoint of its own game, else a free one. Else the shortest game makes way,
    /// which may be this one.
    fn keep_earlier(&self, save: &Save, owner: &Owner) -> io::Result<()> {
        let mut shortest = (f64::INFINITY, EARLIER_SLOTS[0]);
        for slot in EARLIER_SLOTS {
            let worth = match self.clear(slot, owner)? {
                Some(old) if save.playthrough.follows(&old.playthrough) => -2.0,
                Some(old) => old.playthrough.seconds,
                None => -1.0,
            };
            shortest = if worth < shortest.0 { (worth, slot) } else { shortest };
        }
        let (file, seconds) = (file_in(&self.path, shortest.1), save.playthrough.seconds);
        let is_kept = shortest.0.min(seconds) >= WORTH_KEEPING;
        if seconds < shortest.0 {
            let aside = name_aside(&file_in(&self.path, CHECKPOINT_SLOT));
            return if is_kept { platform::write(&aside, &save.to_bytes()) } else { Ok(()) };
        }
        if is_kept {
            platform::rename(&file, &name_aside(&file))?;
        }
        platform::write(&file, &save.to_bytes())
    }

    pub fn write(&self, slot: &str, save: &Save) -> Result<(), String> {
        let file = file_in(&self.path, slot);
        let write = || {
            let bytes = save.to_file_bytes().map_err(io::Error::other)?;
            // Nobody chose to replace it, so a checkpoint replaces only one that led to it.
            let is_at_risk = |old: &Save| slot == CHECKPOINT_SLOT && !save.playthrough.follows(&old.playthrough);
            if let Some(old) = self.clear(slot, &save.owner)?.filter(is_at_risk) {
                self.keep_earlier(&old, &save.owner)?;
            }
            platform::write(&file, &bytes)
        };
        write().map_err(|error| format!("{}: {error}", file.display()))
    }
}
