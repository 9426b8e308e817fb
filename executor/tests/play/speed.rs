use crate::{assert_near, harness::*};
use surefoot::combat::Stats;

/// The distance that a critically damped spring covers from rest.
fn damped_distance(speed: f32, smooth_time: f32, t: f32) -> f32 {
    let omega = 2.0 / smooth_time;
    speed * (t - 2.0 / omega + (t + 2.0 / omega) * (-omega * t).exp())
}

#[test]
fn each_rig_ships_with_its_numbers() {
    let table = [
        [6.0, 8.0, 2.5, 8.0, 20.0],
        [2.0, 5.335, 1.2, 6.0, 15.0],
        [5.0, 8.0, 2.5, 10.0, 10.0],
        [4.0, 7.0, 2.0, 6.0, 18.0],
        [2.0, 7.0, 2.0, 9.0, 25.0],
    ];
    for (rig, expected) in RIGS.into_iter().zip(table) {
        let set = Play::new(rig, 60.0).movement();
        assert_eq!(
            [*set.walk_speed, *set.run_speed, *set.crouch_speed, *set.jump_speed, *set.gravity],
            expected,
            "{rig}"
        );
    }
}

#[test]
fn gaits_reach_their_speeds_and_diagonals_are_no_faster() {
    for (rig, rate) in sweep(&RIGS[..4]) {
        let mut play = Play::new(rig, rate);
        let set = play.movement();
        assert_near!(play.hold(AHEAD, &[]).after(1.0).speed(), *set.walk_speed, 0.01, "{rig} {rate}");
        assert_near!(play.hold([1.0, 1.0], &[]).after(1.0).speed(), *set.walk_speed, 0.01, "{rig} {rate}");
        assert_near!(play.hold([0.0, 0.5], &[]).after(1.0).speed(), *set.walk_speed / 2.0, 0.01, "{rig} {rate}");
        assert_near!(play.hold([-1.0, 1.0], &[Run]).after(1.0).speed(), *set.run_speed, 0.01, "{rig} {rate}");
        assert_near!(play.hold(AHEAD, &[Crouch]).after(1.0).speed(), *set.crouch_speed, 0.01, "{rig} {rate}");
    }
}

#[test]
fn without_analog_movement_any_push_is_full_and_stats_scale_it() {
    for rate in RATES {
        let mut play = Play::with("shooter", rate, json!({"set": {"PlayerMovement.analog_movement": false}}));
        let walk = *play.movement().walk_speed;
        assert_near!(play.hold([0.1, 0.1], &[]).after(1.0).speed(), walk, 0.01);
        *play.script::<Stats>().speed_factor = 0.5;
        assert_near!(play.after(1.0).speed(), walk / 2.0, 0.01);
    }
}

#[test]
fn right_is_minus_x_when_facing_plus_z() {
    for (rig, rate) in sweep(&RIGS) {
        let moved = Play::new(rig, rate).hold(RIGHT, &[]).after(1.0).position();
        assert!(moved.x < -1.0 && moved.z.abs() < 0.01, "{rig} {rate}: {moved:?}");
    }
}

#[test]
fn damped_follows_the_spring_and_coasts_when_let_go() {
    for (rig, rate) in sweep(&["shooter", "first_person", "adventurer"]) {
        let mut play = Play::new(rig, rate);
        let set = play.movement();
        let distance = |t| damped_distance(*set.walk_speed, *set.smooth_time, t);
        assert_near!(play.hold(AHEAD, &[]).after(1.0 / 6.0).position().z, distance(1.0 / 6.0), 0.002, "{rig} {rate}");
        let released = play.after(5.0 / 6.0).position().z;
        assert_near!(released, distance(1.0), 0.002);
        assert!(play.hold(STILL, &[]).tick().speed() > *set.walk_speed * 0.9);
        let rest = play.after(1.0).position();
        assert_near!(rest.z - released, *set.walk_speed * *set.smooth_time, 0.005);
        assert_near!(rest.x, 0.0, 1e-4);
    }
}

