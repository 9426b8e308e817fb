use fyrox::core::futures::executor::block_on;
use std::{
    fs,
    future::Future,
    io::{self, Write},
    path::{Path, PathBuf},
    thread::{self, JoinHandle},
    time::SystemTime,
};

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

pub fn read(path: &Path, most_bytes: u64) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.len() > most_bytes {
        return Err(io::Error::other(format!("it is larger than {} KB", most_bytes / 1024)));
    }
    fs::read(path)
}

/// In one step, so that a failure or a crash at any moment leaves the old file or the new.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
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
