use crate::prelude::*;

/// What a character is doing with its body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stance {
    #[default]
    Standing,
    /// Really moving: pushing against a wall is standing.
    Walking,
    Running,
    Crouching,
    Sliding,
    Rolling,
    Airborne,
    Flying,
    /// On a ladder or an edge.
    Climbing,
    Swimming,
}

impl Stance {
    /// Whether it can hold a weapon.
    pub fn has_free_hands(self) -> bool {
        !matches!(self, Self::Climbing | Self::Swimming)
    }
}
