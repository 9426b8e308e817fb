//! Where the project takes the kit's code from.

use crate::{about, git, kit::Kit, text, Result};
use std::{
    fmt,
    path::{self, Path, PathBuf},
};

/// The kit's crates that a project names. They bring the others.
const NAMED: [&str; 3] = ["surefoot", "surefoot-editor", "surefoot-executor"];

pub enum Source {
    Git { url: String, commit: Option<String> },
    Crates { folder: PathBuf, version: String },
}

impl Source {
    pub fn from_git(kit: &Kit, address: Option<&str>) -> Result<Self> {
        let commit = git::commit(&kit.root);
        let url = match address {
            Some(address) => url(address, Path::new(".")).ok_or_else(|| {
                format!("{address} is no URL and no folder; give --kit the address of a Git repository")
            })?,
            None if commit.is_none() => {
                return Err(format!(
                    "Git finds no commit in {}; install Git and clone the kit, or name its repository with --kit URL",
                    kit.root.display()
                ))
            }
            None => git::origin_with_commit(&kit.root)
                .and_then(|origin| url(&origin, &kit.root))
                .unwrap_or_else(|| file_url(&kit.root)),
        };
        Ok(Self::Git { url, commit })
    }

    pub fn from_crates(kit: &Kit, folder: &Path) -> Result<Self> {
        let version = kit.setting("version")?.trim_matches('"').to_owned();
        for name in kit.crates() {
            if !folder.join(format!("{name}-{version}/Cargo.toml")).is_file() {
                return Err(format!(
                    "{} has no folder {name}-{version}; unpack there the crates that `cargo package` makes",
                    folder.display()
                ));
            }
        }
        Ok(Self::Crates { folder: path::absolute(folder).map_err(about(folder))?, version })
    }

    /// Cargo's own Git cannot fetch from a shallow clone on disk, and reads no settings for SSH.
    pub fn needs_git_program(&self) -> bool {
        matches!(self, Self::Git { url, .. } if !url.starts_with("http"))
    }

    /// The kit's lines in `[workspace.dependencies]`, and any table that they need after it.
    pub fn dependencies(&self, kit: &Kit) -> String {
        let place = match self {
            Self::Git { url, commit: Some(commit) } => format!("git = {}, rev = \"{commit}\"", text::toml(url)),
            Self::Git { url, commit: None } => format!("git = {}", text::toml(url)),
            Self::Crates { version, .. } => format!("version = \"={version}\""),
        };
        let mut lines = Vec::new();
        for name in NAMED {
            // The default links the engine in, and hot reload must leave it out.
            let features = if name == "surefoot" { ", default-features = false" } else { "" };
            lines.push(format!("{name} = {{ {place}{features} }}"));
        }
        // Packaged crates ask crates.io for each other.
        if let Self::Crates { folder, version } = self {
            lines.push("\n[patch.crates-io]".to_owned());
            for name in kit.crates() {
                let path = folder.join(format!("{name}-{version}"));
                lines.push(format!("{name} = {{ path = {} }}", text::toml(&path.to_string_lossy())));
            }
        }
        lines.join("\n")
    }
}

impl fmt::Display for Source {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Git { url, .. } => write!(formatter, "{url}"),
            Self::Crates { folder, .. } => write!(formatter, "{}", folder.display()),
        }
    }
}

/// Git also takes a folder or `user@host:path`, but Cargo only a URL. A folder is sought from `base`.
fn url(address: &str, base: &Path) -> Option<String> {
    if let Some((scheme, rest)) = address.split_once("://") {
        // What comes before the host may be a token, and the project's manifest will be shared.
        let host = rest.split('/').next().unwrap_or_default();
        let start = host.rfind('@').filter(|_| scheme.starts_with("http")).map_or(0, |at| at + 1);
        return Some(format!("{scheme}://{}", &rest[start..]));
    }
    let folder = base.join(address);
    if folder.is_dir() {
        return Some(file_url(&path::absolute(folder).ok()?));
    }
    // One letter is a drive on Windows.
    let (host, path) = address.split_once(':').filter(|(host, _)| host.len() > 1 && !host.contains('/'))?;
    Some(format!("ssh://{host}/{}", path.trim_start_matches('/')))
}

fn file_url(folder: &Path) -> String {
    let path = folder.to_string_lossy().replace(path::MAIN_SEPARATOR, "/");
    let mut url = "file:///".to_owned();
    for byte in path.trim_start_matches('/').bytes() {
        if byte.is_ascii_alphanumeric() || b"/:-._~".contains(&byte) {
            url.push(byte.into());
        } else {
            url += &format!("%{byte:02X}");
        }
    }
    url
}
