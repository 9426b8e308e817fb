//! The player's settings, kept as TOML in the user's config folder.

use super::{action::Action, bindings::default_bindings, control::Control, game_info::GameInfo, named::AnyAction};
use crate::{platform, session::MAX_NAME};
use serde::{de::DeserializeOwned, Serialize};
use std::{
    collections::BTreeMap,
    io,
    ops::{Range, RangeInclusive},
    path::{Path, PathBuf},
};
use strum_macros::{AsRefStr, EnumIter, EnumString};
use toml::{
    de::{DeTable, DeValue, ValueDeserializer},
    Spanned,
};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 * 1024;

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

/// Whether an action lasts while its button is held, or until the next press.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, AsRefStr, EnumIter, EnumString)]
#[serde(rename_all = "snake_case")]
#[strum(ascii_case_insensitive)]
#[non_exhaustive]
pub enum HoldMode {
    /// As the game's maker has set it.
    #[default]
    Usual,
    Hold,
    Toggle,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Settings {
    version: u32,
    /// What others see in an online game.
    pub player_name: String,
    /// A language's code, such as "ko". While it is empty, the language is the system's.
    pub language: String,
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
    pub run_mode: HoldMode,
    pub crouch_mode: HoldMode,
    pub aim_mode: HoldMode,
    /// Whether a stick or a finger is helped to stay on an enemy.
    pub aim_assist: bool,
    /// Whether the gamepad shakes.
    pub rumble: bool,
    /// Whether the HUD names the controls that have not been used yet.
    pub control_hints: bool,
    /// Degrees added to the rig's own field of view.
    pub field_of_view_offset: f32,
    pub graphics: Quality,
    pub full_screen: bool,
    /// It is taken up when the window opens.
    pub vertical_sync: bool,
    /// The size of the menus and the HUD, as a multiple of the usual.
    pub text_size: f32,
    /// How much the picture shakes, from 0 to 1.
    pub camera_shake: f32,
    /// Loudness of everything, from 0 to 1.
    pub master_volume: f32,
    /// Loudness of effects, from 0 to 1.
    pub effects_volume: f32,
    /// The game's own, which `get` and `set` reach.
    #[serde(skip_serializing_if = "toml::Table::is_empty")]
    game: toml::Table,
    pub bindings: BTreeMap<Action, Vec<Control>>,
    /// Those of the game's own actions, by name. One that is left out has its default bindings.
    #[serde(skip)]
    pub named_bindings: BTreeMap<String, Vec<Control>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            player_name: "Player".to_owned(),
            language: String::new(),
            mouse_sensitivity: 0.12,
            stick_sensitivity: 180.0,
            invert_y: false,
            dead_zone: 0.2,
            on_screen_controls: false,
            run_mode: HoldMode::Usual,
            crouch_mode: HoldMode::Usual,
            aim_mode: HoldMode::Usual,
            aim_assist: true,
            rumble: true,
            control_hints: true,
            field_of_view_offset: 0.0,
            graphics: if cfg!(target_arch = "wasm32") { Quality::Medium } else { Quality::High },
            full_screen: false,
            vertical_sync: true,
            text_size: 1.0,
            camera_shake: 1.0,
            master_volume: 1.0,
            effects_volume: 1.0,
            game: toml::Table::new(),
            bindings: default_bindings(),
            named_bindings: BTreeMap::new(),
        }
    }
}

type Value<'a> = Spanned<DeValue<'a>>;
/// A cause, and the bytes of the file where it lies.
type Problem = (Range<usize>, String);

fn read<T: DeserializeOwned>(value: &Value) -> Result<T, String> {
    T::deserialize(ValueDeserializer::from(value.clone())).map_err(|error| error.message().to_owned())
}

fn read_within(value: &Value, range: RangeInclusive<f32>) -> Result<f32, String> {
    let number = read(value)?;
    range
        .contains(&number)
        .then_some(number)
        .ok_or_else(|| format!("it must be from {} to {}", range.start(), range.end()))
}

