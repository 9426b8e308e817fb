use crate::{workshop::Workshop, Result};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        border::BorderBuilder,
        brush::Brush,
        canvas::CanvasBuilder,
        grid::{Column, GridBuilder, Row},
        image::ImageBuilder,
        screen::ScreenBuilder,
        text::TextBuilder,
        widget::WidgetBuilder,
        BuildContext, HorizontalAlignment as Across, Thickness, UiNode, UserInterface, VerticalAlignment as Down,
    },
    resource::texture::TextureResource,
};

const SIGHT: Color = Color::opaque(40, 255, 120);
const SHADE: Color = Color::from_rgba(20, 24, 30, 150);

fn widget(name: &str) -> WidgetBuilder {
    WidgetBuilder::new().with_name(name).with_hit_test_visibility(false)
}

fn sized(name: &str, width: f32, height: f32) -> WidgetBuilder {
    widget(name).with_width(width).with_height(height)
}

/// `inset` is the distance from the side and from the bottom.
fn in_corner(widget: WidgetBuilder, side: Across, inset: [f32; 2]) -> WidgetBuilder {
    let margin = Thickness { left: inset[0], right: inset[0], top: 0.0, bottom: inset[1] };
    widget.with_horizontal_alignment(side).with_vertical_alignment(Down::Bottom).with_margin(margin)
}

fn block(ctx: &mut BuildContext, widget: WidgetBuilder, color: Color) -> Handle<UiNode> {
    BorderBuilder::new(widget.with_background(Brush::Solid(color).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx)
        .to_base()
}

fn label(ctx: &mut BuildContext, widget: WidgetBuilder, text: &str, size: f32, across: Across) -> Handle<UiNode> {
    TextBuilder::new(widget.with_foreground(Brush::Solid(Color::WHITE).into()))
        .with_text(text)
        .with_font_size(size.into())
        .with_horizontal_text_alignment(across)
        .with_vertical_text_alignment(Down::Center)
        .with_shadow(true)
        .with_shadow_dilation(0.0)
        .build(ctx)
        .to_base()
}

fn picture(ctx: &mut BuildContext, widget: WidgetBuilder, texture: &TextureResource, color: Color) -> Handle<UiNode> {
    ImageBuilder::new(widget.with_background(Brush::Solid(color).into()))
        .with_texture(texture.clone())
        .build(ctx)
        .to_base()
}

fn gauge(ctx: &mut BuildContext, name: &str, bottom: f32, color: Color) -> Handle<UiNode> {
    let fill = block(ctx, sized("Fill", 220.0, 10.0).with_horizontal_alignment(Across::Left), color);
    block(ctx, in_corner(sized(name, 220.0, 10.0), Across::Left, [28.0, bottom]).with_child(fill), SHADE)
}

fn layers(ctx: &mut BuildContext, widget: WidgetBuilder) -> Handle<UiNode> {
    GridBuilder::new(widget).add_row(Row::stretch()).add_column(Column::stretch()).build(ctx).to_base()
}

fn on_screen_controls(shop: &Workshop, ctx: &mut BuildContext) -> Result<Handle<UiNode>> {
    let (disc, ring) = (shop.load("textures/disc.png")?, shop.load("textures/ring.png")?);
    let knob = picture(ctx, sized("Knob", 70.0, 70.0), &disc, Color::from_rgba(255, 255, 255, 200));
    let track = CanvasBuilder::new(widget("Track").with_child(knob)).build(ctx);
    let stick = in_corner(sized("Stick", 190.0, 190.0), Across::Left, [50.0, 80.0]).with_child(track);
    let mut controls = vec![picture(ctx, stick, &ring, SHADE)];
    let buttons = [
        ("jump", "Jump"),
        ("fire", "Fire"),
        ("run", "Run"),
        ("crouch", "Crouch"),
        ("aim", "Aim"),
        ("roll", "Roll"),
        ("reload", "Reload"),
        ("next_weapon", "Weapon"),
    ];
    for (index, (action, caption)) in buttons.into_iter().enumerate() {
        let caption = label(ctx, widget("Caption"), caption, 16.0, Across::Center);
        let inset = [30.0 + 92.0 * (index % 2) as f32, 145.0 + 92.0 * (index / 2) as f32];
        controls.push(picture(
            ctx,
            in_corner(sized(action, 82.0, 82.0), Across::Right, inset).with_child(caption),
            &disc,
            SHADE,
        ));
    }
    Ok(layers(ctx, widget("OnScreenControls").with_visibility(false).with_children(controls)))
}

pub fn save(shop: &Workshop) -> Result {
    let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
    let ctx = &mut ui.build_ctx();
    let parts = [
        ("Dot", [3.0, 3.0], [638.0, 358.0]),
        ("BarLeft", [20.0, 3.0], [610.0, 358.0]),
        ("BarRight", [20.0, 3.0], [650.0, 358.0]),
        ("BarUp", [3.0, 20.0], [638.0, 330.0]),
        ("BarDown", [3.0, 20.0], [638.0, 370.0]),
    ];
    let parts = parts.map(|(name, [width, height], corner)| {
        block(ctx, sized(name, width, height).with_desired_position(corner.into()), SIGHT)
    });
    let crosshair =
        CanvasBuilder::new(widget("Crosshair").with_visibility(false).with_children(parts)).build(ctx).to_base();
    let hint = label(ctx, widget("Hint"), "Click to play", 28.0, Across::Center);
    let marker =
        sized("HitMarker", 30.0, 30.0).with_horizontal_alignment(Across::Center).with_vertical_alignment(Down::Center);
    let marker =
        picture(ctx, marker.with_opacity(Some(0.0)), &shop.load("textures/ring.png")?, Color::opaque(255, 60, 40));
    let slots = [1, 2, 3].map(|slot| {
        let place =
            in_corner(sized(&format!("Slot{slot}"), 160.0, 22.0), Across::Right, [28.0, 132.0 - 22.0 * slot as f32]);
        label(ctx, place, "Weapon", 19.0, Across::Right)
    });
    let children = [
        crosshair,
        marker,
        layers(ctx, widget("Slots").with_children(slots)),
        label(
            ctx,
            in_corner(sized("Ammunition", 220.0, 44.0), Across::Right, [28.0, 18.0]),
            "30 / 120",
            32.0,
            Across::Right,
        ),
        gauge(ctx, "Health", 28.0, Color::opaque(255, 122, 26)),
        gauge(ctx, "Battery", 44.0, Color::opaque(70, 200, 255)),
        on_screen_controls(shop, ctx)?,
        block(ctx, widget("Paused").with_visibility(false).with_child(hint), SHADE),
    ];
    let all = layers(ctx, widget("Layers").with_children(children));
    ScreenBuilder::new(widget("Hud").with_child(all)).build(ctx);
    shop.write("ui/hud.ui", |path| Ok(ui.save(path).map(drop)?))
}
