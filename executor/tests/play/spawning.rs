//! Whoever spawns, comes back or arrives gets a free place with a floor.

use crate::random_worlds::{axis_of, RADIUS};
use crate::{assert_near, harness::*};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use surefoot::{character::Intent, enemy::Zombie};

fn assert_apart(row: &Row) {
    let places: Vec<_> = row.players().iter().map(Row::position).collect();
    for (index, place) in places.iter().enumerate() {
        assert!(places[..index].iter().all(|other| other.metric_distance(place) > 0.699), "{places:?}");
    }
}

fn dies_at(seconds: f32) -> Value {
    json!([{"at": seconds, "buttons": ["debug_kill"]}, {"at": seconds + 0.1}])
}

#[test]
fn players_who_come_back_at_one_checkpoint_stand_apart() {
    for deaths in [[0.4, 1.0, 1.8, 2.0], [0.5; 4]] {
        let guest = |x: f32, seconds| json!({"spawn": {"position": [x, 0, 0]}, "input": dies_at(seconds)});
        let players = [guest(1.5, deaths[1]), guest(-1.5, deaths[2]), guest(0.75, deaths[3])];
        let prefabs = [prefab_at("checkpoint", [0.0; 3], 0.0)];
        let keys = json!({"seconds": 7, "prefabs": prefabs, "players": players, "input": dies_at(deaths[0])});
        let rows = Play::with("explorer", 60.0, keys).run(6.0);
        rows.iter().for_each(assert_apart);
        assert_eq!((count(&rows, "death"), count(&rows, "crush")), (4, 0));
        assert!(rows.last().unwrap().players().iter().all(|it| it["health"] == 100.0 && it.position().norm() < 1.6));
    }
}

#[test]
fn on_a_plank_the_second_comes_back_on_the_plank() {
    for size in [[0.7, 0.3, 12.0], [12.0, 0.3, 0.4]] {
        let place = if size[0] < size[2] { [0.0, 0.0, 1.8] } else { [1.8, 0.0, 0.0] };
        let keys = json!({
            "seconds": 6, "world": [block([0.0, -0.15, 0.0], size)], "prefabs": [prefab_at("checkpoint", [0.0; 3], 0.0)],
            "players": [{"spawn": {"position": place}, "input": dies_at(1.0)}],
        });
        let end = Play::with("explorer", 60.0, keys).after(6.0);
        assert_apart(&end);
        assert!(end.players().iter().all(|it| it.is("grounded") && it.position().y.abs() < 0.01), "{end:?}");
    }
}

#[test]
fn players_with_no_place_of_their_own_start_apart_on_the_floor() {
    let ledge = [block([0.0, -0.5, 0.0], [1.0, 1.0, 9.0]), wall(0.5)];
    for world in [json!([floor()]), json!(ledge)] {
        let mut play = Play::with("shooter", 60.0, json!({"world": world, "players": [{}, {}, {}]}));
        assert_apart(&play.row());
        let end = play.after(1.0);
        assert!(end.players().iter().all(|it| it.is("grounded") && it.position().norm() < 2.4), "{end:?}");
    }
    let keys = json!({"spawn": {"position": [0, 12.7, 67.5]}, "players": [{}, {}, {}]});
    Play::level_with("ruins", keys).run(1.0).iter().for_each(assert_apart);
}

#[test]
fn a_change_of_scene_is_a_teleport_and_leaves_no_trigger_of_the_new_one() {
    let mut play = Play::level_with("valley", json!({"spawn": {"position": [-8, 1, 66]}}));
    let rows = play.run(2.5);
    assert!(play.find("The crystal").is_some());
    assert_eq!((count(&rows, "teleport"), count(&rows, "trigger_leave")), (1, 0));
}

#[test]
fn an_ai_that_starts_from_its_intents_view_keeps_the_way_that_it_was_placed() {
    let (keys, mut walker) = (json!({"prefabs": [prefab_at("zombie", [0.0, 0.0, 9.0], 120.0)]}), Handle::NONE);
    let mut play = Play::prepared("explorer", 60.0, keys, |scene, _| {
        walker = scene.graph.find_first_by_script::<Zombie>(scene.graph.get_root()).unwrap().0;
        let brain = scene.graph[walker].scripts().position(|script| script.cast::<Zombie>().is_some());
        scene.graph[walker].remove_script(brain.unwrap());
    });
    let mut intent = Intent::default();
    (intent.view, intent.movement) = (play.of::<PlayerMovement>(walker).intent().view, AHEAD.into());
    play.of::<PlayerMovement>(walker).set_intent(intent);
    play.after(1.0);
    assert_near!(play.of::<CharacterBody>(walker).yaw(), 120.0, 0.01);
}

#[test]
fn a_place_that_a_solid_has_covered_is_left_for_the_floor_beside_it() {
    let mut play = Play::new("explorer", 60.0);
    play.hold(AHEAD, &[]).after(2.0);
    add_body(play.graph(), RigidBodyType::Static, [0.0, 1.0, 0.0], ColliderShape::cuboid(1.0, 1.0, 1.0));
    play.tap(STILL, DebugKill);
    let rows = play.run(4.0);
    let place = rows.iter().find(|row| row["health"] == 100.0 && row.position().z < 2.5).unwrap().position();
    assert!(place.y.abs() < 0.01 && (1.35..2.2).contains(&place.xz().amax()) && count(&rows, "crush") == 0, "{place}");
}

#[test]
fn with_no_place_beside_the_one_who_is_there_the_second_starts_above() {
    let walls = [-0.5, 0.5].map(|at| [block([at, 3.0, 0.0], [0.1, 6.0, 1.1]), block([0.0, 3.0, at], [1.1, 6.0, 0.1])]);
    let world = [&[floor()][..], walls.as_flattened()].concat();
    let keys = json!({"world": world, "players": [{}]});
    let rows = Play::with("explorer", 60.0, keys).run(1.0);
    for players in rows.iter().map(Row::players) {
        assert!(players[1].position().y - players[0].position().y > 1.7, "{players:?}");
        assert!(players[1].position().xz().amax() < 0.11, "{players:?}");
    }
}

#[test]
fn nobody_drifts_down_into_one_who_stands_up_and_jumps_in_that_tick() {
    for (stands_at, [lower, upper]) in (6..20).flat_map(|tick| [[0, 1], [1, 0]].map(|order| (tick, order))) {
        let input = json!([{"at": 0, "buttons": ["crouch"]}, {"at": f64::from(stands_at) / 30.0, "buttons": ["jump"]}]);
        let both = [
            json!({"rig": "shooter", "spawn": {"position": [0, 0, 0]}, "input": input}),
            json!({"rig": "shooter", "spawn": {"position": [0.1 * f64::from(stands_at + 1), 2.2, 0]}, "set": {"PlayerMovement.gravity": 2}}),
        ];
        // The broad phase keeps the standing bounds of one who crouches in one place.
        let deck = with(floor(), "velocity", vec![3.0, 0.0, 0.0]);
        let keys = json!({"world": [deck], "spawn": {"position": [9, 0, 0]}, "players": [both[lower], both[upper]]});
        for players in Play::with("explorer", 30.0, keys).run(0.8).iter().map(Row::players) {
            let [low, high] = [&players[1 + lower], &players[1 + upper]]
                .map(|it| axis_of(it.position(), Vec3::y(), it.is("crouched")));
            let gap = (high[0] - low[1]).xz().norm().hypot((high[0].y - low[1].y).max(0.0)) - 2.0 * RADIUS;
            assert!(gap > -0.01, "{stands_at} {lower}: {gap} {low:?} {high:?}");
        }
    }
}
