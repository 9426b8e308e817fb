//! Chooses what the arms do over the top of the legs.

use super::{
    layer::{Layer, Playback, Request},
    rig::Rig,
    CharacterAnimator, StateNames,
};
use crate::{
    combat::{Gun, GunController, MeleeController, MeleeWeapon, Stats},
    prelude::*,
    smoothing::{ease, fade},
};
use fyrox::{
    core::uuid::Uuid,
    scene::animation::{prelude::AnimationSignal, Animation},
};

/// Where a swing with no signals of its own gets them, as shares of its length.
const STRIKE_START: f32 = 0.35;
const STRIKE_END: f32 = 0.6;

/// How far a melee attack has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Strike {
    #[default]
    None,
    Harmless,
    Dangerous,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Gesture {
    Attack,
    Reload,
    Fire,
    Aim,
    Hit,
}

#[derive(Default)]
pub(super) struct UpperMemory {
    gesture: Option<Gesture>,
    wounds: u32,
    pub strike: Strike,
    pub weight: f32,
    pub carry_weight: f32,
    /// How fully the spine follows the view's pitch and its yaw. A blow goes the way the body faces.
    pub aim_weight: f32,
    pub twist_weight: f32,
    /// How fully the barrel is trued, and the off hand holds the gun.
    pub barrel_weight: f32,
    pub grip_weight: f32,
}

/// The field that named a clip which the character lacks, and that name.
pub(super) type Missing = Option<(&'static str, String)>;

fn find_clip(playback: &Playback, field: &'static str, name: &str, missing: &mut Missing) -> Handle<Animation> {
    let clip = playback.clips.find_by_name_ref(name).map(|(clip, _)| clip);
    if clip.is_none() && !name.is_empty() {
        *missing = Some((field, name.to_owned()));
    }
    clip.unwrap_or_default()
}

fn add_strike_signals(clip: &mut Animation, names: &StateNames) {
    for (name, share) in [(&names.strike_start_signal, STRIKE_START), (&names.strike_end_signal, STRIKE_END)] {
        if clip.find_signal_by_name_ref(name.as_str()).is_none() {
            clip.add_signal(AnimationSignal::new(Uuid::nil(), name, clip.time_slice().start + clip.length() * share));
        }
    }
}

fn play(
    layer: &mut Layer,
    rig_skeleton: &mut super::skeleton::Skeleton,
    playback: &mut Playback,
    request: Option<Request>,
    weight: f32,
) {
    if request.is_some_and(|request| layer.play(playback, request)) {
        rig_skeleton.note_cut(playback.machine.layers()[layer.index].mask());
    }
    playback.machine.layers_mut()[layer.index].set_weight(ease(weight));
}

impl UpperMemory {
    /// Returns the gesture and whether it begins anew.
    fn choose(&mut self, tick: &Tick, ended: bool) -> Option<(Gesture, bool)> {
        let (guns, melee) = (tick.sibling::<GunController>(), tick.sibling::<MeleeController>());
        let wounds = tick.sibling::<Stats>().map_or(0, Stats::wounds);
        let hurt = std::mem::replace(&mut self.wounds, wounds) != wounds;
        let lasts = |gesture| self.gesture == Some(gesture) && !ended;
        let (swings, fires) = (melee.is_some_and(MeleeController::began), guns.is_some_and(GunController::fired));
        let choices = [
            (Gesture::Attack, swings, lasts(Gesture::Attack) && melee.is_some_and(|melee| melee.swinging().is_some())),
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
        animator: &CharacterAnimator,
        rig: &mut Rig,
        playback: &mut Playback,
        tick: &Tick,
        free: bool,
    ) -> Missing {
        let (graph, names) = (&tick.scene.graph, &animator.states);
        let gun = tick.sibling::<GunController>().and_then(|guns| graph.script::<Gun>(guns.held_gun()?));
        let blade = tick.sibling::<MeleeController>().and_then(|melee| graph.script::<MeleeWeapon>(melee.swinging()?));
        let ended = rig.upper.as_ref().is_none_or(|layer| layer.has_ended(playback));
        let chosen = self.choose(tick, ended).filter(|_| free);
        let mut missing = None;
        let mut clip = |field, name: &str| find_clip(playback, field, name, &mut missing);
        let request = chosen.and_then(|(gesture, restart)| {
            Some(match gesture {
                Gesture::Attack => Request {
                    clip: clip("MeleeWeapon.swing_clip", &blade?.swing_clip),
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
                Gesture::Hit => Request::once(&names.hit, restart),
            })
        });
        let carry =
            gun.filter(|_| free).map(|gun| clip("Gun.carry_clip", &gun.carry_clip)).filter(|clip| clip.is_some());
        let carry = carry.map(|clip| Request { clip, ..Request::looping(&names.carry) });
        let request = request
            .filter(|request| rig.upper.as_ref().is_some_and(|layer| layer.has(&playback.machine, request.state)));
        self.gesture = request.and(chosen).map(|(gesture, _)| gesture);

        let follow = |weight: f32, on: bool| {
            fade(weight, on, if on { *animator.upper_fade_in } else { *animator.upper_fade_out }, tick.dt)
        };
        let points = matches!(self.gesture, Some(Gesture::Aim | Gesture::Fire));
        self.weight = follow(self.weight, request.is_some());
        self.carry_weight = follow(self.carry_weight, carry.is_some());
        self.aim_weight =
            follow(self.aim_weight, points || matches!(self.gesture, Some(Gesture::Reload | Gesture::Attack)));
        self.twist_weight = follow(self.twist_weight, points || self.gesture == Some(Gesture::Reload));
        self.barrel_weight = follow(self.barrel_weight, points);
        self.grip_weight = follow(self.grip_weight, points || carry.is_some() && self.gesture.is_none());
        if let Some(layer) = &mut rig.carry {
            play(layer, &mut rig.skeleton, playback, carry, self.carry_weight);
        }
        if let Some(layer) = &mut rig.upper {
            play(layer, &mut rig.skeleton, playback, request, self.weight);
            if let (Some((Gesture::Attack, true)), Ok(swing)) = (chosen, playback.clips.try_get_mut(layer.clip)) {
                add_strike_signals(swing, names);
                self.strike = Strike::Harmless;
            }
        }
        if self.gesture != Some(Gesture::Attack) {
            self.strike = Strike::None;
        }
        missing
    }

    /// A window that opens and shuts within one tick still lasts that tick.
    pub fn read_signals(&mut self, swing: &mut Animation, names: &StateNames) {
        while let Some(event) = swing.pop_event() {
            if event.name == *names.strike_start_signal && self.strike == Strike::Harmless {
                self.strike = Strike::Dangerous;
                return;
            } else if event.name == *names.strike_end_signal && self.strike == Strike::Dangerous {
                self.strike = Strike::Harmless;
            }
        }
    }
}
