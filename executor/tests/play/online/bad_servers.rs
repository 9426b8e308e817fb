//! A client that is sent what no server would. `SUREFOOT_SEED` and `SUREFOOT_MINUTES` fuzz it for longer.

use super::{party::*, puppet::Puppet};
use crate::harness::*;
use std::time::{Duration, Instant};
use surefoot::{input::GameInfo, replica::Catalog, session::Status};
use surefoot_executor::Simulation;
use surefoot_online::{
    protocol::{decode, encode, identity, Message},
    transport::{Channel, MemoryNetwork, Server, ServerConfig, ServerEvent},
    JoinOptions, Route,
};

/// What a client was sent in each tick.
type Tape = Vec<Vec<(Channel, Vec<u8>)>>;

/// A few seconds with a little of everything: a platform, a rocket, a wound, a dropped weapon and a zombie.
fn record(keys: Value) -> Tape {
    let mut scenario = json!({
        "presentation": false, "network": {}, "prefabs": [prefab_at("zombie", [4.0, 0.0, 4.0], 0.0)],
        "weapons": ["data/prefabs/rocket_launcher.rgs", "data/prefabs/rifle.rgs"],
    });
    scenario.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    let mut party = Party::prepared(scenario, |scene| _ = add_ferry(scene, [0.0, 1.0, 0.0], 20.0));
    let mut puppet = Puppet::join(&mut party.network, &GameInfo::default(), "Tape", 1);
    let tick = |number| {
        let buttons =
            [(40, Fire), (60, DropWeapon), (70, Fire), (80, Jump)].into_iter().filter(|(at, _)| *at == number);
        party.look(0, 40.0, -20.0).hold(0, RIGHT, &buttons.map(|(_, it)| it).collect::<Vec<_>>()).tick();
        let heard = puppet.listen();
        puppet.speak(Default::default());
        heard
    };
    (0..130).map(tick).collect()
}

/// Returns why the client gave up, if it did.
fn play(client: &mut Simulation, tape: &Tape) -> Option<String> {
    client
        .load(
            &json!({"version": 1, "seconds": 0, "rig": "explorer", "presentation": false}).to_string().parse().unwrap(),
        )
        .unwrap();
    let (memory, online) = (MemoryNetwork::default(), client.online());
    let game = identity(&GameInfo::default(), &Catalog::new(&client.engine().resource_manager));
    let (socket, address) = memory.socket();
    let mut server = Server::new(ServerConfig { game, password: None, max_clients: 1 }, vec![Box::new(socket)]);
    let route = Route::Sockets(Box::new(move || (Box::new(memory.socket().0), address)));
    online.join(JoinOptions::new(route, "Victim".to_owned(), String::new()));
    let (mut tape, mut joined) = (tape.iter(), None);
    while tape.len() > 0 && online.problem().is_none() || matches!(online.status(), Status::Offline) && joined.is_none()
    {
        for event in server.receive(Duration::from_secs_f32(1.0 / 60.0)) {
            joined = if let ServerEvent::Joined { client, .. } = event { Some(client) } else { joined };
        }
        if let Some(id) = joined {
            tape.next().into_iter().flatten().for_each(|(channel, bytes)| server.send(id, *channel, bytes.clone()));
        }
        server.flush();
        if let Err(problem) = client.step() {
            // A level may name an asset that the client lacks, and a simulation then stops for good.
            assert!(problem.contains("is missing"), "{problem}");
            *client = new_simulation();
            return Some(problem);
        }
    }
    let problem = online.problem();
    online.leave();
    client.step().unwrap();
    problem
}

/// Changes the record within a level's save, and makes its checksum good again.
fn forge_level(tape: &mut Tape, forge: impl FnOnce(&mut Vec<u8>)) {
    type Level = (u32, Vec<(Vec<u8>, u32)>, Vec<u8>);
    let is_level = |bytes: &[u8]| matches!(decode(bytes), Some(Message::Level { .. }));
    let (_, sent) = tape.iter_mut().flatten().find(|(_, bytes)| is_level(bytes)).unwrap();
    let mut message = decode(sent).unwrap();
    let Message::Level { bytes, .. } = &mut message else { unreachable!() };
    let (scene, prefabs, mut save): Level = decode(bytes).unwrap();
    // After the save's header come two numbers, three texts and two more numbers.
    let start =
        (0..3).fold(32, |at, _| at + 4 + u32::from_le_bytes(save[at..at + 4].try_into().unwrap()) as usize) + 16;
    let mut record = miniz_oxide::inflate::decompress_to_vec(&save.split_off(start)).unwrap();
    forge(&mut record);
    save.extend(miniz_oxide::deflate::compress_to_vec(&record, 1));
    let sum = crc32fast::hash(&save[16..]);
    save[12..16].copy_from_slice(&sum.to_le_bytes());
    *bytes = encode(&(scene, prefabs, save));
    *sent = encode(&message);
}

