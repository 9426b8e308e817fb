use super::*;
use crate::assert_near;
use surefoot::world::{Door, Inventory};

fn door(set: Value) -> Value {
    thing("door", "Door", [0.0, 0.0, 2.0], set)
}

#[test]
fn a_door_blocks_until_it_is_opened_and_swings_away_from_either_side() {
    for ((rig, rate), side) in sweep(&["shooter", "explorer", "first_person"]).zip([1.0f32, -1.0].into_iter().cycle()) {
        let spawn = json!({"position": [0.0, 0.0, 2.0 - 2.0 * side], "yaw": 90.0 - 90.0 * side});
        let mut play = Play::with(rig, rate, with(among(&[door(json!({}))], &doorway(2.0)), "spawn", spawn));
        assert_near!(play.hold(AHEAD, &[]).after(1.5).position().z, 2.0 - 0.41 * side, 0.02);
        assert_eq!(play.texts("Prompt"), ["[F]  Open"]);
        let row = play.interact(1.0);
        assert!(row.watched("Door").position().metric_distance(&Vec3::new(-0.7, 0.0, 2.0 + 0.7 * side)) < 0.001);
        assert_eq!(play.texts("Prompt"), ["[F]  Close"]);
        assert!((play.hold(AHEAD, &[]).after(2.0).position().z - 2.0) * side > 2.0, "{rig} at {rate}");
    }
}

#[test]
fn a_locked_door_asks_for_its_key_and_takes_it_only_if_told_to() {
    for uses_up in [false, true] {
        let key = thing("key", "Key", [5.0, 0.0, 0.0], json!({"Pickup.item": "Red key"}));
        let mut play = play(&[door(json!({"Door.key": " red KEY", "Door.uses_up_key": uses_up})), key], &[]);
        assert_eq!(play.interact(1.0).openness("Door"), 0.0);
        assert_eq!(play.texts("NoticeText"), ["Needs: red KEY"]);
        assert_eq!(play.put_at([5.0, 0.0, 0.0]).after(0.2)["items"], json!({"Red key": 1}));
        assert_eq!(play.texts("ItemsText"), ["Red key"]);
        play.put_at([0.0, 0.0, 0.5]).after(0.2);
        let rows = [(); 3].map(|()| play.interact(1.0));
        assert_eq!(rows.each_ref().map(|row| row.openness("Door")), [1.0, 0.0, 1.0]);
        assert_eq!(rows[2]["items"]["Red key"], u32::from(!uses_up));
    }
}

#[test]
fn items_are_each_players_own_and_come_along_to_another_rig_and_scene() {
    let guest = json!([{"spawn": {"position": [0.6, 0.0, 1.0]}}]);
    let things = [door(json!({"Door.key": "Key"})), thing("key", "Key", [0.0, 0.0, -3.0], json!({}))];
    let pad = [thing("rig_pad", "Pad", [9.0, 0.0, 0.0], json!({}))];
    let mut play = Play::with("shooter", 60.0, with(among(&[&things[..], &pad].concat(), &[]), "players", guest));
    play.put_at([0.0, 0.0, -3.0]).after(0.3);
    play.conductor().input_of(1).script(Vec2::zeros(), [Interact].into_iter().collect());
    assert_eq!(play.after(1.0).openness("Door"), 0.0);
    let before = play.player();
    play.script::<Inventory>().add("key", 2);
    assert_eq!(play.put_at([9.0, 0.0, 0.0]).after(1.5)["items"], json!({"Key": 3}));
    assert!(play.player() != before && play.texts("ItemsText") == ["Key × 3"]);
    let mut teleport = surefoot::world::Teleport::default();
    *teleport.scene = "data/scenes/cave.rgs".to_owned();
    add_sensor(play.simulation().scene(), [9.0, 1.0, 0.0], teleport);
    assert_eq!(play.after(2.0)["items"], json!({"Key": 3}));
    assert!(play.find("The crystal").is_some());
}

