//! The distances and counts that the stages share.

/// The distance kept from everything, so that rounding a position never makes an overlap.
pub const SKIN: f32 = 0.002;
/// How far a sweep may graze into the skin without being stopped.
pub const SLACK: f32 = 0.0005;
/// A shallower overlap is left alone. A deeper one would make sweeps catch on the next seam.
pub const SETTLED: f32 = 0.4 * SLACK;
/// A gap up to this wide is a contact.
pub const TOUCHING: f32 = 0.0004;
/// A contact that stands out less than this from the plane of a nearer one is a seam in it.
pub const SEAM: f32 = 0.0005;
/// A displacement shorter than this is none.
pub const STILL: f32 = 1e-6;
/// A dynamic body this near counts as pressed, or it would go unpushed each time it gave way.
pub const PRESSING: f32 = 0.02;
/// Contacts with one obstacle are reported once if their normals have at least this cosine.
pub const SAME_CONTACT: f32 = 0.99;
/// How many times one straight motion may be deflected.
pub const MAX_SLIDES: usize = 10;
/// The longest straight motion. It bounds how much of the world is gathered at once.
pub const MAX_LEG_LENGTH: f32 = 2.0;
/// How many legs or strides one move may take. What lies beyond them is not travelled.
pub const MAX_LEGS: usize = 2048;
