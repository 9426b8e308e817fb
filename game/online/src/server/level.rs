//! A server's level: getting everyone into it, and each tick's sending.

use super::{
    commands::Orders,
    guest::{Guest, Phase},
    members::Members,
    world::World,
};
use crate::protocol::{encode, margin, ticks_in, Happening, Message, SNAPSHOT_INTERVAL};
use fyrox::{
    core::futures::executor::block_on,
    graph::SceneGraph,
    resource::model::{Model, ModelResource},
    scene::Scene,
};
use std::path::PathBuf;
use surefoot::{
    replica::{self, Entrance, SharedStates},
    state::Id,
    tick::Side,
    Assets, Conductor,
};
use surefoot_transport::Server;

/// In seconds: how long a new level waits for those who are still loading it, and then for everyone's first commands.
const LOADING_PATIENCE: f32 = 15.0;
const STARTING_PATIENCE: f32 = 3.0;
/// The level is packed at most once in so many seconds however many join, and a second more for each so many bytes.
const PACKING_TIME: f32 = 0.25;
const PACKING_BYTES: f32 = 250_000.0;
/// Shared scene states are looked at in one snapshot of so many.
const STATE_SNAPSHOTS: u64 = 5;

#[derive(Clone, Copy, PartialEq)]
enum Hold {
    /// Each has the seconds that it has lasted.
    Loading(f32),
    Starting(f32),
    Over,
}

pub struct Level {
    number: u8,
    is_dedicated: bool,
    awaited: usize,
    budget: f32,
    entrance: Entrance,
    /// None until the scene is ready.
    world: Option<World>,
    hold: Hold,
    since_packing: f32,
    /// The last tick that was played, and the last that a snapshot was of.
    played: u64,
    sent: u64,
    snapshots: u64,
    states: SharedStates,
}

/// A client may name only a prefab that lies right in `data/prefabs`.
fn find_rig(name: &str, assets: &Assets) -> Option<ModelResource> {
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '-' | ' '));
    let file = Some(PathBuf::from(format!("data/prefabs/{name}.rgs"))).filter(|file| is_plain && file.is_file())?;
    block_on(assets.resources.try_request::<Model>(file)?).ok()
}

impl Level {
    pub fn new(is_dedicated: bool, awaited: usize, budget: f32) -> Self {
        let (entrance, states, hold) = (Entrance::default(), SharedStates::default(), Hold::Loading(0.0));
        Self {
            number: 0,
            is_dedicated,
            awaited,
            budget,
            entrance,
            world: None,
            hold,
            since_packing: 0.0,
            played: 0,
            sent: 0,
            snapshots: 0,
            states,
        }
    }

    pub fn number(&self) -> u8 {
        self.number
    }

    pub fn is_held(&self) -> bool {
        self.hold != Hold::Over
    }

    /// Takes up a scene that it does not know: the first, the next, or one that has been through a hot reload.
    pub fn follow(&mut self, scene: &mut Scene, assets: &Assets, members: &mut Members) {
        if self.world.is_some() && Conductor::of(scene).store().get::<Orders>().is_some() {
            return;
        }
        (self.world, self.hold, self.since_packing) = (None, Hold::Loading(0.0), PACKING_TIME);
        replica::set_side(scene, Side::Server, assets);
        replica::set_held(scene, true);
        for guest in &mut members.guests {
            (guest.character, guest.stint) = Default::default();
            if guest.has_level() {
                guest.enter(Phase::Waiting);
            }
        }
        if *scene.enabled && Conductor::of(scene).is_ready() {
            self.entrance.open(scene, self.is_dedicated);
            for guest in &mut members.guests {
                guest.character = replica::guest_named(&scene.graph, &guest.name).unwrap_or_default();
            }
            Conductor::of(scene).store_mut().get_mut::<Orders>();
            (self.number, self.world) = (self.number.wrapping_add(1), Some(World::new(scene, assets)));
            (self.played, self.sent) = (Conductor::of(scene).ticks_played(), Conductor::of(scene).ticks_played());
        }
    }

    /// Returns whether it has another character than before.
    fn find_character(&self, guest: &mut Guest, scene: &mut Scene, assets: &Assets, server: &mut Server) -> bool {
        if scene.graph.is_valid_handle(guest.character) {
            return false;
        }
        let rig = guest.rig.as_deref().map(|name| find_rig(name, assets));
        let admit =
            |scene: &mut Scene| self.entrance.admit(scene, &guest.name, rig.map_or(Some(None), |rig| rig.map(Some))?);
        match replica::guest_named(&scene.graph, &guest.name).or_else(|| admit(scene)) {
            Some(character) => guest.character = character,
            None if guest.rig.is_some() => guest.expel(server, "the host has no such rig"),
            None => guest.expel(server, "the host's level has no player's prefab to copy"),
        }
        scene.graph.is_valid_handle(guest.character)
    }

    /// Tells those who have the level of the nodes that have come and gone.
    fn pass_changes(&mut self, scene: &mut Scene, assets: &Assets, members: &mut Members) {
        for (change, flier) in self.world.iter_mut().flat_map(|world| world.changes(scene, assets)) {
            let bytes = encode(&change);
            for guest in members.guests.iter_mut().filter(|guest| guest.has_level() && flier != Some(guest.character)) {
                guest.stint.happenings.push(Happening::Change(bytes.clone()));
            }
        }
    }

