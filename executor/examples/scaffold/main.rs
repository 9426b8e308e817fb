//! Writes first versions of the prefabs, the HUD and the scenes: `cargo run --example scaffold`.
//!
//! The saved files are the truth and are edited in the editor, so one that exists is left alone
//! unless `--overwrite` is given.

mod arena;
mod hud;
mod machine;
mod playground;
mod rigs;
mod site;
mod weapons;
mod workshop;
mod zombie;

use workshop::Workshop;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let shop = Workshop::open(std::env::args().any(|argument| argument == "--overwrite"))?;
    hud::save(&shop)?;
    weapons::save(&shop)?;
    machine::save(&shop)?;
    rigs::save(&shop)?;
    zombie::save(&shop)?;
    playground::save(&shop)?;
    arena::save(&shop)
}