fn read_name(value: &Value) -> Result<String, String> {
    let name = read::<String>(value)?.trim().to_owned();
    let is_good = (1..=MAX_NAME).contains(&name.chars().count()) && !name.contains(char::is_control);
    is_good.then_some(name).ok_or_else(|| format!("it must be one line of 1 to {MAX_NAME} letters"))
}

fn read_mode(value: &Value) -> Result<HoldMode, String> {
    read::<String>(value)?.parse().or(Err("it must be usual, hold or toggle".to_owned()))
}

fn read_text(path: &Path) -> io::Result<String> {
    io::read_to_string(&platform::read(path, MAX_BYTES)?[..])
}

impl Settings {
    /// Where this user's settings are kept.
    pub fn path(game: &GameInfo) -> Option<PathBuf> {
        game.user_folder().map(|folder| folder.join("settings.toml"))
    }

    /// A setting of the game's own, such as a `bool`, an `f32` or a `String`. It is none until it has been set.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        self.game.get(name)?.clone().try_into().ok()
    }

    /// Sets one, to be kept under `[game]` in the settings file.
    pub fn set(&mut self, name: &str, value: impl Serialize) {
        if let Ok(value) = toml::Value::try_from(value) {
            self.game.insert(name.to_owned(), value);
        }
    }

    /// What is bound to an action.
    pub fn controls(&self, action: AnyAction) -> &[Control] {
        match action {
            AnyAction::Kit(action) => self.bindings.get(&action).map_or(&[], Vec::as_slice),
            AnyAction::Named(action) => self.named_bindings.get(action.name).map_or(action.bindings, Vec::as_slice),
        }
    }

    pub fn bind(&mut self, action: AnyAction, controls: Vec<Control>) {
        match action {
            AnyAction::Kit(action) => self.bindings.insert(action, controls),
            AnyAction::Named(action) => self.named_bindings.insert(action.name.to_owned(), controls),
        };
    }

    /// A file with any mistake gives the defaults, and a message with the mistake's line.
    pub fn load(path: &Path, game: &GameInfo) -> (Self, Vec<String>) {
        let loaded = match read_text(path) {
            Ok(text) => Self::parse(&text, game).map_err(|(bytes, cause)| {
                format!(", line {}: {cause}", 1 + text.bytes().take(bytes.start).filter(|byte| *byte == b'\n').count())
            }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Self::default()),
            Err(error) => Err(format!(": {error}")),
        };
        let describe =
            |problem| format!("{}{problem}; the file is not used until it is mended or removed", path.display());
        loaded.map_or_else(|problem| (Self::default(), vec![describe(problem)]), |settings| (settings, Vec::new()))
    }

    /// Those that a seat's player has stored, counted from 0, with the file that they belong in and any mistakes in it.
    pub fn stored(game: &GameInfo, seat: usize) -> Option<(Self, PathBuf, Vec<String>)> {
        let path = Self::path(game)?;
        let path = if seat == 0 { path } else { path.with_file_name(format!("settings-{}.toml", seat + 1)) };
        let former = game.former_user_folder().zip(path.file_name()).map(|(folder, name)| folder.join(name));
        let source = former.filter(|_| !platform::exists(&path)).unwrap_or_else(|| path.clone());
        Some((Self::load(&Self::usable_file(&source, game), game).0, path, Self::load(&source, game).1))
    }

    /// A file with a mistake is left for the player to mend, and another stands in for it until then.
    pub(super) fn usable_file(path: &Path, game: &GameInfo) -> PathBuf {
        let is_whole = Self::load(path, game).1.is_empty();
        path.with_extension(if is_whole { "toml" } else { "spare.toml" })
    }

    fn parse(text: &str, game: &GameInfo) -> Result<Self, Problem> {
        let file =
            DeTable::parse(text).map_err(|error| (error.span().unwrap_or_default(), error.message().to_owned()))?;
        let mut settings = Self::default();
        for (key, value) in file.get_ref() {
            let about = |key: &Spanned<_>, cause| (key.span(), format!("{}: {cause}", key.get_ref()));
            match (key.get_ref().to_lowercase().as_str(), value.get_ref()) {
                ("bindings", DeValue::Table(bindings)) => bindings.iter().try_for_each(|(action, controls)| {
                    settings.take_binding(game, action.get_ref(), controls).map_err(|cause| about(action, cause))
                })?,
                (name, _) => settings.take(name, value).map_err(|cause| about(key, cause))?,
            }
        }
        Ok(settings)
    }

    fn take(&mut self, name: &str, value: &Value) -> Result<(), String> {
        match name {
            "version" if read::<u32>(value)? == VERSION => {}
            "version" => return Err(format!("this game knows version {VERSION} only")),
            "player_name" => self.player_name = read_name(value)?,
            "mouse_sensitivity" => self.mouse_sensitivity = read_within(value, 0.001..=5.0)?,
            "stick_sensitivity" => self.stick_sensitivity = read_within(value, 1.0..=2000.0)?,
            "invert_y" => self.invert_y = read(value)?,
            "dead_zone" => self.dead_zone = read_within(value, 0.0..=0.9)?,
            "on_screen_controls" => self.on_screen_controls = read(value)?,
            "control_hints" => self.control_hints = read(value)?,
            "field_of_view_offset" => self.field_of_view_offset = read_within(value, -20.0..=40.0)?,
            "graphics" => self.graphics = read::<String>(value)?.parse().or(Err("it must be low, medium or high"))?,
            "language" => self.language = read(value)?,
            "run_mode" => self.run_mode = read_mode(value)?,
            "crouch_mode" => self.crouch_mode = read_mode(value)?,
            "aim_mode" => self.aim_mode = read_mode(value)?,
            "aim_assist" => self.aim_assist = read(value)?,
            "rumble" => self.rumble = read(value)?,
            "full_screen" => self.full_screen = read(value)?,
            "vertical_sync" => self.vertical_sync = read(value)?,
            "text_size" => self.text_size = read_within(value, 0.8..=1.5)?,
            "camera_shake" => self.camera_shake = read_within(value, 0.0..=1.0)?,
            "game" => self.game = read(value)?,
            "master_volume" => self.master_volume = read_within(value, 0.0..=1.0)?,
            "effects_volume" => self.effects_volume = read_within(value, 0.0..=1.0)?,
            _ => return Err("there is no such setting".to_owned()),
        }
        Ok(())
    }

    fn take_binding(&mut self, game: &GameInfo, name: &str, value: &Value) -> Result<(), String> {
        self.bind(game.action(name)?, if value.get_ref().is_str() { vec![read(value)?] } else { read(value)? });
        Ok(())
    }

    /// The game's own actions are listed with the kit's, and those for its maker only once they are changed.
    fn to_text(&self, game: &GameInfo) -> Result<String, toml::ser::Error> {
        let (mut listed, defaults) = (self.clone(), default_bindings());
        listed.bindings.retain(|action, controls| action.is_listed() || defaults.get(action) != Some(controls));
        let named = game.named_actions().iter().map(|action| (action.name, self.controls((*action).into())));
        let stored = self.named_bindings.iter().map(|(name, controls)| (name.as_str(), controls.as_slice()));
        Ok(toml::to_string(&listed)? + &toml::to_string(&stored.chain(named).collect::<BTreeMap<_, _>>())?)
    }

    /// Replaces the file in one step. One that could not be read whole is first copied to
    /// `settings-damaged-*.toml` beside it.
    pub fn save(&self, path: &Path, game: &GameInfo) -> io::Result<()> {
        if !Self::load(path, game).1.is_empty() {
            let kept = path.with_file_name(format!("settings-damaged-{}.toml", platform::date()));
            platform::write(&kept, &platform::read(path, u64::MAX)?)?;
        }
        platform::write(path, self.to_text(game).map_err(io::Error::other)?.as_bytes())
    }
}
