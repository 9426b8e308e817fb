//! A two-bone solver and a stride measure, shared by the animator and the character importer.
//!
//! Points are `[x, y, z]` in metres with Y up, and rotations are quaternions as `[x, y, z, w]`.

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod stride;
mod two_bone;

pub use stride::{Plant, Stride};
pub use two_bone::{Turns, TwoBone};
