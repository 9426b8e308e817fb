//! The importer, on humanoids that the tests make themselves.

mod clip_files;
mod document;
mod figure;
mod formats;
mod looks;
mod mannequin;
mod played;
mod retargeting;
mod support;
