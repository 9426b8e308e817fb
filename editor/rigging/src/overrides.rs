//! The TOML file that corrects the guesses.

use crate::{
    body::role_names,
    error::{Problem, Result},
    files,
};
use glam::Vec3;
use serde::Deserialize;
use std::{collections::BTreeMap, ops::RangeInclusive, path::Path};
use toml::{Table, Value};

const MAX_MEGABYTES: u64 = 1;
const HEIGHTS: RangeInclusive<f32> = 0.2..=10.0;
const FACINGS: [(&str, Vec3); 6] =
    [("+x", Vec3::X), ("-x", Vec3::NEG_X), ("+y", Vec3::Y), ("-y", Vec3::NEG_Y), ("+z", Vec3::Z), ("-z", Vec3::NEG_Z)];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Overrides {
    pub height: Option<f32>,
    facing: Option<String>,
    pub keep: Vec<String>,
    pub keep_clips: Vec<String>,
    pub bones: BTreeMap<String, String>,
    pub clips: BTreeMap<String, String>,
}

fn with_lower_case_keys(value: Value) -> Value {
    let Value::Table(table) = value else { return value };
    Value::Table(table.into_iter().map(|(key, value)| (key.to_lowercase(), with_lower_case_keys(value))).collect())
}

impl Overrides {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, MAX_MEGABYTES).map_err(Problem::Overrides)?;
        let invalid = |error: toml::de::Error| Problem::Overrides(error.to_string().trim_end().to_owned());
        let table: Table = files::text(&bytes).parse().map_err(invalid)?;
        let overrides: Self = with_lower_case_keys(Value::Table(table)).try_into().map_err(invalid)?;
        for role in overrides.bones.keys() {
            choose(role, "role for a bone", &role_names())?;
        }
        if let Some(height) = overrides.height.filter(|height| !HEIGHTS.contains(height)) {
            let (min, max) = HEIGHTS.into_inner();
            return Err(Problem::Overrides(format!("height is {height}; give it in metres, from {min} to {max}")));
        }
        overrides.facing()?;
        Ok(overrides)
    }

    /// Whether it asks for a clip of this name.
    pub fn names_clip(&self, name: &str) -> bool {
        self.clips.values().chain(&self.keep_clips).any(|wanted| choose(wanted, "clip", &[name]).is_ok())
    }

    /// The way that the model faces in its own file.
    pub fn facing(&self) -> Result<Option<Vec3>> {
        let axis = |name: &String| {
            let signed = if name.len() == 1 { format!("+{name}") } else { name.clone() };
            choose(&signed, "facing", &FACINGS.map(|(name, _)| name)).map(|index| FACINGS[index].1)
        };
        self.facing.as_ref().map(axis).transpose()
    }
}

/// The index of the choice that the user means. Letter case, and a prefix like `Armature|`, may be left out.
pub fn choose(wanted: &str, kind: &str, choices: &[impl AsRef<str>]) -> Result<usize> {
    let names = || choices.iter().map(AsRef::as_ref);
    let is_meant = |name: &str| name.to_lowercase() == wanted.trim().to_lowercase();
    names()
        .position(|name| name == wanted)
        .or_else(|| names().position(is_meant))
        .or_else(|| names().position(|name| name.rsplit(['|', ':']).next().is_some_and(is_meant)))
        .ok_or_else(|| {
            let choices = names().collect::<Vec<_>>().join(", ");
            Problem::Overrides(format!("there is no {kind} called {wanted:?}; choose from: {choices}"))
        })
}
