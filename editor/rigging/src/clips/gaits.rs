//! Fits the user's walks and runs to the animator, which measures their strides.

use crate::{
    body::{LEFT, RIGHT},
    clip::Clip,
    joint::{yaw, Joint},
    pose::Pose,
    rig::Rig,
};
use glam::Vec3;
use surefoot_kinematics::Stride;

/// The hips take this share of a turn, and the feet's paths the rest.
const HIPS_SHARE: f32 = 0.65;
/// A clip that misses its direction by fewer degrees is left as it is, and one that misses by more goes elsewhere.
const NEAR_ENOUGH: f32 = 8.0;
const ASTRAY: f32 = 80.0;
/// Less ground than this in a cycle, in legs' lengths, is no walk.
const MIN_TRAVEL: f32 = 0.3;
/// A longer clip, in seconds, is not one cycle of a walk.
const MAX_CYCLE_TIME: f32 = 2.5;
/// How high a foot is lifted that would otherwise swing ahead along the ground, in metres.
const LIFT: f32 = 0.09;

fn path(rig: &Rig, clip: &Clip, side: usize) -> Vec<Vec3> {
    clip.frames.iter().map(|pose| pose.place(rig, rig.body.legs[side].end)).collect()
}

/// The ground covered in a cycle, as the animator will measure it.
fn travel(rig: &Rig, clip: &Clip) -> Vec3 {
    let ankles = |pose: Pose| rig.body.legs.map(|leg| pose.place(rig, leg.end).into());
    Stride::measure(|share| ankles(clip.at(share))).travel.into()
}

/// The degrees that it must be turned by to travel along a heading. None if it does not stride that way.
fn miss(rig: &Rig, clip: &Clip, heading: f32) -> Option<f32> {
    let travel = yaw(-heading) * travel(rig, clip);
    let degrees = -travel.x.atan2(travel.z).to_degrees();
    (travel.length() > MIN_TRAVEL * rig.leg_length() && degrees.abs() < ASTRAY).then_some(degrees)
}

fn turned(rig: &Rig, clip: Clip, degrees: f32) -> Clip {
    let (hips, rest) = (yaw(degrees * HIPS_SHARE), yaw(degrees * (1.0 - HIPS_SHARE)));
    let centres = [LEFT, RIGHT].map(|side| path(rig, &clip, side).iter().sum::<Vec3>() / clip.frames.len() as f32);
    clip.changed(|pose| {
        let feet = rig.body.legs.map(|leg| pose.joint(rig, leg.end));
        pose.turn(rig, 0, hips);
        for bone in [rig.body.spine, rig.body.chest] {
            pose.turn(rig, bone, yaw(-degrees * HIPS_SHARE / 2.0));
        }
        for ((leg, foot), centre) in rig.body.legs.into_iter().zip(feet).zip(centres) {
            let position = hips * (centre + rest * (foot.position - centre));
            pose.step(rig, leg, Joint { position, rotation: hips * foot.rotation });
        }
    })
}

/// Legs that only swing to and fro are as low going one way as the other, so nothing tells when they bear weight.
fn lifted(rig: &Rig, mut clip: Clip, heading: f32) -> Clip {
    for (side, leg) in rig.body.legs.into_iter().enumerate() {
        let (path, last) = (path(rig, &clip, side), clip.frames.len() - 1);
        let pace =
            |frame: usize| (path[(frame + 1) % last] - path[(frame + last - 1) % last]).dot(yaw(heading) * Vec3::Z);
        let fastest = (0..last).map(pace).fold(f32::EPSILON, f32::max);
        for (frame, pose) in clip.frames.iter_mut().enumerate() {
            let lift = Joint::at(Vec3::Y * LIFT * (pace(frame).max(0.0) / fastest).sqrt());
            pose.step(rig, leg, lift * pose.joint(rig, leg.end));
        }
    }
    clip
}

/// Whether a clip whose name tells nothing loops and strides ahead.
pub fn is_walk(rig: &Rig, clip: &Clip) -> bool {
    let (clip, leg) = (&clip.clone().in_place(), rig.leg_length());
    let loops = |side: usize| {
        let path = path(rig, clip, side);
        path[0].distance(path[path.len() - 1]) < 0.2 * leg
    };
    clip.seconds <= MAX_CYCLE_TIME && loops(LEFT) && loops(RIGHT) && travel(rig, clip).z > 2.0 * MIN_TRAVEL * leg
}

/// None if it cannot be made to stride along `heading`, which is in degrees to the left.
pub fn fit(rig: &Rig, clip: Clip, heading: f32) -> Option<Clip> {
    let mut clip = clip.in_place();
    if miss(rig, &clip, heading).is_none() {
        clip = lifted(rig, clip, heading).described(", with its feet lifted");
    }
    let degrees = miss(rig, &clip, heading)?;
    if degrees.abs() < NEAR_ENOUGH {
        return Some(clip);
    }
    Some(turned(rig, clip, degrees).described(&format!(", turned {:.0}°", degrees.abs())))
}
