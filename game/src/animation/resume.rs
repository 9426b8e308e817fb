//! What an animator was playing when the game was saved. Hit boxes follow its bones, so play depends on it.

use super::{
    feet::{Feet, SavedFeet},
    gait::Gait,
    layer::{heading, Layer, Playback},
    rig::Rig,
};
use crate::{prelude::*, tick::Packed};
use fyrox::scene::animation::{absm::prelude::Machine, Animation, AnimationContainer};

#[derive(Clone, Default, Visit)]
struct ClipTime {
    name: String,
    time: f32,
    speed: f32,
    is_looped: bool,
}

#[derive(Clone, Default, Visit)]
struct LayerState {
    name: String,
    weight: f32,
    state: String,
    clip: Handle<Animation>,
    /// The state that it is leaving, and the seconds since it began to.
    source: Option<String>,
    elapsed: f32,
}

/// The part that has to wait until the animator has found its rig.
#[derive(Clone, Default, Visit)]
#[visit(optional)]
pub(super) struct Resume {
    clips: Vec<ClipTime>,
    layers: Vec<LayerState>,
    look: [Vec2; 2],
    feet: Option<SavedFeet>,
    spokes: [u32; 2],
    weights: [Packed<f32>; 2],
    pub bones: Packed<u64>,
    pub poses: Packed<f32>,
}

impl Resume {
    pub fn of(rig: &Rig, machine: &Machine, clips: &AnimationContainer) -> Self {
        let begun = clips.iter().filter(|clip| clip.time_position() != clip.time_slice().start);
        let clip_time = |it: &Animation| ClipTime {
            name: it.name().to_owned(),
            time: it.time_position(),
            speed: it.speed(),
            is_looped: it.is_loop(),
        };
        let layer_state = |own: &Layer| {
            let layer = machine.layers().get(own.index)?;
            let (name, state) = (layer.name().to_owned(), layer.states().try_borrow(heading(layer)).ok()?.name.clone());
            let way = layer.transitions().try_borrow(layer.active_transition()).ok();
            let source = way.and_then(|way| layer.states().try_borrow(way.source()).ok()).map(|it| it.name.clone());
            let elapsed = way.map_or(0.0, |way| way.blend_factor() * way.transition_time());
            Some(LayerState { name, weight: layer.weight(), state, clip: own.clip, source, elapsed })
        };
        let layers = [&rig.base].into_iter().chain(&rig.carry).chain(&rig.upper).filter_map(layer_state).collect();
        let gaits = [rig.walk.as_ref(), rig.crouch_walk.as_ref()];
        let (bones, poses) = rig.skeleton.save();
        Self {
            clips: begun.map(clip_time).collect(),
            layers,
            look: rig.head.as_ref().map(|it| it.look).unwrap_or_default(),
            feet: rig.feet.as_ref().map(Feet::save),
            spokes: gaits.map(|gait| gait.map_or(0, |gait| gait.spoke as u32)),
            weights: gaits.map(|gait| Packed(gait.map(Gait::weights).unwrap_or_default())),
            bones,
            poses,
        }
    }

    pub fn apply(&self, rig: &mut Rig, playback: &mut Playback) {
        rig.skeleton.load(&self.bones.0, &self.poses.0);
        rig.head.iter_mut().for_each(|head| head.look = self.look);
        for own in [&mut rig.base].into_iter().chain(&mut rig.carry).chain(&mut rig.upper) {
            let name = playback.machine.layers()[own.index].name();
            let Some(saved) = self.layers.iter().find(|saved| saved.name == name) else { continue };
            own.resume(
                playback,
                &saved.state,
                saved.clip,
                saved.source.as_deref().map(|source| (source, saved.elapsed)),
            );
            playback.machine.layers_mut()[own.index].set_weight(saved.weight);
        }
        rig.feet.iter_mut().zip(&self.feet).for_each(|(feet, saved)| feet.load(saved));
        for (index, gait) in [&mut rig.walk, &mut rig.crouch_walk].into_iter().enumerate() {
            gait.iter_mut().for_each(|gait| gait.resume(playback, self.spokes[index] as usize, &self.weights[index].0));
        }
        for ClipTime { name, time, speed, is_looped } in &self.clips {
            if let Some((_, clip)) = playback.clips.find_by_name_mut(name) {
                clip.set_loop(*is_looped).set_speed(*speed).set_time_position(*time);
            }
        }
    }
}
