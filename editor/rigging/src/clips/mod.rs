//! Every clip that the kit plays: the user's own where there is one, and otherwise the mannequin's.

mod actions;
mod blows;
mod gaits;
mod guards;
mod guns;
mod travel;
mod walls;

use crate::{
    cast::Cast,
    clip::Clip,
    kit::{self, Held},
    pose::Pose,
    retarget::Retarget,
    rig::Rig,
};
use glam::Quat;
use std::collections::{BTreeMap, BTreeSet};

/// A slash that would have to play more times as fast is a flurry of them, whatever its name.
const MAX_HASTE: f32 = 3.5;

pub struct Library {
    /// In the mannequin's order, and then those that the user keeps.
    pub entries: Vec<(String, Clip)>,
    pub stance: Pose,
    /// Whether the left hand reaches the rifle.
    pub is_two_handed: bool,
    /// The offers that went into it.
    pub used: BTreeSet<usize>,
    /// The height and the radius of the capsule for the stance, as it is written.
    pub capsule: (f32, f32),
    /// What could not be made to fit.
    pub notes: Vec<String>,
}

/// One of the user's clips, on the model.
fn perform(cast: &Cast, offer: usize, name: &str) -> Clip {
    let offer = &cast.offers[offer];
    match offer.guest.map(|guest| &cast.guests[guest]) {
        Some(guest) => Retarget::new(&guest.rig, &cast.model.rig).clip(&guest.clip(offer.take), Held::in_clip(name)),
        None => cast.model.clip(offer.take),
    }
}

/// The upper-body layers play over the stance's hips, so the back takes on the turn of those it was made over.
fn over_stance(rig: &Rig, pose: &mut Pose, made_over: Quat, stance: &Pose) {
    let back = &mut pose.0[rig.body.spine].rotation;
    *back = stance.0[0].rotation.inverse() * made_over * *back;
    for bone in (0..pose.0.len()).filter(|&bone| !rig.is_under(bone, rig.body.spine)) {
        pose.0[bone] = stance.0[bone];
    }
}

/// The user's clips by the kit's names, each with its offer.
fn own_clips(cast: &Cast, names: &[String]) -> BTreeMap<String, (usize, Clip)> {
    let own = |name: &String| cast.matches.take(name).map(|offer| (name.clone(), (offer, perform(cast, offer, name))));
    let mut own: BTreeMap<_, _> = names.iter().filter_map(own).collect();
    if !own.contains_key("walk_f") && !own.contains_key("run_f") && !cast.matches.is_refused("walk_f") {
        let unnamed = (0..cast.offers.len()).filter(|&offer| cast.offers[offer].guest.is_none());
        let unnamed = unnamed.filter(|offer| own.values().all(|(taken, _)| taken != offer));
        let mut clips = unnamed.map(|offer| (offer, perform(cast, offer, "walk_f")));
        let walk = clips.find(|(_, clip)| gaits::is_walk(&cast.model.rig, clip));
        own.extend(walk.map(|(offer, clip)| ("walk_f".into(), (offer, clip.described(" (told by its motion)")))));
    }
    own
}

/// One of the user's clips as the kit plays it, or None if it does not suit. `lent` is the one that it replaces.
fn fit(cast: &Cast, name: &str, clip: Clip, lent: &Clip, stance: &Pose) -> Option<Clip> {
    let rig = &cast.model.rig;
    let clip = if kit::is_upper_body(name) {
        clip.travelling(Vec::new()).changed(|pose| over_stance(rig, pose, pose.0[0].rotation, stance))
    } else if kit::travels(name) || !lent.travel.is_empty() {
        travel::extract(rig, clip)
    } else {
        clip.travelling(Vec::new())
    };
    match (kit::heading(name), Held::in_clip(name)) {
        (Some(heading), _) => gaits::fit(rig, clip, heading),
        (_, Held::Rifle | Held::Pistol) => Some(clip),
        _ if kit::is_slash(name) && cast.matches.is_guess(name) && clip.seconds > MAX_HASTE * lent.seconds => None,
        _ if name.starts_with("guard") && cast.matches.is_guess(name) && guards::is_for_shield(rig, &clip) => None,
        _ if kit::is_blow(name) => Some(blows::fit(rig, &clip, lent.seconds)),
        _ => Some(actions::fit(rig, name, clip, lent, stance)),
    }
}

/// A clip that the user keeps under its own name, and may make an attack of.
fn keep(cast: &Cast, offer: usize, name: &str) -> Clip {
    let clip = travel::extract(&cast.model.rig, perform(cast, offer, name));
    match blows::strike_of(&cast.model.rig, &clip) {
        Some([start, end]) => clip.described(&format!(", strikes from {start:.2} to {end:.2}")),
        None => clip,
    }
}

impl Library {
    pub fn make(cast: &Cast) -> Self {
        let (rig, mannequin, names) = (&cast.model.rig, &cast.mannequin, cast.mannequin.source.take_names());
        let retarget = Retarget::new(&mannequin.rig, rig);
        let lent = |(take, name): (usize, &String)| {
            let clip = retarget.clip(&mannequin.clip(take), Held::in_clip(name));
            (name.clone(), Clip { origin: "stand-in: the kit's".into(), ..clip })
        };
        let mut clips: BTreeMap<String, Clip> = names.iter().enumerate().map(lent).collect();
        let own = own_clips(cast, &names);
        let lent_stance = clips["idle"].frames[0].clone();
        let stance = own.get("idle").map_or(&lent_stance, |(_, idle)| &idle.frames[0]).clone();
        for (_, clip) in clips.iter_mut().filter(|(name, _)| kit::is_upper_body(name) && own.contains_key("idle")) {
            for pose in &mut clip.frames {
                over_stance(rig, pose, lent_stance.0[0].rotation, &stance);
            }
        }

        let (mut offers, mut fitted) = (BTreeMap::new(), BTreeMap::new());
        for (name, (offer, clip)) in own {
            let clip = fit(cast, &name, clip, &clips[&name], &stance);
            fitted.extend(clip.map(|clip| (name.clone(), clip)));
            offers.insert(name, offer);
        }
        let fore_grip = guns::ForeGrip::of(mannequin);
        guns::fit(rig, &fore_grip, &mut fitted, &clips);
        // A blow that is blocked must leave the arms where the user's guard has them.
        let kick = clips.get("guard_hit").filter(|_| !cast.matches.is_refused("guard_hit"));
        if let Some((guard, kick)) = fitted.get("guard").zip(kick) {
            let recoil = guard.with_recoil(kick);
            fitted.entry("guard_hit".into()).or_insert(recoil);
        }
        for (name, clip) in &mut clips {
            if let Some(&offer) = offers.get(name) {
                clip.origin += &format!(", as {} does not suit", cast.offers[offer].name);
            }
        }
        let mut used: BTreeSet<usize> = fitted.keys().filter_map(|name| offers.get(name).copied()).collect();
        clips.extend(fitted);
        let size = cast.model.placement.size;
        let capsule = rig.capsule(&stance, size);
        let notes = walls::fit(rig, capsule, size, &mut clips);

        let is_two_handed = clips.get("aim_rifle").is_some_and(|aim| fore_grip.is_held(rig, &aim.frames[0]));
        let mut entries: Vec<_> = names.iter().filter_map(|name| clips.remove_entry(name)).collect();
        for &offer in &cast.matches.kept {
            let name = &cast.offers[offer].name;
            if entries.iter().all(|(taken, _)| taken != name) {
                used.insert(offer);
                entries.push((name.clone(), keep(cast, offer, name)));
            }
        }
        Self { entries, stance, is_two_handed, used, capsule, notes }
    }
}
