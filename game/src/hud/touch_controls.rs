//! The on-screen stick and buttons.

use super::{hints::abilities, layouts::Widgets};
use crate::{
    input::{Action, AnyAction, GameInfo, Input, TouchLayout},
    prelude::*,
};
use fyrox_ui::{
    text::{Text, TextMessage},
    widget::WidgetMessage,
    Thickness, UiNode,
};

/// Added buttons stand in columns of this many, this share of their size apart.
const COLUMN: usize = 5;
const PITCH: f32 = 1.12;
/// They begin so many columns inward of the jump button.
const FIRST_COLUMN: usize = 2;

pub(super) struct TouchControls {
    game: GameInfo,
    /// Actions, each with what it does and whether the rig has it. A button for any other always shows.
    abilities: Vec<(AnyAction, &'static str, bool)>,
}

impl TouchControls {
    pub fn of(tick: &Tick, input: &Input) -> Self {
        Self { game: input.game().clone(), abilities: abilities(tick).unwrap_or_default() }
    }

    fn buttons(&self, widgets: &Widgets, panel: Handle<UiNode>) -> Vec<(AnyAction, Handle<UiNode>)> {
        let button = |child: &Handle<UiNode>| {
            let name = widgets.0.node(*child).name();
            Some((self.game.actions().find(|action| action.name().eq_ignore_ascii_case(name))?, *child))
        };
        widgets.0.node(panel).children().iter().filter_map(button).collect()
    }

    /// Gives each action of the rig's that the layout has no button for a copy of the jump button, further inward.
    fn add_buttons(&self, widgets: &mut Widgets, panel: Handle<UiNode>) -> Option<()> {
        let (buttons, (model, jump)) = (self.buttons(widgets, panel), widgets.find("jump")?);
        let (margin, step) = (jump.margin(), jump.width() * PITCH);
        let inward = margin.right + step * (FIRST_COLUMN as f32 - 0.5);
        let added = buttons.iter().filter(|(_, button)| widgets.0.node(*button).margin().right > inward).count();
        let own = self.abilities.iter().filter(|(_, _, applies)| *applies).map(|(action, _, _)| *action);
        let lacking = own.filter(|action| buttons.iter().all(|(other, _)| other != action));
        for (index, action) in (added..).zip(lacking) {
            let right = margin.right + step * (FIRST_COLUMN + index / COLUMN) as f32;
            let bottom = margin.bottom + step * (index % COLUMN) as f32;
            let caption =
                if action == AnyAction::Kit(Action::SwapShoulder) { "Shoulder".to_owned() } else { action.caption() };
            let ui = widgets.interface();
            let copy = ui.copy_node(model);
            ui.node_mut(copy).set_name(action.name());
            ui.send(copy, WidgetMessage::LinkWith(panel));
            ui.send(copy, WidgetMessage::Margin(Thickness { right, bottom, ..margin }));
            if let Some((text, _)) = ui.find_by_name(copy, "Caption") {
                ui.send(text, TextMessage::Text(caption));
            }
        }
        Some(())
    }

    /// Moves the knob to `push`, and returns where the controls are.
    pub fn show(&self, widgets: &mut Widgets, push: Vec2) -> TouchLayout {
        let Some((panel, _)) = widgets.find("OnScreenControls") else { return TouchLayout::default() };
        self.add_buttons(widgets, panel);
        if let Some(((_, stick), (_, knob))) = widgets.find("Stick").zip(widgets.find("Knob")) {
            let travel = (stick.actual_local_size() - Vec2::new(knob.width(), knob.height())) / 2.0;
            let place = travel + travel.component_mul(&Vec2::new(push.x, -push.y));
            widgets.send("Knob", WidgetMessage::DesiredPosition(place));
        }
        let mut buttons = Vec::new();
        for (action, button) in self.buttons(widgets, panel) {
            let ability = self.abilities.iter().find(|(other, _, _)| *other == action);
            let (meaning, applies) = ability.map_or(("", true), |(_, meaning, applies)| (*meaning, *applies));
            let widget = widgets.0.node(button);
            if widget.visibility() != applies {
                widgets.0.send(button, WidgetMessage::Visibility(applies));
            }
            if applies {
                buttons.push((action, widget.screen_bounds()));
            }
            if action == AnyAction::Kit(Action::Fire) && meaning == "Attack" {
                reword(widgets, button, "Fire", meaning);
            }
        }
        TouchLayout { stick: widgets.find("Stick").map(|(_, stick)| stick.screen_bounds()), buttons }
    }
}

/// A caption of the maker's own is left alone.
fn reword(widgets: &Widgets, button: Handle<UiNode>, old: &str, new: &str) {
    let Some((caption, widget)) = widgets.0.find_by_name(button, "Caption") else { return };
    if widget.cast::<Text>().is_some_and(|text| text.text() == old) {
        widgets.0.send(caption, TextMessage::Text(new.to_owned()));
    }
}
