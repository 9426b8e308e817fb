//! Puts the hips in their place, and the feet on the ground wherever the clip has them there.

use crate::{
    body::{Limb, LEFT, RIGHT},
    clip::ease,
    joint::Joint,
    pose::Pose,
    rig::Rig,
};
use glam::{Quat, Vec3};
use std::ops::Range;

/// A sole lower than the first is planted and one higher than the second is free, in legs' lengths.
const PLANTED: f32 = 0.04;
const FREE: f32 = 0.16;
/// A clip may dip a toe this far into the ground, as it does in a take-off while the body rises.
const MIN_CLEARANCE: f32 = -0.08;
/// Hips that tip less than the first are on their legs and those that tip more than the second are not, in degrees.
const UPRIGHT: f32 = 50.0;
const LYING: f32 = 75.0;
/// The share of its tilt that a planted foot may lose, or gain.
const FLATTENING: Range<f32> = -0.3..0.7;

struct Stance<'a> {
    rig: &'a Rig,
    /// The bones whose flesh each foot stands on.
    soles: [Vec<usize>; 2],
    /// The length of a leg, and the height of an ankle at rest.
    leg: f32,
    ankle: f32,
}

impl<'a> Stance<'a> {
    fn of(rig: &'a Rig) -> Self {
        let rest = rig.rest.world(rig);
        let mean = |measure: &dyn Fn(&Limb) -> f32| rig.body.legs.iter().map(measure).sum::<f32>() / 2.0;
        let (leg, ankle) = (mean(&|leg| leg.length(|bone| rest[bone].position)), mean(&|leg| rest[leg.end].position.y));
        Self { rig, soles: rig.body.legs.map(|leg| rig.sole(leg)), leg, ankle }
    }

    fn clearance(&self, world: &[Joint], side: usize) -> f32 {
        let under_ankle = world[self.rig.body.legs[side].end].position.y - self.ankle;
        self.rig.flesh.lowest(world, &self.soles[side]).unwrap_or(under_ankle)
    }
}

/// The least in a range that is enough, or else the most.
fn min_share(mut range: Range<f32>, mut is_enough: impl FnMut(f32) -> bool) -> f32 {
    for _ in 0..8 {
        let middle = range.start.midpoint(range.end);
        range = if is_enough(middle) { range.start..middle } else { middle..range.end };
    }
    range.end
}

/// What one frame of the clip asks of the legs, at the new body's size.
struct Step {
    upright: f32,
    ankles: [Vec3; 2],
    clearances: [f32; 2],
    /// From 0 for a free foot to 1 for a planted one.
    plants: [f32; 2],
    lowest: f32,
}

/// Places the hips so that the legs, turned as they are, stride as the other's do.
fn carry(from: &Stance, to: &Stance, played: &[Joint], pose: &mut Pose) -> Step {
    let (scale, rig) = (to.leg / from.leg, to.rig);
    let scaled = |point: Vec3| (point - Vec3::Y * from.ankle) * scale + Vec3::Y * to.ankle;
    let shift = scaled(Limb::between(&from.rig.body.legs, played)) - Limb::between(&rig.body.legs, &pose.world(rig));
    pose.hips().position += shift;
    for (leader, leg) in from.rig.body.legs.into_iter().zip(rig.body.legs).filter(|(_, leg)| !leg.bends) {
        let way = (played[leader.end].position - played[leader.upper].position) * scale;
        let foot = Joint { position: pose.place(rig, leg.upper) + way, ..pose.joint(rig, leg.end) };
        pose.step(rig, leg, foot);
    }
    let up = played[0].rotation * from.rig.rest.0[0].rotation.inverse() * Vec3::Y;
    let upright = ease((LYING - up.angle_between(Vec3::Y).to_degrees()) / (LYING - UPRIGHT));
    let clearances = [LEFT, RIGHT].map(|side| from.clearance(played, side).max(MIN_CLEARANCE * from.leg));
    Step {
        upright,
        ankles: from.rig.body.legs.map(|leg| scaled(played[leg.end].position)),
        clearances: clearances.map(|clearance| clearance * scale),
        plants: clearances.map(|clearance| upright * ease((FREE - clearance / from.leg) / (FREE - PLANTED))),
        lowest: from.rig.lowest(played).max(0.0) * scale,
    }
}

/// A foot that is long for its leg reaches the ground at a flatter tilt. That spares the knee from making up for it.
fn rock(to: &Stance, step: &Step, side: usize, pose: &mut Pose) {
    let (rig, ankle) = (to.rig, to.rig.body.legs[side].end);
    let mut world = pose.world(rig);
    let (foot, toes) = (world[ankle].rotation, rig.below(ankle).split_off(1));
    let up = foot * rig.rest.joint(rig, ankle).rotation.inverse() * Vec3::Y;
    let flattened = |share: f32| Quat::IDENTITY.slerp(Quat::from_rotation_arc(up.normalize(), Vec3::Y), share) * foot;
    let share = min_share(FLATTENING, |share| {
        // Toes stay as level as the clip has them.
        world[ankle].rotation = flattened(share);
        for &bone in &toes {
            world[bone].position = world[rig.bones[bone].parent.unwrap_or(ankle)].transform(pose.0[bone].position);
        }
        to.clearance(&world, side) - world[ankle].position.y >= step.clearances[side] - step.ankles[side].y
    });
    pose.set_rotation(rig, ankle, flattened(share * step.plants[side]));
    for bone in toes {
        pose.set_rotation(rig, bone, world[bone].rotation);
    }
}

