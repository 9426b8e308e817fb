//! A game's own actions.

use super::{action::Action, control::Control};
use crate::language::Language;

/// An action that a game declares, usually as a constant, and lists in its [`GameInfo`](super::GameInfo).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedAction {
    pub(crate) name: &'static str,
    pub(crate) caption: &'static str,
    pub(crate) bindings: &'static [Control],
    id: u32,
}

/// Actions that the kit once had, each with its bit in a save. Stored files may name them in any game, and a game that
/// declares one by that name gets what those hold.
pub(super) const RETIRED: [(u32, NamedAction); 2] =
    [(22, NamedAction::new("ability1", "Ability 1", &[])), (23, NamedAction::new("ability2", "Ability 2", &[]))];

impl NamedAction {
    /// `name` stands in the settings file and in scenarios, and `caption`, a key or plain words, on the screen.
    pub const fn new(name: &'static str, caption: &'static str, default_bindings: &'static [Control]) -> Self {
        // A hash of the name needs no registry, which a hot-reloaded library would have its own of.
        let (mut id, mut at) = (0x811c_9dc5u32, 0);
        while at < name.len() {
            id = (id ^ name.as_bytes()[at] as u32).wrapping_mul(0x0100_0193);
            at += 1;
        }
        Self { name, caption, bindings: default_bindings, id: id | 1 }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// Never 0.
    pub(super) fn id(self) -> u32 {
        self.id
    }
}

/// One of the kit's actions, or one of the game's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyAction {
    Kit(Action),
    Named(NamedAction),
}

impl AnyAction {
    /// As files have it, such as "next_weapon".
    pub fn name(&self) -> &str {
        match self {
            Self::Kit(action) => action.as_ref(),
            Self::Named(action) => action.name,
        }
    }

    /// Its name in the kit's English, such as "Next weapon".
    pub fn caption(self) -> String {
        Language::default().text(self.words())
    }

    /// The key or the plain words that name it to players.
    pub fn words(self) -> String {
        match self {
            Self::Kit(action) => format!("action-{}", action.as_ref().replace('_', "-")),
            Self::Named(action) => action.caption.to_owned(),
        }
    }
}

impl From<Action> for AnyAction {
    fn from(action: Action) -> Self {
        Self::Kit(action)
    }
}

impl From<NamedAction> for AnyAction {
    fn from(action: NamedAction) -> Self {
        Self::Named(action)
    }
}
