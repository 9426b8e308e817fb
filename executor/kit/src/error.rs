use std::path::Path;

/// Every error is a sentence for the user.
pub type Result<T = (), E = String> = std::result::Result<T, E>;

/// Puts a file's name in front of an error about it.
pub fn about<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> String + '_ {
    move |error| format!("{}: {error}", path.display())
}
