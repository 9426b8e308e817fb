//! A scenario's `set`: values given to the player's scripts through reflection.

use crate::Result;
use fyrox::{
    core::{algebra::Vector3, pool::Handle, reflect::prelude::*},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::{any::Any, str::FromStr};
use strum::VariantNames;
use surefoot::{
    character::{Facing, SpeedProfile},
    hud::CrosshairStyle,
};

/// Older scenarios set the spread on a row of the crosshair.
fn upgraded(key: &str) -> Option<String> {
    key.strip_prefix("Crosshair.")?.strip_suffix(".spread").map(|state| format!("GunController.spread.{state}"))
}

/// Sets `Script.field` on every such script on or under the player.
pub fn apply(graph: &mut Graph, player: Handle<Node>, key: &str, value: &Value) -> Result {
    let upgraded = upgraded(key);
    let field = upgraded.as_deref().unwrap_or(key);
    let (name, path) = field.split_once('.').ok_or_else(|| format!("set: {key:?} is not of the form Script.field"))?;
    let mut outcome = Err(format!("the player has no script named {name}"));
    for node in graph.traverse_handle_iter(player).collect::<Vec<_>>() {
        for script in
            graph[node].scripts_mut().filter(|script| Reflect::type_name(&**script).rsplit("::").next() == Some(name))
        {
            script.resolve_path_mut(path, &mut |field| match field {
                Ok(field) => {
                    // Or the prefab's value would come back when the player is given another script.
                    field.as_inheritable_variable_mut(&mut |setting| {
                        if let Some(setting) = setting {
                            setting.mark_modified();
                        }
                    });
                    field.as_any_mut(&mut |field| outcome = assign(field, value));
                }
                Err(_) => outcome = Err(format!("{name} has no field named {path}")),
            });
        }
    }
    outcome.map_err(|cause| format!("set: {key}: {cause}"))
}

fn assign(field: &mut dyn Any, value: &Value) -> Result {
    if let Some(vector) = field.downcast_mut::<Vector3<f32>>() {
        return read::<[f32; 3]>(value).map(|parts| *vector = parts.into());
    }
    let kinds = [
        plain::<f32>,
        plain::<f64>,
        plain::<u32>,
        plain::<i32>,
        plain::<usize>,
        plain::<bool>,
        plain::<String>,
        choice::<Facing>,
        choice::<SpeedProfile>,
        choice::<CrosshairStyle>,
    ];
    let assigned = kinds.into_iter().find_map(|kind| kind(field, value));
    assigned.unwrap_or_else(|| Err("only numbers, switches, text, vectors and the kit's choices can be set".to_owned()))
}

fn read<T: DeserializeOwned>(value: &Value) -> Result<T> {
    // Many tools write a count as 2.0.
    let whole = value
        .as_f64()
        .filter(|number| number.fract() == 0.0 && number.abs() < 1e9)
        .map(|number| Value::from(number as i64));
    T::deserialize(whole.as_ref().unwrap_or(value)).map_err(|error| error.to_string())
}

fn plain<T: DeserializeOwned + 'static>(field: &mut dyn Any, value: &Value) -> Option<Result> {
    field.downcast_mut::<T>().map(|field| read(value).map(|value| *field = value))
}

fn choice<T: FromStr + VariantNames + 'static>(field: &mut dyn Any, value: &Value) -> Option<Result> {
    let field = field.downcast_mut::<T>()?;
    let name = T::VARIANTS.iter().find(|name| value.as_str().is_some_and(|given| given.eq_ignore_ascii_case(name)));
    let chosen = name.and_then(|name| name.parse().ok());
    Some(
        chosen.map(|choice| *field = choice).ok_or_else(|| format!("{value} is not one of {}", T::VARIANTS.join(", "))),
    )
}
