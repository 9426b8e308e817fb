//! What the server keeps and allocates, by counting this thread's allocations.

#[allow(dead_code)]
#[path = "transport/world.rs"]
mod world;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use surefoot_transport::*;
use world::*;

thread_local! {
    static LIVE_BYTES: Cell<isize> = const { Cell::new(0) };
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on unchanged, and the counters allocate nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE_BYTES.set(LIVE_BYTES.get() + layout.size() as isize);
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.set(LIVE_BYTES.get() - layout.size() as isize);
        System.dealloc(pointer, layout)
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Clients that leave, vanish, give up half way and are refused. Gives the bytes in use once all is quiet.
fn churn(world: &mut World) -> isize {
    world.add(player("leaves"));
    world.joined(1);
    let line = world.add_lossy(player("vanishes"), Conditions::default(), 0);
    let client = world.joined(2);
    world.server.send(client, Channel::Reliable, vec![0; 100_000]);
    line.set(Conditions { loss: 1.0, ..Conditions::default() });
    world.attempt(ClientConfig { password: "wrong".into(), ..player("refused") });
    for _ in 0..5 {
        world.add(player("gives up"));
        world.tick();
    }
    world.clients.clear();
    drop(line);
    world.run(20.0);
    assert_eq!(world.ids().len(), world.departures().len());
    world.events.clear();
    LIVE_BYTES.get()
}

#[test]
fn coming_and_going_leaves_nothing_behind() {
    let mut world = World::new(8);
    let sizes: Vec<_> = (0..6).map(|_| churn(&mut world)).collect();
    assert!(sizes[5] <= sizes[2], "{sizes:?}");
}

#[test]
fn a_tick_allocates_little_beyond_its_messages() {
    let mut world = World::new(16);
    (0..16).for_each(|_| world.add(player("a")));
    world.run(2.0);
    let (clients, mut allocations) = (world.ids(), 0);
    for _ in 0..60 {
        for client in &mut world.clients {
            client.receive(TICK);
            client.send(Channel::Unreliable, vec![0; 100]);
            client.flush();
        }
        let before = ALLOCATIONS.get();
        world.server.receive(TICK);
        for &client in &clients {
            let message = world.server.next_message(client, Channel::Unreliable).unwrap();
            world.server.send(client, Channel::Unreliable, message);
        }
        world.server.flush();
        allocations += ALLOCATIONS.get() - before;
    }
    assert!(allocations <= 60 * 16 * 6, "{allocations}");
}
