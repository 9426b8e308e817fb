//! Places the nodes that hold weapons and the jetpack.

use crate::{
    anatomy::Fingers,
    body::{Limb, LEFT},
    flesh::Flesh,
    joint::{frame, Joint},
    pose::Skeleton,
};
use glam::Vec3;

/// The nodes that hold weapons and the jetpack, named as on the kit's mannequin.
pub const SOCKETS: [&str; 3] = ["LeftHandSocket", "RightHandSocket", "BackSocket"];

/// A body in its rest pose.
pub struct Resting<'a> {
    pub skeleton: &'a Skeleton,
    pub flesh: &'a Flesh,
    pub world: &'a [Joint],
}

impl Resting<'_> {
    /// In the hand's space. A weapon's +Z follows the fingers and its +Y the thumb.
    pub fn palm(&self, side: usize, fingers: &Fingers) -> Joint {
        let arm: Limb = self.skeleton.body.arms[side];
        let (wrist, forearm) = (self.world[arm.end], arm.frames(self.world, Vec3::Z)[1]);
        let knuckles: Vec<Vec3> = fingers[1..]
            .iter()
            .filter_map(|finger| Some(self.world[*finger.first()?].position - wrist.position))
            .collect();
        let palm = if let [first, .., last] = knuckles[..] {
            let along = knuckles.iter().sum::<Vec3>() / knuckles.len() as f32;
            let rotation = frame(along, first - last);
            // A handle lies in the fingers' curl, just off the palm.
            let inward = rotation * Vec3::X * if side == LEFT { -1.0 } else { 1.0 };
            Joint { position: wrist.position + along * 0.85 + inward * 0.25 * along.length(), rotation }
        } else {
            let (hand, space) = (self.skeleton.below(arm.end), Joint { rotation: forearm, ..wrist });
            let points = self.flesh.points(self.world, &hand).map(|point| space.inverse().transform(point));
            let (low, high) =
                points.fold((Vec3::ZERO, Vec3::ZERO), |(low, high), point| (low.min(point), high.max(point)));
            space * Joint::at(low.midpoint(high))
        };
        wrist.inverse() * palm
    }

    /// In the chest's space.
    pub fn back(&self) -> Joint {
        let (body, trunk) = (&self.skeleton.body, self.skeleton.trunk());
        let [shoulders, pelvis] = [body.arms, body.legs].map(|pair| Limb::between(&pair, self.world));
        let mut place = shoulders.with_y(shoulders.y - 0.25 * (shoulders.y - pelvis.y)) - Vec3::Z * 0.08;
        // Any step out of the flesh is at least as long as the depth in it.
        for _ in 0..8 {
            place.z -= self.flesh.depth(self.world, &trunk, place, 0.0);
        }
        self.world[body.chest].inverse() * Joint::at(place)
    }
}
