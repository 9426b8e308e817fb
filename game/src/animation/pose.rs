//! A character's pose as simulation state: which clips play, how far they are, and how the trunk leans and aims.
//!
//! Hit boxes are found from this alone, and the drawn skeleton follows it.

use super::{
    armature::{Chain, Local},
    base::{Base, Situation},
    clip_set::{ClipSet, LayerInfo},
    names::{Missing, Tuning},
    overlay::Overlays,
    pull::{held_line, Pull},
    stepping::Stepping,
    sway::Sway,
    torso::Weights,
    track::{Playing, Track},
    upper::{side_struck, upper_swing, Upper},
};
use crate::{
    character::{ActKind, CharacterBody, Facing, Handhold, PlayerMovement, Stance, View},
    combat::is_alive,
    prelude::*,
    support::{nodes::blend, smoothing::ease},
};

/// What the kit's own modes show. A model that lacks one, as the zombie does, plays its fall in its place.
const TRAVERSAL_CLIPS: [&str; 7] = ["hang", "ladder", "mantle", "swim", "tread", "vault", "wall_jump"];
/// So many cuts fade at once. An older one is dropped.
const MAX_CUTS: usize = 12;
const UNSEEN_SHARE: f32 = 0.005;

/// The clips of all layers at one moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Layers {
    base: Track,
    phase: f32,
    /// The carry layer and the upper one, with their weights.
    over: [(Track, f32); 2],
    /// The same for each of the pose's overlays.
    overlays: Vec<(Track, f32)>,
}