/// A body that is mostly trunk cannot stoop as far as a slim one without putting its face in the ground.
fn straighten(rig: &Rig, upright: f32, pose: &mut Pose) {
    let back: Vec<usize> = rig.lineage(rig.body.chest).collect();
    let above_hips: Vec<usize> =
        rig.lineage(rig.body.head.unwrap_or(rig.body.chest)).filter(|&bone| bone != 0).collect();
    let raised = |share: f32| {
        let mut raised = pose.clone();
        for &bone in &back {
            raised.0[bone] = pose.0[bone].toward(rig.rest.0[bone], share);
        }
        raised
    };
    // What hangs behind may be a cape, which is better dragged than stood up for.
    let is_clear = |pose: &Pose| {
        let world = pose.world(rig);
        let (hips, ahead) = (world[0].position, world[0].rotation * rig.rest.0[0].rotation.inverse() * Vec3::Z);
        let mut points = rig.flesh.points(&world, &above_hips);
        points.all(|point| point.y >= 0.0 || (point - hips).dot(ahead) < 0.0)
    };
    if is_clear(pose) {
        return;
    }
    let feet = rig.body.legs.map(|leg| pose.joint(rig, leg.end));
    let share = min_share(0.0..1.0, |share| is_clear(&raised(share)));
    *pose = raised(share * upright);
    for (leg, foot) in rig.body.legs.into_iter().zip(feet) {
        pose.step(rig, leg, foot);
    }
}

/// `berths` are how far each foot stands from where the other's would, as its hip is elsewhere.
fn plant(to: &Stance, step: &Step, berths: [Vec3; 2], pose: &mut Pose) {
    for side in [LEFT, RIGHT] {
        rock(to, step, side, pose);
    }
    let (rig, world) = (to.rig, pose.world(to.rig));
    let feet = rig.body.legs.map(|leg| world[leg.end]);
    let rises = [LEFT, RIGHT].map(|side| step.clearances[side] - to.clearance(&world, side));
    // The hips take what the planted feet agree on, which leaves the knees as the clip has them.
    let [left, right] = step.plants;
    let mut rise = (left * rises[LEFT] + right * rises[RIGHT]) / (left + right).max(1.0);
    let targets = [LEFT, RIGHT].map(|side| {
        let planted = (step.ankles[side] + berths[side]).with_y(feet[side].position.y + rises[side]);
        (feet[side].position + Vec3::Y * rise).lerp(planted, step.plants[side])
    });
    for (leg, target) in rig.body.legs.into_iter().zip(targets) {
        let (hip, reach) = (world[leg.upper].position, pose.range(rig, leg));
        let highest = (reach * reach - (target - hip).with_y(0.0).length_squared()).max(0.0).sqrt();
        // A leg that points down comes nearer the ground with the hips; one that lies along it does not.
        if hip.y - target.y > reach / 2.0 {
            rise = rise.min(target.y + highest - hip.y);
        }
    }
    pose.hips().position.y += rise;
    for side in [LEFT, RIGHT] {
        pose.step(rig, rig.body.legs[side], Joint { position: targets[side], ..feet[side] });
    }
    straighten(rig, step.upright, pose);
    // A body that is off its feet lies on whatever is lowest.
    if step.upright < 1.0 {
        pose.hips().position.y += (1.0 - step.upright) * (step.lowest - rig.lowest(&pose.world(rig)));
    }
}

/// How many times as much ground `to` covers in a stride.
pub fn stride_scale(from: &Rig, to: &Rig) -> f32 {
    Stance::of(to).leg / Stance::of(from).leg
}

/// `played` has the clip's frames in the world, and `frames` the same turns on the new skeleton.
pub fn stand(from: &Rig, to: &Rig, played: &[Vec<Joint>], frames: &mut [Pose]) {
    let (from, to) = (Stance::of(from), Stance::of(to));
    let steps: Vec<Step> =
        played.iter().zip(&mut *frames).map(|(played, pose)| carry(&from, &to, played, pose)).collect();
    // One for the whole clip, so that a planted foot moves exactly as the other's does.
    let berths = [LEFT, RIGHT].map(|side| {
        let gap = |(step, pose): (&Step, &Pose)| {
            (pose.place(to.rig, to.rig.body.legs[side].end) - step.ankles[side]) * step.plants[side]
        };
        let weight: f32 = steps.iter().map(|step| step.plants[side]).sum();
        steps.iter().zip(&*frames).map(gap).sum::<Vec3>() / weight.max(f32::EPSILON)
    });
    for (step, pose) in steps.iter().zip(frames) {
        plant(&to, step, berths, pose);
    }
}
