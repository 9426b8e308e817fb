//! The menu's widgets: a set of rows that scrolls over a page.

use super::page::Row;
use crate::{hud::Widgets, prelude::*};
use fyrox::core::math::Rect;
use fyrox_ui::{brush::Brush, text::TextMessage, widget::WidgetMessage, UiNode};

const DIMMED: f32 = 0.45;

/// What is under the cursor.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    Row(usize),
    Less(usize),
    /// The marks for rows beyond the first that shows and the last.
    Above,
    Below,
    Back,
}

/// Where things were drawn in the last tick.
#[derive(Default)]
pub(super) struct Geometry {
    /// Those on top come first.
    spots: Vec<(Spot, Rect<f32>)>,
    /// How many rows there is room for, and the height of one in pixels.
    count: usize,
    height: f32,
}

impl Geometry {
    pub fn spot_at(&self, cursor: Vec2) -> Option<Spot> {
        self.spots.iter().find(|(_, area)| area.contains(cursor)).map(|(spot, _)| *spot)
    }

    pub fn count(&self) -> usize {
        self.count.max(1)
    }

    pub fn height(&self) -> f32 {
        self.height.max(1.0)
    }
}

/// What stands round the rows, in the player's language.
pub(super) struct Heading {
    pub title: String,
    pub note: Option<String>,
    pub help: String,
    pub can_go_back: bool,
}

/// Returns how many rows there is then room for. A layout with no widget named Room has a fixed number.
pub(super) fn show_heading(widgets: &mut Widgets, heading: Heading) -> usize {
    widgets.send("Title", TextMessage::Text(heading.title));
    widgets.send("Back", WidgetMessage::Visibility(heading.can_go_back));
    widgets.send("Note", WidgetMessage::Visibility(heading.note.is_some()));
    match heading.note {
        Some(note) if widgets.find("Note").is_none() => widgets.send("Help", TextMessage::Text(note)),
        note => {
            widgets.send("Note", TextMessage::Text(note.unwrap_or_default()));
            widgets.send("Help", TextMessage::Text(heading.help));
        }
    }
    widgets.lay_out();
    let rows = widgets.find("Rows").map_or(&[][..], |(_, rows)| rows.children());
    let fitting = widgets.find("Room").zip(rows.first());
    let fitting = fitting.map(|((_, room), row)| (room.actual_local_size().y / widgets.0.node(*row).height()) as usize);
    fitting.unwrap_or(rows.len()).max(1)
}

fn show_row(widgets: &Widgets, widget: Handle<UiNode>, row: &Row, is_selected: bool) {
    let (value, choice) = if row.is_adjustable { ("", &*row.value) } else { (&*row.value, "") };
    let parts = [
        ("Highlight", is_selected),
        ("Detail", !value.is_empty()),
        ("Dial", row.is_adjustable),
        ("Less", row.is_adjustable),
        ("More", row.is_adjustable),
    ];
    for (name, shows) in parts {
        widgets.send_within(widget, name, WidgetMessage::Visibility(shows));
    }
    let theme = widgets.theme();
    for (name, text, color) in
        [("Label", &*row.label, theme.text), ("Value", value, theme.quiet_text), ("Choice", choice, theme.text)]
    {
        let color = if row.is_conflict { theme.warning } else { color };
        widgets.send_within(widget, name, TextMessage::Text(text.to_owned()));
        widgets.send_within(widget, name, WidgetMessage::Foreground(Brush::Solid(color).into()));
    }
    widgets.send_within(widget, "Label", WidgetMessage::Opacity(Some(if row.is_dimmed { DIMMED } else { 1.0 })));
}

/// Shows up to `count` rows from `first` on.
pub(super) fn show_rows(widgets: &mut Widgets, rows: &[Row], [first, count, selected]: [usize; 3]) -> Geometry {
    let shown = widgets.repeat("Rows", count.min(rows.len() - first));
    for (index, widget) in (first..).zip(&shown) {
        show_row(widgets, *widget, &rows[index], index == selected);
    }
    widgets.send("Marks", WidgetMessage::Visibility(count < rows.len()));
    widgets.send("Above", WidgetMessage::Opacity(Some(if first > 0 { 1.0 } else { 0.0 })));
    widgets.send("Below", WidgetMessage::Opacity(Some(if first + count < rows.len() { 1.0 } else { 0.0 })));
    widgets.lay_out();

    let ui = &*widgets.0;
    let area = |top: Handle<UiNode>, name: &str| {
        let (_, part) = ui.find_by_name(top, name).filter(|(_, part)| part.is_globally_visible())?;
        Some(part.screen_bounds())
    };
    let marks = [("Above", Spot::Above), ("Below", Spot::Below), ("Back", Spot::Back)];
    let mut spots: Vec<_> = marks.into_iter().filter_map(|(name, it)| Some((it, area(ui.root(), name)?))).collect();
    for (index, row) in (first..).zip(&shown) {
        spots.extend(area(*row, "Less").map(|less| (Spot::Less(index), less)));
        spots.push((Spot::Row(index), ui.node(*row).screen_bounds()));
    }
    Geometry { spots, count, height: shown.first().map_or(0.0, |row| ui.node(*row).screen_bounds().h()) }
}
