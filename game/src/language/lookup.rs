//! Puts keys and plain words into one language.

use super::phrase::{Phrase, Value};
use fluent_bundle::{concurrent::FluentBundle, FluentArgs, FluentError, FluentResource};
use fluent_syntax::ast::Entry;
use std::{
    collections::BTreeSet,
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};
use unic_langid::LanguageIdentifier;

/// The kit's own English is built in, so that a project with no language files, or older ones, lacks no word.
const KIT_ENGLISH: &str = include_str!("kit.ftl");
/// Fluent's plural rules panic at a number that does not fit an integer.
const MAX_NUMBER: f64 = 1e12;

/// One language's words. A clone is cheap.
#[derive(Clone)]
pub struct Language(Arc<Words>);

struct Words {
    code: LanguageIdentifier,
    folder: PathBuf,
    bundle: FluentBundle<FluentResource>,
    keys: BTreeSet<String>,
    /// What stands in for a key that it lacks.
    fallback: Option<Language>,
}

/// The key that translates plain words: "Open the door!" has `open-the-door`. Words in another alphabet have none.
pub fn key_of(words: &str) -> Option<String> {
    if words.contains(|letter: char| letter.is_alphanumeric() && !letter.is_ascii()) {
        return None;
    }
    let words = words.replace(['\'', '’'], "").to_ascii_lowercase();
    let parts: Vec<_> = words.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
    // A key must begin with a letter.
    let prefix = if parts.first()?.starts_with(|letter: char| letter.is_ascii_digit()) { "n-" } else { "" };
    Some(format!("{prefix}{}", parts.join("-")))
}

impl Default for Language {
    /// The kit's English.
    fn default() -> Self {
        static ENGLISH: LazyLock<Language> = LazyLock::new(|| {
            let file = FluentResource::try_new(KIT_ENGLISH.to_owned()).unwrap_or_else(|(rest, _)| rest);
            Language::new(Language::english_code(), PathBuf::new(), vec![file], None)
        });
        ENGLISH.clone()
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.code.fmt(f)
    }
}

impl Language {
    pub(super) fn english_code() -> LanguageIdentifier {
        "en".parse().unwrap_or_default()
    }

    /// Where two files have one key, the later counts.
    pub(super) fn new(
        code: LanguageIdentifier,
        folder: PathBuf,
        files: Vec<FluentResource>,
        fallback: Option<Self>,
    ) -> Self {
        let (mut bundle, mut keys) = (FluentBundle::new_concurrent(vec![code.clone()]), BTreeSet::new());
        // The engine would draw the marks that keep a value's direction apart as boxes.
        bundle.set_use_isolating(false);
        for file in files {
            for entry in file.entries() {
                if let Entry::Message(message) = entry {
                    keys.insert(message.id.name.to_owned());
                }
            }
            bundle.add_resource_overriding(file);
        }
        Self(Arc::new(Words { code, folder, bundle, keys, fallback }))
    }

    /// Such as "en" or "pt-BR".
    pub fn code(&self) -> String {
        self.0.code.to_string()
    }

    /// What it calls itself.
    pub fn name(&self) -> String {
        self.own("language-name").unwrap_or_else(|| self.code())
    }

    /// Where its files are.
    pub fn folder(&self) -> &Path {
        &self.0.folder
    }

    pub(super) fn id(&self) -> &LanguageIdentifier {
        &self.0.code
    }

    pub(crate) fn is_english(&self) -> bool {
        self.0.code.language == "en"
    }

    /// Its own, and then those that it falls back on.
    fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |language| language.0.fallback.as_ref())
    }

    /// The keys in its own files.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.keys.iter().map(String::as_str)
    }

    /// Whether its own files have a key.
    pub(crate) fn has_own(&self, key: &str) -> bool {
        self.0.keys.contains(key)
    }

    /// Whether it or the English has a key.
    pub fn has(&self, key: &str) -> bool {
        self.chain().any(|language| language.has_own(key))
    }

    /// A key's text in its own files, with nothing filled in.
    pub fn own(&self, key: &str) -> Option<String> {
        self.format(key, None).map(|(text, _)| text)
    }

    /// What is wrong with a key's text, or else the English one, while it is given no values. That names each that it needs.
    pub(crate) fn needs(&self, key: &str) -> Vec<FluentError> {
        let mut errors = Vec::new();
        let pattern = self.chain().find_map(|it| Some((it, it.0.bundle.get_message(key)?.value()?)));
        if let Some((language, pattern)) = pattern {
            language.0.bundle.format_pattern(pattern, None, &mut errors);
        }
        errors
    }

    /// With whether all of it could be filled in.
    fn format(&self, key: &str, values: Option<&FluentArgs>) -> Option<(String, bool)> {
        let (pattern, mut errors) = (self.0.bundle.get_message(key)?.value()?, Vec::new());
        let text = self.0.bundle.format_pattern(pattern, values, &mut errors).into_owned();
        Some((text, errors.is_empty()))
    }

    /// A key's text, or else the English one. Plain words are translated if there is a key made of them, and else kept.
    pub fn text(&self, phrase: impl Into<Phrase>) -> String {
        let Phrase { text, values } = phrase.into();
        let mut arguments = FluentArgs::new();
        for (name, value) in values {
            match value {
                Value::Number(number) if number.abs() < MAX_NUMBER => arguments.set(name, (number * 1e3).round() / 1e3),
                Value::Number(number) => arguments.set(name, number.to_string()),
                Value::Words(words) => arguments.set(name, self.text(words)),
                Value::Problem(message) => arguments.set(name, self.problem(&message)),
                Value::Text(text) => arguments.set(name, text),
            }
        }
        let key = text.trim();
        let by_key = || self.chain().filter_map(|language| language.format(key, Some(&arguments)));
        let by_words = || self.own(&key_of(key).filter(|_| !self.is_english())?);
        let whole = by_key().find(|(_, is_whole)| *is_whole).or_else(|| by_key().last());
        whole.map(|(text, _)| text).or_else(by_words).unwrap_or(text)
    }

    /// For a node's name that may end in a number, such as "Soldier 2".
    pub(crate) fn numbered(&self, name: &str) -> String {
        let words = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        self.text(words) + &name[words.len()..]
    }

    /// For a message that gives its causes after colons. Each part is translated as plain words.
    pub fn problem(&self, message: &str) -> String {
        let part = |part: &str| key_of(part).filter(|_| !self.is_english()).and_then(|key| self.own(&key));
        message.split(": ").map(|it| part(it).unwrap_or_else(|| it.to_owned())).collect::<Vec<_>>().join(": ")
    }
}
