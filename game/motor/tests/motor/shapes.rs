//! Every kind of shape blocks where Parry says that it is.

use crate::support::*;

fn rotations() -> [Rotation; 4] {
    [Vector::ZERO, v(0.4, 0.0, 0.0), v(0.9, -0.3, 1.2), v(-2.0, 1.0, 0.4)].map(Rotation::from_scaled_axis)
}

#[test]
fn every_shape_is_met_at_its_surface_from_any_side() {
    for shape in all_shapes(0.8) {
        for rotation in rotations() {
            for from in [Vector::X, Vector::Y, Vector::NEG_Y, Vector::Z, v(-0.6, 0.48, -0.64)] {
                let mut world = World::of([(Pose::from_parts(Vector::Y * 0.9, rotation), shape.clone())]);
                let (mut motor, settings) = (Motor::default(), Settings::default());
                let mut state = State::at(from * 4.0);
                let met = (0..800).any(|_| {
                    motor.advance(&mut state, &settings, -from, 0.005, &mut world);
                    !motor.contacts().is_empty()
                });
                let within = |depth| world.overlap(Kind::Fixed, state.feet, &settings, depth).is_some();
                assert!(met && within(-0.008) && !within(0.001), "{shape:?} {rotation} from {from}");
            }
        }
    }
}

#[test]
fn flat_and_round_tops_are_stood_on() {
    for shape in solid_shapes(1.0) {
        let mut walker = Walker::new(World::of([(Pose::IDENTITY, shape)]), v(0.0, 1.5, 0.0));
        walker.settle();
        walker.assert_held(Vector::ZERO);
        assert_near(walker.feet().y, 1.0, CLOSE);
    }
}

#[test]
fn a_capsule_put_inside_any_shape_gets_out_without_being_thrown() {
    for shape in all_shapes(0.3).into_iter().chain(solid_shapes(1.5)) {
        for rotation in rotations() {
            for feet in [v(0.0, -0.9, 0.0), v(0.2, -0.5, 0.1)] {
                let mut world = World::of([(Pose::from_rotation(rotation), shape.clone())]);
                let (mut state, settings) = (State::at(feet), Settings::default());
                for _ in 0..6 {
                    let before = state.feet;
                    let outcome = Motor::default().advance(&mut state, &settings, Vector::ZERO, 0.01, &mut world);
                    let step = state.feet.distance(before);
                    assert!(
                        step < settings.height / 3.0 && !outcome.crushed,
                        "{shape:?} {rotation} from {before} by {step}"
                    );
                }
                let overlap = world.overlap(Kind::Fixed, state.feet, &settings, 0.005);
                assert_eq!(overlap, None, "{shape:?} {rotation} from {feet}");
                assert!(state.feet.distance(feet) < 3.5);
            }
        }
    }
}

#[test]
fn a_pillar_is_slid_round() {
    for shape in [SharedShape::cylinder(3.0, 0.5), SharedShape::capsule_y(3.0, 0.5), SharedShape::cone(3.0, 1.0)] {
        for mut walker in walkers(&[floor(), (Pose::translation(0.1, 0.0, 2.0), shape)], Vector::ZERO) {
            let ticks = walker.walk(heading(0.0, 4.0), 2.0);
            assert!(highest(&ticks) < CLOSE && walker.feet().z > 5.0);
            assert_near(walker.feet().x, 0.1 - 0.5 - RADIUS, 0.07);
        }
    }
}
