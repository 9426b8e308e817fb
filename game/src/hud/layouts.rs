use super::split_screen::SplitScreen;
use crate::{character::PlayerMovement, input::Seats, prelude::*};
use fyrox::{
    asset::Resource,
    core::{algebra::Matrix3, uuid::Uuid},
    fxhash::{FxHashMap, FxHashSet},
    gui::{
        message::MessageData,
        screen::Screen,
        text::{Text, TextMessage},
        widget::WidgetMessage,
        Thickness, UiContainer, UiNode, UserInterface,
    },
};
use std::{any::Any, cell::RefCell};

/// A widget named Scaled is laid out for a window of this size, and grows to fit the real one.
const DESIGN_SIZE: Vec2 = Vec2::new(960.0, 720.0);

/// An Inspector field that names a `.ui` file.
pub type LayoutSetting = Setting<Option<Resource<UserInterface>>>;

/// A layout, and the seat that this copy of it is for. One for the whole window has none.
type Key = (Uuid, Option<usize>);

/// The open copies of `.ui` files, each shared by the scripts of one seat that name it.
#[derive(Default)]
pub(crate) struct Layouts {
    /// Each with whom it was opened for. A new player may not use all that the old one showed.
    open: FxHashMap<Key, (Handle<UserInterface>, Option<Handle<Node>>)>,
    /// Those asked for in this tick.
    used: FxHashSet<Key>,
    found: Found,
    split_screen: SplitScreen,
    /// Whether something has asked for the whole window in this tick, and whether it did in the last.
    covers_hud: bool,
    is_hud_covered: bool,
}

/// Where names were last found in each layout, as a search reads every widget.
type Found = RefCell<FxHashMap<(Uuid, u64), Handle<UiNode>>>;

impl Layouts {
    /// Keeps what `Stage::Hud` shows off the screen in the next tick.
    pub fn cover_hud(&mut self) {
        self.covers_hud = true;
    }

    /// The open copy of a layout for the whole window, or none.
    pub fn interface_of(&self, layout: &LayoutSetting) -> Handle<UserInterface> {
        let open = layout.as_ref().and_then(|layout| self.open.get(&(layout.resource_uuid(), None)));
        open.map_or(Handle::NONE, |(interface, _)| *interface)
    }

    /// A layout shows only in the ticks in which some script asks for it.
    fn close_unused(&mut self, interfaces: &mut UiContainer) {
        self.open.retain(|layout, (interface, _)| {
            if !self.used.contains(layout) && interfaces.is_valid_handle(*interface) {
                interfaces.remove(*interface);
            }
            self.used.contains(layout)
        });
        self.used.clear();
    }
}

impl SceneState for Layouts {
    const SYSTEMS: &'static [System] = &[(Stage::Last, |tick| {
        let layouts = tick.store.get_mut::<Self>();
        layouts.close_unused(tick.interfaces);
        layouts.is_hud_covered = std::mem::take(&mut layouts.covers_hud);
        let mut split_screen = std::mem::take(&mut layouts.split_screen);
        split_screen.update(tick);
        tick.store.get_mut::<Self>().split_screen = split_screen;
    })];

    fn outlives_scene(&mut self) -> bool {
        self.open.values_mut().for_each(|(_, player)| *player = None);
        self.split_screen.forget_cameras();
        true
    }

    fn close(&mut self, interfaces: &mut UiContainer) {
        self.used.clear();
        self.close_unused(interfaces);
        self.split_screen.close(interfaces);
    }
}

/// The engine lays a widget out again for every message, also one that says what it knows.
fn changes_nothing(message: &dyn Any, widget: &UiNode) -> bool {
    match (message.downcast_ref(), message.downcast_ref()) {
        (Some(TextMessage::Text(text)), _) => widget.cast::<Text>().is_some_and(|widget| widget.text() == *text),
        (_, Some(WidgetMessage::Visibility(visible))) => widget.visibility() == *visible,
        (_, Some(WidgetMessage::Opacity(opacity))) => widget.opacity() == *opacity,
        (_, Some(WidgetMessage::Foreground(brush))) => widget.foreground() == brush.property,
        (_, Some(WidgetMessage::Width(width))) => widget.width() == *width,
        (_, Some(WidgetMessage::Height(height))) => widget.height() == *height,
        (_, Some(WidgetMessage::DesiredPosition(place))) => widget.desired_local_position() == *place,
        _ => false,
    }
}

/// Layouts are drawn in no set order, so the HUD makes way for the menu of a game that goes on, and for what covers it.
fn is_hud_covered(tick: &Tick) -> bool {
    tick.store.get().is_some_and(|layouts: &Layouts| layouts.is_hud_covered)
        || tick.store.get().is_some_and(|seats: &Seats| seats.taken().any(|(_, seat)| seat.input.is_in_menu()))
}

/// Whether the input is held of the player that the running script is part of, or else of all at this screen.
fn is_held(tick: &Tick) -> bool {
    let is_held = |player| tick.scene.graph.script(player).is_some_and(PlayerMovement::is_held);
    match tick.local_players().find(|player| tick.scene.graph.is_within(tick.node, *player)) {
        Some(player) => is_held(player),
        None => tick.local_players().next().is_some() && tick.local_players().all(is_held),
    }
}

/// An open layout whose widgets are found by name. One that the designer removed is skipped.
pub struct Widgets<'a>(pub(crate) &'a mut UserInterface, Uuid, &'a Found);

