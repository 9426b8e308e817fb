use serde::{Deserialize, Serialize};

/// A key or plain words, with values to fill in. It is put into words only where it is shown, so online each player
/// reads it in their own language.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Phrase {
    pub(super) text: String,
    pub(super) values: Vec<(String, Value)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Value {
    Number(f64),
    Words(String),
    Text(String),
    Problem(String),
}

impl Phrase {
    pub fn new(key_or_words: impl Into<String>) -> Self {
        Self { text: key_or_words.into(), values: Vec::new() }
    }

    fn with(mut self, name: &str, value: Value) -> Self {
        self.values.push((name.to_owned(), value));
        self
    }

    /// Gives `$name` a number, by which a language can also choose a plural.
    pub fn with_number(self, name: &str, number: impl Into<f64>) -> Self {
        self.with(name, Value::Number(number.into()))
    }

    /// Gives `$name` a key or plain words, which are translated too.
    pub fn with_words(self, name: &str, key_or_words: impl Into<String>) -> Self {
        self.with(name, Value::Words(key_or_words.into()))
    }

    /// Gives `$name` a text that stays as it is, such as a player's name.
    pub fn with_text(self, name: &str, text: impl Into<String>) -> Self {
        self.with(name, Value::Text(text.into()))
    }

    /// Gives `$name` a message whose parts, between colons, are each translated as plain words.
    pub(crate) fn with_problem(self, name: &str, message: &str) -> Self {
        self.with(name, Value::Problem(message.to_owned()))
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }
}

impl<T: Into<String>> From<T> for Phrase {
    fn from(key_or_words: T) -> Self {
        Self::new(key_or_words)
    }
}
