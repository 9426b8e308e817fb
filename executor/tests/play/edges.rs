//! Mantling, vaulting, hanging and jumping off walls.

use crate::{assert_near, harness::*};
use surefoot::combat::Stats;

pub const PALMS: [&str; 2] = ["LeftHandSocket", "RightHandSocket"];

fn ledge(top: f32) -> Value {
    slab([1.0, 30.0], [0.0, top])
}

/// Walks up to whatever is ahead and holds jump there.
fn try_to_climb(rate: f32, world: &[Value]) -> Vec<Row> {
    let mut play = Play::climber(rate, [0.0; 3], &[world, &[floor()]].concat());
    play.hold(AHEAD, &[]).after(0.6);
    play.hold(AHEAD, &[Jump]).run(2.0)
}

fn hanging(rate: f32, wall: Value) -> Play {
    let mut play = Play::climber(rate, [0.0, 4.9, 0.6], &[floor(), wall]);
    play.hold(AHEAD, &[]).until(|row| row.mode() == "hang");
    play.hold(STILL, &[]).after(0.5);
    play
}

#[test]
fn any_edge_above_a_step_and_within_reach_is_climbed_in_under_a_second() {
    for rate in RATES {
        for top in [0.4, 1.0, 2.05, 3.6] {
            let rows = try_to_climb(rate, &[ledge(top)]);
            let seconds = rows.iter().filter(|row| row.mode() == "mantle").count() as f32 / rate;
            assert!((0.3..1.0).contains(&seconds) && count(&rows, "mode_start") == 1, "{top} {:?}", modes(&rows));
            assert_eq!(count(&rows, "jump"), usize::from(top > 2.1));
            assert_near!(rows.last().unwrap().position().y, top, 0.01);
            assert!(rows.iter().all(|row| row.velocity().norm() < 9.0 && row.position().y < top + 0.03));
        }
    }
}

#[test]
fn what_is_no_edge_or_has_no_room_is_not_climbed() {
    let courses: Vec<_> =
        (0..10u8).map(f32::from).map(|course| slab([1.0, 30.0], [course / 2.0, course / 2.0 + 0.5])).collect();
    let slot = [ledge(1.5), slab([1.0, 30.0], [2.4, 9.0])];
    let roofed = [ledge(2.0), slab([-9.0, 0.9], [2.3, 2.5])];
    for world in [&[ledge(3.9)][..], &courses, &slot, &roofed, &stairs(), &[slope(30.0)], &[slope(60.0)]] {
        assert!(!modes(&try_to_climb(60.0, world)).contains(&"mantle"), "{world:?}");
    }
    let rows = Play::with("shooter", 60.0, json!({"world": [floor(), ledge(2.0)]})).hold(AHEAD, &[Jump]).run(2.0);
    assert_eq!(modes(&rows), ["fall", "walk"]);
}

#[test]
fn a_crawlspace_is_entered_crouched_and_a_corner_and_a_slope_are_stood_on() {
    let last = try_to_climb(60.0, &[ledge(1.5), slab([1.0, 30.0], [2.75, 9.0])]).pop().unwrap();
    assert!(last.is("crouched") && last.position().z > 2.0);

    let turned =
        |yaw: f32, pitch: f32| <[f32; 4]>::from(UnitQuaternion::from_euler_angles(pitch, yaw, 0.0).coords).to_vec();
    let corners =
        [-0.1, 0.0, 0.12].map(|x| with(block([x, 0.9, 2.4], [2.0, 1.8, 2.0]), "rotation", turned(0.785, 0.0)));
    let slopes = [-0.3, 0.3].map(|pitch| with(block([0.0, 0.0, 2.6], [9.0, 3.2, 2.0]), "rotation", turned(0.0, pitch)));
    for solid in corners.into_iter().chain(slopes).chain([slab([1.0, 1.15], [0.0, 1.8])]) {
        let mut play = Play::climber(60.0, [0.0; 3], &[floor(), solid.clone()]);
        play.hold(AHEAD, &[]).after(0.2);
        play.hold(AHEAD, &[Jump]).until(|row| row.mode() == "mantle");
        let row = play.hold(STILL, &[]).after(2.0);
        assert!(row.is("grounded") && row.position().y > 1.2, "{solid} {row:?}");
    }
}

#[test]
fn a_run_vaults_a_thin_low_wall_and_keeps_its_speed() {
    for rate in RATES {
        let vault = |wall: Value, buttons: &[Action]| {
            let mut play = Play::climber(rate, [0.0; 3], &[floor(), wall]);
            play.hold(AHEAD, buttons).until(|row| row.position().z > 8.7);
            let rows = play.hold(AHEAD, &[buttons, &[Jump]].concat()).run(1.5);
            let after = rows.iter().rposition(|row| row.mode() == "mantle").unwrap() + 1;
            (rows.iter().any(|row| row["animation"]["state"] == "vault"), rows[after].speed() > 6.9)
        };
        assert_eq!(vault(slab([10.0, 10.3], [0.0, 1.0]), &[Run]), (true, true));
        assert_eq!(vault(slab([10.0, 10.3], [0.0, 1.0]), &[]), (false, false));
        assert_eq!(vault(slab([10.0, 13.0], [0.0, 1.0]), &[Run]), (false, false));
        assert_eq!(vault(slab([10.0, 10.3], [0.0, 1.7]), &[Run]), (false, false));
    }
}

