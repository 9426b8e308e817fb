//! Sounds and notices. Any layer may ask for one, as nothing comes back from it into play.

mod notice;
mod voices;

pub(crate) use notice::{Notice, Notices};
