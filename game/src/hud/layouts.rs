use crate::prelude::*;
use fyrox::{
    asset::Resource,
    core::{algebra::Matrix3, uuid::Uuid},
    fxhash::{FxHashMap, FxHashSet},
    gui::{message::MessageData, widget::WidgetMessage, UiContainer, UiNode, UserInterface},
};

/// A widget named Scaled is laid out for a window of this size, and grows to fit the real one.
const DESIGN_SIZE: Vec2 = Vec2::new(960.0, 720.0);

pub(crate) type LayoutSetting = Setting<Option<Resource<UserInterface>>>;

/// The open copy of each `.ui` file, shared by the scripts that name it and kept over a hot reload.
#[derive(Visit, Debug, Default, Clone)]
pub(crate) struct Layouts {
    open: FxHashMap<Uuid, Handle<UserInterface>>,
    /// Those asked for in this tick.
    #[visit(skip)]
    used: FxHashSet<Uuid>,
    #[visit(skip)]
    outdated: bool,
}

impl Layouts {
    /// Has each opened afresh when next asked for, as a new player may not use all that the old one showed.
    pub fn renew(&mut self) {
        self.outdated = true;
    }

    pub fn close_all(&mut self, interfaces: &mut UiContainer) {
        self.used.clear();
        self.close_unused(interfaces);
    }

    /// A layout shows only in the ticks in which some script asks for it.
    pub fn close_unused(&mut self, interfaces: &mut UiContainer) {
        self.open.retain(|layout, interface| {
            if !self.used.contains(layout) && interfaces.is_valid_handle(*interface) {
                interfaces.remove(*interface);
            }
            self.used.contains(layout)
        });
        self.used.clear();
    }
}

/// An open layout whose widgets are found by name. One that the designer removed is skipped.
pub(crate) struct Widgets<'a>(pub &'a mut UserInterface);

impl<'a> Widgets<'a> {
    pub fn open(tick: &'a mut Tick, layout: &LayoutSetting, field: &str) -> Option<Self> {
        let Some(layout) = layout.as_ref().filter(|layout| layout.is_ok()) else {
            tick.complain(field, "there is nothing to show; assign a .ui file such as data/ui/hud.ui");
            return None;
        };
        if std::mem::take(&mut tick.layouts.outdated) {
            tick.layouts.close_all(tick.interfaces);
        }
        tick.layouts.used.insert(layout.resource_uuid());
        let interface = *tick.layouts.open.entry(layout.resource_uuid()).or_insert_with(|| {
            let mut interface = layout.data_ref().clone();
            interface.set_screen_size(tick.screen);
            tick.interfaces.add(interface)
        });
        let widgets = tick.interfaces.try_get_mut(interface).ok().map(Self)?;
        widgets.fit(tick.screen);
        Some(widgets)
    }

    fn fit(&self, screen: Vec2) {
        let scale = screen.component_div(&DESIGN_SIZE).min();
        let (size, transform) = (screen / scale, Matrix3::new_scaling(scale));
        let Some((scaled, widget)) = self.find("Scaled") else { return };
        if *widget.render_transform() != transform || Vec2::new(widget.width(), widget.height()) != size {
            self.0.send(scaled, WidgetMessage::RenderTransform(transform));
            self.0.send(scaled, WidgetMessage::Width(size.x));
            self.0.send(scaled, WidgetMessage::Height(size.y));
        }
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
