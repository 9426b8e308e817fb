//! What the names of the kit's clips say about them. The mannequin decides which clips there are.

use crate::words::Words;

pub const GAITS: [&str; 3] = ["walk", "run", "crouch"];
/// Each 45° to the right of the one before.
pub const WAYS: [&str; 8] = ["f", "fr", "r", "br", "b", "bl", "l", "fl"];
pub const GUNS: [&str; 2] = ["rifle", "pistol"];
pub const GUN_ACTS: [&str; 4] = ["carry", "aim", "fire", "reload"];

/// What the hands hold in a clip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Held {
    Nothing,
    Rifle,
    Pistol,
    Blade,
}

impl Held {
    pub fn in_clip(name: &str) -> Self {
        let words = Words::of(name);
        let kinds = [("rifle shotgun", Self::Rifle), ("pistol", Self::Pistol), ("swing", Self::Blade)];
        kinds.into_iter().find(|(vocabulary, _)| words.has(vocabulary)).map_or(Self::Nothing, |(_, held)| held)
    }
}

/// Whether a layer plays it over whatever the legs are doing.
pub fn is_upper_body(name: &str) -> bool {
    name.split('_')
        .next()
        .is_some_and(|act| GUN_ACTS.contains(&act) || matches!(act, "swing" | "hit" | "use" | "haul" | "toss"))
}

/// For a gait's clip, the degrees to the left that it should travel.
pub fn heading(name: &str) -> Option<f32> {
    let (_, way) = name.split_once('_').filter(|(gait, _)| GAITS.contains(gait))?;
    WAYS.iter().position(|known| *known == way).map(|way| -45.0 * way as f32)
}
