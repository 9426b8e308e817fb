//! The players' places in a scene: each has its input, its part of the window, and the character that it steers.

use super::{
    devices::Input,
    events::MenuInput,
    game_info::GameInfo,
    gamepad::GamepadFeed,
    pads::{Pads, MAX_SEATS},
    window,
};
use crate::{language::Languages, prelude::*, tick::Role};
use fyrox::engine::GraphicsContext;

#[derive(Default)]
pub(crate) struct Seat {
    pub input: Input,
    pub player: Handle<Node>,
    /// Whether its player is dead, or has its input locked.
    pub is_out: bool,
    /// Where its camera is.
    pub ears: Option<(Vec3, Quat)>,
    pub(super) is_taken: bool,
}

/// A player as the game's rules know it, whether it has a seat here or is steered on another machine.
#[derive(Clone, Copy, Default)]
pub(crate) struct Participant {
    pub player: Handle<Node>,
    pub is_out: bool,
}

#[derive(Default)]
pub(crate) struct Seats {
    pub all: [Seat; MAX_SEATS],
    /// Those of other machines. Their numbers follow those of the seats.
    pub remote: Vec<Participant>,
    /// How many the scene lets join.
    pub room: usize,
    /// The seat that scripts on no player's node listen to: the last to have asked for the menu.
    leading: usize,
    pub(super) pads: Pads,
    menu_pauses: bool,
    applied_gain: Option<f32>,
}

impl Seats {
    /// The first is always taken.
    pub fn taken(&self) -> impl Iterator<Item = (usize, &Seat)> {
        self.all.iter().enumerate().filter(|(index, seat)| *index == 0 || seat.is_taken)
    }

    pub fn take(&mut self, index: usize) -> &mut Seat {
        if index > 0 && !std::mem::replace(&mut self.all[index].is_taken, true) {
            (self.all[index].input.unfocused, self.all[index].input.uses_gamepad) = (self.all[0].input.unfocused, true);
        }
        &mut self.all[index]
    }

    fn is_shared(&self) -> bool {
        self.all[1..].iter().any(|seat| seat.is_taken)
    }

    /// Those that have a character in the scene.
    pub fn playing<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (usize, &'a Seat)> {
        self.all.iter().enumerate().filter(|(_, seat)| graph.is_valid_handle(seat.player))
    }

