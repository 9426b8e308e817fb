use crate::{assert_near, harness::*};
use fyrox::{
    core::algebra::Point3,
    scene::{camera::Camera, graph::physics::RayCastOptions},
};
use surefoot::input::{DeviceEvent, Settings};

fn is_clear(play: &mut Play, from: Vec3, to: Vec3) -> bool {
    let capsule = play.node("Capsule");
    let ray = RayCastOptions {
        ray_origin: from.into(),
        ray_direction: to - from,
        max_len: (to - from).norm(),
        groups: Default::default(),
        sort_results: false,
    };
    let mut hits = Vec::new();
    play.graph().physics.cast_ray(ray, &mut hits);
    hits.iter().all(|hit| hit.collider.to_base::<Node>() == capsule)
}

/// The near plane's corners, in order round it, from the matrices that the renderer will use.
fn near_plane(play: &mut Play) -> [Vec3; 4] {
    let camera = play.node("Camera");
    let camera = play.graph()[camera].cast::<Camera>().unwrap();
    let (to_world, unproject) = (camera.inv_view_matrix().unwrap(), camera.projection_matrix().try_inverse().unwrap());
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| to_world.transform_point(&unproject.transform_point(&Point3::new(x, y, -1.0))).coords)
}

#[test]
fn pitch_is_held_within_each_rigs_limits() {
    let limits = [(-60.0, 70.0), (-70.0, 30.0), (-15.0, 15.0), (-85.0, 85.0), (0.0, 0.0)];
    for rate in RATES {
        for (rig, (least, most)) in RIGS.into_iter().zip(limits) {
            let mut play = Play::new(rig, rate);
            assert_eq!(
                (play.look(0.0, -200.0).tick().view().pitch, play.look(0.0, 200.0).tick().view().pitch),
                (least, most),
                "{rig}"
            );
            let (camera, tilt) = (play.node("Camera"), *play.script::<CameraRig>().tilt);
            assert_near!(play.graph()[camera].look_vector().y.asin().to_degrees(), most + tilt, 0.05, "{rig}");
        }
    }
}

#[test]
fn orbits_by_walls_in_corners_and_under_ceilings_never_cut_or_hide() {
    let mut random = ChaCha8Rng::seed_from_u64(11);
    for (rig, rate) in sweep(&RIGS) {
        let mut world = vec![
            floor(),
            wall(1.2),
            block([1.7, 2.0, 0.0], [1.0, 4.0, 20.0]),
            block([0.0, 2.45, -1.5], [9.0, 1.0, 3.0]),
        ];
        world.extend([
            block([0.0, 2.0, -5.0], [20.0, 4.0, 1.0]),
            block([-4.0, 2.0, 0.0], [0.05, 4.0, 20.0]),
            block([-2.5, 1.35, -3.0], [2.0, 0.2, 3.0]),
        ]);
        world.extend(
            (0..4).map(|_| block([random.gen_range(-3.0..1.0), 2.0, random.gen_range(-4.0..-1.0)], [0.15, 4.0, 0.15])),
        );
        let mut play = Play::with(rig, rate, json!({"world": world, "set": {"PlayerMovement.jetpack.enabled": false}}));
        for _ in 0..30 {
            play.fidget(&mut random, &[Jump, Run, Crouch, Aim, SwapShoulder]);
            let swing = Vec2::new(random.gen_range(-600.0..600.0), random.gen_range(-300.0..300.0)) * play.dt;
            for _ in 0..play.ticks_in(0.3) {
                let view = play.row().view();
                play.look(view.yaw + swing.x, view.pitch + swing.y).tick();
                play.draw(random.gen());
                let (camera, corners) = (play.place_of("Camera"), near_plane(&mut play));
                for (index, corner) in corners.into_iter().enumerate() {
                    assert!(
                        is_clear(&mut play, camera, corner) && is_clear(&mut play, corner, corners[(index + 1) % 4]),
                        "{rig} {rate}: cut at {camera:?}"
                    );
                }
                let feet = play.place_of("Visual");
                let seen =
                    (0..=70).any(|level| is_clear(&mut play, camera, feet + Vec3::y() * (1.8 - 0.02 * level as f32)));
                assert!(seen, "{rig} {rate}: {feet:?} is hidden from {camera:?}");
            }
        }
    }
}

#[test]
fn a_wall_pulls_the_camera_in_at_once_hides_the_body_and_lets_it_ease_out() {
    for rate in RATES {
        let mut play = Play::with("explorer", rate, json!({"world": [floor(), wall(0.4)]}));
        let rig = play.script::<CameraRig>().clone();
        assert!(play.shows("Visual"));
        assert_near!(play.look(180.0, 0.0).tick().camera().z, 0.4 - *rig.collision_radius, 0.01);
        assert!(!play.shows("Visual"));
        let lost = *rig.distance - play.row().camera().z;
        assert_near!(
            -play.look(0.0, 0.0).after(0.5).camera().z,
            *rig.distance - lost * (-0.5 / *rig.ease_out_time).exp(),
            0.01
        );
        assert!(play.shows("Visual"));
    }
}

