//! Characters that cost next to no nodes: far ones give up their skeletons, and are drawn from poses that all share.

mod flipbook;
mod impostor;
mod parking;
mod renderer;

pub use impostor::Impostor;
pub(crate) use impostor::{with_whole_crowd, ParkedNodes};
pub(crate) use parking::Summary;
pub(crate) use renderer::CrowdRenderer;