impl<'a> Widgets<'a> {
    /// Shows a layout for this tick, in the part of the window that [`Tick::view`] gives. If there is none, a message names `field`.
    /// In `Stage::Hud` it shows nothing while [`Tick::hold_input`] holds the player.
    pub fn open(tick: &'a mut Tick, layout: &LayoutSetting, field: &str) -> Option<Self> {
        if tick.stage == Stage::Hud && is_held(tick) {
            return None;
        }
        Self::open_while_held(tick, layout, field)
    }

    /// As `open`, for what is a part of a cutscene.
    pub fn open_while_held(tick: &'a mut Tick, layout: &LayoutSetting, field: &str) -> Option<Self> {
        let Some(layout) = layout.as_ref().filter(|layout| layout.is_ok()) else {
            tick.complain(field, "there is nothing to show; assign a .ui file such as data/ui/hud.ui");
            return None;
        };
        if tick.stage == Stage::Hud && is_hud_covered(tick) {
            return None;
        }
        let (id, (corner, size), seats) = (layout.resource_uuid(), tick.view(), tick.store.get_mut::<Seats>());
        let seat = seats.of(&tick.scene.graph, tick.node).filter(|_| size != tick.screen);
        let (player, layouts) = (Some(seats.all[seat.unwrap_or_default()].player), tick.store.get_mut::<Layouts>());
        layouts.open.retain(|key, (_, owner)| *key != (id, seat) || *owner == player);
        layouts.used.insert((id, seat));
        let (interface, _) = *layouts.open.entry((id, seat)).or_insert_with(|| {
            // A copy is named after its file, so that an older one can be told from a game's own.
            let name = format!("Surefoot {id} {seat:?}");
            let left =
                tick.interfaces.pair_iter().find(|(_, ui)| ui.node(ui.root()).name() == name).map(|(left, _)| left);
            if let Some(left) = left {
                tick.interfaces.remove(left);
            }
            let mut interface = layout.data_ref().clone();
            let root = interface.root();
            interface.node_mut(root).set_name(name);
            interface.set_screen_size(tick.screen);
            (tick.interfaces.add(interface), player)
        });
        let widgets =
            tick.interfaces.try_get_mut(interface).ok().map(|interface| Self(interface, id, &layouts.found))?;
        if seat.is_some() {
            widgets.confine(corner, size, tick.screen);
        }
        widgets.fit(size);
        Some(widgets)
    }

    pub fn interface(&mut self) -> &mut UserInterface {
        self.0
    }

    /// What fills the window gets a margin, so that it fills one seat's part.
    fn confine(&self, corner: Vec2, size: Vec2, screen: Vec2) {
        let (ui, beyond) = (&*self.0, screen - corner - size);
        let margin = Thickness { left: corner.x, top: corner.y, right: beyond.x, bottom: beyond.y };
        let screens = ui.node(ui.root()).children().iter().filter_map(|top| ui.node(*top).cast::<Screen>());
        for &part in screens.flat_map(|screen| screen.children()).filter(|part| ui.node(**part).margin() != margin) {
            ui.send(part, WidgetMessage::Margin(margin));
        }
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
        let (Self(interface, layout, found), hash) = (self, fyrox::fxhash::hash64(name));
        let known = found.borrow().get(&(*layout, hash)).and_then(|at| Some((*at, interface.try_get_node(*at).ok()?)));
        known.filter(|(_, widget)| widget.name() == name).or_else(|| {
            interface
                .find_by_name_from_root(name)
                .inspect(|(at, _)| _ = found.borrow_mut().insert((*layout, hash), *at))
        })
    }

    pub fn send(&self, name: &str, message: impl MessageData + Clone) {
        if let Some((handle, _)) = self.find(name) {
            self.send_to(handle, message);
        }
    }

    /// Shows `count` children of a widget, and returns them. Where it has too few, its first is copied.
    pub fn repeat(&mut self, name: &str, count: usize) -> Vec<Handle<UiNode>> {
        let Some((parent, widget)) = self.find(name) else { return Vec::new() };
        let mut children = widget.children().to_vec();
        while let Some(&first) = children.first().filter(|_| children.len() < count) {
            let copy = self.0.copy_node(first);
            self.0.link_nodes(copy, parent, false);
            children.push(copy);
        }
        for (index, child) in children.iter().enumerate() {
            self.send_to(*child, WidgetMessage::Visibility(index < count));
        }
        children.truncate(count);
        children
    }

    /// As `send`, to the widget of that name at or under another.
    pub fn send_within(&self, top: Handle<UiNode>, name: &str, message: impl MessageData + Clone) {
        if let Some((handle, _)) = self.0.find_by_name(top, name) {
            self.send_to(handle, message);
        }
    }

    pub fn send_to(&self, handle: Handle<UiNode>, message: impl MessageData + Clone) {
        let Some(widget) = self.0.try_get_node(handle).ok().filter(|widget| !changes_nothing(&message, widget)) else {
            return;
        };
        // The engine gives a text one shadow, so an outline is copies of it, each with its shadow to another side.
        let beside = self.0.try_get_node(widget.parent()).ok().filter(|_| widget.cast::<Text>().is_some());
        for &copy in beside.iter().flat_map(|it| it.children()).filter(|it| self.0.node(**it).name() == "Outline") {
            self.0.send(copy, message.clone());
        }
        // The engine draws only the widget itself again, and would leave those inside it at their old opacity.
        if let Some(WidgetMessage::Opacity(_)) = (&message as &dyn Any).downcast_ref() {
            for (_, inside) in self.0.traverse_iter(handle) {
                inside.invalidate_visual();
            }
        }
        self.0.send(handle, message);
    }
}

/// Applies this tick's messages now; the engine would leave them until the next.
impl Drop for Widgets<'_> {
    fn drop(&mut self) {
        while self.0.poll_message().is_some() {}
    }
}
