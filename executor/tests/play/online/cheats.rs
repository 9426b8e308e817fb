//! A client that sends what no game would.

use super::{party::*, puppet::Puppet};
use crate::harness::*;
use surefoot::{character::Intent, input::GameInfo, replica::guest_named};
use surefoot_online::{
    protocol::{encode, Input, Request},
    transport::{Channel, Status},
    Command,
};

fn with_cheat() -> (Party, Puppet) {
    let mut party = Party::new(json!({"presentation": false, "spawn": {"position": [0, 0, -3]}}));
    party.network.set_conditions(0, surefoot_online::transport::Conditions { loss: 0.0, ..USUAL });
    party.hold(0, [0.0, -1.0], &[]).wait(1.5).hold(0, STILL, &[]);
    let mut cheat = Puppet::join(&mut party.network, &GameInfo::default(), "Cheat", 1);
    for _ in 0..300 {
        cheat.play(Intent::default());
        party.tick();
    }
    assert!(cheat.is_playing);
    (party, cheat)
}

fn place(party: &mut Party) -> Vec3 {
    let cheat = guest_named(party.server(), "Cheat").unwrap();
    body_of(party.server(), cheat).position()
}

/// How far it gets in two seconds, with what `send` makes of each tick's input.
fn distance(send: impl Fn(&Input) -> Vec<Input>) -> f32 {
    let (mut party, mut cheat) = with_cheat();
    let (start, other) = (place(&mut party), party.row(0).position());
    for _ in 0..120 {
        cheat.listen();
        cheat.input.tick += 1;
        for input in send(&cheat.input) {
            cheat.client.send(Channel::Unreliable, encode(&input));
        }
        cheat.client.flush();
        party.tick();
    }
    assert!(party.real::<CharacterBody>(0).position() == other && party.link(0).corrections == 0);
    place(&mut party).metric_distance(&start)
}

fn walking(input: &Input, tick: u64, count: usize) -> Input {
    let walk = Command::new(Intent { movement: AHEAD.into(), ..Default::default() });
    Input { level: input.level, tick, commands: Command::pack(std::iter::repeat_n(walk, count)), ..Default::default() }
}

#[test]
fn more_ticks_a_long_stick_or_old_ticks_gain_nothing() {
    let honest = distance(|input| vec![walking(input, input.tick, 6)]);
    assert!(honest > 5.0);
    let many = distance(|input| (0..4).map(|more| walking(input, input.tick + 32 * more, 32)).collect());
    // The stick is the fifth to eighth bytes of a command, and these are as large as they go.
    let long = distance(|input| {
        vec![Input { commands: vec![1, 0xf0, 0xff, 0x7f, 0xff, 0x7f, 0, 0, 0], ..walking(input, input.tick, 1) }]
    });
    assert!(many < honest + 0.5 && long < honest + 0.1 && long > 4.0, "{honest} {many} {long}");
    assert!(distance(|input| vec![walking(input, input.tick - 60, 6), walking(input, 1 << 39, 6)]) < 0.01);
    for tick in [0, u64::MAX - 1, u64::MAX] {
        let (mut party, mut cheat) = with_cheat();
        for _ in 0..30 {
            cheat.listen();
            cheat.client.send(Channel::Unreliable, encode(&walking(&cheat.input, tick, 6)));
            cheat.client.flush();
            party.tick();
        }
        assert!(party.network.server().online().take_log().iter().any(|line| line.contains("no sense")));
    }
}

#[test]
fn no_bytes_make_a_command_that_is_not_a_number() {
    let wild = Intent {
        movement: [f32::NAN, f32::INFINITY].into(),
        view: View { yaw: f32::NAN, pitch: 1e30 },
        ..Default::default()
    };
    let Intent { movement, view, .. } = Command::new(wild).intent();
    assert!(movement.norm() <= 1.0 && view.yaw.is_finite() && view.pitch.abs() <= 90.0);

    let (mut party, mut cheat) = with_cheat();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..600 {
        cheat.listen();
        cheat.input.tick += 1;
        // Every byte of one command is given.
        let commands = [0xff; 9].into_iter().chain((0..64).map(|_| random.gen_range(1..=255))).collect();
        let (checks, lag) = ((0..random.gen_range(0..40)).map(|_| random.gen()).collect(), random.gen());
        let input = Input {
            commands,
            checks,
            lag,
            received: random.gen(),
            received_before: random.gen(),
            corrected: random.gen(),
            ..cheat.input
        };
        cheat.client.send(Channel::Unreliable, encode(&input));
        cheat.client.flush();
        assert!(place(party.tick()).norm() < 200.0);
    }
    assert!(matches!(cheat.client.status(), Status::Connected));
}

#[test]
fn garbage_a_flood_or_a_rig_outside_the_prefabs_is_dropped_with_a_reason_and_costs_the_others_nothing() {
    type Misdeed = fn(&mut Puppet);
    let misdeeds: [(Misdeed, &str); 4] = [
        (|cheat| cheat.client.send(Channel::Unreliable, vec![0xff; 40]), "no sense"),
        (|cheat| cheat.client.send(Channel::Reliable, vec![9, 9, 9]), "no sense"),
        (|cheat| cheat.client.send(Channel::Reliable, encode(&Request::Hello { rig: None })), "no sense"),
        (|cheat| (0..400).for_each(|_| cheat.client.send(Channel::Unreliable, encode(&cheat.input))), "too"),
    ];
    for (misdeed, reason) in misdeeds {
        let (mut party, mut cheat) = with_cheat();
        party.network.server().online().take_log();
        for tick in 0..180 {
            misdeed(&mut cheat);
            cheat.play(Intent::default());
            party.hold(0, if tick % 20 < 10 { RIGHT } else { [0.0, -1.0] }, &[]).tick();
        }
        let log = party.network.server().online().take_log();
        assert!(log.len() == 1 && log[0].starts_with("Cheat left: ") && log[0].contains(reason), "{log:?}");
        assert!(matches!(cheat.client.status(), Status::Ended(_)) && party.link(0).corrections == 0);
    }
}

#[test]
fn a_client_can_ask_for_no_file_but_a_rig() {
    let mut party = Party::new(json!({"presentation": false}));
    for (seed, rig) in (0..).zip(["../scenes/range", "/etc/passwd", "zombie", "nothing", ""]) {
        let mut cheat = Puppet::join(&mut party.network, &GameInfo::default(), "Cheat", seed);
        cheat.rig = Some(rig.to_owned());
        for _ in 0..240 {
            cheat.play(Intent::default());
            party.tick();
        }
        assert!(
            matches!(cheat.client.status(), Status::Ended(cause) if cause.to_string().contains("no such rig")),
            "{rig}"
        );
    }
    assert_eq!(with_script::<CharacterBody>(party.server()).len(), 1);
}
