use super::{
    action::Action,
    named::{AnyAction, NamedAction},
};
use fyrox::core::visitor::prelude::*;
use strum::IntoEnumIterator;

/// A set of actions: any of the kit's, and up to eight of the game's own at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit)]
pub struct Buttons {
    kit: u64,
    /// Ids from the highest down, and then zeros.
    named: [u32; 8],
}

impl Buttons {
    pub fn has(self, action: Action) -> bool {
        self.kit & 1 << action as u32 != 0
    }

    pub fn has_named(self, action: NamedAction) -> bool {
        self.named.contains(&action.id())
    }

    pub fn has_any(self, action: AnyAction) -> bool {
        match action {
            AnyAction::Kit(action) => self.has(action),
            AnyAction::Named(action) => self.has_named(action),
        }
    }

    pub fn set(&mut self, action: Action, held: bool) {
        self.kit = self.kit & !(1 << action as u32) | u64::from(held) << action as u32;
    }

    pub fn set_any(&mut self, action: AnyAction, held: bool) {
        match action {
            AnyAction::Kit(action) => self.set(action, held),
            AnyAction::Named(action) => {
                let mut one = Self::default();
                one.named[0] = action.id();
                *self = if held { self.with(one) } else { self.without(one) };
            }
        }
    }

    fn keeping(mut self, kit: u64, keeps: impl Fn(&u32) -> bool) -> Self {
        if self.named[0] != 0 {
            self.named = self.named.map(|id| if keeps(&id) { id } else { 0 });
            self.named.sort_unstable_by(|a, b| b.cmp(a));
        }
        Self { kit, ..self }
    }

    /// Those that are in this set and not in the other.
    pub fn without(self, other: Self) -> Self {
        self.keeping(self.kit & !other.kit, |id| !other.named.contains(id))
    }

    /// Those that are in both sets.
    pub fn within(self, other: Self) -> Self {
        self.keeping(self.kit & other.kit, |id| other.named.contains(id))
    }

    /// Those that are in either set.
    pub fn with(mut self, other: Self) -> Self {
        let new = other.without(self).named;
        self.named.iter_mut().filter(|id| **id == 0).zip(new).for_each(|(free, id)| *free = id);
        self.keeping(self.kit | other.kit, |_| true)
    }

    /// The kit's own actions among them.
    pub fn iter(self) -> impl Iterator<Item = Action> {
        Action::iter().filter(move |action| self.has(*action))
    }

    pub(crate) fn of(actions: impl IntoIterator<Item = AnyAction>) -> Self {
        let mut buttons = Self::default();
        actions.into_iter().for_each(|action| buttons.set_any(action, true));
        buttons
    }
}

impl FromIterator<Action> for Buttons {
    fn from_iter<I: IntoIterator<Item = Action>>(actions: I) -> Self {
        Self::of(actions.into_iter().map(AnyAction::Kit))
    }
}
