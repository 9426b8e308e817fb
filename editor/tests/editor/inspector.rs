//! Every field of every script, checked against the real editor's property editors.

use fyrox::{
    core::reflect::prelude::*, engine::executor::Executor, gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::Plugin,
};
use fyroxed_base::{message::MessageSender, plugins::inspector::editors::make_property_editors_container};
use std::{any::Any, sync::Arc};
use surefoot::Surefoot;

fn inspect(object: &dyn Reflect, path: &str, editors: &PropertyEditorDefinitionContainer, checked: &mut Vec<String>) {
    object.fields_ref(&mut |fields| {
        for field in fields {
            let path = format!("{path}.{}", field.name);
            let value = field.value.field_value_as_reflect();
            let has_editor = |value: &dyn Any| editors.definitions().contains_key(&value.type_id());
            assert!(has_editor(field.value.field_value_as_any_ref()), "{path} has no editor");
            value.as_any(&mut |inner| assert!(has_editor(inner), "the value inside {path} has no editor"));
            assert!(!field.doc.trim().is_empty(), "{path} has no tooltip");

            let kind = value.type_name();
            if ["f32", "u32"].contains(&kind) || kind.starts_with("nalgebra") {
                assert!(field.min_value.is_some() && field.max_value.is_some(), "{path} has no range");
            }
            if kind.starts_with("surefoot") {
                inspect(value, &path, editors, checked);
            }
            checked.push(path);
        }
    });
}

#[test]
fn every_field_has_an_editor_a_tooltip_and_a_range() {
    let mut engine = Executor::new(None);
    engine.add_plugin(Surefoot::default());
    let sender = MessageSender(std::sync::mpsc::channel().0);
    let editors = Arc::new(make_property_editors_container(sender, engine.resource_manager.clone()));
    Surefoot::default().register_property_editors(editors.clone());

    let mut checked = Vec::new();
    for entry in engine.serialization_context.script_constructors.map().values_mut() {
        inspect(&(entry.constructor)(), &entry.name, &editors, &mut checked);
    }
    for expected in
        ["PlayerMovement.walk_speed", "PlayerMovement.jetpack.speed", "GunController.spread.idle", "GunController.gun"]
    {
        assert!(checked.iter().any(|path| path == expected), "{expected} was not reached");
    }
}
