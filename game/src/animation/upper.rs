//! Chooses what the arms do over the top of the legs.

use super::{
    layer::{Playback, Request},
    names::{Missing, Tuning},
    rig::{play_over, Rig},
    torso::Weights,
};
use crate::{
    combat::{Gun, GunController, MeleeController, MeleeWeapon, Stats},
    nodes::yaw_of,
    prelude::*,
};
use fyrox::scene::animation::Animation;

#[derive(Clone, Copy, Default, PartialEq, Eq, Visit)]
enum Gesture {
    #[default]
    Attack,
    Reload,
    Fire,
    Aim,
    Hit,
}

#[derive(Clone, Default, Visit)]
pub(super) struct UpperMemory {
    gesture: Option<Gesture>,
    wounds: u32,
    flinch: Handle<Animation>,
    pub weights: Weights,
}

fn find_clip(playback: &Playback, field: &'static str, name: &str, missing: &mut Missing) -> Handle<Animation> {
    let clip = playback.clips.find_by_name_ref(name).map(|(clip, _)| clip);
    if clip.is_none() && !name.is_empty() {
        *missing = Some((field, format!("no clip is named {name:?}")));
    }
    clip.unwrap_or_default()
}

/// The side that the last blow came from, counted leftward from the front. 4 is from nowhere.
pub(super) fn side_struck(tick: &Tick, tuning: &Tuning) -> usize {
    let blow = tick.sibling().and_then(Stats::last_damage).filter(|_| *tuning.secondary.directional_flinch);
    let way = blow.map(|blow| tick.scene.graph.world_rotation(tick.node).inverse() * -blow.direction);
    way.filter(|way| way.xz().norm() > 0.01).map_or(4, |way| (yaw_of(way) / 90.0).round().rem_euclid(4.0) as usize)
}

impl UpperMemory {
    /// Returns the gesture and whether it begins anew.
    fn choose(&mut self, tick: &Tick, ended: bool) -> Option<(Gesture, bool)> {
        let (guns, melee) = (tick.sibling::<GunController>(), tick.sibling::<MeleeController>());
        let wounds = tick.sibling::<Stats>().map_or(0, Stats::wounds);
        let hurt = std::mem::replace(&mut self.wounds, wounds) != wounds;
        let lasts = |gesture| self.gesture == Some(gesture) && !ended;
        let (swing, fires) = (melee.and_then(MeleeController::swing), guns.is_some_and(GunController::fired));
        let choices = [
            (Gesture::Attack, swing.is_some_and(|swing| swing.elapsed == 0.0), swing.is_some()),
            (Gesture::Reload, false, guns.is_some_and(GunController::is_reloading)),
            (Gesture::Fire, fires, lasts(Gesture::Fire) && guns.is_some_and(GunController::is_raised)),
            (Gesture::Hit, hurt, lasts(Gesture::Hit)),
            (Gesture::Aim, false, guns.is_some_and(GunController::is_raised)),
        ];
        let (gesture, begins, _) = choices.into_iter().find(|(_, begins, goes_on)| *begins || *goes_on)?;
        Some((gesture, begins || self.gesture != Some(gesture)))
    }

    pub fn advance(
        &mut self,
        tuning: &Tuning,
        rig: &mut Rig,
        playback: &mut Playback,
        tick: &Tick,
        free: bool,
    ) -> Missing {
        let (graph, names) = (&tick.scene.graph, tuning.states);
        let gun = tick.sibling::<GunController>().and_then(|guns| graph.script::<Gun>(guns.held_gun()?));
        let swing = tick.sibling().and_then(MeleeController::swing);
        let blade = swing.and_then(|swing| graph.script::<MeleeWeapon>(swing.weapon));
        let ended = rig.upper.as_ref().is_none_or(|layer| layer.has_ended(playback));
        let chosen = self.choose(tick, ended).filter(|_| free);
        if chosen == Some((Gesture::Hit, true)) {
            self.flinch = rig.flinches[side_struck(tick, tuning)];
        }
        let mut missing = None;
        let mut clip = |field, name: &str| find_clip(playback, field, name, &mut missing);
        let request = chosen.and_then(|(gesture, restart)| {
            Some(match gesture {
                Gesture::Attack => Request {
                    clip: clip("MeleeWeapon.swing_clip", &blade?.swing_clip),
                    duration: Some(swing?.length()),
                    ..Request::once(&names.attack, restart)
                },
                Gesture::Reload => Request {
                    clip: clip("Gun.reload_clip", &gun?.reload_clip),
                    duration: Some(*gun?.reload_time),
                    ..Request::once(&names.reload, restart)
                },
                Gesture::Fire => {
                    Request { clip: clip("Gun.fire_clip", &gun?.fire_clip), ..Request::once(&names.fire, restart) }
                }
                Gesture::Aim => Request { clip: clip("Gun.aim_clip", &gun?.aim_clip), ..Request::looping(&names.aim) },
                Gesture::Hit => Request { clip: self.flinch, ..Request::once(&names.hit, restart) },
            })
        });
        let carry =
            gun.filter(|_| free).map(|gun| clip("Gun.carry_clip", &gun.carry_clip)).filter(|clip| clip.is_some());
        let carry = carry.map(|clip| Request { clip, ..Request::looping(&names.carry) });
        let request = request
            .filter(|request| rig.upper.as_ref().is_some_and(|layer| layer.has(&playback.machine, request.state)));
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
        if let Some(layer) = &mut rig.carry {
            play_over(layer, &mut rig.skeleton, playback, carry, weights.carry_weight);
        }
        if let Some(layer) = &mut rig.upper {
            play_over(layer, &mut rig.skeleton, playback, request, weights.weight);
        }
        missing
    }
}
