//! Shorthands for the stock widgets, in the kit's look.

use crate::{workshop::Workshop, Result};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle, visitor::prelude::*},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
        font::BUILT_IN_BOLD,
        formatted_text::WrapMode,
        grid::{Column, GridBuilder, Row},
        image::ImageBuilder,
        screen::ScreenBuilder,
        stack_panel::StackPanelBuilder,
        text::TextBuilder,
        widget::WidgetBuilder,
        BuildContext, HorizontalAlignment as Across, Orientation, Thickness, UiNode, UserInterface,
        VerticalAlignment as Down,
    },
    resource::texture::TextureResource,
};
use surefoot::hud::Theme;

pub const TEXT: Color = Theme::KIT.text;
pub const QUIET: Color = Theme::KIT.quiet_text;
pub const ACCENT: Color = Theme::KIT.accent;
/// What lies over play lets it show through. What is read at length hardly does.
pub const GLASS: Color = faded(Theme::KIT.panel, 185);
pub const PANEL: Color = faded(Theme::KIT.panel, 238);
/// The type scale.
pub const SMALL: f32 = 16.0;
pub const BODY: f32 = 20.0;
pub const LARGE: f32 = 26.0;
pub const HEADING: f32 = 34.0;
/// What is left free at the window's edges.
pub const EDGE: f32 = 12.0;
/// The side of what a finger must hit.
pub const TOUCH: f32 = 56.0;
/// The least width and height that the layouts are made for: a small phone, either way up.
const LEAST_SIZE: f32 = 440.0;
const CORNER: f32 = 10.0;

pub const fn faded(color: Color, alpha: u8) -> Color {
    Color::from_rgba(color.r, color.g, color.b, alpha)
}

pub fn padding(across: f32, down: f32) -> Thickness {
    Thickness { left: across, right: across, top: down, bottom: down }
}

pub fn widget(name: &str) -> WidgetBuilder {
    WidgetBuilder::new().with_name(name).with_hit_test_visibility(false)
}

pub fn sized(name: &str, width: f32, height: f32) -> WidgetBuilder {
    widget(name).with_width(width).with_height(height)
}

/// `inset` is the distance from the side and from the bottom.
pub fn in_corner(widget: WidgetBuilder, side: Across, inset: [f32; 2]) -> WidgetBuilder {
    let margin = Thickness { left: inset[0], right: inset[0], top: 0.0, bottom: inset[1] };
    widget.with_horizontal_alignment(side).with_vertical_alignment(Down::Bottom).with_margin(margin)
}

