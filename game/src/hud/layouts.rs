use super::{
    fitting::{confine, fit, hug},
    split_screen::SplitScreen,
    theme::Theme,
};
use crate::{
    character::PlayerMovement,
    input::Seats,
    language::{Language, Phrase},
    platform::Job,
    prelude::*,
    tick::Directory,
};
use fyrox::{
    asset::Resource,
    core::uuid::Uuid,
    fxhash::{FxHashMap, FxHashSet},
    gui::{
        font::FontResource,
        message::MessageData,
        text::{Text, TextMessage},
        widget::WidgetMessage,
        UiContainer, UiNode, UserInterface,
    },
};
use std::{any::Any, cell::RefCell};

/// An Inspector field that names a `.ui` file.
pub type LayoutSetting = Setting<Option<Resource<UserInterface>>>;

/// A layout, and the seat that this copy of it is for. One for the whole window has none.
type Key = (Uuid, Option<usize>);

/// What every layout is dressed in as it opens.
#[derive(Clone, Default, PartialEq)]
struct Look {
    theme: Theme,
    font: Option<FontResource>,
    language: Language,
}

/// The open copies of `.ui` files, each shared by the scripts of one seat that name it.
#[derive(Default)]
pub(crate) struct Layouts {
    /// Each with whom it was opened for. A new player may not use all that the old one showed.
    open: FxHashMap<Key, (Handle<UserInterface>, Option<Handle<Node>>)>,
    /// Those asked for in this tick.
    used: FxHashSet<Key>,
    found: Found,
    look: Look,
    /// The game's theme, from when it is asked for.
    theme_file: Option<Job<Result<Theme, String>>>,
    /// Its font, until that has loaded.
    next_font: Option<FontResource>,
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

    /// Has each open copy of a layout replaced by a new one, when it is next asked for.
    pub fn open_afresh(&mut self, layout: &LayoutSetting) {
        let id = layout.as_ref().map(Resource::resource_uuid);
        self.open.iter_mut().filter(|(key, _)| Some(key.0) == id).for_each(|(_, (_, player))| *player = None);
    }

    /// Takes up the theme and the language as they come. Each layout is then opened afresh.
    fn follow_look(tick: &mut Tick) {
        if !tick.has_presentation() {
            return;
        }
        let (language, layouts) = (tick.language(), tick.store.get_mut::<Self>());
        let mut look = Look { language, ..layouts.look.clone() };
        match layouts.theme_file.get_or_insert_with(|| Job::loading(Theme::read())).take() {
            Some(Ok(theme)) => {
                let resources = Directory::find(&tick.scene.graph).and_then(|directory| directory.resources());
                layouts.next_font = resources.zip(theme.font.as_ref()).and_then(|(it, font)| it.try_request(font));
                look.theme = theme;
            }
            Some(Err(problem)) => tick.flow.faults.report_file(problem),
            None => {}
        }
        look.font = layouts.next_font.take_if(|font| font.is_ok()).or(look.font);
        if look != layouts.look {
            layouts.look = look;
            layouts.open.values_mut().for_each(|(_, player)| *player = None);
        }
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
        Self::follow_look(tick);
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
        self.is_hud_covered = false;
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
        (_, Some(WidgetMessage::VerticalAlignment(way))) => widget.vertical_alignment() == *way,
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
pub struct Widgets<'a>(pub(crate) &'a mut UserInterface, Uuid, &'a Layouts);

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
        if tick.store.get_mut::<Layouts>().look.language.clone() != tick.language() {
            Layouts::follow_look(tick);
        }
        let text_size = tick.known_input().map_or(1.0, |input| input.settings().text_size);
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
            layouts.look.theme.dress(&mut interface, layouts.look.font.as_ref(), &layouts.look.language);
            (tick.interfaces.add(interface), player)
        });
        let mut widgets = Self(tick.interfaces.try_get_mut(interface).ok()?, id, layouts);
        if seat.is_some() {
            confine(widgets.0, corner, size, tick.screen);
        }
        if widgets.find("Scaled").is_some_and(|(it, _)| fit(widgets.0, it, size, tick.display_scale, text_size)) {
            widgets.0.set_screen_size(tick.screen);
            widgets.lay_out();
        }
        Some(widgets)
    }

    pub fn interface(&mut self) -> &mut UserInterface {
        self.0
    }

    pub fn language(&self) -> &Language {
        &self.2.look.language
    }

    pub fn theme(&self) -> &Theme {
        &self.2.look.theme
    }

    /// Brings the widgets' places and sizes up to date, which the engine does only after the tick.
    pub fn lay_out(&mut self) {
        while self.0.poll_message().is_some() {}
        self.0.update_layout(self.0.screen_size());
    }

    /// The size that there is under the widget named Scaled, in its own units.
    pub fn room(&self) -> Vec2 {
        self.find("Scaled").map_or(self.0.screen_size(), |(_, it)| Vec2::new(it.width(), it.height()))
    }

    /// Has a text show a key, plain words or a [`Phrase`], in the player's language.
    pub fn say(&self, name: &str, phrase: impl Into<Phrase>) {
        self.send(name, TextMessage::Text(self.language().text(phrase)));
    }

    /// A gauge is a frame whose first child is its fill. With no share, from 0 to 1, it is hidden.
    pub fn show_gauge(&self, name: &str, share: Option<f32>) {
        self.send(name, WidgetMessage::Visibility(share.is_some()));
        if let Some(((_, frame), share)) = self.find(name).zip(share) {
            if let Some(fill) = frame.children().first() {
                let width = (frame.width() * share.clamp(0.0, 1.0)).round();
                // The engine takes a width of 0 for none at all.
                self.send_to(*fill, WidgetMessage::Visibility(width > 0.0));
                self.send_to(*fill, WidgetMessage::Width(width));
            }
        }
    }

    pub fn find(&self, name: &str) -> Option<(Handle<UiNode>, &UiNode)> {
        let (Self(interface, layout, Layouts { found, .. }), hash) = (self, fyrox::fxhash::hash64(name));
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
        if let Some(TextMessage::Text(words)) = (&message as &dyn Any).downcast_ref() {
            hug(self.0, handle, words, self.room().x);
        }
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
