//! Sounds, notices and subtitles. Any layer may ask for one, as nothing comes back from it into play.

mod notice;
mod rumble;
mod subtitle;
mod voices;

pub(crate) use notice::{Notice, Notices};
pub(crate) use subtitle::Subtitles;
