//! Carries the player's settings over to the renderer and the mixer.

use crate::input::{Quality, Settings};
use fyrox::{core::log::Log, engine::GraphicsContext, renderer::QualitySettings, scene::Scene};

/// What was last applied. Until the player changes a setting, the game's own choice is left alone.
pub(super) struct Applied {
    gain: f32,
    physics_held: bool,
}

impl Default for Applied {
    fn default() -> Self {
        Self { gain: 1.0, physics_held: false }
    }
}

impl Applied {
    /// A pause holds physics and silences what would otherwise loop on.
    pub fn update(&mut self, scene: &mut Scene, settings: &Settings, paused: bool) {
        if std::mem::replace(&mut self.physics_held, paused) != paused {
            scene.graph.physics.enabled.set_value_silent(!paused);
        }
        let gain = if paused { 0.0 } else { settings.master_volume };
        if std::mem::replace(&mut self.gain, gain) != gain {
            scene.graph.sound_context.state().bus_graph_mut().primary_bus_mut().set_gain(gain);
        }
    }
}

pub(super) fn set_quality(graphics: &mut GraphicsContext, quality: Quality) {
    let settings = match quality {
        Quality::Low => QualitySettings::low(),
        Quality::Medium => QualitySettings::medium(),
        Quality::High => QualitySettings::high(),
    };
    if let GraphicsContext::Initialized(graphics) = graphics {
        Log::verify(graphics.renderer.set_quality_settings(&settings));
    }
}
