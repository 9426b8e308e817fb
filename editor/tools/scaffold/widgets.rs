//! Shorthands for the stock widgets.

use crate::{workshop::Workshop, Result};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle, visitor::prelude::*},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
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

pub const SHADE: Color = Color::from_rgba(20, 24, 30, 150);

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

fn text(widget: WidgetBuilder, text: &str, size: f32, across: Across) -> TextBuilder {
    let down = if widget.vertical_alignment == Down::Top && widget.height.is_nan() { Down::Top } else { Down::Center };
    let color = widget.foreground.clone().unwrap_or(Brush::Solid(Color::WHITE).into());
    TextBuilder::new(widget.with_foreground(color))
        .with_text(text)
        .with_font_size(size.into())
        .with_horizontal_text_alignment(across)
        .with_vertical_text_alignment(down)
        .with_shadow(true)
        .with_shadow_dilation(0.0)
}

pub fn label(ctx: &mut BuildContext, widget: WidgetBuilder, words: &str, size: f32, across: Across) -> Handle<UiNode> {
    text(widget, words, size, across).build(ctx).to_base()
}

/// A text of as many lines as its width calls for. It needs a stack panel above it, or it takes all the height.
pub fn paragraph(ctx: &mut BuildContext, widget: WidgetBuilder, size: f32, across: Across) -> Handle<UiNode> {
    text(widget.with_vertical_alignment(Down::Top), "Text", size, across).with_wrap(WrapMode::Word).build(ctx).to_base()
}

/// A label with a dark edge all round, for where nothing is behind it. It takes the name of `place`.
pub fn outlined_label(
    ctx: &mut BuildContext,
    place: WidgetBuilder,
    words: &str,
    size: f32,
    across: Across,
) -> Handle<UiNode> {
    let names = ["Outline", "Outline", "Outline", &place.name];
    let copy = |(name, [x, y]): (&str, [f32; 2])| {
        text(widget(name), words, size, across).with_shadow_offset(Vector2::new(x, y) * 1.4).build(ctx).to_base()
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

/// A panel no larger than its text, which would otherwise take all the room that it is offered.
pub fn snug(
    ctx: &mut BuildContext,
    panel: WidgetBuilder,
    texts: impl IntoIterator<Item = Handle<UiNode>>,
) -> Handle<UiNode> {
    let row =
        StackPanelBuilder::new(widget("Row").with_children(texts)).with_orientation(Orientation::Horizontal).build(ctx);
    let column = StackPanelBuilder::new(widget("Column").with_child(row)).build(ctx);
    block(ctx, panel.with_child(column), SHADE)
}

/// A text for `snug`.
pub fn words(ctx: &mut BuildContext, name: &str, size: f32, across: Across) -> Handle<UiNode> {
    let margin = Thickness { left: 8.0, right: 8.0, top: 4.0, bottom: 4.0 };
    label(ctx, widget(name).with_margin(margin).with_vertical_alignment(Down::Top), name, size, across)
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
    let scaled = layers(ctx, sized("Scaled", 1280.0, 720.0).with_children(children));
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
    ScreenBuilder::new(widget(name).with_child(all)).build(ctx);
    let mut visitor = Visitor::new();
    ui.visit("Ui", &mut visitor)?;
    shop.write(&format!("ui/{}.ui", name.to_lowercase()), &visitor)
}
