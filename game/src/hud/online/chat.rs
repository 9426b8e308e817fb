//! The last lines of chat, and the one being typed.

use crate::{
    hud::layouts::Widgets,
    input::{one_line, Action},
    language::{Language, Phrase},
    prelude::*,
    session::{ChatLine, Request, Session, MAX_CHAT, MAX_NAME},
};
use fyrox_ui::{brush::Brush, text::TextMessage, widget::WidgetMessage};

const MAX_LINES: usize = 6;
/// A line shows for so many seconds, and fades over the last of them.
const LINE_TIME: f32 = 10.0;
const FADE_TIME: f32 = 1.0;

#[derive(Default)]
pub(super) struct Chat {
    is_typing: bool,
}

struct Line {
    text: String,
    /// Such a line has a colour that no player's can have.
    is_news: bool,
    opacity: f32,
}

/// What shows in one tick.
#[derive(Default)]
pub(super) struct ChatView {
    lines: Vec<Line>,
    draft: Option<String>,
}

impl Line {
    fn of(line: &ChatLine, is_typing: bool, language: &Language) -> Self {
        let (name, text) = (one_line(&line.name, MAX_NAME), one_line(&line.text, MAX_CHAT));
        let phrase = match line.is_news {
            true => Phrase::new(text).with_text("name", name),
            false => Phrase::new("chat-line").with_text("name", name).with_text("text", text),
        };
        Self {
            text: language.text(phrase),
            is_news: line.is_news,
            opacity: if is_typing { 1.0 } else { ((LINE_TIME - line.age) / FADE_TIME).clamp(0.0, 1.0) },
        }
    }
}

impl Chat {
    pub fn update(&mut self, tick: &mut Tick) -> ChatView {
        let (is_online, input) = (tick.store.get().is_some_and(Session::is_online), tick.input());
        let mut said = None;
        if self.is_typing {
            if !is_online {
                input.cancel_typing();
            }
            said = input.take_typed().filter(|text| !text.is_empty());
            self.is_typing = input.typing().is_some();
        } else if is_online && input.controls().pressed.has(Action::Chat) && !input.is_in_menu() {
            input.begin_typing("", MAX_CHAT);
            self.is_typing = true;
        }
        if !is_online {
            return ChatView::default();
        }
        let draft = input.typing().filter(|_| self.is_typing).map(str::to_owned);
        let (language, session) = (tick.language(), tick.store.get_mut::<Session>());
        session.requests.extend(said.map(Request::Say));
        let last = session.chat.iter().skip(session.chat.len().saturating_sub(MAX_LINES));
        let lines =
            last.map(|line| Line::of(line, self.is_typing, &language)).filter(|line| line.opacity > 0.0).collect();
        ChatView { lines, draft }
    }
}

impl ChatView {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty() && self.draft.is_none()
    }

    pub fn show(self, widgets: &mut Widgets) {
        for (row, line) in widgets.repeat("ChatLines", self.lines.len()).into_iter().zip(self.lines) {
            let color = if line.is_news { widgets.theme().warning } else { widgets.theme().text };
            widgets.send_to(row, WidgetMessage::Opacity(Some(line.opacity)));
            widgets.send_within(row, "ChatText", TextMessage::Text(line.text));
            widgets.send_within(row, "ChatText", WidgetMessage::Foreground(Brush::Solid(color).into()));
        }
        widgets.send("ChatEntry", WidgetMessage::Visibility(self.draft.is_some()));
        widgets.say("ChatDraft", Phrase::new("chat-draft").with_text("text", self.draft.unwrap_or_default() + "|"));
    }
}
