use super::{words::Words, LayoutSetting, Widgets};
use crate::{
    character::PlayerMovement,
    combat::{Gun, GunController, Loadout, Stats},
    input::Action,
    prelude::*,
    smoothing::fade,
};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};

/// A slot that is not in hand is this solid.
const DIMMED: f32 = 0.45;

/// Shows ammunition, health, battery, weapon slots, the hit marker, prompts, control hints and on-screen controls.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4152")]
#[visit(optional)]
pub struct Hud {
    /// A .ui file such as data/ui/hud.ui. Its widgets are found by name, and any may be left out.
    pub layout: LayoutSetting,
    /// How long the hit marker takes to fade after damage is dealt, in seconds.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.05)]
    pub hit_marker_time: Setting<f32>,
    /// Played with the hit marker.
    pub hit_marker_sound: SoundSetting,
    #[visit(skip)]
    #[reflect(hidden)]
    hit_marker: f32,
}

impl Default for Hud {
    fn default() -> Self {
        Self { layout: None.into(), hit_marker_time: 0.25.into(), hit_marker_sound: None.into(), hit_marker: 0.0 }
    }
}

impl Hud {
    fn mark_hits(&mut self, tick: &mut Tick) {
        self.hit_marker = fade(self.hit_marker, false, *self.hit_marker_time, tick.dt);
        if tick
            .shared
            .recent_events
            .iter()
            .any(|event| matches!(event, Event::Damage { attacker, .. } if *attacker == tick.node))
        {
            self.hit_marker = 1.0;
            tick.play(&self.hit_marker_sound, tick.scene.graph.world_position(tick.node), 1.0);
        }
    }
}

/// The caption of each filled slot, and whether it is in hand.
fn slots(tick: &Tick) -> [Option<(String, bool)>; 3] {
    [0, 1, 2].map(|index| {
        let loadout = tick.sibling::<Loadout>()?;
        let weapon = loadout.slots()[index];
        Some((
            format!("{} {}", index + 1, tick.scene.graph.try_get_node(weapon).ok()?.name()),
            weapon == loadout.weapon(),
        ))
    })
}

/// A gauge is a frame whose first child is its fill.
fn show_gauge(widgets: &Widgets, name: &str, share: Option<f32>) {
    widgets.send(name, WidgetMessage::Visibility(share.is_some()));
    if let Some(((_, frame), share)) = widgets.find(name).zip(share) {
        if let Some(fill) = frame.children().first() {
            widgets.0.send(*fill, WidgetMessage::Width((frame.width() * share.clamp(0.0, 1.0)).round()));
        }
    }
}

impl Staged for Hud {
    const STAGE: Stage = Stage::Hud;

    fn tick(&mut self, tick: &mut Tick) {
        self.mark_hits(tick);
        let slots = slots(tick);
        let gun = tick
            .sibling::<GunController>()
            .and_then(|controller| tick.scene.graph.script::<Gun>(controller.held_gun()?));
        let ammunition = gun.map(|gun| format!("{} / {}", *gun.magazine, *gun.reserve));
        let health = tick.sibling::<Stats>().map(|stats| *stats.health / *stats.max_health);
        let jetpack = tick.sibling::<PlayerMovement>().map(|movement| &movement.jetpack);
        let battery = jetpack.filter(|jetpack| *jetpack.enabled).map(|jetpack| *jetpack.battery);
        let input = &tick.shared.input;
        let (paused, push) = (input.is_menu_open(), input.on_screen.stick());
        let on_screen = input.shows_on_screen_controls() && !paused;

        let words = Words::of(tick);

        let Some(widgets) = Widgets::open(tick, &self.layout, "Hud.layout") else { return };
        words.show(&widgets);
        widgets.send("Ammunition", TextMessage::Text(ammunition.unwrap_or_default()));
        show_gauge(&widgets, "Health", health);
        show_gauge(&widgets, "Battery", battery);
        for (name, slot) in ["Slot1", "Slot2", "Slot3"].into_iter().zip(slots) {
            let (caption, in_hand) = slot.unwrap_or_default();
            widgets.send(name, TextMessage::Text(caption));
            widgets.send(name, WidgetMessage::Opacity(Some(if in_hand { 1.0 } else { DIMMED })));
        }
        widgets.send("HitMarker", WidgetMessage::Opacity(Some(self.hit_marker)));
        widgets.send("Paused", WidgetMessage::Visibility(paused));
        widgets.send("OnScreenControls", WidgetMessage::Visibility(on_screen));

        let controls =
            widgets.find("OnScreenControls").filter(|_| on_screen).map_or(&[][..], |(_, panel)| panel.children());
        let button = |widget: &Handle<_>| {
            let widget = widgets.0.node(*widget);
            Some((widget.name().parse::<Action>().ok()?, widget.screen_bounds()))
        };
        let button_areas = controls.iter().filter_map(button).collect();
        let stick_area = widgets.find("Stick").filter(|_| on_screen).map(|(_, stick)| stick.screen_bounds());
        if let Some(((_, stick), (_, knob))) = widgets.find("Stick").zip(widgets.find("Knob")).filter(|_| on_screen) {
            let travel = (stick.actual_local_size() - Vec2::new(knob.width(), knob.height())) / 2.0;
            widgets.send(
                "Knob",
                WidgetMessage::DesiredPosition(travel + travel.component_mul(&Vec2::new(push.x, -push.y))),
            );
        }
        drop(widgets);
        let on_screen = &mut tick.shared.input.on_screen;
        (on_screen.stick_area, on_screen.button_areas) = (stick_area, button_areas);
    }
}

staged_script!(Hud);
