use crate::{assert_near, harness::*};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType::*};
use surefoot::combat::{Gun, GunController, MeleeWeapon, Stats};

fn gun(play: &mut Play) -> &mut Gun {
    let held = play.script::<GunController>().held_gun().unwrap();
    play.graph().try_get_script_of_mut(held).unwrap()
}

fn rounds(row: &Row) -> (u32, u32) {
    (number(&row["gun"]["magazine"]) as u32, number(&row["gun"]["reserve"]) as u32)
}

fn add_victim(play: &mut Play, at: [f32; 3], half: [f32; 3]) -> Handle<Node> {
    let (body, _) = add_body(play.graph(), Static, at, ColliderShape::cuboid(half[0], half[1], half[2]));
    play.graph()[body].add_script(Stats::default());
    play.after(0.1);
    body
}

fn harm(play: &mut Play, victim: Handle<Node>) -> f32 {
    let stats = play.graph().try_get_script_of::<Stats>(victim).unwrap();
    *stats.max_health - *stats.health
}

#[test]
fn held_fire_gives_the_same_count_at_any_tick_rate() {
    for (rate, interval) in RATES.into_iter().flat_map(|rate| [(rate, 0.1f32), (rate, 0.073), (rate, 0.021)]) {
        let mut play =
            Play::with("first_person", rate, json!({"set": {"Gun.magazine": 1000, "Gun.fire_interval": interval}}));
        assert_near!(count(&play.hold(STILL, &[Fire]).run(10.0), "shot") as f32, 10.0 / interval, 1.5, "{rate}");
    }
}

#[test]
fn a_pistol_fires_once_a_press_and_a_shotgun_all_its_pellets() {
    let mut play = Play::new("first_person", 60.0);
    for (slot, pellets) in [(Slot2, 1), (Slot3, 8)] {
        play.tap(STILL, slot);
        let before = rounds(&play.row()).0;
        assert_eq!(count(&play.hold(STILL, &[Fire]).run(2.0), "shot"), pellets);
        assert_eq!(rounds(&play.row()).0, before - 1);
    }
}

#[test]
fn reloading_takes_its_time_blocks_fire_and_sight_and_moves_only_what_there_is() {
    for rate in RATES {
        let mut play = Play::with("first_person", rate, json!({"set": {"Gun.reserve": 5}}));
        assert_eq!(play.tap(STILL, Reload)["gun"]["reloading"], false, "the magazine is full");
        *gun(&mut play).magazine = 1;
        let reload_time = *gun(&mut play).reload_time;
        play.hold(STILL, &[Aim, Fire]).until(|row| row["gun"]["reloading"] == true);
        let during = play.run(reload_time - 2.0 * play.dt);
        assert!(
            count(&during, "shot") == 0
                && during.iter().all(|row| row["gun"]["fine_sight"] == false && rounds(row) == (0, 5))
        );
        assert_eq!(rounds(&play.hold(STILL, &[]).after(3.0 / rate)), (5, 0));
        let emptied = play.hold(STILL, &[Fire, Reload]).run(2.0);
        assert!(count(&emptied, "shot") == 5 && emptied.iter().all(|row| row["gun"]["reloading"] == false));
    }
}

#[test]
fn there_are_no_shots_while_running() {
    let mut play = Play::new("shooter", 60.0);
    play.hold(AHEAD, &[Run]).after(0.3);
    assert_eq!(count(&play.hold(AHEAD, &[Run, Fire]).run(1.0), "shot"), 0);
    assert!(count(&play.hold(AHEAD, &[Fire]).run(0.1), "shot") > 0);
}

#[test]
fn rounds_are_never_made_or_lost_and_no_state_sticks() {
    let mut random = ChaCha8Rng::seed_from_u64(6);
    for rate in RATES {
        let mut play = Play::with(
            "first_person",
            rate,
            json!({"set": {"Gun.pellets": 1, "Gun.magazine": 3, "Gun.magazine_size": 4}}),
        );
        let held = |play: &mut Play| -> usize {
            play.graph()
                .linear_iter()
                .filter_map(|node| node.try_get_script::<Gun>())
                .map(|gun| (*gun.magazine + *gun.reserve) as usize)
                .sum()
        };
        let (total, mut fired) = (held(&mut play), 0);
        for _ in 0..150 {
            play.fidget(&mut random, &[Fire, Fire, Reload, Aim, Run]);
            match random.gen_range(0..25) {
                0..=2 => _ = play.hold(STILL, &[[Slot1, Slot2, Slot3][random.gen_range(0..3)]]),
                3 => *play.script::<Stats>().health = 0.0,
                _ => *play.script::<Stats>().health = 100.0,
            }
            fired += count(&play.run(random.gen_range(0.04..0.8)), "shot");
            assert_eq!(held(&mut play) + fired, total);
        }
        *play.script::<Stats>().health = 100.0;
        play.hold(STILL, &[Slot1]).after(3.0);
        assert!(fired > 15 && count(&play.hold(STILL, &[Fire]).run(2.5), "shot") > 0);
    }
}

