//! Fits a layout to a window of any size and shape.

use crate::prelude::*;
use fyrox::{
    core::algebra::Matrix3,
    gui::{
        formatted_text::WrapMode, screen::Screen, text::Text, widget::WidgetMessage, Thickness, UiNode, UserInterface,
    },
};

/// A widget named Scaled is laid out for a window of this size, and grows to fit the real one.
const DESIGN_SIZE: Vec2 = Vec2::new(960.0, 720.0);
/// It shrinks no further than this, in CSS pixels to one of its own, if its Min Size lets it. A button of 56 is then
/// large enough for a finger.
const MIN_SCALE: f32 = 0.8;
/// What a text that wraps leaves of the width, for its panel and the window's edges.
const TEXT_INSET: f32 = 64.0;

/// What fills the window gets a margin, so that it fills one seat's part.
pub(super) fn confine(ui: &UserInterface, corner: Vec2, size: Vec2, screen: Vec2) {
    let beyond = screen - corner - size;
    let margin = Thickness { left: corner.x, top: corner.y, right: beyond.x, bottom: beyond.y };
    let screens = ui.node(ui.root()).children().iter().filter_map(|top| ui.node(*top).cast::<Screen>());
    for &part in screens.flat_map(|screen| screen.children()).filter(|part| ui.node(**part).margin() != margin) {
        ui.send(part, WidgetMessage::Margin(margin));
    }
}

/// Makes a text that wraps at a Max Size no wider than these words, so that its panel can close round it.
pub(super) fn hug(ui: &UserInterface, handle: Handle<UiNode>, words: &str, room: f32) {
    let Some(widget) = ui.node(handle).cast::<Text>().filter(|widget| widget.max_width().is_finite()) else { return };
    if widget.wrap_mode() == WrapMode::NoWrap {
        return;
    }
    let (font, size) = (widget.font(), **widget.formatted_text.borrow().font_size());
    let mut state = font.state();
    let Some(font) = state.data() else { return };
    let widths = words.lines().map(|line| line.chars().map(|letter| font.glyph_advance(letter, size)).sum::<f32>());
    // Kerning and rounding may take a little more.
    let width = (widths.fold(0.0, f32::max) * 1.02 + 3.0).ceil();
    ui.send(handle, WidgetMessage::Width(width.min(widget.max_width()).min(room - TEXT_INSET).max(1.0)));
}

/// Scales a widget to a view of so many pixels. One under it that has a Max Size gets that width, or what there is room for.
/// Returns whether anything has changed.
pub(super) fn fit(ui: &UserInterface, scaled: Handle<UiNode>, view: Vec2, display_scale: f32, text_size: f32) -> bool {
    let widget = ui.node(scaled);
    let least = if widget.min_size().min() > 0.0 { widget.min_size() } else { DESIGN_SIZE };
    let wanted =
        (view.component_div(&DESIGN_SIZE).min() * text_size).max(MIN_SCALE * display_scale * text_size.max(1.0));
    let scale = wanted.min(view.component_div(&least).min());
    let (size, transform) = (view / scale, Matrix3::new_scaling(scale));
    if *widget.render_transform() == transform && Vec2::new(widget.width(), widget.height()) == size {
        return false;
    }
    ui.send(scaled, WidgetMessage::RenderTransform(transform));
    ui.send(scaled, WidgetMessage::Width(size.x));
    ui.send(scaled, WidgetMessage::Height(size.y));
    for (handle, widget) in ui.traverse_iter(scaled).filter(|(_, widget)| widget.max_width().is_finite()) {
        match widget.cast::<Text>() {
            Some(text) => hug(ui, handle, &text.text(), size.x),
            None => {
                let room = size.x - widget.margin().axes_margin().x;
                ui.send(handle, WidgetMessage::Width(widget.max_width().min(room)));
            }
        }
    }
    true
}