fn damage(bytes: &mut Vec<u8>, random: &mut ChaCha8Rng) {
    let at = random.gen_range(0..bytes.len());
    match random.gen_range(0..10) {
        0 => bytes.truncate(at.max(1)),
        1 => bytes.insert(at, random.gen()),
        2 | 3 => bytes[at] = [0, 0x7f, 0x80, 0xff][random.gen_range(0..4)],
        4 => bytes[at..]
            .iter_mut()
            .zip([f32::NAN, 1e30, -0.0, f32::MAX][random.gen_range(0..4)].to_le_bytes())
            .for_each(|(old, new)| *old = new),
        _ => bytes[at] ^= 1 << random.gen_range(0..8),
    }
}

#[test]
fn whatever_a_server_sends_a_client_plays_on_or_says_why_not() {
    let (tape, mut client) = (record(json!({})), new_simulation());
    assert_eq!(play(&mut client, &tape), None);
    let number = |name| std::env::var(name).map_or(0, |it| it.parse::<u64>().unwrap());
    let (first, end) = (number("SUREFOOT_SEED"), Instant::now() + Duration::from_secs(60 * number("SUREFOOT_MINUTES")));
    let mut refusals = 0;
    for seed in (first..).take_while(|seed| *seed < first + 40 || Instant::now() < end) {
        println!("seed {seed}");
        let (mut tape, mut random) = (tape.clone(), ChaCha8Rng::seed_from_u64(seed));
        if seed % 2 == 0 {
            forge_level(&mut tape, |record| damage(record, &mut random));
        } else {
            let odds = [0.03, 0.2][random.gen_range(0..2)];
            for (_, bytes) in tape.iter_mut().flatten().filter(|(_, bytes)| bytes.len() < 2000) {
                let mut damaged = bytes.clone();
                damage(&mut damaged, &mut random);
                // Most are kept readable, so that they get past the first door.
                if random.gen_bool(odds) && (decode::<Message>(&damaged).is_some() || random.gen_bool(0.05)) {
                    *bytes = damaged;
                }
            }
        }
        refusals += usize::from(play(&mut client, &tape).is_some_and(|problem| !problem.is_empty()));
    }
    assert!(refusals > 0);
}

#[test]
fn a_level_is_played_without_its_wild_numbers() {
    let (length, place) = (7.25_f32, 204.125_f32);
    let world = json!([block([0.0, -0.5, 0.0], [2.0 * length, 1.0, 40.0])]);
    let tape = record(json!({"world": world, "prefabs": [prefab_at("zombie", [place, 0.0, 4.0], 0.0)]}));
    let mut client = new_simulation();
    for (number, wild) in [length, place].into_iter().flat_map(|it| [(it, f32::NAN), (it, f32::INFINITY), (it, -1e30)])
    {
        let mut tape = tape.clone();
        forge_level(&mut tape, |record| {
            let places: Vec<_> =
                (0..record.len()).filter(|at| record[*at..].starts_with(&number.to_le_bytes())).collect();
            assert!(!places.is_empty(), "{number}");
            places.into_iter().for_each(|at| record[at..at + 4].copy_from_slice(&wild.to_le_bytes()));
        });
        assert_eq!(play(&mut client, &tape), None, "{number} as {wild}");
    }
}

#[test]
fn a_server_can_name_no_scene_outside_data_and_none_that_differs() {
    let (tape, mut client) = (record(json!({"scene": "data/scenes/cave.rgs", "world": []})), new_simulation());
    assert_eq!(play(&mut client, &tape), None);
    let outside =
        ["game/example/level.rgs", "data/../game/example/level.rgs", "/etc/passwd", "data\\..\\dev", "data/%2e%2e/dev"];
    for (file, cause) in
        outside.map(|file| (file, "not under data/")).into_iter().chain([("data/scenes/run.rgs", "other data")])
    {
        let mut tape = tape.clone();
        forge_level(&mut tape, |record| {
            _ = record.splice(..encode(&Some("data/scenes/cave.rgs")).len(), encode(&Some(file)))
        });
        let problem = play(&mut client, &tape).unwrap();
        assert!(problem.contains(cause), "{file}: {problem}");
    }
}

#[test]
fn a_trip_that_a_servers_level_holds_leads_nowhere() {
    let mut tape = record(json!({}));
    let mut leaving = Play::new("explorer", 60.0);
    leaving.conductor().load_scene("game/example/level.rgs");
    leaving.after(0.1);
    let assets = leaving.assets();
    let level = surefoot::replica::pack_level(leaving.simulation().scene(), &assets).unwrap();
    for (_, sent) in tape.iter_mut().flatten() {
        if let Some(Message::Level { level: number, step, you, character, .. }) = decode(sent) {
            *sent = encode(&Message::Level { level: number, step, you, character, bytes: level.clone() });
        }
    }
    let mut client = new_simulation();
    assert_eq!(play(&mut client, &tape), None);
    assert_eq!(Conductor::of(client.scene()).scene_file(), None);
}
