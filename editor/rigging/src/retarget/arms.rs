//! Keeps arms and guns outside the body, and the off hand on the weapon, whatever the proportions.

use crate::{
    body::{Limb, LEFT, RIGHT},
    clip::ease,
    joint::{yaw, Joint},
    kit::Held,
    pose::Pose,
    rig::Rig,
};
use glam::{Quat, Vec3};
use std::ops::Range;

/// Palms nearer than the start, in metres, are on one weapon, and those beyond the end are apart.
const ON_GUN: Range<f32> = 0.34..0.5;
const ON_HAFT: Range<f32> = 0.12..0.25;
/// Metres along a gun from its handle, how far its barrel is above that, and its thickness. A pistol has the first three.
const BARREL: [f32; 7] = [0.0, 0.07, 0.14, 0.22, 0.3, 0.38, 0.46];
const BORE_HEIGHT: f32 = 0.06;
const GUN_RADIUS: f32 = 0.02;
/// Lower than this many metres, a gun would dig into the ground when its holder runs.
const MIN_GUN_HEIGHT: f32 = 0.35;
/// A gun is moved in steps of this share of an arm, up to this many each way.
const STEP: f32 = 0.06;
const STEPS: i32 = 9;
/// What a metre of each fault costs, where moving the gun a metre costs 1.
const BURIED: f32 = 6.0;
const OUT_OF_REACH: f32 = 5.0;
/// An off hand that misses by more metres than this has let go, and is not worth moving the gun for.
const LET_GO: f32 = 0.12;
/// The cost of turning a lowered gun to point ahead.
const TURNED: f32 = 0.2;
/// A hand keeps within these shares of its arm's length, which leaves the animator some to work with.
const COMFORT: Range<f32> = 0.3..0.96;
/// Degrees that any clip holds hanging arms out by, and the most that they are held out.
const AT_EASE: f32 = 8.0;
const MAX_SPREAD: usize = 50;

/// Where the left palm is, in the right one's space.
pub fn grip(rig: &Rig, pose: &Pose) -> Joint {
    pose.joint(rig, rig.palms[RIGHT]).inverse() * pose.joint(rig, rig.palms[LEFT])
}

fn closeness(grip: Joint, range: Range<f32>) -> f32 {
    ease((range.end - grip.position.length()) / (range.end - range.start))
}

fn put_palm(rig: &Rig, pose: &mut Pose, side: usize, palm: Joint) {
    let arm = rig.body.arms[side];
    let elbow = pose.pole(rig, arm, Vec3::NEG_Y);
    pose.reach(rig, arm, palm * pose.0[rig.palms[side]].inverse(), elbow);
}

fn support(rig: &Rig, pose: &mut Pose, grip: Joint, weight: f32) {
    if weight > 0.0 && rig.body.arms[LEFT].bends {
        let [left, right] = rig.palms.map(|palm| pose.joint(rig, palm));
        put_palm(rig, pose, LEFT, left.toward(right * grip, weight));
    }
}

/// A change to where a palm is held.
#[derive(Clone, Copy)]
struct Shift {
    offset: Vec3,
    turn: Quat,
}

impl Shift {
    fn of(self, palm: Joint) -> Joint {
        Joint { position: palm.position + self.offset, rotation: self.turn * palm.rotation }
    }
}

/// The least shift that has `points` outside the body and, if there is a grip, that within the other hand's reach.
fn find_room(rig: &Rig, pose: &Pose, side: usize, points: &[Vec3], grip: Option<Joint>) -> Shift {
    let (world, body) = (pose.world(rig), rig.trunk_and_head());
    let (arm, other, palm) = (rig.body.arms[side], rig.body.arms[1 - side], world[rig.palms[side]]);
    let length = |arm: Limb| arm.length(|bone| world[bone].position);
    let wrist = |side: usize, palm: Joint| (palm * pose.0[rig.palms[side]].inverse()).position;
    let (shoulder, own_reach) =
        (world[arm.upper].position, world[arm.upper].position.distance(world[arm.end].position));
    let (min_reach, max_reach) =
        if arm.bends { (COMFORT.start * length(arm), COMFORT.end * length(arm)) } else { (own_reach, own_reach) };
    let reachable = |shift: Shift| {
        let way = wrist(side, shift.of(palm)) - shoulder;
        let kept = way.normalize_or_zero() * way.length().max(min_reach.min(own_reach)).min(max_reach.max(own_reach));
        Shift { offset: shift.offset + kept - way, ..shift }
    };
    let faults = |shift: Shift| {
        let palm = shift.of(palm);
        let depth = |point: Vec3| rig.flesh.depth(&world, &body, point, GUN_RADIUS).max(MIN_GUN_HEIGHT - point.y);
        let buried: f32 = points.iter().map(|&point| depth(palm.transform(point))).sum();
        let span = grip.map_or(0.0, |grip| wrist(1 - side, palm * grip).distance(world[other.upper].position));
        BURIED * buried + OUT_OF_REACH * (span - COMFORT.end * length(other)).clamp(0.0, LET_GO)
    };

    let none = Shift { offset: Vec3::ZERO, turn: Quat::IDENTITY };
    let mut best = (faults(none), none);
    let barrel = palm.rotation * Vec3::Z;
    let steps = || (-STEPS..=STEPS).map(|step| step as f32 * STEP * length(arm));
    for share in [0.0, 0.5, 1.0] {
        let turn = yaw(-share * barrel.x.atan2(barrel.z).to_degrees());
        for offset in steps().flat_map(|x| steps().flat_map(move |y| steps().map(move |z| Vec3::new(x, y, z)))) {
            let shift = reachable(Shift { offset, turn });
            let effort = shift.offset.length() + TURNED * share;
            if effort < best.0 && effort + faults(shift) < best.0 {
                best = (effort + faults(shift), shift);
            }
        }
    }
    best.1
}

