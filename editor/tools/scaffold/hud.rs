use crate::{widgets::*, workshop::Workshop, Result};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        border::BorderBuilder, brush::Brush, canvas::CanvasBuilder, stack_panel::StackPanelBuilder,
        widget::WidgetBuilder, BuildContext, HorizontalAlignment as Across, Thickness, UiNode,
        VerticalAlignment as Down,
    },
};

const SIGHT: Color = Color::opaque(40, 255, 120);

const OUTLINE: Color = Color::from_rgba(10, 14, 18, 230);
const ACCENT: Color = Color::opaque(255, 122, 26);
/// The type scale.
const SMALL: f32 = 16.0;
const BODY: f32 = 22.0;
const LARGE: f32 = 32.0;

/// A block with a dark edge, which shows against any ground.
/// A negative `inset` draws the outline round the widget, and leaves all of its size to the colour.
fn outlined(ctx: &mut BuildContext, widget: WidgetBuilder, color: Color, inset: f32) -> Handle<UiNode> {
    let widget = widget.with_background(Brush::Solid(color).into()).with_foreground(Brush::Solid(OUTLINE).into());
    BorderBuilder::new(widget.with_clip_to_bounds(inset > 0.0))
        .with_stroke_thickness(Thickness::uniform(inset).into())
        .build(ctx)
        .to_base()
}

fn icon(
    shop: &Workshop,
    ctx: &mut BuildContext,
    widget: WidgetBuilder,
    texture: &str,
    color: Color,
) -> Result<Handle<UiNode>> {
    Ok(picture(ctx, widget, &shop.load(&format!("textures/{texture}.png"))?, color))
}

/// Its icon is its second child, so that it is hidden with it.
fn gauge(
    shop: &Workshop,
    ctx: &mut BuildContext,
    name: &str,
    [bottom, height]: [f32; 2],
    color: Color,
) -> Result<Handle<UiNode>> {
    let fill = outlined(ctx, sized("Fill", 220.0, height).with_horizontal_alignment(Across::Left), color, 1.0);
    let place = sized("Icon", 24.0, 24.0).with_desired_position([-32.0, height / 2.0 - 12.0].into());
    let icon =
        icon(shop, ctx, place.with_clip_to_bounds(false), &format!("icon_{}", name.to_lowercase()), Color::WHITE)?;
    let beside = CanvasBuilder::new(widget("Beside").with_clip_to_bounds(false).with_child(icon)).build(ctx);
    let frame = in_corner(sized(name, 220.0, height), Across::Left, [60.0, bottom]).with_clip_to_bounds(false);
    Ok(block(ctx, frame.with_child(fill).with_child(beside), SHADE))
}

fn cue(
    shop: &Workshop,
    ctx: &mut BuildContext,
    name: &str,
    size: f32,
    texture: &str,
    color: Color,
) -> Result<Handle<UiNode>> {
    let place = placed(sized(name, size, size), Across::Center, Down::Center, [0.0; 2]);
    icon(shop, ctx, place.with_opacity(Some(0.0)).with_clip_to_bounds(false), texture, color)
}

