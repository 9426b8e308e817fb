//! Names that differ, as Fyrox tells nodes apart by them.

use std::collections::HashMap;

/// Each name that is taken, with the last number that was put after it.
#[derive(Default)]
pub struct UniqueNames(HashMap<String, usize>);

impl UniqueNames {
    pub fn without<'a>(reserved: impl IntoIterator<Item = &'a str>) -> Self {
        Self(reserved.into_iter().map(|name| (name.to_owned(), 1)).collect())
    }

    pub fn is_free(&self, name: &str) -> bool {
        !self.0.contains_key(name)
    }

    /// The name itself if it is free, and otherwise with a number after it.
    pub fn take(&mut self, wanted: &str) -> String {
        let mut name = wanted.to_owned();
        while !self.is_free(&name) {
            let number = self.0.entry(wanted.to_owned()).or_default();
            *number += 1;
            name = format!("{wanted} {number}");
        }
        self.0.insert(name.clone(), 1);
        name
    }
}