#[test]
fn a_shot_hurts_what_is_under_the_dot_and_leaves_a_mark_for_two_seconds() {
    for rig in ["first_person", "shooter"] {
        let mut play = Play::new(rig, 60.0);
        let (victim, damage) = (add_victim(&mut play, [0.0, 1.5, 6.0], [3.0, 1.5, 0.5]), *gun(&mut play).damage);
        let mark = |play: &mut Play| {
            play.graph().find_by_name_from_root("Impact").map(|(_, mark)| (mark.global_position().z, mark.up_vector()))
        };
        play.tap(STILL, Fire);
        play.after(1.9);
        assert_eq!(harm(&mut play, victim), damage);
        let (z, normal) = mark(&mut play).unwrap();
        assert_near!((z - 5.5).abs() + (normal + Vec3::z()).norm(), 0.0, 1e-3);
        play.after(0.2);
        assert!(mark(&mut play).is_none());
    }
}

#[test]
fn third_person_shots_are_stopped_by_cover_at_the_muzzle() {
    let mut play = Play::new("shooter", 60.0);
    let victim = add_victim(&mut play, [0.0, 1.5, 8.0], [3.0, 1.5, 0.5]);
    // The camera, at x = -0.6, sees past it.
    let cover = add_victim(&mut play, [0.3, 1.5, 1.2], [0.65, 1.5, 0.1]);
    play.hold(STILL, &[Aim]).after(0.5);
    play.tap(STILL, Fire);
    assert!(harm(&mut play, victim) == 0.0 && harm(&mut play, cover) > 0.0);
}

#[test]
fn a_first_person_gun_never_pokes_into_a_wall() {
    let mut play = Play::with(
        "first_person",
        60.0,
        json!({"world": [floor(), wall(0.36), block([0.0, 2.31, 0.0], [9.0, 1.0, 9.0])]}),
    );
    for pitch in [-85.0, -30.0, 0.0, 30.0, 85.0] {
        play.look(0.0, pitch).hold(AHEAD, &[]).after(0.3);
        let muzzle = play.place_of("Muzzle");
        assert!(muzzle.z < 0.36 && muzzle.y < 1.81, "{muzzle:?}");
    }
}

#[test]
fn each_blade_hurts_once_a_swing_at_its_interval_and_not_through_a_wall() {
    for (rate, slot) in RATES.into_iter().flat_map(|rate| [Slot1, Slot2, Slot3].map(|slot| (rate, slot))) {
        let mut play = Play::new("adventurer", rate);
        let (power, interval) = (*play.script::<Stats>().attack_power, *MeleeWeapon::default().attack_interval);
        let (ahead, behind) = (
            add_victim(&mut play, [0.0, 0.9, 1.1], [0.3, 0.9, 0.3]),
            add_victim(&mut play, [0.0, 0.9, -1.5], [0.3, 0.9, 0.3]),
        );
        let rows = play.hold(STILL, &[slot, Fire]).run(2.0 * interval - 0.1);
        assert_eq!(
            (count(&rows, "swing"), harm(&mut play, ahead), harm(&mut play, behind)),
            (2, 2.0 * power, 0.0),
            "{slot:?} {rate}"
        );
        add_body(play.graph(), Static, [0.0, 1.5, 0.55], ColliderShape::cuboid(3.0, 1.5, 0.02));
        assert_eq!(count(&play.run(2.0 * interval), "damage"), 0);
    }
}

#[test]
fn the_hud_shows_ammunition_health_slots_and_the_hit_marker() {
    use fyrox::gui::{text::Text, UiNode};
    fn widget<'a>(play: &'a mut Play, name: &str) -> &'a UiNode {
        play.simulation().engine().user_interfaces.first().find_by_name_from_root(name).unwrap().1
    }
    let mut play = Play::with("shooter", 60.0, json!({"set": {"Stats.health": 25}}));
    play.tap(STILL, Fire);
    play.tick();
    assert_eq!(widget(&mut play, "HitMarker").opacity(), Some(0.0), "a miss shows none");
    add_victim(&mut play, [0.0, 1.5, 6.0], [3.0, 1.5, 0.5]);
    play.tap(STILL, Fire);
    play.tick();
    assert_eq!(widget(&mut play, "HitMarker").opacity(), Some(1.0));
    let texts = ["Ammunition", "Slot2"].map(|name| widget(&mut play, name).cast::<Text>().unwrap().text());
    assert_eq!(texts, ["28 / 120", "2 Shotgun"]);
    assert!(widget(&mut play, "Slot1").opacity() > widget(&mut play, "Slot2").opacity());
    let (frame, fill) = (widget(&mut play, "Health").width(), widget(&mut play, "Health").children()[0]);
    assert_eq!(play.widgets("Fill").iter().find(|it| it.handle() == fill).unwrap().width() * 4.0, frame);
    play.after(0.5);
    assert_eq!(widget(&mut play, "HitMarker").opacity(), Some(0.0));
}

