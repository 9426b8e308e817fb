use crate::{
    event::Cue,
    input::{Rumble, Seats},
    prelude::*,
};

const MAX_SECONDS: f32 = 5.0;

impl Tick<'_> {
    /// Shakes a player's gamepad, with a strength from 0 to 1, for up to five seconds. Online it reaches that
    /// player's machine. A player who has turned rumble off, or is not using the pad, feels nothing.
    pub fn rumble(&mut self, player: Handle<Node>, strength: f32, seconds: f32) {
        if !(strength > 0.0 && seconds > 0.0) {
            return;
        }
        let rumble = Rumble { strength: strength.min(1.0), seconds: seconds.min(MAX_SECONDS) };
        match self.store.get_mut::<Seats>().of(&self.scene.graph, player) {
            Some(seat) => self.defer(move |tick| tick.store.get_mut::<Seats>().rumble(seat, rumble)),
            None if self.is_remote(player) => self.relay(Some(player), || Cue::Rumble(rumble)),
            None => {}
        }
    }
}
