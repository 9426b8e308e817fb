//! What the HUD says: prompts, notices, talk, items and control hints, and the fade that hides a change of scene.

use super::layouts::Widgets;
use crate::{
    character::{PlayerController, PlayerMovement},
    feedback::{Notice, Notices, Subtitles},
    input::{Action, Input},
    language::{Language, Phrase},
    prelude::*,
    world::{Carried, Door, InteractTarget, Inventory, SceneChange, Usable},
};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};

/// A notice fades over the last of its time, in seconds.
const NOTICE_FADE: f32 = 0.5;

pub(super) struct Words {
    prompt: String,
    notice: Notice,
    /// The speaker, the text and how to go on.
    talk: Option<[String; 3]>,
    items: String,
    hints: Option<[String; 2]>,
    shade: f32,
    is_loading: bool,
}

fn prompt_for<'a>(tick: &'a Tick, target: Handle<Node>) -> Option<&'a str> {
    let graph = &tick.scene.graph;
    if let Some(usable) = graph.script::<Usable>(target) {
        let open_door = graph.script::<Door>(target).filter(|door| *door.open);
        return Some(open_door.map_or(&usable.prompt, |door| &door.close_prompt));
    }
    let carrying = &tick.sibling::<PlayerController>().filter(|_| graph.is_valid_handle(target))?.carrying;
    let is_in_hand = graph.script(target).is_some_and(|it: &Carried| it.carrier() == tick.node);
    Some(if is_in_hand { &carrying.drop_prompt } else { &carrying.lift_prompt })
}

fn list_items(inventory: &Inventory, language: &Language) -> String {
    let lines = inventory.items.iter().filter(|item| item.count > 0).map(|item| match item.count {
        1 => language.text(&item.name),
        count => language.text(Phrase::new("hud-items").with_words("item", &item.name).with_number("count", count)),
    });
    lines.collect::<Vec<_>>().join("\n")
}

impl Words {
    pub fn of(tick: &Tick, input: &Input, hints: Option<[String; 2]>) -> Self {
        let (change, seat, language) = (tick.store.get::<SceneChange>(), tick.seat(), tick.language());
        let prompt = InteractTarget::of(tick, seat).and_then(|target| prompt_for(tick, target));
        let prompt = prompt.map(|prompt| input.prompt(Action::Interact, prompt));
        let talk = tick.store.get().and_then(|it: &Subtitles| it.0[seat].clone()).map(|[speaker, text]| {
            let is_held = tick.sibling().is_some_and(PlayerMovement::is_held);
            let keys = is_held.then(|| input.prompt(Action::Interact, "hud-talk-next"));
            [language.text(speaker), language.text(text), keys.unwrap_or_default()]
        });
        Self {
            prompt: prompt.unwrap_or_default(),
            notice: tick.store.get().map(|notices: &Notices| notices.0[seat].clone()).unwrap_or_default(),
            talk,
            items: tick.sibling().map(|it| list_items(it, &language)).unwrap_or_default(),
            hints,
            shade: change.map_or(0.0, |change| change.shade(seat)),
            is_loading: change.is_some_and(SceneChange::is_loading),
        }
    }

    pub fn show(self, widgets: &Widgets) {
        widgets.send("PromptPanel", WidgetMessage::Opacity(Some(if self.prompt.is_empty() { 0.0 } else { 1.0 })));
        widgets.send("Prompt", TextMessage::Text(self.prompt));
        widgets.say("NoticeText", self.notice.text);
        widgets.send("Notice", WidgetMessage::Opacity(Some((self.notice.time_left / NOTICE_FADE).clamp(0.0, 1.0))));
        widgets.send("Talk", WidgetMessage::Visibility(self.talk.is_some()));
        for (name, words) in ["TalkSpeaker", "TalkText", "TalkKeys"].into_iter().zip(self.talk.unwrap_or_default()) {
            widgets.send(name, TextMessage::Text(words));
        }
        widgets.send("Items", WidgetMessage::Visibility(!self.items.is_empty()));
        widgets.send("ItemsText", TextMessage::Text(self.items));
        widgets.send("Hints", WidgetMessage::Visibility(self.hints.is_some()));
        for (name, column) in ["HintKeys", "HintMeanings"].into_iter().zip(self.hints.unwrap_or_default()) {
            widgets.send(name, TextMessage::Text(column));
        }
        widgets.send("Fade", WidgetMessage::Visibility(self.shade > 0.0));
        widgets.send("Fade", WidgetMessage::Opacity(Some(self.shade)));
        widgets.send("Loading", WidgetMessage::Visibility(self.is_loading));
    }
}
