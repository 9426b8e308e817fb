//! What the menu and the HUD know of online play, and what they ask of it. It holds no connection: the plugin of the
//! `surefoot-online` crate takes the requests, and fills in the rest.

use crate::prelude::*;
use std::collections::VecDeque;

/// The most letters in a player's name, and in a line of chat.
pub const MAX_NAME: usize = 20;
pub const MAX_CHAT: usize = 120;

/// How this copy of the game stands to others.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Status {
    /// The executor has no online plugin.
    #[default]
    Unavailable,
    Offline,
    /// `address` is where others on the local network join. A public game has no password.
    Hosting {
        address: String,
        password: Option<String>,
    },
    /// It is connecting, or connecting again, or loading the host's level.
    Joining {
        address: String,
    },
    Joined {
        address: String,
    },
}

/// Something for the online plugin to do.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Opens this game to others, on `[ADDRESS:]PORT` or else on the usual port. Unless it is public, an empty password
    /// has one made.
    Host {
        name: String,
        address: String,
        password: String,
        is_public: bool,
    },
    Join {
        name: String,
        address: String,
        password: String,
    },
    /// Stops hosting, or leaves the host's game.
    Leave,
    Say(String),
    /// As the host, removes the member of this number.
    Remove(u32),
    /// Looks for games on the local network. Ask in every tick while the list is wanted.
    Browse,
}

/// Someone in the game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Member {
    pub number: u32,
    pub name: String,
    /// None while it has none in this scene.
    pub character: Handle<Node>,
    /// In seconds.
    pub round_trip: f32,
    pub is_host: bool,
    pub is_you: bool,
}

/// A game on the local network.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    pub name: String,
    pub address: String,
    pub has_password: bool,
}

/// What someone has said, or news of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChatLine {
    pub name: String,
    pub text: String,
    /// Whether `text` is the key of a line of the game's own, such as that someone of this name has joined.
    pub is_news: bool,
    /// Seconds since it came.
    pub age: f32,
}

/// A client's connection, or all of a host's together.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinkQuality {
    /// In seconds.
    pub round_trip: f32,
    /// From 0 to 1.
    pub loss: f32,
    /// In bytes a second.
    pub received: f32,
    pub sent: f32,
    /// How often the server has corrected this client's character, and by how many metres the last time.
    pub corrections: u32,
    pub last_correction: f32,
}

/// Online play as a scene sees it. Get it from the store.
#[derive(Default)]
#[non_exhaustive]
pub struct Session {
    pub status: Status,
    /// Why the last request failed or the last game ended, in words for the player.
    pub problem: Option<String>,
    /// Whether the level stands still until everyone has loaded it.
    pub is_waiting: bool,
    /// In the order in which they joined.
    pub members: Vec<Member>,
    pub games: Vec<Listing>,
    /// The last few lines, oldest first.
    pub chat: VecDeque<ChatLine>,
    pub link: LinkQuality,
    pub requests: Vec<Request>,
}

impl SceneState for Session {
    fn outlives_scene(&mut self) -> bool {
        true
    }
}

impl Session {
    pub fn is_online(&self) -> bool {
        !matches!(self.status, Status::Unavailable | Status::Offline)
    }
}

/// A line of the scoreboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
pub struct Score {
    pub character: Handle<Node>,
    pub kills: u32,
    pub deaths: u32,
}

/// What the scoreboard shows beside the members' names. A script that keeps score fills it in `Stage::Hud`.
#[derive(Default)]
pub struct Scores(pub Vec<Score>);

impl SceneState for Scores {}
