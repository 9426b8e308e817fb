//! Plays one humanoid's clips on another.
//!
//! Each bone is turned as its counterpart is, and then what depends on proportions is put right:
//! the feet on the ground, the arms outside the body and the hands on the weapon.

mod arms;
mod legs;
mod links;

pub use arms::{grip, hold_gun};

use crate::{clip::Clip, joint::Joint, kit::Held, pose::Pose, rig::Rig};
use links::Links;

pub struct Retarget<'a> {
    from: &'a Rig,
    to: &'a Rig,
    links: Links,
    /// Degrees by which hanging arms are held out from a body that is broader than the other.
    spread: f32,
}

impl<'a> Retarget<'a> {
    pub fn new(from: &'a Rig, to: &'a Rig) -> Self {
        Self { from, to, links: Links::new(from, to), spread: arms::spread(from, to) }
    }

    pub fn clip(&self, clip: &Clip, held: Held) -> Clip {
        let played: Vec<Vec<Joint>> = clip.frames.iter().map(|pose| pose.world(self.from)).collect();
        let grips: Vec<Joint> = clip.frames.iter().map(|pose| grip(self.from, pose)).collect();
        let fists = grips.iter().map(|&grip| [arms::off_hand(grip, held), f32::from(held != Held::Nothing)]);
        let mut frames: Vec<Pose> =
            played.iter().zip(fists).map(|(world, fists)| self.links.pose(self.from, self.to, world, fists)).collect();
        legs::stand(self.from, self.to, &played, &mut frames);
        match held {
            Held::Rifle | Held::Pistol => hold_gun(self.to, &mut frames, &grips, held),
            Held::Blade => arms::hold_haft(self.to, &mut frames, &grips, self.spread),
            Held::Nothing => {
                for pose in &mut frames {
                    arms::hold_out(self.to, pose, self.spread);
                }
            }
        }
        let scale = legs::stride_scale(self.from, self.to);
        let travel = clip.travel.iter().map(|place| place * scale).collect();
        Clip { seconds: clip.seconds, frames, travel, origin: clip.origin.clone() }
    }
}
