/// The prefabs in `data/prefabs` that can be played as.
pub const STYLES: [&str; 6] = ["shooter", "explorer", "adventurer", "first_person", "side_scroller", "climber"];

pub fn prefab_of(style: &str) -> String {
    format!("data/prefabs/{style}.rgs")
}
