//! The player's settings, kept as TOML in the user's config folder.

use super::{control::default_bindings, Action, Control};
use serde::{de::DeserializeOwned, Serialize};
use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
};
use strum::VariantNames;
use strum_macros::{AsRefStr, EnumIter, EnumString};
use toml::{Table, Value};

const VERSION: u32 = 1;
const MOST_BYTES: u64 = 64 * 1024;
/// The most lines that one list of controls may be spread over.
const MOST_LINES: usize = 16;

/// One of the renderer's presets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, AsRefStr, EnumIter, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum Quality {
    Low,
    Medium,
    #[default]
    High,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Settings {
    version: u32,
    /// Degrees of turn for each count of mouse motion.
    pub mouse_sensitivity: f32,
    /// Degrees a second with the look stick pushed all the way.
    pub stick_sensitivity: f32,
    /// Whether pushing up looks down.
    pub invert_y: bool,
    /// The share of a stick's travel, from its centre, that does nothing.
    pub dead_zone: f32,
    /// Whether the on-screen stick and buttons show. A touch also brings them up.
    pub on_screen_controls: bool,
    /// Whether the HUD lists the controls.
    pub control_hints: bool,
    /// Degrees added to the rig's own field of view.
    pub field_of_view_offset: f32,
    pub graphics: Quality,
    /// Loudness of everything, from 0 to 1.
    pub master_volume: f32,
    /// Loudness of effects, from 0 to 1.
    pub effects_volume: f32,
    pub bindings: BTreeMap<Action, Vec<Control>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            mouse_sensitivity: 0.12,
            stick_sensitivity: 180.0,
            invert_y: false,
            dead_zone: 0.2,
            on_screen_controls: false,
            control_hints: true,
            field_of_view_offset: 0.0,
            graphics: Quality::default(),
            master_volume: 1.0,
            effects_volume: 1.0,
            bindings: default_bindings(),
        }
    }
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    T::deserialize(value.clone()).map_err(|error| error.message().to_owned())
}

fn read_within(value: &Value, range: RangeInclusive<f32>) -> Result<f32, String> {
    let number = read(value)?;
    range
        .contains(&number)
        .then_some(number)
        .ok_or_else(|| format!("it must be from {} to {}", range.start(), range.end()))
}

fn read_text(path: &Path) -> io::Result<String> {
    if fs::metadata(path)?.len() > MOST_BYTES {
        return Err(io::Error::other(format!("it is larger than {} KB", MOST_BYTES / 1024)));
    }
    fs::read_to_string(path)
}

/// The entry that starts at the first line, and how many lines it takes.
fn parse_entry(lines: &[&str]) -> (usize, Result<Table, String>) {
    let parse = |length: usize| {
        (length, lines[..length].join("\n").parse().map_err(|error: toml::de::Error| error.message().to_owned()))
    };
    (1..=lines.len().min(MOST_LINES)).map(parse).find(|(_, entry)| entry.is_ok()).unwrap_or_else(|| parse(1))
}

impl Settings {
    /// Where this user's settings are kept.
    pub fn path() -> Option<PathBuf> {
        directories::ProjectDirs::from("", "", "Surefoot").map(|dirs| dirs.config_dir().join("settings.toml"))
    }

    /// Reads what it can. The rest keeps its default and gets a message with its line.
    pub fn load(path: &Path) -> (Self, Vec<String>) {
        let mut settings = Self::default();
        let text = match read_text(path) {
            Ok(text) => text,
            Err(error) if error.kind() == io::ErrorKind::NotFound => return (settings, Vec::new()),
            Err(error) => return (settings, vec![format!("{}: {error}; the defaults are used", path.display())]),
        };
        let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
        let (mut line, mut section, mut problems) = (0, String::new(), Vec::new());
        // One entry at a time, because a TOML parser gives up on all that follows a damaged line.
        while line < lines.len() {
            let (length, entry) = parse_entry(&lines[line..]);
            let is_heading = lines[line].trim_start().starts_with('[');
            let taken = entry.and_then(|entry| {
                entry.iter().try_for_each(|(name, value)| {
                    if is_heading {
                        section = name.to_lowercase();
                        return Ok(());
                    }
                    settings.accept(&section, name, value)
                })
            });
            if let Err(problem) = taken {
                problems.push(format!("{}, line {}: {problem}; the line is ignored", path.display(), line + 1));
            }
            line += length;
        }
        (settings, problems)
    }

    fn accept(&mut self, section: &str, name: &str, value: &Value) -> Result<(), String> {
        let name = name.to_lowercase();
        match (section, value) {
            ("", Value::Table(table)) => table.iter().try_for_each(|(key, value)| self.accept(&name, key, value)),
            ("", _) => self.take(&name, value),
            ("bindings", _) => self.bind(&name, value),
            _ => Err(format!("there is no section [{section}]")),
        }
        .map_err(|problem| format!("{name}: {problem}"))
    }

    fn take(&mut self, name: &str, value: &Value) -> Result<(), String> {
        match name {
            "version" if read::<u32>(value)? == VERSION => {}
            "version" => return Err(format!("this game knows version {VERSION} only")),
            "mouse_sensitivity" => self.mouse_sensitivity = read_within(value, 0.001..=5.0)?,
            "stick_sensitivity" => self.stick_sensitivity = read_within(value, 1.0..=2000.0)?,
            "invert_y" => self.invert_y = read(value)?,
            "dead_zone" => self.dead_zone = read_within(value, 0.0..=0.9)?,
            "on_screen_controls" => self.on_screen_controls = read(value)?,
            "control_hints" => self.control_hints = read(value)?,
            "field_of_view_offset" => self.field_of_view_offset = read_within(value, -20.0..=40.0)?,
            "graphics" => self.graphics = read::<String>(value)?.parse().or(Err("it must be low, medium or high"))?,
            "master_volume" => self.master_volume = read_within(value, 0.0..=1.0)?,
            "effects_volume" => self.effects_volume = read_within(value, 0.0..=1.0)?,
            _ => return Err("there is no such setting".to_owned()),
        }
        Ok(())
    }

    fn bind(&mut self, name: &str, value: &Value) -> Result<(), String> {
        let action =
            name.parse().map_err(|_| format!("there is no such action among {}", Action::VARIANTS.join(", ")))?;
        let controls = if value.is_str() { vec![read(value)?] } else { read(value)? };
        self.bindings.insert(action, controls);
        Ok(())
    }

    /// Replaces the file in one step. One that could not be read whole is first copied to
    /// `settings-damaged-*.toml` beside it.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path);
        fs::create_dir_all(folder)?;
        if !Self::load(&path).1.is_empty() {
            let kept = tempfile::Builder::new().prefix("settings-damaged-").suffix(".toml").tempfile_in(folder)?;
            fs::copy(&path, kept.path())?;
            kept.keep()?;
        }
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(toml::to_string(self).map_err(io::Error::other)?.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(&path)?;
        Ok(())
    }
}
