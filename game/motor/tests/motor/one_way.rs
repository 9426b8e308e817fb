//! One-way floors, belts, and the sweep that modes look about with.

use crate::support::*;

/// A closed mesh keeps its winding, which is what tells its top from its underside.
fn add_shelf(walker: &mut Walker, kind: Kind, (pose, shape): Solid, as_mesh: bool) -> ObstacleId {
    let (points, faces) = shape.as_cuboid().unwrap().to_trimesh();
    let shape = if as_mesh { SharedShape::trimesh(points, faces).unwrap() } else { shape };
    let id = walker.world.add(kind, (walker.placement * pose, shape));
    walker.world.one_way.push(id);
    id
}

fn shelves(solids: &[Solid], shelves: &[Solid], feet: Vector, mut check: impl FnMut(Walker)) {
    for as_mesh in [false, true] {
        for mut walker in walkers(solids, feet) {
            for shelf in shelves {
                add_shelf(&mut walker, Kind::Fixed, shelf.clone(), as_mesh);
            }
            check(walker);
        }
    }
}

#[test]
fn a_jump_passes_through_a_shelf_and_lands_on_it_only_from_above() {
    for (top, rests_at) in [(0.5, 0.5), (1.5, 1.5), (1.65, 0.0), (2.1, 0.0)] {
        shelves(&[floor()], &[block([-3.0, 3.0], [top - 0.1, top])], Vector::ZERO, |mut walker| {
            walker.settle();
            walker.velocity.y = 8.0;
            assert_near(highest(&walker.walk(Vector::ZERO, 1.2)), 1.6, 0.02);
            assert_near(walker.feet().y, rests_at, CLOSE);
        });
    }
}

#[test]
fn a_shelf_is_never_a_step_a_wall_or_a_ceiling() {
    for top in [0.05, 0.2, 1.0, 1.85] {
        shelves(&[floor()], &[block([1.0, 3.0], [top - 0.1, top])], Vector::ZERO, |mut walker| {
            walker.settle();
            assert_near(highest(&walker.walk_freely(heading(10.0, 4.0), 1.2)), 0.0, CLOSE);
            assert!(walker.motor.fits(walker.placement * v(0.0, 0.01, 2.0), &walker.settings, &mut walker.world));
        });
    }
}

#[test]
fn the_fastest_fall_is_caught_and_joined_shelves_are_one_floor() {
    let ramp = ramp(20.0, v(0.0, 0.0, 3.0), [0.0, 2.0]);
    let (rise, run) = 20f32.to_radians().sin_cos();
    let landing = block([3.0 + 2.0 * run, 20.0], [2.0 * rise - 0.1, 2.0 * rise]);
    let pieces = [block([-3.0, 1.0], [-0.1, 0.0]), block([1.0, 3.0], [-0.1, 0.0]), ramp, landing];
    shelves(&[], &pieces, v(0.0, 9.0, 0.0), |mut walker| {
        walker.velocity.y = -200.0;
        walker.settle();
        assert!(walker.walk(heading(0.0, 6.0), 1.5).iter().all(|tick| tick.ground.is_some()));
        assert_near(walker.feet().y, 2.0 * rise, CLOSE);
    });
}

#[test]
fn a_rising_shelf_picks_a_character_up() {
    for speed in [0.5, 6.0] {
        for mut walker in walkers(&[floor()], Vector::ZERO) {
            let shelf = add_shelf(&mut walker, Kind::Moving, block([-3.0, 3.0], [-0.4, -0.3]), false);
            walker.settle();
            for _ in 0..walker.ticks(1.0) {
                walker.drive(shelf, Vector::Y * speed, 0.0);
                assert!(walker.tick(Vector::ZERO).ground.is_some());
            }
            assert_near(walker.feet().y, speed - 0.3, 2.0 * CLOSE);
        }
    }
}

#[test]
fn a_belt_carries_up_to_a_wall() {
    for mut walker in walkers(&[block([3.0, 4.0], [0.0, 3.0])], Vector::ZERO) {
        let belt = walker.add(Kind::Fixed, floor());
        walker.settle();
        walker.world.belts.push((belt, walker.placement.rotation * v(0.0, 0.0, 2.0)));
        walker.walk(Vector::ZERO, 1.0);
        assert_near(walker.feet().z, 2.0, CLOSE);
        walker.walk(Vector::ZERO, 1.0);
        assert_near(walker.feet().z, 3.0 - RADIUS, CLOSE);
    }
}

#[test]
fn a_sweep_finds_a_wall_and_an_edge_and_grazes_the_floor() {
    for mut walker in walkers(&[floor(), block([2.0, 4.0], [0.0, 1.0])], Vector::ZERO) {
        walker.settle();
        let Walker { motor, world, state, settings, placement, .. } = &mut walker;
        let turn = world.frame.inverse() * placement.rotation;
        assert_eq!(motor.sweep(state.feet, settings, turn * v(5.0, 0.0, 0.0), world), None);
        let wall = motor.sweep(state.feet, settings, turn * v(0.0, 0.0, 5.0), world).unwrap();
        assert_near(wall.fraction * 5.0, 2.0 - RADIUS, CLOSE);
        assert!(wall.contact.normal.abs_diff_eq(placement.rotation * -Vector::Z, 1e-2));
        let ball = Settings { radius: 0.1, height: 0.0, ..*settings };
        let edge = motor.sweep(*placement * v(0.0, 2.0, 1.97), &ball, -Vector::Y * 1e6, world).unwrap();
        assert_near(placement.inverse_transform_point(edge.contact.point).y, 1.0, CLOSE);
        assert_near(edge.fraction * 1e6, 1.0, 0.01);
    }
}
