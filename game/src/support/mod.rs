//! Small helpers for nodes and numbers, which every layer uses.

pub(crate) mod nodes;
pub(crate) mod smoothing;
