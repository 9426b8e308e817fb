//! A package's languages, with the fonts that they use and those fonts' licences.

use super::{
    contents::{Content, Contents},
    reach::has_extension,
};
use crate::Result;
use fyrox::core::futures::executor::block_on;
use serde_json::{json, Map, Value};
use surefoot::language::{find_fonts, read_languages, FontFile, Language, Phrase, FOLDER};
use walkdir::WalkDir;

/// What `language-font-licence` says of the families that a language names, for an installed one to be shipped.
const OPEN_LICENCE: &str = "OFL-1.1";
const OPEN_LICENCE_TEXT: &str = include_str!("../../notices/OFL-1.1.txt");

/// Its Fluent files, and the texts that may be its fonts' licences.
fn own_files(language: &Language) -> Contents {
    let entries = WalkDir::new(language.folder()).into_iter();
    let entries = entries.filter_entry(|it| !it.file_name().to_string_lossy().starts_with('.')).flatten();
    let is_licence = |name: String| ["licen", "ofl", "copying"].iter().any(|word| name.contains(word));
    let wanted = entries
        .filter(|it| it.path().is_file())
        .filter(|it| has_extension(it.path(), &["ftl"]) || is_licence(it.file_name().to_string_lossy().to_lowercase()));
    wanted.map(|it| (it.path().to_owned(), Content::Copy(it.into_path()))).collect()
}

/// None for an installed font that is not known to be free to pass on.
fn font_files(language: &Language, font: FontFile) -> Option<Contents> {
    if font.path.starts_with(language.folder()) {
        return Some([(font.path.clone(), Content::Copy(font.path))].into());
    }
    let place = font.place_in_package.clone();
    let place = place.filter(|_| language.own("language-font-licence").as_deref() == Some(OPEN_LICENCE))?;
    let licence = format!("{}\n\n{OPEN_LICENCE_TEXT}", font.copyright().unwrap_or_default());
    Some([(place.with_extension("licence.txt"), Content::Text(licence)), (place, Content::Copy(font.path))].into())
}

/// The words that the page shows before the game runs. It fills in their values itself.
fn page_words(language: &Language) -> Value {
    let with_gaps = |key| Phrase::new(key).with_text("file", "{$file}").with_text("cause", "{$cause}");
    let kit = Language::default();
    let keys = kit.keys().filter(|key| key.starts_with("page-"));
    keys.map(|key| (key.to_owned(), json!(language.text(with_gaps(key))))).collect::<Map<_, _>>().into()
}

/// Returns the web page's words, by language. It fails on a damaged file.
pub fn add(contents: &mut Contents, is_web: bool) -> Result<Value> {
    let (languages, problems) = block_on(read_languages(FOLDER.as_ref()));
    problems.into_iter().next().map_or(Ok(()), Err)?;
    let mut words = Map::new();
    for language in &languages {
        let fonts: Option<Vec<_>> =
            block_on(find_fonts(language)).into_iter().map(|it| font_files(language, it)).collect();
        let fonts = fonts.filter(|fonts| !fonts.is_empty() || !language.needs_fonts());
        if fonts.is_none() {
            let outcome = if is_web { "the page does not offer it" } else { "players need one of their own" };
            let cure = "put one in that folder with its licence, and name it in language-fonts";
            println!("{}: it has no font that can be shipped, so {outcome}; {cure}.", language.folder().display());
        }
        if fonts.is_some() || !is_web || language == &languages[0] {
            contents.extend(own_files(language).into_iter().chain(fonts.into_iter().flatten().flatten()));
            words.insert(language.code(), page_words(language));
        }
    }
    Ok(words.into())
}
