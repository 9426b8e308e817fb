//! What a script remembers while it plays.

use crate::state::Field;
use fyrox::core::visitor::prelude::*;
use std::{
    fmt,
    ops::{Deref, DerefMut},
};

/// A part of a script's declared state. The engine's visitor carries it through a hot reload, and reads it from saves
/// before version 3. It is written only once play has touched it, which keeps it out of the editor's scenes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Saved<T> {
    value: T,
    is_touched: bool,
}

/// On a visitor's blackboard, it has every `Saved` left out.
pub(crate) struct OnlySettings;

impl<T: Clone> Field<T> for Saved<T> {
    fn read(&self) -> T {
        self.value.clone()
    }

    fn write(&mut self, value: T) {
        **self = value;
    }
}

impl<T: Visit> Visit for Saved<T> {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() || self.is_touched && visitor.blackboard.get::<OnlySettings>().is_none() {
            self.is_touched = self.value.visit(name, visitor).is_ok();
        }
        Ok(())
    }
}

impl<T> Deref for Saved<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Saved<T> {
    fn deref_mut(&mut self) -> &mut T {
        self.is_touched = true;
        &mut self.value
    }
}

/// A cache, or state that is only for show. A copy of the script starts afresh.
#[derive(Default)]
pub(crate) struct Runtime<T>(T);

impl<T: Default> Clone for Runtime<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> fmt::Debug for Runtime<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Runtime")
    }
}

impl<T> Deref for Runtime<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Runtime<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
