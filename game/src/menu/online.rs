//! The pages for online play, and what they ask of the [`Session`].

use super::page::{end_of, Page, Press, Row, Wish};
use crate::{
    input::{one_line, Settings},
    language::Phrase,
    prelude::*,
    session::{Listing, Member, Request, Session, Status, MAX_NAME},
    world::SceneChange,
};

pub(super) const ONLINE: &str = "menu-online";
pub(super) const HOST: &str = "online-host";
pub(super) const JOIN: &str = "online-join";

/// A browser can neither be joined nor look for games.
const CAN_LISTEN: bool = cfg!(not(target_arch = "wasm32"));
const MAX_ADDRESS: usize = 200;
const MAX_PASSWORD: usize = 64;
const MAX_GAMES: usize = 32;
const ADDRESS: &str = "online-address";
const PASSWORD: &str = "online-password";

/// What has been entered. It is kept for another try, but never written to a file.
#[derive(Clone, Default)]
pub(super) struct Form {
    host_password: String,
    is_public: bool,
    address: String,
    password: String,
    /// The password that is being typed is a listed game's, which is then joined.
    joins_once_typed: bool,
    /// A title scene is nothing to play in, so this waits for the first level.
    waiting: Option<Request>,
    /// Whether the pause menu should open at the page that has the address and the password.
    pub has_news: bool,
}

impl SceneState for Form {
    const SYSTEMS: &'static [System] = &[(Stage::Input, |tick| {
        if tick.store.get_mut::<Self>().waiting.is_none() || SceneChange::is_under_way(tick) {
            return;
        }
        // With no player, the level did not open.
        let waiting = tick.store.get_mut::<Self>().waiting.take();
        if let Some(waiting) = waiting.filter(|_| tick.local_players().next().is_some()) {
            request(tick, waiting);
            tick.store.get_mut::<Self>().has_news = true;
        }
    })];

    fn outlives_scene(&mut self) -> bool {
        true
    }
}

fn status(tick: &Tick) -> Status {
    tick.store.get().map(|session: &Session| session.status.clone()).unwrap_or_default()
}

pub(super) fn is_offered(tick: &Tick) -> bool {
    status(tick) != Status::Unavailable && tick.seat() == 0
}

pub(super) fn is_client(tick: &Tick) -> bool {
    matches!(status(tick), Status::Joining { .. } | Status::Joined { .. })
}

fn request(tick: &mut Tick, request: Request) {
    let requests = &mut tick.store.get_mut::<Session>().requests;
    if !requests.contains(&request) {
        requests.push(request);
    }
}

/// A row whose value has come from a person or the network, and so is not translated.
fn add_fact(page: &mut Page, label: &str, value: &str) {
    page.add(Row { value: end_of(&one_line(value, MAX_ADDRESS)), ..page.row_of(label, "") });
}

fn add_member(page: &mut Page, tick: &mut Tick, member: &Member, is_hosting: bool) {
    let name = one_line(&member.name, MAX_NAME);
    let link =
        if member.is_host { tick.translate("online-is-host") } else { format!("{:.0} ms", member.round_trip * 1e3) };
    let can_remove = is_hosting && !member.is_you;
    let value = match (member.is_you, can_remove) {
        (true, _) => tick.translate(Phrase::new("online-you").with_text("link", link)),
        (_, true) => tick.translate(Phrase::new("online-removable").with_text("link", link)),
        _ => link,
    };
    match page.add(Row { label: name.clone(), value, ..Default::default() }).filter(|_| can_remove) {
        Some(Press::Choose) => {
            page.wish = Some(Wish::Ask(tick.translate(Phrase::new("online-remove-question").with_text("name", name))));
        }
        Some(Press::Confirm) => request(tick, Request::Remove(member.number)),
        _ => {}
    }
}

