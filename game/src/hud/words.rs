//! What the HUD says: prompts, notices and control hints, and the fade that hides a change of scene.

use super::{hints::Hints, layouts::Widgets};
use crate::{
    feedback::{Notice, Notices},
    input::{Action, Input},
    prelude::*,
    world::{InteractTarget, SceneChange, Usable},
};
use fyrox_ui::{text::TextMessage, widget::WidgetMessage};

/// A notice fades over the last of its time, in seconds.
const NOTICE_FADE: f32 = 0.5;

pub(super) struct Words {
    prompt: String,
    notice: Notice,
    hints: Option<[String; 2]>,
    shade: f32,
    is_loading: bool,
}

impl Words {
    pub fn of(tick: &Tick, input: &Input, hints: &mut Hints) -> Self {
        let (change, seat) = (tick.store.get::<SceneChange>(), tick.seat());
        let usable = InteractTarget::of(tick, seat).and_then(|target| tick.scene.graph.script::<Usable>(target));
        let prompt = usable.map(|usable| format!("[{}]  {}", input.caption(Action::Interact), *usable.prompt));
        hints.update(tick, input);
        let wants_hints = input.settings().control_hints && !input.shows_on_screen_controls();
        Self {
            prompt: prompt.unwrap_or_default(),
            notice: tick.store.get().map(|notices: &Notices| notices.0[seat].clone()).unwrap_or_default(),
            hints: wants_hints.then(|| hints.columns.clone()),
            shade: change.map_or(0.0, |change| change.shade(seat)),
            is_loading: change.is_some_and(SceneChange::is_loading),
        }
    }

    pub fn show(self, widgets: &Widgets) {
        widgets.send("Prompt", TextMessage::Text(self.prompt));
        widgets.send("NoticeText", TextMessage::Text(self.notice.text));
        widgets.send("Notice", WidgetMessage::Opacity(Some((self.notice.time_left / NOTICE_FADE).clamp(0.0, 1.0))));
        widgets.send("Hints", WidgetMessage::Visibility(self.hints.is_some()));
        for (name, column) in ["HintKeys", "HintMeanings"].into_iter().zip(self.hints.unwrap_or_default()) {
            widgets.send(name, TextMessage::Text(column));
        }
        widgets.send("Fade", WidgetMessage::Visibility(self.shade > 0.0));
        widgets.send("Fade", WidgetMessage::Opacity(Some(self.shade)));
        widgets.send("Loading", WidgetMessage::Visibility(self.is_loading));
    }
}
