use crate::{assert_near, harness::*};

/// What is left of a gap after `t` seconds of a critically damped spring.
fn remaining(smooth_time: f32, t: f32) -> f32 {
    let x = 2.0 * t / smooth_time;
    (1.0 + x) * (-x).exp()
}

#[test]
fn strafe_stays_put_while_the_camera_orbits_and_turns_to_fire_aim_or_move() {
    for rate in RATES {
        for (stick, buttons) in [(STILL, &[Fire][..]), (STILL, &[Aim]), (AHEAD, &[])] {
            let mut play = Play::with("shooter", rate, json!({"spawn": {"yaw": 150}}));
            let smooth_time = *play.movement().turn_smooth_time;
            assert_near!(play.look(-130.0, 0.0).after(0.5).yaw(), 150.0, 1e-3);
            let rows = play.hold(stick, buttons).run(1.0);
            assert!(rows.iter().all(|row| row.yaw().abs() > 129.9), "it turns the short way round");
            assert_near!(rows.last().unwrap().yaw(), -130.0, 0.01);
            if stick == STILL {
                let left = angle_between(-130.0, rows[play.ticks_in(1.0 / 6.0) - 1].yaw());
                assert_near!(left, 80.0 * remaining(smooth_time, 1.0 / 6.0), 0.05);
            } else {
                let view = View { yaw: -130.0, pitch: 0.0 }.direction();
                assert!(rows.iter().all(|row| row.position().cross(&view).y.abs() < 1e-3), "it goes along the view");
            }
        }
    }
}

#[test]
fn toward_movement_travels_at_once_while_the_body_catches_up() {
    for rate in RATES {
        let mut play = Play::new("explorer", rate);
        let smooth_time = *play.movement().turn_smooth_time;
        let rows = play.look(30.0, 0.0).hold([-1.0, 0.0], &[]).run(1.0 / 6.0);
        let heading = rows[0].velocity();
        assert_near!(heading.x.atan2(heading.z).to_degrees(), 120.0, 0.1);
        assert_near!(120.0 - rows.last().unwrap().yaw(), 120.0 * remaining(smooth_time, 1.0 / 6.0), 0.05);
        assert_near!(play.after(1.0).yaw(), 120.0, 0.01);
        assert_near!(play.hold(STILL, &[]).look(-90.0, 0.0).after(0.5).yaw(), 120.0, 0.01);
    }
}

#[test]
fn view_facing_has_the_views_yaw_and_pitch_never_tilts_the_body() {
    for (rig, rate) in sweep(&["first_person", "adventurer"]) {
        let mut play = Play::new(rig, rate);
        assert_near!(play.look(-177.0, 80.0).tick().yaw(), -177.0, 1e-3);
        let walk = *play.movement().walk_speed;
        assert_near!(play.hold(AHEAD, &[]).after(1.0).speed(), walk, 0.01);
        let player = play.player();
        assert_near!(play.graph()[player].up_vector().y, 1.0, 1e-5);
    }
}

#[test]
fn side_view_turns_through_the_camera_side_and_never_slides_backwards() {
    for rate in RATES {
        let mut play = Play::new("side_scroller", rate);
        let turn_speed = *play.movement().side_turn_speed;
        play.hold(RIGHT, &[]).after(1.0);
        let turn_time = play.hold([-1.0, 0.0], &[]).until(|row| (row.yaw() - 90.0).abs() < 1e-3);
        assert_near!(turn_time, 180.0 / turn_speed, play.dt);
        assert_near!(play.hold(STILL, &[]).after(1.0).yaw(), 90.0, 1e-3);

        let mut random = ChaCha8Rng::seed_from_u64(4);
        for _ in 0..60 {
            play.fidget(&mut random, &[Jump, Run, Crouch, Roll]);
            for row in play.run(random.gen_range(0.04..0.5)) {
                let facing = Vec3::new(row.yaw().to_radians().sin(), 0.0, row.yaw().to_radians().cos());
                assert!(facing.z * (row.camera().z - row.position().z) > -1e-3, "its back shows");
                assert!(facing.x * row.velocity().x > -1e-3, "it slides backwards: {row:?}");
                assert_eq!(row.position().z, 0.0);
            }
        }
    }
}

#[test]
fn side_view_does_not_drift_along_a_slanted_wall() {
    for rate in RATES {
        let mut slanted = block([-3.0, 1.0, 0.0], [0.5, 4.0, 10.0]);
        slanted["rotation"] = json!([0.0, 0.38, 0.0, 0.92]);
        let end = Play::with("side_scroller", rate, json!({"world": [floor(), slanted]}))
            .hold([1.0, 1.0], &[])
            .after(2.0)
            .position();
        assert!(end.z == 0.0 && (-3.0..-2.0).contains(&end.x), "{end:?}");
    }
}

#[test]
fn a_character_starts_at_the_yaw_it_was_placed_with() {
    for yaw in [180.0, -179.9, 120.0, -120.0, 119.9] {
        let row = Play::with("shooter", 60.0, json!({"spawn": {"yaw": yaw}})).after(0.1);
        assert_near!(angle_between(row.yaw(), yaw).abs() + angle_between(row.view().yaw, yaw).abs(), 0.0, 0.01);
    }
}

#[test]
fn a_tap_of_fire_turns_a_strafing_body_all_the_way() {
    for rate in RATES {
        let mut play = Play::new("shooter", rate);
        play.look(170.0, 0.0).tap(STILL, Fire);
        assert_near!(play.after(1.0).yaw(), 170.0, 1.0);
    }
}

#[test]
fn side_view_rolls_along_the_stick_mid_turn_brakes_in_the_air_and_can_be_knocked_back() {
    for rate in RATES {
        let mut play = Play::new("side_scroller", rate);
        let set = play.movement();
        play.tap([-1.0, 0.0], Roll);
        let rows = play.run(90.0 / *set.side_turn_speed + *set.roll.duration + 0.1);
        let last = rows.iter().rfind(|row| row["animation"]["state"] == "roll").unwrap();
        assert_near!(last.position().x, *set.roll.distance, 0.01);

        play.hold(RIGHT, &[]).after(1.5);
        play.hold(RIGHT, &[Jump]).after(0.1);
        let reversing = play.hold([-1.0, 0.0], &[Jump]).run(0.55);
        assert!(reversing.windows(2).all(|pair| pair[1].velocity().x - pair[0].velocity().x < 3.2));
        assert!(reversing.last().unwrap().velocity().x > 1.0);

        play.after(1.0);
        play.script::<PlayerMovement>().add_impulse(Vec3::new(-20.0, 5.0, 0.0));
        assert!(play.after(0.1).velocity().x < -5.0);
    }
}
