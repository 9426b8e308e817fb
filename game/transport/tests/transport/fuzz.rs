//! Damaged datagrams at every step, to both ends. What lies under the encryption is fuzzed beside its decoders.

#[path = "../../src/mutate.rs"]
mod mutate;

use crate::world::*;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use std::net::SocketAddr;
use surefoot_transport::*;

/// Sends damaged copies of each datagram before or after the datagram itself.
struct Vandal {
    socket: MemorySocket,
    random: ChaCha8Rng,
    damage_first: bool,
    /// Datagrams left to send undamaged, so that the later steps are reached.
    spared: u64,
}

impl Socket for Vandal {
    fn send(&mut self, to: SocketAddr, bytes: &[u8]) {
        if self.spared > 0 {
            self.spared -= 1;
            return self.socket.send(to, bytes);
        }
        for copy in 0..=12 {
            if copy == if self.damage_first { 12 } else { 0 } {
                self.socket.send(to, bytes);
            } else {
                self.socket.send(to, &mutate::mutate(bytes, &mut self.random));
            }
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        self.socket.receive(buffer)
    }
}

#[test]
fn damaged_datagrams_panic_neither_end_and_change_no_message() {
    for seed in 0..16 {
        let (spared, random) = (seed / 4, ChaCha8Rng::seed_from_u64(seed));
        let vandal = |socket, damage_first| Vandal { socket, random: random.clone(), damage_first, spared };
        let mut world = World::with(server_config(1), |socket| Box::new(vandal(socket, seed & 1 != 0)));
        world.add_on(player("a"), vandal(world.network.socket().0, seed & 2 != 0));
        world.run(1.0);
        // Anyone on the path can spoil the exchange's three steps. What follows them cannot be spoilt.
        if spared < 3 {
            continue;
        }
        let client = world.joined(1);
        for _ in 0..10 {
            world.assert_talks(0, client);
        }
        assert_eq!(world.departures(), []);
        world.server.remove(client, "done");
        world.tick();
        assert_eq!(world.last_status(), ended(Ended::Removed("done".into())));
    }
}
