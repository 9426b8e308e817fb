//! Turns a gamepad's motors.

use gilrs::Gilrs;
use surefoot::input::Rumble;

/// A weak rumble is the light motor's. The heavy one joins in as it grows.
fn heavy_share(rumble: Rumble) -> f32 {
    rumble.strength * rumble.strength
}

/// An effect stops as it is dropped, so the last few are kept.
#[cfg(not(target_arch = "wasm32"))]
#[derive(Default)]
pub struct Motors(Vec<(gilrs::ff::Effect, std::time::Instant)>);

#[cfg(not(target_arch = "wasm32"))]
impl Motors {
    pub fn play(&mut self, gilrs: &mut Gilrs, pad: usize, rumble: Rumble) {
        use gilrs::ff::{BaseEffect, BaseEffectType, EffectBuilder, Repeat, Replay, Ticks};
        use std::time::{Duration, Instant};
        /// The library plays in steps of 50 ms, and may begin one late.
        const SLACK: Duration = Duration::from_millis(200);

        self.0.retain(|(_, end)| *end > Instant::now());
        let found = gilrs.gamepads().find(|(id, it)| usize::from(*id) == pad && it.is_ff_supported());
        let Some(id) = found.map(|(id, _)| id) else { return };
        let (length, level) =
            (Duration::from_secs_f32(rumble.seconds), |share: f32| (share * f32::from(u16::MAX)) as u16);
        let play_for = Ticks::from_ms(length.as_millis().max(1) as u32);
        let motor =
            |kind| BaseEffect { kind, scheduling: Replay { play_for, ..Default::default() }, ..Default::default() };
        let effect = EffectBuilder::new()
            .add_effect(motor(BaseEffectType::Strong { magnitude: level(heavy_share(rumble)) }))
            .add_effect(motor(BaseEffectType::Weak { magnitude: level(rumble.strength) }))
            .repeat(Repeat::For(play_for))
            .gamepads(&[id])
            .finish(gilrs);
        // It fails for a pad that has just been unplugged.
        if let Some(effect) = effect.ok().filter(|effect| effect.play().is_ok()) {
            self.0.push((effect, Instant::now() + length + SLACK));
        }
    }
}

// gilrs has no rumble in a browser, and hides the browser's numbers for pads. So a pad is known by its name and its
// place among those of that name.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(inline_js = "
export function shake(name, place, duration, strongMagnitude, weakMagnitude) {
    const pad = [...navigator.getGamepads()].filter((pad) => pad?.id === name)[place];
    pad?.vibrationActuator?.playEffect('dual-rumble', { duration, strongMagnitude, weakMagnitude })?.catch(() => {});
}")]
extern "C" {
    fn shake(name: &str, place: usize, milliseconds: f32, heavy: f32, light: f32);
}

#[cfg(target_arch = "wasm32")]
#[derive(Default)]
pub struct Motors {}

#[cfg(target_arch = "wasm32")]
impl Motors {
    pub fn play(&mut self, gilrs: &mut Gilrs, pad: usize, rumble: Rumble) {
        let Some((_, own)) = gilrs.gamepads().find(|(id, _)| usize::from(*id) == pad) else { return };
        let before = gilrs.gamepads().filter(|(id, it)| usize::from(*id) < pad && it.os_name() == own.os_name());
        shake(own.os_name(), before.count(), rumble.seconds * 1e3, heavy_share(rumble), rumble.strength);
    }
}
