use crate::{
    event::Cue,
    input::{Seats, MAX_SEATS},
    language::Phrase,
    prelude::*,
};

/// How long a notice shows, in seconds.
const NOTICE_TIME: f32 = 2.5;

/// A few words for a player.
#[derive(Clone, Default)]
pub(crate) struct Notice {
    pub text: Phrase,
    pub time_left: f32,
}

/// Each seat's.
#[derive(Default)]
pub(crate) struct Notices(pub [Notice; MAX_SEATS]);

impl Notices {
    /// With no seat, all see it.
    pub fn show(&mut self, seat: Option<usize>, text: &Phrase) {
        let shown = self
            .0
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| !text.is_empty() && seat.is_none_or(|seat| seat == *index));
        shown.for_each(|(_, notice)| *notice = Notice { text: text.clone(), time_left: NOTICE_TIME });
    }
}

impl SceneState for Notices {
    const SYSTEMS: &'static [System] = &[(Stage::Prepare, |tick| {
        tick.store.get_mut::<Self>().0.iter_mut().for_each(|notice| notice.time_left -= tick.dt)
    })];
}

impl Tick<'_> {
    /// Shows a key, plain words or a [`Phrase`] on the HUD for a moment: to the player that the running script is part of, or else to all.
    pub fn show_notice(&mut self, text: impl Into<Phrase>) {
        self.show_notice_to(self.node, text);
    }

    /// Shows a few words to one player.
    pub fn show_notice_to(&mut self, player: Handle<Node>, text: impl Into<Phrase>) {
        let seat = self.store.get_mut::<Seats>().of(&self.scene.graph, player);
        let (text, graph): (Phrase, _) = (text.into(), &self.scene.graph);
        let is_remote = self.is_remote(player);
        if seat.is_none() && !text.is_empty() {
            let guest = self.players().find(|guest| graph.is_within(player, *guest));
            self.relay(guest, || Cue::Notice(text.clone()));
        }
        if !is_remote {
            self.defer(move |tick| tick.store.get_mut::<Notices>().show(seat, &text));
        }
    }
}
