//! The end that predicts.

mod bodies;
mod clock;
mod level;
mod mirror;
mod prediction;

use crate::{
    delta,
    options::{JoinOptions, Route},
    protocol::{self, decode, encode, Message, Request, AWAY_TIME},
    text::{add_line, tidy},
};
use fyrox::scene::Scene;
use level::Level;
use std::{path::PathBuf, time::Duration};
use surefoot::{
    replica,
    session::{LinkQuality, Member, Session, Status, MAX_CHAT, MAX_NAME},
    state::Id,
    tick::{SceneState, Side},
    Assets, Conductor,
};
use surefoot_transport::{self as transport, Channel, ClientConfig, Ended, Game, Ticket, Traffic};

/// The least seconds between two attempts to get back in.
const RETRY_TIME: f32 = 1.0;
const MAX_MEMBERS: usize = 256;

/// Marks a scene that is about to be replaced.
#[derive(Default)]
struct Outgoing;

impl SceneState for Outgoing {}

pub struct Client {
    options: JoinOptions,
    config: ClientConfig,
    connection: transport::Client,
    has_greeted: bool,
    /// The scene that was playing before, which it goes back to.
    home: Option<PathBuf>,
    /// The number of the level that is loading, and its own character there.
    opening: Option<(u8, Id)>,
    has_entered: bool,
    /// Whether the scene is that of this connection.
    is_in_level: bool,
    is_held: bool,
    /// The seconds since it lost the server, and since it last tried to get back.
    lost_for: Option<[f32; 2]>,
    number: u32,
    members: Vec<protocol::Member>,
    round_trips: Vec<u8>,
    pace: f32,
}

fn connect(route: &mut Route, config: &ClientConfig) -> Result<transport::Client, String> {
    let failed = |address: &str, error| format!("That address cannot be reached. Check it: {address}: {error}");
    match route {
        #[cfg(not(target_arch = "wasm32"))]
        Route::Address(address, Some(conditions)) => {
            let (socket, server) = transport::udp_socket(address).map_err(|error| failed(address, error))?;
            Ok(transport::Client::new(config.clone(), Box::new(transport::Lossy::new(socket, *conditions, 0)), server))
        }
        Route::Address(address, _) => {
            transport::Client::connect(config.clone(), address).map_err(|error| failed(address, error))
        }
        Route::Sockets(make) => {
            let (socket, server) = make();
            Ok(transport::Client::new(config.clone(), socket, server))
        }
    }
}

fn nonsense() -> String {
    Ended::BadServer.to_string()
}

impl Client {
    pub fn open(mut options: JoinOptions, game: Game, ticket: Ticket, scene: &mut Scene) -> Result<Self, String> {
        let config =
            ClientConfig { game, password: options.password.clone(), name: tidy(&options.name, MAX_NAME), ticket };
        Ok(Self {
            connection: connect(&mut options.route, &config)?,
            home: Conductor::of(scene).scene_file().map(PathBuf::from),
            options,
            config,
            has_greeted: false,
            opening: None,
            has_entered: false,
            is_in_level: false,
            is_held: true,
            lost_for: None,
            number: 0,
            members: Vec::new(),
            round_trips: Vec::new(),
            pace: 1.0,
        })
    }

    pub fn status(&self) -> Status {
        let address =
            if let Route::Address(address, _) = &self.options.route { address.clone() } else { String::new() };
        if self.is_in_level {
            Status::Joined { address }
        } else {
            Status::Joining { address }
        }
    }

    pub fn is_held(&self) -> bool {
        self.is_held
    }

    pub fn pace(&self) -> f32 {
        self.pace
    }

    pub fn traffic(&self) -> Traffic {
        self.connection.traffic()
    }

    pub fn note_corrections(scene: &mut Scene, link: &mut LinkQuality) {
        let prediction = &Level::of(scene).prediction;
        (link.corrections, link.last_correction) = (prediction.count, prediction.last_distance);
    }

