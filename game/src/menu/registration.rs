//! This folder's scripts, with their check rules.

use super::{Level, PauseMenu, TitleMenu};
use crate::registry::{Inspection, Registry};
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;

pub(crate) fn register(kit: &Registry) {
    kit.add::<PauseMenu>("PauseMenu").no_plain_fields().words(&["levels.name", "levels.description"]).check(check_menu);
    kit.add::<TitleMenu>("TitleMenu").no_plain_fields().words(&["credits", "levels.name"]).check(|it| {
        check_menu(it);
        it.require_scene_file("first_level", &it.script.get::<String>("first_level"));
    });
}

pub(crate) fn add_editors(editors: &Editors) {
    editors.register_inheritable_inspectable::<Level>();
    editors.register_inheritable_vec_collection::<Level>();
}

fn check_menu(it: &mut Inspection) {
    it.require_layout();
    for (index, scene) in it.script.each::<String>("levels", "scene").iter().enumerate() {
        it.require_scene_file(&format!("levels[{index}].scene"), scene);
    }
}