    /// Everyone who has a character in the scene, here or on another machine, by number.
    pub fn participants<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = (usize, Participant)> + 'a {
        let own = self.playing(graph).map(|(index, it)| (index, Participant { player: it.player, is_out: it.is_out }));
        let is_there = |it: &Participant| graph.try_get_node(it.player).is_ok_and(|node| node.is_enabled());
        own.chain((MAX_SEATS..).zip(self.remote.iter().copied()).filter(move |(_, it)| is_there(it)))
    }

    /// The character of the participant of that number, or none.
    pub fn character(&self, number: usize) -> Handle<Node> {
        let remote = || self.remote.get(number - MAX_SEATS).map_or(Handle::NONE, |it| it.player);
        self.all.get(number).map_or_else(remote, |seat| seat.player)
    }

    pub fn number_of(&self, graph: &Graph, node: Handle<Node>) -> Option<usize> {
        self.participants(graph).find(|(_, it)| graph.is_within(node, it.player)).map(|(number, _)| number)
    }

    /// Gives a remote player a number, unless it has one.
    pub fn note_remote(&mut self, graph: &Graph, participant: Participant) {
        let own = self.remote.iter().position(|it| it.player == participant.player);
        match own.or_else(|| self.remote.iter().position(|it| !graph.is_valid_handle(it.player))) {
            Some(place) => self.remote[place] = participant,
            None => self.remote.push(participant),
        }
    }

    /// The seat of the player that a node is or is part of.
    pub fn of(&self, graph: &Graph, node: Handle<Node>) -> Option<usize> {
        graph.lineage(node).find_map(|(node, _)| self.all.iter().position(|seat| seat.player == node))
    }

    /// The top left and the size of a seat's part of the window. Two share it above and below; more take quarters.
    pub fn view(&self, graph: &Graph, seat: usize, screen: Vec2) -> (Vec2, Vec2) {
        let (count, place) =
            (self.playing(graph).count(), self.playing(graph).take_while(|(other, _)| *other < seat).count());
        let middle = (screen / 2.0).map(f32::floor);
        let [left, right, top, bottom] = [[0.0, middle.x], [middle.x, screen.x], [0.0, middle.y], [middle.y, screen.y]];
        let (across, down) = match (count, place) {
            (0 | 1, _) => return (Vec2::zeros(), screen),
            (2 | 3, 0) => ([0.0, screen.x], top),
            (2, _) => ([0.0, screen.x], bottom),
            (4, 0) => (left, top),
            (4, 1) => (right, top),
            (3, 1) | (4, 2) => (left, bottom),
            _ => (right, bottom),
        };
        (Vec2::new(across[0], down[0]), Vec2::new(across[1] - across[0], down[1] - down[0]).map(|side| side.max(1.0)))
    }

    /// The screen's language is the first player's.
    fn follow_language(tick: &mut Tick) {
        if !tick.has_presentation() {
            return;
        }
        let first = &tick.store.get_mut::<Self>().all[0].input;
        let chosen = Some(first.settings.language.clone()).filter(|code| !code.is_empty());
        let codes = chosen.into_iter().chain(first.locales.iter().cloned()).collect();
        let title = first.game().name().to_owned();
        for problem in tick.store.get_mut::<Languages>().follow(codes, &title) {
            tick.flow.faults.report_file(problem);
        }
        let language = tick.language();
        for seat in &mut tick.store.get_mut::<Self>().all {
            seat.input.language.clone_from(&language);
        }
    }

    fn sample(tick: &mut Tick) {
        let is_held = Role::online(tick.store).map(|role| role.is_held);
        let seats = tick.store.get_mut::<Self>();
        // The scene has one menu, which any seat may open.
        let claims = seats
            .all
            .iter_mut()
            .filter_map(|seat| std::mem::take(&mut seat.input.is_menu_claimed).then_some(seat.input.menu_input));
        let menu = claims.fold(MenuInput::None, |_, claim| claim);
        let browsing = seats.all.iter().position(|seat| seat.input.menu_open);
        let is_waiting = seats.pads.awaits_one(&mut seats.all[0].input, menu);
        let is_paused_by_script = tick.flow.is_paused && !seats.menu_pauses;
        // Online there is no pause to gain, and a menu would hide a game that is being watched.
        seats.all[0].input.has_left &= is_held.is_none() || !seats.all[0].input.unfocused;
        let is_away = seats.all[0].input.answer_absence(menu, is_paused_by_script, browsing.is_some());
        let is_open = seats.all.iter().any(|seat| seat.input.menu_open && !seat.input.is_menu_held);
        let pauses = is_waiting || is_away || menu == MenuInput::Events && is_open;
        seats.all[0].input.is_playerless &= seats.all.iter().all(|seat| seat.player.is_none());
        if std::mem::replace(&mut seats.menu_pauses, pauses) != pauses {
            tick.flow.is_paused = pauses;
        }
        for (_, seat) in seats.all.iter_mut().enumerate().filter(|(index, seat)| *index == 0 || seat.is_taken) {
            seat.input.begin_tick(menu, tick.flow.is_paused, tick.dt);
            seat.input.steer_held_menu();
        }
        let asks = seats.taken().find(|(_, seat)| seat.input.controls().pressed.has(super::Action::Menu));
        seats.leading =
            browsing.or(asks.map(|(index, _)| index)).unwrap_or(if tick.flow.is_paused { seats.leading } else { 0 });

        // A pause silences what would loop on. Until then, or a change of the setting, the game's own gain is left alone.
        let is_silent = is_held.unwrap_or(tick.flow.is_paused);
        let gain = if is_silent { 0.0 } else { seats.all[0].input.settings.master_volume };
        if seats.applied_gain.replace(gain).unwrap_or(1.0) != gain {
            tick.scene.graph.sound_context.state().bus_graph_mut().primary_bus_mut().set_gain(gain);
        }
    }
}

impl SceneState for Seats {
    const SYSTEMS: &'static [System] = &[(Stage::Input, Self::follow_language), (Stage::Input, Self::sample)];

    fn update(&mut self, ctx: &mut ScriptContext) {
        let rumbles = std::mem::take(&mut self.pads.rumbles);
        if let Some(feed) = ctx.plugins.of_type_mut::<GamepadFeed>() {
            rumbles.into_iter().for_each(|(pad, rumble)| feed.rumble(pad, rumble));
            feed.drain(|pad, event| self.route(pad, event));
        }
        // Without a window there is no player whose settings should count.
        let mut graphics = match ctx.graphics_context {
            GraphicsContext::Initialized(graphics) => Some(graphics),
            GraphicsContext::Uninitialized(_) => None,
        };
        for (index, seat) in self.all.iter_mut().enumerate() {
            if seat.input.game.is_none() && (index == 0 || seat.is_taken) {
                seat.input.game = Some(ctx.plugins.of_type_ref::<GameInfo>().cloned().unwrap_or_default());
                if let Some(graphics) = &graphics {
                    window::attach(&mut seat.input, index, &graphics.window);
                }
            }
        }
        if let Some(graphics) = &mut graphics {
            window::follow_pixel_ratio(&mut self.all[0].input, &graphics.window);
            window::follow_keyboard(&mut self.all[0].input);
            window::apply_full_screen(&mut self.all[0].input, &graphics.window);
            window::hold_cursor(&mut self.all[0].input, &graphics.window);
            window::apply_quality(&mut self.all[0].input, &mut graphics.renderer);
        }
    }

