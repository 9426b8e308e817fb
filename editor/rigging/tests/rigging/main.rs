//! The importer, on humanoids and levels that the tests make themselves.

mod badge;
mod clip_files;
mod clip_names;
mod document;
mod fbx;
mod figure;
mod formats;
mod glow;
mod level;
mod looks;
mod mannequin;
mod parts;
mod pictures;
mod played;
mod retargeting;
mod sizes;
mod support;
mod swordplay;
mod travel;
