use crate::{
    character::{CharacterBody, PlayerMovement},
    hud::{LayoutSetting, Widgets},
    input::Action,
    prelude::*,
    tick,
};
use fyrox::{
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};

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
        tick::start(self, ctx);
        Ok(())
    }
}

/// The script that marks the ground under a body: on the sensor last entered, or else on the ground itself.
pub(crate) fn underfoot<'a, T: ScriptTrait>(graph: &'a Graph, body: &CharacterBody) -> Option<&'a T> {
    let ground = body.ground()?.collider;
    let on_sensor = |sensor: &Handle<Node>| graph.lineage(*sensor).take(2).find_map(|(_, node)| node.try_get_script());
    body.triggers().iter().rev().find_map(on_sensor).or_else(|| graph.script_above(ground).map(|(_, script)| script))
}

/// A map, opened by the map action, that shows the `Zone` the player last stood on. Put it on any node.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4189")]
#[visit(optional)]
pub struct ZoneMap {
    /// A .ui file with a text named ZoneName, and markers Zone0, Zone1 and so on under Markers.
    pub layout: LayoutSetting,
    #[reflect(hidden)]
    zone_name: String,
    #[reflect(hidden)]
    map_index: Option<u32>,
    #[reflect(hidden)]
    is_open: bool,
}

impl ZoneMap {
    /// The map index of the zone last stood on.
    pub fn map_index(&self) -> Option<u32> {
        self.map_index
    }
}

impl Staged for ZoneMap {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        let (graph, character) = (&tick.scene.graph, tick.shared.player);
        self.is_open ^= graph.script::<PlayerMovement>(character).is_some_and(|it| it.pressed().has(Action::Map));
        let zone = graph.script(character).and_then(|body| underfoot::<Zone>(graph, body));
        if let Some(zone) = zone.filter(|zone| Some(*zone.map_index) != self.map_index || *zone.name != self.zone_name)
        {
            (self.zone_name, self.map_index) = (zone.name.to_string(), Some(*zone.map_index));
            tick.announce(Event::Zone { character, name: self.zone_name.clone(), map_index: *zone.map_index });
            tick.shared.notify(self.zone_name.clone());
        }
        tick.shared.has_map = true;
        if !self.is_open || tick.shared.journey.is_some() {
            return;
        }
        let Some(widgets) = Widgets::open(tick, &self.layout, "ZoneMap.layout") else { return };
        widgets.send("ZoneName", TextMessage::Text(self.zone_name.clone()));
        let current = self.map_index.map(|index| format!("Zone{index}"));
        for &marker in widgets.find("Markers").map_or(&[][..], |(_, markers)| markers.children()) {
            widgets
                .0
                .send(marker, WidgetMessage::Visibility(current.as_deref() == Some(widgets.0.node(marker).name())));
        }
    }
}

staged_script!(ZoneMap);
