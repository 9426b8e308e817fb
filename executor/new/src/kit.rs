//! Reads the kit's checkout.

use crate::{about, Result};
use std::{
    env, fs,
    path::{Path, PathBuf},
};

pub struct Kit {
    pub root: PathBuf,
    pub lock_file: String,
    manifest: String,
}

fn read_text(file: &Path) -> Result<String> {
    fs::read_to_string(file).map_err(about(file))
}

impl Kit {
    pub fn open() -> Result<Self> {
        // `cargo run` says where this package is now. With a shared target folder, another clone may have built it.
        let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()));
        let root = package.ancestors().nth(2).unwrap_or(&package).to_owned();
        let lock_file = read_text(&root.join("Cargo.lock"))?;
        let manifest = read_text(&root.join("Cargo.toml"))?;
        Ok(Self { root, lock_file, manifest })
    }

    pub fn text(&self, file: &str) -> Result<String> {
        read_text(&self.root.join(file))
    }

    /// The names of all the packages in the lock file.
    pub fn packages(&self) -> Vec<&str> {
        let names = self.lock_file.lines().filter_map(|line| line.strip_prefix("name = "));
        names.map(|name| name.trim_matches('"')).collect()
    }

    /// The names of those that are published.
    pub fn crates(&self) -> Vec<&str> {
        self.packages().into_iter().filter(|name| name.starts_with("surefoot")).collect()
    }

    /// A value from the workspace's manifest, as TOML.
    pub fn setting(&self, key: &str) -> Result<&str> {
        let start = format!("{key} = ");
        let value = self.manifest.lines().find_map(|line| line.strip_prefix(&start));
        value.ok_or_else(|| format!("the kit's Cargo.toml has no line that starts with `{start}`; restore it"))
    }

    /// The manifest's profiles, with their comments.
    pub fn profiles(&self) -> String {
        let (mut profiles, mut comments, mut is_in_profile) = (String::new(), String::new(), false);
        for line in self.manifest.lines() {
            if line.is_empty() || line.starts_with('#') {
                comments += &format!("{line}\n");
                continue;
            }
            if line.starts_with('[') {
                is_in_profile = line.starts_with("[profile.");
            }
            // Cargo warns of a setting for a package that the project lacks.
            if is_in_profile && !line.starts_with("example.") {
                profiles += &format!("{comments}{line}\n");
            }
            comments.clear();
        }
        profiles.trim().to_owned()
    }

    /// The files in and under one of its folders, by their paths from that folder.
    pub fn files_under(&self, folder: &str) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let top = self.root.join(folder);
        let (mut files, mut folders) = (Vec::new(), vec![PathBuf::new()]);
        while let Some(folder) = folders.pop() {
            let path = top.join(&folder);
            for entry in fs::read_dir(&path).map_err(about(&path))? {
                let entry = entry.map_err(about(&path))?;
                let (place, path) = (folder.join(entry.file_name()), entry.path());
                if path.is_dir() {
                    folders.push(place);
                } else {
                    files.push((place, fs::read(&path).map_err(about(&path))?));
                }
            }
        }
        Ok(files)
    }
}
