//! Fuzzes what only someone with the password can send: the decoders under the encryption.

use crate::channels::{client_config, server_config, Channel, DOWN, UP};
use crate::client::admission::Admission;
use crate::exchange::{Player, Verdict};
use crate::filter::Filter;
use crate::mutate::mutate;
use crate::types::SERVER;
use crate::{Ended, Ticket};
use rand::{seq::SliceRandom, Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use renet2::{ConnectionConfig, RenetClient};
use renet2_netcode::ConnectToken;
use std::time::Duration;

const STEP: Duration = Duration::from_millis(100);

fn connected(config: ConnectionConfig) -> RenetClient {
    let mut renet = RenetClient::new(config, false);
    renet.set_connected();
    renet
}

/// One client's connection on the server, which renet2 does not hand out.
fn server_end() -> RenetClient {
    let mut config = server_config();
    std::mem::swap(&mut config.client_channels_config, &mut config.server_channels_config);
    connected(config)
}

/// Packets of every kind, with acks.
fn honest_packets() -> Vec<Vec<u8>> {
    let (mut ends, mut packets) = ([connected(client_config()), server_end()], Vec::new());
    for size in [0, 5, 3000, 0, 900, 1300, 4096, 1] {
        ends[0].send_message(Channel::Reliable as u8, vec![1; size]);
        ends[0].send_message(Channel::Unreliable as u8, vec![2; size % 100]);
        for (from, to) in [(0, 1), (1, 0)] {
            ends[from].update(STEP);
            for packet in ends[from].get_packets_to_send().to_vec() {
                ends[to].process_packet(&packet);
                packets.push(packet);
            }
        }
    }
    packets
}

#[test]
fn nothing_that_passes_the_filter_panics_renet() {
    let (packets, mut random) = (honest_packets(), ChaCha8Rng::seed_from_u64(1));
    let mut passed = 0;
    for round in 0..2000 {
        let (limits, mut renet) =
            if round % 2 == 0 { (&UP, server_end()) } else { (&DOWN, connected(client_config())) };
        let mut filter = Filter::new(limits);
        for honest in &packets {
            let packet = if random.gen() { mutate(honest, &mut random) } else { honest.clone() };
            if renet.is_connected() && filter.check(&packet).is_some_and(|contents| contents.usable) {
                passed += 1;
                renet.process_packet(&packet);
            }
            while let Some(message) = renet.receive_message(Channel::Reliable as u8) {
                filter.delivered();
                assert!(message.len() <= limits.max_reliable);
            }
            renet.send_message(Channel::Reliable as u8, vec![3; random.gen_range(0..3)]);
            renet.update(STEP);
            renet.get_packets_to_send();
        }
    }
    assert!(passed > 10_000, "{passed}");
}

#[test]
fn the_filter_stops_slices_that_do_not_fit_their_message() {
    // The kind, sequence number, channel, message, index, count and length, and one byte.
    let slice = |index, count| [2, 0, Channel::Reliable as u8, 0, index, count, 1, 9];
    let mut filter = Filter::new(&UP);
    assert!(filter.check(&slice(2, 2)).is_none());
    assert!(filter.check(&slice(4, 5)).is_none());
    assert!(filter.check(&slice(1, 2)).is_some());
    assert!(filter.check(&slice(3, 4)).is_none());
}

#[test]
fn late_packets_do_not_overflow_the_acks() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let (mut renet, mut filter) = (server_end(), Filter::new(&UP));
    let mut sequences: Vec<u16> = (0..4000).filter(|_| random.gen_bool(0.6)).collect();
    sequences.chunks_mut(8).for_each(|burst| burst.shuffle(&mut random));
    for sequence in sequences {
        let packet = [&[5][..], &(sequence | 0x4000).to_be_bytes()].concat();
        if filter.check(&packet).unwrap().usable {
            renet.process_packet(&packet);
        }
        renet.update(STEP);
        renet.get_packets_to_send();
    }
    assert_eq!(renet.disconnect_reason(), None);
}

#[test]
fn no_token_panics_the_client() {
    let (mut token, mut random) = (Vec::new(), ChaCha8Rng::seed_from_u64(3));
    let honest = ConnectToken::generate(STEP, 1, 12, 1, -1, 0, vec![SERVER], None, &[0; 32]).unwrap();
    honest.write(&mut token).unwrap();
    for _ in 0..2000 {
        // From the times, or from the addresses.
        let (head, tail) = token.split_at([0, 29, token.len() - 80][random.gen_range(0..3)]);
        let Some(mut admission) = Admission::new(&[head, &mutate(tail, &mut random)].concat()) else { continue };
        let mut renet = RenetClient::new(client_config(), false);
        for elapsed in [STEP, Duration::from_secs(3600)] {
            let _ = admission.netcode.update(elapsed, &mut renet);
            let _ = admission.netcode.send_packets(&mut renet);
        }
    }
}

#[test]
fn no_proof_or_verdict_panics_its_decoder() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    let player = postcard::to_stdvec(&Player { name: "né".into(), ticket: Ticket([1; 16]) }).unwrap();
    let verdict = postcard::to_stdvec(&Verdict::Ended(Ended::Removed("né".into()))).unwrap();
    for _ in 0..5000 {
        let _ = postcard::from_bytes::<Player>(&mutate(&player, &mut random));
        let _ = postcard::from_bytes::<Verdict>(&mutate(&verdict, &mut random));
    }
}
