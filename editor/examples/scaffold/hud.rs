use crate::{widgets::*, workshop::Workshop, Result};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{canvas::CanvasBuilder, BuildContext, HorizontalAlignment as Across, UiNode, VerticalAlignment as Down},
};

const SIGHT: Color = Color::opaque(40, 255, 120);

fn gauge(ctx: &mut BuildContext, name: &str, bottom: f32, color: Color) -> Handle<UiNode> {
    let fill = block(ctx, sized("Fill", 220.0, 10.0).with_horizontal_alignment(Across::Left), color);
    block(ctx, in_corner(sized(name, 220.0, 10.0), Across::Left, [28.0, bottom]).with_child(fill), SHADE)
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

fn hints(ctx: &mut BuildContext) -> Handle<UiNode> {
    let columns = [words(ctx, "HintKeys", 16.0, Across::Left), words(ctx, "HintMeanings", 16.0, Across::Left)];
    snug(ctx, in_corner(widget("Hints"), Across::Left, [28.0, 70.0]), columns)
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
    let line = |name, down| placed(sized(name, 900.0, 40.0), Across::Center, Down::Center, [0.0, down]);
    let notice = words(ctx, "NoticeText", 28.0, Across::Left);
    let children = [
        label(ctx, line("Prompt", 110.0), "[F]  Use", 24.0, Across::Center),
        snug(ctx, placed(widget("Notice"), Across::Center, Down::Top, [0.0, 120.0]), [notice]),
        hints(ctx),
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
    ];
    let loading =
        label(ctx, in_corner(widget("Loading"), Across::Right, [48.0, 40.0]), "Loading…", 32.0, Across::Right);
    Ok(vec![
        crosshair,
        scaled(ctx, children),
        block(ctx, widget("Paused").with_visibility(false).with_child(hint), SHADE),
        block(ctx, widget("Fade").with_visibility(false).with_child(loading), Color::BLACK),
    ])
}
