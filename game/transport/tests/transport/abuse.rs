//! Floods, stalls, guesses and replays.

use crate::world::*;
use std::time::Duration;
use surefoot_transport::*;

fn two_players() -> (World, [ClientId; 2], Tap) {
    let mut world = World::new(4);
    world.add(player("calm"));
    let calm = world.joined(1);
    let tap = world.add_tapped(player("a name to overhear"));
    let other = world.joined(2);
    (world, [calm, other], tap)
}

/// Ticks once, and checks that the first client's message is not held up.
#[track_caller]
fn calm_tick(world: &mut World, calm: ClientId) {
    world.clients[0].send(Channel::Unreliable, vec![1]);
    world.tick();
    assert_eq!(world.server.next_message(calm, Channel::Unreliable), Some(vec![1]));
}

#[test]
fn a_flood_of_messages_bytes_or_datagrams_drops_only_its_sender() {
    for (messages, size, flush_each) in [(2000, 0, false), (7, 1100, false), (15, 1, true)] {
        let (mut world, [calm, flooder], _) = two_players();
        for _ in 0..240 {
            for _ in 0..messages {
                world.clients[1].send(Channel::Unreliable, vec![0; size]);
                if flush_each {
                    world.clients[1].flush();
                }
            }
            calm_tick(&mut world, calm);
        }
        assert_eq!(world.departures(), [(flooder, "sent too much")]);
        assert_eq!(world.last_status(), ended(Ended::Removed("sent too much".into())));
    }
}

#[test]
fn garbage_and_replays_from_a_players_address_do_not_drop_the_player() {
    let (mut world, [calm, victim], tap) = two_players();
    world.clients[1].send(Channel::Unreliable, b"once".to_vec());
    world.tick();
    assert!(world.server.next_message(victim, Channel::Unreliable).is_some());
    let overheard = tap.wire().sent.clone();
    for _ in 0..20 {
        for prefix in 0..=255 {
            tap.wire().socket.send(world.address, &[prefix; 18]);
            tap.wire().socket.send(world.address, overheard.last().unwrap());
        }
        overheard.iter().for_each(|datagram| tap.wire().socket.send(world.address, datagram));
        calm_tick(&mut world, calm);
    }
    assert_eq!(world.server.next_message(victim, Channel::Unreliable), None);
    world.assert_talks(1, victim);
    assert_eq!(world.events.len(), 2);
}

#[test]
fn a_replayed_exchange_gets_nobody_in_and_no_larger_answer() {
    let (mut world, _, tap) = two_players();
    let overheard = tap.wire().sent.clone();
    world.clients.pop();
    world.tick();
    let stranger = Tap::new(world.network.socket().0);
    let mut buffer = [0; 2000];
    // From elsewhere, from the same address at once, and from there when the server has forgotten the exchange.
    for (mut tap, wait) in [(stranger, 0.0), (tap.clone(), 0.0), (tap, 10.5)] {
        world.run(wait);
        while tap.receive(&mut buffer).is_some() {}
        for datagram in &overheard {
            tap.send(world.address, datagram);
            world.tick();
            let answers: usize = std::iter::from_fn(|| tap.receive(&mut buffer)).map(|(length, _)| length).sum();
            assert!(answers <= datagram.len());
        }
    }
    assert_eq!(world.ids().len(), 2);
}

#[test]
fn nothing_secret_is_overheard() {
    let mut world = World::new(1);
    let config = player("a name to overhear");
    let tap = world.add_tapped(config.clone());
    let client = world.joined(1);
    world.clients[0].send(Channel::Reliable, b"a private word".to_vec());
    world.server.send(client, Channel::Unreliable, b"a private word".to_vec());
    world.run(0.1);
    let wire = tap.wire();
    let all = [wire.sent.concat(), wire.received.concat()].concat();
    for secret in [PASSWORD.as_bytes(), config.name.as_bytes(), &config.ticket.0, b"a private word"] {
        assert!(!all.windows(secret.len()).any(|window| window == secret));
    }
}

#[test]
fn one_address_guesses_slowly() {
    let mut world = World::with(server_config(4), |socket| Box::new(OneAddress(socket)));
    (0..48).for_each(|guess| world.add(ClientConfig { password: guess.to_string(), ..player("a") }));
    world.run(5.0);
    let answered = world.clients.iter().filter(|client| client.status() == ended(Ended::WrongPassword)).count();
    assert!((32..=37).contains(&answered), "{answered}");
}

#[test]
fn a_flood_of_hellos_keeps_nobody_out() {
    let (mut world, [calm, _], tap) = two_players();
    // The second hello has its cookie. Bytes 4 to 20 name the exchange.
    let mut hello = tap.wire().sent[1].clone();
    let mut forger = world.network.socket().0;
    world.add(player("late"));
    for tick in 0..30 {
        for count in 0..100 {
            hello[4..6].copy_from_slice(&[tick, count]);
            tap.wire().socket.send(world.address, &hello);
            forger.send(world.address, &hello);
        }
        calm_tick(&mut world, calm);
    }
    assert_eq!(world.last_status(), Status::Connected);
}

#[test]
fn a_client_that_stalls_for_ten_seconds_stays() {
    let (mut world, [calm, sleeper], _) = two_players();
    let mut stalled = world.clients.pop().unwrap();
    for _ in 0..600 {
        world.server.send(sleeper, Channel::Unreliable, vec![0; 300]);
        calm_tick(&mut world, calm);
    }
    stalled.receive(Duration::from_secs(10));
    world.clients.push(stalled);
    world.assert_talks(1, sleeper);
    assert_eq!(world.departures(), []);
}

#[test]
fn a_download_to_a_stalled_client_waits_for_it() {
    let (mut world, [_, sleeper], _) = two_players();
    let stalled = world.clients.pop().unwrap();
    world.run(2.0);
    world.server.send(sleeper, Channel::Reliable, vec![7; 50_000]);
    let before = world.server.traffic(sleeper).bytes_sent;
    world.run(3.0);
    assert!(world.server.traffic(sleeper).bytes_sent - before < 40_000);
    world.clients.push(stalled);
    world.until(1, |world| world.clients[1].next_message(Channel::Reliable) == Some(vec![7; 50_000]));
}

#[test]
fn what_piles_up_while_the_server_stalls_is_no_flood() {
    let (mut world, [calm, _], _) = two_players();
    for _ in 0..600 {
        world.clients[0].send(Channel::Unreliable, vec![0; 100]);
        world.clients[0].flush();
        world.clients.iter_mut().for_each(|client| client.receive(TICK));
    }
    assert_eq!(world.server.receive(Duration::from_secs(10)), []);
    world.assert_talks(0, calm);
}

#[test]
fn a_client_that_falls_too_far_behind_is_dropped() {
    let (mut world, [calm, slow], _) = two_players();
    (0..3).for_each(|_| world.server.send(slow, Channel::Reliable, vec![0; MAX_RELIABLE_DOWN]));
    calm_tick(&mut world, calm);
    assert_eq!(world.departures(), [(slow, "fell too far behind")]);
}
