//! Chooses what the arms do over the top of the legs.

use super::{
    clip_set::ClipSet,
    names::{Missing, Tuning},
    torso::Weights,
    track::{Cue, Playing, Track},
};
use crate::{
    character::{CharacterBody, PlayerMovement},
    combat::{Attack, Guard, Gun, GunController, MeleeController, MeleeWeapon, Stats, Swing},
    prelude::*,
    support::nodes::yaw_of,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Gesture {
    Attack,
    Reload,
    Fire,
    Aim,
    Hit,
    Guard,
    Block,
    Parry,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Upper {
    gesture: Option<Gesture>,
    wounds: u32,
    flinch: Option<u16>,
    pub carry: Track,
    pub track: Track,
    pub weights: Weights,
}

fn find_clip(set: &ClipSet, field: &'static str, name: &str, missing: &mut Missing) -> Option<u16> {
    let clip = set.find_clip(name);
    if clip.is_none() && !name.is_empty() {
        *missing = Some((field, format!("no clip is named {name:?}")));
    }
    clip
}

/// The side that the last blow came from, counted leftward from the front. 4 is from nowhere.
pub(super) fn side_struck(tick: &Tick, tuning: &Tuning) -> usize {
    let blow = tick.sibling().and_then(Stats::last_damage).filter(|_| *tuning.secondary.directional_flinch);
    let way =
        blow.zip(tick.sibling()).map(|(blow, body): (_, &CharacterBody)| body.rotation().inverse() * -blow.direction);
    way.filter(|way| way.xz().norm() > 0.01).map_or(4, |way| (yaw_of(way) / 90.0).round().rem_euclid(4.0) as usize)
}

/// The attack that the upper body shows: one on the move, or one with no room to stand. Any other has the whole body.
pub(super) fn upper_swing<'a>(tick: &'a Tick) -> Option<(&'a Swing, &'a Attack)> {
    let swing = tick.sibling().and_then(MeleeController::swing)?;
    let is_low = tick.sibling().is_some_and(CharacterBody::is_crouched) && swing.elapsed > 0.0;
    Some((swing, swing.attack(&tick.scene.graph).filter(|attack| attack.on_the_move || is_low)?))
}

impl Upper {
    /// Returns the gesture and whether it begins anew.
    fn choose(&mut self, tick: &Tick, ended: bool) -> Option<(Gesture, bool)> {
        let (guns, guards) = (tick.sibling::<GunController>(), tick.sibling().is_some_and(Guard::is_up));
        let has_met = |parried: bool| {
            let is_own = |it: &Event| matches!(*it, Event::Block { character, is_parry, .. } if character == tick.node && is_parry == parried);
            tick.sibling::<Guard>().is_some() && tick.events().iter().any(is_own)
        };
        let wounds = tick.sibling::<Stats>().map_or(0, Stats::wounds);
        let hurt = std::mem::replace(&mut self.wounds, wounds) != wounds;
        let lasts = |gesture| self.gesture == Some(gesture) && !ended;
        let (swing, fires) = (upper_swing(tick), guns.is_some_and(GunController::fired));
        let choices = [
            (Gesture::Attack, swing.is_some_and(|(swing, _)| swing.elapsed == 0.0), swing.is_some()),
            (Gesture::Reload, false, guns.is_some_and(GunController::is_reloading)),
            (Gesture::Fire, fires, lasts(Gesture::Fire) && guns.is_some_and(GunController::is_raised)),
            (Gesture::Parry, has_met(true), lasts(Gesture::Parry)),
            (Gesture::Block, has_met(false), lasts(Gesture::Block)),
            (Gesture::Hit, hurt, lasts(Gesture::Hit)),
            (Gesture::Guard, false, guards),
            (Gesture::Aim, false, guns.is_some_and(GunController::is_raised)),
        ];
        let (gesture, begins, _) = choices.into_iter().find(|(_, begins, goes_on)| *begins || *goes_on)?;
        Some((gesture, begins || self.gesture != Some(gesture)))
    }

    /// Returns whether the pose was cut.
    pub fn advance(&mut self, tuning: &Tuning, set: &ClipSet, tick: &Tick, free: bool, missing: &mut Missing) -> bool {
        self.carry.run(set, tick.dt);
        self.track.run(set, tick.dt);
        let (graph, names) = (&tick.scene.graph, tuning.states);
        let gun = tick.sibling::<GunController>().and_then(|guns| graph.script::<Gun>(guns.held_gun()?));
        let blade = tick
            .sibling::<MeleeController>()
            .and_then(|melee| graph.script::<MeleeWeapon>(melee.blade(graph, tick.node)?));
        let guard = tick.sibling::<Guard>();
        let chosen = self.choose(tick, self.track.has_ended(set)).filter(|_| free);
        if chosen == Some((Gesture::Hit, true)) {
            self.flinch = set.flinches[side_struck(tick, tuning)];
        }
        let (mut clip, state) = (|field, name: &str| find_clip(set, field, name, missing), |name| set.upper.find(name));
        let request = chosen.and_then(|(gesture, restart)| {
            Some(match gesture {
                Gesture::Attack => {
                    let ((swing, attack), movement) = upper_swing(tick).zip(tick.sibling::<PlayerMovement>())?;
                    let motion = movement.clip(&attack.clip);
                    Cue {
                        clip: set.find_clip(&attack.clip),
                        duration: Some(swing.timing.length),
                        phase: motion.map(|it| attack.act(motion, swing.timing).phase(it, swing.elapsed)),
                        ..Cue::once(state(&names.attack), restart)
                    }
                }
                Gesture::Guard => {
                    Cue { clip: Some(clip("Guard.guard_clip", &guard?.guard_clip)?), ..Cue::looping(state(&names.aim)) }
                }
                Gesture::Block => Cue {
                    clip: Some(clip("Guard.block_clip", &guard?.block_clip)?),
                    ..Cue::once(state(&names.fire), restart)
                },
                Gesture::Parry => Cue {
                    clip: Some(clip("Guard.parry_clip", &guard?.parry_clip)?),
                    ..Cue::once(state(&names.fire), restart)
                },
                Gesture::Reload => Cue {
                    clip: clip("Gun.reload_clip", &gun?.reload_clip),
                    duration: Some(*gun?.reload_time),
                    ..Cue::once(state(&names.reload), restart)
                },
                Gesture::Fire => {
                    Cue { clip: clip("Gun.fire_clip", &gun?.fire_clip), ..Cue::once(state(&names.fire), restart) }
                }
                Gesture::Aim => Cue { clip: clip("Gun.aim_clip", &gun?.aim_clip), ..Cue::looping(state(&names.aim)) },
                Gesture::Hit => Cue { clip: self.flinch, ..Cue::once(state(&names.hit), restart) },
            })
        });
        let held = gun
            .map(|it| ("Gun.carry_clip", &it.carry_clip))
            .or(blade.map(|it| ("MeleeWeapon.carry_clip", &it.carry_clip)));
        let carry = held.filter(|(_, name)| free && !name.is_empty()).and_then(|(field, name)| clip(field, name));
        // An `Impostor` takes a blade out of the graph, which must not change the pose.
        let is_stowed = tuning.is_resting && held.is_none() && self.weights.carry_weight > 0.0;
        let carry = if is_stowed { self.carry.now.and_then(|now| now.clip).filter(|_| free) } else { carry };
        let carry = carry.map(|clip| Cue { clip: Some(clip), ..Cue::looping(set.carry.find(&names.carry)) });
        let request = request.filter(|request| request.state.is_some());
        self.gesture = request.and(chosen).map(|(gesture, _)| gesture);

        let (weights, follow) = (&mut self.weights, |weight: f32, on: bool| tuning.fade(weight, on, tick.dt));
        let points = matches!(self.gesture, Some(Gesture::Aim | Gesture::Fire));
        weights.weight = follow(weights.weight, request.is_some());
        weights.carry_weight = follow(weights.carry_weight, carry.is_some());
        weights.aim_weight =
            follow(weights.aim_weight, points || matches!(self.gesture, Some(Gesture::Reload | Gesture::Attack)));
        weights.twist_weight = follow(weights.twist_weight, points || self.gesture == Some(Gesture::Reload));
        weights.barrel_weight = follow(weights.barrel_weight, points);
        weights.grip_weight = follow(weights.grip_weight, points || carry.is_some() && self.gesture.is_none());
        // The machine starts in its entry state, and blends from there if it can.
        if let Some(state) = set.upper.entry.filter(|_| self.track.now.is_none()) {
            let clip = set.upper.states[usize::from(state)].clip;
            self.track.now = Some(Playing { state, clip, is_looped: true, ..Default::default() });
        }
        let cuts_carry = carry.is_some_and(|cue| self.carry.play(set, &set.carry, cue));
        request.is_some_and(|cue| self.track.play(set, &set.upper, cue)) || cuts_carry
    }
}
