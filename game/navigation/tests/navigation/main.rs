//! The motor walks where the routes lead.

mod bad_input;
mod goals;
mod heights;
mod mazes;
mod shapes;
mod support;
mod walls;
