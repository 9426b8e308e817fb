use super::events::DeviceEvent;
use crate::prelude::*;
use fyrox::plugin::Plugin;

type Source = Box<dyn FnMut() -> Option<(usize, DeviceEvent)>>;

/// Brings gamepad events from the executable to the kit. It is a plugin of its own, because a
/// device opened inside a hot-reloaded library crashes the process when that is unloaded.
#[derive(Visit, Reflect, Debug)]
#[reflect(non_cloneable)]
pub struct GamepadFeed {
    #[visit(skip)]
    #[reflect(hidden)]
    source: Runtime<Option<Source>>,
}

impl GamepadFeed {
    /// `next_event` is called every tick until it returns `None`. It gives any number that tells a pad from the others.
    pub fn new(next_event: impl FnMut() -> Option<(usize, DeviceEvent)> + 'static) -> Self {
        let mut source = Runtime::<Option<Source>>::default();
        *source = Some(Box::new(next_event));
        Self { source }
    }

    pub(crate) fn drain(&mut self, mut take: impl FnMut(usize, DeviceEvent)) {
        if let Some(source) = self.source.as_mut() {
            std::iter::from_fn(source).for_each(|(pad, event)| take(pad, event));
        }
    }
}

impl Plugin for GamepadFeed {}