pub(super) fn online(page: &mut Page, settings: &mut Settings, tick: &mut Tick) {
    let session = tick.store.get_mut::<Session>();
    let (status, members, link) = (session.status.clone(), session.members.clone(), session.link);
    match &status {
        Status::Unavailable => return page.wish = Some(Wish::Leave),
        Status::Offline => {
            let mut name = settings.player_name.clone();
            if page.text("online-name", &mut name, MAX_NAME, "") && !name.is_empty() {
                settings.player_name = name;
            }
            // The name that nobody has chosen is a word like any other.
            if let Some(row) = page.rows.last_mut().filter(|row| row.value == Settings::default().player_name) {
                row.value = page.language.text(&row.value);
            }
            if CAN_LISTEN {
                page.link(HOST);
            }
            return page.link(JOIN);
        }
        Status::Joining { address } => add_fact(page, "online-joining", address),
        Status::Joined { address } => add_fact(page, ADDRESS, address),
        Status::Hosting { address, password } => {
            add_fact(page, ADDRESS, address);
            add_fact(page, PASSWORD, &password.clone().unwrap_or_else(|| tick.translate("online-open-to-all")));
        }
    }
    let (is_hosting, is_in) = (matches!(status, Status::Hosting { .. }), !matches!(status, Status::Joining { .. }));
    if is_in {
        let quality = Phrase::new("online-link").with_number("milliseconds", (link.round_trip * 1e3).round());
        page.row("online-connection", quality.with_number("percent", (link.loss * 100.0).round()));
    }
    if page.button(if is_hosting { "online-stop-hosting" } else { "online-leave" }) {
        request(tick, Request::Leave);
    }
    for member in members.iter().filter(|_| is_in) {
        add_member(page, tick, member, is_hosting);
    }
}

pub(super) fn host(page: &mut Page, settings: &mut Settings, tick: &mut Tick) {
    if status(tick) != Status::Offline {
        page.wish = Some(Wish::Leave);
        return;
    }
    let form = tick.store.get_mut::<Form>();
    let begins = page.button("online-start-hosting");
    page.choice("online-who", &mut form.is_public, &[(false, "online-invited"), (true, "online-anyone")]);
    if !form.is_public {
        page.text(PASSWORD, &mut form.host_password, MAX_PASSWORD, "online-made-for-you");
    }
    if begins {
        let password = if form.is_public { String::new() } else { form.host_password.clone() };
        let name = settings.player_name.clone();
        let hosting = Request::Host { name, address: String::new(), password, is_public: form.is_public };
        match page.contents.first_level {
            Some(level) => {
                form.waiting = Some(hosting);
                tick.load_scene(level);
            }
            None => request(tick, hosting),
        }
    }
}

/// Returns whether it is to be joined now.
fn add_game(page: &mut Page, form: &mut Form, game: &Listing) -> bool {
    let address = one_line(&game.address, MAX_ADDRESS);
    let entry = page.language.text(if game.has_password { PASSWORD } else { "online-public" });
    let (label, value) = (one_line(&game.name, MAX_NAME), format!("{}   {entry}", end_of(&address)));
    if page.add(Row { label, value, ..Default::default() }) != Some(Press::Choose) {
        return false;
    }
    // One game's password is not offered to another.
    if form.address != game.address || !game.has_password {
        (form.address, form.password) = (address, String::new());
    }
    if game.has_password {
        form.joins_once_typed = true;
        page.begin_typing(PASSWORD);
    }
    !game.has_password
}

pub(super) fn join(page: &mut Page, settings: &mut Settings, tick: &mut Tick) {
    if status(tick) != Status::Offline {
        // In a level, the HUD's cover takes over. An address that is refused at once leaves the page open.
        page.wish = Some(if is_client(tick) && !page.is_on_title() { Wish::Close } else { Wish::Leave });
        return;
    }
    let (games, form) = (tick.store.get_mut::<Session>().games.clone(), tick.store.get_mut::<Form>());
    form.joins_once_typed &= page.editing.is_some();
    page.text(ADDRESS, &mut form.address, MAX_ADDRESS, "online-type-it");
    let mut joins = page.text(PASSWORD, &mut form.password, MAX_PASSWORD, "online-none") && form.joins_once_typed;
    if page.button("online-join-now") {
        joins = !form.address.is_empty();
        if !joins {
            page.begin_typing(ADDRESS);
        }
    }
    // The games come last, so that one that turns up moves no other row.
    if CAN_LISTEN {
        page.row("online-nearby", if games.is_empty() { "online-looking" } else { "" });
        for game in games.iter().take(MAX_GAMES) {
            joins |= add_game(page, form, game);
        }
    }
    let (address, password) = (form.address.clone(), form.password.clone());
    if joins {
        request(tick, Request::Join { name: settings.player_name.clone(), address, password });
    }
    if CAN_LISTEN {
        request(tick, Request::Browse);
    }
}
