use super::{
    abilities::HasMap,
    layouts::{LayoutSetting, Widgets},
};
use crate::{
    character::PlayerMovement,
    input::Action,
    prelude::*,
    world::{underfoot, SceneChange, Zone},
};
use fyrox_ui::widget::WidgetMessage;

/// A map for each player, opened by the map action, that shows the `Zone` that they last stood on. Put it on any node.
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
    /// Those three are the first player's.
    #[reflect(hidden)]
    others: Vec<Sheet>,
}

/// One player's map.
#[derive(Visit, Debug, Default, Clone)]
struct Sheet {
    zone_name: String,
    map_index: Option<u32>,
    is_open: bool,
}

state!(ZoneMap { zone_name: String, map_index: Option<u32>, is_open: bool });

impl ZoneMap {
    /// The map index of the zone that the first player last stood on.
    pub fn map_index(&self) -> Option<u32> {
        self.map_index
    }

    fn sheets(&self) -> Vec<Sheet> {
        let first = Sheet { zone_name: self.zone_name.clone(), map_index: self.map_index, is_open: self.is_open };
        [first].into_iter().chain(self.others.iter().cloned()).collect()
    }

    fn show(&mut self, tick: &mut Tick) {
        tick.store.get_mut::<HasMap>();
        let (own, players) = (tick.node, tick.local_players().collect::<Vec<_>>());
        for (player, sheet) in players.into_iter().zip(self.sheets()).filter(|(_, sheet)| sheet.is_open) {
            // A layout shows in the part of the window of the player that opens it.
            tick.node = if self.layout.is_some() { player } else { own };
            if !SceneChange::is_under_way(tick) {
                sheet.show(tick, &self.layout);
            }
        }
        tick.node = own;
    }
}

impl Sheet {
    fn show(&self, tick: &mut Tick, layout: &LayoutSetting) {
        let Some(widgets) = Widgets::open(tick, layout, "ZoneMap.layout") else { return };
        widgets.say("ZoneName", &self.zone_name);
        let current = self.map_index.map(|index| format!("Zone{index}"));
        for &marker in widgets.find("Markers").map_or(&[][..], |(_, markers)| markers.children()) {
            let is_here = current.as_deref() == Some(widgets.0.node(marker).name());
            widgets.send_to(marker, WidgetMessage::Visibility(is_here));
        }
    }

    fn follow(&mut self, tick: &mut Tick, character: Handle<Node>) {
        let graph = &tick.scene.graph;
        self.is_open ^= graph.script::<PlayerMovement>(character).is_some_and(|it| it.pressed().has(Action::Map));
        let zone = graph.script(character).and_then(|body| underfoot::<Zone>(graph, body));
        if let Some(zone) = zone.filter(|zone| Some(*zone.map_index) != self.map_index || *zone.name != self.zone_name)
        {
            (self.zone_name, self.map_index) = (zone.name.to_string(), Some(*zone.map_index));
            let event = Event::Zone { character, name: self.zone_name.clone(), map_index: *zone.map_index };
            tick.quietly(|tick| tick.announce(event));
            tick.show_notice_to(character, self.zone_name.clone());
        }
    }
}

impl Staged for ZoneMap {
    const STAGE: Stage = Stage::Loadout;

    fn tick(&mut self, tick: &mut Tick) {
        if tick.is_remote(tick.node) {
            return;
        }
        let (mut sheets, players) = (self.sheets(), tick.local_players().collect::<Vec<_>>());
        sheets.resize_with(players.len().max(1), Sheet::default);
        for (sheet, player) in sheets.iter_mut().zip(players) {
            sheet.follow(tick, player);
        }
        Sheet { zone_name: self.zone_name, map_index: self.map_index, is_open: self.is_open } = sheets.remove(0);
        self.others = sheets;
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Hud, Self::show);
    }
}

staged_script!(ZoneMap);
