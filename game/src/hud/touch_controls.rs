//! The on-screen stick and buttons.

use super::layouts::Widgets;
use crate::{
    input::{AnyAction, GameInfo, TouchLayout},
    prelude::*,
};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage, Thickness, UiNode};

/// Added buttons stand in columns of this many, this share of their size apart.
const COLUMN: usize = 5;
const PITCH: f32 = 1.12;

/// Gives each of the game's own actions that the layout has no button for a copy of the jump button, further inward.
fn add_buttons(widgets: &mut Widgets, panel: Handle<UiNode>, game: &GameInfo) -> Option<()> {
    let lacking: Vec<_> = game.named_actions().iter().filter(|action| widgets.find(action.name()).is_none()).collect();
    for (index, &action) in lacking.into_iter().enumerate() {
        let (model, button) = widgets.find("jump")?;
        let (margin, step) = (button.margin(), button.width() * PITCH);
        let (right, bottom) =
            (margin.right + step * (2 + index / COLUMN) as f32, margin.bottom + step * (index % COLUMN) as f32);
        let ui = widgets.interface();
        let copy = ui.copy_node(model);
        ui.node_mut(copy).set_name(action.name());
        ui.send(copy, WidgetMessage::LinkWith(panel));
        ui.send(copy, WidgetMessage::Margin(Thickness { right, bottom, ..margin }));
        ui.send(ui.find_by_name(copy, "Caption")?.0, TextMessage::Text(AnyAction::from(action).caption()));
    }
    Some(())
}

/// Moves the knob to `push`, and returns where the controls are.
pub(super) fn show(widgets: &mut Widgets, game: &GameInfo, push: Vec2) -> TouchLayout {
    let Some((panel, _)) = widgets.find("OnScreenControls") else { return TouchLayout::default() };
    add_buttons(widgets, panel, game);
    if let Some(((_, stick), (_, knob))) = widgets.find("Stick").zip(widgets.find("Knob")) {
        let travel = (stick.actual_local_size() - Vec2::new(knob.width(), knob.height())) / 2.0;
        widgets
            .send("Knob", WidgetMessage::DesiredPosition(travel + travel.component_mul(&Vec2::new(push.x, -push.y))));
    }
    let button = |widget: &UiNode| {
        let action = game.actions().find(|action| action.name().eq_ignore_ascii_case(widget.name()))?;
        Some((action, widget.screen_bounds()))
    };
    TouchLayout {
        stick: widgets.find("Stick").map(|(_, stick)| stick.screen_bounds()),
        buttons: widgets.0.node(panel).children().iter().filter_map(|child| button(widgets.0.node(*child))).collect(),
    }
}
