//! Random input in random closed rooms. `SUREFOOT_MOVES` sets how many moves are made.

use crate::support::*;
use rand::{seq::SliceRandom, Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const QUICK: u64 = 200_000;
const MOVES_PER_ROOM: u64 = 1000;
/// From the room's centre to its walls, floor and ceiling.
const ROOM: f32 = 4.0;
const MAX_OVERLAP: f32 = 0.01;

fn vector(rng: &mut ChaCha8Rng) -> Vector {
    Vector::from_array([(); 3].map(|()| rng.gen_range(-1.0..1.0)))
}

fn clutter(rng: &mut ChaCha8Rng, centre: Vector) -> Solid {
    let shape = if rng.gen_bool(0.4) {
        let (_, shape) = cuboid(Vector::ZERO, vector(rng).abs() * 4.0 + 0.01);
        as_mesh(&shape).filter(|_| rng.gen()).unwrap_or(shape)
    } else {
        all_shapes(rng.gen_range(0.1..1.5)).choose(rng).unwrap().clone()
    };
    let tilt = *[Vector::ZERO, Vector::Y, Vector::splat(0.1), Vector::ONE].choose(rng).unwrap();
    let place = vector(rng) * v(ROOM, 1.5, ROOM) - Vector::Y * (ROOM - 0.7);
    (Pose::new(centre + place, vector(rng) * tilt * 3.0), shape)
}

struct Room {
    world: World,
    pose: Pose,
    /// Each with the velocity at which it goes to and fro.
    movers: Vec<(ObstacleId, Vector)>,
}

impl Room {
    fn new(rng: &mut ChaCha8Rng) -> Self {
        let pose = Pose::new(vector(rng) * 150.0, vector(rng) * v(0.2, 3.0, 0.2));
        let walls = as_mesh(&SharedShape::cuboid(ROOM, ROOM, ROOM)).unwrap();
        let mut world = World::of([(pose, walls)]);
        for _ in 0..rng.gen_range(3..30) {
            world.add(Kind::Fixed, clutter(rng, pose.translation));
        }
        let kinds = [Kind::Moving, Kind::Dynamic, Kind::Character];
        let movers = kinds[..rng.gen_range(0..=3)].iter();
        let movers = movers.map(|kind| (world.add(*kind, clutter(rng, pose.translation)), vector(rng) * 4.0)).collect();
        Self { world, pose, movers }
    }

    fn free_spot(&mut self, rng: &mut ChaCha8Rng, settings: &Settings) -> Vector {
        loop {
            let feet = self.pose * (vector(rng) * (ROOM - 1.0));
            if Motor::default().fits(feet, settings, &mut self.world) {
                return feet;
            }
        }
    }
}

fn any_settings(rng: &mut ChaCha8Rng) -> Settings {
    let radius = rng.gen_range(0.15..0.6);
    Settings {
        radius,
        height: 2.0 * radius + rng.gen_range(0.0..1.3),
        slope_limit: rng.gen_range(20.0..70.0),
        step_offset: rng.gen_range(0.0..0.6),
        lock_z: rng.gen_bool(0.1),
    }
}

fn play(seed: u64) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut room = Room::new(rng);
    let settings = any_settings(rng);
    let mut state = State::at(room.free_spot(rng, &settings));
    let (mut motor, mut wish, mut rise) = (Motor::default(), Vector::ZERO, 0.0);
    let tick = 1.0 / [30.0, 60.0, 144.0].choose(rng).unwrap();
    let mut hovered = 0;
    for index in 0..MOVES_PER_ROOM {
        if rng.gen_bool(0.04) {
            wish = vector(rng) * *[0.0, 0.5, 5.0, 5.0, 10.0, 100.0].choose(rng).unwrap();
        }
        if rng.gen_bool(0.01) {
            rise = rng.gen_range(0.0..12.0);
        }
        let dt = if rng.gen_bool(0.005) { rng.gen_range(0.0..2.0) } else { tick };
        let sway = if (index + 50) % 200 < 100 { tick } else { -tick };
        for (id, velocity) in &room.movers {
            room.world.shift(*id, *velocity * sway, Rotation::from_rotation_y(velocity.y * tick));
        }

        let (asked, before) = (wish.with_y(rise - GRAVITY * dt), state.feet);
        let outcome = motor.advance(&mut state, &settings, asked, dt, &mut room.world);
        rise = outcome.velocity.y;

        let report =
            || format!("seed {seed}, move {index}: {asked} for {dt} s from {before} gave {state:?} {outcome:?}");
        assert!((state.feet + outcome.velocity).is_finite(), "NaN; {}", report());
        let overlap = room.world.overlap(Kind::Fixed, state.feet, &settings, MAX_OVERLAP);
        assert!(overlap.is_none(), "inside obstacle {overlap:?}; {}", report());
        let in_room = room.pose.inverse_transform_point(state.feet + Vector::Y * settings.radius);
        assert!(in_room.abs().max_element() < ROOM, "escaped; {}", report());
        assert!(outcome.velocity.length() <= asked.length() * 1.00001, "gained speed; {}", report());
        assert!(!settings.lock_z || state.feet.z == before.z, "left its plane; {}", report());
        if room.movers.is_empty() && index > 0 {
            // Slipping off a steep face on the way down to the ground can add as much again.
            let travelled = (state.feet - before).with_y(0.0).length();
            assert!(travelled <= 2.0 * asked.length() * dt + 0.02, "was thrown; {}", report());
            let hovers = state.ground.is_none() && asked.y < 0.0 && state.feet == before;
            hovered = if hovers { hovered + 1 } else { 0 };
            assert!(hovered < 10, "hangs in the air; {}", report());
            assert!(!outcome.crushed, "crushed by nothing; {}", report());
        }
    }
    if room.movers.is_empty() {
        assert!(comes_to_rest(state, &settings, &mut room.world), "seed {seed}: never comes to rest from {state:?}");
    }
}

