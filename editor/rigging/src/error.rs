use std::path::{Path, PathBuf};

/// Why a model cannot be rigged, or a level read. Its text names the file, the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[error("{}: {message}", file.display())]
pub struct Error {
    file: PathBuf,
    message: String,
}

const EXPORT_LESS: &str = "export only the character and the clips it needs";

/// A cause and its cure, and which file is at fault.
pub(crate) enum Problem {
    Model(String),
    Overrides(String),
    File(PathBuf, String),
}

pub(crate) type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Model(format!("it is damaged ({cause}); export it again"))
    }

    pub fn too_many(things: &str, limit: usize) -> Self {
        Self::Model(format!("it has more than {limit} {things}; {EXPORT_LESS}"))
    }

    /// What was said of "the model" was of another file.
    pub fn in_file(self, file: &Path) -> Self {
        match self {
            Self::Model(message) => Self::File(file.to_owned(), message),
            other => other,
        }
    }

    /// An override file corrects only the model, so it is no cure for a clip file's skeleton.
    pub fn in_clip_file(self) -> Self {
        match self {
            Self::Model(message) | Self::Overrides(message) => {
                let cause = message.rsplit_once("; ").map_or(message.as_str(), |(cause, _)| cause);
                Self::Model(format!("its clips fit no humanoid, as {cause}; use clips made for a two-legged skeleton"))
            }
            other => other,
        }
    }

    /// The readers' cures are worded for a character.
    pub fn in_level(self) -> Self {
        let Self::Model(message) = self else { return self };
        let message = message.replace(EXPORT_LESS, "split it into several levels, or simplify it");
        Self::Model(message.replace("the character", "the level").replace("the model", "the level"))
    }

    pub fn locate(self, model: &Path, overrides: Option<&Path>) -> Error {
        match self {
            Self::Model(message) => Error { file: model.to_owned(), message },
            Self::File(file, message) => Error { file, message },
            Self::Overrides(message) => Error { file: overrides.unwrap_or(model).to_owned(), message },
        }
    }
}

/// Looks up an index that came from the file.
pub(crate) fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| Problem::damaged(format!("it refers to {kind} {index}, which it does not have")))
}