/// A jump in the pose, which is faded over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Cut {
    before: Layers,
    after: Layers,
    /// How much of it was left at the last cut, from which all fade together: for the legs, and for the upper body.
    shares: [f32; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Pose {
    pub base: Base,
    pub upper: Upper,
    pub overlays: Overlays,
    pub sway: Sway,
    pub stepping: Stepping,
    pub pull: Pull,
    /// From the way that the body faces.
    pub view: View,
    cuts: Vec<Cut>,
    faded: [f32; 2],
}

impl Pose {
    /// Those of the upper body, which give way to a script's clip.
    pub fn weights(&self, set: &ClipSet) -> Weights {
        self.upper.weights.scaled(1.0 - self.overlays.weight_over(&set.upper.name))
    }

    /// How much of the lean and the look is left by a script's clip for the whole body.
    pub fn sway_share(&self, set: &ClipSet) -> f32 {
        1.0 - ease(self.overlays.weight_over(&set.base.name))
    }

    fn layers(&self, set: &ClipSet) -> Layers {
        let weights = self.weights(set);
        let over = [(self.upper.carry, ease(weights.carry_weight)), (self.upper.track, ease(weights.weight))];
        let overlays = self.overlays.0.iter().map(|overlay| (overlay.track, ease(overlay.weight))).collect();
        Layers { base: self.base.track, phase: self.base.phase, over, overlays }
    }

    /// Moves on by the tick's `dt`. Returns any name that the character lacks.
    pub fn advance(&mut self, set: &ClipSet, tuning: &Tuning, tick: &mut Tick) -> Missing {
        let (body, movement) = tick.sibling::<CharacterBody>().zip(tick.sibling::<PlayerMovement>())?;
        let (dt, before, mut missing) = (tick.dt, self.layers(set), None);
        let shown = movement.animation().and_then(|name| set.base.find(name));
        if let Some(name) = movement.animation().filter(|name| shown.is_none() && !TRAVERSAL_CLIPS.contains(name)) {
            missing = Some(("Mode.animation", format!("no state or clip is named {name:?}")));
        }
        // With no room to stand, a fight's clips would put the head through the ceiling.
        let is_low = body.is_crouched() && movement.act_kind().is_some_and(|kind| kind != ActKind::Scripted);
        let shown = shown.filter(|_| !is_low);
        let death = (!is_alive(&tick.scene.graph, tick.node)).then(|| side_struck(tick, tuning));
        let is_base_cut = self.base.advance(tuning, set, &Situation { body, movement, shown, death, dt });
        let has_arms = upper_swing(tick).is_some() || !self.base.needs_arms();
        let is_upper_cut = self.upper.advance(tuning, set, tick, has_arms, &mut missing);
        let [are_legs_cut, are_arms_cut] = self.overlays.advance(set, tuning, death.is_none(), dt, &mut missing);
        let is_cut = [is_base_cut || are_legs_cut, is_base_cut || is_upper_cut || are_arms_cut];
        self.fade_cuts(set, before, is_cut, dt / tuning.interrupt_time.max(dt));

        let view = movement.intent().view;
        self.view = View { yaw: view.yaw - body.yaw(), ..view };
        // Aiming turns the whole spine, and a side view is not the character's own.
        let looks =
            !self.base.needs_arms() && self.upper.weights.aim_weight < 0.5 && *movement.facing != Facing::SideView;
        self.sway.look_along((looks && *tuning.secondary.head_look).then_some(self.view), dt);
        if let Some(speed) = self.base.jolt {
            self.sway.land(speed);
        }
        self.sway.follow(body.own_velocity(), self.base.bears_weight(), body.up(), dt);
        let swims = (movement.stance(body) == Stance::Swimming).then(|| body.in_frame(body.own_velocity()));
        self.sway.dive_along(swims, dt);
        let steps = self.base.is_still() && *tuning.secondary.step_round && !body.was_put();
        self.stepping.advance(steps.then(|| body.yaw()), body.turned(), dt);
        let held = held_line(tick, movement).filter(|_| set.has_legs).map(|hold| {
            let ((origin, _, step_lag), facing) = (body.drawn_place(1.0), body.rotation());
            let [point, along, normal] = [hold.point - origin, hold.along, hold.normal].map(|it| facing.inverse() * it);
            let arms = set.palms.iter().map(|palm| self.chain_to(set, tuning, facing, *palm)).collect();
            (Handhold { point: point - Vec3::y() * step_lag, along, normal, ..hold }, arms)
        });
        self.pull.advance(held, dt);
        self.sway.follow_ground(tick, self.base.bears_weight() && tuning.plant_feet && set.has_legs);
        missing
    }

    /// `before` is what showed in the last tick, and `fade` the share of a fade that this one covers.
    fn fade_cuts(&mut self, set: &ClipSet, before: Layers, is_cut: [bool; 2], fade: f32) {
        if is_cut.contains(&true) && before.base.now.is_some() {
            self.cuts.drain(..self.cuts.len().saturating_sub(MAX_CUTS - 1));
            let mut shares = [0.0; 2];
            for half in (0..2).filter(|half| is_cut[*half]) {
                for cut in &mut self.cuts {
                    cut.shares[half] *= 1.0 - ease(self.faded[half]);
                }
                (shares[half], self.faded[half]) = (1.0, 0.0);
            }
            self.cuts.push(Cut { before, after: self.layers(set), shares });
        }
        let faded = self.faded.map(|faded| (faded + fade).min(1.0));
        self.cuts.retain(|cut| (0..2).any(|half| cut.shares[half] * (1.0 - ease(faded[half])) > UNSEEN_SHARE));
        self.faded = faded;
    }

    fn play<'a>(&self, set: &ClipSet, rest: &Chain<'a>, playing: &Playing, gait_phase: Option<f32>) -> Chain<'a> {
        let mut gaits = set.gaits.iter().zip(&self.base.gaits);
        let gait = gaits.find_map(|(gait, blend)| Some((&gait.as_ref().filter(|it| it.0 == playing.state)?.1, blend)));
        if let Some(((gait, blend), phase)) = gait.zip(gait_phase) {
            return gait.pose(blend, &set.clips, rest, phase);
        }
        let mut chain = rest.clone();
        if let Some(clip) = set.clip(playing.clip) {
            clip.pose(&mut chain, playing.time);
        }
        chain
    }

    fn play_track<'a>(&self, set: &ClipSet, rest: &Chain<'a>, track: &Track, gait_phase: Option<f32>) -> Chain<'a> {
        let mut chain = track.now.map_or_else(|| rest.clone(), |now| self.play(set, rest, &now, gait_phase));
        if let Some((old, share, _)) = track.leaving {
            for (local, old) in chain.locals.iter_mut().zip(self.play(set, rest, &old, gait_phase).locals) {
                *local = old.toward(*local, share);
            }
        }
        chain
    }

    fn play_layers<'a>(&self, set: &ClipSet, rest: &Chain<'a>, layers: &Layers) -> Chain<'a> {
        let mut chain = self.play_track(set, rest, &layers.base, Some(layers.phase));
        let mut lay = |(track, weight): &(Track, f32), layer: &LayerInfo| {
            if *weight > 0.0 {
                let over = self.play_track(set, rest, track, None);
                for ((local, bone), over) in chain.locals.iter_mut().zip(&chain.bones).zip(over.locals) {
                    if layer.moves.get(*bone) == Some(&true) {
                        *local = local.toward(over, *weight);
                    }
                }
            }
        };
        let own = [(&set.base, None), (&set.carry, Some(&layers.over[0])), (&set.upper, Some(&layers.over[1]))];
        for (layer, played) in own.into_iter().chain(set.others.iter().map(|layer| (layer, None))) {
            let overlay = self.overlays.0.iter().zip(&layers.overlays).find(|(overlay, _)| overlay.over == layer.name);
            for played in played.into_iter().chain(overlay.map(|(_, played)| played)) {
                lay(played, layer);
            }
        }
        chain
    }

    /// Some bones as the clips alone have them.
    pub fn played<'a>(&self, set: &ClipSet, rest: &Chain<'a>) -> Chain<'a> {
        let mut chain = self.play_layers(set, rest, &self.layers(set));
        for cut in self.cuts.iter().rev() {
            let [before, after] = [&cut.before, &cut.after].map(|layers| self.play_layers(set, rest, layers).locals);
            for (((local, bone), before), after) in chain.locals.iter_mut().zip(&rest.bones).zip(before).zip(after) {
                let half = usize::from([&set.carry, &set.upper].iter().any(|it| it.moves.get(*bone) == Some(&true)));
                let share = cut.shares[half] * (1.0 - ease(self.faded[half]));
                let turn = blend(Quat::identity(), before.rotation * after.rotation.inverse(), share);
                let position = local.position + (before.position - after.position) * share;
                *local = Local { position, rotation: turn * local.rotation, ..*local };
            }
        }
        chain
    }

    /// Where a point on a bone is, in the space of the node that the model stands on. `facing` is that node's rotation.
    pub fn locate(&self, set: &ClipSet, tuning: &Tuning, facing: Quat, bone: usize, point: Vec3) -> Vec3 {
        self.chain_to(set, tuning, facing, bone).point(point) + self.pull.shift - Vec3::y() * self.sway.drop
    }

    fn chain_to<'a>(&self, set: &'a ClipSet, tuning: &Tuning, facing: Quat, bone: usize) -> Chain<'a> {
        let mut chain = self.played(set, &set.armature.chain_to(bone));
        let (weights, sway, upright) = (&self.weights(set), self.sway_share(set), Quat::identity());
        if let Some(torso) = &set.torso {
            torso.set_hips(&mut chain, upright, weights, self.base.twist, self.sway.dive());
            if set.has_legs {
                let lean = facing.inverse() * self.sway.lean() * *tuning.secondary.lean * sway;
                let yaw = self.stepping.hips_yaw() * sway;
                Sway::lean_hips(&mut chain, torso.hips, (Vec3::zeros(), upright), lean, self.sway.sink() * sway, yaw);
                torso.twist_chest(&mut chain, upright, -yaw);
            }
            torso.aim(&mut chain, upright, self.view, weights);
        }
        if let Some(head) = &set.head {
            head.look(&mut chain, upright, self.sway.look() * sway);
        }
        chain
    }
}
