//! Characters that start in one spot.

use crate::support::*;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn come_apart(seed: u64) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let side = |x: f32| cuboid(v(x, 1.5, 0.0), v(0.2, 3.0, 40.0));
    let solids = match seed % 4 {
        0 => vec![floor()],
        1 => vec![floor(), side(0.46), block([0.36, 1.0], [0.0, 3.0])],
        2 => vec![floor(), side(0.47), side(-0.47)],
        _ => vec![ramp(20.0, Vector::NEG_Y * 0.03, [-20.0, 20.0])],
    };
    let (count, scatter) = (rng.gen_range(2..=6), if rng.gen() { 0.0 } else { 0.005 });
    let (jumps, sees_old_poses) = (rng.gen_bool(0.3), rng.gen_bool(0.5));
    println!("seed {seed}: {count} characters");
    for Walker { mut world, mut motor, settings, dt, placement, .. } in walkers(&solids, Vector::ZERO) {
        let pose_at = |feet: Vector| Pose::from_parts(feet + placement.rotation * Vector::Y * 0.9, placement.rotation);
        let mut crowd = Vec::new();
        for index in 0..count {
            let feet = placement * (v(rng.gen(), 0.0, rng.gen()) * scatter + Vector::Y * 0.002);
            let id = world.add(Kind::Character, (pose_at(feet), character(feet).1));
            crowd.push((id, State::at(feet), if jumps && index == 0 { 5.0 } else { 0.0 }));
        }
        for _ in 0..(3.0 / dt) as usize {
            for (id, state, rise) in &mut crowd {
                // A character does not see itself.
                world.entry(*id).kind = Kind::Trigger;
                let (before, asked) = (state.feet, Vector::Y * (*rise - GRAVITY * dt));
                let outcome = motor.advance(state, &settings, asked, dt, &mut world);
                *rise = outcome.velocity.y;
                let moved = placement.rotation.inverse() * (state.feet - before);
                assert!(!outcome.crushed && moved.with_y(0.0).length() < 6.0 * dt + 0.02, "{moved} {outcome:?}");
                assert!(moved.y < asked.y.max(0.0) * dt + 0.05, "lifted by {moved}");
                assert_eq!(world.overlap(Kind::Fixed, state.feet, &settings, 0.005), None);
                let entry = world.entry(*id);
                entry.kind = Kind::Character;
                if !sees_old_poses {
                    (entry.previous_pose, entry.pose) = (entry.pose, pose_at(state.feet));
                }
            }
            for (id, state, _) in crowd.iter().filter(|_| sees_old_poses) {
                let entry = world.entry(*id);
                (entry.previous_pose, entry.pose) = (entry.pose, pose_at(state.feet));
            }
        }
        for (index, (_, one, _)) in crowd.iter().enumerate() {
            for (_, other, _) in &crowd[..index] {
                assert!(one.feet.distance(other.feet) > 2.0 * RADIUS - 0.005, "{one:?} is in {other:?}");
            }
        }
    }
}

#[test]
fn they_come_apart_sideways_and_smoothly_in_the_open_a_corner_a_corridor_and_on_a_slope() {
    for seed in 0..24 {
        come_apart(seed);
    }
}