#[test]
fn the_shoulder_swaps_and_gives_way_to_a_wall() {
    for rate in RATES {
        let mut play =
            Play::with("shooter", rate, json!({"world": [floor(), block([0.9, 2.0, 0.0], [1.0, 4.0, 20.0])]}));
        let rig = play.script::<CameraRig>().clone();
        assert_near!(play.row().camera().x, -*rig.shoulder_offset, 1e-3);
        play.tap(STILL, SwapShoulder);
        let swapped = play.after(2.0).camera();
        assert_near!(swapped.x, 0.4 - *rig.collision_radius, 0.01);
        assert_near!(swapped.z, -*rig.distance, 0.05, "it keeps its distance");
    }
}

#[test]
fn steps_are_smoothed_out_of_the_view() {
    for rate in RATES {
        let mut play =
            Play::with("first_person", rate, json!({"world": [floor(), block([0.0, 0.14, 12.0], [9.0, 0.28, 20.0])]}));
        let rows = play.hold(AHEAD, &[]).run(1.5);
        let fastest = |height: fn(&Row) -> f32| {
            rows.windows(2).map(|pair| (height(&pair[1]) - height(&pair[0])) * rate).fold(0.0, f32::max)
        };
        assert!(fastest(|row| row.camera().y) < 0.55 * fastest(|row| row.position().y), "{rate}");
        assert_near!(rows.last().unwrap().camera().y - rows[0].camera().y, 0.28, 0.005);
    }
}

#[test]
fn at_144_frames_a_second_body_and_camera_advance_evenly() {
    for (rig, rate) in RIGS.into_iter().flat_map(|rig| [(rig, 60.0), (rig, 30.0)]) {
        let mut play = Play::new(rig, rate);
        let step = play.hold(RIGHT, &[]).after(1.5).speed() / 144.0;
        let (mut lag, mut drawn) = (0.0, Vec::new());
        for _ in 0..144 {
            lag += 1.0 / 144.0;
            if lag >= play.dt {
                lag -= play.dt;
                play.tick();
            }
            play.draw(lag * rate);
            drawn.push([play.place_of("Visual"), play.place_of("Camera")]);
        }
        for (before, after) in drawn.windows(2).flat_map(|pair| pair[0].into_iter().zip(pair[1])) {
            assert_near!((after - before).norm() / step, 1.0, 0.01, "{rig} {rate}");
        }
    }
}

#[test]
fn mouse_motion_shows_in_the_next_frame_and_counts_once() {
    for (rig, rate) in sweep(&RIGS[..4]) {
        let mut play = Play::new(rig, rate);
        let camera = play.node("Camera");
        let drawn_yaw = |play: &mut Play| {
            play.draw(0.4);
            let forward = -play.graph()[camera].cast::<Camera>().unwrap().view_matrix().row(2);
            forward[0].atan2(forward[2]).to_degrees()
        };
        let expected = -100.0 * Settings::default().mouse_sensitivity;
        assert_near!(drawn_yaw(play.device(DeviceEvent::MouseMotion(Vec2::x() * 100.0))), expected, 0.01);
        play.tick();
        assert_near!(drawn_yaw(&mut play), expected, 0.01);
    }
}

#[test]
fn drawing_frames_changes_nothing_in_the_trace() {
    let trace = |draws: bool| {
        let mut play = Play::with("shooter", 60.0, json!({"world": stairs()}));
        play.hold([0.3, 1.0], &[Fire]);
        let frame = |_| {
            if draws {
                play.draw(0.3);
            }
            play.tick()
        };
        (0..90).map(frame).collect::<Vec<_>>()
    };
    assert_eq!(trace(true), trace(false));
}

#[test]
fn a_late_slide_under_a_roof_does_not_pull_the_side_view_in() {
    for (rate, ahead) in [(30.0, 1.2), (60.0, 0.8), (60.0, 1.4), (144.0, 1.0)] {
        let roof = block([-9.0, 3.25, 0.0], [2.0, 4.0, 3.0]);
        let mut play = Play::with("side_scroller", rate, json!({"world": [floor(), roof]}));
        play.hold([1.0, 0.0], &[]).until(|row| row.position().x < ahead - 8.0);
        let rows = play.hold([1.0, 0.0], &[Crouch]).run(0.8);
        assert!(rows.last().unwrap().position().x < -10.0, "it slides through");
        assert!(rows.iter().all(|row| row.camera().z < -8.5), "at {rate} Hz, from {ahead} m");
    }
}
