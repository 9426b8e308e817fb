//! The motor walks where the routes lead.

mod bad_input;
mod changes;
mod costs;
mod game;
mod goals;
mod heights;
mod links;
mod mazes;
mod passages;
mod saves;
mod shapes;
mod support;
mod tiles;
mod walls;
