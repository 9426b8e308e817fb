//! Levels from files.

mod damage;
mod fbx;
mod geometry;
mod names;
mod objects;
mod start;
mod support;
