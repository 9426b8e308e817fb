//! The layout of online play. The kit copies the first name, chat line and row of scores as it needs more.

use crate::{widgets::*, workshop::Workshop, Result};
use fyrox::{
    core::pool::Handle,
    gui::{
        canvas::CanvasBuilder, BuildContext, HorizontalAlignment as Across, Thickness, UiNode,
        VerticalAlignment as Down,
    },
};

fn name_tags(ctx: &mut BuildContext) -> Handle<UiNode> {
    let tag = outlined_label(ctx, sized("NameTag", 360.0, 26.0), SMALL + 2.0, Across::Center);
    CanvasBuilder::new(widget("NameTags").with_child(tag)).build(ctx).to_base()
}

fn chat(ctx: &mut BuildContext) -> Handle<UiNode> {
    let mut line = |name, text_name, color| {
        let text = snug(ctx, widget(text_name).with_margin(padding(10.0, 3.0)), 380.0, SMALL + 2.0, Across::Left);
        let line = widget(name).with_margin(Thickness::top(2.0)).with_horizontal_alignment(Across::Right);
        rounded(ctx, line.with_child(text), color, 6.0)
    };
    let (said, entry) = (line("ChatLine", "ChatText", GLASS), line("ChatEntry", "ChatDraft", PANEL));
    let lines = column(ctx, widget("ChatLines").with_child(said));
    column(ctx, in_corner(widget("Chat"), Across::Right, [EDGE, 170.0]).with_children([lines, entry]))
}

fn scores(ctx: &mut BuildContext, name: &str) -> Handle<UiNode> {
    let at = |name, width, across, inset| placed(sized(name, width, 20.0), across, Down::Top, [inset, 0.0]);
    let parts = [
        block(ctx, widget("OwnScore").with_visibility(false), faded(TEXT, 40)),
        block(ctx, widget("Rule").with_height(1.0).with_vertical_alignment(Down::Bottom), ACCENT),
        label(ctx, at("ScoreName", 215.0, Across::Left, 6.0), "…", SMALL, Across::Left),
        label(ctx, at("Kills", 50.0, Across::Right, 136.0), "…", SMALL, Across::Right),
        label(ctx, at("Deaths", 65.0, Across::Right, 71.0), "…", SMALL, Across::Right),
        label(ctx, at("Ping", 65.0, Across::Right, 6.0), "…", SMALL, Across::Right),
    ];
    let row = layers(ctx, sized("Score", 410.0, 20.0).with_children(parts));
    column(ctx, widget(name).with_margin(Thickness::uniform(EDGE)).with_child(row))
}

fn scoreboard(ctx: &mut BuildContext) -> Handle<UiNode> {
    let halves = widget("Halves").with_children([scores(ctx, "LeftScores"), scores(ctx, "RightScores")]);
    let halves = row(ctx, halves);
    let board = placed(widget("Scoreboard"), Across::Center, Down::Center, [0.0; 2]);
    rounded(ctx, board.with_visibility(false).with_child(halves), PANEL, 10.0)
}

pub fn save(shop: &Workshop) -> Result {
    save_layout(shop, "Online", |ctx| {
        let words = [
            paragraph(ctx, widget("CoverText"), "…", HEADING, Across::Center),
            paragraph(
                ctx,
                tinted(widget("CoverHelp"), QUIET).with_margin(Thickness::top(12.0)),
                "…",
                BODY,
                Across::Center,
            ),
        ];
        let cover = widget("CoverWords").with_vertical_alignment(Down::Center).with_margin(padding(EDGE, 0.0));
        let problem = snug(ctx, widget("ProblemText"), 680.0, BODY, Across::Center);
        let banner = placed(widget("Problem"), Across::Center, Down::Top, [0.0, 110.0]).with_visibility(false);
        let parts = [
            name_tags(ctx),
            column(ctx, cover.with_visibility(false).with_children(words)),
            chat(ctx),
            card(ctx, banner, PANEL, [problem]),
            scoreboard(ctx),
        ];
        Ok(vec![block(ctx, widget("Cover").with_visibility(false), PANEL.to_opaque()), scaled(ctx, parts)])
    })
}
