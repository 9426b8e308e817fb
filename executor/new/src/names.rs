//! Chooses the names of the game's crate and programs, and its id.

use std::{
    hash::{BuildHasher, RandomState},
    time::SystemTime,
};

/// This leaves room for a suffix and the serial in an id of 64 letters.
const MAX_SLUG: usize = 40;
const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else enum extern false \
    final fn for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct \
    super trait true try type typeof unsafe unsized use virtual where while yield";
const RUST_CRATES: &str = "alloc core proc_macro std test";
/// The program is `build/NAME/NAME`, beside `data` and `LICENSE`, and the page is `build/web`.
const PACKAGE_FILES: &str = "data license web";
/// No file on Windows can have these names.
const DEVICES: &str = "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 \
    lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9";

pub struct Names {
    /// The game's crate, such as `my_game`.
    pub package: String,
    /// Twelve hex digits that no other project has.
    pub serial: String,
}

impl Names {
    /// `packages` are those that the project will depend on.
    pub fn choose(title: &str, folder: &str, packages: &[&str]) -> Self {
        let mut package = slug(title).or_else(|| slug(folder)).unwrap_or("game".to_owned());
        if package.starts_with(|letter: char| letter.is_ascii_digit()) {
            package.insert_str(0, "game_");
        }
        while is_taken(&package, packages) {
            package += "_game";
        }
        // The standard library seeds its hashers from the system's random numbers.
        let serial = format!("{:012x}", RandomState::new().hash_one(SystemTime::now()) >> 16);
        Self { package, serial }
    }

    /// What is shipped, such as `my-game`.
    pub fn program(&self) -> String {
        self.package.replace('_', "-")
    }

    pub fn id(&self) -> String {
        format!("{}-{}", self.program(), self.serial)
    }

    /// How the names of its libraries begin.
    pub fn library(&self) -> String {
        format!("{}_{}", self.package, self.serial)
    }
}

/// Its ASCII words, in small letters and joined by `_`.
fn slug(text: &str) -> Option<String> {
    let text = text.to_ascii_lowercase().replace(['\'', '’'], "");
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<_>>().join("_");
    slug.truncate(MAX_SLUG);
    Some(slug.trim_end_matches('_').to_owned()).filter(|slug| !slug.is_empty())
}

fn is_taken(name: &str, packages: &[&str]) -> bool {
    let mut reserved = [KEYWORDS, RUST_CRATES, PACKAGE_FILES, DEVICES].into_iter().flat_map(str::split_whitespace);
    reserved.any(|word| word == name) || packages.iter().any(|it| it.replace('-', "_").eq_ignore_ascii_case(name))
}
