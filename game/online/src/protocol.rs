//! What a server and a client say to each other, as postcard's bytes.

use serde::{de::DeserializeOwned, Deserialize, Serialize, Serializer};
use surefoot::{
    input::GameInfo,
    replica::{Catalog, SharedStates},
    state::Id,
};
use surefoot_transport::Game;

/// Raise it with any change to what is sent.
const VERSION: u32 = 1;

/// The seconds between two snapshots.
pub(crate) const SNAPSHOT_INTERVAL: f32 = 0.05;
/// How long a player who has dropped keeps its character, in seconds.
pub(crate) const AWAY_TIME: f32 = 60.0;

/// No game lasts so many ticks.
pub(crate) const LAST_TICK: u64 = 1 << 40;

/// So many whole ticks of `dt` make about this many seconds, and at least one.
pub(crate) fn ticks_in(seconds: f32, dt: f32) -> u64 {
    ((seconds / dt).round() as u64).max(1)
}

/// By how many ticks a command should come early on a steady link, so that a copy of one that is lost is still in time.
pub(crate) fn margin(dt: f32) -> f32 {
    (0.04 / dt).max(2.5)
}

/// What two copies of a game must share to play together. A level's files are compared as it is loaded.
pub fn identity(game: &GameInfo, catalog: &Catalog) -> Game {
    let version = format!("{}.{VERSION}", env!("CARGO_PKG_VERSION"));
    Game { id: game.name().to_owned(), version, data: catalog.checksum() }
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(message, Vec::with_capacity(256)).unwrap_or_default()
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    surefoot::state::decode(bytes)
}

/// Serde would write a byte at a time.
fn in_one_piece<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(bytes)
}

/// From a client, reliably.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The name of a prefab in `data/prefabs` to play as, if it has a wish.
    Hello {
        rig: Option<String>,
    },
    Loaded {
        level: u8,
    },
    Say(String),
}

/// From a client, about 30 times a second.
#[derive(Default, Serialize, Deserialize)]
pub struct Input {
    /// Counts the levels, so that nothing of one is taken for the next.
    pub level: u8,
    /// That of the last of the commands.
    pub tick: u64,
    pub commands: Vec<u8>,
    /// How far behind that tick it showed the others, in quarters of a tick.
    pub lag: u8,
    /// The newest snapshot that it has, and a bit for each of the eight before.
    pub received: u16,
    pub received_before: u8,
    /// The number of the last correction that it has taken up.
    pub corrected: u8,
    /// Checks of its character after that tick, now and then.
    pub checks: Vec<u8>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub number: u32,
    pub name: String,
    pub character: Id,
    pub is_host: bool,
}

/// Some nodes at one tick.
#[derive(Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub level: u8,
    pub number: u16,
    pub tick: u64,
    /// The newest command's tick, counted from this one, and by how many ticks it came early.
    pub earliness: Option<(i32, i32)>,
    /// Those that may be lost.
    pub cues: Vec<Vec<u8>>,
    /// For each node: its number; twice the ticks back to its baseline, plus 1 if its length has changed, or else 0 and
    /// its id; and the difference of its view from that.
    #[serde(serialize_with = "in_one_piece")]
    pub updates: Vec<u8>,
}

/// What happens at a tick, and must not be lost.
#[derive(Serialize, Deserialize)]
pub enum Happening {
    /// The bytes of a `Change`.
    Change(Vec<u8>),
    Cue(Vec<u8>),
    /// The client now steers this character.
    Control(Id),
}

/// From a server. A snapshot and a correction are sent unreliably, unless they are too large.
#[derive(Serialize, Deserialize)]
pub enum Message {
    Snapshot(Snapshot),
    /// The bytes are a `Correction` after that tick, with their zeros packed away.
    Correction {
        level: u8,
        number: u8,
        tick: u64,
        bytes: Vec<u8>,
    },
    Level {
        level: u8,
        step: f32,
        you: u32,
        character: Id,
        bytes: Vec<u8>,
    },
    /// Play begins. With a tick, it has begun already.
    Go(Option<u64>),
    Happenings {
        tick: u64,
        happenings: Vec<Happening>,
    },
    /// A cue about the client's own character, which waits for nothing.
    Cue(Vec<u8>),
    States(SharedStates),
    Members(Vec<Member>),
    /// Of each member, in steps of 4 ms.
    RoundTrips(Vec<u8>),
    Chat {
        name: String,
        text: String,
        is_news: bool,
    },
}