#[test]
fn a_wired_door_answers_its_lever_and_no_hand() {
    let mut play = play(&[door(json!({})), source("lever", "Lever", [6.0, 0.0, 1.5], &["Door"])], &[]);
    assert_eq!((play.texts("Prompt").concat(), play.interact(1.0).openness("Door")), (String::new(), 0.0));
    play.put_at([6.0, 0.0, 0.0]).after(0.2);
    assert_eq!([(); 3].map(|()| play.interact(1.0).openness("Door")), [1.0, 0.0, 1.0]);
}

#[test]
fn a_door_that_is_placed_open_starts_so() {
    let mut play = play(&[door(json!({"Door.open": true, "Door.swing": 0, "Door.slide": [0, 3, 0]}))], &[]);
    assert_near!(play.tick().watched("Door").position().y, 3.0, 1e-4);
}

#[test]
fn a_door_pushes_nobody_into_a_wall() {
    for rate in RATES {
        // The leaf would end flat against the wall at x = -0.8.
        let world = [block([-1.3, 2.0, 2.0], [1.0, 4.0, 10.0])];
        let keys = with(among(&[door(json!({}))], &world), "spawn", json!({"position": [-0.35, 0.0, 2.7]}));
        let mut play = Play::with("shooter", rate, keys);
        *first::<Door>(play.graph()).open = true;
        let rows = play.run(3.0);
        assert!(rows.iter().all(|row| row.position().x > -0.8 + 0.35 - 0.005 && row["health"] == 100.0));
        assert!(rows.windows(2).all(|it| it[0].position().metric_distance(&it[1].position()) < 0.2));
        assert_eq!(play.put_at([5.0, 0.0, 0.0]).after(1.0).openness("Door"), 1.0);
    }
}

#[test]
fn a_gate_that_comes_down_on_someone_waits_turns_back_or_crushes() {
    for (on_pin, is_open, lives) in [("Stop", false, true), ("TurnBack", true, true), ("Crush", false, false)] {
        let set = json!({"Door.open": true, "Door.swing": 0, "Door.slide": [0, 3, 0], "Door.on_pin": on_pin});
        let mut play = play(&[thing("door", "Door", [0.0; 3], set)], &[]);
        *first::<Door>(play.graph()).open = false;
        let rows = play.run(2.0);
        let is_clear = |row: &Row| row["health"] == 0.0 || row.watched("Door").position().y > 1.79;
        assert!(rows.iter().all(is_clear), "{on_pin}");
        let last = rows.last().unwrap();
        assert_eq!((last.openness("Door") == 1.0, last["health"] == 100.0), (is_open, lives), "{on_pin}");
    }
}

#[test]
fn a_zombie_comes_through_a_door_that_opens_and_goes_round_one_that_shuts() {
    let zombie = |at| thing("zombie", "Zombie", at, json!({"Zombie.alert": true}));
    let mut play = play(&[door(json!({})), zombie([4.0, 0.0, 7.0])], &doorway(2.0));
    assert!(play.run(6.0).iter().all(|row| row.watched("Zombie").position().z > 2.0));
    *first::<Door>(play.graph()).open = true;
    assert!(play.until(|row| row["health"] != 100.0) < 8.0);
    drop(play);

    let walls = [-1.0, 1.0].map(|side| block([side * 3.1, 5.0, 2.0], [5.0, 10.0, 0.1]));
    let mut play = super::play(&[door(json!({"Door.open": true})), zombie([0.0, 0.0, 14.0])], &walls);
    play.after(1.0);
    *first::<Door>(play.graph()).open = false;
    play.until(|row| row.watched("Zombie").position().x.abs() > 5.6);
    play.until(|row| row["health"] != 100.0);
}

#[test]
fn shutting_a_locked_door_does_not_unlock_it() {
    let mut play = play(&[door(json!({"Door.key": "Key", "Door.open": true}))], &[]);
    play.put_at([0.0, 0.0, 0.6]).after(0.2);
    assert_eq!([(); 2].map(|()| play.interact(1.0).openness("Door")), [0.0; 2]);
    assert_eq!(play.texts("NoticeText"), ["Needs: Key"]);
}

