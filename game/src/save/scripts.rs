//! A node's scripts in a save. Of their Inspector settings, only those that play has changed are kept.

use crate::{
    prelude::*,
    tick::{pack, Packed, Unpacker},
    Assets,
};
use fyrox::{
    core::{reflect::ReflectInheritableVariable, uuid::Uuid, variable::VariableFlags},
    script::Script,
};

#[derive(Default, Visit)]
struct SavedScript {
    id: Uuid,
    bytes: Packed,
}

#[derive(Default, Visit)]
pub(super) struct SavedScripts {
    present: Vec<SavedScript>,
    /// Those that the level or prefab has, and play has removed.
    removed: Vec<Uuid>,
}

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
    // The engine's types lead into resources, and collections may differ in length.
    if is_setting || ["fyrox", "core::", "alloc::", "std::"].iter().any(|start| object.type_name().starts_with(start)) {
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

fn flags_of(script: &mut Script, original: Option<&Script>) -> Vec<(VariableFlags, bool)> {
    let mut flags = Vec::new();
    each_setting(&mut **script, original.map(|it| &**it as _), &mut |setting, original| {
        flags.push((setting.flags(), original.is_none_or(|original| !setting.value_equals(original))));
    });
    flags
}

fn set_flags(script: &mut Script, mut flags: impl Iterator<Item = VariableFlags>) {
    each_setting(&mut **script, None, &mut |setting, _| flags.next().into_iter().for_each(|it| setting.set_flags(it)));
}

/// The engine writes the settings that are marked as modified.
fn write(script: &mut Script, original: Option<&Script>) -> Result<Packed, VisitError> {
    let flags = flags_of(script, original);
    set_flags(
        script,
        flags.iter().map(|(_, differs)| if *differs { VariableFlags::MODIFIED } else { VariableFlags::NONE }),
    );
    let bytes = pack(|visitor| script.visit("Script", visitor));
    set_flags(script, flags.into_iter().map(|(flags, _)| flags));
    bytes
}

/// Reading unmarks the settings that it does not find, and a hot reload would then lose the level's own.
fn read(script: &mut Script, bytes: &[u8], unpacker: &Unpacker) -> VisitResult {
    let before = flags_of(script, None);
    unpacker.unpack(bytes, |visitor| script.visit("Script", visitor))?;
    let after = flags_of(script, None);
    set_flags(script, before.into_iter().zip(after).map(|(before, after)| before.0 | after.0));
    Ok(())
}

impl SavedScripts {
    /// None for a node that has none and had none.
    pub fn of(node: &mut Node, originals: &[&Script]) -> Result<Option<Self>, VisitError> {
        let is_kept = |script: &Script| script.cast::<Conductor>().is_none();
        let mut unmatched: Vec<_> = originals.iter().copied().filter(|script| is_kept(script)).collect();
        let mut present = Vec::new();
        for script in node.scripts_mut().filter(|script| is_kept(script)) {
            let original = unmatched.iter().position(|it| it.id() == script.id()).map(|at| unmatched.remove(at));
            present.push(SavedScript { id: script.id(), bytes: write(script, original)? });
        }
        let removed: Vec<_> = unmatched.into_iter().map(|script| script.id()).collect();
        Ok((present.len() + removed.len() > 0).then_some(Self { present, removed }))
    }

    /// A script that the game no longer has is skipped.
    pub fn apply(&self, node: &mut Node, assets: &Assets) -> VisitResult {
        let mut unmatched: Vec<_> =
            (0..node.script_count()).filter_map(|at| Some((at, node.script(at)?.id()))).collect();
        let mut claim = |id: Uuid| unmatched.iter().position(|(_, it)| *it == id).map(|at| unmatched.remove(at).0);
        for SavedScript { id, bytes } in &self.present {
            let index = claim(*id).or_else(|| {
                let script = assets.serialization.script_constructors.try_create(id)?;
                // The engine adds scripts only by their type.
                let index = node.script_count();
                node.add_script(Conductor::default());
                *node.script_mut(index)? = script;
                Some(index)
            });
            index
                .and_then(|at| node.script_mut(at))
                .into_iter()
                .try_for_each(|it| read(it, &bytes.0, &assets.unpacker()))?;
        }
        self.removed.iter().filter_map(|id| claim(*id)).for_each(|index| node.remove_script(index));
        Ok(())
    }
}
