//! What a server tells its clients to show: events, sounds, notices and effects.

use super::kinds::Event;
use crate::{
    input::Rumble,
    language::Phrase,
    prelude::*,
    tick::{Role, Side},
};
use fyrox::core::uuid::Uuid;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Cue {
    Event(Event),
    Sound {
        sound: Uuid,
        position: Vec3,
        gain: f32,
    },
    Effect {
        prefab: Uuid,
        position: Vec3,
    },
    Notice(Phrase),
    /// The view is turned to this yaw and pitch.
    Turn(Vec2),
    /// The screen darkens for so many seconds, and clears again.
    Fade(f32),
    Rumble(Rumble),
}

pub(crate) struct Raised {
    pub cue: Cue,
    /// The one player that it is for, if it is not for all.
    pub only_for: Option<Handle<Node>>,
    /// The player whose client has made it by itself.
    pub predicted_by: Option<Handle<Node>>,
}

/// Those that have yet to be sent.
#[derive(Default)]
pub(crate) struct Cues(pub Vec<Raised>);

impl SceneState for Cues {}

impl Tick<'_> {
    /// On a server, passes on what a stage of play shows. Clients run the other stages for themselves.
    pub(crate) fn relay(&self, only_for: Option<Handle<Node>>, cue: impl FnOnce() -> Cue) {
        let is_heard = |role: &&Role| role.side == Side::Server && !role.is_quiet && self.stage.is_simulation();
        if let Some(role) = self.store.get().filter(is_heard) {
            let raised = Raised { cue: cue(), only_for, predicted_by: role.predictor_of(&self.scene.graph, self.node) };
            self.defer(|tick| tick.store.get_mut::<Cues>().0.push(raised));
        }
    }

    /// On a server, sends a player's client something that it cannot predict.
    pub(crate) fn tell(&mut self, player: Handle<Node>, cue: Cue) {
        if self.side() == Side::Server && !self.is_replaying() {
            self.store.get_mut::<Cues>().0.push(Raised { cue, only_for: Some(player), predicted_by: None });
        }
    }
}
