//! The kit, tested through the real engine, prefabs and scripts. One binary, as each links the engine.

mod animation;
mod body;
mod cameras;
mod combat;
mod command_line;
mod crosshair;
mod devices;
mod dying;
mod extending;
mod facing;
mod feet;
mod harness;
mod jetpack;
mod jumping;
mod levels;
mod low_moves;
mod menu;
mod platforms;
mod settings;
mod sounds;
mod speed;
#[cfg(target_os = "linux")]
mod window;
mod workspace;
mod world;
mod zombies;
