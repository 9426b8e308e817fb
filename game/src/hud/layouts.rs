use crate::prelude::*;
use fyrox::{
    asset::Resource,
    core::uuid::Uuid,
    fxhash::FxHashMap,
    gui::{message::MessageData, UiContainer, UiNode, UserInterface},
};

pub(crate) type LayoutSetting = Setting<Option<Resource<UserInterface>>>;

/// The open copy of each `.ui` file, shared by the scripts that name it and kept over a hot reload.
#[derive(Visit, Debug, Default, Clone)]
pub(crate) struct Layouts(FxHashMap<Uuid, Handle<UserInterface>>);

impl Layouts {
    pub fn close_all(&mut self, interfaces: &mut UiContainer) {
        for (_, interface) in self.0.drain() {
            if interfaces.is_valid_handle(interface) {
                interfaces.remove(interface);
            }
        }
    }
}

/// An open layout whose widgets are found by name. One that the designer removed is skipped.
pub(super) struct Widgets<'a>(pub &'a mut UserInterface);

impl<'a> Widgets<'a> {
    pub fn open(tick: &'a mut Tick, layout: &LayoutSetting, field: &str) -> Option<Self> {
        let Some(layout) = layout.as_ref().filter(|layout| layout.is_ok()) else {
            tick.complain(field, "there is nothing to show; assign a .ui file such as data/ui/hud.ui");
            return None;
        };
        let interface = *tick.layouts.0.entry(layout.resource_uuid()).or_insert_with(|| {
            let mut interface = layout.data_ref().clone();
            interface.set_screen_size(tick.screen);
            tick.interfaces.add(interface)
        });
        tick.interfaces.try_get_mut(interface).ok().map(Self)
    }

    pub fn find(&self, name: &str) -> Option<(Handle<UiNode>, &UiNode)> {
        self.0.find_by_name_from_root(name)
    }

    pub fn send(&self, name: &str, message: impl MessageData) {
        if let Some((widget, _)) = self.find(name) {
            self.0.send(widget, message);
        }
    }
}

/// Applies this tick's messages now; the engine would leave them until the next.
impl Drop for Widgets<'_> {
    fn drop(&mut self) {
        while self.0.poll_message().is_some() {}
    }
}
