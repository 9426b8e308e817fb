//! Names as lists of words, whatever their case and separators. A vocabulary is words with spaces between.

use heck::ToSnakeCase;

#[derive(Clone, Default, PartialEq)]
pub struct Words(Vec<String>);

impl Words {
    /// Numbering is dropped, and `left` and `right` are split from words that they are run into.
    pub fn of(name: &str) -> Self {
        let spaced = name.to_snake_case().replace("left", "_left_").replace("right", "_right_");
        let words = spaced.split('_').map(|word| word.trim_end_matches(|letter: char| letter.is_ascii_digit()));
        Self(words.filter(|word| !word.is_empty()).map(str::to_owned).collect())
    }

    /// The place in the vocabulary of its first entry that is here. `upperarm` is found in `upper arm`.
    pub fn rank(&self, vocabulary: &str) -> Option<usize> {
        vocabulary.split_whitespace().position(|entry| {
            self.0.iter().any(|word| word == entry)
                || self.0.windows(2).any(|pair| entry.strip_prefix(&pair[0]) == Some(&pair[1]))
        })
    }

    pub fn has(&self, vocabulary: &str) -> bool {
        self.rank(vocabulary).is_some()
    }

    /// How many words are in none of the vocabularies.
    pub fn unexplained(&self, vocabularies: &[&str]) -> usize {
        let known = || vocabularies.iter().flat_map(|vocabulary| vocabulary.split_whitespace());
        self.0.iter().filter(|word| !known().any(|entry| entry == *word)).count()
    }
}
