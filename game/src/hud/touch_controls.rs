//! The on-screen stick and buttons.

use super::{
    abilities::{abilities, Ability},
    layouts::Widgets,
};
use crate::{
    input::{Action, AnyAction, GameInfo, Input, TouchLayout},
    prelude::*,
};
use fyrox::core::math::Rect;
use fyrox_ui::{
    text::{Text, TextMessage},
    widget::WidgetMessage,
    Thickness, UiNode,
};

/// Added buttons stand this share of their size apart, and leave this share of the height free above them.
const PITCH: f32 = 1.1;
const HEADROOM: f32 = 0.25;
const MAX_CELLS: u8 = 12;

pub(super) struct TouchControls {
    game: GameInfo,
    /// Each with its button's caption. A button for any other action always shows.
    abilities: Vec<(Ability, String)>,
}

fn area_of(widget: &UiNode) -> Rect<f32> {
    Rect { position: widget.actual_local_position(), size: widget.actual_local_size() }
}

/// Places for more buttons like `model`, nearest first, each as its margin and its area.
fn cells(model: &UiNode, room: Vec2) -> Vec<(Thickness, Rect<f32>)> {
    let (size, margin) = (Vec2::new(model.width(), model.height()), model.margin());
    let mut steps: Vec<_> = (0..MAX_CELLS).flat_map(|across| (0..MAX_CELLS).map(move |up| (across, up))).collect();
    steps.sort_by_key(|&(across, up)| u32::from(across).pow(2) + u32::from(up).pow(2));
    let cell = |(across, up): (u8, u8)| {
        let inset =
            Vec2::new(margin.right, margin.bottom) + Vec2::new(across.into(), up.into()).component_mul(&size) * PITCH;
        (Thickness { right: inset.x, bottom: inset.y, ..margin }, Rect { position: room - inset - size, size })
    };
    steps.into_iter().map(cell).filter(|(_, area)| area.x() >= 0.0 && area.y() >= room.y * HEADROOM).collect()
}

impl TouchControls {
    pub fn of(tick: &Tick, input: &Input) -> Self {
        let language = tick.language();
        let with_caption = |it: Ability| match it.meaning {
            "hint-attack" | "hint-heavy-attack" => (it, language.text("hint-attack")),
            "hint-guard" => (it, language.text("touch-guard")),
            _ => (it, input.touch_caption(it.action)),
        };
        let abilities = abilities(tick).into_iter().flatten().map(with_caption).collect();
        Self { game: input.game().clone(), abilities }
    }

    fn buttons(&self, widgets: &Widgets, panel: Handle<UiNode>) -> Vec<(AnyAction, Handle<UiNode>)> {
        let button = |child: &Handle<UiNode>| {
            let name = widgets.0.node(*child).name();
            Some((self.game.actions().find(|action| action.name().eq_ignore_ascii_case(name))?, *child))
        };
        widgets.0.node(panel).children().iter().filter_map(button).collect()
    }

    /// Gives each action of the rig's that the layout has no button for a copy of the jump button, in a free place.
    fn add_buttons(&self, widgets: &mut Widgets, panel: Handle<UiNode>) -> Option<()> {
        let (buttons, model) = (self.buttons(widgets, panel), widgets.find("jump")?.0);
        let is_lacking = |(it, _): &&(Ability, _)| it.applies && buttons.iter().all(|(other, _)| *other != it.action);
        self.abilities.iter().find(is_lacking)?;
        widgets.lay_out();
        let ui = widgets.interface();
        let mut free = cells(ui.node(model), ui.node(panel).actual_local_size());
        for other in ui.node(panel).children().iter().map(|child| ui.node(*child)).filter(|it| it.visibility()) {
            free.retain(|(_, area)| !area.intersects(area_of(other)));
        }
        for ((ability, caption), (margin, _)) in self.abilities.iter().filter(is_lacking).zip(free) {
            let copy = ui.copy_node(model);
            ui.node_mut(copy).set_name(ability.action.name());
            ui.send(copy, WidgetMessage::LinkWith(panel));
            ui.send(copy, WidgetMessage::Margin(margin));
            if let Some((text, _)) = ui.find_by_name(copy, "Caption") {
                ui.send(text, TextMessage::Text(caption.clone()));
            }
        }
        widgets.lay_out();
        Some(())
    }

    /// Moves the knob to `push`, and returns where the controls are.
    pub fn show(&self, widgets: &mut Widgets, push: Vec2) -> TouchLayout {
        let Some((panel, _)) = widgets.find("OnScreenControls") else { return TouchLayout::default() };
        for (action, button) in self.buttons(widgets, panel) {
            let Some((ability, caption)) = self.abilities.iter().find(|(it, _)| it.action == action) else { continue };
            widgets.send_to(button, WidgetMessage::Visibility(ability.applies));
            if action == AnyAction::Kit(Action::Fire) {
                reword(widgets, button, caption);
            }
        }
        self.add_buttons(widgets, panel);
        if let Some(((_, stick), (_, knob))) = widgets.find("Stick").zip(widgets.find("Knob")) {
            let travel = (stick.actual_local_size() - Vec2::new(knob.width(), knob.height())) / 2.0;
            let place = travel + travel.component_mul(&Vec2::new(push.x, -push.y));
            widgets.send("Knob", WidgetMessage::DesiredPosition(place));
        }
        let buttons = self.buttons(widgets, panel).into_iter().map(|(action, it)| (action, widgets.0.node(it)));
        let buttons = buttons.filter(|(_, it)| it.visibility()).map(|(action, it)| (action, it.screen_bounds()));
        TouchLayout { stick: widgets.find("Stick").map(|(_, stick)| stick.screen_bounds()), buttons: buttons.collect() }
    }
}

/// The fire button follows the weapon in hand. A caption of the maker's own is left alone.
fn reword(widgets: &Widgets, button: Handle<UiNode>, words: &str) {
    let Some((caption, widget)) = widgets.0.find_by_name(button, "Caption") else { return };
    let usual = ["action-fire", "hint-attack"].map(|key| widgets.language().text(key));
    if widget.cast::<Text>().is_some_and(|text| usual.contains(&text.text())) {
        widgets.send_to(caption, TextMessage::Text(words.to_owned()));
    }
}