pub fn block(ctx: &mut BuildContext, widget: WidgetBuilder, color: Color) -> Handle<UiNode> {
    BorderBuilder::new(widget.with_background(Brush::Solid(color).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx)
        .to_base()
}

pub fn rounded(ctx: &mut BuildContext, widget: WidgetBuilder, color: Color, radius: f32) -> Handle<UiNode> {
    let widget =
        widget.with_background(Brush::Solid(color).into()).with_foreground(Brush::Solid(Color::TRANSPARENT).into());
    BorderBuilder::new(widget)
        .with_stroke_thickness(Thickness::zero().into())
        .with_corner_radius(radius.into())
        .with_pad_by_corner_radius(false)
        .build(ctx)
        .to_base()
}

pub fn tinted(widget: WidgetBuilder, color: Color) -> WidgetBuilder {
    widget.with_foreground(Brush::Solid(color).into())
}

/// It is bold from `LARGE` up. `words` is a key, or is replaced in play.
fn text(widget: WidgetBuilder, words: &str, size: f32, across: Across) -> TextBuilder {
    let color = widget.foreground.clone().unwrap_or(Brush::Solid(TEXT).into());
    let text = TextBuilder::new(widget.with_foreground(color).with_clip_to_bounds(false));
    let text = if size >= LARGE { text.with_font(BUILT_IN_BOLD.resource()) } else { text };
    text.with_text(words).with_font_size(size.into()).with_horizontal_text_alignment(across)
}

/// A line in the middle of its widget's height.
pub fn label(ctx: &mut BuildContext, widget: WidgetBuilder, words: &str, size: f32, across: Across) -> Handle<UiNode> {
    text(widget, words, size, across).with_vertical_text_alignment(Down::Center).build(ctx).to_base()
}

/// A text of as many lines as its width calls for. It needs a `column` above it, or it takes all the height.
pub fn paragraph(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    words: &str,
    size: f32,
    across: Across,
) -> Handle<UiNode> {
    text(widget, words, size, across).with_wrap(WrapMode::Word).build(ctx).to_base()
}

/// A paragraph that the kit makes no wider than its words, nor than `width`.
pub fn snug(ctx: &mut BuildContext, widget: WidgetBuilder, width: f32, size: f32, across: Across) -> Handle<UiNode> {
    paragraph(ctx, at_most(widget, width).with_horizontal_alignment(across), "…", size, across)
}

/// The kit gives it this width, or what there is room for.
pub fn at_most(widget: WidgetBuilder, width: f32) -> WidgetBuilder {
    widget.with_width(width).with_max_size(Vector2::new(width, f32::INFINITY))
}

/// A label with a dark edge all round, for where nothing is behind it. It takes the name of `place`.
pub fn outlined_label(ctx: &mut BuildContext, place: WidgetBuilder, size: f32, across: Across) -> Handle<UiNode> {
    let names = ["Outline", "Outline", "Outline", &place.name];
    let copy = |(name, [x, y]): (&str, [f32; 2])| {
        let text = text(widget(name), "…", size, across).with_vertical_text_alignment(Down::Center).with_shadow(true);
        text.with_shadow_dilation(0.0).with_shadow_offset(Vector2::new(x, y) * 1.4).build(ctx).to_base()
    };
    let copies: Vec<_> =
        names.into_iter().zip([[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]).map(copy).collect();
    layers(ctx, place.with_name("Outlined").with_children(copies))
}

pub fn picture(
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    texture: &TextureResource,
    color: Color,
) -> Handle<UiNode> {
    ImageBuilder::new(widget.with_background(Brush::Solid(color).into()))
        .with_texture(texture.clone())
        .build(ctx)
        .to_base()
}

pub fn layers(ctx: &mut BuildContext, widget: WidgetBuilder) -> Handle<UiNode> {
    GridBuilder::new(widget).add_row(Row::stretch()).add_column(Column::stretch()).build(ctx).to_base()
}

pub fn column(ctx: &mut BuildContext, widget: WidgetBuilder) -> Handle<UiNode> {
    StackPanelBuilder::new(widget).build(ctx).to_base()
}

pub fn row(ctx: &mut BuildContext, widget: WidgetBuilder) -> Handle<UiNode> {
    StackPanelBuilder::new(widget).with_orientation(Orientation::Horizontal).build(ctx).to_base()
}

/// A rounded panel that closes round a column of widgets.
pub fn card(
    ctx: &mut BuildContext,
    panel: WidgetBuilder,
    color: Color,
    parts: impl IntoIterator<Item = Handle<UiNode>>,
) -> Handle<UiNode> {
    let column = column(ctx, widget("Column").with_margin(padding(14.0, 8.0)).with_children(parts));
    rounded(ctx, panel.with_child(column), color, CORNER)
}

/// A frame whose first child is its fill.
pub fn gauge(ctx: &mut BuildContext, frame: WidgetBuilder, color: Color) -> Handle<UiNode> {
    let (fill, radius) = (sized("Fill", frame.width, frame.height), frame.height / 4.0);
    let fill = rounded(ctx, fill.with_horizontal_alignment(Across::Left), color, radius);
    let mut frame = frame.with_clip_to_bounds(false);
    frame.children.insert(0, fill);
    rounded(ctx, frame, faded(QUIET, 70), radius)
}

/// Set in from the window's edges by `inset`, across and down.
pub fn placed(widget: WidgetBuilder, across: Across, down: Down, inset: [f32; 2]) -> WidgetBuilder {
    let [x, y] = inset;
    let (top, bottom) = if down == Down::Center { (2.0 * y, 0.0) } else { (y, y) };
    widget.with_horizontal_alignment(across).with_vertical_alignment(down).with_margin(Thickness {
        left: x,
        right: x,
        top,
        bottom,
    })
}

/// The kit makes these children grow with the window.
pub fn scaled(ctx: &mut BuildContext, children: impl IntoIterator<Item = Handle<UiNode>>) -> Handle<UiNode> {
    let scaled =
        layers(ctx, sized("Scaled", 1280.0, 720.0).with_min_size(Vector2::repeat(LEAST_SIZE)).with_children(children));
    CanvasBuilder::new(widget("Frame").with_child(scaled)).build(ctx).to_base()
}

/// Saves a layout whose layers each fill the window.
pub fn save_layout(
    shop: &Workshop,
    name: &str,
    build: impl FnOnce(&mut BuildContext) -> Result<Vec<Handle<UiNode>>>,
) -> Result {
    let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
    let ctx = &mut ui.build_ctx();
    let children = build(ctx)?;
    let all = layers(ctx, widget("Layers").with_children(children));
    ScreenBuilder::new(widget("Screen").with_child(all)).build(ctx);
    let mut visitor = Visitor::new();
    ui.visit("Ui", &mut visitor)?;
    shop.write(&format!("ui/{}.ui", name.to_lowercase()), &visitor)
}
