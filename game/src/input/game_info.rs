use super::{
    action::Action,
    named::{AnyAction, NamedAction, RETIRED},
};
use crate::{platform, prelude::*};
use fyrox::plugin::Plugin;
use std::path::PathBuf;
use strum::IntoEnumIterator;

/// A game's name and its own actions. Add it to the engine as a plugin; `surefoot_executor::Game` does.
#[derive(Visit, Reflect, Debug, Clone)]
pub struct GameInfo {
    #[reflect(hidden)]
    name: String,
    #[visit(skip)]
    #[reflect(hidden)]
    actions: Vec<NamedAction>,
}

impl Default for GameInfo {
    fn default() -> Self {
        Self { name: "Surefoot".to_owned(), actions: Vec::new() }
    }
}

impl GameInfo {
    /// `name` is that of the window and of the settings folder. It fails on a name that cannot serve.
    pub fn new(name: &str, actions: &[NamedAction]) -> Result<Self, String> {
        if name.trim().trim_matches('.').is_empty() || name.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|']) {
            return Err(format!("the game's name {name:?} cannot name a folder; leave out / \\ : * ? \" < > |"));
        }
        let mut info = Self { name: name.to_owned(), actions: Vec::new() };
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

    pub fn name(&self) -> &str {
        &self.name
    }

    /// What tells this game from others of its name, once it has been packaged: the letters and digits of `data/game.id`.
    pub fn id(&self) -> Option<String> {
        let text = platform::game_id()?.to_ascii_lowercase();
        Some(text.chars().filter(char::is_ascii_alphanumeric).take(64).collect()).filter(|id: &String| !id.is_empty())
    }

    /// Where the player's settings and saves are kept. A package's folder has its id too.
    pub fn user_folder(&self) -> Option<PathBuf> {
        let id = self.id().filter(|_| platform::is_packaged());
        platform::user_folder(&id.map_or_else(|| self.name.clone(), |id| format!("{}-{id}", self.name)))
    }

    /// Where a package with no id kept them, if that is not where they are kept now.
    pub(crate) fn former_user_folder(&self) -> Option<PathBuf> {
        platform::user_folder(&self.name).filter(|folder| Some(folder) != self.user_folder().as_ref())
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
