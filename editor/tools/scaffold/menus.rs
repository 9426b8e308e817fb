//! The layouts of the title menu, the pause menu and the loading screen.

use crate::{widgets::*, workshop::Workshop, Result};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::{Brush, GradientPoint},
        grid::{Column, GridBuilder, Row},
        widget::WidgetBuilder,
        BuildContext, HorizontalAlignment as Across, Thickness, UiNode, VerticalAlignment as Down,
    },
};
use surefoot::hud::Theme;

/// These are letters of the kit's font of pictures.
const LEFT: &str = "\u{e060}";
const RIGHT: &str = "\u{e061}";
const UP: &str = "\u{e062}";
const DOWN: &str = "\u{e063}";

fn arrow(ctx: &mut BuildContext, place: WidgetBuilder, picture: &str) -> Handle<UiNode> {
    label(ctx, tinted(place, ACCENT).with_width(TOUCH).with_height(TOUCH), picture, 24.0, Across::Center)
}

/// The kit copies it for each further row.
fn entry(ctx: &mut BuildContext) -> Handle<UiNode> {
    let bar = widget("Bar").with_width(5.0).with_horizontal_alignment(Across::Left).with_margin(padding(0.0, 8.0));
    let bar = rounded(ctx, bar, ACCENT, 2.0);
    let highlight = widget("Highlight").with_visibility(false).with_margin(padding(0.0, 2.0)).with_child(bar);
    let value = paragraph(ctx, tinted(widget("Value"), QUIET), "…", SMALL, Across::Left);
    let words = [
        paragraph(ctx, widget("Label"), "…", BODY + 1.0, Across::Left),
        column(ctx, widget("Detail").with_child(value)),
    ];
    let words = widget("Words").with_children(words).with_vertical_alignment(Down::Center);
    let dial = [
        arrow(ctx, widget("Less"), LEFT),
        label(ctx, sized("Choice", 84.0, TOUCH), "…", BODY, Across::Center),
        arrow(ctx, widget("More"), RIGHT),
    ];
    let parts = [
        column(ctx, words.with_margin(Thickness::left(18.0))),
        row(ctx, widget("Dial").on_column(1).with_children(dial)),
    ];
    let parts = GridBuilder::new(widget("Parts").with_children(parts))
        .add_row(Row::stretch())
        .add_columns(vec![Column::stretch(), Column::auto()])
        .build(ctx);
    let highlight = rounded(ctx, highlight, faded(TEXT, 34), 8.0);
    layers(ctx, widget("Row").with_height(TOUCH).with_child(highlight).with_child(parts))
}

/// A heading, as many rows as there is room for, and a line of help.
fn page(ctx: &mut BuildContext, title_size: f32) -> Handle<UiNode> {
    let title = paragraph(ctx, widget("Title"), "…", title_size, Across::Left);
    let title = widget("Heading").on_column(1).with_vertical_alignment(Down::Center).with_child(title);
    let marks = [arrow(ctx, widget("Above"), UP), arrow(ctx, widget("Below"), DOWN)];
    let top = [arrow(ctx, widget("Back"), LEFT), column(ctx, title.with_margin(padding(16.0, 6.0)))];
    let top = GridBuilder::new(widget("Top").with_children(top))
        .add_row(Row::auto())
        .add_columns(vec![Column::auto(), Column::stretch()])
        .build(ctx);
    let rule = block(ctx, widget("Rule").with_height(2.0).with_margin(padding(0.0, 4.0)), ACCENT);
    let note = tinted(widget("Note"), Theme::KIT.warning).with_visibility(false).with_margin(padding(18.0, 8.0));
    let note = paragraph(ctx, note, "…", BODY, Across::Left);
    let entry = entry(ctx);
    let rows = column(ctx, widget("Rows").with_vertical_alignment(Down::Top).with_child(entry));
    let help = paragraph(ctx, tinted(widget("Help"), QUIET), "…", SMALL + 1.0, Across::Left);
    let bottom = [
        column(
            ctx,
            widget("Words").with_vertical_alignment(Down::Center).with_margin(Thickness::left(18.0)).with_child(help),
        ),
        row(ctx, widget("Marks").on_column(1).with_children(marks)),
    ];
    let bottom = GridBuilder::new(widget("Bottom").on_row(2).with_children(bottom))
        .add_row(Row::strict(TOUCH))
        .add_columns(vec![Column::stretch(), Column::auto()])
        .build(ctx);
    let parts = [
        column(ctx, widget("Head").with_child(top).with_children([rule, note])),
        layers(ctx, widget("Room").on_row(1).with_child(rows)),
        bottom.to_base(),
    ];
    GridBuilder::new(widget("Page").with_margin(padding(EDGE, 8.0)).with_children(parts))
        .add_rows(vec![Row::auto(), Row::stretch(), Row::auto()])
        .add_column(Column::stretch())
        .build(ctx)
        .to_base()
}

/// It stands at the left, and leaves the rest to the scene.
fn side_panel(ctx: &mut BuildContext, width: f32, title_size: f32, color: [Color; 2]) -> Handle<UiNode> {
    let page = page(ctx, title_size);
    let stops = vec![GradientPoint { stop: 0.0, color: color[0] }, GradientPoint { stop: 1.0, color: color[1] }];
    let brush = Brush::LinearGradient { from: Vector2::zeros(), to: Vector2::x(), stops };
    let panel = at_most(widget("Panel"), width).with_horizontal_alignment(Across::Left);
    let panel = BorderBuilder::new(panel.with_background(brush.into()).with_child(page));
    let panel = panel.with_stroke_thickness(Thickness::zero().into()).build(ctx).to_base();
    scaled(ctx, [panel])
}

fn loading(ctx: &mut BuildContext) -> Handle<UiNode> {
    let parts = [
        paragraph(ctx, widget("Words").with_margin(Thickness::bottom(14.0)), "hud-loading", HEADING, Across::Center),
        gauge(ctx, sized("Progress", 360.0, 12.0), ACCENT),
    ];
    let middle = placed(widget("Loading").with_width(400.0), Across::Center, Down::Center, [0.0; 2]);
    let middle = column(ctx, middle.with_children(parts));
    scaled(ctx, [middle])
}

pub fn save(shop: &Workshop) -> Result {
    save_layout(shop, "Menu", |ctx| {
        Ok(vec![block(ctx, widget("Shade"), faded(PANEL, 90)), side_panel(ctx, 560.0, HEADING, [PANEL; 2])])
    })?;
    save_layout(shop, "Title", |ctx| Ok(vec![side_panel(ctx, 500.0, 46.0, [PANEL, faded(PANEL, 205)])]))?;
    save_layout(shop, "Loading", |ctx| Ok(vec![block(ctx, widget("Backdrop"), Theme::KIT.panel), loading(ctx)]))
}
