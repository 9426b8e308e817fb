//! What the HUD says: prompts, notices and control hints, and the fade that hides a journey.

use super::{hints, Widgets};
use crate::{input::Action, prelude::*, world::Usable};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};

/// A notice fades over the last of its time, in seconds.
const NOTICE_FADE: f32 = 0.5;

pub(super) struct Words {
    prompt: String,
    notice: (String, f32),
    hints: Option<[String; 2]>,
    shade: f32,
    is_loading: bool,
}

impl Words {
    pub fn of(tick: &Tick) -> Self {
        let (input, journey) = (&tick.shared.input, tick.shared.journey.as_ref());
        let usable = tick.shared.offer.and_then(|offer| tick.scene.graph.script::<Usable>(offer.target));
        let prompt = usable.map(|usable| format!("[{}]  {}", input.caption(Action::Interact), *usable.prompt));
        let wants_hints = input.settings().control_hints && !input.shows_on_screen_controls();
        Self {
            prompt: prompt.unwrap_or_default(),
            notice: tick.shared.notice.clone(),
            hints: wants_hints.then(|| hints::columns(tick)).flatten(),
            shade: journey.map_or(0.0, |journey| journey.shade),
            is_loading: journey.is_some_and(|journey| journey.is_loading()),
        }
    }

    pub fn show(self, widgets: &Widgets) {
        widgets.send("Prompt", TextMessage::Text(self.prompt));
        widgets.send("NoticeText", TextMessage::Text(self.notice.0));
        widgets.send("Notice", WidgetMessage::Opacity(Some((self.notice.1 / NOTICE_FADE).clamp(0.0, 1.0))));
        widgets.send("Hints", WidgetMessage::Visibility(self.hints.is_some()));
        for (name, column) in ["HintKeys", "HintMeanings"].into_iter().zip(self.hints.unwrap_or_default()) {
            widgets.send(name, TextMessage::Text(column));
        }
        widgets.send("Fade", WidgetMessage::Visibility(self.shade > 0.0));
        widgets.send("Fade", WidgetMessage::Opacity(Some(self.shade)));
        widgets.send("Loading", WidgetMessage::Visibility(self.is_loading));
    }
}
