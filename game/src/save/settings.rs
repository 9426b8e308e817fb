//! A script's Inspector settings and plain fields, through the engine's visitor.

use crate::{
    prelude::*,
    support::fields::is_group,
    tick::{pack, OnlySettings, Packed, Unpacker},
};
use fyrox::{
    core::{reflect::ReflectInheritableVariable, variable::VariableFlags},
    script::Script,
};
use std::sync::Arc;

type Pair<'a> = &'a mut dyn FnMut(&mut dyn ReflectInheritableVariable, Option<&dyn ReflectInheritableVariable>);

/// Goes through the settings of a script and of its original, side by side.
fn each_setting(object: &mut dyn Reflect, original: Option<&dyn Reflect>, visit: Pair) {
    let mut is_setting = false;
    object.as_inheritable_variable_mut(&mut |setting| {
        let Some(setting) = setting else { return };
        is_setting = true;
        match original {
            Some(original) => original.as_inheritable_variable(&mut |original| visit(setting, original)),
            None => visit(setting, None),
        }
    });
    if is_setting || !is_group(object) {
        return;
    }
    object.fields_mut(&mut |fields| {
        let mut descend = |originals: &[FieldRef]| {
            for (index, field) in fields.iter_mut().enumerate() {
                let original =
                    originals.get(index).filter(|it| it.name == field.name).map(|it| it.value.field_value_as_reflect());
                each_setting(field.value.field_value_as_reflect_mut(), original, visit);
            }
        };
        match original {
            Some(original) => original.fields_ref(&mut descend),
            None => descend(&[]),
        }
    });
}

/// The value of a setting that is a node's handle.
fn node_in(setting: &dyn ReflectInheritableVariable) -> Option<Handle<Node>> {
    let mut node = None;
    setting.inner_value_ref().as_any(&mut |value| node = value.downcast_ref().copied());
    node
}

fn flags_of(script: &mut Script) -> Vec<VariableFlags> {
    let mut flags = Vec::new();
    each_setting(&mut **script, None, &mut |setting, _| flags.push(setting.flags()));
    flags
}

fn set_flags(script: &mut Script, flags: impl IntoIterator<Item = VariableFlags>) {
    let mut flags = flags.into_iter();
    each_setting(&mut **script, None, &mut |setting, _| {
        if let Some(flags) = flags.next() {
            setting.set_flags(flags);
        }
    });
}

/// Whether a handle of an instance means the same part as one of its prefab.
pub(super) type SamePart<'a> = &'a dyn Fn(Handle<Node>, Handle<Node>) -> bool;

fn differs(
    setting: &dyn ReflectInheritableVariable,
    original: Option<&dyn ReflectInheritableVariable>,
    is_same_part: SamePart,
) -> bool {
    original.is_none_or(|original| {
        let is_same_node = || node_in(setting).zip(node_in(original)).is_some_and(|(a, b)| is_same_part(a, b));
        !setting.value_equals(original) && !is_same_node()
    })
}

/// The quick test that spares most scripts the comparison with their originals.
fn is_marked(object: &dyn Reflect) -> bool {
    let mut found = false;
    object.fields_ref(&mut |fields| {
        found = fields.iter().any(|field| {
            let (value, mut is_modified) = (field.value.field_value_as_reflect(), None);
            value.as_inheritable_variable(&mut |setting| is_modified = setting.map(|it| it.is_modified()));
            is_modified.unwrap_or_else(|| is_group(value) && is_marked(value))
        });
    });
    found
}

/// Whether play has written a setting, and left it unlike the original's.
pub(super) fn has_changed(script: &mut Script, original: &Script, is_same_part: SamePart) -> bool {
    if !is_marked(&**script) {
        return false;
    }
    let mut has_changed = false;
    each_setting(&mut **script, Some(&**original), &mut |setting, original| {
        has_changed = has_changed || setting.is_modified() && differs(setting, original, is_same_part);
    });
    has_changed
}

/// Writes the settings that differ from the original's, and the plain fields.
pub(super) fn write(
    script: &mut Script,
    original: Option<&Script>,
    is_same_part: SamePart,
    only_settings: bool,
) -> Result<Packed, VisitError> {
    let mut flags = Vec::new();
    // The engine writes the settings that are marked as modified.
    each_setting(&mut **script, original.map(|it| &**it as _), &mut |setting, original| {
        flags.push(setting.flags());
        let differs = differs(setting, original, is_same_part);
        setting.set_flags(if differs { VariableFlags::MODIFIED } else { VariableFlags::NONE });
    });
    let bytes = pack(|visitor| {
        if only_settings {
            visitor.blackboard.register(Arc::new(OnlySettings));
        }
        script.visit("Script", visitor)
    });
    set_flags(script, flags);
    bytes
}

/// Reading unmarks the settings that it does not find, and a hot reload would then lose the level's own.
pub(super) fn read(script: &mut Script, bytes: &[u8], unpacker: &Unpacker) -> VisitResult {
    let before = flags_of(script);
    unpacker.unpack(bytes, |visitor| script.visit("Script", visitor))?;
    let after = flags_of(script);
    set_flags(script, before.into_iter().zip(after).map(|(before, after)| before | after));
    Ok(())
}

/// Runs `change`, and then puts every setting back as it was.
pub(super) fn keeping_settings<T>(script: &mut Script, change: impl FnOnce(&mut Script) -> T) -> T {
    let before = script.clone();
    let result = change(script);
    each_setting(&mut **script, Some(&*before), &mut |setting, before| {
        let Some(before) = before.filter(|before| !setting.value_equals(*before)) else { return };
        _ = setting.inner_value_mut().set(before.clone_value_box());
        setting.set_flags(before.flags());
    });
    result
}
