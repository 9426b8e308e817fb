//! A checksum in the imported prefab, which tells whether someone has edited it since.

use crate::{draft, record, Result};
use fyrox::scene::{base::PropertyValue, Scene};
use surefoot::tools::IMPORTED_LEVEL;

const PREFIX: &str = "checksum ";
const BLANK: &str = "checksum ********";

/// Git may change the line ends, and an editor add a byte order mark.
fn checksum(text: &str) -> String {
    let mut sum = crc32fast::Hasher::new();
    text.trim_start_matches('\u{feff}').lines().for_each(|line| sum.update(line.as_bytes()));
    format!("{PREFIX}{:08x}", sum.finalize())
}

pub fn text_of(prefab: &mut Scene) -> Result<String> {
    record::set(&mut prefab.graph, IMPORTED_LEVEL, PropertyValue::String(BLANK.to_owned()));
    let text = draft::text_of(prefab)?;
    Ok(text.replacen(BLANK, &checksum(&text), 1))
}

pub fn is_whole(text: &str) -> bool {
    let sum = text.find(PREFIX).and_then(|at| text.get(at..at + BLANK.len()));
    sum.is_some_and(|sum| checksum(&text.replacen(sum, BLANK, 1)) == sum)
}
