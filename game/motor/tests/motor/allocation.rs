//! A warm motor allocates nothing.

use crate::support::*;
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    /// Per thread, because the other tests run alongside.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        System.dealloc(pointer, layout);
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_warm_motor_allocates_nothing() {
    let mut world = World::of(stairs(3, 0.2, 0.3));
    let mut starts = Vec::new();
    for (index, shape) in all_shapes(0.8).into_iter().enumerate() {
        let x = index as f32 * 5.0 - 25.0;
        world.add(Kind::Dynamic, (Pose::translation(x, 1.0, 4.0), shape.clone()));
        world.add(Kind::Trigger, (Pose::translation(x, 1.0, 1.0), shape));
        starts.extend([v(x + 0.1, 0.0, -1.0), v(x, 0.6, 4.0)]);
    }
    let (mut motor, settings) = (Motor::default(), Settings::default());
    let mut count = || {
        let before = ALLOCATIONS.get();
        for start in &starts {
            let mut state = State::at(*start);
            for tick in 0..120 {
                let rise = if (80..90).contains(&tick) { 4.0 } else { -4.0 };
                motor.advance(&mut state, &settings, v(0.0, rise, 4.0), 1.0 / 60.0, &mut world);
                motor.fits(state.feet, &settings, &mut world);
                motor.sweep_ball(state.feet + Vector::Y, Vector::Z * 3.0, 0.2, &mut world);
            }
        }
        ALLOCATIONS.get() - before
    };
    assert!(count() > 0, "a cold motor allocates, or nothing is being counted");
    assert_eq!(count(), 0);
}
