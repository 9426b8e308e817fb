/// The prefabs in `data/prefabs` that can be played as.
pub const STYLES: [&str; 6] = ["shooter", "explorer", "adventurer", "first_person", "side_scroller", "climber"];
/// Those that `editor rig` can make an enemy of.
pub const ENEMIES: [&str; 2] = ["zombie", "soldier"];

pub fn prefab_of(style: &str) -> String {
    format!("data/prefabs/{style}.rgs")
}

/// The model whose clips a style plays, if that is not the mannequin.
pub fn clips_of(style: &str) -> Option<&'static str> {
    (style == "zombie").then_some("data/models/zombie.glb")
}
