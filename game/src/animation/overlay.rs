//! Clips that a script asks for, as plain state. Each plays over one layer of the state machine.

use super::{
    clip_set::ClipSet,
    names::{Missing, Tuning},
    track::{Cue, Track},
};
use crate::prelude::*;

/// A clip for [`CharacterAnimator::play`](super::CharacterAnimator::play).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    pub(super) fn name(&self) -> &str {
        &self.name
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Overlay {
    /// The name of the layer beneath.
    pub over: String,
    /// None once it has ended or been stopped. The track plays on while it fades out.
    clip: Option<Clip>,
    is_starting: bool,
    pub track: Track,
    pub weight: f32,
}

impl Overlay {
    /// Returns whether the pose was cut.
    fn advance(&mut self, set: &ClipSet, tuning: &Tuning, is_alive: bool, dt: f32, missing: &mut Missing) -> bool {
        self.track.run(set, dt);
        let restart = std::mem::take(&mut self.is_starting);
        if !is_alive || !restart && self.track.has_ended(set) {
            self.clip = None;
        }
        let mut is_cut = false;
        if let Some(clip) = &self.clip {
            match (set.layers().any(|layer| layer.name == self.over), set.find_clip(&clip.name)) {
                (true, Some(found)) => {
                    let (looped, duration, was_showing) = (clip.is_looped, clip.duration, self.track.now.is_some());
                    let cue = Cue { clip: Some(found), looped, duration, ..Cue::once(Some(0), restart) };
                    is_cut = self.track.play(set, &set.overlay, cue) && was_showing;
                }
                (has_layer, _) => {
                    let (kind, name) = if has_layer { ("clip", &clip.name) } else { ("layer", &self.over) };
                    *missing = Some(("CharacterAnimator.play", format!("no {kind} is named {name:?}")));
                    self.clip = None;
                }
            }
        }
        self.weight = tuning.fade(self.weight, self.clip.is_some(), dt);
        if self.weight == 0.0 && self.clip.is_none() {
            self.track.now = None;
        }
        is_cut
    }
}

/// One for each layer that a script has named. None is removed, so its place can stand for it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Overlays(pub Vec<Overlay>);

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
        for overlay in &mut self.0 {
            overlay.clip.take_if(|clip| clip.name == name);
        }
    }

    pub fn clips(&self) -> impl Iterator<Item = &Clip> {
        self.0.iter().flat_map(|overlay| &overlay.clip)
    }

    pub fn is_playing(&self, name: &str) -> bool {
        self.clips().any(|clip| clip.name == name)
    }

    pub fn has_any(&self) -> bool {
        self.0.iter().any(|overlay| overlay.clip.is_some())
    }

    /// How fully a clip has taken over a layer, from 0 to 1.
    pub fn weight_over(&self, layer: &str) -> f32 {
        self.0.iter().find(|overlay| overlay.over == layer).map_or(0.0, |overlay| overlay.weight)
    }

    /// Returns whether the pose was cut, for the legs and for the upper body.
    pub fn advance(
        &mut self,
        set: &ClipSet,
        tuning: &Tuning,
        is_alive: bool,
        dt: f32,
        missing: &mut Missing,
    ) -> [bool; 2] {
        let mut is_cut = [false; 2];
        for overlay in &mut self.0 {
            if overlay.advance(set, tuning, is_alive, dt, missing) {
                is_cut[0] |= overlay.over != set.carry.name && overlay.over != set.upper.name;
                is_cut[1] = true;
            }
        }
        is_cut
    }
}
