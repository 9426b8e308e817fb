//! Fits the user's gun clips to the kit's guns, with the barrel true whatever they were made for.

use crate::{
    body::{LEFT, RIGHT},
    clip::Clip,
    joint::Joint,
    kit::{Held, GUNS, GUN_ACTS},
    performer::Performer,
    pose::Pose,
    retarget::{grip, hold_gun},
    rig::Rig,
};
use std::collections::BTreeMap;

/// A hand this many metres from a place is as good as there.
const NEAR: f32 = 0.05;
/// A gun is raised if it is this share of an arm ahead of the body.
const RAISED: f32 = 0.15;

/// Where the mannequin has its left palm on the rifle.
pub struct ForeGrip(Option<Joint>);

impl ForeGrip {
    pub fn of(mannequin: &Performer) -> Self {
        let aim = mannequin.source.takes.iter().position(|take| take.name == "aim_rifle");
        Self(aim.map(|aim| grip(&mannequin.rig, &mannequin.clip(aim).frames[0])))
    }

    pub fn is_held(&self, rig: &Rig, pose: &Pose) -> bool {
        rig.body.arms[LEFT].bends && self.0.is_some_and(|it| it.position.distance(grip(rig, pose).position) < NEAR)
    }
}

fn fit_gun(
    rig: &Rig,
    gun: &str,
    fore_grip: &ForeGrip,
    own: &mut BTreeMap<String, Clip>,
    lent: &BTreeMap<String, Clip>,
) {
    let names = GUN_ACTS.map(|act| format!("{act}_{gun}"));
    let [carry, aim, fire, reload] = names.each_ref().map(|name| own.remove(name));
    let palm = |pose: &Pose| pose.joint(rig, rig.palms[RIGHT]);
    // An aiming clip often raises the gun first, so its end is the pose. A shot starts from it.
    let aimed = aim.map(|aim| (aim.at(1.0), aim.origin));
    let aimed = aimed.or_else(|| fire.as_ref().map(|fire| (fire.at(0.0), format!("{}, held", fire.origin))));
    let arm = rig.body.arms[RIGHT].length(|bone| rig.rest.place(rig, bone));
    let held = Held::in_clip(gun);
    // A rifle that is fired from the hip has only the hand on its barrel ahead.
    let hands = if held == Held::Rifle { &rig.palms[..] } else { &rig.palms[RIGHT..] };
    let aimed = aimed.filter(|(pose, _)| hands.iter().any(|&palm| pose.place(rig, palm).z > RAISED * arm));

    let socket = rig.rest.0[rig.palms[RIGHT]].rotation;
    let truing = aimed.as_ref().map(|(pose, _)| palm(pose).rotation.inverse()).unwrap_or_default();
    let trued = |clip: Clip| {
        clip.changed(|pose| pose.0[rig.body.arms[RIGHT].end].rotation *= socket * truing * socket.inverse())
    };
    // A pistol may be meant for one hand.
    let gripped = |mut clip: Clip| {
        let grip = |pose: &Pose| fore_grip.0.filter(|_| held == Held::Rifle).unwrap_or_else(|| grip(rig, pose));
        let grips: Vec<Joint> = clip.frames.iter().map(grip).collect();
        hold_gun(rig, &mut clip.frames, &grips, held);
        clip
    };
    let aim = aimed.map(|(pose, origin)| gripped(trued(Clip::held(&pose, origin))));
    // A shot restarts its clip many times a second, so it must begin where the aim is.
    let fire = aim.as_ref().and_then(|aim| {
        let starts_aimed = |fire: &Clip| palm(&fire.frames[0]).position.distance(palm(&aim.frames[0]).position) < NEAR;
        let fire = fire.map(trued).map(gripped).filter(starts_aimed);
        fire.or_else(|| Some(aim.with_recoil(lent.get(&format!("fire_{gun}"))?)))
    });
    let clips = [carry.map(trued).map(gripped), aim, fire, reload.map(trued)];
    own.extend(names.into_iter().zip(clips).filter_map(|(name, clip)| Some((name, clip?))));
}

/// Changes the gun clips among `own`, and takes out those that do not hold a gun up.
pub fn fit(rig: &Rig, fore_grip: &ForeGrip, own: &mut BTreeMap<String, Clip>, lent: &BTreeMap<String, Clip>) {
    for gun in GUNS {
        fit_gun(rig, gun, fore_grip, own, lent);
    }
}
