//! What is asked of Git. None of it uses the network.

use std::{path::Path, process::Command};

/// What Git prints, unless it fails or is not installed.
fn git(folder: &Path, arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").args(arguments).current_dir(folder).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

pub fn commit(checkout: &Path) -> Option<String> {
    // Git would answer for any repository that the folder is in.
    if !checkout.join(".git").exists() {
        return None;
    }
    git(checkout, &["rev-parse", "HEAD"])
}

/// The address of `origin`, if it had the checkout's commit when it was last fetched.
pub fn origin_with_commit(checkout: &Path) -> Option<String> {
    let branches = git(checkout, &["for-each-ref", "--contains", "HEAD", "refs/remotes/origin"])?;
    if branches.is_empty() {
        return None;
    }
    git(checkout, &["config", "remote.origin.url"])
}

pub fn has_changes(checkout: &Path) -> bool {
    git(checkout, &["--no-optional-locks", "status", "--porcelain"]).is_some_and(|changes| !changes.is_empty())
}

/// It does nothing inside another repository. A project can do without one, so a failure is passed over.
pub fn start_repository(folder: &Path) {
    if git(folder, &["rev-parse", "--git-dir"]).is_none() {
        git(folder, &["init", "--quiet"]);
    }
}