#[test]
fn an_empty_slot_is_harmless() {
    let mut play = Play::new("side_scroller", 60.0);
    assert_eq!(count(&play.hold(RIGHT, &[Slot3, Fire, Aim, Reload]).run(1.0), "swing"), 0);
    assert!(!play.shows("Sword"));
    assert_eq!(count(&play.hold(RIGHT, &[NextWeapon, Fire]).run(1.0), "swing"), 1);
}

#[test]
fn fine_sight_recoil_flash_and_view_kick_ease_and_recover() {
    for rate in RATES {
        let mut play = Play::new("first_person", rate);
        let (settings, rifle) = (gun(&mut play).clone(), play.node("Rifle"));
        let held_at = |play: &mut Play| **play.graph()[rifle].local_transform().position();
        play.tap(STILL, Aim);
        assert!((held_at(&mut play) - *settings.hip_position).norm() < 0.05);
        play.after(0.5);
        assert_near!((held_at(&mut play) - *settings.fine_sight_position).norm(), 0.0, 1e-4);
        play.tap(STILL, Fire);
        assert_near!(settings.fine_sight_position.z - held_at(&mut play).z, *settings.fine_sight_recoil, 1e-4);
        assert!(play.shows("Flash"));
        let camera = play.node("Camera");
        play.tick();
        assert_near!(play.graph()[camera].look_vector().y, 0.0, 1e-6, "first person has no view kick");
        play.after(1.0);
        assert!(!play.shows("Flash") && (held_at(&mut play) - *settings.fine_sight_position).norm() < 1e-4);
        drop(play);

        let mut play = Play::new("shooter", rate);
        let camera = play.node("Camera");
        play.tap(STILL, Fire);
        play.tick();
        assert_near!(play.graph()[camera].look_vector().y.asin().to_degrees(), *settings.view_kick, 0.01);
        play.after(1.0);
        assert_near!(play.graph()[camera].look_vector().y, 0.0, 1e-4);
    }
}

#[test]
fn a_shot_passes_sensors_and_what_is_behind_the_shooter_and_pushes_a_loose_body() {
    let mut play = Play::with("shooter", 60.0, json!({"set": {"Gun.accuracy": 0, "GunController.spread.idle": 0}}));
    let behind = add_victim(&mut play, [-0.6, 1.6, -1.0], [0.05, 0.05, 0.05]);
    let (_, sensor) = add_body(play.graph(), Static, [0.0, 1.5, 3.0], ColliderShape::ball(1.5));
    play.graph()[sensor].cast_mut::<fyrox::scene::collider::Collider>().unwrap().set_is_sensor(true);
    let (loose, _) = add_body(play.graph(), Dynamic, [-0.6, 1.0, 7.0], ColliderShape::cuboid(1.0, 1.0, 1.0));
    play.after(0.5);
    play.tap(STILL, Fire);
    play.after(0.2);
    assert!(harm(&mut play, behind) == 0.0 && play.graph()[loose].global_position().z > 7.01);
}

#[test]
fn an_empty_gun_clicks() {
    use fyrox::scene::sound::Sound;
    let mut play = Play::with("first_person", 60.0, json!({"set": {"Gun.magazine": 0, "Gun.reserve": 0}}));
    let click = gun(&mut play).dry_sound.clone_inner();
    play.hold(STILL, &[Fire]).after(0.1);
    assert_eq!(
        play.graph().linear_iter().filter_map(|node| node.cast::<Sound>()).map(Sound::buffer).collect::<Vec<_>>(),
        [click]
    );
}

#[test]
fn each_weapon_has_its_own_cool_down() {
    for (rig, kind, slots, uses) in
        [("adventurer", "swing", [Slot1, Slot2], 2), ("first_person", "shot", [Slot3, Slot2], 8 + 1)]
    {
        let mut play = Play::new(rig, 60.0);
        let mut rows = Vec::new();
        for slot in [slots[0], slots[1], slots[0]] {
            rows.extend(play.hold(STILL, &[slot]).run(0.1));
            rows.extend(play.hold(STILL, &[Fire]).run(0.1));
        }
        assert_eq!(count(&rows, kind), uses);
    }
}
