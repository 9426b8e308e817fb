//! Clips that a script asks for. Each plays on a layer of its own, just over the one that it names.

use super::{
    layer::{add_state, Layer, Playback, Request},
    names::{Missing, Tuning},
    rig::Rig,
};
use crate::{prelude::*, support::smoothing::ease};
use fyrox::scene::animation::absm::MachineLayer;

/// The one state of such a layer.
const STATE: &str = "scripted clip";

/// A clip for [`CharacterAnimator::play`](super::CharacterAnimator::play).
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    name: String,
    layer: Option<String>,
    is_looped: bool,
    duration: Option<f32>,
}

impl Clip {
    /// The model's clip of this name, played once over the upper-body layer.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), layer: None, is_looped: false, duration: None }
    }

    /// Moves the bones of another of the state machine's layers, such as "Base" for the whole body.
    pub fn on_layer(self, layer: impl Into<String>) -> Self {
        Self { layer: Some(layer.into()), ..self }
    }

    /// Repeats until it is stopped.
    pub fn looping(self) -> Self {
        Self { is_looped: true, ..self }
    }

    /// Stretches it to this many seconds.
    pub fn lasting(self, seconds: f32) -> Self {
        Self { duration: Some(seconds).filter(|seconds| *seconds > 0.0), ..self }
    }
}

#[derive(Default)]
struct Overlay {
    /// The name of the layer beneath.
    over: String,
    layer: Option<Layer>,
    clip: Option<Clip>,
    is_starting: bool,
    weight: f32,
}

#[derive(Default)]
pub(super) struct Overlays(Vec<Overlay>);

impl Overlays {
    pub fn ask(&mut self, clip: Clip, usual_layer: &str) {
        let over = clip.layer.as_deref().unwrap_or(usual_layer);
        let index = self.0.iter().position(|overlay| overlay.over == over).unwrap_or_else(|| {
            self.0.push(Overlay { over: over.to_owned(), ..Default::default() });
            self.0.len() - 1
        });
        (self.0[index].clip, self.0[index].is_starting) = (Some(clip), true);
    }

    pub fn stop(&mut self, name: &str) {
        self.0.iter_mut().for_each(|overlay| _ = overlay.clip.take_if(|clip| clip.name == name));
    }

    pub fn is_playing(&self, name: &str) -> bool {
        self.0.iter().flat_map(|overlay| &overlay.clip).any(|clip| clip.name == name)
    }

    pub fn is_starting(&self) -> bool {
        self.0.iter().any(|overlay| overlay.is_starting)
    }

    /// Whether none has ever played.
    pub fn is_unused(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_any(&self) -> bool {
        self.0.iter().any(|overlay| overlay.clip.is_some())
    }

    pub fn covers(&self, layer: &str) -> bool {
        self.0.iter().any(|overlay| overlay.clip.is_some() && overlay.over == layer)
    }

    /// Finds or inserts an overlay's layer, and moves on the indices of those above it.
    fn add_layer(&mut self, index: usize, rig: &mut Rig, playback: &mut Playback) -> Option<()> {
        let (machine, name) = (&mut playback.machine, format!("{STATE} over {}", self.0[index].over));
        if machine.find_layer_by_name_ref(&name).is_none() {
            let (beneath, mask) =
                machine.find_layer_by_name_ref(&self.0[index].over).map(|(at, it)| (at, it.mask().clone()))?;
            let mut layer = MachineLayer::new();
            layer.set_name(&name);
            layer.set_mask(mask);
            layer.set_weight(0.0);
            add_state(&mut layer, STATE, Handle::NONE);
            machine.insert_layer(beneath + 1, layer);
            let others = self.0.iter_mut().flat_map(|overlay| &mut overlay.layer);
            let layers = others.chain([&mut rig.base]).chain(&mut rig.carry).chain(&mut rig.upper);
            layers.for_each(|layer| layer.index += usize::from(layer.index > beneath));
        }
        self.0[index].layer = Layer::find(machine, &name, &[]);
        Some(())
    }

    pub fn advance(
        &mut self,
        tuning: &Tuning,
        rig: &mut Rig,
        playback: &mut Playback,
        alive: bool,
        dt: f32,
    ) -> Missing {
        let mut missing = None;
        for index in 0..self.0.len() {
            if self.0[index].layer.is_none() && self.add_layer(index, rig, playback).is_none() {
                missing = Some(("CharacterAnimator.play", format!("no layer is named {:?}", self.0[index].over)));
            }
            let Overlay { layer, clip, is_starting, weight, .. } = &mut self.0[index];
            let restart = std::mem::take(is_starting);
            clip.take_if(|_| !alive || layer.as_ref().is_none_or(|layer| !restart && layer.has_ended(playback)));
            let request = clip.as_ref().and_then(|clip| {
                let Some((handle, found)) = playback.clips.find_by_name_ref(&clip.name) else {
                    missing = Some(("CharacterAnimator.play", format!("no clip is named {:?}", clip.name)));
                    return None;
                };
                let speed = clip.duration.map(|seconds| found.length() / seconds);
                Some(Request { may_blend: true, state: STATE, clip: handle, looped: clip.is_looped, speed, restart })
            });
            clip.take_if(|_| request.is_none());
            *weight = tuning.fade(*weight, request.is_some(), dt);
            let Some(layer) = layer else { continue };
            if request.is_some_and(|request| layer.play(playback, request)) {
                rig.skeleton.note_cut(playback.machine.layers()[layer.index].mask());
            }
            playback.machine.layers_mut()[layer.index].set_weight(ease(*weight));
        }
        missing
    }
}
