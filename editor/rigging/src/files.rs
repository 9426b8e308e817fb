//! Reads files as users have them.

use std::{
    borrow::Cow,
    fs,
    path::{Path, PathBuf},
};

pub const MAX_MODEL_MEGABYTES: u64 = 256;

/// The error is a cause and its cure.
pub fn read(path: &Path, max_megabytes: u64) -> Result<Vec<u8>, String> {
    let unreadable = |error| format!("it cannot be read ({error}); check the path");
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err("it is not a file; give the path of the file itself".into());
    }
    if metadata.len() > max_megabytes << 20 {
        return Err(format!("it is larger than the limit of {max_megabytes} MB; leave out what is not needed"));
    }
    fs::read(path).map_err(unreadable)
}

/// UTF-8, or whatever a byte order mark says.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// Finds a file that a model names, which may have been made where letter case and slashes do not matter.
pub fn beside(model: &Path, name: &str) -> Option<PathBuf> {
    let folder = model.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    let follow = |name: &str| name.split(['/', '\\']).try_fold(folder.to_owned(), |folder, step| entry(&folder, step));
    let file_name = name.rsplit(['/', '\\']).next()?;
    [name, file_name, &format!("textures/{file_name}")].into_iter().filter_map(follow).find(|path| path.is_file())
}

fn entry(folder: &Path, name: &str) -> Option<PathBuf> {
    Some(folder.join(name)).filter(|path| path.exists()).or_else(|| {
        let mut entries = fs::read_dir(folder).ok()?.flatten();
        entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path())
    })
}
