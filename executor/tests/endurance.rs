//! Long runs that must not grow. They count every allocation, so they have a binary to themselves.

#[allow(dead_code, unused_imports, unused_macros)]
#[path = "play/harness/mod.rs"]
mod harness;
#[allow(dead_code)]
#[path = "play/online/party.rs"]
mod party;

use harness::*;
use party::*;
use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::{
        atomic::{AtomicIsize, Ordering::Relaxed},
        Mutex,
    },
};
use surefoot::{
    combat::{Loadout, Stats},
    session::Status,
    world::Teleport,
};

const MEGABYTE: isize = 1 << 20;
const LEVELS: [&str; 9] = ["ruins", "keep", "playground", "range", "holdout", "valley", "cave", "run", "arena"];

static BYTES: AtomicIsize = AtomicIsize::new(0);
static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES.fetch_add(layout.size() as isize, Relaxed);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.fetch_sub(layout.size() as isize, Relaxed);
        System.dealloc(pointer, layout);
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// On a thread that ends first, so that its engine is gone before the next count begins.
fn alone(test: impl FnOnce() + Send + 'static) {
    let _turn = ONE_AT_A_TIME.lock();
    std::thread::spawn(test).join().unwrap();
}

#[test]
fn fifty_changes_of_scene_leave_one_player_one_hud_its_state_and_flat_memory() {
    alone(|| {
        let mut play = Play::with(
            "shooter",
            60.0,
            json!({"scene": "data/scenes/valley.rgs", "world": [], "spawn": {"position": [0, 0, -60]}}),
        );
        play.tap(STILL, Slot2);
        play.after(1.0);
        play.tap(STILL, Fire);
        (*play.script::<Stats>().health, *play.script::<PlayerController>().owns_headlight) = (37.0, true);
        let carried = play.after(1.0);
        let mut bytes = Vec::new();
        for change in 0..50 {
            // The zombies by the door would get to the player after a few visits.
            let stats = play.graph().linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Stats>());
            stats.for_each(|stats| *stats.attack_power = 0.0);
            let door = play.graph().linear_iter().find(|node| node.has_script::<Teleport>()).unwrap().global_position();
            let row = play.put_at(door - Vec3::y()).after(1.0);
            assert_eq!(play.find("The crystal").is_some(), change % 2 == 0);
            assert_eq!((&row["health"], &row["gun"]), (&carried["health"], &carried["gun"]));
            let weapon = play.script::<Loadout>().weapon();
            assert!(play.graph()[weapon].name() == "Shotgun" && *play.script::<PlayerController>().owns_headlight);
            let players = play.graph().linear_iter().filter(|node| node.has_script::<PlayerController>()).count();
            assert_eq!(
                (players, play.widgets("Crosshair").len(), play.simulation().engine().scenes.iter().count()),
                (1, 1, 1)
            );
            bytes.push(BYTES.load(Relaxed));
        }
        println!("{} KB after 10 changes, {} KB after 50", bytes[9] / 1024, bytes[49] / 1024);
        assert!(bytes[49] - bytes[9] < MEGABYTE / 4);
    });
}

/// The most nodes and bytes in each third of a run of random input.
fn soak(level: &str, minutes: f32) -> Vec<(u32, isize)> {
    let (mut play, mut random) = (Play::level(level), ChaCha8Rng::seed_from_u64(11));
    let buttons =
        [Jump, Run, Crouch, Roll, Fire, Aim, Reload, Light, Interact, NextWeapon, SwapShoulder, Map, DebugOverlay];
    let places: Vec<Vec3> =
        play.graph().linear_iter().filter(|node| node.is_rigid_body()).map(|node| node.global_position()).collect();
    let mut third = |_| {
        let (mut nodes, mut bytes) = (0, 0);
        for turn in 0..(minutes * 60.0 / 3.0 / 0.5) as usize {
            // Random input alone seldom strays far from the start.
            let place = places[random.gen_range(0..places.len())];
            if turn % 40 == 39 && place.y.abs() < 20.0 {
                play.put_at(place + Vec3::y() * 3.0);
            }
            play.fidget(&mut random, &buttons);
            if random.gen_bool(0.3) {
                play.look(random.gen_range(-180.0..180.0), random.gen_range(-60.0..60.0));
            }
            let row = play.after(0.5);
            // In the tick of a respawn the player is whole, but has not moved yet.
            let is_caught = |row: &Row| row.position().y > -40.0 || row["health"] == 0.0;
            assert!(is_caught(&row) || is_caught(&play.tick()), "{level}: an uncaught fall at {}", row.position());
            assert!(row.position().xz().norm() < 400.0 && play.conductor().faults().is_empty(), "{level}: {row:?}");
            (nodes, bytes) = (nodes.max(play.graph().node_count()), bytes.max(BYTES.load(Relaxed)));
        }
        (nodes, bytes)
    };
    (0..3).map(&mut third).collect()
}

