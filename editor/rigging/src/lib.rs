//! Turns anybody's humanoid into a model with the bones, sockets and clips that the kit expects.
//!
//! An [`Import`] reads a glTF, GLB, VRM or FBX file, with any files of clips, and returns a copy made for
//! Fyrox's importer. A [`Level`] is read from the same formats, as a library of meshes and the objects that use them.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod anatomy;
mod body;
mod cast;
mod character;
mod clip;
mod clip_files;
mod clips;
mod error;
mod export;
mod files;
mod flesh;
mod formats;
mod import;
mod joint;
mod kit;
mod level;
mod matches;
mod overrides;
mod performer;
mod placement;
mod pose;
mod report;
mod retarget;
mod rig;
mod sockets;
mod source;
mod unique_names;
mod words;

pub use character::{Bones, Character};
pub use error::Error;
pub use import::Import;
pub use level::{Level, Object, Solid};
pub use sockets::SOCKETS;
pub use source::{Light, LightKind};
