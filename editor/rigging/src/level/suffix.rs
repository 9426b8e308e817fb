//! What a name says of its object: Godot's suffixes, Unreal's prefixes, Unity's levels of detail, and two suffixes of our own.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Suffix {
    Col,
    ConvCol,
    ColOnly,
    ConvColOnly,
    NoCol,
    Sensor,
    NoImp,
    Navmesh,
    OccOnly,
}

/// How each is written, and what the report says of it.
pub const SUFFIXES: [(Suffix, &str, &str); 9] = [
    (Suffix::Col, "col", "Drawn and solid"),
    (Suffix::ConvCol, "convcol", "Drawn, with a convex solid"),
    (Suffix::ColOnly, "colonly", "Solid but not drawn"),
    (Suffix::ConvColOnly, "convcolonly", "Convex solids that are not drawn"),
    (Suffix::NoCol, "nocol", "Drawn but not solid"),
    (Suffix::Sensor, "sensor", "Sensors, which are not drawn"),
    (Suffix::NoImp, "noimp", "Left out"),
    (Suffix::Navmesh, "navmesh", "Left out"),
    (Suffix::OccOnly, "occonly", "Left out"),
];
const HULL_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

/// The name without its suffix. A copy's number, such as Blender's `.001`, may follow the suffix, and is kept.
pub fn split(name: &str) -> (String, Option<Suffix>) {
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || "._ ".contains(letter));
    let found = stem.rsplit_once(['-', '_', '$']).and_then(|(start, word)| {
        let (suffix, ..) = SUFFIXES.iter().find(|(_, known, _)| word.eq_ignore_ascii_case(known))?;
        Some((format!("{start}{}", &name[stem.len()..]), Some(*suffix)))
    });
    found.unwrap_or((name.to_owned(), None))
}

fn without_number(name: &str, mark: char) -> &str {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    name.rsplit_once(mark).filter(|(_, end)| is_number(end)).map_or(name, |(start, _)| start)
}

/// If the name is that of one of Unreal's hulls, the names that its object may have, the likeliest first.
pub fn hull_owners(name: &str) -> Option<[String; 4]> {
    let (prefix, owner) = name.split_at_checked(4)?;
    HULL_PREFIXES.iter().find(|known| prefix.eq_ignore_ascii_case(known))?;
    let original = without_number(owner, '.');
    let (stem, copy) = (without_number(original, '_'), &owner[original.len()..]);
    Some([owner.to_owned(), format!("{stem}{copy}"), original.to_owned(), stem.to_owned()])
}

/// If the name is that of a coarse level of detail, as Unity writes them, the name of the finest.
pub fn finest_detail(name: &str) -> Option<String> {
    let original = without_number(name, '.');
    let (start, level) = original.rsplit_once("_LOD")?;
    level.parse::<u8>().is_ok_and(|level| level > 0).then(|| format!("{start}_LOD0{}", &name[original.len()..]))
}
