//! This folder's scripts.

use super::{Footsteps, Surface};
use crate::registry::Registry;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;

pub(crate) fn register(kit: &Registry) {
    kit.add::<Footsteps>("Footsteps").no_plain_fields().needs(&["CharacterBody"]);
    kit.add::<Surface>("Surface").no_plain_fields();
}

pub(crate) fn add_editors(editors: &Editors) {
    editors.register_inheritable_inspectable::<Surface>();
}
