//! Planted feet, judged from the bones alone.

use crate::{assert_near, harness::*};

const FEET: [&str; 2] = ["LeftFoot", "RightFoot"];
/// The ankle's height over the sole.
const ANKLE: f32 = 0.085;

fn footprints(play: &mut Play, seconds: f32) -> Vec<[Vec3; 2]> {
    let print = |_| {
        play.tick();
        FEET.map(|foot| play.place_of(foot))
    };
    (0..(seconds * 60.0) as usize).map(print).collect()
}

/// The mean speed of feet that are flat on level ground, and the share of the time that they are.
fn slip(prints: &[[Vec3; 2]]) -> (f32, f32) {
    let steps = prints.windows(2).flat_map(|pair| pair[0].into_iter().zip(pair[1]));
    let speeds: Vec<f32> =
        steps.filter(|(a, b)| a.y.max(b.y) < ANKLE + 0.015).map(|(a, b)| (b - a).xz().norm() * 60.0).collect();
    (speeds.iter().sum::<f32>() / speeds.len() as f32, speeds.len() as f32 / prints.len() as f32 / 2.0)
}

#[test]
fn planted_feet_do_not_skate_at_any_rigs_gait_in_any_direction() {
    let mut worst = 0.0f32;
    for rig in RIGS {
        let mut play = Play::with(rig, 60.0, json!({"set": {"CameraRig.hide_distance": 0}}));
        for (gait, size) in [(&[][..], 1.0), (&[], 0.4), (&[Run], 1.0), (&[Crouch], 1.0)] {
            // Sixteen directions: the eight that have clips, and those between.
            for turn in (0..16)
                .map(|turn| (turn as f32 * 22.5).to_radians())
                .filter(|turn| rig != "side_scroller" || turn.sin().abs() > 0.99)
            {
                let speed = play.hold([turn.sin() * size, turn.cos() * size], gait).after(1.5).speed();
                let (slip, planted) = slip(&footprints(&mut play, 1.5));
                assert!(
                    slip < 0.1 * speed && planted > 0.04,
                    "{rig} {gait:?} {size} {:.0}°: {slip} at {speed}, planted {planted}",
                    turn.to_degrees()
                );
                worst = worst.max(slip / speed);
            }
        }
    }
    println!("worst slip: {:.1}% of the body's speed", worst * 100.0);
}

/// A still crouch keeps the back heel up, so its ankle says nothing of the ground.
fn rests_on_one_heel(stick: [f32; 2], gait: &[Action]) -> bool {
    stick == STILL && gait == [Crouch]
}

/// The greatest height error of a foot that is standing still, and how many such moments there were.
fn plant_error(prints: &[[Vec3; 2]], ground: impl Fn(Vec3) -> f32) -> (f32, usize) {
    let still = |a: Vec3, b: Vec3| (b - a).xz().norm() < 1e-3;
    let feet =
        prints.windows(3).flat_map(|ticks| [0, 1].map(|foot| ticks.iter().map(|tick| tick[foot]).collect::<Vec<_>>()));
    let errors: Vec<f32> = feet
        .filter(|at| still(at[0], at[1]) && still(at[1], at[2]))
        .map(|at| (at[1].y - ANKLE - ground(at[1])).abs())
        .collect();
    (errors.iter().copied().fold(0.0, f32::max), errors.len())
}

#[test]
fn feet_plant_on_a_ramp_whether_standing_or_moving() {
    for (rig, gait) in
        [("explorer", &[][..]), ("explorer", &[Run]), ("shooter", &[]), ("shooter", &[Run]), ("shooter", &[Crouch])]
    {
        let mut play = Play::with(rig, 60.0, json!({"world": [slope(30.0)], "spawn": {"position": [0, 0.06, 0]}}));
        for stick in [AHEAD, STILL, [0.0, -1.0], RIGHT, STILL, [-0.7, 0.7]] {
            play.hold(stick, gait).after(1.0);
            if rests_on_one_heel(stick, gait) {
                continue;
            }
            let (error, moments) = plant_error(&footprints(&mut play, 1.5), |at| at.z * 30f32.to_radians().tan());
            assert!(moments > 3, "{rig} {gait:?} {stick:?}");
            assert_near!(error, 0.0, 0.03, "{rig} {gait:?} {stick:?}");
        }
    }
}

#[test]
fn feet_plant_on_stair_treads_going_up_and_down() {
    for (rig, gait) in [("explorer", &[][..]), ("explorer", &[Run]), ("shooter", &[]), ("shooter", &[Crouch])] {
        let mut play = Play::with(rig, 60.0, json!({"world": stairs()}));
        for stick in [AHEAD, STILL, [0.0, -1.0]] {
            play.hold(stick, gait).after(if stick == STILL { 1.2 } else { 0.6 });
            if rests_on_one_heel(stick, gait) {
                continue;
            }
            let tread = |at: Vec3| 0.2 * ((at.z - 1.0) / 0.4).ceil().max(0.0);
            let (error, moments) = plant_error(&footprints(&mut play, 1.6), tread);
            assert!(moments > 3, "{rig} {gait:?} {stick:?}");
            assert_near!(error, 0.0, 0.03, "{rig} {gait:?} {stick:?}");
        }
    }
}
