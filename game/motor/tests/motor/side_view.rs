//! With `lock_z`, nothing changes Z.

use crate::support::*;

fn side_scroller(solids: impl IntoIterator<Item = Solid>, y: f32) -> Walker {
    let mut walker = Walker::new(World::of(solids), v(0.0, y, 0.123));
    walker.settings.lock_z = true;
    walker
}

#[test]
fn a_slanted_wall_stops_instead_of_deflecting() {
    let wall = placed(block([0.0, 1.0], [0.0, 3.0]), Rotation::from_rotation_y(0.6), v(2.0, 0.0, 0.0));
    let mut walker = side_scroller([floor(), wall], 0.0);
    let ticks = walker.walk(v(4.0, 0.0, 3.0), 1.0);
    walker.assert_held(v(4.0, 0.0, 0.0));
    assert!(ticks.iter().all(|tick| tick.feet.z == 0.123 && tick.velocity.z == 0.0));
}

#[test]
fn ground_that_falls_away_toward_the_camera_is_still_ground() {
    for degrees in [30.0, 60.0] {
        let mut walker = side_scroller([ramp(degrees, Vector::ZERO, [-5.0, 5.0])], 1.0);
        walker.settle();
        walker.walk_freely(v(4.0, 0.0, 0.0), 1.0);
        assert_eq!(walker.feet().z, 0.123);
    }
}

#[test]
fn platforms_and_pushes_leave_z_alone() {
    let mut walker = side_scroller([], 0.0);
    let platform = walker.add(Kind::Moving, floor());
    let ball = walker.add(Kind::Moving, (Pose::translation(-2.0, 1.0, 0.5), SharedShape::ball(0.5)));
    for _ in 0..120 {
        walker.drive(platform, v(0.5, 0.0, 1.0), 0.3);
        walker.drive(ball, v(3.0, 0.0, 0.0), 0.0);
        assert_eq!(walker.tick(Vector::ZERO).feet.z, 0.123);
    }
    assert!(walker.feet().x > 4.5, "the ball pushes it along X");
}
