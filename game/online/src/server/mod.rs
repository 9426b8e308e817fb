//! The end that decides.

mod commands;
mod feed;
mod guest;
mod level;
mod members;
mod world;

use crate::{
    options::{Entry, HostOptions, Listener},
    text::tidy,
};
use fyrox::scene::Scene;
use std::time::Duration;
use surefoot::{
    replica,
    session::{Session, Status, MAX_NAME},
    tick::Side,
    Assets, Conductor,
};
use surefoot_transport::{make_password, Game, Server, ServerConfig, Traffic};
use {level::Level, members::Members};

pub struct Host {
    server: Server,
    members: Members,
    level: Level,
    status: Status,
    /// It is withdrawn when this is dropped.
    _announcement: Option<Box<dyn std::any::Any>>,
}

#[cfg(not(target_arch = "wasm32"))]
fn listen(
    config: ServerConfig,
    address: std::net::SocketAddr,
    name: &str,
) -> Result<(Server, Option<Box<dyn std::any::Any>>), String> {
    let (game, has_password) = (config.game.clone(), config.password.is_some());
    let server = Server::bind(config, address)
        .map_err(|error| format!("No game can be hosted on that port. Choose another: {address}: {error}"))?;
    // Announcing opens a port on every interface.
    if address.ip().is_loopback() {
        return Ok((server, None));
    }
    // A game that cannot be announced can still be joined by its address.
    let announcement =
        surefoot_transport::Announcement::start(&game, name, server.address().unwrap_or(address), has_password);
    Ok((server, announcement.ok().map(|it| Box::new(it) as _)))
}

#[cfg(target_arch = "wasm32")]
fn listen(
    _: ServerConfig,
    _: std::net::SocketAddr,
    _: &str,
) -> Result<(Server, Option<Box<dyn std::any::Any>>), String> {
    Err("A browser cannot host. Join a game on a desktop.".to_owned())
}

impl Host {
    pub fn open(options: HostOptions, game: Game) -> Result<Self, String> {
        let password = match options.entry {
            Entry::Public => None,
            Entry::Password(words) if !words.trim().is_empty() => Some(words.trim().to_owned()),
            _ => Some(make_password()),
        };
        let name = options.name.map(|name| crate::text::free_name(&name, |_| false));
        let config = ServerConfig { game, password: password.clone(), max_clients: options.max_clients.min(255) };
        let title = tidy(name.as_deref().unwrap_or("Server"), MAX_NAME);
        let (server, announcement) = match options.listener {
            Listener::Address(address) => listen(config, address, &title)?,
            Listener::Socket(socket) => (Server::new(config, vec![socket]), None),
        };
        let address = server.address().map(|address| surefoot_transport::shown_address(address).to_string());
        Ok(Self {
            server,
            level: Level::new(name.is_none(), options.awaited, options.budget),
            members: Members::new(name),
            status: Status::Hosting { address: address.unwrap_or_default(), password },
            _announcement: announcement,
        })
    }

    pub fn status(&self) -> Status {
        self.status.clone()
    }

    /// Call it before each of the engine's updates.
    pub fn receive(&mut self, scene: &mut Scene, assets: &Assets, dt: f32) {
        self.level.follow(scene, assets, &mut self.members);
        for event in self.server.receive(Duration::from_secs_f32(dt)) {
            self.members.note(event, &mut self.server);
        }
        let next = Conductor::of(scene).ticks_played() + 1;
        self.members.listen(&mut self.server, self.level.number(), next, dt);
        self.members.wait(&mut scene.graph, &mut self.server, dt);
        self.level.begin_tick(scene, assets, &mut self.members, &mut self.server, dt);
    }

    /// Call it after each.
    pub fn send(&mut self, scene: &mut Scene, assets: &Assets, dt: f32) {
        self.level.end_tick(scene, assets, &mut self.members, &mut self.server, dt);
        self.members.publish(scene, &mut self.server, dt);
        self.server.flush();
    }

    pub fn say(&mut self, text: &str) {
        self.members.say_as_host(text);
    }

    pub fn remove(&mut self, number: u32) {
        self.members.remove(number, &mut self.server);
    }

    pub fn take_log(&mut self) -> Vec<String> {
        std::mem::take(&mut self.members.log)
    }

    pub fn is_held(&self) -> bool {
        self.level.is_held()
    }

    /// That of each client.
    pub fn traffic(&self) -> impl Iterator<Item = Traffic> + '_ {
        self.members.guests.iter().filter_map(|guest| Some(self.server.traffic(guest.client?)))
    }

    /// The game goes on with the host alone.
    pub fn close(mut self, scene: &mut Scene, assets: &Assets) {
        self.server.close();
        replica::remove_guests(&mut scene.graph);
        replica::set_held(scene, false);
        replica::set_side(scene, Side::Offline, assets);
        Conductor::of(scene).store_mut().get_mut::<Session>().members.clear();
    }
}