    fn outlives_scene(&mut self) -> bool {
        // The next scene begins unpaused, whatever menu was opened while it loaded.
        (self.applied_gain, self.room, self.menu_pauses) = (None, 0, false);
        self.all.iter_mut().for_each(|seat| (seat.player, seat.ears) = (Handle::NONE, None));
        self.remote.clear();
        if std::mem::take(&mut self.all[0].input.is_menu_held) {
            self.all[0].input.set_menu_open(false);
        }
        true
    }
}

/// Seats are counted from 0.
impl Tick<'_> {
    /// The seat of the player that the running script is part of. For any other script, it is that of whoever last
    /// asked for the menu.
    pub fn seat(&self) -> usize {
        let seats = self.store.get::<Seats>().filter(|seats| seats.is_shared());
        seats.map_or(0, |seats| seats.of(&self.scene.graph, self.node).unwrap_or(seats.leading))
    }

    /// The devices and settings of [`Tick::seat`].
    pub fn input(&mut self) -> &mut Input {
        let seat = self.seat();
        &mut self.store.get_mut::<Seats>().all[seat].input
    }

    pub(crate) fn known_input(&self) -> Option<&Input> {
        self.store.get::<Seats>().map(|seats| &seats.all[self.seat()].input)
    }

    /// The player that the running script is part of, or else the nearest that is alive.
    pub fn player(&self) -> Handle<Node> {
        let (Some(seats), graph) = (self.store.get::<Seats>(), &self.scene.graph) else { return Handle::NONE };
        if !seats.is_shared() && seats.remote.is_empty() {
            return seats.all[0].player;
        }
        let here = graph.world_position(self.node);
        let own = graph.lineage(self.node).map(|(node, _)| node).find(|node| self.players().any(|it| it == *node));
        let ranked =
            seats.participants(graph).map(|(_, it)| (it, graph.world_position(it.player).metric_distance(&here)));
        let nearest = || ranked.min_by(|a, b| a.0.is_out.cmp(&b.0.is_out).then(a.1.total_cmp(&b.1)));
        own.or_else(|| nearest().map(|(it, _)| it.player)).unwrap_or_default()
    }

    /// Each character that a `PlayerController` steers: in the order of their seats, and then those of other machines.
    pub fn players(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        let seats = self.store.get::<Seats>().into_iter();
        seats.flat_map(|seats| seats.participants(&self.scene.graph)).map(|(_, it)| it.player)
    }

    /// Those of them that are steered on this machine.
    pub fn local_players(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        let seats = self.store.get::<Seats>().into_iter();
        seats.flat_map(|seats| seats.playing(&self.scene.graph)).map(|(_, seat)| seat.player)
    }

    /// The top left and the size of the running script's part of the window, in pixels. It is for show.
    /// A script on no player has the whole window.
    pub fn view(&self) -> (Vec2, Vec2) {
        let (graph, seats) = (&self.scene.graph, self.store.get::<Seats>().filter(|seats| seats.is_shared()));
        let own = seats.and_then(|seats| Some(seats.view(graph, seats.of(graph, self.node)?, self.screen)));
        own.unwrap_or((Vec2::zeros(), self.screen))
    }

    /// Frees a seat other than the first, and removes its player.
    pub fn vacate_seat(&mut self, seat: usize) {
        let seats = self.store.get_mut::<Seats>();
        if let Some(Seat { player, .. }) = seats.all.get_mut(seat).filter(|_| seat > 0).map(std::mem::take) {
            seats.pads.release(seat);
            seats.leading = 0;
            if self.scene.graph.is_valid_handle(player) {
                self.scene.graph.remove_node(player);
            }
        }
    }
}

impl Conductor {
    /// The first player's devices and settings.
    pub fn input(&mut self) -> &mut Input {
        self.input_of(0)
    }

    /// Those of a seat from 0 to 3, which is taken if it was not.
    pub fn input_of(&mut self, seat: usize) -> &mut Input {
        &mut self.store_mut().get_mut::<Seats>().take(seat.min(MAX_SEATS - 1)).input
    }

    /// The character that the first player steers. It is known from the first tick on.
    pub fn player(&self) -> Handle<Node> {
        self.player_of(0)
    }

    /// That of a seat from 0 to 3.
    pub fn player_of(&self, seat: usize) -> Handle<Node> {
        self.store().get().and_then(|seats: &Seats| seats.all.get(seat)).map_or(Handle::NONE, |seat| seat.player)
    }
}
