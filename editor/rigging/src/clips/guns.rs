//! Carrying, aiming, firing and reloading, with the barrel true whatever the clip was made for.

use super::{ease, pulse, Clip, Studio};
use crate::{
    anatomy::{LEFT, RIGHT},
    pose::{pitch, yaw, Joint, Pose},
};
use glam::{Quat, Vec3};

/// Where the left palm goes on the kit's rifle and pistol.
const RIFLE_GRIP: Vec3 = Vec3::new(0.0, 0.04, 0.26);
const PISTOL_GRIP: Vec3 = Vec3::new(0.025, -0.025, 0.01);
/// A hand this many metres from a place is as good as there.
const NEAR: f32 = 0.1;

impl Studio<'_> {
    fn palm(&self, pose: &Pose, side: usize) -> Joint {
        pose.joint(self.rig, self.rig.palms[side])
    }

    /// `place` is from the right shoulder, in arms' lengths.
    fn hold(&self, pose: &mut Pose, place: Vec3, rotation: Quat, grip: Option<Vec3>) {
        let shoulder = pose.place(self.rig, self.rig.body.arms[RIGHT].upper);
        self.put_palm(pose, RIGHT, Joint { position: shoulder + place * self.arm, rotation });
        grip.into_iter().for_each(|grip| self.support(pose, grip));
    }

    fn support(&self, pose: &mut Pose, grip: Vec3) {
        let palm_up = Joint { position: grip, rotation: yaw(-25.0) * Quat::from_rotation_z(-0.9) };
        self.put_palm(pose, LEFT, self.palm(pose, RIGHT) * palm_up);
    }

    fn aiming(&self, pose: &mut Pose, is_rifle: bool) {
        pose.bend(self.rig, yaw(if is_rifle { -42.0 } else { -5.0 }));
        match is_rifle {
            true => self.hold(pose, Vec3::new(0.08, -0.12, 0.62), Quat::IDENTITY, Some(RIFLE_GRIP)),
            false => self.hold(pose, Vec3::new(0.25, 0.0, 0.95), Quat::IDENTITY, Some(PISTOL_GRIP)),
        }
    }

    fn carrying(&self, pose: &mut Pose, is_rifle: bool) {
        pose.bend(self.rig, yaw(if is_rifle { -12.0 } else { 0.0 }));
        match is_rifle {
            true => self.hold(pose, Vec3::new(0.12, -0.55, 0.52), yaw(48.0) * pitch(22.0), Some(RIFLE_GRIP)),
            false => self.hold(pose, Vec3::new(-0.12, -0.85, 0.45), pitch(45.0), None),
        }
    }

    /// The clips of one gun, and whether the left hand is on it while aiming.
    fn gun(&self, gun: &str) -> ([(String, Clip); 4], bool) {
        let (is_rifle, wrist) = (gun == "rifle", self.rig.body.arms[RIGHT].end);
        let grip = if is_rifle { RIFLE_GRIP } else { PISTOL_GRIP };
        let own = |act: &str| self.own(&format!("{act}_{gun}")).map(|clip| self.over_still_legs(clip));
        // An aiming clip often raises the gun first, so its end is the pose. A shot starts from it.
        let aim = own("aim").map(|aim| (aim.at(1.0), aim.origin));
        let aim = aim.or_else(|| own("fire").map(|fire| (fire.at(0.0), fire.standing_in(", held").origin)));
        let is_raised = |pose: &Pose| self.palm(pose, RIGHT).position.z > 0.15 * self.arm;
        let aim = aim.filter(|(pose, _)| is_raised(pose));
        let truing = aim.as_ref().map(|(pose, _)| self.palm(pose, RIGHT).rotation.inverse());
        let true_up = |pose: &mut Pose| {
            let socket = pose.0[self.rig.palms[RIGHT]].rotation;
            pose.0[wrist].rotation *= socket * truing.unwrap_or_default() * socket.inverse();
        };
        let aim = match aim {
            Some((mut pose, origin)) => {
                true_up(&mut pose);
                if is_rifle {
                    self.support(&mut pose, grip);
                }
                Clip::made(0.1, origin, |_| pose.clone())
            }
            None => self.posed(0.1, |pose, _| self.aiming(pose, is_rifle)),
        };
        let (held, gun_place) = (&aim.frames[0], self.palm(&aim.frames[0], RIGHT));
        let is_two_handed = self.palm(held, LEFT).position.distance(gun_place.transform(grip)) < NEAR;
        let from_aim = |seconds, how, change: &dyn Fn(&mut Pose, f32)| {
            let made = Clip::made(seconds, &aim.origin, |share| {
                let mut pose = held.clone();
                change(&mut pose, share);
                pose
            });
            made.standing_in(how)
        };
        // A shot restarts its clip many times a second, so it must begin where the aim is.
        let starts_aimed =
            |clip: &Clip| self.palm(&clip.frames[0], RIGHT).position.distance(gun_place.position) < NEAR / 2.0;
        let fire = truing.and_then(|_| own("fire")).filter(starts_aimed).map(|clip| clip.changed(true_up));
        let fire = fire.unwrap_or_else(|| {
            from_aim(0.2, ", with recoil", &|pose, share| {
                pose.turn(self.rig, self.rig.body.chest, pitch(-4.0 * pulse(share, 0.2)))
            })
        });
        let reload = own("reload").map(|clip| clip.changed(true_up)).unwrap_or_else(|| {
            from_aim(1.6, ", reaching for a magazine", &|pose, share| {
                let lowered = ease(share * 6.0).min(ease((1.0 - share) * 6.0));
                let tilted = Joint {
                    position: gun_place.position - Vec3::Y * 0.22 * self.arm,
                    rotation: yaw(30.0) * pitch(-20.0),
                };
                self.put_palm(pose, RIGHT, gun_place.toward(tilted, lowered));
                let belt = self
                    .palm(pose, RIGHT)
                    .inverse()
                    .transform(pose.0[0].position + Vec3::new(0.35, 0.1, 0.25) * self.arm);
                self.support(
                    pose,
                    grip.lerp(Vec3::new(0.0, -0.1, 0.1).lerp(belt, pulse((share - 0.2) / 0.55, 0.5)), lowered),
                );
            })
        });
        let carry = own("carry")
            .map(|clip| clip.changed(true_up))
            .unwrap_or_else(|| self.posed(0.1, |pose, _| self.carrying(pose, is_rifle)));
        (
            [("carry", carry), ("aim", aim), ("fire", fire), ("reload", reload)]
                .map(|(act, clip)| (format!("{act}_{gun}"), clip)),
            is_two_handed,
        )
    }

    pub(super) fn guns(&self) -> (Vec<(String, Clip)>, bool) {
        let (rifle, is_two_handed) = self.gun("rifle");
        (rifle.into_iter().chain(self.gun("pistol").0).collect(), is_two_handed)
    }
}
