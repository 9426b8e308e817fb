//! The project's folder, and writing files without harming any.

use crate::{about, Result};
use fyrox::engine::Engine;
use std::{
    fs::{self, File},
    io::Write,
    path::Path,
};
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

/// In one step, so that a failure leaves the old file or none.
pub fn replace(path: &Path, bytes: &[u8]) -> Result {
    // A link is written through, and a pipe or a device just written to.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path)).map_err(about(path))?;
    if target.exists() && !target.is_file() {
        return fs::write(path, bytes).map_err(about(path));
    }
    let draft = tempfile::Builder::new().make_in(target.with_file_name(""), |draft| File::create_new(draft));
    let mut draft = draft.map_err(about(path))?;
    draft.write_all(bytes).map_err(about(path))?;
    draft.persist(&target).map(drop).map_err(about(path))
}