#[test]
fn in_the_air_the_smooth_time_is_divided_by_air_control() {
    for rate in RATES {
        let mut play = Play::with("shooter", rate, json!({"spawn": {"position": [0, 90, 0]}}));
        let set = play.movement();
        let expected = damped_distance(*set.walk_speed, *set.smooth_time / *set.air_control, 0.5);
        assert_near!(play.hold(AHEAD, &[]).after(0.5).position().z, expected, 0.005);
        play.after(1.0);
        assert!(play.hold([0.0, -1.0], &[]).after(1.0 / 6.0).velocity().z > 1.0, "reversing takes time");
    }
}

#[test]
fn rate_closes_exponentially_and_then_locks() {
    for rate in RATES {
        let mut play = Play::new("explorer", rate);
        let (speed, k) = (*play.movement().run_speed, *play.movement().speed_change_rate);
        let t = 1.0 / 6.0;
        assert_near!(play.hold(AHEAD, &[Run]).after(t).position().z, speed * (t - (1.0 - (-k * t).exp()) / k), 0.002);
        let locked_at = (speed / 0.1).ln() / k;
        assert_near!(play.after(locked_at - t + 2.0 * play.dt).speed(), speed, 1e-3);
    }
}

#[test]
fn ramp_rises_while_held_and_resets_on_release() {
    for rate in RATES {
        let mut play = Play::new("side_scroller", rate);
        let set = play.movement();
        let speed_at = |t: f32| *set.walk_speed + (*set.run_speed - *set.walk_speed) * t / *set.ramp_time;
        for _ in 0..2 {
            assert_near!(play.hold(RIGHT, &[]).tick().speed(), speed_at(play.dt / 2.0), 0.01);
            assert_near!(play.after(1.0 / 3.0).speed(), speed_at(1.0 / 3.0 + play.dt / 2.0), 0.01);
            assert_near!(play.after(0.5).speed(), *set.run_speed, 0.01);
            assert!(play.hold(STILL, &[]).tick().speed() > *set.run_speed * 0.9, "it does not stop dead");
        }
    }
}

#[test]
fn a_wall_takes_only_what_it_blocks_and_stores_nothing() {
    for (rig, rate) in sweep(&["first_person", "explorer"]) {
        let mut play = Play::with(rig, rate, json!({"world": [floor(), wall(1.0)]}));
        let walk = *play.movement().walk_speed;
        assert_near!(
            play.look(60.0, 0.0).hold(AHEAD, &[]).after(2.0).velocity().x,
            walk * 60f32.to_radians().sin(),
            0.02,
            "{rig} {rate}"
        );
        let pressed = play.look(0.0, 0.0).after(2.0).position();
        let retreat = pressed.z - play.hold([0.0, -1.0], &[]).after(1.0 / 6.0).position().z;
        drop(play);
        let from_rest = -Play::new(rig, rate).hold([0.0, -1.0], &[]).after(1.0 / 6.0).position().z;
        assert_near!(retreat, from_rest, 0.003, "{rig} {rate}");
    }
}

#[test]
fn corners_of_any_width_come_to_rest() {
    for (degrees, rate) in
        [60.0f32, 110.0, 140.0, 160.0].into_iter().flat_map(|degrees| RATES.map(|rate| (degrees, rate)))
    {
        let walls = [-1.0f32, 1.0].map(|side| {
            let turn = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), (-side * degrees / 2.0).to_radians());
            let mut slab =
                block((Vec3::new(0.0, 2.0, 3.0) + turn * Vec3::new(side * 0.5, 0.0, -4.0)).into(), [1.0, 4.0, 8.0]);
            slab["rotation"] = json!(<[f32; 4]>::from(turn.coords));
            slab
        });
        let mut play = Play::with("first_person", rate, json!({"world": [floor(), walls[0], walls[1]]}));
        play.look(2.0, 0.0).hold(AHEAD, &[Run]).after(2.5);
        let path: f32 = play.run(1.0).iter().map(|row| row.speed() / rate).sum();
        assert!(path < 0.005, "{degrees}° at {rate}: {path}");
    }
}
