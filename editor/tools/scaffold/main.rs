//! Writes first versions of the prefabs, the layouts and the scenes: `./dev scaffold`.
//!
//! The saved files are the truth and are edited in the editor, so one that exists is left alone
//! unless `--overwrite` is given.

mod arena;
mod blockout;
mod cave;
mod example_level;
mod fencing;
mod furniture;
mod holdout;
mod hud;
mod land;
mod machine;
mod mechanisms;
mod menus;
mod new_game;
mod online;
mod ordnance;
mod playground;
mod range;
mod rigs;
mod ruins;
mod run;
mod screens;
mod signs;
mod site;
mod soldier;
mod title;
mod traversal;
mod valley;
mod weapons;
mod widgets;
mod workshop;
mod zombie;

use workshop::Workshop;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> Result {
    let shop = Workshop::open(std::env::args().any(|argument| argument == "--overwrite"))?;
    hud::save(&shop)?;
    screens::save(&shop)?;
    menus::save(&shop)?;
    online::save(&shop)?;
    ordnance::save(&shop)?;
    weapons::save(&shop)?;
    machine::save(&shop)?;
    fencing::save(&shop)?;
    rigs::save(&shop)?;
    zombie::save(&shop)?;
    soldier::save(&shop)?;
    furniture::save(&shop)?;
    mechanisms::save(&shop)?;
    site::Site::save_ground(&shop)?;
    [
        blockout::save,
        traversal::save,
        playground::save,
        range::save,
        holdout::save,
        valley::save,
        cave::save,
        run::save,
        ruins::save,
        arena::save,
        title::save,
        new_game::save,
        example_level::save,
    ]
    .into_iter()
    .try_for_each(|level| level(&shop))
}