    pub fn say(&mut self, text: &str) {
        self.connection.send(Channel::Reliable, encode(&Request::Say(tidy(text, MAX_CHAT))));
    }

    /// Drops the connection and makes another, as the same player.
    fn reconnect(&mut self) -> Result<(), String> {
        self.connection = connect(&mut self.options.route, &self.config)?;
        (self.has_greeted, self.is_in_level, self.opening) = (false, false, None);
        self.lost_for = Some([self.lost_for.map_or(0.0, |[total, _]| total), 0.0]);
        Ok(())
    }

    fn keep_connected(&mut self, dt: f32) -> Result<(), String> {
        self.connection.receive(Duration::from_secs_f32(dt / self.pace));
        self.lost_for = self.lost_for.map(|times| times.map(|time| time + dt));
        match (self.connection.status(), self.lost_for) {
            (transport::Status::Connected, _) if !self.has_greeted => {
                (self.has_greeted, self.lost_for) = (true, None);
                self.connection.send(Channel::Reliable, encode(&Request::Hello { rig: self.options.rig.clone() }));
            }
            (transport::Status::Ended(Ended::Lost), None) => self.reconnect()?,
            (transport::Status::Ended(Ended::Lost | Ended::NoAnswer), Some([_, since])) if since < RETRY_TIME => {}
            // The network may be down as yet.
            (transport::Status::Ended(Ended::Lost | Ended::NoAnswer), Some([total, _])) if total < AWAY_TIME => {
                _ = self.reconnect();
            }
            (transport::Status::Ended(Ended::NoAnswer), Some(_)) => return Err(Ended::Lost.to_string()),
            (transport::Status::Ended(cause), _) => return Err(cause.to_string()),
            _ => {}
        }
        Ok(())
    }

    /// Takes up the server's level once it has opened.
    fn arrive(&mut self, scene: &mut Scene, assets: &Assets) -> Result<(), String> {
        let Some((level, character)) = self.opening.filter(|_| !replica::is_opening(scene)) else { return Ok(()) };
        if Conductor::of(scene).store().get::<Outgoing>().is_some() {
            return Err(format!("The host's level did not open: {}", replica::take_failure(scene).unwrap_or_default()));
        }
        replica::set_side(scene, Side::Client, assets);
        *Level::of(scene) = Level::new(level, character, scene, assets);
        (self.opening, self.is_in_level) = (None, true);
        self.connection.send(Channel::Reliable, encode(&Request::Loaded { level }));
        Ok(())
    }

    /// None if it makes no sense.
    fn take_up(
        &mut self,
        message: Message,
        is_reliable: bool,
        scene: &mut Scene,
        assets: &Assets,
        dt: f32,
    ) -> Option<()> {
        let (round_trip, own) = (self.traffic().round_trip, Level::of(scene).number.filter(|_| self.is_in_level));
        match message {
            Message::Snapshot(snapshot) if own == Some(snapshot.level) => {
                Level::of(scene).add_snapshot(snapshot, is_reliable, dt)?
            }
            Message::Correction { level, number, tick, bytes } if own == Some(level) => {
                let correction = decode(&delta::read(&[], false, &mut &bytes[..])?)?;
                Level::of(scene).prediction.add_correction(number, tick, correction);
            }
            Message::Snapshot(_) | Message::Correction { .. } => {}
            Message::Level { level, you, character, bytes, .. } => {
                let trusted = self.options.trusted_scene.clone().or(self.home.clone()).unwrap_or_default();
                replica::set_side(scene, Side::Client, assets);
                replica::open_level(scene, bytes, &trusted);
                Conductor::of(scene).store_mut().get_mut::<Outgoing>();
                (self.opening, self.number) = (Some((level, character)), you);
                (self.has_entered, self.is_in_level) = (true, false);
            }
            Message::Members(members) => self.members = Some(members).filter(|it| it.len() <= MAX_MEMBERS)?,
            Message::RoundTrips(round_trips) => self.round_trips = round_trips,
            Message::Chat { name, text, is_news } => {
                add_line(Conductor::of(scene).store_mut().get_mut(), &name, &text, is_news);
            }
            _ if own.is_none() => return None,
            Message::Go(running) => with_level(scene, |level, scene| level.start(scene, running, round_trip, dt))?,
            Message::Happenings { tick, happenings } => Level::of(scene).add_happenings(tick, happenings)?,
            Message::Cue(cue) => Level::of(scene).add_cue(0, cue)?,
            Message::States(states) => states.apply(scene, assets),
        }
        Some(())
    }

