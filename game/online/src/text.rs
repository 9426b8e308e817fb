//! Names and chat, which come from other people.

use surefoot::session::{ChatLine, Session, MAX_CHAT, MAX_NAME};

const KEPT_LINES: usize = 8;

/// One short line, with nothing in it that steers a terminal or turns the text round.
pub fn tidy(text: &str, max_length: usize) -> String {
    let is_unseen = |letter| matches!(letter, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}');
    let letters = text.trim().chars().filter(|letter| !letter.is_control() && !is_unseen(*letter));
    letters.take(max_length).collect::<String>().trim().to_owned()
}

/// A name like the one that is wished for, that nobody has.
pub fn free_name(wish: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name = Some(tidy(wish, MAX_NAME)).filter(|name| !name.is_empty()).unwrap_or_else(|| "Player".to_owned());
    let numbered = (2..).map(|number| format!("{} {number}", tidy(&name, MAX_NAME - 4)));
    [name.clone()].into_iter().chain(numbered).find(|name| !is_taken(name)).unwrap_or_default()
}

pub fn add_line(session: &mut Session, name: &str, text: &str, is_news: bool) {
    session.chat.push_back(ChatLine { name: tidy(name, MAX_NAME), text: tidy(text, MAX_CHAT), is_news, age: 0.0 });
    session.chat.drain(..session.chat.len().saturating_sub(KEPT_LINES));
}
