//! The layouts that show over the HUD: the challenge, the deathmatch, the map and the debug overlay.

use crate::{widgets::*, workshop::Workshop, Result};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{BuildContext, HorizontalAlignment as Across, Thickness, UiNode, VerticalAlignment as Down},
};

type Layers = Result<Vec<Handle<UiNode>>>;

/// It leaves the top right corner to a phone's menu button.
fn aim(ctx: &mut BuildContext) -> Handle<UiNode> {
    let progress = snug(ctx, tinted(widget("Progress"), ACCENT), 320.0, BODY, Across::Left);
    let lines = [
        snug(ctx, widget("Objective"), 320.0, SMALL + 2.0, Across::Left),
        column(ctx, widget("ProgressBanner").with_child(progress)),
    ];
    card(ctx, widget("Aim").with_horizontal_alignment(Across::Left), GLASS, lines)
}

fn result(ctx: &mut BuildContext) -> Handle<UiNode> {
    let line = |name, color| tinted(widget(name), color).with_margin(padding(0.0, 6.0));
    let lines = [
        paragraph(ctx, line("Verdict", ACCENT), "…", HEADING, Across::Center),
        paragraph(ctx, line("Summary", TEXT), "…", BODY, Across::Center),
        paragraph(ctx, line("Again", QUIET), "…", BODY, Across::Center),
    ];
    let panel = placed(at_most(widget("Result"), 420.0), Across::Center, Down::Top, [EDGE, 100.0]);
    card(ctx, panel.with_visibility(false), PANEL, lines)
}

fn top_left(ctx: &mut BuildContext, parts: impl IntoIterator<Item = Handle<UiNode>>) -> Handle<UiNode> {
    column(ctx, placed(widget("Corner"), Across::Left, Down::Top, [EDGE; 2]).with_children(parts))
}

fn challenge(ctx: &mut BuildContext) -> Layers {
    let aim = aim(ctx);
    let parts = [top_left(ctx, [aim]), result(ctx)];
    Ok(vec![scaled(ctx, parts)])
}

fn deathmatch(ctx: &mut BuildContext) -> Layers {
    let below = |name| widget(name).with_horizontal_alignment(Across::Left).with_margin(Thickness::top(6.0));
    let columns = [
        paragraph(ctx, widget("Names").with_margin(Thickness::right(14.0)), "…", SMALL, Across::Left),
        paragraph(ctx, tinted(widget("Scores"), ACCENT), "…", SMALL, Across::Right),
    ];
    let columns = row(ctx, widget("Columns").with_children(columns));
    let kills = snug(ctx, tinted(widget("Kills"), QUIET), 260.0, SMALL, Across::Left);
    let parts =
        [aim(ctx), card(ctx, below("Leaders"), GLASS, [columns]), card(ctx, below("KillsBanner"), GLASS, [kills])];
    let parts = [top_left(ctx, parts), result(ctx)];
    Ok(vec![scaled(ctx, parts)])
}

/// The valley from above, with the way on leading up.
fn map(shop: &Workshop, ctx: &mut BuildContext) -> Layers {
    let at = |name: &str, width, top, height| placed(sized(name, width, height), Across::Center, Down::Top, [0.0, top]);
    let regions = [
        ("Desert", Some(2), 260.0, 90.0, 74.0, Color::opaque(170, 130, 66)),
        ("Cave", Some(3), 130.0, 54.0, 44.0, Color::opaque(78, 70, 104)),
        ("Chasm", None, 260.0, 164.0, 36.0, Color::opaque(12, 12, 16)),
        ("Forest", Some(0), 260.0, 200.0, 60.0, Color::opaque(44, 96, 58)),
        ("Meadow", Some(1), 260.0, 260.0, 100.0, Color::opaque(78, 136, 56)),
        ("Village", Some(4), 130.0, 322.0, 44.0, Color::opaque(164, 104, 70)),
    ];
    let (mut parts, mut markers) =
        (vec![label(ctx, at("ZoneName", 260.0, 8.0, 40.0), "…", LARGE, Across::Center)], Vec::new());
    for (name, index, width, top, height, color) in regions {
        let caption = label(ctx, widget("Caption"), name, SMALL + 1.0, Across::Center);
        parts.push(rounded(ctx, at(name, width, top, height).with_child(caption), color, 6.0));
        if let Some(index) = index {
            let margin = Thickness { left: 0.0, right: 96.0, top: top + height / 2.0 - 9.0, bottom: 0.0 };
            let marker = at(&format!("Zone{index}"), 18.0, 0.0, 18.0).with_margin(margin);
            markers.push(picture(ctx, marker, &shop.load("textures/disc.png")?, ACCENT));
        }
    }
    parts.push(layers(ctx, widget("Markers").with_children(markers)));
    let sheet = placed(sized("Sheet", 300.0, 386.0), Across::Center, Down::Center, [0.0; 2]);
    let sheet = rounded(ctx, sheet.with_children(parts), PANEL, 10.0);
    Ok(vec![scaled(ctx, [sheet])])
}

fn debug(ctx: &mut BuildContext) -> Layers {
    let figures = paragraph(ctx, widget("Figures").with_width(170.0), "…", SMALL + 2.0, Across::Left);
    let panel = card(ctx, placed(widget("Panel"), Across::Left, Down::Top, [EDGE, 110.0]), GLASS, [figures]);
    Ok(vec![scaled(ctx, [panel])])
}

pub fn save(shop: &Workshop) -> Result {
    save_layout(shop, "Challenge", challenge)?;
    save_layout(shop, "Deathmatch", deathmatch)?;
    save_layout(shop, "Map", |ctx| map(shop, ctx))?;
    save_layout(shop, "Debug", debug)
}
