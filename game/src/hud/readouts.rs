use super::layouts::{LayoutSetting, Widgets};
use crate::{
    character::PlayerMovement,
    combat::{Gun, GunController, Stats},
    input::Action,
    prelude::*,
};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};

/// Shows ammunition, health and battery, and the on-screen stick and buttons.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4152")]
#[visit(optional)]
#[non_exhaustive]
pub struct Hud {
    /// A .ui file with any of the widgets Ammunition, Health, Battery, Paused and OnScreenControls.
    /// Each child of OnScreenControls is the Stick, or a button named after its action.
    pub layout: LayoutSetting,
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

        let Some(widgets) = Widgets::open(tick, &self.layout, "Hud.layout") else { return };
        widgets.send("Ammunition", TextMessage::Text(ammunition.unwrap_or_default()));
        show_gauge(&widgets, "Health", health);
        show_gauge(&widgets, "Battery", battery);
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
        if let Some((area, (_, knob))) = stick_area.zip(widgets.find("Knob")) {
            let travel = (area.size - Vec2::new(knob.width(), knob.height())) / 2.0;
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