fn shift_palm(rig: &Rig, frames: &mut [Pose], side: usize, shift: Shift) {
    if shift.offset == Vec3::ZERO && shift.turn == Quat::IDENTITY {
        return;
    }
    for pose in frames {
        put_palm(rig, pose, side, shift.of(pose.joint(rig, rig.palms[side])));
    }
}

/// `grips` has one for each frame. The gun's place is chosen in the first, so clips that start alike still do.
pub fn hold_gun(rig: &Rig, frames: &mut [Pose], grips: &[Joint], gun: Held) {
    let barrel = BARREL.map(|along| Vec3::new(0.0, along.min(BORE_HEIGHT), along));
    let barrel = if gun == Held::Pistol { &barrel[..3] } else { &barrel };
    let grip = Some(grips[0]).filter(|grip| closeness(*grip, ON_GUN) > 0.5 && rig.body.arms[LEFT].bends);
    shift_palm(rig, frames, RIGHT, find_room(rig, &frames[0], RIGHT, barrel, grip));
    for (pose, &grip) in frames.iter_mut().zip(grips) {
        support(rig, pose, grip, closeness(grip, ON_GUN));
    }
    let [left, right] = rig.palms.map(|palm| frames[0].joint(rig, palm));
    if grip.is_none_or(|grip| left.position.distance(right.transform(grip.position)) > LET_GO) {
        shift_palm(rig, frames, LEFT, find_room(rig, &frames[0], LEFT, &[Vec3::ZERO], None));
    }
}

/// From 0 for a left hand that is free to 1 for one that is on the weapon.
pub fn off_hand(grip: Joint, held: Held) -> f32 {
    match held {
        Held::Nothing => 0.0,
        Held::Rifle | Held::Pistol => 1.0,
        Held::Blade => closeness(grip, ON_HAFT),
    }
}

/// `spread` is for the frames in which the hands are apart.
pub fn hold_haft(rig: &Rig, frames: &mut [Pose], grips: &[Joint], spread: f32) {
    for (pose, &grip) in frames.iter_mut().zip(grips) {
        let weight = off_hand(grip, Held::Blade);
        hold_out(rig, pose, spread * (1.0 - weight));
        support(rig, pose, grip, weight);
    }
}

/// The degrees from straight down at which a straight arm is clear of the body.
fn hang(rig: &Rig) -> f32 {
    let (rest, arm) = (rig.rest.world(rig), rig.body.arms[LEFT]);
    let body: Vec<usize> = rig.trunk().into_iter().chain([rig.body.legs[LEFT].upper]).collect();
    let length = arm.length(|bone| rest[bone].position);
    let is_clear = |degrees: &usize| {
        let way = Quat::from_rotation_z((*degrees as f32).to_radians()) * Vec3::NEG_Y * length;
        let depth = |share: f32| rig.flesh.depth(&rest, &body, rest[arm.upper].position + way * share, 0.05 * length);
        depth(0.6) + depth(1.0) == 0.0
    };
    (0..MAX_SPREAD).find(is_clear).unwrap_or(MAX_SPREAD) as f32
}

pub fn spread(from: &Rig, to: &Rig) -> f32 {
    (hang(to) - hang(from).max(AT_EASE)).max(0.0)
}

/// Turns each arm away from the body, the more the more that it hangs.
pub fn hold_out(rig: &Rig, pose: &mut Pose, degrees: f32) {
    let chest = pose.joint(rig, rig.body.chest).rotation * rig.rest.joint(rig, rig.body.chest).rotation.inverse();
    for (arm, outward) in rig.body.arms.into_iter().zip([degrees, -degrees]) {
        let way = (pose.place(rig, arm.lower) - pose.place(rig, arm.upper)).normalize_or_zero();
        let hanging = way.dot(chest * Vec3::NEG_Y).max(0.0);
        pose.turn(rig, arm.upper, Quat::from_axis_angle(chest * Vec3::Z, (outward * hanging).to_radians()));
    }
}
