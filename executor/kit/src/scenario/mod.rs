//! Scripted input played through the real engine, prefabs and scripts.

mod format;
pub(crate) mod outputs;
mod overrides;
mod playback;
mod record;
mod report;
mod solids;
mod staging;

pub(crate) use format::Link;
pub use format::Scenario;
pub(crate) use playback::Playback;
pub(crate) use record::Recorder;
pub(crate) use report::{player_row, trace_row, Report, SaveOrder};
pub(crate) use staging::{require_loads, require_whole_files, stage};
