//! Small helpers for nodes and numbers, which every layer uses.

pub(crate) mod fields;
pub(crate) mod nodes;
pub(crate) mod smoothing;