#[test]
fn a_gate_that_has_turned_back_follows_its_wire_once_the_way_is_free() {
    let set = json!({"Door.swing": 0, "Door.slide": [0, 3, 0], "Door.on_pin": "TurnBack"});
    let mut play = play(&[door(set), source("plate", "Plate", [0.0; 3], &["Door"])], &[]);
    assert_eq!(play.after(1.5).openness("Door"), 1.0);
    assert!(play.put_at([0.0, 0.0, 2.0]).run(4.0).iter().all(|row| row.watched("Door").position().y > 1.79));
    assert_eq!(play.put_at([0.0, 0.0, 5.0]).after(2.0).openness("Door"), 0.0);
}

#[test]
fn a_door_opens_by_hand_again_when_its_wire_is_taken_away() {
    let mut play = play(&[door(json!({})), source("lever", "Lever", [6.0, 0.0, 1.5], &["Door"])], &[]);
    first::<surefoot::world::Switch>(play.graph()).targets.clear();
    play.after(0.1);
    assert_eq!(play.interact(1.0).openness("Door"), 1.0);
}

#[test]
fn a_door_pushes_a_zombie_that_is_too_far_off_to_move_in_every_tick() {
    for (rate, wait) in RATES.into_iter().flat_map(|rate| [1.0, 1.07, 1.14].map(|wait| (rate, wait))) {
        let door = thing("door", "Door", [0.0, 0.0, -40.0], json!({"Door.swing": 0, "Door.slide": [0, 0, 3]}));
        let zombie = thing("zombie", "Zombie", [0.0, 0.0, -39.0], json!({}));
        let mut play = Play::with("shooter", rate, among(&[door, zombie], &[]));
        play.after(wait);
        *first::<Door>(play.graph()).open = true;
        let rows = play.run(1.5);
        // A row has the door where it is due in the next tick.
        for pair in rows.windows(2) {
            let gap = (pair[1].watched("Zombie").position() - pair[0].watched("Door").position()).z - 0.41;
            assert!(gap > -0.005, "{gap} at {} and {rate}", pair[1]["t"]);
        }
        assert_eq!(rows.last().unwrap().openness("Door"), 1.0);
    }
}

/// The gaps from a sliding door to two players in a row and on to a wall, once the door has stopped.
fn gaps_in_a_squeeze(rate: f32, deck_speed: f32, is_jumping: bool) -> [f32; 3] {
    let door = thing("door", "Door", [0.0, 0.0, -1.0], json!({"Door.swing": 0, "Door.slide": [0, 0, 4]}));
    let world = [block([0.0, -0.5, 0.0], [20.0, 1.0, 20.0]), block([0.0, 2.0, 2.5], [20.0, 4.0, 1.0])];
    let keys = json!({
        "prefabs": [door],
        "world": world.map(|solid| with(solid, "velocity", vec![0.0, 0.0, deck_speed])),
        "players": [{"spawn": {"position": [0.0, 0.0, 0.9]}}],
    });
    let mut play = Play::prepared("shooter", rate, keys, |scene, _| {
        let graph = &mut scene.graph;
        let (door, deck) = (named(graph, "Door"), named(graph, "Solid"));
        graph.link_nodes(door, deck);
        graph[door].local_transform_mut().set_position(Vec3::new(0.0, 0.5, -1.0));
    });
    play.after(1.0);
    if is_jumping {
        play.tap(STILL, Jump);
    }
    *first::<Door>(play.graph()).open = true;
    let row = play.after(1.5);
    let [door, deck] = ["Door", "Solid"].map(|name| play.find(name).unwrap().z);
    let [near, far] = [0, 1].map(|player| row.players()[player].position().z);
    [near - door - 0.41, far - near - 0.7, deck + 2.0 - far - 0.35]
}

#[test]
fn a_door_on_a_moving_deck_stops_for_a_row_of_players_as_a_still_one_does() {
    for (rate, is_jumping) in RATES.into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        let [still, back, forth] = [0.0, -8.0, 8.0].map(|speed| Vec3::from(gaps_in_a_squeeze(rate, speed, is_jumping)));
        assert!(still.min() > 0.0 && still.x < 0.01, "{still:?} at {rate}");
        for moving in [back, forth] {
            assert!((moving - still).amax() < 0.001, "{moving:?} for {still:?} at {rate}, jumping {is_jumping}");
        }
    }
}
