use crate::{assert_near, harness::*};

fn apex(set: &PlayerMovement) -> f32 {
    set.jump_speed.powi(2) / (2.0 * *set.gravity)
}

#[test]
fn a_held_jump_reaches_its_apex_once_at_any_running_speed() {
    for (rig, rate) in sweep(&RIGS) {
        let mut play = Play::with(rig, rate, json!({"set": {"PlayerMovement.jetpack.enabled": false}}));
        let set = play.movement();
        for (stick, buttons) in [(STILL, &[Jump][..]), (RIGHT, &[Jump, Run])] {
            play.hold(stick, &buttons[1..]).after(1.0);
            let rows = play.hold(stick, buttons).run(2.5);
            assert!(rows[0].velocity().y > 0.0, "it jumps on the press");
            assert_near!(top(&rows), apex(&set), 0.01, "{rig} {rate}");
            assert_eq!(count(&rows, "jump"), 1);
        }
    }
}

#[test]
fn an_early_release_halves_the_rise() {
    for rate in RATES {
        let mut play = Play::new("shooter", rate);
        let (set, t) = (play.movement(), 1.0 / 6.0);
        let height = play.hold(STILL, &[Jump]).after(t).position().y;
        let left = (*set.jump_speed - *set.gravity * t) * *set.jump_release_factor;
        assert_near!(top(&play.hold(STILL, &[]).run(1.0)), height + left * left / (2.0 * *set.gravity), 0.005);
    }
}

#[test]
fn coyote_time_allows_a_late_jump_and_no_later() {
    for rate in RATES {
        for (lateness, jumps) in [(-0.05, 1), (0.05, 0)] {
            let mut play = Play::with("shooter", rate, json!({"world": [block([0.0, -0.5, 0.0], [4.0, 1.0, 4.0])]}));
            let coyote_time = *play.movement().coyote_time;
            play.hold(AHEAD, &[]).until(|row| !row.is("grounded"));
            play.after(coyote_time + lateness);
            assert_eq!(count(&play.hold(AHEAD, &[Jump]).run(0.3), "jump"), jumps, "{rate} {lateness}");
        }
    }
}

#[test]
fn a_jump_uses_up_coyote_time() {
    for rate in RATES {
        let mut play = Play::new("shooter", rate);
        play.tap(STILL, Jump);
        play.tick();
        assert_eq!(count(&play.hold(STILL, &[Jump]).run(0.2), "jump"), 0);
    }
}

#[test]
fn a_press_just_before_landing_is_buffered() {
    for rate in RATES {
        for (earliness, jumps) in [(-0.06, 1), (0.06, 0)] {
            let mut play = Play::with("shooter", rate, json!({"spawn": {"position": [0, 5, 0]}}));
            let set = play.movement();
            let fall_time = (2.0 * 5.0 / *set.gravity).sqrt() - play.dt;
            play.after(fall_time - *set.jump_buffer - earliness);
            assert_eq!(count(&play.hold(STILL, &[Jump]).run(0.5), "jump"), jumps, "{rate} {earliness}");
        }
    }
}

#[test]
fn the_side_scroller_has_one_air_jump_for_each_landing() {
    for rate in RATES {
        let mut play = Play::new("side_scroller", rate);
        let set = play.movement();
        for _ in 0..2 {
            let mut rows = Vec::new();
            for _ in 0..3 {
                rows.extend(play.hold(STILL, &[Jump]).run(*set.jump_speed / *set.gravity));
                rows.push(play.hold(STILL, &[]).tick());
            }
            assert_eq!(count(&rows, "jump"), 2);
            assert_near!(top(&rows), 2.0 * apex(&set), 0.04);
            play.after(1.0);
        }
    }
}

#[test]
fn falling_speed_is_capped() {
    for rate in RATES {
        let mut play = Play::with("shooter", rate, json!({"spawn": {"position": [0, 200, 0]}}));
        let cap = *play.movement().max_fall_speed;
        assert_near!(play.after(3.5).velocity().y, -cap, 0.05);
    }
}

#[test]
fn a_jump_keeps_a_platforms_velocity() {
    for rate in RATES {
        let mut platform = block([0.0, -0.5, 0.0], [3.0, 1.0, 3.0]);
        platform["velocity"] = json!([5, 2, 0]);
        let mut play = Play::with("shooter", rate, json!({"world": [platform]}));
        let (set, start) = (play.movement(), play.after(0.5).position());
        let rows = play.hold(STILL, &[Jump]).run(1.5);
        let on_platform =
            |index: usize| rows[index].position() - start - Vec3::new(5.0, 2.0, 0.0) * (index + 1) as f32 / rate;
        assert_near!((0..rows.len()).map(|index| on_platform(index).y).fold(0.0, f32::max), apex(&set), 0.03);
        assert_near!(on_platform(rows.len() - 1).norm(), 0.0, 0.02, "it lands where it left");
    }
}

#[test]
fn a_jump_clears_a_slope_that_it_is_running_up() {
    for rate in RATES {
        let mut play =
            Play::with("first_person", rate, json!({"world": [slope(40.0)], "spawn": {"position": [0, 0.12, 0]}}));
        let (set, rise) = (play.movement(), 40f32.to_radians().tan());
        play.hold(AHEAD, &[Run]).after(1.0);
        let rows = play.hold(AHEAD, &[Run, Jump]).run(0.6);
        assert!(rows.iter().any(|row| row.position().y - row.position().z * rise > 0.11 + 0.4 * apex(&set)), "{rate}");
    }
}

#[test]
fn pushing_into_a_steep_slope_does_not_slow_the_slide_down_it() {
    for rig in ["shooter", "explorer", "adventurer"] {
        let slide_time = |rate: f32, stick: [f32; 2]| {
            let keys = json!({"world": [floor(), slope(55.0)], "spawn": {"position": [0, 3.2, 2]}});
            Play::with(rig, rate, keys).hold(stick, &[]).until(|row| row.is("grounded"))
        };
        let released = slide_time(60.0, STILL);
        RATES
            .into_iter()
            .for_each(|rate| assert_near!(slide_time(rate, AHEAD), released, 0.2 * released, "{rig} {rate}"));
    }
}
