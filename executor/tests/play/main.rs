//! The kit, tested through the real engine, prefabs and scripts. One binary, as each links the engine.

mod animation;
mod any_up;
mod body;
mod cameras;
mod check;
mod combat;
mod command_line;
mod crosshair;
mod crowds;
mod damaged_files;
mod dead_ends;
#[cfg(target_os = "linux")]
mod desktop;
mod devices;
mod dying;
mod edges;
mod example_game;
mod extending;
mod facing;
mod feet;
mod first_person;
mod fixtures;
mod floors;
#[cfg(target_os = "linux")]
mod gamepads;
mod harness;
#[cfg(target_os = "linux")]
mod hot_reload;
mod jetpack;
mod jumping;
mod ladders;
mod levels;
mod limits;
mod low_moves;
mod menu;
mod outputs;
mod platforms;
mod presentation;
mod presses;
mod projectiles;
mod random_worlds;
mod ranges;
mod routes;
mod save_files;
mod saves;
mod seats;
mod secondary_motion;
mod services;
mod settings;
mod snapshots;
mod soldiers;
mod solids;
mod sounds;
mod speed;
mod starter;
mod water;
#[cfg(target_os = "linux")]
mod window;
mod workspace;
mod world;
mod zombies;
