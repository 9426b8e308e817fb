//! Why a client goes, and telling it so.

use crate::sockets::{Route, Sockets};
use std::{collections::VecDeque, time::Duration};

const MAX_GOODBYES: usize = 512;
/// Nothing answers a goodbye, so it is sent this often.
pub const GOODBYE_COPIES: u32 = 8;
const GOODBYE_INTERVAL: Duration = Duration::from_millis(250);

/// Why a client goes.
#[derive(Clone, Copy)]
pub enum Departure<'a> {
    /// By its own wish, so it needs no goodbye.
    Left,
    /// It may as well join again.
    Lost(&'a str),
    Removed(&'a str),
}

impl Departure<'_> {
    pub const MALFORMED: Self = Self::Removed("sent something unreadable");
}

struct Goodbye {
    route: Route,
    datagram: Vec<u8>,
    copies_left: u32,
    due: Duration,
}

/// Goodbyes that are still being repeated.
#[derive(Default)]
pub struct Goodbyes(VecDeque<Goodbye>);

impl Goodbyes {
    pub fn add(&mut self, route: Route, datagram: Vec<u8>, now: Duration, sockets: &mut Sockets) {
        sockets.send(route, &datagram);
        if self.0.len() < MAX_GOODBYES {
            self.0.push_back(Goodbye { route, datagram, copies_left: GOODBYE_COPIES - 1, due: now + GOODBYE_INTERVAL });
        } else {
            sockets.close(route);
        }
    }

    /// Sends those that are due. After the last copy it closes the route, unless a new client has it by then.
    pub fn repeat(&mut self, now: Duration, sockets: &mut Sockets, in_use: impl Fn(&Route) -> bool) {
        self.0.retain_mut(|goodbye| {
            if now >= goodbye.due {
                sockets.send(goodbye.route, &goodbye.datagram);
                goodbye.due = now + GOODBYE_INTERVAL;
                goodbye.copies_left -= 1;
            }
            if goodbye.copies_left == 0 && !in_use(&goodbye.route) {
                sockets.close(goodbye.route);
            }
            goodbye.copies_left > 0
        });
    }
}
