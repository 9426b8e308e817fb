//! Sets a script's field from JSON, as a scenario and a level's custom properties do.

use crate::{
    character::{Facing, SpeedProfile},
    combat::{Attack, MeleeWeapon},
    hud::CrosshairStyle,
    prelude::*,
    registry::Reading,
    support::nodes::add_any_script,
    world::{Item, Line, OnPin, PlatformStop, Rule, SwitchMode},
    Assets,
};
use fyrox::{
    asset::{Resource, TypedResourceData},
    core::{color::Color, futures::executor::block_on},
    gui::{font::Font, UserInterface},
    resource::model::Model,
    scene::sound::SoundBuffer,
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::{
    any::Any,
    path::{Component, Path, PathBuf},
    str::FromStr,
};
use strum::VariantNames;

type Result<T = ()> = std::result::Result<T, String>;

/// Finds what a value names.
pub struct Lookup<'a> {
    pub assets: &'a Assets,
    pub node_named: &'a dyn Fn(&str) -> Option<Handle<Node>>,
}

/// Sets `Script.field` on every such script at or under a node. Returns whether there is any.
pub fn set_field(graph: &mut Graph, top: Handle<Node>, key: &str, value: &Value, lookup: &Lookup) -> Result<bool> {
    let (kind, path) = key.split_once('.').ok_or("it is not of the form Script.field")?;
    let has =
        |node| Reading::all(graph, node).enumerate().filter(|(_, it)| it.kind == kind).map(move |(at, _)| (node, at));
    let scripts: Vec<_> = graph.traverse_handle_iter(top).flat_map(has).collect();
    for &(node, index) in &scripts {
        if let Some(script) = graph[node].scripts_mut().nth(index) {
            if script.cast_mut::<MeleeWeapon>().and_then(|it| it.set_former(path, &unpacked(value))).is_some() {
                continue;
            }
            let mut outcome = Ok(());
            script.as_reflect_mut(&mut |script| outcome = lookup.assign_at(script, kind, path, value));
            outcome?;
        }
    }
    Ok(!scripts.is_empty())
}

/// A custom property can hold no list or object, so those come as text.
fn unpacked(value: &Value) -> Value {
    value.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_else(|| value.clone())
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T> {
    let value = unpacked(value);
    // Many tools write a count as 2.0.
    let whole = value.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e9).map(|it| Value::from(it as i64));
    T::deserialize(whole.unwrap_or(value)).map_err(|error| error.to_string())
}

fn text(value: &Value) -> Result<String> {
    match value {
        Value::Number(number) => Ok(number.to_string()),
        _ => String::deserialize(value).map_err(|error| error.to_string()),
    }
}

/// Blender has 0 and 1 for a tick box.
fn switch(value: &Value) -> Result<bool> {
    read(value).or_else(|cause| read::<u8>(value).ok().filter(|it| *it <= 1).map(|it| it == 1).ok_or(cause))
}

fn color(value: &Value) -> Result<Color> {
    let parts = read::<Vec<f32>>(value).ok().filter(|parts| (3..=4).contains(&parts.len()));
    let parts = parts.ok_or("give a colour as [red, green, blue], each from 0 to 1")?;
    let [red, green, blue, alpha] = [0, 1, 2, 3].map(|at| (parts.get(at).unwrap_or(&1.0) * 255.0).round() as u8);
    Ok(Color::from_rgba(red, green, blue, alpha))
}

fn choice<T: FromStr + VariantNames>(value: &Value) -> Result<T> {
    let name = T::VARIANTS.iter().find(|name| value.as_str().is_some_and(|it| it.trim().eq_ignore_ascii_case(name)));
    name.and_then(|name| name.parse().ok()).ok_or_else(|| format!("{value} is not one of {}", T::VARIANTS.join(", ")))
}

/// None if the field is of another type.
fn put<T: 'static>(field: &mut dyn Any, make: impl FnOnce() -> Result<T>) -> Option<Result> {
    field.downcast_mut::<T>().map(|field| make().map(|value| *field = value))
}