fn soak_every_level(minutes: f32) {
    for level in LEVELS {
        alone(move || {
            let peaks = soak(level, minutes);
            println!(
                "{level}: {:?}",
                peaks.iter().map(|(nodes, bytes)| format!("{nodes} nodes, {} KB", bytes / 1024)).collect::<Vec<_>>()
            );
            let (nodes, bytes) = (peaks[0].0.max(peaks[1].0), peaks[0].1.max(peaks[1].1));
            // Bullet marks, sounds and a wave of zombies come and go.
            assert!(peaks[2].0 < nodes + 300 && peaks[2].1 < bytes + 4 * MEGABYTE, "{level}: {peaks:?}");
        });
    }
}

#[test]
fn three_minutes_of_random_input_in_each_level() {
    soak_every_level(3.0);
}

#[test]
#[ignore = "it takes several minutes"]
fn an_hour_of_random_input_in_each_level() {
    soak_every_level(60.0);
}

/// Every ten seconds, each client may leave, be cut off or come back. After each tenth of the time all come back, and
/// must agree. The memory is the whole process's, clients included.
fn come_and_go(clients: usize, minutes: usize) {
    let players: Vec<_> = (1..clients).map(|index| guest_at([index as f32 * 1.5 - 12.0, 0.0, 3.0], 0.0)).collect();
    let walls = [[20.0, 0.0], [-20.0, 0.0], [0.0, 20.0], [0.0, -20.0]]
        .map(|[x, z]: [f32; 2]| block([x, 5.0, z], [2.0 + 2.0 * z.abs(), 10.0, 2.0 + 2.0 * x.abs()]));
    let world: Vec<_> = walls.into_iter().chain([floor()]).collect();
    let mut party = Party::new(json!({"tick_rate": 20, "presentation": false, "players": players, "world": world}));
    let (mut random, mut sizes) = (ChaCha8Rng::seed_from_u64(9), Vec::new());
    let bring_back = |party: &mut Party, client| {
        party.network.set_conditions(client, USUAL);
        if party.network.client(client).online().status() == Status::Offline {
            party.network.connect(client);
        }
    };
    for _ in 0..10 {
        for _ in 0..minutes * 6 / 10 {
            for client in 0..clients {
                match random.gen_range(0..10) {
                    0 => party.network.client(client).online().leave(),
                    1 => party.network.set_conditions(client, CUT_OFF),
                    2..=5 => bring_back(&mut party, client),
                    _ => {}
                }
            }
            party.watch(10.0, |who, game| {
                if who.is_some() && random.gen_bool(0.1) {
                    let held: Vec<_> = [Jump, Fire, Crouch].into_iter().filter(|_| random.gen_bool(0.2)).collect();
                    hold(game, [random.gen_range(-1.0..1.0), random.gen_range(-1.0..1.0)], &held);
                }
            });
        }
        party.until(|party| {
            (0..clients).for_each(|client| bring_back(party.hold(client, STILL, &[]), client));
            (0..clients).all(|client| party.is_playing(client))
        });
        party.wait(4.0);
        for (watcher, client) in (0..clients).flat_map(|watcher| (0..clients).map(move |client| (watcher, client))) {
            let (seen, real) = (party.seen_by(watcher, client), party.real::<CharacterBody>(client).position());
            assert!(
                body_of(party.graph(watcher), seen).position().metric_distance(&real) < 0.01,
                "{client} as {watcher} has it"
            );
            assert_eq!(with_script::<PlayerController>(party.graph(watcher)).len(), clients);
        }
        party.network.server().online().take_log();
        sizes.push(BYTES.load(Relaxed));
    }
    println!("bytes: {sizes:?}");
    let [early, late] = [&sizes[2..5], &sizes[7..]].map(|sizes| *sizes.iter().max().unwrap());
    assert!(late - early < MEGABYTE, "{sizes:?}");
}

#[test]
fn four_clients_who_come_and_go_agree_and_leave_memory_flat() {
    alone(|| come_and_go(4, 5));
}

#[test]
#[ignore = "it takes about half an hour"]
fn sixteen_clients_who_come_and_go_for_an_hour_agree_and_leave_memory_flat() {
    alone(|| come_and_go(16, 60));
}
