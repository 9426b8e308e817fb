//! Tells the user what was done to a level, in a few lines however large it is.

use std::collections::BTreeMap;

const MAX_NAMES: usize = 4;
const MAX_NOTES: usize = 12;
const MAX_LETTERS: usize = 240;

/// The names of the objects to which each thing was done.
#[derive(Default)]
pub struct Report(BTreeMap<String, Vec<String>>);

pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

impl Report {
    pub fn list(&mut self, heading: &str, name: &str) {
        self.0.entry(heading.to_owned()).or_default().push(name.to_owned());
    }

    pub fn write(self, mut lines: Vec<String>, mut notes: Vec<String>) -> String {
        for (heading, names) in self.0 {
            let (shown, others) = names.split_at(names.len().min(MAX_NAMES));
            let more = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            lines.push(format!("{heading}: {}{more}", shown.join(", ")));
        }
        // A missing texture is the note that most needs to be seen.
        notes.sort_by_key(|note| !note.contains("is missing"));
        lines.extend(notes.iter().take(MAX_NOTES).cloned());
        if notes.len() > MAX_NOTES {
            lines.push(format!("And {}.", count(notes.len() - MAX_NOTES, "more note")));
        }
        // Names come from the file, and must not steer the terminal.
        let tidy = |line: &String| line.replace(char::is_control, " ").chars().take(MAX_LETTERS).collect::<String>();
        lines.iter().map(|line| tidy(line) + "\n").collect()
    }
}
