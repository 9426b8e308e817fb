//! For show: the layers that are added to a state machine to play scripts' clips, each just over the one that it names.

use super::{
    clip_set::OVERLAY_STATE,
    layer::{add_state, Layer},
    overlay::Overlays,
    rig::Rig,
    sampler::signals,
    track::Track,
};
use crate::prelude::*;
use fyrox::scene::animation::{
    absm::{Machine, MachineLayer},
    Animation, AnimationContainer,
};

pub(super) struct OverlayLayer {
    /// The name of the layer beneath.
    pub over: String,
    pub layer: Layer,
    /// `Track::starts`, as last shown. None while nothing plays.
    pub starts: Option<u8>,
    /// The clip that the layer has a copy of, and its time as last shown.
    original: Handle<Animation>,
    time: f32,
}

impl OverlayLayer {
    /// Gets ready to show a track, `elapsed` seconds after the last time. Returns the names of the signals passed.
    pub fn take_up(
        &mut self,
        clips: &mut AnimationContainer,
        track: &Track,
        clip: Handle<Animation>,
        elapsed: f32,
    ) -> Vec<String> {
        let Some(now) = track.now else { return Vec::new() };
        // A snapshot puts the count back, so another clip may have the same one.
        if std::mem::replace(&mut self.original, clip) != clip && self.starts == Some(track.starts) {
            self.starts = None;
        }
        if self.starts != Some(track.starts) {
            self.copy_clip(clips);
            self.time = (now.time - now.speed * elapsed).max(0.0);
        }
        let from = std::mem::replace(&mut self.time, now.time);
        let clip = clips.try_get(clip).ok().filter(|_| now.is_looped || from <= now.time);
        clip.into_iter().flat_map(|clip| signals(clip, from, now.time)).map(str::to_owned).collect()
    }

    /// The engine's clip has only one time, and another layer may play the same clip, so this one plays a silent copy.
    fn copy_clip(&mut self, clips: &mut AnimationContainer) {
        let Ok(mut copy) = clips.try_get(self.original).cloned() else { return };
        for signal in copy.signals_mut() {
            signal.enabled = false;
        }
        copy.set_name(name_over(&self.over));
        match clips.find_by_name_mut(copy.name()) {
            Some((place, old)) => (self.layer.copy, *old) = (place, copy),
            None => self.layer.copy = clips.add(copy),
        }
    }
}

/// That of an added layer, and of its clip.
fn name_over(layer: &str) -> String {
    format!("{OVERLAY_STATE} over {layer}")
}

#[derive(Default)]
pub(super) struct OverlayLayers(pub Vec<OverlayLayer>);

impl OverlayLayers {
    /// Whether a clip has started that has yet to be shown, or plays that could be over before the next update.
    pub fn is_urgent(&self, overlays: &Overlays) -> bool {
        let shown = |over: &str| self.0.iter().find(|it| it.over == over).and_then(|it| it.starts);
        overlays
            .0
            .iter()
            .any(|it| it.track.now.is_some_and(|now| !now.is_looped || shown(&it.over) != Some(it.track.starts)))
    }

    pub fn add_missing(&mut self, overlays: &Overlays, rig: &mut Rig, machine: &mut Machine) {
        for overlay in overlays.0.iter().filter(|overlay| overlay.track.now.is_some()) {
            if self.0.iter().all(|it| it.over != overlay.over) {
                self.add(&overlay.over, rig, machine);
            }
        }
    }

    /// Finds or inserts a layer, and moves on the indices of those above it.
    fn add(&mut self, over: &str, rig: &mut Rig, machine: &mut Machine) -> Option<()> {
        let name = name_over(over);
        if machine.find_layer_by_name_ref(&name).is_none() {
            let (beneath, mask) = machine.find_layer_by_name_ref(over).map(|(at, it)| (at, it.mask().clone()))?;
            let mut layer = MachineLayer::new();
            layer.set_name(&name);
            layer.set_mask(mask);
            add_state(&mut layer, OVERLAY_STATE, Handle::NONE);
            machine.insert_layer(beneath + 1, layer);
            let others = self.0.iter_mut().map(|it| &mut it.layer);
            for layer in others.chain([&mut rig.base]).chain(&mut rig.carry).chain(&mut rig.upper) {
                if layer.index > beneath {
                    layer.index += 1;
                }
            }
        }
        let layer = Layer::find(machine, &name, &[])?;
        self.0.push(OverlayLayer { over: over.to_owned(), layer, starts: None, original: Handle::NONE, time: 0.0 });
        Some(())
    }
}
