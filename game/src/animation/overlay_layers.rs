//! For show: the layers that are added to a state machine to play scripts' clips, each just over the one that it names.

use super::{
    clip_set::OVERLAY_STATE,
    layer::{add_state, Layer},
    overlay::Overlays,
    rig::Rig,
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
}

impl OverlayLayer {
    /// The engine's clip has only one time, and another layer may play the same clip, so this one plays a copy.
    pub fn copy_clip(&mut self, clips: &mut AnimationContainer, original: Handle<Animation>) {
        let Ok(mut copy) = clips.try_get(original).cloned() else { return };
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
    /// Whether a clip has started that has yet to be shown.
    pub fn is_behind(&self, overlays: &Overlays) -> bool {
        let shown = |over: &str| self.0.iter().find(|it| it.over == over).and_then(|it| it.starts);
        overlays.0.iter().any(|it| it.track.now.is_some() && shown(&it.over) != Some(it.track.starts))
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
        self.0.push(OverlayLayer { over: over.to_owned(), layer: Layer::find(machine, &name, &[])?, starts: None });
        Some(())
    }
}
