//! The layout of online play. The kit copies the first name, chat line and row of scores as it needs more.

use crate::{
    screens::{ACCENT, PANEL},
    widgets::*,
    workshop::Workshop,
    Result,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    gui::{
        canvas::CanvasBuilder, stack_panel::StackPanelBuilder, widget::WidgetBuilder, BuildContext,
        HorizontalAlignment as Across, Orientation, Thickness, UiNode, VerticalAlignment as Down,
    },
};

fn stack(ctx: &mut BuildContext, widget: WidgetBuilder) -> Handle<UiNode> {
    StackPanelBuilder::new(widget).build(ctx).to_base()
}

fn name_tags(ctx: &mut BuildContext) -> Handle<UiNode> {
    let tag = outlined_label(ctx, sized("NameTag", 360.0, 26.0), "Player", 18.0, Across::Center);
    CanvasBuilder::new(widget("NameTags").with_child(tag)).build(ctx).to_base()
}

fn chat(ctx: &mut BuildContext) -> Handle<UiNode> {
    let mut line = |name, text_name, color| {
        let margin = Thickness { left: 8.0, right: 8.0, top: 3.0, bottom: 3.0 };
        let text = paragraph(ctx, widget(text_name).with_margin(margin), 18.0, Across::Left);
        block(ctx, widget(name).with_margin(Thickness::top(2.0)).with_child(text), color)
    };
    let (said, entry) = (line("ChatLine", "ChatText", SHADE), line("ChatEntry", "ChatDraft", PANEL));
    let lines = stack(ctx, widget("ChatLines").with_child(said));
    stack(ctx, in_corner(widget("Chat").with_width(420.0), Across::Right, [28.0, 150.0]).with_children([lines, entry]))
}

/// Two of these, of 33 rows each, fit a window of the least size that layouts are made for.
fn scores(ctx: &mut BuildContext, name: &str) -> Handle<UiNode> {
    let at = |name, width, across, inset| placed(sized(name, width, 20.0), across, Down::Top, [inset, 0.0]);
    let parts = [
        block(ctx, widget("OwnScore").with_visibility(false), Color::from_rgba(255, 255, 255, 40)),
        block(ctx, widget("Rule").with_height(1.0).with_vertical_alignment(Down::Bottom), ACCENT),
        label(ctx, at("ScoreName", 230.0, Across::Left, 6.0), "Name", 16.0, Across::Left),
        label(ctx, at("Kills", 55.0, Across::Right, 146.0), "Kills", 16.0, Across::Right),
        label(ctx, at("Deaths", 65.0, Across::Right, 81.0), "Deaths", 16.0, Across::Right),
        label(ctx, at("Ping", 75.0, Across::Right, 6.0), "Ping", 16.0, Across::Right),
    ];
    let row = layers(ctx, sized("Score", 440.0, 20.0).with_children(parts));
    stack(ctx, widget(name).with_margin(Thickness::uniform(12.0)).with_child(row))
}

fn scoreboard(ctx: &mut BuildContext) -> Handle<UiNode> {
    let halves = widget("Halves").with_children([scores(ctx, "LeftScores"), scores(ctx, "RightScores")]);
    let halves = StackPanelBuilder::new(halves).with_orientation(Orientation::Horizontal).build(ctx);
    let board = placed(widget("Scoreboard"), Across::Center, Down::Center, [0.0; 2]);
    block(ctx, board.with_visibility(false).with_child(halves), PANEL)
}

fn problem(ctx: &mut BuildContext) -> Handle<UiNode> {
    let text = paragraph(ctx, widget("ProblemText").with_margin(Thickness::uniform(12.0)), 20.0, Across::Center);
    let column = stack(ctx, widget("Column").with_child(text));
    let panel = placed(widget("Problem").with_width(720.0), Across::Center, Down::Top, [0.0, 180.0]);
    block(ctx, panel.with_visibility(false).with_child(column), PANEL)
}

pub fn save(shop: &Workshop) -> Result {
    save_layout(shop, "Online", |ctx| {
        let line = |name, down| placed(sized(name, 900.0, 50.0), Across::Center, Down::Center, [0.0, down]);
        let words = [
            label(ctx, line("CoverText", 0.0), "Joining…", 38.0, Across::Center),
            label(ctx, line("CoverHelp", 50.0), "Help", 17.0, Across::Center),
        ];
        let parts = [
            name_tags(ctx),
            layers(ctx, widget("CoverWords").with_visibility(false).with_children(words)),
            chat(ctx),
            problem(ctx),
            scoreboard(ctx),
        ];
        Ok(vec![block(ctx, widget("Cover").with_visibility(false), PANEL.to_opaque()), scaled(ctx, parts)])
    })
}
