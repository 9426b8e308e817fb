use std::{collections::BTreeMap, path::PathBuf};

pub enum Content {
    Copy(PathBuf),
    Text(String),
}

/// By their places in the package.
pub type Contents = BTreeMap<PathBuf, Content>;