/// It stands in the middle of the picture, and is moved from there.
fn lock_marker(shop: &Workshop, ctx: &mut BuildContext) -> Result<Handle<UiNode>> {
    let mark = placed(sized("Mark", 48.0, 48.0), Across::Center, Down::Center, [0.0; 2]);
    let mark = icon(shop, ctx, mark, "lock_on", Color::WHITE)?;
    let fill = outlined(ctx, sized("Fill", 90.0, 8.0).with_horizontal_alignment(Across::Left), ACCENT, 1.0);
    let frame = placed(sized("TargetHealth", 90.0, 8.0), Across::Center, Down::Top, [0.0; 2]);
    let health = block(ctx, frame.with_child(fill), SHADE);
    let marker = placed(sized("LockOn", 90.0, 190.0), Across::Center, Down::Center, [0.0; 2]);
    Ok(layers(ctx, marker.with_visibility(false).with_children([mark, health])))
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
        ("interact", "Use"),
        ("menu", "Menu"),
    ];
    for (index, (action, caption)) in buttons.into_iter().enumerate() {
        let caption = label(ctx, widget("Caption"), caption, SMALL, Across::Center);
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

fn hints(ctx: &mut BuildContext) -> Handle<UiNode> {
    let columns = [words(ctx, "HintKeys", SMALL, Across::Left), words(ctx, "HintMeanings", SMALL, Across::Left)];
    snug(ctx, in_corner(widget("Hints"), Across::Left, [28.0, 112.0]), columns)
}

fn talk(ctx: &mut BuildContext) -> Handle<UiNode> {
    let margin = Thickness { left: 20.0, right: 20.0, top: 6.0, bottom: 6.0 };
    let mut row = |name, size, across| paragraph(ctx, widget(name).with_margin(margin), size, across);
    let rows = [
        row("TalkSpeaker", BODY, Across::Left),
        row("TalkText", 26.0, Across::Left),
        row("TalkKeys", SMALL, Across::Right),
    ];
    ctx[rows[0]].set_foreground(Brush::Solid(ACCENT));
    let column = StackPanelBuilder::new(widget("Column").with_children(rows)).build(ctx);
    let panel = placed(widget("Talk").with_width(760.0), Across::Center, Down::Bottom, [0.0, 70.0]);
    block(ctx, panel.with_visibility(false).with_child(column), Color::from_rgba(20, 24, 30, 215))
}

pub fn save(shop: &Workshop) -> Result {
    save_layout(shop, "Hud", |ctx| build(shop, ctx))
}

fn build(shop: &Workshop, ctx: &mut BuildContext) -> Result<Vec<Handle<UiNode>>> {
    let parts = [
        ("Dot", [3.0, 3.0], [638.0, 358.0]),
        ("BarLeft", [20.0, 3.0], [610.0, 358.0]),
        ("BarRight", [20.0, 3.0], [650.0, 358.0]),
        ("BarUp", [3.0, 20.0], [638.0, 330.0]),
        ("BarDown", [3.0, 20.0], [638.0, 370.0]),
    ];
    let parts = parts.map(|(name, [width, height], corner)| {
        outlined(ctx, sized(name, width, height).with_desired_position(corner.into()), SIGHT, -1.0)
    });
    let crosshair =
        CanvasBuilder::new(widget("Crosshair").with_visibility(false).with_children(parts)).build(ctx).to_base();
    let hint = label(ctx, widget("Hint"), "Click to play", LARGE, Across::Center);
    let slots = [1, 2, 3].map(|slot| {
        let place =
            in_corner(sized(&format!("Slot{slot}"), 160.0, 22.0), Across::Right, [28.0, 134.0 - 20.0 * slot as f32]);
        outlined_label(ctx, place, "Weapon", SMALL, Across::Right)
    });
    let line = |name, down| placed(sized(name, 900.0, 40.0), Across::Center, Down::Center, [0.0, down]);
    let notice = words(ctx, "NoticeText", LARGE, Across::Left);
    let items = words(ctx, "ItemsText", BODY, Across::Left);
    let children = [
        outlined_label(ctx, line("Prompt", 110.0), "[F]  Use", BODY, Across::Center),
        snug(ctx, placed(widget("Notice"), Across::Center, Down::Top, [0.0, 120.0]), [notice]),
        hints(ctx),
        lock_marker(shop, ctx)?,
        cue(shop, ctx, "HitMarker", 40.0, "hit_marker", Color::WHITE)?,
        cue(shop, ctx, "KillMarker", 56.0, "kill_marker", Color::opaque(255, 60, 40))?,
        cue(shop, ctx, "DamageDirection", 340.0, "damage_arc", Color::opaque(255, 50, 30))?,
        layers(ctx, widget("Slots").with_children(slots)),
        icon(
            shop,
            ctx,
            in_corner(sized("WeaponIcon", 120.0, 48.0), Across::Right, [210.0, 18.0]),
            "icon_rifle",
            Color::WHITE,
        )?,
        outlined_label(
            ctx,
            in_corner(sized("Ammunition", 150.0, 44.0), Across::Right, [58.0, 20.0]),
            "30 / 120",
            LARGE,
            Across::Right,
        ),
        icon(
            shop,
            ctx,
            in_corner(sized("AmmunitionIcon", 28.0, 28.0), Across::Right, [26.0, 28.0]),
            "icon_ammunition",
            ACCENT,
        )?,
        gauge(shop, ctx, "Health", [30.0, 16.0], ACCENT)?,
        outlined_label(
            ctx,
            in_corner(sized("HealthText", 120.0, 32.0), Across::Left, [290.0, 22.0]),
            "100",
            BODY,
            Across::Left,
        ),
        gauge(shop, ctx, "Battery", [60.0, 10.0], Color::opaque(70, 200, 255))?,
        gauge(shop, ctx, "Stamina", [9.0, 10.0], Color::opaque(150, 225, 90))?,
        gauge(shop, ctx, "Breath", [86.0, 10.0], Color::opaque(235, 245, 255))?,
        snug(ctx, placed(widget("Items"), Across::Left, Down::Top, [28.0, 24.0]), [items]),
    ];
    let readouts = layers(ctx, widget("Readouts").with_children(children));
    let children = [readouts, talk(ctx), on_screen_controls(shop, ctx)?];
    let loading =
        label(ctx, in_corner(widget("Loading"), Across::Right, [48.0, 40.0]), "Loading…", LARGE, Across::Right);
    Ok(vec![
        block(ctx, widget("Underwater").with_visibility(false), SHADE),
        crosshair,
        scaled(ctx, children),
        block(ctx, widget("Paused").with_visibility(false).with_child(hint), SHADE),
        block(ctx, widget("Fade").with_visibility(false).with_child(loading), Color::BLACK),
    ])
}
