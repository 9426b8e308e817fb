/// The prefabs in `data/prefabs` that can be played as.
pub const STYLES: [&str; 7] =
    ["shooter", "explorer", "adventurer", "first_person", "side_scroller", "climber", "duelist"];
/// Those that `editor rig` can make an enemy of.
pub const ENEMIES: [&str; 3] = ["zombie", "soldier", "swordsman"];

pub fn prefab_of(style: &str) -> String {
    format!("data/prefabs/{style}.rgs")
}

/// The model whose clips a style plays, if that is not the mannequin.
pub fn clips_of(style: &str) -> Option<&'static str> {
    (style == "zombie").then_some("data/models/zombie.glb")
}
