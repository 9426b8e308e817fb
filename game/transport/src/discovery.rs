//! Finding games on the local network, by mDNS.

use crate::{clip, lock, Game};
use mdns_sd::{IfKind, Receiver, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};
use renet2_netcode::generate_random_bytes;
use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::{io, thread, time::Duration};

const SERVICE: &str = "_surefoot._udp.local.";
const MAX_LISTINGS: usize = 256;
const MAX_NAME: usize = 64;
/// A record holds 255 bytes, with its key.
const MAX_ID: usize = 240;

/// mdns-sd's thread, which runs until it is told to stop.
struct Daemon(ServiceDaemon);

impl Daemon {
    /// A daemon on the interfaces that a socket bound to `ip` would listen on.
    fn start(ip: IpAddr) -> mdns_sd::Result<Self> {
        let daemon = Self(ServiceDaemon::new()?);
        daemon.0.disable_interface(IfKind::All)?;
        daemon.0.enable_interface(match ip {
            IpAddr::V4(ip) if ip.is_unspecified() => IfKind::IPv4,
            IpAddr::V4(ip) if ip.is_loopback() => IfKind::LoopbackV4,
            IpAddr::V6(ip) if ip.is_unspecified() => IfKind::IPv6,
            ip => IfKind::Addr(ip),
        })?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        // A short wait lets it withdraw an announcement before the process ends.
        if let Ok(stopped) = self.0.shutdown() {
            let _ = stopped.recv_timeout(Duration::from_millis(100));
        }
    }
}

/// Tells the local network of a game, until it is dropped.
pub struct Announcement {
    _daemon: Daemon,
}

impl Announcement {
    /// Announces the server at `address` as `name`, cut to 64 bytes, only on the interfaces that `address` binds.
    pub fn start(game: &Game, name: &str, address: SocketAddr, has_password: bool) -> io::Result<Self> {
        let start = || {
            let daemon = Daemon::start(address.ip())?;
            // The name goes in a record, so that it may hold anything and two hosts may share it.
            let instance = format!("{:016x}", u64::from_le_bytes(generate_random_bytes()));
            let host = format!("{instance}.local.");
            let password = if has_password { "1" } else { "0" };
            let records = [("game", clip(&game.id, MAX_ID)), ("name", clip(name, MAX_NAME)), ("password", password)];
            daemon.0.register(if address.ip().is_unspecified() {
                ServiceInfo::new(SERVICE, &instance, &host, (), address.port(), &records[..])?.enable_addr_auto()
            } else {
                ServiceInfo::new(SERVICE, &instance, &host, address.ip(), address.port(), &records[..])?
            })?;
            Ok(Self { _daemon: daemon })
        };
        start().map_err(io::Error::other::<mdns_sd::Error>)
    }
}

/// A game on the local network. Anyone there can announce anything.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listing {
    /// As announced, in at most 64 bytes. It may hold any characters.
    pub name: String,
    /// Where to join it.
    pub address: SocketAddr,
    /// Whether joining takes a password.
    pub has_password: bool,
}

type Listings = Mutex<BTreeMap<String, Listing>>;

/// Looks for hosts of one game over IPv4, until it is dropped.
pub struct Browser {
    listings: Arc<Listings>,
    _daemon: Daemon,
}

impl Browser {
    /// Starts to look on every interface.
    pub fn start(game: &Game) -> io::Result<Self> {
        Self::on(game, Ipv4Addr::UNSPECIFIED)
    }

    /// Starts to look on loopback alone, for tests.
    pub fn on_loopback(game: &Game) -> io::Result<Self> {
        Self::on(game, Ipv4Addr::LOCALHOST)
    }

    fn on(game: &Game, ip: Ipv4Addr) -> io::Result<Self> {
        let daemon = Daemon::start(ip.into()).map_err(io::Error::other)?;
        let events = daemon.0.browse(SERVICE).map_err(io::Error::other)?;
        let listings = Arc::<Listings>::default();
        let (id, found) = (clip(&game.id, MAX_ID).to_owned(), listings.clone());
        // The daemon's queue is short, so it is emptied whether or not the game asks. The thread ends with the daemon.
        thread::Builder::new().name("game browser".into()).spawn(move || follow(&events, &id, &found))?;
        Ok(Self { listings, _daemon: daemon })
    }

    /// The games found so far, by name, at most 256. It never waits for the network.
    pub fn games(&self) -> Vec<Listing> {
        let mut games: Vec<_> = lock(&self.listings).values().cloned().collect();
        games.sort();
        games
    }
}

fn follow(events: &Receiver<ServiceEvent>, game: &str, listings: &Listings) {
    while let Ok(event) = events.recv() {
        let mut listings = lock(listings);
        match event {
            ServiceEvent::ServiceResolved(service) => {
                listings.remove(&service.fullname);
                if let Some(listing) = listing(&service, game).filter(|_| listings.len() < MAX_LISTINGS) {
                    listings.insert(service.fullname, listing);
                }
            }
            ServiceEvent::ServiceRemoved(_, name) => drop(listings.remove(&name)),
            _ => {}
        }
    }
}

fn listing(service: &ResolvedService, game: &str) -> Option<Listing> {
    (service.get_property_val_str("game")? == game).then_some(())?;
    let ip = service.get_addresses_v4().into_iter().min_by_key(|ip| (ip.is_loopback(), ip.is_link_local(), *ip))?;
    Some(Listing {
        name: clip(service.get_property_val_str("name")?, MAX_NAME).into(),
        address: (ip, service.port).into(),
        has_password: service.get_property_val_str("password") != Some("0"),
    })
}
