//! Dynamic bodies and other characters.

use crate::support::*;

#[test]
fn a_crate_is_a_contact_on_every_tick_that_it_is_pushed() {
    for mut walker in walkers(&[floor()], Vector::ZERO) {
        let id = walker.add(Kind::Dynamic, cuboid(v(0.0, 0.5, 0.86), Vector::ONE));
        for index in 0..walker.ticks(1.0) {
            // It gives way in jerks, a little faster than it is followed.
            let speed = if index % 4 == 0 { 0.005 / walker.dt } else { 0.0 };
            walker.drive(id, Vector::Z * speed, 0.0);
            walker.tick(heading(0.0, 0.0015 / walker.dt));
            let contacts = walker.motor.contacts();
            assert_eq!(contacts.len(), 2, "the floor and the crate: {contacts:?}");
            let contact = contacts.iter().find(|it| it.id == id).unwrap();
            assert_eq!(contact.kind, Kind::Dynamic);
            assert!(contact.normal.abs_diff_eq(walker.placement.rotation * Vector::NEG_Z, 0.01));
            assert_near(walker.placement.inverse_transform_point(contact.point).z - walker.feet().z, RADIUS, 0.02);
        }
    }
}

#[test]
fn a_body_that_rests_against_a_character_does_not_shove_it() {
    for mut walker in walkers(&[floor()], v(0.0, 0.002, 0.0)) {
        walker.add(Kind::Dynamic, cuboid(v(0.0, 0.5, 0.5 + RADIUS - 0.002), Vector::ONE));
        walker.assert_held(Vector::ZERO);
    }
}

#[test]
fn a_character_blocks_and_is_never_a_step() {
    for mut walker in walkers(&[floor()], Vector::ZERO) {
        walker.settings.step_offset = 1.0;
        walker.add(Kind::Character, (Pose::translation(0.0, 0.0, 1.5), SharedShape::ball(0.4)));
        let ticks = walker.walk(heading(3.0, 4.0), 1.5);
        assert!(highest(&ticks) < CLOSE);
        assert!(walker.feet().x > 0.6 && walker.feet().z > 3.0, "it goes round");
    }
}

#[test]
fn a_character_slides_off_the_head_of_another() {
    for offset in [0.0, 0.01, 0.3] {
        for mut walker in walkers(&[floor()], v(0.0, 2.5, offset)) {
            walker.add(Kind::Character, character(Vector::ZERO));
            let ticks = walker.walk(Vector::ZERO, 2.0);
            assert!(ticks.iter().all(|tick| tick.ground.is_none() || tick.feet.y < CLOSE));
            assert_near(walker.feet().y, 0.0, CLOSE);
        }
    }
}

#[test]
fn characters_that_start_in_one_place_and_crowd_a_corner_stay_apart() {
    let [left, right] = corner(70.0, 4.0);
    let mut world = World::of([floor(), left, right]);
    let (mut motor, settings) = (Motor::default(), Settings::default());
    let mut crowd = [(); 6].map(|()| (world.add(Kind::Character, character(Vector::ZERO)), State::default()));
    for tick in 0..240 {
        for (id, state) in &mut crowd {
            // A character does not see itself.
            world.entry(*id).kind = Kind::Trigger;
            motor.advance(state, &settings, v(0.0, -2.0, 5.0), 1.0 / 60.0, &mut world);
            assert_eq!(world.overlap(Kind::Fixed, state.feet, &settings, 0.005), None);
            if tick > 30 {
                assert_eq!(world.overlap(Kind::Character, state.feet, &settings, 0.005), None);
                assert_near(state.feet.y, 0.0, CLOSE);
            }
            let entry = world.entry(*id);
            (entry.kind, entry.pose) = (Kind::Character, character(state.feet).0);
        }
    }
}
