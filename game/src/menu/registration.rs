//! This folder's script, with its check rule.

use super::{Level, PauseMenu};
use crate::registry::{Inspection, Registry};
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;

pub(crate) fn register(kit: &Registry) {
    kit.add::<PauseMenu>("PauseMenu").no_plain_fields().check(check_menu);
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
