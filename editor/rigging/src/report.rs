//! Tells the user what was matched and what stands in.

use crate::{cast::Cast, clip::Clip, clips::Library};
use glam::Vec3;

/// Fewer metres would be written as none.
const MIN_DISTANCE: f32 = 0.05;

/// Where a clip came from, and the farthest that it gets on a model of some `size`.
fn describe(clip: &Clip, size: f32) -> String {
    let farthest = |measure: fn(&Vec3) -> f32| clip.travel.iter().map(measure).fold(0.0, f32::max) * size;
    let ways = [("travels", farthest(|place| place.with_y(0.0).length())), ("rises", farthest(|place| place.y))];
    let ways = ways.into_iter().filter(|(_, metres)| *metres >= MIN_DISTANCE);
    ways.fold(clip.origin.clone(), |text, (verb, metres)| format!("{text}, {verb} {metres:.1} m"))
}

pub fn write(cast: &Cast, library: &Library, lost: Vec<String>) -> String {
    let (rig, (height, radius)) = (&cast.model.rig, library.capsule);
    let row = |name: &str, value: &str| format!("  {name:<16} {value}");
    let mut lines = vec!["Bones".to_owned()];
    lines.extend(rig.body.roles().map(|(role, bone)| row(&role, bone.map_or("none", |bone| &rig.bones[bone].name))));
    lines.push("Clips".to_owned());
    lines.extend(library.entries.iter().map(|(name, clip)| row(name, &describe(clip, cast.model.placement.size))));
    lines.push(format!("Capsule\n  {height:.2} m high, {radius:.2} m in radius"));

    let mut notes = [cast.model.source.notes.clone(), library.notes.clone(), lost].concat();
    let unused = (0..cast.offers.len()).filter(|offer| !library.used.contains(offer));
    let unused: Vec<_> = unused.map(|offer| cast.offers[offer].name.as_str()).collect();
    if !unused.is_empty() {
        notes.push(format!("Clips left out (`keep_clips` keeps them): {}", unused.join(", ")));
    }
    if !notes.is_empty() {
        lines.push("Notes".to_owned());
        lines.extend(notes.iter().map(|note| format!("  {note}")));
    }
    // Names come from the file, and must not steer the terminal.
    lines.join("\n").replace(|letter: char| letter.is_control() && letter != '\n', " ") + "\n"
}
