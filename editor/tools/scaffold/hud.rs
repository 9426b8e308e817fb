//! The layout of a player's HUD.

use crate::{widgets::*, workshop::Workshop, Result};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        border::BorderBuilder, brush::Brush, canvas::CanvasBuilder, widget::WidgetBuilder, BuildContext,
        HorizontalAlignment as Across, Thickness, UiNode, VerticalAlignment as Down,
    },
};
use surefoot::hud::Theme;

const BUTTON: f32 = 64.0;

type Widget = Result<Handle<UiNode>>;

fn icon(shop: &Workshop, ctx: &mut BuildContext, widget: WidgetBuilder, texture: &str, color: Color) -> Widget {
    Ok(picture(ctx, widget, &shop.load(&format!("textures/{texture}.png"))?, color))
}

fn middle(name: &str, side: f32) -> WidgetBuilder {
    placed(sized(name, side, side), Across::Center, Down::Center, [0.0; 2]).with_clip_to_bounds(false)
}

/// White with a dark edge, which shows against any ground.
fn crosshair(ctx: &mut BuildContext) -> Handle<UiNode> {
    let parts = [
        ("Dot", [3.0, 3.0], [638.0, 358.0]),
        ("BarLeft", [20.0, 3.0], [610.0, 358.0]),
        ("BarRight", [20.0, 3.0], [650.0, 358.0]),
        ("BarUp", [3.0, 20.0], [638.0, 330.0]),
        ("BarDown", [3.0, 20.0], [638.0, 370.0]),
    ];
    let parts = parts.map(|(name, [width, height], corner)| {
        let part = sized(name, width, height).with_desired_position(corner.into()).with_clip_to_bounds(false);
        let part = tinted(part, Theme::KIT.panel).with_background(Brush::Solid(TEXT).into());
        // A negative thickness draws the edge round it, and leaves all of its size to the colour.
        BorderBuilder::new(part).with_stroke_thickness(Thickness::uniform(-1.0).into()).build(ctx).to_base()
    });
    CanvasBuilder::new(widget("Crosshair").with_visibility(false).with_children(parts)).build(ctx).to_base()
}

/// Its icon and any number are its children, so that they are hidden with it.
fn vital(shop: &Workshop, ctx: &mut BuildContext, name: &str, height: f32, color: Color) -> Widget {
    let at = |name, width, left: f32| {
        sized(name, width, 22.0).with_desired_position([left, height / 2.0 - 11.0].into()).with_clip_to_bounds(false)
    };
    let mut beside = vec![icon(shop, ctx, at("Icon", 22.0, -28.0), &format!("icon_{}", name.to_lowercase()), color)?];
    if name == "Health" {
        beside.push(label(ctx, at("HealthText", 44.0, 120.0), "100", BODY, Across::Right));
    }
    let beside = CanvasBuilder::new(widget("Beside").with_clip_to_bounds(false).with_children(beside)).build(ctx);
    let margin = Thickness { left: 28.0, right: 44.0, top: 8.0, bottom: 8.0 };
    Ok(gauge(ctx, sized(name, 120.0, height).with_margin(margin).with_child(beside), color))
}

/// The hints stand on the gauges, however many of those there are.
fn left_corner(shop: &Workshop, ctx: &mut BuildContext) -> Widget {
    let keys = tinted(widget("HintKeys"), ACCENT).with_margin(Thickness::right(12.0));
    let columns = [
        paragraph(ctx, keys, "…", BODY, Across::Right),
        paragraph(ctx, widget("HintMeanings"), "…", BODY, Across::Left),
    ];
    let columns = row(ctx, widget("Columns").with_children(columns));
    let left = |name| widget(name).with_horizontal_alignment(Across::Left).with_margin(Thickness::top(8.0));
    let hints = card(ctx, left("Hints"), GLASS, [columns]);
    let theme = Theme::KIT;
    let gauges = [
        vital(shop, ctx, "Breath", 8.0, theme.breath)?,
        vital(shop, ctx, "Battery", 8.0, theme.battery)?,
        vital(shop, ctx, "Stamina", 8.0, theme.stamina)?,
        vital(shop, ctx, "Health", 14.0, theme.health)?,
    ];
    let vitals = card(ctx, left("Vitals"), GLASS, gauges);
    Ok(column(ctx, in_corner(widget("LeftCorner"), Across::Left, [EDGE; 2]).with_children([hints, vitals])))
}

fn right_corner(shop: &Workshop, ctx: &mut BuildContext) -> Widget {
    let right = |name| widget(name).with_horizontal_alignment(Across::Right).with_margin(Thickness::top(8.0));
    let slots = [1, 2, 3].map(|slot| snug(ctx, widget(&format!("Slot{slot}")), 160.0, BODY, Across::Right));
    let slots = card(ctx, right("Slots"), GLASS, slots);
    let parts = [
        icon(shop, ctx, sized("WeaponIcon", 70.0, 28.0), "icon_rifle", TEXT)?,
        label(
            ctx,
            widget("Ammunition").with_height(30.0).with_margin(Thickness::left(6.0)),
            "30 / 120",
            BODY + 2.0,
            Across::Left,
        ),
    ];
    let parts = row(ctx, widget("Row").with_children(parts));
    let weapon = card(ctx, right("Weapon"), GLASS, [parts]);
    Ok(column(ctx, in_corner(widget("RightCorner"), Across::Right, [EDGE; 2]).with_children([slots, weapon])))
}

