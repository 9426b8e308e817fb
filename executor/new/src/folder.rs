//! Writes the project whole or not at all, and over nothing.

use crate::{about, Result};
use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{self, Path, PathBuf},
};

/// By their places in the project.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Returns the folder's whole path. A clone of an empty repository counts as empty.
pub fn require_free(folder: &Path) -> Result<PathBuf> {
    let has_files = match fs::read_dir(folder) {
        Ok(mut entries) => entries.any(|entry| !entry.is_ok_and(|entry| entry.file_name() == ".git")),
        Err(error) if error.kind() == ErrorKind::NotFound => false,
        Err(error) => return Err(format!("{}: {error}; name a new or empty folder", folder.display())),
    };
    if has_files {
        return Err(format!("{} is not empty; name a new or empty folder", folder.display()));
    }
    // After a folder that does not exist yet, `..` could lead to one that is full.
    if folder.ancestors().any(|part| part.ends_with("..") && !part.exists()) {
        return Err(format!("{} goes up from a folder that does not exist; leave that one out", folder.display()));
    }
    path::absolute(folder).map_err(about(folder))
}

pub fn write(folder: &Path, files: &Files) -> Result {
    let mut made = Vec::new();
    for (place, content) in files {
        let file = folder.join(place);
        if let Err(error) = write_file(&file, content, &mut made) {
            for path in made.iter().rev() {
                _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
            }
            return Err(format!(
                "{}: {error}. Nothing was made; name a folder with room that you may write to",
                file.display()
            ));
        }
    }
    Ok(())
}

/// Notes in `made` each folder and file that it makes.
fn write_file(path: &Path, content: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let missing: Vec<_> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
    for folder in missing.into_iter().rev() {
        fs::create_dir(folder)?;
        made.push(folder.to_owned());
    }
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if content.starts_with(b"#!/") {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    }
    let mut file = options.open(path)?;
    made.push(path.to_owned());
    file.write_all(content)
}
