//! The command line.

use crate::Result;
use std::{ffi::OsString, path::PathBuf};

pub const USAGE: &str = "Makes a game project that depends on the kit.

Usage: ./dev new FOLDER [--title TEXT] [--kit URL | --crates FOLDER]

  FOLDER           a new or empty folder
  --title TEXT     what players know the game as; by default, the folder's name
  --kit URL        the Git repository to take this commit of the kit from;
                   by default `origin` if that has the commit, and else this checkout
  --crates FOLDER  take the kit from the unpacked crates of `cargo package` in this folder";

pub struct Arguments {
    pub folder: PathBuf,
    pub title: Option<String>,
    pub kit: Option<String>,
    pub crates: Option<PathBuf>,
}

impl Arguments {
    pub fn parse(mut words: impl Iterator<Item = OsString>) -> Result<Self> {
        let (mut folder, mut title, mut kit, mut crates) = (None, None, None, None);
        while let Some(word) = words.next() {
            let word = as_text(word)?;
            if !word.starts_with('-') {
                if folder.is_some() {
                    return Err(format!("{word:?} is one word too many; put quotes round a title that has spaces"));
                }
                folder = Some(word);
                continue;
            }
            let (option, value) = match word.split_once('=') {
                Some((option, value)) => (option, Some(value.into())),
                None => (word.as_str(), words.next()),
            };
            let place = match option {
                "--title" => &mut title,
                "--kit" => &mut kit,
                "--crates" => &mut crates,
                _ => return Err(format!("there is no option {option}; `./dev new --help` lists them")),
            };
            let value = as_text(value.unwrap_or_default())?;
            if value.trim().is_empty() {
                return Err(format!("{option} is blank; give it a value, or leave it out"));
            }
            if place.replace(value).is_some() {
                return Err(format!("{option} is given twice; leave one out"));
            }
        }
        if kit.is_some() && crates.is_some() {
            return Err("--kit and --crates both say where the kit comes from; leave one out".to_owned());
        }
        let Some(folder) = folder.filter(|folder| !folder.is_empty()) else {
            return Err("name the project's folder, as in `./dev new ../my-game --title \"My game\"`".to_owned());
        };
        Ok(Self { folder: folder.into(), title, kit, crates: crates.map(PathBuf::from) })
    }
}

fn as_text(word: OsString) -> Result<String> {
    word.into_string().map_err(|word| format!("{word:?} is not Unicode; write it in UTF-8"))
}
