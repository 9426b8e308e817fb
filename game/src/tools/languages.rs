//! What the language files lack.

use crate::{
    language::{find_fonts, key_of, missing_letters, read_languages, Language},
    prelude::*,
    registry::{walk, Reading, Scripts},
    Assets,
};
use fyrox::{
    asset::Resource,
    core::futures::executor::block_on,
    gui::{text::Text, UserInterface},
};
use std::{collections::BTreeSet, path::Path};

/// No more of a list than this is named.
const MAX_NAMED: usize = 20;

/// "Conversation.lines[2].text" becomes "lines.text".
fn field_of(path: &str) -> String {
    path.split('.').skip(1).filter_map(|part| part.split('[').next()).collect::<Vec<_>>().join(".")
}

/// The keys and plain words that a scene shows: those of its scripts' fields, its weapons' names and its layouts' own.
pub fn words_in(graph: &Graph, assets: &Assets) -> BTreeSet<String> {
    let (mut words, scripts) = (BTreeSet::new(), Scripts::of(&assets.resources));
    for script in graph.pair_iter().flat_map(|(node, _)| Reading::all(graph, node)) {
        let fields = scripts.read().get(&script.script.id()).map_or(&[][..], |entry| entry.words);
        let mut visit = |path: &str, value: &dyn Reflect| {
            if fields.contains(&field_of(path).as_str()) {
                value.as_any(&mut |value| words.extend(value.downcast_ref::<String>().cloned()));
            }
        };
        script.script.as_reflect(&mut |whole| walk(whole, script.kind, &mut visit));
        if ["Gun", "MeleeWeapon"].contains(&script.kind) {
            words.insert(graph[script.node].name_owned());
        }
        let layout = script.get::<Option<Resource<UserInterface>>>("layout").filter(|it| it.is_ok());
        if let Some(layout) = layout {
            words.extend(layout.data_ref().nodes().iter().filter_map(|widget| Some(widget.cast::<Text>()?.text())));
        }
    }
    words.retain(|text| text.contains(char::is_alphabetic));
    words
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> Option<String> {
    let all: BTreeSet<_> = items.into_iter().map(|item| item.to_string()).collect();
    let more = if all.len() > MAX_NAMED { format!(" and {} more", all.len() - MAX_NAMED) } else { String::new() };
    (!all.is_empty()).then(|| all.into_iter().take(MAX_NAMED).collect::<Vec<_>>().join(", ") + &more)
}

fn looks_like_key(text: &str) -> bool {
    text.contains('-') && key_of(text).as_deref() == Some(text)
}

/// Each as a line for its file, with the English where there is any.
fn missing_keys(language: &Language, english: &Language, words: &BTreeSet<String>) -> BTreeSet<String> {
    let words = words.iter().map(|text| text.trim()).filter(|text| !english.has(text));
    if language.is_english() {
        return words.filter(|text| looks_like_key(text)).map(|key| format!("{key} =")).collect();
    }
    let kit = Language::default();
    let keys = kit.keys().chain(english.keys()).map(|key| (key.to_owned(), english.text(key)));
    let all = keys.chain(words.filter_map(|text| Some((key_of(text)?, text.to_owned()))));
    all.filter(|(key, _)| !language.has_own(key))
        .map(|(key, text)| format!("{key} = {}", text.replace('\n', " ")))
        .collect()
}

/// Those whose text asks for a value that the English does not, and so would never be shown.
fn keys_with_unknown_values<'a>(language: &'a Language, english: &'a Language) -> impl Iterator<Item = &'a str> {
    let is_unknown = |key: &&str| language.needs(key).iter().any(|need| !english.needs(key).contains(need));
    language.keys().filter(|key| english.has(key)).filter(is_unknown)
}

/// For a folder of languages and some words that a game shows: each damaged file, the keys that each language lacks,
/// and the letters that none of its fonts has.
pub fn check_languages(folder: &Path, words: &BTreeSet<String>) -> Vec<String> {
    let (languages, mut findings) = block_on(read_languages(folder));
    for language in &languages {
        let place = if language.is_english() { folder.join("en") } else { language.folder().to_owned() };
        let lines: String =
            missing_keys(language, &languages[0], words).iter().map(|it| format!("\n    {it}")).collect();
        if !lines.is_empty() {
            findings.push(format!("{}: no file has these keys; add them:{lines}", place.display()));
        }
        if let Some(keys) = listed(keys_with_unknown_values(language, &languages[0])) {
            findings.push(format!("{}: these have a $name that the English lacks; use its: {keys}", place.display()));
        }
        let own = language.keys().filter_map(|key| language.own(key));
        let text: String = own.chain(words.iter().map(|text| language.text(text))).collect();
        if let Some(letters) = listed(missing_letters(&text, &block_on(find_fonts(language)))) {
            let cure = "put a font that has them in this folder, and name it in language-fonts";
            findings.push(format!("{}: no font has these letters; {cure}: {letters}", place.display()));
        }
    }
    findings
}
