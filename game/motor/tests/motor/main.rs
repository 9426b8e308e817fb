//! The motor's tests, as one binary with a module per subject.

mod air;
mod allocation;
mod bad_input;
mod bodies;
mod crowds;
mod floors;
mod one_way;
mod pinning;
mod platforms;
mod queries;
mod random_worlds;
mod shapes;
mod side_view;
mod slopes;
mod steps;
mod support;
mod triggers;
mod walls;
