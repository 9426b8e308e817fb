//! A `MovingPlatform` that is changed in play, or that pins a character.

use crate::{assert_near, harness::*};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use surefoot::world::{MovingPlatform, OnPin};

/// A cube 2 m wide that sets off at once. Returns its body too.
fn with_mover(rate: f32, keys: Value, [at, offset]: [[f32; 3]; 2], on_pin: OnPin) -> (Play, Handle<Node>) {
    let mut body = Handle::NONE;
    let play = Play::prepared("explorer", rate, keys, |scene, _| {
        let cube = ColliderShape::cuboid(1.0, 1.0, 1.0);
        (body, _) = add_body(&mut scene.graph, RigidBodyType::KinematicPositionBased, at, cube);
        let mut platform = MovingPlatform::default();
        platform.stops.push(Default::default());
        (platform.stops[0].offset, *platform.wait_time, *platform.on_pin) = (offset.into(), 0.0, on_pin);
        scene.graph[body].add_script(platform);
    });
    (play, body)
}

fn longest_step(rows: &[Row]) -> f32 {
    rows.windows(2).map(|pair| pair[0].position().metric_distance(&pair[1].position())).fold(0.0, f32::max)
}

/// From above on to the floor, from the side against a wall, and from below against a ceiling: the world, the mover's
/// way, and the axis and value at which its middle has the capsule pinned.
fn presses() -> [(Value, [[f32; 3]; 2], usize, f32); 3] {
    [
        (json!([floor()]), [[0.0, 4.0, 0.0], [0.0, -3.0, 0.0]], 1, 2.8),
        (json!([floor(), wall(1.0)]), [[0.0, 1.0, -3.0], [0.0, 0.0, 4.0]], 2, -0.7),
        (json!([slab([-9.0, 9.0], [3.0, 4.0])]), [[0.0, -1.0, 0.0], [0.0, 3.0, 0.0]], 1, 0.2),
    ]
}

#[test]
fn it_is_stopped_reversed_and_given_another_speed_with_no_jump() {
    type Change = fn(&mut MovingPlatform);
    let changes: [(Change, f32); 5] = [
        (|it| *it.speed = 0.0, 0.0),
        (|it| *it.speed = 5.0, 1.0),
        (|it| *it.running = false, 0.0),
        (|it| (*it.running, *it.reversed) = (true, true), -1.0),
        (|it| (*it.speed, *it.reversed) = (0.5, false), 1.0),
    ];
    for rate in RATES {
        let way = [[0.0, -1.0, 0.0], [0.0, 30.0, 0.0]];
        let (mut play, lift) = with_mover(rate, json!({"world": []}), way, OnPin::Stop);
        let mut rows = play.run(5.0);
        for (change, sign) in changes {
            change(play.of(lift));
            rows.extend(play.run(0.5));
            let rise = play.row().velocity().y;
            assert!(if sign == 0.0 { rise.abs() < 1e-3 } else { rise * sign > 0.3 }, "{rate}: {rise}");
        }
        assert!(rows.iter().all(|row| row.is("grounded")));
        assert!(longest_step(&rows) * rate < 8.0, "{rate}: {}", longest_step(&rows));
    }
}

#[test]
fn by_default_it_waits_until_whoever_it_pins_is_free() {
    for (rate, (world, way, axis, pinned)) in RATES.into_iter().flat_map(|rate| presses().map(|it| (rate, it))) {
        let (mut play, mover) = with_mover(rate, json!({"world": world}), way, OnPin::default());
        let rows = play.run(3.0);
        assert_near!(play.graph()[mover].global_position()[axis], pinned, 0.12, "{rate} {way:?}");
        assert!(count(&rows, "crush") + count(&rows, "damage") == 0 && longest_step(&rows) * rate < 4.0);
        play.put_at([8.0, 0.0, 0.0]).after(0.5);
        let gone = (play.graph()[mover].global_position()[axis] - pinned) * way[1][axis].signum();
        assert!(gone > 0.5, "{rate} {way:?}: {gone}");
    }
}

#[test]
fn it_can_turn_back_or_crush_instead() {
    for (world, way, axis, pinned) in presses() {
        for on_pin in [OnPin::TurnBack, OnPin::Crush] {
            let (mut play, mover) = with_mover(60.0, json!({"world": world}), way, on_pin);
            let (mut rows, mut depths) = (Vec::new(), Vec::new());
            while rows.len() < 150 && play.row()["health"] != 0.0 {
                rows.push(play.tick());
                depths.push((play.graph()[mover].global_position()[axis] - pinned) * way[1][axis].signum());
            }
            let deepest = depths.iter().copied().fold(f32::MIN, f32::max);
            assert_near!(deepest, 0.0, 0.1, "{on_pin:?} {way:?}");
            match on_pin {
                OnPin::Crush => assert_eq!((count(&rows, "crush"), count(&rows, "death")), (1, 1), "{way:?}"),
                _ => assert!(count(&rows, "damage") == 0 && depths.iter().skip(70).any(|it| *it < -1.0), "{way:?}"),
            }
        }
    }
}

#[test]
fn any_other_mover_sends_crush_and_throws_nobody() {
    for (rate, (world, [at, way], ..)) in RATES.into_iter().flat_map(|rate| presses().map(|it| (rate, it))) {
        let press = with(block(at, [2.0; 3]), "velocity", way.map(|it| it / 2.0));
        let world = [&world.as_array().unwrap()[..], &[press]].concat();
        let rows = Play::with("explorer", rate, json!({"world": world})).run(2.2);
        assert!(count(&rows, "crush") > 0 && longest_step(&rows) < 0.7, "{rate} {way:?}: {}", longest_step(&rows));
    }
}
