use crate::prelude::*;

/// What a body remembers only for online play.
#[derive(Default)]
pub(super) struct Online {
    /// The collider of the moving thing that it stands on, or has jumped from.
    pub deck: Handle<Node>,
    /// Its place in that one's space. Physics moves a deck on before the next tick, and leaves its riders behind.
    pub on_deck: Vec3,
    /// Counts the times that it has been put somewhere.
    pub puts: u8,
    /// What a glide adds to the drawn place, in the last tick and in this one.
    pub glide: [Vec3; 2],
    /// For one that is shown: where the server's news last had it, and how far it is from there for a glide.
    pub aim: Option<Vec3>,
    pub offset: Vec3,
}
