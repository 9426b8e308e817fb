//! The rows of the pages for online play, and what they ask of the [`Session`].

use super::rows::Caption;
use crate::{
    input::{one_line, Settings},
    prelude::*,
    session::{Listing, Member, Request, Session, Status, MAX_NAME},
};

/// A browser can neither be joined nor look for games.
pub(super) const CAN_LISTEN: bool = cfg!(not(target_arch = "wasm32"));
const MAX_ADDRESS: usize = 200;
const MAX_PASSWORD: usize = 64;
const MAX_GAMES: usize = 32;
/// Of a longer text, a row shows the end.
const MAX_SHOWN: usize = 40;

/// What has been entered. It is kept for another try, but never written to a file.
#[derive(Clone, Default)]
pub(super) struct Form {
    host_password: String,
    is_public: bool,
    address: String,
    password: String,
}

impl SceneState for Form {
    fn outlives_scene(&mut self) -> bool {
        true
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Name,
    HostPassword,
    Address,
    Password,
    /// That of a listed game, which is joined once it is entered.
    GamePassword,
}

#[derive(Clone)]
pub(super) enum OnlineItem {
    Field(Field),
    Public,
    Host,
    Join,
    Game(Listing),
    /// A label and a value, only to be read.
    Fact(&'static str, String),
    /// With whether it can be removed.
    Member(Member, bool),
    Leave(&'static str),
}

/// The online pages' state while the menu is open.
#[derive(Default)]
pub(super) struct Lobby {
    pub form: Form,
    pub editing: Option<Field>,
    /// The number of the member whom one more choice removes.
    pub removing: Option<u32>,
    pub requests: Vec<Request>,
}

pub(super) fn host_items(form: &Form) -> Vec<OnlineItem> {
    let password = (!form.is_public).then_some(OnlineItem::Field(Field::HostPassword));
    [OnlineItem::Host, OnlineItem::Public].into_iter().chain(password).collect()
}

/// The games come last, so that one that turns up moves no other row.
pub(super) fn join_items(session: &Session) -> Vec<OnlineItem> {
    let mut items = vec![OnlineItem::Field(Field::Address), OnlineItem::Field(Field::Password), OnlineItem::Join];
    if CAN_LISTEN {
        let state = if session.games.is_empty() { "Looking…" } else { "" };
        items.push(OnlineItem::Fact("On this network:", state.to_owned()));
        items.extend(session.games.iter().take(MAX_GAMES).cloned().map(OnlineItem::Game));
    }
    items
}

/// Those of a game that is under way.
pub(super) fn session_items(session: &Session) -> Vec<OnlineItem> {
    use OnlineItem::{Fact, Leave};
    let link = format!("{:.0} ms round trip, {:.0}% loss", session.link.round_trip * 1e3, session.link.loss * 100.0);
    let mut items = match &session.status {
        Status::Hosting { address, password } => vec![
            Fact("Address", address.clone()),
            Fact("Password", password.clone().unwrap_or_else(|| "None: anyone can join".to_owned())),
            Fact("Connection", link),
            Leave("Stop hosting"),
        ],
        Status::Joined { address } => vec![Fact("Address", address.clone()), Fact("Connection", link), Leave("Leave")],
        Status::Joining { address } => return vec![Fact("Joining…", address.clone()), Leave("Leave")],
        Status::Unavailable | Status::Offline => return Vec::new(),
    };
    let is_hosting = matches!(session.status, Status::Hosting { .. });
    items.extend(session.members.iter().map(|it| OnlineItem::Member(it.clone(), is_hosting && !it.is_you)));
    items
}

pub(super) fn end_of(text: &str) -> String {
    match text.chars().count().saturating_sub(MAX_SHOWN) {
        0 => text.to_owned(),
        hidden => "…".chars().chain(text.chars().skip(hidden)).collect(),
    }
}

impl Field {
    pub fn max_letters(self) -> usize {
        match self {
            Self::Name => MAX_NAME,
            Self::Address => MAX_ADDRESS,
            Self::HostPassword | Self::Password | Self::GamePassword => MAX_PASSWORD,
        }
    }
}

impl Lobby {
    pub fn text<'a>(&'a self, field: Field, settings: &'a Settings) -> &'a str {
        match field {
            Field::Name => &settings.player_name,
            Field::HostPassword => &self.form.host_password,
            Field::Address => &self.form.address,
            Field::Password | Field::GamePassword => &self.form.password,
        }
    }

    pub fn enter(&mut self, field: Field, text: String, settings: &mut Settings) {
        match field {
            Field::Name if text.is_empty() => {}
            Field::Name => settings.player_name = text,
            Field::HostPassword => self.form.host_password = text,
            Field::Address => self.form.address = text,
            Field::Password => self.form.password = text,
            Field::GamePassword => {
                self.form.password = text;
                self.join(settings);
            }
        }
    }

    fn join(&mut self, settings: &Settings) {
        let Form { address, password, .. } = self.form.clone();
        self.requests.push(Request::Join { name: settings.player_name.clone(), address, password });
    }

    pub fn choose(&mut self, item: &OnlineItem, settings: &Settings) {
        let removing = self.removing.take();
        match item {
            OnlineItem::Field(field) => self.editing = Some(*field),
            OnlineItem::Public => self.form.is_public ^= true,
            OnlineItem::Host => self.requests.push(Request::Host {
                name: settings.player_name.clone(),
                address: String::new(),
                password: if self.form.is_public { String::new() } else { self.form.host_password.clone() },
                is_public: self.form.is_public,
            }),
            OnlineItem::Join if self.form.address.is_empty() => self.editing = Some(Field::Address),
            OnlineItem::Join => self.join(settings),
            OnlineItem::Game(game) => {
                // One game's password is not offered to another.
                if self.form.address != game.address || !game.has_password {
                    (self.form.address, self.form.password) = (one_line(&game.address, MAX_ADDRESS), String::new());
                }
                if game.has_password {
                    self.editing = Some(Field::GamePassword);
                } else {
                    self.join(settings);
                }
            }
            OnlineItem::Member(member, true) if removing == Some(member.number) => {
                self.requests.push(Request::Remove(member.number))
            }
            OnlineItem::Member(member, true) => self.removing = Some(member.number),
            OnlineItem::Leave(_) => self.requests.push(Request::Leave),
            OnlineItem::Fact(..) | OnlineItem::Member(_, false) => {}
        }
    }

    /// Whether an item is the row of the field that is being typed in.
    pub fn is_editing(&self, item: &OnlineItem) -> bool {
        match (item, self.editing) {
            (OnlineItem::Field(Field::Password), Some(Field::GamePassword)) => true,
            (OnlineItem::Field(field), editing) => Some(*field) == editing,
            _ => false,
        }
    }

    pub fn caption(&self, item: &OnlineItem, settings: &Settings) -> Caption {
        let (label, value) = match item {
            OnlineItem::Field(field) => {
                let (label, empty) = match field {
                    Field::Name => ("Your name", ""),
                    Field::HostPassword => ("Password", "Made for you"),
                    Field::Address => ("Address", "Choose to type it"),
                    Field::Password | Field::GamePassword => ("Password", "None"),
                };
                let text = self.text(*field, settings);
                (label, end_of(if text.is_empty() { empty } else { text }))
            }
            OnlineItem::Public => ("Who can join", if self.form.is_public { "Anyone" } else { "Invited" }.to_owned()),
            OnlineItem::Host => ("Start hosting", String::new()),
            OnlineItem::Join => ("Join", String::new()),
            OnlineItem::Game(game) => {
                let address = end_of(&one_line(&game.address, MAX_ADDRESS));
                (game.name.as_str(), format!("{address}   {}", if game.has_password { "Password" } else { "Public" }))
            }
            OnlineItem::Fact(label, value) => (*label, one_line(value, MAX_ADDRESS)),
            OnlineItem::Member(member, can_remove) => (member.name.as_str(), self.describe(member, *can_remove)),
            OnlineItem::Leave(label) => (*label, String::new()),
        };
        let is_adjustable = matches!(item, OnlineItem::Public);
        Caption { label: one_line(label, MAX_NAME), value, is_adjustable, is_conflict: false }
    }

    fn describe(&self, member: &Member, can_remove: bool) -> String {
        if self.removing == Some(member.number) {
            return "Choose again to remove".to_owned();
        }
        let link = if member.is_host { "Host".to_owned() } else { format!("{:.0} ms", member.round_trip * 1e3) };
        match (member.is_you, can_remove) {
            (true, _) => format!("You   {link}"),
            (_, true) => format!("{link}   Remove"),
            _ => link,
        }
    }
}