    /// Sends the level to those who lack it, and follows a character that has been replaced.
    fn admit(&mut self, scene: &mut Scene, assets: &Assets, members: &mut Members, server: &mut Server, dt: f32) {
        self.since_packing += dt;
        let may_pack = self.since_packing >= PACKING_TIME && !replica::is_opening(scene);
        let is_due = |guest: &Guest| may_pack && guest.client.is_some() && guest.phase == Phase::Waiting;
        let mut replaced = Vec::new();
        for (place, guest) in members.guests.iter_mut().enumerate().filter(|(_, it)| is_due(it) || it.has_level()) {
            if self.find_character(guest, scene, assets, server) && guest.has_level() {
                replaced.push(place);
            }
        }
        if replaced.is_empty() && !members.guests.iter().any(is_due) {
            return;
        }
        self.pass_changes(scene, assets, members);
        for place in replaced {
            let guest = &mut members.guests[place];
            guest.stint.happenings.push(Happening::Control(Id::of(&scene.graph, guest.character)));
        }
        members.guests.iter_mut().for_each(|guest| guest.send_happenings(self.played, server));
        let mut packed = None;
        for guest in members.guests.iter_mut().filter(|guest| is_due(guest) && !guest.is_expelled) {
            match packed.get_or_insert_with(|| replica::pack_level(scene, assets)).clone() {
                Ok(bytes) => {
                    self.since_packing = -(bytes.len() as f32) / PACKING_BYTES;
                    let (you, character) = (guest.number, Id::of(&scene.graph, guest.character));
                    guest.tell(server, &Message::Level { level: self.number, step: dt, you, character, bytes });
                }
                Err(cause) => guest.expel(server, &format!("the level could not be sent: {cause}")),
            }
            guest.stint = Default::default();
            guest.enter(Phase::Loading);
        }
    }

    /// Clients set off first. The server follows once their commands reach as far ahead as they will in play.
    fn release(&mut self, members: &mut Members, server: &mut Server, dt: f32) {
        let present = || members.guests.iter().filter(|guest| guest.client.is_some());
        let loaded = present().filter(|guest| guest.phase == Phase::Loaded).count();
        let is_ahead =
            |guest: &Guest| guest.stint.commands.lead(self.played + 1).is_some_and(|it| it as f32 > margin(dt));
        self.hold = match self.hold {
            Hold::Loading(_) if loaded < self.awaited => Hold::Loading(0.0),
            Hold::Loading(time) if loaded < present().count() && time < LOADING_PATIENCE => Hold::Loading(time + dt),
            Hold::Loading(_) if loaded > 0 => Hold::Starting(0.0),
            Hold::Starting(time)
                if time < STARTING_PATIENCE && !present().filter(|it| it.is_playing()).all(is_ahead) =>
            {
                Hold::Starting(time + dt)
            }
            _ => Hold::Over,
        };
        if matches!(self.hold, Hold::Loading(_)) {
            return;
        }
        self.awaited = self.is_dedicated.into();
        for guest in members.guests.iter_mut().filter(|guest| guest.client.is_some() && guest.phase == Phase::Loaded) {
            guest.tell(server, &Message::Go((self.hold == Hold::Over).then_some(self.played)));
            guest.enter(Phase::Playing);
        }
    }

    pub fn begin_tick(
        &mut self,
        scene: &mut Scene,
        assets: &Assets,
        members: &mut Members,
        server: &mut Server,
        dt: f32,
    ) {
        if self.world.is_none() {
            return;
        }
        self.admit(scene, assets, members, server, dt);
        self.release(members, server, dt);
        replica::set_held(scene, self.is_held());
        let order = |guest: &mut Guest| {
            let (intent, lag) = guest.stint.commands.take(self.played + 1, dt)?;
            Some((guest.character, intent, lag))
        };
        let playing = members.guests.iter_mut().filter(|guest| guest.is_playing() && self.hold == Hold::Over);
        Conductor::of(scene).store_mut().get_mut::<Orders>().0 = playing.filter_map(order).collect();
    }

    pub fn end_tick(
        &mut self,
        scene: &mut Scene,
        assets: &Assets,
        members: &mut Members,
        server: &mut Server,
        dt: f32,
    ) {
        let (tick, cues) = (Conductor::of(scene).ticks_played(), replica::take_cues(scene));
        let is_known = Conductor::of(scene).store().get::<Orders>().is_some();
        let Some(world) = self.world.as_ref().filter(|_| is_known && tick > self.played) else { return };
        self.played = tick;
        let now = (self.number, tick, dt);
        for guest in members.guests.iter_mut().filter(|guest| guest.is_playing()) {
            cues.iter().for_each(|cue| guest.hear(cue, &scene.graph, server));
            guest.correct(&scene.graph, world, now, server);
        }
        let interval = ticks_in(SNAPSHOT_INTERVAL, dt);
        if tick - self.sent < interval {
            return;
        }
        (self.sent, self.snapshots) = (tick, self.snapshots + 1);
        self.pass_changes(scene, assets, members);
        let states = self.snapshots.is_multiple_of(STATE_SNAPSHOTS).then(|| SharedStates::of(scene));
        let states = states.filter(|states| *states != std::mem::replace(&mut self.states, states.clone()));
        let Some(world) = self.world.as_mut() else { return };
        world.look(scene, tick);
        for guest in members.guests.iter_mut().filter(|guest| guest.has_level()) {
            guest.send_happenings(tick, server);
            states.iter().for_each(|states| guest.tell(server, &Message::States(states.clone())));
            if guest.is_playing() {
                guest.send_snapshot(&scene.graph, world, now, self.budget * interval as f32 * dt, server);
            }
        }
    }
}
