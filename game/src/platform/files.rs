//! Writes files without harming any. Every command, and the game itself, writes through a [`FileKind`].

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};
use tempfile::NamedTempFile;

const DRAFT_PREFIX: &str = ".surefoot-";
const DRAFT_SUFFIX: &str = ".tmp";

/// What is being written, which settles what it may replace: an empty file, or an earlier one of its kind.
#[derive(Clone, Copy)]
pub struct FileKind<'a> {
    name: &'a str,
    is_one: &'a dyn Fn(&Path) -> bool,
}

fn about(path: &Path) -> impl Fn(io::Error) -> String + '_ {
    move |error| format!("{}: {error}", path.display())
}

impl<'a> FileKind<'a> {
    /// It replaces nothing.
    pub const NEW: FileKind<'static> = FileKind::new("empty", &|_| false);

    /// `name` is such as "a trace", and `is_one` says whether the file that is there is one.
    pub const fn new(name: &'a str, is_one: &'a dyn Fn(&Path) -> bool) -> Self {
        Self { name, is_one }
    }

    /// Fails as writing would, so that a command can stop before it does any work.
    pub fn require_room(self, path: &Path) -> Result<(), String> {
        let Ok(old) = fs::metadata(path) else { return Ok(()) };
        let what = if old.is_dir() {
            "a folder".to_owned()
        } else if old.is_file() && old.len() > 0 && !(self.is_one)(path) {
            format!("not {}", self.name)
        } else {
            return Ok(());
        };
        Err(format!("{}: it exists and is {what}, so nothing was written; choose another name", path.display()))
    }

    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<(), String> {
        write_files(&[(self, path, bytes)])
    }

    /// Starts a file that is written bit by bit, and can be read meanwhile.
    pub fn begin(self, path: &Path) -> Result<File, String> {
        self.require_room(path)?;
        fs::create_dir_all(path.with_file_name("")).and_then(|()| File::create(path)).map_err(about(path))
    }
}

/// A pipe or a device holds nothing to lose, and cannot be replaced.
fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir())
}

/// Removes the drafts of programs that were killed in mid-write. One that is still being written is locked.
pub(crate) fn tidy(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX) {
            if let Some(_locked) = File::open(entry.path()).ok().filter(|draft| draft.try_lock().is_ok()) {
                _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// A file beside its destination, which it can replace in one step.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let create = |name: &Path| {
        let file = File::create_new(name)?;
        // Where nothing can be locked, nothing is tidied either.
        _ = file.lock();
        // Another program tidied it away before it was locked. This error has another name tried.
        name.exists().then_some(file).ok_or(io::ErrorKind::AlreadyExists.into())
    };
    let mut name = tempfile::Builder::new();
    let mut draft = name.prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX).make_in(path.with_file_name(""), create)?;
    draft.write_all(bytes)?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
        // So that a power cut leaves the old file or the new.
        draft.as_file().sync_all()?;
    }
    Ok(draft)
}

struct Replacement {
    /// Where any link leads.
    target: PathBuf,
    new: NamedTempFile,
    /// A copy of what is there, in case a later file fails.
    old: Option<NamedTempFile>,
}

fn prepare(path: &Path, bytes: &[u8], is_last: bool) -> io::Result<Replacement> {
    let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = target.with_file_name("");
    fs::create_dir_all(&folder)?;
    tidy(&folder);
    let old = (target.exists() && !is_last).then(|| draft(&target, &fs::read(&target)?)).transpose()?;
    Ok(Replacement { new: draft(&target, bytes)?, old, target })
}

fn replace(files: &[(&Path, &[u8])]) -> Result<(), String> {
    // Whatever needs room on the disk is done before anything is replaced.
    let prepare = |(index, &(path, bytes))| prepare(path, bytes, index + 1 == files.len()).map_err(about(path));
    let replacements: Vec<_> = files.iter().enumerate().map(prepare).collect::<Result<_, _>>()?;
    let mut done: Vec<(PathBuf, Option<NamedTempFile>)> = Vec::new();
    for (Replacement { target, new, old }, (path, _)) in replacements.into_iter().zip(files) {
        if let Err(failure) = new.persist(&target) {
            // The first failure is the one to report, so those of undoing it are not.
            for (target, old) in done {
                match old {
                    Some(old) => drop(old.persist(target)),
                    None => drop(fs::remove_file(target)),
                }
            }
            return Err(about(path)(failure.error));
        }
        done.push((target, old));
    }
    Ok(())
}

/// Writes all of the files or none, each in one step, and makes their folders. An error names the file and the cause.
pub fn write_files(files: &[(FileKind, &Path, &[u8])]) -> Result<(), String> {
    files.iter().try_for_each(|(kind, path, _)| kind.require_room(path))?;
    let (streams, files): (Vec<_>, Vec<_>) =
        files.iter().map(|&(_, path, bytes)| (path, bytes)).partition(|(path, _)| is_stream(path));
    let folders = files.iter().flat_map(|(path, _)| path.ancestors().skip(1));
    let new_folders: Vec<_> = folders.filter(|folder| !folder.exists()).collect();
    replace(&files).inspect_err(|_| new_folders.into_iter().for_each(|folder| drop(fs::remove_dir(folder))))?;
    streams.into_iter().try_for_each(|(path, bytes)| fs::write(path, bytes).map_err(about(path)))
}
