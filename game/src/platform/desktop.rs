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

/// The year, month, day, hour and minute of a date, on this machine's clock.
pub fn local_time(date: u64) -> [i32; 5] {
    let moment = jiff::Timestamp::from_millisecond(date as i64).unwrap_or_default();
    let time = moment.to_zoned(jiff::tz::TimeZone::system());
    [time.year().into(), time.month().into(), time.day().into(), time.hour().into(), time.minute().into()]
}

/// The codes of the languages that the system prefers, best first.
pub fn locales() -> Vec<String> {
    sys_locale::get_locales().collect()
}

/// The game's own files in and under a folder, in order.
pub fn data_files(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

/// Reads one of those.
pub async fn read_data(path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
    read(path, max_bytes)
}

/// The files of the installed fonts, each with its family's names. Regular ones come first.
pub fn installed_fonts() -> Vec<(Vec<String>, PathBuf)> {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    // The engine reads only the first font of a collection.
    let mut faces: Vec<_> = fonts.faces().filter(|it| it.index == 0 && it.style == fontdb::Style::Normal).collect();
    faces.sort_by_key(|face| (face.weight.0.abs_diff(fontdb::Weight::NORMAL.0), &face.post_script_name));
    let describe = |face: &fontdb::FaceInfo| match &face.source {
        fontdb::Source::File(file) => Some((face.families.iter().map(|it| it.0.clone()).collect(), file.clone())),
        _ => None,
    };
    faces.into_iter().filter_map(describe).collect()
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

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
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

    /// As `loading`, while frames go on being drawn.
    pub fn loading_behind<F: Future<Output = T> + 'static>(work: impl FnOnce() -> F + Send + 'static) -> Self {
        Self::in_background(|| block_on(work()))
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
