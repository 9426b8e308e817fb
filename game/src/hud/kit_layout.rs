use super::layouts::LayoutSetting;
use crate::{prelude::*, tick::Directory};
use fyrox::gui::UserInterface;
use std::path::Path;

/// A layout that belongs to no script, and is known by its path.
#[derive(Default)]
pub(super) struct KitLayout {
    pub layout: LayoutSetting,
    has_asked: bool,
}

impl KitLayout {
    /// Begins to load it, the first time.
    pub fn ask(&mut self, tick: &Tick, path: &str) {
        let resources = Directory::find(&tick.scene.graph).and_then(|directory| directory.resources());
        let Some(resources) = resources.filter(|_| !self.has_asked) else { return };
        // Asking for a file that an older project lacks would count as damage to it.
        if cfg!(target_arch = "wasm32") || Path::new(path).is_file() {
            *self.layout = resources.try_request::<UserInterface>(path);
        }
        self.has_asked = true;
    }

    pub fn is_loading(&self) -> bool {
        self.layout.as_ref().map_or(!self.has_asked, |layout| layout.is_loading())
    }

    pub fn is_ok(&self) -> bool {
        self.layout.as_ref().is_some_and(|layout| layout.is_ok())
    }
}
