//! What arrives, when, and at what cost.

use crate::world::*;
use std::time::Duration;
use surefoot_transport::*;

fn joined(conditions: Conditions, seed: u64) -> (World, ClientId) {
    let mut world = World::new(1);
    world.add_lossy(player("a"), conditions, seed);
    let client = world.joined(1);
    (world, client)
}

fn pattern(length: usize) -> Vec<u8> {
    (0..length).map(|index| (index % 251) as u8).collect()
}

#[test]
fn half_a_megabyte_arrives_in_order_through_heavy_loss() {
    for seed in 0..3 {
        let (mut world, client) = joined(Conditions { round_trip: 0.2, jitter: 0.1, loss: 0.2 }, seed);
        let sent = [pattern(500_000), vec![], pattern(1200), pattern(1201)];
        sent.iter().for_each(|message| world.server.send(client, Channel::Reliable, message.clone()));
        let mut received = Vec::new();
        world.until(5, |world| {
            received.extend(world.clients[0].next_message(Channel::Reliable));
            received.len() == sent.len()
        });
        assert!(received == sent);
    }
}

#[test]
fn the_longest_messages_arrive() {
    let (mut world, client) = joined(Conditions::default(), 0);
    for (channel, up, down) in
        [(Channel::Unreliable, MAX_UNRELIABLE, MAX_UNRELIABLE), (Channel::Reliable, MAX_RELIABLE_UP, MAX_RELIABLE_DOWN)]
    {
        world.clients[0].send(channel, pattern(up));
        world.until(1, |world| world.server.next_message(client, channel).is_some_and(|m| m == pattern(up)));
        world.server.send(client, channel, pattern(down));
        world.until(10, |world| world.clients[0].next_message(channel).is_some_and(|m| m == pattern(down)));
    }
}

#[test]
fn a_message_that_is_too_long_is_dropped_unless_it_must_arrive() {
    let (mut world, client) = joined(Conditions::default(), 0);
    world.clients[0].send(Channel::Unreliable, pattern(MAX_UNRELIABLE + 1));
    world.server.send(client, Channel::Unreliable, pattern(MAX_UNRELIABLE + 1));
    world.assert_talks(0, client);
    assert_eq!(world.server.next_message(client, Channel::Unreliable), None);
    assert_eq!(world.clients[0].next_message(Channel::Unreliable), None);
    world.server.send(client, Channel::Reliable, vec![0; MAX_RELIABLE_DOWN + 1]);
    world.tick();
    assert_eq!((world.last_status(), world.departures().len()), (ended(Ended::Lost), 1));
}

#[test]
fn reliable_messages_wait_for_a_game_that_reads_late() {
    let (mut world, client) = joined(Conditions::default(), 0);
    for number in 0..2500u32 {
        world.clients[0].send(Channel::Reliable, number.to_le_bytes().to_vec());
        if number % 50 == 0 {
            world.run(0.1);
        }
    }
    let mut next = 0u32;
    world.until(2, |world| {
        while let Some(message) = world.server.next_message(client, Channel::Reliable) {
            assert_eq!(message, next.to_le_bytes());
            next += 1;
        }
        next == 2500
    });
}

/// Plays for twenty seconds, and gives the tick at which each message arrived.
fn play(world: &mut World, client: ClientId) -> Vec<(u16, Vec<u8>)> {
    let mut arrivals = Vec::new();
    for tick in 0..1200u16 {
        if tick % 2 == 0 {
            world.clients[0].send(Channel::Unreliable, tick.to_le_bytes().repeat(50));
            world.server.send(client, Channel::Unreliable, tick.to_le_bytes().repeat(150));
        }
        if tick % 21 == 0 {
            world.server.send(client, Channel::Reliable, tick.to_le_bytes().to_vec());
        }
        world.tick();
        for channel in [Channel::Reliable, Channel::Unreliable] {
            arrivals.extend(std::iter::from_fn(|| world.server.next_message(client, channel)).map(|m| (tick, m)));
            arrivals.extend(std::iter::from_fn(|| world.clients[0].next_message(channel)).map(|m| (tick, m)));
        }
    }
    arrivals
}

#[test]
fn the_seed_alone_decides_what_arrives_when() {
    let run = |seed| {
        let (mut world, client) = joined(Conditions { round_trip: 0.1, jitter: 0.08, loss: 0.1 }, seed);
        play(&mut world, client)
    };
    let first = run(1);
    assert!(first == run(1) && first != run(2));
}

#[test]
fn play_costs_little_and_is_measured() {
    let (mut world, client) = joined(Conditions { round_trip: 0.15, jitter: 0.0, loss: 0.1 }, 3);
    let before = world.clients[0].traffic();
    play(&mut world, client);
    let up = (world.clients[0].traffic().bytes_sent - before.bytes_sent) / 20;
    println!("{up} B/s up, {:?}, {:?}", world.clients[0].traffic(), world.server.traffic(client));
    assert!((4500..5000).contains(&up), "{up}");
    for traffic in [world.clients[0].traffic(), world.server.traffic(client)] {
        assert!((0.14..0.22).contains(&traffic.round_trip) && (0.03..0.2).contains(&traffic.loss), "{traffic:?}");
    }
}

#[test]
fn traffic_counts_what_is_on_the_wire() {
    let mut world = World::new(1);
    let tap = world.add_tapped(player("a"));
    world.run(2.0);
    let total = |datagrams: &[Vec<u8>]| datagrams.iter().map(|datagram| datagram.len() as u64 + 28).sum::<u64>();
    let (traffic, wire) = (world.clients[0].traffic(), tap.wire());
    assert_eq!((traffic.bytes_sent, traffic.bytes_received), (total(&wire.sent), total(&wire.received)));
    assert_eq!(traffic.loss, 0.0);
}

#[test]
fn a_quiet_connection_lasts_an_hour_without_a_flush() {
    let (mut world, client) = joined(Conditions::default(), 0);
    for _ in 0..1800 {
        world.clients[0].receive(Duration::from_secs(2));
        assert_eq!(world.server.receive(Duration::from_secs(2)), []);
    }
    world.assert_talks(0, client);
}
