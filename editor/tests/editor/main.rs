//! The editor's tools, tested in a copy of the project. One binary, as each links the editor.

mod characters;
mod inspector;
mod levels;
mod manual;
mod overwriting;
mod project;
mod puppet;
mod rigging_again;
mod tools;
