//! Random movers that pin a character from above, from below and from the side, and keep going.

use crate::support::*;
use rand::{seq::SliceRandom, Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const CEILING: f32 = 3.0;
const WALL: f32 = 1.0;

fn pin(seed: u64) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (thickness, width) = (*[0.02, 0.3, 1.0, 1.85, 3.0].choose(rng).unwrap(), rng.gen_range(1.5..9.0));
    let (centre, size, direction) = match seed % 3 {
        0 => (v(0.0, 2.0 + thickness / 2.0, 0.0), v(width, thickness, width), Vector::NEG_Y),
        1 => (v(0.0, -0.1 - thickness / 2.0, 0.0), v(width, thickness, width), Vector::Y),
        _ => (v(0.0, 1.5, -0.6 - thickness / 2.0), v(width, 2.9, thickness), Vector::Z),
    };
    // A tilted press squeezes its victim out sideways, and may never pin it.
    let is_square = rng.gen_bool(0.6);
    let tilt = if is_square { Vector::ZERO } else { Vector::from_array([(); 3].map(|()| rng.gen_range(-0.3..0.3))) };
    let press = placed(cuboid(Vector::ZERO, size), Rotation::from_scaled_axis(tilt), centre);
    let kind = *[Kind::Moving, Kind::Moving, Kind::Fixed, Kind::Dynamic].choose(rng).unwrap();
    let room_kind = *[Kind::Fixed, Kind::Moving].choose(rng).unwrap();
    let (speed, travel) = (rng.gen_range(0.8..6.0), rng.gen_range(1.6..4.5));
    let height = *[1.0, 1.8].choose(rng).unwrap();
    let travel = travel + 1.8 - height;
    println!("seed {seed}: {kind:?} of {size} along {direction} at {speed} for {travel} in {room_kind:?}");

    for mut walker in walkers(&[], v(0.0, 0.002, 0.0)) {
        walker.settings.height = height;
        let room =
            [[[-30.0, 30.0], [-0.01, 0.0]], [[WALL, WALL + 0.01], [0.0, CEILING]], [[-30.0, 30.0], [CEILING, 3.01]]];
        let room = room.map(|[z, y]| walker.add(room_kind, block(z, y)));
        let id = walker.add(kind, press.clone());
        let Walker { dt, settings, .. } = walker;
        let (moving, mut was_crushed, mut fall) = (walker.ticks(travel / speed), false, 0.0);
        for index in 0..moving + walker.ticks(0.5) {
            walker.drive(id, if index < moving { direction * speed } else { Vector::ZERO }, 0.0);
            let (before, asked) = (walker.feet(), Vector::Y * (fall - GRAVITY * dt));
            let outcome = walker.motor.advance(&mut walker.state, &settings, asked, dt, &mut walker.world);
            fall = outcome.velocity.y;
            let feet = walker.feet();
            let report = format!("tick {index}: from {before} to {feet}, {outcome:?}");
            assert!(feet.distance(before) < height * 0.3 + (speed - asked.y) * dt + CLOSE, "thrown; {report}");
            let is_in_room = feet.z < WALL - RADIUS + CLOSE && (-CLOSE..CEILING - height + CLOSE).contains(&feet.y);
            assert!(is_in_room, "in the level; {report}");
            let pins = walker.motor.pinned_by();
            assert_eq!(pins.contains(&id), outcome.crushed, "{pins:?}; {report}");
            assert!(!room.iter().any(|it| pins.contains(it)), "{pins:?}; {report}");
            was_crushed |= outcome.crushed;
        }
        assert!(was_crushed || !is_square);
    }
}

#[test]
fn a_mover_that_pins_is_named_and_neither_throws_nor_pushes_into_the_level() {
    for seed in 0..90 {
        pin(seed);
    }
}

#[test]
fn both_of_two_closing_doors_are_named_and_the_deck_is_not() {
    for mut walker in walkers(&[], v(0.0, 0.002, 0.0)) {
        let deck = walker.add(Kind::Moving, floor());
        let doors = [[-1.0, -0.5], [0.6, 1.0]].map(|z| walker.add(Kind::Moving, block(z, [0.0, 3.0])));
        walker.settle();
        let is_crushed = (0..walker.ticks(1.0)).any(|_| {
            walker.drive(deck, Vector::X, 0.0);
            walker.drive(doors[0], Vector::X + Vector::Z, 0.0);
            walker.drive(doors[1], Vector::X - Vector::Z, 0.0);
            walker.tick(Vector::ZERO).outcome.crushed
        });
        let pins = walker.motor.pinned_by();
        assert!(is_crushed && pins.len() == 2 && doors.iter().all(|it| pins.contains(it)), "{pins:?}");
    }
}

#[test]
fn a_character_walks_out_from_under_a_press_that_has_stopped_on_it() {
    for mut walker in walkers(&[floor()], v(0.0, 0.002, 0.0)) {
        walker.add(Kind::Moving, cuboid(v(0.0, 2.25, 0.0), v(2.0, 1.0, 2.0)));
        assert!(walker.tick(Vector::ZERO).outcome.crushed);
        walker.walk(heading(0.0, 3.0), 1.0);
        assert!(walker.feet().z > 2.5 && walker.motor.pinned_by().is_empty());
    }
}
