//! What each output of a run may replace: an earlier one of its kind, and never an input.

use super::format::Scenario;
use crate::Result;
use serde::{de::DeserializeOwned, Serialize};
use serde_json::Value;
use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    path::{Path, PathBuf},
};
use surefoot::files::FileKind;

const LONGEST_LINE: u64 = 256 << 20;

pub const TRACE: FileKind = FileKind::new("an earlier trace", &|file| {
    first_line(file).is_some_and(|(row, _): (Value, _)| row["t"].is_f64() && row["events"].is_array())
});

pub const TIMINGS: FileKind = FileKind::new("earlier timings", &|file| {
    first_line(file).is_some_and(|(it, is_all): (Value, _)| {
        is_all
            && it.as_object().is_some_and(|it| it.len() == if it.contains_key("server_tick_us") { 5 } else { 2 })
            && it["tick_us"].is_f64()
            && it["motor_us"].is_f64()
    })
});

pub const RECORDING: FileKind =
    FileKind::new("an earlier recording", &|file| first_line(file).is_some_and(|(_, is_all): (Scenario, _)| is_all));

/// The value on a file's first line, if that is laid out just as this program writes it; and whether it is the only line.
fn first_line<T: DeserializeOwned + Serialize>(file: &Path) -> Option<(T, bool)> {
    let mut lines = BufReader::new(File::open(file).ok()?.take(LONGEST_LINE)).lines();
    let line = lines.next()?.ok()?;
    let value: T = serde_json::from_str(&line).ok()?;
    // A number's last digit can change as it is read.
    let layout = |text: &str| text.replace(|letter: char| letter.is_ascii_digit(), "");
    (layout(&serde_json::to_string(&value).ok()?) == layout(&line)).then(|| (value, lines.next().is_none()))
}

fn is_same(a: &Path, b: &Path) -> bool {
    let whole = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().unwrap_or(path.with_file_name("")).join(path.file_name()?))
    };
    same_file::is_same_file(a, b).unwrap_or_else(|_| whole(a).is_some() && whole(a) == whole(b))
}

/// Fails if an output, given with its flag, is an input too, or another output.
pub fn require_apart(outputs: &[(&str, &PathBuf)], inputs: &[PathBuf]) -> Result {
    for (index, &(flag, file)) in outputs.iter().enumerate().filter(|(_, (_, file))| file.is_file() || !file.exists()) {
        let is_input = inputs.iter().any(|input| is_same(input, file)).then_some("an input of this run");
        let is_output =
            outputs[..index].iter().any(|(_, other)| is_same(other, file)).then_some("another output of this run");
        if let Some(what) = is_input.or(is_output) {
            return Err(format!("{}: it is {what}, so nothing was written; give {flag} another file", file.display()));
        }
    }
    Ok(())
}
