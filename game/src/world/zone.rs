use crate::{character::CharacterBody, prelude::*, tick};
use fyrox::{plugin::error::GameResult, script::ScriptTrait};

/// Names a part of the world. Put it on a collider or any node above one. On a sensor, or its
/// body, it marks the ground inside, such as a part of a terrain.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4188")]
#[visit(optional)]
#[non_exhaustive]
pub struct Zone {
    /// What the map calls it.
    pub name: Setting<String>,
    /// The number of the map's marker for it: 3 shows the widget named Zone3.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub map_index: Setting<u32>,
}

impl ScriptTrait for Zone {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        tick::check_ranges(self, ctx);
        Ok(())
    }
}

/// The script that marks the ground under a body: on the sensor last entered, or else on the ground itself.
pub(crate) fn underfoot<'a, T: ScriptTrait>(graph: &'a Graph, body: &CharacterBody) -> Option<&'a T> {
    let ground = body.ground()?.collider;
    let on_sensor = |sensor: &Handle<Node>| graph.lineage(*sensor).take(2).find_map(|(_, node)| node.try_get_script());
    body.triggers().iter().rev().find_map(on_sensor).or_else(|| graph.script_above(ground).map(|(_, script)| script))
}