/// It stands in the middle of the picture, and is moved from there.
fn lock_marker(shop: &Workshop, ctx: &mut BuildContext) -> Widget {
    let marks = [
        icon(shop, ctx, middle("Shadow", 68.0), "lock_on", Theme::KIT.panel)?,
        icon(shop, ctx, middle("Mark", 60.0), "lock_on", ACCENT)?,
    ];
    let health = gauge(ctx, sized("TargetHealth", 90.0, 8.0).with_margin(Thickness::uniform(2.0)), Theme::KIT.health);
    let frame = placed(widget("Frame"), Across::Center, Down::Top, [0.0; 2]).with_child(health);
    let frame = rounded(ctx, frame, GLASS, 3.0);
    let marker = placed(sized("LockOn", 94.0, 190.0), Across::Center, Down::Center, [0.0; 2]);
    Ok(layers(ctx, marker.with_visibility(false).with_children(marks).with_child(frame)))
}

/// The kit adds a copy of the jump button for each further action that a rig has.
fn on_screen_controls(shop: &Workshop, ctx: &mut BuildContext) -> Widget {
    let knob = icon(shop, ctx, sized("Knob", 64.0, 64.0), "disc", faded(TEXT, 220))?;
    let track = CanvasBuilder::new(widget("Track").with_child(knob)).build(ctx);
    let stick = in_corner(sized("Stick", 150.0, 150.0), Across::Left, [20.0, 116.0]).with_child(track);
    let mut controls = vec![icon(shop, ctx, stick, "disc", faded(GLASS, 120))?];
    let at = |name, across: f32, up: f32| {
        in_corner(sized(name, BUTTON, BUTTON), Across::Right, [EDGE + 71.0 * across, 72.0 + 71.0 * up])
    };
    let buttons = [
        (at("jump", 0.0, 0.0), "action-jump"),
        (at("fire", 1.0, 0.0), "action-fire"),
        (at("interact", 0.0, 1.0), "touch-interact"),
        (placed(sized("menu", BUTTON, BUTTON), Across::Right, Down::Top, [EDGE; 2]), "action-menu"),
    ];
    for (button, words) in buttons {
        let caption = paragraph(ctx, widget("Caption"), words, 15.0, Across::Center);
        let caption = column(ctx, widget("Middle").with_vertical_alignment(Down::Center).with_child(caption));
        let rim = icon(shop, ctx, widget("Rim"), "ring", faded(TEXT, 150))?;
        let face = layers(ctx, widget("Face").with_children([rim, caption]));
        controls.push(icon(shop, ctx, button.with_child(face), "disc", GLASS)?);
    }
    Ok(layers(ctx, widget("OnScreenControls").with_visibility(false).with_children(controls)))
}

fn talk(ctx: &mut BuildContext) -> Handle<UiNode> {
    let line = |name, color| tinted(widget(name), color).with_margin(padding(4.0, 3.0));
    let lines = [
        paragraph(ctx, line("TalkSpeaker", ACCENT), "…", BODY, Across::Left),
        paragraph(ctx, line("TalkText", TEXT), "…", 24.0, Across::Left),
        paragraph(ctx, line("TalkKeys", QUIET), "…", SMALL + 2.0, Across::Right),
    ];
    let panel = placed(at_most(widget("Talk"), 720.0), Across::Center, Down::Bottom, [EDGE, 84.0]);
    card(ctx, panel.with_visibility(false), PANEL, lines)
}

fn build(shop: &Workshop, ctx: &mut BuildContext) -> Result<Vec<Handle<UiNode>>> {
    let mut banner = |panel: WidgetBuilder, name, width, size| {
        let text = snug(ctx, widget(name), width, size, Across::Center);
        card(ctx, panel, GLASS, [text])
    };
    let banners = [
        banner(placed(widget("PromptPanel"), Across::Center, Down::Center, [0.0, 64.0]), "Prompt", 480.0, 22.0),
        banner(placed(widget("Notice"), Across::Center, Down::Center, [0.0, -80.0]), "NoticeText", 640.0, LARGE),
    ];
    let items = snug(ctx, widget("ItemsText"), 150.0, SMALL + 2.0, Across::Right);
    let hidden = |name, side| middle(name, side).with_opacity(Some(0.0));
    let children = [
        left_corner(shop, ctx)?,
        right_corner(shop, ctx)?,
        card(ctx, placed(widget("Items"), Across::Right, Down::Top, [EDGE, 84.0]), GLASS, [items]),
        lock_marker(shop, ctx)?,
        icon(shop, ctx, hidden("HitMarker", 40.0), "hit_marker", TEXT)?,
        icon(shop, ctx, hidden("KillMarker", 56.0), "kill_marker", Theme::KIT.danger)?,
        icon(shop, ctx, hidden("DamageDirection", 340.0), "damage_arc", Theme::KIT.danger)?,
    ];
    let readouts = layers(ctx, widget("Readouts").with_children(children).with_children(banners));
    let hint = label(ctx, widget("Hint"), "hud-click", HEADING, Across::Center);
    let paused = block(ctx, widget("Paused").with_visibility(false).with_child(hint), faded(GLASS, 150));
    let children = [readouts, on_screen_controls(shop, ctx)?, talk(ctx), paused];
    Ok(vec![
        block(ctx, widget("Underwater").with_visibility(false), GLASS),
        crosshair(ctx),
        scaled(ctx, children),
        block(ctx, widget("Fade").with_visibility(false), Theme::KIT.panel),
    ])
}

pub fn save(shop: &Workshop) -> Result {
    save_layout(shop, "Hud", |ctx| build(shop, ctx))
}
