//! The kit, tested through the real engine, prefabs and scripts. One binary, as each links the engine.

mod animation;
mod body;
mod cameras;
mod check;
mod combat;
mod command_line;
mod crosshair;
#[cfg(target_os = "linux")]
mod desktop;
mod devices;
mod dying;
mod extending;
mod facing;
mod feet;
mod fixtures;
mod harness;
#[cfg(target_os = "linux")]
mod hot_reload;
mod jetpack;
mod jumping;
mod levels;
mod low_moves;
mod menu;
mod platforms;
mod settings;
mod sounds;
mod speed;
mod starter;
#[cfg(target_os = "linux")]
mod window;
mod workspace;
mod world;
mod zombies;
