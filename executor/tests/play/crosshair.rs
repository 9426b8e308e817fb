use crate::{assert_near, harness::*};
use fyrox::core::math::Rect;

fn bars(row: &Row) -> (f32, f32) {
    (number(&row["crosshair"]["offset"]), number(&row["crosshair"]["alpha"]))
}

fn widget(play: &mut Play, name: &str) -> Rect<f32> {
    play.simulation().engine().user_interfaces.first().find_by_name_from_root(name).unwrap().1.screen_bounds()
}

/// The stick and buttons, then the offset, the offset on a shot (none where the bars fade), and the spread.
type Case = ([f32; 2], &'static [Action], f32, Option<f32>, f32);

const TABLE: [Case; 8] = [
    (AHEAD, &[Run], 100.0, None, 0.1),
    (AHEAD, &[Aim], 10.0, None, 0.06),
    (STILL, &[Aim], 10.0, None, 0.001),
    (AHEAD, &[Aim, Crouch], 10.0, None, 0.001),
    (AHEAD, &[Crouch], 15.0, Some(30.0), 0.015),
    (AHEAD, &[], 25.0, Some(45.0), 0.06),
    (STILL, &[], 20.0, Some(35.0), 0.035),
    (STILL, &[Run], 20.0, Some(35.0), 0.035),
];

#[test]
fn the_classic_table_holds_and_a_shot_opens_and_returns() {
    for rate in RATES {
        for (stick, buttons, offset, on_a_shot, _) in TABLE {
            let mut play = Play::new("first_person", rate);
            play.hold(stick, &[]).after(0.5);
            assert_eq!(
                bars(&play.hold(stick, buttons).after(0.5)),
                (offset, f32::from(on_a_shot.is_some())),
                "{buttons:?}"
            );
            assert_near!(widget(&mut play, "BarRight").center().x - SCREEN.x / 2.0, offset, 0.5);
            assert_near!(SCREEN.y / 2.0 - widget(&mut play, "BarUp").center().y, offset, 0.5);
            assert_eq!(
                (widget(&mut play, "Dot").size, widget(&mut play, "BarLeft").size),
                (Vec2::new(3.0, 3.0), Vec2::new(20.0, 3.0))
            );
            if let Some(open) = on_a_shot {
                play.tap(stick, Fire);
                assert_near!(play.dt + play.until(|row| bars(row).0 > open - 1e-3), 0.2, play.dt);
                assert_near!(play.until(|row| bars(row).0 < offset + 1e-3), 0.1, 1.1 * play.dt);
            }
        }
    }
}

#[test]
fn a_wall_is_not_walking_the_air_is_running_and_landing_does_not_clear_it() {
    let mut play = Play::with("first_person", 60.0, json!({"world": [floor(), wall(1.0)]}));
    assert_eq!(bars(&play.hold(AHEAD, &[]).after(1.0)), (20.0, 1.0));
    assert_eq!(bars(&play.hold(STILL, &[Jump]).after(0.4)), (100.0, 0.0));
    assert!(play.hold(RIGHT, &[Run]).run(1.5).iter().all(|row| bars(row) == (100.0, 0.0)));
}

#[test]
fn a_change_can_be_interrupted_without_a_jump_and_a_blade_hides_the_crosshair() {
    let mut play = Play::new("shooter", 144.0);
    let mut rows = play.hold(AHEAD, &[Run]).run(0.15);
    rows.extend(play.hold(STILL, &[Aim]).run(0.5));
    assert!(rows.windows(2).all(|pair| (bars(&pair[0]).0 - bars(&pair[1]).0).abs() < 4.0));
    play.tap(STILL, Slot3);
    assert!(!play
        .simulation()
        .engine()
        .user_interfaces
        .first()
        .find_by_name_from_root("Crosshair")
        .unwrap()
        .1
        .visibility());
}

#[test]
fn shots_fill_a_disc_of_the_states_spread_evenly_whichever_way_one_faces() {
    let views = [(0.0, 0.0), (90.0, 0.0), (180.0, 85.0), (-90.0, -85.0)];
    for ((stick, buttons, _, _, spread), (yaw, pitch)) in
        TABLE[1..7].iter().flat_map(|case| views.map(|view| (*case, view)))
    {
        let set = json!({"Gun.pellets": 50, "Gun.fire_interval": 0.005, "Gun.magazine": 200, "Gun.range": 0.1});
        let mut play = Play::with("first_person", 30.0, json!({"set": set}));
        play.look(yaw, pitch).hold(stick, buttons).after(0.5);
        let (to_camera, radius) = (View { yaw, pitch }.rotation().inverse(), spread + 0.02);
        let rows = play.hold(stick, &[Fire]).run(1.1);
        let on_disc = |shot: &Value| {
            let direction = to_camera * vector(&shot["direction"]);
            direction.xy() / direction.z / radius
        };
        let points: Vec<Vec2> = rows.iter().flat_map(|row| row.events("shot")).map(on_disc).collect();
        assert_eq!(points.len(), 10_000);
        assert!(points.iter().all(|point| point.norm() <= 1.0001));
        assert_near!((points.iter().sum::<Vec2>() / 1e4).norm(), 0.0, 0.02);
        let mut cells = [0.0; 16];
        for point in points {
            cells[(point.norm_squared().min(0.999) * 4.0) as usize * 4
                + usize::from(point.x > 0.0) * 2
                + usize::from(point.y > 0.0)] += 1.0;
        }
        for shots in cells {
            assert_near!(shots, 625.0, 100.0);
        }
    }
}

#[test]
fn projected_bars_enclose_every_shot_at_any_field_of_view() {
    for (field_of_view, stick) in [(40.0f32, STILL), (90.0, STILL), (60.0, AHEAD)] {
        let set =
            json!({"CameraRig.field_of_view": field_of_view, "Gun.pellets": 30, "GunController.view_kick": false});
        let mut play = Play::with("shooter", 60.0, json!({"set": set}));
        let steady = play.hold(stick, &[]).after(0.5);
        let inner_end = widget(&mut play, "BarRight").x() - SCREEN.x / 2.0;
        let pixels = |shot: &Value| {
            let direction = vector(&shot["direction"]);
            direction.xy().norm() / direction.z / (field_of_view.to_radians() / 2.0).tan() * SCREEN.y / 2.0
        };
        let firing = play.hold(stick, &[Fire]).run(2.0);
        let farthest = firing.iter().flat_map(|row| row.events("shot")).map(pixels).fold(0.0, f32::max);
        assert!((0.95 * inner_end..=inner_end).contains(&farthest), "{farthest} of {inner_end}");
        assert!(firing.iter().all(|row| bars(row) == bars(&steady)));
    }
}
