use super::events::DeviceEvent;
use crate::prelude::*;
use fyrox::plugin::Plugin;

type Source = Box<dyn FnMut() -> Option<(usize, DeviceEvent)>>;
type Motors = Box<dyn FnMut(usize, Rumble)>;

/// A shake of a gamepad.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rumble {
    /// From 0 to 1.
    pub strength: f32,
    /// From 0 to 5.
    pub seconds: f32,
}

/// Brings gamepad events from the executable to the kit. It is a plugin of its own, because a
/// device opened inside a hot-reloaded library crashes the process when that is unloaded.
#[derive(Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
pub struct GamepadFeed {
    #[visit(skip)]
    #[reflect(hidden)]
    source: Runtime<Option<Source>>,
    #[visit(skip)]
    #[reflect(hidden)]
    motors: Runtime<Option<Motors>>,
}

impl GamepadFeed {
    /// `next_event` is called every tick until it returns `None`. It gives any number that tells a pad from the others.
    pub fn new(next_event: impl FnMut() -> Option<(usize, DeviceEvent)> + 'static) -> Self {
        let mut source = Runtime::<Option<Source>>::default();
        *source = Some(Box::new(next_event));
        Self { source, motors: Default::default() }
    }

    /// `shake` is called with a pad's number, for each rumble.
    pub fn with_rumble(mut self, shake: impl FnMut(usize, Rumble) + 'static) -> Self {
        *self.motors = Some(Box::new(shake));
        self
    }

    pub(crate) fn rumble(&mut self, pad: usize, rumble: Rumble) {
        if let Some(shake) = self.motors.as_mut() {
            shake(pad, rumble);
        }
    }

    pub(crate) fn drain(&mut self, mut take: impl FnMut(usize, DeviceEvent)) {
        if let Some(source) = self.source.as_mut() {
            std::iter::from_fn(source).for_each(|(pad, event)| take(pad, event));
        }
    }
}

impl Plugin for GamepadFeed {}
