//! The editor's tools, tested in a copy of the project. One binary, as each links the editor.

mod characters;
mod inspector;
mod project;
mod puppet;
mod tools;
