use super::{
    hints::HasMap,
    layouts::{LayoutSetting, Widgets},
};
use crate::{
    character::PlayerMovement,
    input::Action,
    prelude::*,
    world::{underfoot, SceneChange, Zone},
};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};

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

state!(ZoneMap { zone_name: String, map_index: Option<u32>, is_open: bool });

impl ZoneMap {
    /// The map index of the zone last stood on.
    pub fn map_index(&self) -> Option<u32> {
        self.map_index
    }

    fn show(&mut self, tick: &mut Tick) {
        tick.store.get_mut::<HasMap>();
        if !self.is_open || SceneChange::is_under_way(tick) {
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

impl Staged for ZoneMap {
    const STAGE: Stage = Stage::Loadout;

    fn tick(&mut self, tick: &mut Tick) {
        if tick.is_remote(tick.node) {
            return;
        }
        // There is one map, which follows the first player and which any can open.
        let (graph, character) = (&tick.scene.graph, tick.local_players().next().unwrap_or_default());
        let asks = |player| graph.script::<PlayerMovement>(player).is_some_and(|it| it.pressed().has(Action::Map));
        self.is_open ^= tick.local_players().any(asks);
        let zone = graph.script(character).and_then(|body| underfoot::<Zone>(graph, body));
        if let Some(zone) = zone.filter(|zone| Some(*zone.map_index) != self.map_index || *zone.name != self.zone_name)
        {
            (self.zone_name, self.map_index) = (zone.name.to_string(), Some(*zone.map_index));
            let event = Event::Zone { character, name: self.zone_name.clone(), map_index: *zone.map_index };
            tick.quietly(|tick| tick.announce(event));
            tick.show_notice_to(character, self.zone_name.clone());
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Hud, Self::show);
    }
}

staged_script!(ZoneMap);
