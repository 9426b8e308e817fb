//! The scenes that `./dev new` gives a project.

use crate::{furniture::menu_of, site::Site, title, workshop::Workshop};
use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use surefoot::level::Challenge;

const FOLDER: &str = "../executor/new/template/data";

/// Stands for the project's script of this id, which then has its defaults.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4300")]
struct Greeting {}

impl ScriptTrait for Greeting {}

pub fn save(shop: &Workshop) -> crate::Result {
    let mut challenge = Challenge::default();
    (*challenge.objective, *challenge.timed) = ("level-objective".to_owned(), true);
    let mut site = Site::open(shop, "shooter", [0.0, 0.05, -16.0], challenge)?;
    site.marker("Greeting", [0.0; 3], 0.0).add_script(Greeting {});
    site.put("checkpoint", [0.0, 0.0, -3.0], 0.0)?;
    site.put("finish", [0.0, 0.0, 19.0], 0.0)?;
    site.put("crate", [3.5, 0.5, -9.0], 20.0)?;
    site.put("barrel", [-4.0, 0.0, -1.0], 0.0)?;
    title::village(&mut site)?;
    shop.save(&format!("{FOLDER}/scenes/level.rgs"), site.scene)?;
    shop.save(&format!("{FOLDER}/scenes/title.rgs"), title::build(shop, "data/scenes/level.rgs")?)?;
    shop.save(&format!("{FOLDER}/prefabs/menu.rgs"), menu_of(shop, &[])?)
}