impl Lookup<'_> {
    /// An asset by its path from the project's root, or by its name in its usual folder.
    pub fn asset<T: TypedResourceData>(&self, name: &str, folder: &str, extension: &str) -> Result<Resource<T>> {
        let name = name.trim().replace('\\', "/");
        let [exact, small] =
            [&name, &name.to_lowercase()].map(|it| PathBuf::from(format!("data/{folder}/{it}.{extension}")));
        let usual = || if small.is_file() || !exact.is_file() { small } else { exact };
        let path = if Path::new(&name).extension().is_some() { PathBuf::from(&name) } else { usual() };
        // The engine panics at a path outside the working directory.
        let is_inside = path.components().all(|step| matches!(step, Component::Normal(_) | Component::CurDir));
        let asset = (is_inside && path.is_file()).then(|| self.assets.resources.try_request::<T>(&path)).flatten();
        let asset = asset.ok_or_else(|| format!("the project has no {} of that kind", path.display()))?;
        block_on(asset).map_err(|error| format!("{}: {error}", path.display()))
    }

    fn optional<T: TypedResourceData>(
        &self,
        value: &Value,
        folder: &str,
        extension: &str,
    ) -> Result<Option<Resource<T>>> {
        let name = Some(text(value)?).filter(|name| !name.trim().is_empty());
        name.map(|name| self.asset(&name, folder, extension)).transpose()
    }

    fn node(&self, value: &Value) -> Result<Handle<Node>> {
        match text(value)?.trim() {
            "" => Ok(Handle::NONE),
            name => (self.node_named)(name).ok_or_else(|| format!("nothing is named {name:?}")),
        }
    }

    /// Names may come as one text, with commas between them.
    fn list<T: Reflect + Default>(&self, value: &Value) -> Result<Vec<T>> {
        let items = match unpacked(value) {
            Value::Array(items) => items,
            Value::String(names) if !names.trim_start().starts_with('[') => {
                names.split(',').filter(|name| !name.trim().is_empty()).map(Value::from).collect()
            }
            Value::String(broken) => return Err(format!("{broken} is not a list in JSON")),
            one => vec![one],
        };
        let item = |value| {
            let mut item = T::default();
            self.assign(&mut item, value).map(|()| item)
        };
        items.iter().map(item).collect()
    }

    fn assign_at(&self, object: &mut dyn Reflect, name: &str, path: &str, value: &Value) -> Result {
        let mut outcome = Ok(());
        object.resolve_path_mut(path, &mut |field| {
            outcome =
                field.map_err(|_| format!("{name} has no field named {path}")).and_then(|it| self.assign(it, value));
        });
        outcome
    }

    fn assign(&self, field: &mut dyn Reflect, value: &Value) -> Result {
        let mut outcome = None;
        field.as_any_mut(&mut |field| outcome = self.assign_whole(field, value));
        let outcome = outcome.unwrap_or_else(|| match unpacked(value) {
            Value::Object(parts) => parts.iter().try_for_each(|(path, part)| self.assign_at(field, "it", path, part)),
            _ => Err(format!("it cannot be set to {value}")),
        });
        // Or the prefab's value would come back when the node is given another script.
        field.as_inheritable_variable_mut(&mut |setting| {
            if let Some(setting) = setting.filter(|_| outcome.is_ok()) {
                setting.mark_modified();
            }
        });
        outcome
    }

    fn assign_whole(&self, field: &mut dyn Any, value: &Value) -> Option<Result> {
        put(field, || read::<f32>(value))
            .or_else(|| put(field, || read::<f64>(value)))
            .or_else(|| put(field, || read::<u32>(value)))
            .or_else(|| put(field, || read::<i32>(value)))
            .or_else(|| put(field, || read::<usize>(value)))
            .or_else(|| put(field, || read::<[f32; 3]>(value).map(Vec3::from)))
            .or_else(|| put(field, || switch(value)))
            .or_else(|| put(field, || text(value)))
            .or_else(|| put(field, || color(value)))
            .or_else(|| put(field, || choice::<Facing>(value)))
            .or_else(|| put(field, || choice::<SpeedProfile>(value)))
            .or_else(|| put(field, || choice::<CrosshairStyle>(value)))
            .or_else(|| put(field, || choice::<OnPin>(value)))
            .or_else(|| put(field, || choice::<Rule>(value)))
            .or_else(|| put(field, || choice::<SwitchMode>(value)))
            .or_else(|| put(field, || self.node(value)))
            .or_else(|| put(field, || self.list::<Handle<Node>>(value)))
            .or_else(|| put(field, || self.list::<PlatformStop>(value)))
            .or_else(|| put(field, || self.list::<String>(value)))
            .or_else(|| put(field, || self.list::<Attack>(value)))
            .or_else(|| put(field, || self.list::<Line>(value)))
            .or_else(|| put(field, || self.list::<Item>(value)))
            .or_else(|| put(field, || self.optional::<Model>(value, "prefabs", "rgs")))
            .or_else(|| put(field, || self.optional::<SoundBuffer>(value, "sounds", "wav")))
            .or_else(|| put(field, || self.optional::<UserInterface>(value, "ui", "ui")))
            .or_else(|| put(field, || self.optional::<Font>(value, "fonts", "ttf")))
    }
}

/// Gives a node a new script, by the name that it is registered under. Returns whether there is such a script.
pub fn add_script(node: &mut Node, kind: &str, assets: &Assets) -> bool {
    let constructors = &assets.serialization.script_constructors;
    let id = constructors.map().iter().find(|(_, it)| it.name == kind).map(|(id, _)| *id);
    id.and_then(|id| constructors.try_create(&id)).map(|script| add_any_script(node, script)).is_some()
}
