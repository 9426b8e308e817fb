use crate::{
    input::{Seats, MAX_SEATS},
    prelude::*,
};

/// Each seat's speaker and text, for this tick.
#[derive(Default)]
pub(crate) struct Subtitles(pub [Option<[String; 2]>; MAX_SEATS]);

impl SceneState for Subtitles {
    const SYSTEMS: &'static [System] = &[(Stage::Prepare, |tick| *tick.store.get_mut() = Self::default())];
}

impl Tick<'_> {
    /// Shows a line of talk, as keys or plain words, for this tick, if the player is at this screen. It shows while input is held too.
    pub fn show_subtitle(&mut self, player: Handle<Node>, speaker: &str, text: &str) {
        if let Some(seat) = self.store.get_mut::<Seats>().of(&self.scene.graph, player) {
            self.store.get_mut::<Subtitles>().0[seat] = Some([speaker.to_owned(), text.to_owned()]);
        }
    }
}
