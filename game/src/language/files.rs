//! Reads the language files.

use super::lookup::Language;
use crate::platform;
use fluent_bundle::FluentResource;
use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
};
use unic_langid::LanguageIdentifier;

/// It has a folder for each language, named by its code.
pub const FOLDER: &str = "data/languages";
/// The game's files are read after this one, so that they can reword it.
const KIT_FILE: &str = "kit.ftl";
const MAX_BYTES: u64 = 4 << 20;

/// What is sound in a damaged file is kept.
async fn read_file(file: &Path, problems: &mut Vec<String>) -> Option<FluentResource> {
    let text = platform::read_data(file, MAX_BYTES).await.and_then(|bytes| io::read_to_string(&bytes[..]));
    let report = |error| problems.push(format!("{}: {error}; save it as UTF-8 text", file.display()));
    let text = text.map_err(report).ok()?.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    Some(FluentResource::try_new(text).unwrap_or_else(|(rest, errors)| {
        if let Some(first) = errors.first() {
            let start = first.slice.as_ref().map_or(first.pos.start, |entry| entry.start);
            let line = 1 + rest.source().bytes().take(start).filter(|byte| *byte == b'\n').count();
            let cure = "mend it; until then the English stands in";
            problems.push(format!("{}, line {line}: {first}; {cure}", file.display()));
        }
        rest
    }))
}

/// The languages in a folder such as [`FOLDER`], English first, and a message for each file that has a mistake.
pub async fn read_languages(folder: &Path) -> (Vec<Language>, Vec<String>) {
    let mut files = platform::data_files(folder);
    let is_hidden = |file: &PathBuf| file.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    files.retain(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ftl")) && !is_hidden(file));
    files.sort_by_key(|file| !file.ends_with(KIT_FILE));
    let (mut read, mut problems) = (BTreeMap::<_, (PathBuf, Vec<_>)>::new(), Vec::new());
    for file in files {
        let name = file.iter().nth(folder.iter().count()).unwrap_or_default();
        // A word such as "German" parses too.
        let code = name.to_string_lossy().parse::<LanguageIdentifier>().ok();
        match code.filter(|code| code.language.as_str().len() <= 3) {
            Some(code) => {
                let (_, own) = read.entry(code).or_insert_with(|| (folder.join(name), Vec::new()));
                own.extend(read_file(&file, &mut problems).await);
            }
            None => problems.push(format!(
                "{}: it is in no language; put it in a folder named by a code, such as en or pt-BR",
                file.display()
            )),
        }
    }
    let (own_folder, files) = read.remove(&Language::english_code()).unwrap_or_default();
    let english = Language::new(Language::english_code(), own_folder, files, Some(Language::default()));
    let others = read.into_iter().map(|(code, (it, files))| Language::new(code, it, files, Some(english.clone())));
    ([english.clone()].into_iter().chain(others).collect(), problems)
}
