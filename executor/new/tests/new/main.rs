//! Makes projects and reads them. `.ci/own-project` builds and plays them.

mod contents;
mod folders;
mod harness;
mod names;
mod sources;
