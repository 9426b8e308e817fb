//! The layouts that show over the HUD: the menu, the challenge, the deathmatch, the map and the debug overlay.

use crate::{widgets::*, workshop::Workshop, Result};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        brush::Brush, stack_panel::StackPanelBuilder, BuildContext, HorizontalAlignment as Across, Thickness, UiNode,
        VerticalAlignment as Down,
    },
};

pub const PANEL: Color = Color::from_rgba(22, 27, 36, 235);
pub const ACCENT: Color = Color::opaque(214, 96, 16);

type Layers = Result<Vec<Handle<UiNode>>>;

fn row(ctx: &mut BuildContext) -> Handle<UiNode> {
    let at = |name, width, across, inset| placed(sized(name, width, 42.0), across, Down::Top, [inset, 0.0]);
    let parts = [
        block(ctx, widget("Highlight").with_visibility(false), ACCENT),
        label(ctx, at("Label", 300.0, Across::Left, 20.0), "Label", 22.0, Across::Left),
        label(ctx, at("Value", 520.0, Across::Right, 20.0), "", 18.0, Across::Right),
        label(ctx, at("Less", 56.0, Across::Right, 186.0), "<", 24.0, Across::Center),
        label(ctx, at("Choice", 120.0, Across::Right, 66.0), "Value", 22.0, Across::Center),
        label(ctx, at("More", 56.0, Across::Right, 10.0), ">", 24.0, Across::Center),
    ];
    layers(ctx, sized("Row", 760.0, 42.0).with_children(parts))
}

fn menu(ctx: &mut BuildContext) -> Layers {
    let rows: Vec<_> = (0..10).map(|_| row(ctx)).collect();
    let note = widget("Note").with_width(720.0).with_visibility(false);
    let note = note.with_foreground(Brush::Solid(Color::opaque(255, 240, 90)).into());
    let parts = [
        label(ctx, sized("Title", 760.0, 60.0), "Paused", 38.0, Across::Center),
        label(ctx, sized("Above", 760.0, 24.0), "· · ·", 24.0, Across::Center),
        StackPanelBuilder::new(widget("Rows").with_children(rows)).build(ctx).to_base(),
        label(ctx, sized("Below", 760.0, 24.0), "· · ·", 24.0, Across::Center),
        paragraph(ctx, note, 18.0, Across::Center),
        label(ctx, sized("Help", 760.0, 40.0), "Help", 17.0, Across::Center),
    ];
    let page =
        StackPanelBuilder::new(widget("Page").with_margin(Thickness::uniform(16.0)).with_children(parts)).build(ctx);
    let panel = block(ctx, placed(widget("Panel"), Across::Center, Down::Top, [0.0, 58.0]).with_child(page), PANEL);
    Ok(vec![block(ctx, widget("Shade"), SHADE), scaled(ctx, [panel])])
}

/// The banners at the top, and the result.
fn aim_and_result(ctx: &mut BuildContext) -> [Handle<UiNode>; 3] {
    let line = |name, width, top| placed(sized(name, width, 44.0), Across::Center, Down::Top, [0.0, top]);
    let result = [
        label(ctx, line("Verdict", 560.0, 20.0), "Level complete", 40.0, Across::Center),
        label(ctx, line("Summary", 560.0, 72.0), "Summary", 24.0, Across::Center),
        label(ctx, line("Again", 560.0, 116.0), "Play again", 19.0, Across::Center),
    ];
    let mut banner = |name, top, size| {
        let text = words(ctx, name, size, Across::Left);
        snug(ctx, placed(widget(&format!("{name}Banner")), Across::Center, Down::Top, [0.0, top]), [text])
    };
    [
        banner("Objective", 12.0, 20.0),
        banner("Progress", 42.0, 22.0),
        block(ctx, line("Result", 560.0, 110.0).with_height(176.0).with_visibility(false).with_children(result), PANEL),
    ]
}

fn challenge(ctx: &mut BuildContext) -> Layers {
    let parts = aim_and_result(ctx);
    Ok(vec![scaled(ctx, parts)])
}

fn deathmatch(ctx: &mut BuildContext) -> Layers {
    let corner = |name, across| placed(widget(name), across, Down::Top, [28.0, 12.0]);
    let columns = [words(ctx, "Names", 20.0, Across::Left), words(ctx, "Scores", 20.0, Across::Left)];
    let kills = words(ctx, "Kills", 18.0, Across::Left);
    let corners =
        [snug(ctx, corner("Leaders", Across::Left), columns), snug(ctx, corner("KillsBanner", Across::Right), [kills])];
    let parts = corners.into_iter().chain(aim_and_result(ctx));
    Ok(vec![scaled(ctx, parts)])
}

/// The valley from above, with the way on leading up.
fn map(shop: &Workshop, ctx: &mut BuildContext) -> Layers {
    let at = |name: &str, width, top, height| placed(sized(name, width, height), Across::Center, Down::Top, [0.0, top]);
    let regions = [
        ("Desert", Some(2), 260.0, 90.0, 74.0, Color::opaque(196, 160, 92)),
        ("Cave", Some(3), 130.0, 54.0, 44.0, Color::opaque(78, 70, 104)),
        ("Chasm", None, 260.0, 164.0, 36.0, Color::opaque(12, 12, 16)),
        ("Forest", Some(0), 260.0, 200.0, 60.0, Color::opaque(44, 96, 58)),
        ("Meadow", Some(1), 260.0, 260.0, 100.0, Color::opaque(98, 158, 72)),
        ("Village", Some(4), 130.0, 322.0, 44.0, Color::opaque(164, 104, 70)),
    ];
    let (mut parts, mut markers) =
        (vec![label(ctx, at("ZoneName", 260.0, 8.0, 40.0), "Zone", 26.0, Across::Center)], Vec::new());
    for (name, index, width, top, height, color) in regions {
        let caption = label(ctx, widget("Caption"), name, 17.0, Across::Center);
        parts.push(block(ctx, at(name, width, top, height).with_child(caption), color));
        if let Some(index) = index {
            let margin = Thickness { left: 0.0, right: 96.0, top: top + height / 2.0 - 9.0, bottom: 0.0 };
            let marker = at(&format!("Zone{index}"), 18.0, 0.0, 18.0).with_margin(margin);
            markers.push(picture(ctx, marker, &shop.load("textures/disc.png")?, Color::WHITE));
        }
    }
    parts.push(layers(ctx, widget("Markers").with_children(markers)));
    let sheet = block(
        ctx,
        placed(sized("Sheet", 300.0, 386.0), Across::Right, Down::Top, [28.0, 96.0]).with_children(parts),
        PANEL,
    );
    Ok(vec![scaled(ctx, [sheet])])
}

fn debug(ctx: &mut BuildContext) -> Layers {
    let figures = words(ctx, "Figures", 18.0, Across::Left);
    let panel = snug(ctx, placed(widget("Panel").with_width(170.0), Across::Left, Down::Top, [28.0, 96.0]), [figures]);
    Ok(vec![scaled(ctx, [panel])])
}

pub fn save(shop: &Workshop) -> Result {
    save_layout(shop, "Menu", menu)?;
    save_layout(shop, "Challenge", challenge)?;
    save_layout(shop, "Deathmatch", deathmatch)?;
    save_layout(shop, "Map", |ctx| map(shop, ctx))?;
    save_layout(shop, "Debug", debug)
}
