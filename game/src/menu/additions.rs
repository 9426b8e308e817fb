//! The rows and pages that a game adds.

use super::page::Rows;
use crate::prelude::*;

/// They last for one tick, so that none outlives a hot reload.
#[derive(Default)]
pub(super) struct Additions(Vec<(&'static str, Rows)>);

impl SceneState for Additions {
    const SYSTEMS: &'static [System] = &[(Stage::Last, |tick| tick.store.get_mut::<Self>().0.clear())];
}

impl Additions {
    pub fn of(tick: &Tick, page: &str) -> Vec<Rows> {
        let all = tick.store.get().into_iter().flat_map(|it: &Self| &it.0);
        all.filter(|(name, _)| *name == page).map(|(_, rows)| *rows).collect()
    }
}

impl Tick<'_> {
    /// Adds rows to a page of the title menu or the pause menu, for this tick. Call it in `Stage::Input`, which also
    /// runs in a pause. A name that the kit has no page of makes a new page, for `Page::link` to lead to.
    pub fn add_to_menu(&mut self, page: &'static str, rows: Rows) {
        if self.stage == Stage::Input {
            self.store.get_mut::<Additions>().0.push((page, rows));
        } else {
            self.complain("add_to_menu", "the rows would not show; call it in Stage::Input");
        }
    }
}
