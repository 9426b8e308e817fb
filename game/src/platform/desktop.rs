use crate::platform::files::{self, FileKind};
use fyrox::core::futures::executor::block_on;
use std::{
    env, fs,
    future::Future,
    io,
    path::{Path, PathBuf},
    sync::LazyLock,
    thread::{self, JoinHandle},
    time::SystemTime,
};

/// Whether this is a game that was given away, with its assets beside its program.
pub fn is_packaged() -> bool {
    static IS: LazyLock<bool> = LazyLock::new(|| env::current_exe().is_ok_and(|it| it.with_file_name("data").is_dir()));
    *IS
}

/// What the project's `data/game.id` says.
pub fn game_id() -> Option<String> {
    fs::read_to_string("data/game.id").ok()
}

/// Where a game's settings and saves are kept.
pub fn user_folder(game: &str) -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", game).map(|folders| folders.config_dir().to_owned())
}

/// Milliseconds since 1970.
pub fn date() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64)
}

pub fn exists(path: &Path) -> bool {
    path.exists()
}

pub fn read(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.len() > max_bytes {
        return Err(io::Error::other(format!("it is larger than {} KB", max_bytes / 1024)));
    }
    fs::read(path)
}

/// In one step. The caller has read what is there, and knows that it may go.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let written = FileKind::new("", &|_| true).write(path, bytes);
    written.map_err(|error| io::Error::other(error.trim_start_matches(&format!("{}: ", path.display()))))
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Clears away what a crash in mid-write has left.
pub fn tidy(folder: &Path) {
    files::tidy(folder);
}

/// Work whose result is collected later. Dropping it waits for it, so that quitting loses no save.
pub struct Job<T> {
    thread: Option<JoinHandle<T>>,
    result: Option<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn in_background(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { thread: Some(thread::spawn(work)), result: None }
    }

    /// Here it is waited for, so that a replay does not depend on the speed of the disk.
    pub fn loading(work: impl Future<Output = T> + 'static) -> Self {
        Self { thread: None, result: Some(block_on(work)) }
    }

    pub fn take(&mut self) -> Option<T> {
        self.thread.take_if(|thread| thread.is_finished()).and_then(|thread| thread.join().ok()).or(self.result.take())
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Here all that it holds is `Send` already.
pub struct Sendable<T>(pub T);
