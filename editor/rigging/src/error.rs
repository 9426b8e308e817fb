use std::path::{Path, PathBuf};

/// Why a model cannot be rigged. Its text names the file, the cause and the cure.
#[derive(Debug, thiserror::Error)]
#[error("{}: {message}", file.display())]
pub struct Error {
    file: PathBuf,
    message: String,
}

/// A cause and its cure, and which of the two files is at fault.
pub(crate) enum Problem {
    Model(String),
    Overrides(String),
}

pub(crate) type Result<T> = std::result::Result<T, Problem>;

impl Problem {
    pub fn damaged(cause: impl std::fmt::Display) -> Self {
        Self::Model(format!("it is damaged ({cause}); export it again"))
    }

    pub fn too_many(things: &str, limit: usize) -> Self {
        Self::Model(format!("it has more than {limit} {things}; export only the character and the clips it needs"))
    }

    pub fn locate(self, model: &Path, overrides: Option<&Path>) -> Error {
        match self {
            Self::Model(message) => Error { file: model.to_owned(), message },
            Self::Overrides(message) => Error { file: overrides.unwrap_or(model).to_owned(), message },
        }
    }
}

/// Looks up an index that came from the file.
pub(crate) fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T> {
    list.get(index).ok_or_else(|| Problem::damaged(format!("it refers to {kind} {index}, which it does not have")))
}
