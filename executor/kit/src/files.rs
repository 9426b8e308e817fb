//! The project's folder.

use crate::Result;
use fyrox::engine::Engine;
use std::path::Path;
use surefoot::{tools, Assets};

/// Anywhere else the engine would find no assets, and leave a stray registry behind.
pub fn require_data_folder() -> Result {
    Path::new("data")
        .is_dir()
        .then_some(())
        .ok_or_else(|| "there is no data folder here; run this from the project's root".to_owned())
}

/// The engine would replace a damaged `.meta` file as it starts.
pub fn require_whole_metas(engine: &Engine) -> Result {
    let findings = tools::damaged_metas(&Assets::from(engine));
    findings.is_empty().then_some(()).ok_or_else(|| findings.join("\n"))
}