/// Whether a character that is left alone lands, and then stays exactly where it is.
fn comes_to_rest(mut state: State, settings: &Settings, world: &mut World) -> bool {
    let (mut motor, mut velocity, dt) = (Motor::default(), Vector::ZERO, 1.0 / 60.0);
    (0..600).any(|_| {
        let before = state;
        let asked = velocity * v(0.95, 1.0, 0.95) - Vector::Y * GRAVITY * dt;
        velocity = motor.advance(&mut state, settings, asked, dt, world).velocity;
        state.ground.is_some() && state == before
    })
}

#[test]
fn no_overlap_escape_nan_or_speed_gained() {
    let moves = std::env::var("SUREFOOT_MOVES").map_or(QUICK, |text| text.parse().expect("SUREFOOT_MOVES is a number"));
    for seed in 0..moves.div_ceil(MOVES_PER_ROOM) {
        play(seed);
    }
}

/// Whether a steady push leaves a character going to and fro on the spot in its eighth second.
fn trembles(seed: u64) -> bool {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut room = Room::new(rng);
    let settings = if seed % 2 == 1 { any_settings(rng) } else { Settings::default() };
    let mut state = State::at(room.free_spot(rng, &settings));
    let rate = *[30_usize, 60, 144].choose(rng).unwrap();
    let wish = vector(rng).with_y(0.0).normalize() * *[2.0, 6.0, 9.0].choose(rng).unwrap();
    let (mut motor, mut velocity, dt) = (Motor::default(), Vector::ZERO, 1.0 / rate as f32);
    let mut places = Vec::new();
    for _ in 0..8 * rate {
        let before = (state, velocity);
        let asked = velocity.with_y(0.0).move_towards(wish, 60.0 * dt).with_y(velocity.y - GRAVITY * dt);
        velocity = motor.advance(&mut state, &settings, asked, dt, &mut room.world).velocity;
        if (state, velocity) == before {
            return false;
        }
        places.push(state.feet);
    }
    let last = &places[7 * rate..];
    let path: f32 = last.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    let span = last.iter().map(|place| place.distance(last[0])).fold(0.0, f32::max);
    (0.002..0.5).contains(&span) && path > 3.0 * span
}

#[test]
fn a_steady_push_comes_to_rest_where_a_step_meets_a_wall_or_a_wedge() {
    let edges_that_stop_being_steps = [1170, 10503, 18881, 19359, 23169, 27097, 30333, 36246];
    let wedges_that_become_steps = [1544, 11924, 14111, 17246, 28781, 29123];
    let flat_heads = [2980, 3006, 15088, 16948, 21798, 26686];
    let rare = edges_that_stop_being_steps.into_iter().chain(wedges_that_become_steps).chain(flat_heads);
    let trembling: Vec<_> = rare.filter(|seed| trembles(*seed)).collect();
    assert!(trembling.is_empty(), "seeds {trembling:?}");
}

/// The rate is among the limits in `docs/motor.md`.
#[test]
fn a_steady_push_trembles_in_at_most_one_room_of_a_thousand() {
    let trembling: Vec<_> = (0..5000).filter(|seed| trembles(*seed)).collect();
    assert!(trembling.len() <= 5, "seeds {trembling:?}");
}
