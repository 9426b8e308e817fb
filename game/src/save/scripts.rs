//! A node's scripts in a save: each one's declared state, the settings that play has changed, and any plain fields.

use super::settings::{self, SamePart};
use crate::{
    prelude::*,
    registry::Entry,
    support::nodes::add_any_script,
    tick::{Directory, Packed},
    Assets,
};
use fyrox::{core::uuid::Uuid, fxhash::FxHashMap, script::Script};

pub(super) type Entries = FxHashMap<Uuid, Entry>;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedScript {
    pub kind: Uuid,
    /// Its version and its bytes.
    pub state: Option<(u32, Packed)>,
    /// As the engine visits them.
    pub fields: Option<Packed>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct SavedScripts {
    pub present: Vec<SavedScript>,
    /// Those that the level or prefab has, and play has removed.
    pub removed: Vec<Uuid>,
}

/// The kit adds these to the root by itself.
pub(super) fn is_kept(script: &Script) -> bool {
    script.cast::<Conductor>().is_none() && script.cast::<Directory>().is_none()
}

fn write(
    script: &mut Script,
    original: Option<&Script>,
    is_same_part: SamePart,
    entry: Option<&Entry>,
) -> Result<SavedScript, VisitError> {
    let mut saved = SavedScript { kind: script.id(), state: None, fields: None };
    if let Some((entry, codec)) = entry.and_then(|entry| Some((entry, entry.state?))) {
        let failed = || VisitError::User(format!("postcard cannot hold the state of {}", entry.name));
        saved.state = Some((codec.version, Packed((codec.to_bytes)(script).ok_or_else(failed)?)));
    }
    let has_plain_fields = entry.is_none_or(|entry| entry.has_plain_fields);
    if has_plain_fields || original.is_none_or(|original| settings::has_changed(script, original, is_same_part)) {
        saved.fields = Some(settings::write(script, original, is_same_part, !has_plain_fields)?);
    }
    Ok(saved)
}

impl SavedScripts {
    pub fn of(
        node: &mut Node,
        originals: &[Script],
        is_same_part: SamePart,
        entries: &Entries,
    ) -> Result<Self, VisitError> {
        let (mut saved, mut has_news) = (Self::default(), false);
        if originals.is_empty() && !node.has_scripts_assigned() {
            return Ok(saved);
        }
        saved.present.reserve_exact(node.script_count());
        let mut unmatched: Vec<_> = originals.iter().filter(|script| is_kept(script)).collect();
        for script in node.scripts_mut().filter(|script| is_kept(script)) {
            let original = unmatched.iter().position(|it| it.id() == script.id()).map(|at| unmatched.remove(at));
            let script = write(script, original, is_same_part, entries.get(&script.id()))?;
            has_news |= script.state.is_some() || script.fields.is_some();
            saved.present.push(script);
        }
        saved.removed.extend(unmatched.into_iter().map(|script| script.id()));
        Ok(if has_news || !saved.removed.is_empty() { saved } else { Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.present.is_empty() && self.removed.is_empty()
    }

    /// A script that the game no longer has is skipped. Returns the names of those whose state could not be read.
    pub fn apply(&self, node: &mut Node, assets: &Assets, entries: &Entries) -> Result<Vec<String>, VisitError> {
        let mut unmatched: Vec<_> = (0..node.script_count())
            .filter_map(|at| Some((at, node.script(at).filter(|it| is_kept(it))?.id())))
            .collect();
        let mut claim = |id: Uuid| unmatched.iter().position(|(_, it)| *it == id).map(|at| unmatched.remove(at).0);
        let mut unread = Vec::new();
        for SavedScript { kind, state, fields } in &self.present {
            // One that has no fields here came with the level or the prefab, and an edit has taken it away.
            let index = claim(*kind).or_else(|| {
                let script = assets
                    .serialization
                    .script_constructors
                    .try_create(kind)
                    .filter(|it| fields.is_some() && is_kept(it))?;
                Some(add_any_script(node, script))
            });
            let Some(script) = index.and_then(|at| node.script_mut(at)) else { continue };
            if let Some(fields) = fields {
                settings::read(script, &fields.0, &assets.unpacker())?;
            }
            let entry = entries.get(kind).and_then(|entry| Some((entry, entry.state?)));
            if let Some(((entry, codec), (version, bytes))) = entry.zip(state.as_ref()) {
                // A setting that play did not change follows an edit, even if it is a part of the state.
                if settings::keeping_settings(script, |script| (codec.apply)(script, *version, &bytes.0)).is_none() {
                    unread.push(entry.name.clone());
                }
            }
        }
        for index in self.removed.iter().filter_map(|kind| claim(*kind)) {
            node.remove_script(index);
        }
        Ok(unread)
    }
}