#[test]
fn a_hang_shimmies_to_the_end_of_its_edge_and_climbs_or_drops() {
    for rate in RATES {
        let wall = block([0.0, 3.0, 3.0], [6.0, 6.0, 4.0]);
        let mut play = hanging(rate, wall.clone());
        assert_near!(play.row().position().y, 6.0 - 1.89, 0.01);
        assert_near!(play.hold(RIGHT, &[]).after(1.0).velocity().x, -1.0, 0.01);
        let row = play.after(4.0);
        assert!(row.mode() == "hang" && row.speed() < 1e-3 && (-3.0..-2.5).contains(&row.position().x), "{row:?}");
        assert_near!(play.hold(STILL, &[Jump]).after(1.2).position().y, 6.0, 0.01);

        let mut play = hanging(rate, wall);
        play.tap(AHEAD, Crouch);
        let row = play.after(1.5);
        assert!(row.position().y < 0.01 && !row.is("crouched"));
    }
}

#[test]
fn hands_are_on_the_edge_while_hanging_shimmying_and_pulling_up() {
    let mut play = hanging(60.0, with(ledge(6.0), "velocity", vec![1.0, 0.0, 0.0]));
    let misses = |play: &mut Play| PALMS.map(|palm| (play.place_of(palm).yz() - Vec2::new(6.0, 1.0)).norm());
    assert!(misses(&mut play).iter().all(|miss| *miss < 0.05), "{:?}", misses(&mut play));
    play.hold(RIGHT, &[]);
    for _ in 0..90 {
        play.tick();
        let [left, right] = misses(&mut play);
        assert!(left.min(right) < 0.05 && left.max(right) < 0.1, "{left} {right}");
    }
    play.hold(STILL, &[]).after(0.3);
    play.hold(STILL, &[Jump]);
    while play.tick().position().y < 5.4 {
        assert!(misses(&mut play).iter().all(|miss| *miss < 0.05), "{:?} {:?}", misses(&mut play), play.row());
    }
}

#[test]
fn a_hold_ends_on_death_a_lock_a_teleport_and_the_loss_of_the_edge() {
    let endings: [fn(&mut Play); 4] = [
        |play| *play.script::<Stats>().health = 0.0,
        |play| play.script::<PlayerMovement>().set_locked(true),
        |play| _ = play.put_at([0.0, 2.0, -9.0]),
        |play| {
            let wall = play.graph().pair_iter().filter(|(_, node)| node.name() == "Solid").last().unwrap().0;
            play.graph().remove_node(wall);
        },
    ];
    for (index, end) in endings.into_iter().enumerate() {
        for climbs in [false, true] {
            let mut play = hanging(60.0, ledge(6.0));
            assert_eq!(play.hold(STILL, &[Jump][..usize::from(climbs)]).after(0.15).mode() == "mantle", climbs);
            end(&mut play);
            let rows = play.run(1.5);
            assert_eq!(modes(&rows[1..]), ["fall", "walk"], "{index} {climbs}");
            assert!(
                rows.last().unwrap().position().y < 0.01 && rows[2].speed() < 0.5,
                "{index} {climbs} {:?}",
                rows[2]
            );
        }
    }
}

#[test]
fn a_shaft_is_climbed_from_wall_to_wall_but_one_wall_gives_one_jump() {
    for rate in RATES {
        let climb = |world: &[Value]| {
            let (mut play, mut rows) = (Play::climber(rate, [0.0; 3], world), Vec::new());
            play.after(0.1);
            for turn in 0..8 {
                let stick = [0.0, if world.len() == 3 && turn % 2 == 1 { -1.0 } else { 1.0 }];
                rows.extend(play.hold(stick, &[Jump]).run(0.4));
                rows.push(play.hold(stick, &[]).tick());
            }
            top(&rows)
        };
        let walls = [floor(), slab([0.6, 2.0], [0.0, 40.0]), slab([-3.0, -1.6], [0.0, 40.0])];
        assert!(climb(&walls) > 11.0, "{}", climb(&walls));
        assert_near!(climb(&walls[..2]), 3.1, 0.15);
    }
}

#[test]
fn a_shimmy_passes_a_seam_where_the_edge_rises_or_drops() {
    for (rate, step) in RATES.into_iter().flat_map(|rate| [-0.1, -0.07, -0.02, 0.07].map(|step| (rate, step))) {
        let blocks = [block([2.0, 3.0, 3.0], [7.0, 6.0, 4.0]), block([-5.0, 3.0 + step, 3.0], [7.0, 6.0, 4.0])];
        let mut play = Play::climber(rate, [0.0, 4.9, 0.6], &[&blocks[..], &[floor()]].concat());
        play.hold(AHEAD, &[]).until(|row| row.mode() == "hang");
        let end = play.hold(RIGHT, &[]).after(4.0);
        assert!(end.mode() == "hang" && end.position().x < -3.7, "{rate} {step}: {end:?}");
    }
}
