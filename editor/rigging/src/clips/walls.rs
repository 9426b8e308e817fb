//! Keeps a big head or belly out of the wall while the hands hold an edge or a ladder.
//!
//! In play the hands go to their hold, and short arms draw the body after them. So the clip is made with the hands
//! there already, and the body where it has room.

use crate::{
    clip::{ease, Clip},
    joint::Joint,
    pose::Pose,
    rig::Rig,
};
use glam::{Quat, Vec3};
use std::collections::BTreeMap;

/// These must agree with the game. An edge is this many heights above the feet and this many radii ahead.
const HANG_DEPTH: f32 = 1.05;
const STAND_OFF: f32 = 1.06;
/// A ladder's rungs are this many metres farther.
const RUNGS: f32 = 0.1;
/// The share of the mantle that rises to the edge.
const RISING: f32 = 0.7;
/// Metres that are left for the clip's sway.
const MARGIN: f32 = 0.02;
/// The degrees that the head may tip back by, and what one costs where moving the body a metre costs 1.
const TILTS: [f32; 5] = [0.0, 12.0, 24.0, 36.0, 48.0];
const TILT_COST: f32 = 0.003;
const BURIED_COST: f32 = 20.0;
/// The body is moved in this many steps, up to an arm's length.
const STEPS: usize = 24;

#[derive(Clone, Copy)]
struct Wall {
    ahead: f32,
    /// None for a ladder, which is held at any height.
    top: Option<f32>,
}

#[derive(Clone, Copy)]
struct Lean {
    shift: Vec3,
    degrees: f32,
}

impl Lean {
    fn apply(self, rig: &Rig, pose: &mut Pose, weight: f32) {
        pose.hips().position += self.shift * weight;
        if let Some(head) = rig.body.head.or(rig.body.neck) {
            pose.turn(rig, head, Quat::from_rotation_x(-self.degrees.to_radians() * weight));
        }
    }
}

impl Wall {
    /// Where the wrists are when the palms are on their hold.
    fn wrists(self, rig: &Rig, pose: &Pose) -> [Joint; 2] {
        [0, 1].map(|side| {
            let (palm, wrist) = (pose.place(rig, rig.palms[side]), pose.joint(rig, rig.body.arms[side].end));
            let hold = Vec3::new(palm.x, self.top.unwrap_or(palm.y), self.ahead);
            Joint { position: wrist.position + hold - palm, ..wrist }
        })
    }

    /// How far the deepest of some points is inside.
    fn depth(self, points: &[Vec3], shift: Vec3) -> f32 {
        let depth = |point: Vec3| (point.z - self.ahead).min(self.top.map_or(f32::INFINITY, |top| top - point.y));
        points.iter().map(|&point| depth(point + shift)).fold(f32::NEG_INFINITY, f32::max)
    }

    /// The least lean that clears the wall, and how deep the body still is. None if it needs none.
    fn find_room(self, rig: &Rig, pose: &Pose) -> Option<(Lean, f32)> {
        let (wrists, arms) = (self.wrists(rig, pose), rig.body.arms);
        let ways = [0, 1].map(|side| wrists[side].position - pose.place(rig, arms[side].upper));
        let spans = arms.map(|arm| pose.range(rig, arm));
        let drawn = |mut shift: Vec3| {
            for side in [0, 1, 0, 1] {
                shift = ways[side] - (ways[side] - shift).clamp_length_max(spans[side]);
            }
            shift
        };
        let outline = |degrees: f32| {
            let mut pose = pose.clone();
            Lean { shift: Vec3::ZERO, degrees }.apply(rig, &mut pose, 1.0);
            Vec::from_iter(rig.flesh.points(&pose.world(rig), &rig.trunk_and_head()))
        };
        let start = drawn(Vec3::ZERO);
        if self.depth(&outline(0.0), start) <= 0.0 {
            return None;
        }
        let steps = |count: usize| (0..=count).map(|step| step as f32 / STEPS as f32 * spans[0]);
        let mut choices = Vec::new();
        for degrees in TILTS {
            let points = outline(degrees);
            for up in steps(if self.top.is_some() { STEPS } else { 0 }) {
                let shifts = steps(STEPS).map(|back| drawn(start + Vec3::new(0.0, up, -back)));
                choices.extend(shifts.map(|shift| (Lean { shift, degrees }, self.depth(&points, shift))));
            }
        }
        let cost = |(lean, depth): &(Lean, f32)| {
            lean.shift.distance(start) + TILT_COST * lean.degrees + BURIED_COST * (depth + MARGIN).max(0.0)
        };
        choices.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    fn clear(self, rig: &Rig, clip: &mut Clip) -> Option<(Lean, f32)> {
        let (lean, depth) = self.find_room(rig, &clip.frames[0])?;
        for pose in &mut clip.frames {
            let wrists = self.wrists(rig, pose);
            lean.apply(rig, pose, 1.0);
            for (arm, wrist) in rig.body.arms.into_iter().zip(wrists) {
                pose.reach(rig, arm, wrist, pose.pole(rig, arm, Vec3::NEG_Y));
            }
        }
        clip.origin += ", leaning back from the wall";
        Some((lean, depth))
    }
}

/// The capsule is the one in play, where the rig is `size` times as large. Returns notes of what is still in the wall.
pub fn fit(rig: &Rig, (height, radius): (f32, f32), size: f32, clips: &mut BTreeMap<String, Clip>) -> Vec<String> {
    let edge = Wall { ahead: STAND_OFF * radius / size, top: Some(HANG_DEPTH * height / size) };
    let ladder = Wall { ahead: edge.ahead + RUNGS / size, top: None };
    let mut notes = Vec::new();
    for (name, wall) in [("hang", edge), ("ladder", ladder)] {
        let Some((lean, depth)) = clips.get_mut(name).and_then(|clip| wall.clear(rig, clip)) else { continue };
        if depth > MARGIN {
            let centimetres = depth * size * 100.0;
            notes.push(format!(
                "In {name}, its arms are too short to keep it clear of the wall, by {centimetres:.0} cm."
            ));
        }
        // A mantle starts from the hang.
        if let Some(Clip { frames, .. }) = clips.get_mut("mantle").filter(|_| wall.top.is_some()) {
            let last = (frames.len() - 1) as f32;
            for (frame, pose) in frames.iter_mut().enumerate() {
                lean.apply(rig, pose, 1.0 - ease(frame as f32 / last / RISING));
            }
        }
    }
    notes
}
