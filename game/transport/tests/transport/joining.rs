//! Each way of getting in, of being refused, and of going.

use crate::world::*;
use std::time::Duration;
use surefoot_transport::*;

const BAD_LINE: Conditions = Conditions { round_trip: 0.2, jitter: 0.05, loss: 0.2 };
const BLACKOUT: Conditions = Conditions { round_trip: 0.0, jitter: 0.0, loss: 1.0 };

#[test]
fn a_client_joins_with_its_name_and_ticket_and_leaves() {
    let mut world = World::new(4);
    let config = ClientConfig { password: format!(" {PASSWORD}\n"), ..player(&"€".repeat(40)) };
    let (socket, address) = world.network.socket();
    world.add_on(config.clone(), socket);
    let client = world.joined(1);
    assert_eq!(world.events, [ServerEvent::Joined { client, name: "€".repeat(21), ticket: config.ticket, address }]);
    world.assert_talks(0, client);
    world.clients.clear();
    world.tick();
    assert_eq!(world.departures(), [(client, "it quit")]);
}

#[test]
fn a_public_host_takes_an_empty_password() {
    let mut world = World::with(ServerConfig { password: None, ..server_config(4) }, |socket| Box::new(socket));
    assert_eq!(world.attempt(ClientConfig { password: String::new(), ..player("a") }), Status::Connected);
    // Or anyone on the path could stand in for a private host by claiming to be public.
    assert_eq!(world.attempt(player("b")), ended(Ended::WrongPassword));
}

#[test]
fn a_refusal_says_why() {
    let mut world = World::new(1);
    let with_password = |password: &str| ClientConfig { password: password.into(), ..player("a") };
    let with_game = |game| ClientConfig { game, ..player("a") };
    assert_eq!(world.attempt(with_password("guess")), ended(Ended::WrongPassword));
    assert_eq!(world.attempt(with_password("")), ended(Ended::WrongPassword));
    assert_eq!(world.attempt(with_game(Game { id: "x".repeat(5000), ..game() })), ended(Ended::OtherGame));
    assert_eq!(world.attempt(with_game(Game { version: "2".into(), ..game() })), ended(Ended::OtherVersion));
    assert_eq!(world.attempt(with_game(Game { data: 8, ..game() })), ended(Ended::OtherData));
    assert_eq!(world.events, []);
    assert_eq!(world.attempt(player("a")), Status::Connected);
    assert_eq!(world.attempt(player("b")), ended(Ended::Full));
    world.server.close();
    assert_eq!(world.attempt(player("c")), ended(Ended::NoAnswer));
}

#[test]
fn clients_that_come_together_do_not_overfill_the_server() {
    let mut world = World::new(2);
    (0..5).for_each(|_| world.add(player("a")));
    world.run(1.0);
    assert_eq!(world.ids().len(), 2);
    assert_eq!(world.clients.iter().filter(|client| client.status() == ended(Ended::Full)).count(), 3);
}

#[test]
fn a_ticket_replaces_its_holder_on_a_full_server() {
    let mut world = World::new(1);
    let config = player("a");
    world.attempt(config.clone());
    assert_eq!(world.attempt(config), Status::Connected);
    let [ServerEvent::Joined { client: old, .. }, ServerEvent::Left { client: left, .. }, ServerEvent::Joined { client: new, .. }] =
        world.events[..]
    else {
        panic!("{:?}", world.events)
    };
    assert!(old == left && old != new);
    assert!(matches!(world.clients[0].status(), Status::Ended(Ended::Removed(_))));
    world.assert_talks(1, new);
}

#[test]
fn a_client_comes_back_on_the_same_address() {
    let mut world = World::new(1);
    let config = player("a");
    let tap = world.add_tapped(config.clone());
    world.joined(1);
    let _crashed = world.clients.pop();
    world.add_on(config, tap);
    let client = world.joined(2);
    world.run(3.0);
    world.assert_talks(0, client);
}

#[test]
fn a_removed_client_hears_why_on_a_bad_line_and_stays_out() {
    let mut world = World::new(4);
    let config = player("a");
    let line = world.add_lossy(config.clone(), BAD_LINE, 1);
    let client = world.joined(1);
    line.set(BLACKOUT);
    world.server.remove(client, "Be nice.");
    world.run(0.5);
    line.set(BAD_LINE);
    world.run(2.0);
    assert_eq!(world.departures(), [(client, "Be nice.")]);
    assert_eq!(world.last_status(), ended(Ended::Removed("Be nice.".into())));
    assert_eq!(world.attempt(config), ended(Ended::Removed("Be nice.".into())));
}

#[test]
fn a_server_that_is_dropped_says_so_after_its_last_message() {
    let mut world = World::new(4);
    world.add(player("a"));
    let client = world.joined(1);
    world.server.send(client, Channel::Reliable, b"bye".to_vec());
    drop(world.server);
    world.clients[0].receive(TICK);
    assert_eq!(world.clients[0].status(), ended(Ended::Closed));
    assert_eq!(world.clients[0].next_message(Channel::Reliable).unwrap(), b"bye");
}

#[test]
fn a_dead_line_ends_both_ends_after_fifteen_seconds() {
    let mut world = World::new(4);
    let line = world.add_lossy(player("a"), Conditions::default(), 1);
    let client = world.joined(1);
    line.set(BLACKOUT);
    world.run(14.5);
    assert_eq!((world.last_status(), world.departures()), (Status::Connected, vec![]));
    world.run(1.0);
    assert_eq!((world.last_status(), world.departures()), (ended(Ended::Lost), vec![(client, "timed out")]));
}

#[test]
fn the_age_of_the_server_and_a_stall_while_joining_do_not_matter() {
    let mut world = World::new(8);
    (0..100).for_each(|_| drop(world.server.receive(Duration::MAX)));
    for ticks in 1..6 {
        world.add(player("a"));
        (0..ticks).for_each(|_| world.tick());
        let mut stalled = world.clients.pop().unwrap();
        world.run(13.0);
        stalled.receive(Duration::from_secs(13));
        world.clients.push(stalled);
        let client = world.joined(ticks);
        world.assert_talks(ticks - 1, client);
    }
}

#[test]
fn sixty_four_join_at_once_from_one_address_on_bad_lines() {
    let mut world = World::with(server_config(64), |socket| Box::new(OneAddress(socket)));
    (0..64).for_each(|seed| drop(world.add_lossy(player("a"), BAD_LINE, seed)));
    world.until(6, |world| world.ids().len() == 64);
    assert!(world.clients.iter().all(|client| client.status() == Status::Connected));
}

#[test]
fn made_passwords_are_short_and_differ() {
    let password = make_password();
    assert_eq!(password.len(), 9);
    assert!(!password.contains(['i', 'l', 'o', '0', '1']));
    assert_ne!(password, make_password());
}
