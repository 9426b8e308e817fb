//! Which bone follows which.
//!
//! Bones are compared by anatomical frames, such as "along the forearm, with the elbow's hinge across it".
//! Those are found in each rest pose, so it does not matter what that pose is or how the bones are rolled.

use crate::{
    body::{LEFT, RIGHT},
    joint::{frame, Joint},
    pose::Pose,
    rig::Rig,
};
use glam::{Quat, Vec3};

/// Degrees at each joint of a finger, for clips that have no fingers of their own.
const RELAXED: [f32; 3] = [22.0, 30.0, 20.0];
const GRIPPING: [f32; 3] = [62.0, 75.0, 45.0];

#[derive(Clone, Copy)]
enum Link {
    /// It keeps its rest pose on its parent.
    None,
    /// It follows two bones, a share of the way from the first to the second.
    Follows(usize, usize, f32),
    /// It is one joint of a finger, and curls toward the palm.
    Curls { side: usize, joint: usize },
}

pub struct Links {
    links: Vec<Link>,
    /// Each bone's anatomical frame in its own space, for the two skeletons.
    from: Vec<Quat>,
    to: Vec<Quat>,
}

fn frames(rig: &Rig) -> Vec<Quat> {
    let rest = rig.rest.world(rig);
    // The trunk, head and feet rest upright and facing ahead.
    let mut frames = vec![Quat::IDENTITY; rest.len()];
    for side in [LEFT, RIGHT] {
        let (arm, leg, hand) = (rig.body.arms[side], rig.body.legs[side], rest[rig.palms[side]].rotation);
        [frames[arm.upper], frames[arm.lower]] = arm.frames(&rest, Vec3::Z);
        [frames[leg.upper], frames[leg.lower]] = leg.frames(&rest, Vec3::NEG_Z);
        frames[arm.end] = hand;
        for (finger, bones) in rig.fingers[side].iter().enumerate() {
            // A thumb may point along the row of knuckles, but never out of the back of the hand.
            let (across, mut along) = (hand * if finger == 0 { Vec3::X } else { Vec3::Y }, hand * Vec3::Z);
            for (joint, &bone) in bones.iter().enumerate() {
                along = bones.get(joint + 1).map_or(along, |&next| rest[next].position - rest[bone].position);
                frames[bone] = frame(along, across);
            }
        }
    }
    rest.iter().zip(frames).map(|(joint, frame)| joint.rotation.inverse() * frame).collect()
}

/// From `root` down to `tip`, with both.
fn chain(rig: &Rig, root: usize, tip: usize) -> Vec<usize> {
    let mut bones: Vec<_> = rig.lineage(tip).take_while(|&bone| bone != root).chain([root]).collect();
    bones.reverse();
    bones
}

fn collar(rig: &Rig, side: usize) -> Option<usize> {
    let [own, other] = [side, 1 - side].map(|side| rig.body.arms[side].upper);
    rig.bones[own].parent.filter(|&bone| !rig.is_under(other, bone))
}

fn toes(rig: &Rig, side: usize) -> Option<usize> {
    let children = (0..rig.bones.len()).filter(|&bone| rig.bones[bone].parent == Some(rig.body.legs[side].end));
    let ahead = |bone: &usize| rig.rest.place(rig, *bone).z;
    children.max_by(|a, b| ahead(a).total_cmp(&ahead(b))).filter(|toes| ahead(toes) > ahead(&rig.body.legs[side].end))
}

impl Links {
    pub fn new(from: &Rig, to: &Rig) -> Self {
        let mut links = vec![Link::None; to.bones.len()];
        // A back or a neck of any number of bones takes the curve of the other.
        let back = |rig: &Rig| chain(rig, rig.body.hips, rig.body.chest);
        let neck = |rig: &Rig| chain(rig, rig.body.chest, rig.body.head.or(rig.body.neck).unwrap_or(rig.body.chest));
        for (leaders, followers) in [(neck(from), neck(to)), (back(from), back(to))] {
            for (at, &bone) in followers.iter().enumerate() {
                let place = (at * (leaders.len() - 1)) as f32 / (followers.len() - 1).max(1) as f32;
                links[bone] = Link::Follows(leaders[place as usize], leaders[place.ceil() as usize], place.fract());
            }
        }
        for side in [LEFT, RIGHT] {
            let mut pairs: Vec<(usize, usize)> = Vec::new();
            for [leader, limb] in [[from.body.arms, to.body.arms], [from.body.legs, to.body.legs]] {
                let (leader, limb) = (leader[side], limb[side]);
                pairs.extend([(leader.upper, limb.upper), (leader.end, limb.end)]);
                if limb.bends {
                    pairs.push((leader.lower, limb.lower));
                }
            }
            pairs.extend(collar(from, side).zip(collar(to, side)));
            pairs.extend(toes(from, side).zip(toes(to, side)));
            for (finger, bones) in to.fingers[side].iter().enumerate() {
                // A finger that the other hand lacks moves with its neighbour, but not with the thumb.
                let like = from.fingers[side][finger.min(1)..=finger].iter().rfind(|bones| !bones.is_empty());
                match like {
                    Some(leaders) => pairs.extend(leaders.iter().copied().zip(bones.iter().copied())),
                    None if finger == 0 => {}
                    None => {
                        for (&bone, joint) in bones.iter().zip(0..) {
                            links[bone] = Link::Curls { side, joint };
                        }
                    }
                }
            }
            for (leader, bone) in pairs {
                links[bone] = Link::Follows(leader, leader, 0.0);
            }
        }
        Self { links, from: frames(from), to: frames(to) }
    }

    /// The turns of `played`, which is a pose of `from` in the world. The hips are not yet in their place.
    /// `fists` says how far each hand is closed, from 0 to 1, where `from` has no fingers to show it.
    pub fn pose(&self, from: &Rig, to: &Rig, played: &[Joint], fists: [f32; 2]) -> Pose {
        let (mut pose, mut world) = (to.rest.clone(), Vec::<Quat>::new());
        let leader = |bone: usize| played[bone].rotation * self.from[bone];
        for (bone, link) in self.links.iter().enumerate() {
            let frame = match *link {
                Link::None => None,
                Link::Follows(first, second, share) => Some(leader(first).slerp(leader(second), share)),
                Link::Curls { side, joint } => {
                    let [open, closed] = [RELAXED, GRIPPING].map(|joints| joints[..=joint].iter().sum::<f32>());
                    let degrees = open + (closed - open) * fists[side];
                    let curl = Quat::from_rotation_y(if side == LEFT { -degrees } else { degrees }.to_radians());
                    Some(leader(from.body.arms[side].end) * curl)
                }
            };
            let above = to.bones[bone].parent.map_or(Quat::IDENTITY, |parent| world[parent]);
            if let Some(frame) = frame {
                pose.0[bone].rotation = (above.inverse() * frame * self.to[bone].inverse()).normalize();
            }
            world.push(above * pose.0[bone].rotation);
        }
        // An arm with no elbow points where the other's hand is.
        for (leader, arm) in from.body.arms.into_iter().zip(to.body.arms).filter(|(_, arm)| !arm.bends) {
            let way = played[leader.end].position - played[leader.upper].position;
            let hand = Joint { position: pose.place(to, arm.upper) + way, rotation: world[arm.end] };
            pose.reach(to, arm, hand, Vec3::ZERO);
        }
        pose
    }
}
