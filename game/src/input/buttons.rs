use super::{
    action::Action,
    named::{AnyAction, NamedAction, RETIRED},
};
use fyrox::core::visitor::prelude::*;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

/// A set of actions: any of the kit's, and up to eight of the game's own at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Buttons {
    kit: u64,
    /// Those of the kit's that are held, but went down while they could do nothing. They count as no press.
    stale: u64,
    /// Ids from the highest down, and then zeros.
    named: [u32; 8],
}

impl Visit for Buttons {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut region = visitor.enter_region(name)?;
        self.kit.visit("Kit", &mut region)?;
        self.named.visit("Named", &mut region)?;
        for (bit, action) in RETIRED {
            if self.kit & 1 << bit != 0 {
                self.kit &= !(1 << bit);
                self.set(action, true);
            }
        }
        Ok(())
    }
}

impl Buttons {
    /// It takes an [`Action`] or a [`NamedAction`].
    #[inline]
    pub fn has(self, action: impl Into<AnyAction>) -> bool {
        match action.into() {
            AnyAction::Kit(action) => self.kit & 1 << action as u32 != 0,
            AnyAction::Named(action) => self.has_named(action),
        }
    }

    pub fn has_named(self, action: NamedAction) -> bool {
        self.named.contains(&action.id())
    }

    #[inline]
    pub fn set(&mut self, action: impl Into<AnyAction>, held: bool) {
        match action.into() {
            AnyAction::Kit(action) if held => self.kit |= 1 << action as u32,
            AnyAction::Kit(action) => self.kit &= !(1 << action as u32),
            AnyAction::Named(action) => {
                let mut one = Self::default();
                one.named[0] = action.id();
                *self = if held { self.with(one) } else { self.without(one) };
            }
        }
    }

    pub(crate) fn with_stale(self, stale: Self) -> Self {
        Self { stale: stale.kit, ..self }
    }

    pub(crate) fn take_stale(&mut self) -> Self {
        Self { kit: std::mem::take(&mut self.stale), ..Default::default() }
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
}

impl<A: Into<AnyAction>> FromIterator<A> for Buttons {
    fn from_iter<I: IntoIterator<Item = A>>(actions: I) -> Self {
        let mut buttons = Self::default();
        for action in actions {
            buttons.set(action, true);
        }
        buttons
    }
}
