//! Trigger volumes.

use crate::support::*;

#[test]
fn a_trigger_blocks_nothing_and_is_inside_exactly_while_overlapped() {
    for mut walker in walkers(&[floor()], Vector::ZERO) {
        let id = walker.add(Kind::Trigger, block([1.0, 1.5], [0.0, 1.0]));
        let mut was_inside = false;
        for _ in 0..walker.ticks(1.0) {
            let z = walker.tick(heading(0.0, 3.1)).feet.z;
            let inside = walker.motor.triggers_inside() == [id];
            let depth = 0.25 + RADIUS - (z - 1.25).abs();
            assert!(inside == (depth > 0.0) || depth.abs() < 1e-3, "at {z}");
            assert_eq!(walker.motor.triggers_crossed() == [id], inside || was_inside);
            was_inside = inside;
        }
        assert_near(walker.feet().z, 3.1, 0.005);
    }
}

#[test]
fn every_shape_is_crossed_at_any_speed_and_not_from_beside() {
    for shape in all_shapes(0.2) {
        for (x, crossed) in [(0.0, 1), (0.7, 0)] {
            for velocity in [v(0.0, 0.0, 1200.0), v(0.0, 1.0, 1200.0)] {
                let mut world = World::of([floor()]);
                world.add(Kind::Trigger, (Pose::translation(x, 1.0, 9.0), shape.clone()));
                let mut motor = Motor::default();
                motor.advance(&mut State::default(), &Settings::default(), velocity, 1.0 / 60.0, &mut world);
                assert_eq!(motor.triggers_crossed().len(), crossed, "{shape:?}");
                assert!(motor.triggers_inside().is_empty());
            }
        }
    }
}

#[test]
fn a_solid_trigger_is_felt_deep_inside() {
    for shape in solid_shapes(20.0) {
        let mut walker = Walker::new(World::of([floor()]), Vector::ZERO);
        let id = walker.add(Kind::Trigger, (Pose::IDENTITY, shape));
        walker.tick(Vector::ZERO);
        assert_eq!(walker.motor.triggers_inside(), [id]);
    }
}

#[test]
fn a_trigger_behind_a_wall_is_not_reached() {
    for mut walker in walkers(&[floor(), block([1.0, 1.01], [0.0, 3.0])], Vector::ZERO) {
        walker.add(Kind::Trigger, block([1.01, 2.0], [0.0, 3.0]));
        for _ in 0..5 {
            walker.tick(heading(0.0, 200.0));
            assert!(walker.motor.triggers_crossed().is_empty());
        }
    }
}
