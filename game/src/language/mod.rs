//! What players read, from the Fluent files in `data/languages`, and the fonts that draw it.

mod choice;
mod files;
mod fonts;
mod lookup;
mod phrase;

pub use files::{read_languages, FOLDER};
pub use fonts::{find_fonts, FontFile};
pub use lookup::{key_of, Language};
pub use phrase::Phrase;

pub(crate) use choice::Languages;
pub(crate) use fonts::{add_fallbacks, install_pictures, missing_letters, Picture};
