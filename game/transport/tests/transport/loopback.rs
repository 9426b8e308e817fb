//! Real sockets and real time, on loopback.

use crate::world::*;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};
use surefoot_transport::*;
use tungstenite::{Message, WebSocket};

fn any_port() -> SocketAddr {
    ([127, 0, 0, 1], 0).into()
}

fn bound() -> World {
    let server = Server::bind(server_config(8), any_port()).unwrap();
    World { address: server.address().unwrap(), server, ..World::new(0) }
}

/// Ticks at the pace of the clock until `done`.
#[track_caller]
fn wait(world: &mut World, mut done: impl FnMut(&mut World) -> bool) {
    world.until(10, |world| {
        std::thread::sleep(TICK);
        done(world)
    });
}

#[track_caller]
fn join_and_talk(world: &mut World) -> ClientId {
    let count = world.ids().len();
    wait(world, |world| world.ids().len() > count);
    let client = world.ids()[count];
    world.clients.last_mut().unwrap().send(Channel::Reliable, vec![1; 4000]);
    world.server.send(client, Channel::Reliable, vec![2; 50_000]);
    wait(world, |world| world.server.next_message(client, Channel::Reliable) == Some(vec![1; 4000]));
    wait(world, |world| world.clients.last_mut().unwrap().next_message(Channel::Reliable) == Some(vec![2; 50_000]));
    client
}

/// What a browser does.
struct WebClient(WebSocket<TcpStream>, SocketAddr);

impl WebClient {
    fn open(world: &mut World) -> Self {
        let address = world.address;
        let opening = std::thread::spawn(move || {
            tungstenite::client(format!("ws://{address}"), TcpStream::connect(address).unwrap()).unwrap().0
        });
        wait(world, |_| opening.is_finished());
        let websocket = opening.join().unwrap();
        websocket.get_ref().set_nonblocking(true).unwrap();
        websocket.get_ref().set_nodelay(true).unwrap();
        Self(websocket, address)
    }
}

impl Socket for WebClient {
    fn send(&mut self, _: SocketAddr, bytes: &[u8]) {
        let _ = self.0.send(Message::binary(bytes.to_vec()));
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let Ok(Message::Binary(datagram)) = self.0.read() else { return None };
        buffer[..datagram.len()].copy_from_slice(&datagram);
        Some((datagram.len(), self.1))
    }
}

fn is_shut(mut stream: &TcpStream) -> bool {
    stream.set_nonblocking(true).unwrap();
    stream.read(&mut [0; 1024]).map_or_else(|error| error.kind() != std::io::ErrorKind::WouldBlock, |read| read == 0)
}

#[test]
fn udp_and_websocket_clients_share_a_port() {
    let mut world = bound();
    world.clients.push(Client::connect(player("udp"), &format!(" {} ", world.address)).unwrap());
    join_and_talk(&mut world);
    let socket = WebClient::open(&mut world);
    world.add_on(player("web"), socket);
    join_and_talk(&mut world);
    world.server.close();
    wait(&mut world, |world| world.clients.iter().all(|client| client.status() == ended(Ended::Closed)));
}

#[test]
fn an_address_needs_no_port() {
    assert_eq!(udp_socket("127.0.0.1\n").unwrap().1, ([127, 0, 0, 1], DEFAULT_PORT).into());
    assert!(["127.0.0.1:port", "7777", " "].into_iter().all(|address| udp_socket(address).is_err()));
}

#[test]
fn a_websocket_client_hears_why_it_is_removed_and_one_that_breaks_off_is_gone_at_once() {
    let mut world = bound();
    let socket = WebClient::open(&mut world);
    world.add_on(player("removed"), socket);
    let client = join_and_talk(&mut world);
    world.server.remove(client, "Out.");
    wait(&mut world, |world| world.last_status() == ended(Ended::Removed("Out.".into())));

    let socket = WebClient::open(&mut world);
    let stream = socket.0.get_ref().try_clone().unwrap();
    world.add_on(player("broken"), socket);
    let client = join_and_talk(&mut world);
    stream.shutdown(std::net::Shutdown::Both).unwrap();
    wait(&mut world, |world| world.departures().contains(&(client, "lost the connection")));
}

#[test]
fn slow_and_bad_websockets_hold_up_nobody_and_are_shut() {
    let mut world = bound();
    let mut slow = TcpStream::connect(world.address).unwrap();
    slow.write_all(b"GET / HT").unwrap();
    let mut garbage = TcpStream::connect(world.address).unwrap();
    garbage.write_all(&[0xff; 500]).unwrap();
    let idle = WebClient::open(&mut world);
    let mut oversize = WebClient::open(&mut world);
    oversize.send(world.address, &[0; 5000]);
    let socket = WebClient::open(&mut world);
    world.add_on(player("web"), socket);
    join_and_talk(&mut world);
    assert!(is_shut(&garbage) && is_shut(oversize.0.get_ref()) && !is_shut(&slow));
    world.run(15.0);
    wait(&mut world, |_| is_shut(&slow) && is_shut(idle.0.get_ref()));
    assert_eq!(world.departures(), []);
}

#[test]
fn one_address_gets_only_so_many_idle_connections() {
    let mut world = bound();
    let streams: Vec<_> = (0..70).map(|_| TcpStream::connect(world.address).unwrap()).collect();
    wait(&mut world, |_| streams.iter().filter(|stream| is_shut(stream)).count() == 6);
}

#[test]
fn clients_join_through_a_relay_on_another_port() {
    let mut world = bound();
    let conditions = Conditions { round_trip: 0.04, jitter: 0.01, loss: 0.05 };
    let relay = Relay::start(any_port(), world.address, conditions, 1).unwrap();
    for name in ["a", "b"] {
        world.clients.push(Client::connect(player(name), &relay.address().to_string()).unwrap());
        join_and_talk(&mut world);
    }
    assert_eq!(world.departures(), []);
}

#[test]
fn a_game_is_listed_while_it_is_announced() {
    let ours = Game { id: make_password(), ..game() };
    let address = ([127, 0, 0, 1], 4321).into();
    let browser = Browser::on_loopback(&ours).unwrap();
    let wait_for = |games: &[Listing]| {
        let start = Instant::now();
        while browser.games() != games {
            assert!(start.elapsed() < Duration::from_secs(15), "{:?}", browser.games());
            std::thread::sleep(TICK);
        }
    };
    let _other = Announcement::start(&game(), "Another game", address, false).unwrap();
    let announcement = Announcement::start(&ours, "Zoë's game. Come in", address, true).unwrap();
    wait_for(&[Listing { name: "Zoë's game. Come in".into(), address, has_password: true }]);
    drop(announcement);
    wait_for(&[]);
}
