//! The menu's widgets: a fixed set of rows that scrolls over a page's items.

use crate::{hud::Widgets, prelude::*};
use fyrox::core::color::Color;
use fyrox_ui::{brush::Brush, text::TextMessage, widget::WidgetMessage, UiNode};

const CONFLICT: Color = Color::opaque(255, 240, 90);

/// What a row shows.
#[derive(Default)]
pub(super) struct Caption {
    pub label: String,
    pub value: String,
    pub is_adjustable: bool,
    pub is_conflict: bool,
}

/// What is under the cursor.
#[derive(Clone, Copy)]
pub(super) enum Spot {
    Row(usize),
    Less(usize),
    /// The marks for items beyond the first row and the last.
    Above,
    Below,
}

pub(super) struct Rows<'a> {
    widgets: Widgets<'a>,
    rows: Vec<Handle<UiNode>>,
}

impl<'a> Rows<'a> {
    pub fn new(widgets: Widgets<'a>) -> Self {
        let rows = widgets.find("Rows").map(|(_, rows)| rows.children().to_vec()).unwrap_or_default();
        Self { widgets, rows }
    }

    pub fn count(&self) -> usize {
        self.rows.len().max(1)
    }

    /// That of a row, in pixels.
    pub fn height(&self) -> f32 {
        self.rows.first().map_or(0.0, |row| self.widgets.0.node(*row).screen_bounds().h()).max(1.0)
    }

    fn part(&self, row: Handle<UiNode>, name: &str) -> Option<Handle<UiNode>> {
        self.widgets.0.find_by_name(row, name).map(|(part, _)| part)
    }

    pub fn spot_at(&self, cursor: Vec2) -> Option<Spot> {
        let ui = &*self.widgets.0;
        let covers =
            |widget: Handle<UiNode>| ui.node(widget).visibility() && ui.node(widget).screen_bounds().contains(cursor);
        if let Some(index) = self.rows.iter().position(|row| covers(*row)) {
            let on_less = self.part(self.rows[index], "Less").is_some_and(covers);
            return Some(if on_less { Spot::Less(index) } else { Spot::Row(index) });
        }
        let marks = [("Above", Spot::Above), ("Below", Spot::Below)];
        marks.into_iter().find(|(name, _)| self.part(ui.root(), name).is_some_and(covers)).map(|(_, spot)| spot)
    }

    /// Says what has gone wrong. A layout with no text for that has it in place of the help.
    pub fn show_problem(&self, problem: Option<String>) {
        self.widgets.send("Note", WidgetMessage::Visibility(problem.is_some()));
        if let Some(problem) = problem {
            let name = if self.widgets.find("Note").is_some() { "Note" } else { "Help" };
            // The help may have just been sent, and this must come after it.
            if let Some((text, _)) = self.widgets.find(name) {
                self.widgets.0.send(text, TextMessage::Text(problem));
            }
        }
    }

    /// The rows show `captions` from `first` on.
    pub fn show(&self, title: &str, help: String, captions: &[Caption], first: usize, selected: usize) {
        let (widgets, ui) = (&self.widgets, &*self.widgets.0);
        widgets.send("Title", TextMessage::Text(title.to_owned()));
        widgets.send("Help", TextMessage::Text(help));
        widgets.send("Above", WidgetMessage::Opacity(Some(f32::from(first > 0))));
        widgets.send("Below", WidgetMessage::Opacity(Some(f32::from(first + self.rows.len() < captions.len()))));
        for (index, &row) in (first..).zip(&self.rows) {
            ui.send(row, WidgetMessage::Visibility(index < captions.len()));
            let Some(caption) = captions.get(index) else { continue };
            for (name, shows) in
                [("Highlight", index == selected), ("Less", caption.is_adjustable), ("More", caption.is_adjustable)]
            {
                if let Some(part) = self.part(row, name) {
                    ui.send(part, WidgetMessage::Visibility(shows));
                }
            }
            let (value, choice) = if caption.is_adjustable { ("", &*caption.value) } else { (&*caption.value, "") };
            for (name, text) in [("Label", &*caption.label), ("Value", value), ("Choice", choice)] {
                if let Some(part) = self.part(row, name) {
                    ui.send(part, TextMessage::Text(text.to_owned()));
                    let color = if caption.is_conflict { CONFLICT } else { Color::WHITE };
                    ui.send(part, WidgetMessage::Foreground(Brush::Solid(color).into()));
                }
            }
        }
    }
}
