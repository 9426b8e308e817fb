//! Runs the program in a scratch folder.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

/// It is never fetched.
pub const URL: &str = "https://example.invalid/surefoot";

pub fn kit() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

pub fn read(file: impl AsRef<Path>) -> String {
    fs::read_to_string(&file).unwrap_or_else(|error| panic!("{}: {error}", file.as_ref().display()))
}

pub fn manifest(folder: &Path) -> toml::Table {
    read(folder.join("Cargo.toml")).parse().unwrap()
}

/// By their paths from the folder, without Git's own.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = PathBuf::from(entry.file_name());
        if !entry.path().is_dir() {
            files.push(name);
        } else if name != Path::new(".git") {
            files.extend(files_under(&entry.path()).iter().map(|file| name.join(file)));
        }
    }
    files
}

pub fn git(folder: &Path, arguments: &[&str]) -> String {
    let settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"];
    let output = Command::new("git").args(settings).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}

pub struct Scratch {
    folder: TempDir,
    pub kit: PathBuf,
}

impl Scratch {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), kit: kit() }
    }

    /// With a kit of its own, which has no assets and is in no repository.
    pub fn with_small_kit(name: &str) -> Self {
        let mut scratch = Self::new();
        scratch.kit = scratch.path(name);
        for file in ["Cargo.toml", "Cargo.lock", ".gitattributes", "rustfmt.toml"] {
            scratch.write(Path::new(name).join(file), &read(kit().join(file)));
        }
        for file in ["wasm/index.html", "wasm/main.js", "wasm/styles.css", "new/template/Cargo.toml.in"] {
            scratch.write(Path::new(name).join("executor").join(file), &read(kit().join("executor").join(file)));
        }
        for folder in ["languages", "models", "prefabs", "shaders", "sounds", "textures", "ui"] {
            fs::create_dir_all(scratch.kit.join("data").join(folder)).unwrap();
        }
        scratch
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, file: impl AsRef<Path>, text: &str) {
        let file = self.path(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    /// Returns what it printed as warnings, or as its error.
    pub fn run(&self, arguments: &[&str]) -> Result<String, String> {
        let output = Command::new(env!("CARGO_BIN_EXE_new-game"))
            .args(arguments)
            .current_dir(self.folder.path())
            .env("CARGO_MANIFEST_DIR", self.kit.join("executor/new"))
            // With no Cargo to start, nothing is fetched.
            .env("CARGO", self.path("no-cargo"))
            .env("GIT_CEILING_DIRECTORIES", self.folder.path().parent().unwrap())
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        match output.status.code() {
            Some(0) => Ok(message),
            Some(1) => Err(message),
            _ => panic!("it crashed: {message}"),
        }
    }

    pub fn make(&self, folder: &str, title: &str) -> PathBuf {
        self.run(&[folder, "--title", title, "--kit", URL]).unwrap();
        self.path(folder)
    }
}
