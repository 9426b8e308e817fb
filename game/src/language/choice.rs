//! The language that a scene is shown in.

use super::{
    files::{read_languages, FOLDER},
    fonts::{find_fonts, install, missing_letters},
    lookup::Language,
    phrase::Phrase,
};
use crate::{
    platform::Job,
    tick::{SceneState, Tick},
};
use unic_langid::LanguageIdentifier;

#[derive(Default)]
pub(crate) struct Languages {
    all: Vec<Language>,
    reading: Option<Job<(Vec<Language>, Vec<String>)>>,
    /// The one that is to be shown, while its fonts are fetched.
    next: Option<(Language, Job<()>)>,
    current: Option<Language>,
    /// The codes that were last asked for.
    wish: Option<Vec<String>>,
}

impl SceneState for Languages {
    fn outlives_scene(&mut self) -> bool {
        true
    }
}

/// That of the first code that there is one for, whatever its region. Else it is the first, which is English.
fn best<'a>(all: &'a [Language], codes: &[String]) -> Option<&'a Language> {
    let find = |code: LanguageIdentifier| {
        let exact = all.iter().find(|language| *language.id() == code);
        exact.or_else(|| all.iter().find(|language| language.id().language == code.language))
    };
    codes.iter().filter_map(|code| code.parse().ok()).find_map(find).or(all.first())
}

/// The game's title is the same in every language, and may be in the letters of another.
async fn install_fonts(language: Language, all: Vec<Language>, title: String) {
    let mut fonts = find_fonts(&language).await;
    for other in all.iter().filter(|other| **other != language) {
        if missing_letters(&title, &fonts).iter().any(|letter| letter.is_alphabetic()) {
            fonts.extend(find_fonts(other).await);
        }
    }
    fonts.iter().for_each(|font| install(&font.bytes));
}

impl Languages {
    /// Goes over to the best language for these codes, once it has loaded. Returns what is newly found to be wrong.
    pub fn follow(&mut self, codes: Vec<String>, title: &str) -> Vec<String> {
        let mut problems = Vec::new();
        if self.all.is_empty() {
            let job = self.reading.get_or_insert_with(|| Job::loading(read_languages(FOLDER.as_ref())));
            let Some(read) = job.take() else { return problems };
            (self.all, problems) = read;
        }
        if self.wish.as_ref() != Some(&codes) {
            let fetch =
                |language: &Language| Job::loading(install_fonts(language.clone(), self.all.clone(), title.to_owned()));
            self.next = best(&self.all, &codes).map(|language| (language.clone(), fetch(language)));
            self.wish = Some(codes);
        }
        if let Some((language, _)) = self.next.take_if(|(_, fonts)| fonts.take().is_some()) {
            self.current = Some(language);
        }
        problems
    }

    /// None until the first has loaded.
    pub fn current(&self) -> Option<&Language> {
        self.current.as_ref()
    }

    /// Each that the game has, and the place among them of the one that was last chosen.
    pub fn choices(&self) -> (Vec<Language>, usize) {
        let chosen = self.next.as_ref().map(|(language, _)| language).or(self.current());
        (self.all.clone(), self.all.iter().position(|language| Some(language) == chosen).unwrap_or_default())
    }
}

impl Tick<'_> {
    /// The language of this screen. It is for show: simulation must not depend on it.
    pub fn language(&self) -> Language {
        self.store.get().and_then(Languages::current).cloned().unwrap_or_default()
    }

    /// Puts a key, plain words or a [`Phrase`] into that language.
    pub fn translate(&self, phrase: impl Into<Phrase>) -> String {
        self.language().text(phrase)
    }
}