    /// Call it before each of the engine's updates. An error ends the game, and says why.
    pub fn receive(&mut self, scene: &mut Scene, assets: &Assets, dt: f32) -> Result<(), String> {
        self.keep_connected(dt)?;
        self.arrive(scene, assets)?;
        // A hot reload empties the scene's store.
        if self.is_in_level && Level::of(scene).number.is_none() {
            self.reconnect()?;
        }
        for channel in [Channel::Reliable, Channel::Unreliable] {
            let is_reliable = matches!(channel, Channel::Reliable);
            // What follows a level waits until that has opened.
            while let Some(bytes) =
                (self.opening.is_none() || !is_reliable).then(|| self.connection.next_message(channel)).flatten()
            {
                let message = decode(&bytes).ok_or_else(nonsense)?;
                if let Message::Level { step, .. } = message {
                    let rates = format!("The host plays at another tick rate: {:.0} / {:.0}", 1.0 / step, 1.0 / dt);
                    ((step / dt - 1.0).abs() < 1e-3).then_some(()).ok_or(rates)?;
                }
                self.take_up(message, is_reliable, scene, assets, dt).ok_or_else(nonsense)?;
            }
        }
        let round_trip = self.traffic().round_trip;
        let plays = self.is_in_level
            && with_level(scene, |level, scene| level.prepare(scene, assets, round_trip, dt)).ok_or_else(nonsense)?;
        (self.is_held, self.pace) = (!plays, 1.0 + if plays { Level::of(scene).clock.steering } else { 0.0 });
        if self.has_entered {
            replica::set_held(scene, self.is_held);
        }
        self.list_members(scene);
        Ok(())
    }

    fn list_members(&self, scene: &mut Scene) {
        let member = |(at, it): (usize, &protocol::Member)| Member {
            number: it.number,
            name: tidy(&it.name, MAX_NAME),
            character: it.character.node(&scene.graph),
            round_trip: self.round_trips.get(at).map_or(0.0, |steps| f32::from(*steps) / 250.0),
            is_host: it.is_host,
            is_you: it.number == self.number && !it.is_host,
        };
        let members = self.members.iter().enumerate().map(member).collect();
        Conductor::of(scene).store_mut().get_mut::<Session>().members = members;
    }

    /// Call it after each.
    pub fn send(&mut self, scene: &mut Scene, dt: f32) {
        if let Some(input) =
            self.is_in_level.then(|| with_level(scene, |level, scene| level.input(scene, dt))).flatten()
        {
            self.connection.send(Channel::Unreliable, encode(&input));
        }
        self.connection.flush();
    }

    /// The scene that was playing before begins afresh.
    pub fn close(mut self, scene: &mut Scene, assets: &Assets) {
        self.connection.leave();
        Conductor::of(scene).store_mut().get_mut::<Session>().members.clear();
        if self.has_entered {
            *Level::of(scene) = Level::default();
            replica::set_held(scene, false);
            replica::set_side(scene, Side::Offline, assets);
            self.home.iter().for_each(|home| replica::return_to(scene, home));
        }
    }
}

fn with_level<R>(scene: &mut Scene, work: impl FnOnce(&mut Level, &mut Scene) -> R) -> R {
    let mut level = std::mem::take(Level::of(scene));
    let result = work(&mut level, scene);
    *Level::of(scene) = level;
    result
}
