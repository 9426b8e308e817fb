use crate::{assert_near, harness::*};
use fyrox::scene::sound::{Sound, Status};

fn take_off(rate: f32, keys: Value) -> Play {
    let mut play = Play::with("adventurer", rate, keys);
    let delay = *play.movement().jetpack.delay;
    assert_near!(play.hold(STILL, &[Jump]).until(|row| row.is("flying")), delay + play.dt, 1.1 * play.dt);
    play
}

fn booster(play: &mut Play) -> (bool, bool) {
    let (flame, roar) = (play.node("Flame"), play.node("Roar"));
    (play.graph()[flame].visibility(), play.graph()[roar].cast::<Sound>().unwrap().status() == Status::Playing)
}

#[test]
fn it_flies_along_the_view_with_the_stick_on_top_until_released() {
    for rate in RATES {
        let mut play = take_off(rate, json!({}));
        let set = play.movement();
        let thrust = View { yaw: 90.0, pitch: 40.0 }.direction() * *set.jetpack.speed;
        assert_near!((play.look(90.0, 40.0).after(0.5).velocity() - thrust).norm(), 0.0, 0.01);
        assert_eq!(booster(&mut play), (true, true));
        assert_near!(
            (play.hold(RIGHT, &[Jump]).after(0.5).velocity() - thrust - Vec3::z() * *set.walk_speed).norm(),
            0.0,
            0.01
        );

        let coasting = play.hold(STILL, &[]).after(0.5);
        assert!(!coasting.is("flying"));
        assert_near!(coasting.velocity().y, thrust.y - *set.gravity * (0.5 - play.dt / 2.0), 0.02);
        assert_eq!(booster(&mut play), (false, false));
        assert!(play.hold(STILL, &[Jump]).tick().is("flying"), "a new press lights it again");
    }
}

#[test]
fn empty_means_falling_with_jump_still_held_and_the_ground_refills_it() {
    for rate in RATES {
        let mut play = take_off(rate, json!({}));
        let jetpack = play.movement().jetpack;
        assert_near!(play.look(0.0, 10.0).until(|row| !row.is("flying")), *jetpack.flight_time, 2.0 * play.dt);
        let falling = play.run(1.0);
        assert!(falling.iter().all(|row| !row.is("flying") && number(&row["battery"]) == 0.0));
        assert!(falling.last().unwrap().velocity().y < -5.0);
        play.until(|row| row.is("grounded"));
        assert_near!(play.until(|row| number(&row["battery"]) == 1.0), *jetpack.recharge_time, 2.0 * play.dt);
    }
}

#[test]
fn touching_anything_ends_the_flight() {
    for rate in RATES {
        let mut play = take_off(rate, json!({"world": [floor(), wall(6.0)]}));
        play.until(|row| !row.is("flying"));
        assert!(play.row().position().z > 5.6 && !play.row().is("grounded"));
        assert!(play.run(0.3).iter().all(|row| !row.is("flying")));
    }
}

#[test]
fn the_pitch_opens_up_in_flight_and_eases_back_after_landing() {
    for rate in RATES {
        let mut play = take_off(rate, json!({}));
        let limits = play.script::<PlayerController>().clone();
        assert_eq!(play.look(0.0, 89.0).tick().view().pitch, *limits.flight_pitch);
        play.hold(STILL, &[]).until(|row| row.is("grounded"));
        assert_eq!(play.row().view().pitch, *limits.flight_pitch);
        let pitches: Vec<f32> = play.run(*limits.pitch_return_time + 0.1).iter().map(|row| row.view().pitch).collect();
        assert!(pitches.windows(2).all(|pair| (0.0..250.0 / rate).contains(&(pair[0] - pair[1]))));
        assert_eq!(pitches.last(), Some(&*limits.max_pitch));
    }
}
