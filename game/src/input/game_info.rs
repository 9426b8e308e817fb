use super::{
    action::Action,
    named::{AnyAction, NamedAction, RETIRED},
};
use crate::{platform, prelude::*};
use fyrox::plugin::Plugin;
use std::path::PathBuf;
use strum::IntoEnumIterator;

/// In bytes.
const MAX_FOLDER_NAME: usize = 255;

/// A game's title, its title scene and its own actions. Add it to the engine as a plugin; `surefoot_executor::Game` does.
#[derive(Visit, Reflect, Debug, Clone)]
pub struct GameInfo {
    #[reflect(hidden)]
    name: String,
    #[visit(optional)]
    #[reflect(hidden)]
    title_scene: Option<String>,
    #[visit(skip)]
    #[reflect(hidden)]
    actions: Vec<NamedAction>,
}

impl Default for GameInfo {
    fn default() -> Self {
        Self { name: "Surefoot".to_owned(), title_scene: None, actions: Vec::new() }
    }
}

impl GameInfo {
    /// The title can be any text. It fails on an action whose name cannot serve.
    pub fn new(title: &str, actions: &[NamedAction]) -> Result<Self, String> {
        let mut info = Self { name: title.to_owned(), ..Default::default() };
        for &action in actions {
            let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '_';
            if action.name.is_empty() || !action.name.chars().all(is_plain) {
                return Err(format!("the action {:?} needs a name of small letters, digits and _", action.name));
            }
            if info.actions().any(|other| other.name() == action.name)
                || info.actions.iter().any(|other| other.id() == action.id())
            {
                return Err(format!("the action {:?} clashes with another; give it another name", action.name));
            }
            info.actions.push(action);
        }
        Ok(info)
    }

    /// The scene that a package begins with, and that the pause menu leads back to.
    pub fn with_title_scene(self, scene: Option<String>) -> Self {
        Self { title_scene: scene, ..self }
    }

    pub fn title_scene(&self) -> Option<&str> {
        self.title_scene.as_deref()
    }

    /// Its title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What tells this game from every other: the letters, digits and hyphens of `data/game.id`.
    pub fn id(&self) -> Option<String> {
        let text = platform::game_id()?.to_ascii_lowercase();
        let id: String = text.chars().filter(|it| it.is_ascii_alphanumeric() || *it == '-').take(64).collect();
        Some(id).filter(|id| id.contains(|letter| letter != '-'))
    }

    /// Where the player's settings and saves are kept. Its id names it, and a maker's own are apart from a package's.
    pub fn user_folder(&self) -> Option<PathBuf> {
        match self.id() {
            Some(id) if platform::is_packaged() => platform::user_folder(&id),
            Some(id) => platform::user_folder(&format!("{id}-dev")),
            None => self.folder_of_title(),
        }
    }

    fn folder_of_title(&self) -> Option<PathBuf> {
        let is_barred = |letter: char| letter.is_control() || "/\\:*?\"<>|".contains(letter);
        let name = self.name.replace(is_barred, "_");
        let is_usable = !name.trim().trim_matches('.').is_empty() && name.len() <= MAX_FOLDER_NAME;
        platform::user_folder(&if is_usable { name } else { format!("game-{:x}", crc32fast::hash(name.as_bytes())) })
    }

    /// Where they were kept before it had an id, if that is not where they are kept now.
    pub(crate) fn former_user_folder(&self) -> Option<PathBuf> {
        self.folder_of_title().filter(|folder| Some(folder) != self.user_folder().as_ref())
    }

    /// The kit's actions, and then the game's.
    pub fn actions(&self) -> impl Iterator<Item = AnyAction> + '_ {
        Action::iter().map(AnyAction::Kit).chain(self.actions.iter().copied().map(AnyAction::Named))
    }

    /// The action of that name, in any letter case, or else a message that lists them.
    pub fn action(&self, name: &str) -> Result<AnyAction, String> {
        let mut known = self.actions().chain(RETIRED.map(|(_, action)| action.into()));
        known.find(|action| action.name().eq_ignore_ascii_case(name.trim())).ok_or_else(|| {
            let listed = self.actions().filter(|action| !matches!(action, AnyAction::Kit(it) if !it.is_listed()));
            let names: Vec<_> = listed.map(|action| action.name().to_owned()).collect();
            format!("there is no action {name:?} among {}", names.join(", "))
        })
    }

    pub(crate) fn named_actions(&self) -> &[NamedAction] {
        &self.actions
    }
}

impl Plugin for GameInfo {}
