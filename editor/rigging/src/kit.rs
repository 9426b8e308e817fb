//! What the names of the kit's clips say about them. The mannequin decides which clips there are.

use crate::words::Words;

/// The node whose track has a clip's travel.
pub const ROOT_MOTION: &str = "RootMotion";
/// The last is for circling with a sword.
pub const GAITS: [&str; 4] = ["walk", "run", "crouch", "strafe"];
/// Each 45° to the right of the one before.
pub const WAYS: [&str; 8] = ["f", "fr", "r", "br", "b", "bl", "l", "fl"];
pub const GUNS: [&str; 2] = ["rifle", "pistol"];
pub const GUN_ACTS: [&str; 4] = ["carry", "aim", "fire", "reload"];
/// The blows of a combo, in order.
pub const COMBO: [&str; 3] = ["slash_1", "slash_2", "slash_3"];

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
        let kinds = [("rifle shotgun", Self::Rifle), ("pistol", Self::Pistol), ("swing slash sword", Self::Blade)];
        let otherwise = if is_fencing(name) { Self::Blade } else { Self::Nothing };
        kinds.into_iter().find(|(vocabulary, _)| words.has(vocabulary)).map_or(otherwise, |(_, held)| held)
    }
}

/// The first word of a name.
fn act(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

/// Whether it shows a sword fight between blows.
pub fn is_fencing(name: &str) -> bool {
    matches!(name, "carry_sword" | "guard" | "guard_hit" | "parry" | "stagger") || is_strafe(name)
}

pub fn is_strafe(name: &str) -> bool {
    name.strip_prefix("strafe_").is_some_and(|way| way == "idle" || WAYS.contains(&way))
}

/// Whether it is an attack with the whole body.
pub fn is_slash(name: &str) -> bool {
    act(name) == "slash"
}

pub fn is_blow(name: &str) -> bool {
    is_slash(name) || act(name) == "swing"
}

/// Whether the game moves the capsule as far as the clip goes.
pub fn travels(name: &str) -> bool {
    is_slash(name) || name == "stagger"
}

/// Whether a layer plays it over whatever the legs are doing.
pub fn is_upper_body(name: &str) -> bool {
    GUN_ACTS.contains(&act(name)) || matches!(act(name), "swing" | "guard" | "parry" | "hit" | "use" | "haul" | "toss")
}

/// For a gait's clip, the degrees to the left that it should travel.
pub fn heading(name: &str) -> Option<f32> {
    let (_, way) = name.split_once('_').filter(|(gait, _)| GAITS.contains(gait))?;
    WAYS.iter().position(|known| *known == way).map(|way| -45.0 * way as f32)
}
