//! This folder's scripts, with their states, check rules and gizmos.

use super::*;
use crate::registry::Registry;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;

pub(crate) fn register(kit: &Registry) {
    kit.add::<Crosshair>("Crosshair")
        .no_plain_fields()
        .needs(&["GunController"])
        .check(|it| it.require_layout())
        .upgrade(Crosshair::upgrade);
    kit.add::<Hud>("Hud").no_plain_fields().check(|it| it.require_layout());
    kit.add::<Sign>("Sign").words(&["text"]).state().no_plain_fields();
    kit.add::<ZoneMap>("ZoneMap").state().local().check(|it| it.require_layout());
    kit.add::<DebugOverlay>("DebugOverlay").no_plain_fields().check(|it| it.require_layout());
}

pub(crate) fn add_editors(editors: &Editors) {
    editors.register_inheritable_enum::<CrosshairStyle, _>();
    editors.register_inheritable_inspectable::<CrosshairRow>();
}
