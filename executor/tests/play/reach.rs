//! Whom enemies and blades get at, and whom they do not.

use crate::{
    harness::*,
    ladders::{ladder, tower},
    projectiles::wounds,
    routes::{hunted, is_clawed},
};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder, transform::TransformBuilder};
use surefoot::{
    combat::{HitBox, Stats},
    enemy::Zombie,
};

#[test]
fn a_pack_all_comes_up_one_ladder() {
    for (seed, rate) in (0..6).zip(RATES.into_iter().cycle()) {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut place = |row: u8| [random.gen_range(-2.0..2.0), 0.0, 1.0 - f32::from(row)];
        let places: Vec<_> = (0..6).map(&mut place).collect();
        let world = [floor(), tower(3.5), ladder([0.0, 3.5])];
        let (mut play, zombies) = hunted(rate, &world, [0.0, 3.5, 11.0], &places);
        let below = |play: &mut Play| {
            let places = zombies.iter().map(|it| play.of::<CharacterBody>(*it).position());
            places.filter(|it| it.y < 3.49 || it.z < 3.0).collect::<Vec<_>>()
        };
        assert!((0..40).any(|_| (play.after(1.0), below(&mut play)).1.is_empty()), "{seed}: {:?}", below(&mut play));
    }
}

#[test]
fn no_crate_is_safe_that_an_arm_reaches_over() {
    for [width, height] in [[0.8, 1.12], [0.5, 1.4], [1.4, 1.12], [0.8, 1.7]] {
        let world = [floor(), block([0.0, height / 2.0, 0.0], [width, height, width])];
        let (mut play, _) = hunted(60.0, &world, [0.0, height, 0.0], &[[2.0, 0.0, 4.0]]);
        assert!(play.run(8.0).iter().filter(|row| is_clawed(row)).count() >= 2, "{width} {height}");
    }
}

#[test]
fn a_zombie_comes_down_any_vault_that_a_player_walks() {
    for (height, yaw) in [(1.9, 25.0f32), (1.85, 0.0), (1.95, 70.0)] {
        let turn = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), yaw.to_radians());
        let half = [(0.8, 0.0), (0.8, height - 0.45), (0.69, height - 0.225), (0.4, height - 0.06)];
        let section = half.into_iter().chain([(0.0, height)]).chain(half.into_iter().rev().map(|(x, y)| (-x, y)));
        let corners = section.flat_map(|(x, y)| [-2.0, 10.0].map(|z| <[f32; 3]>::from(turn * Vec3::new(x, y, z))));
        let triangles: Vec<_> = (0..16).map(|it| [it, it + 1, it + 2]).collect();
        let vault = json!({"shape": "mesh", "vertices": Vec::from_iter(corners), "triangles": triangles});
        let (mut play, _) = hunted(60.0, &[floor(), vault], [0.0; 3], &[(turn * Vec3::z() * 7.0).into()]);
        assert!(play.until(is_clawed) < 6.0, "{height} {yaw}");
    }
}

#[test]
fn a_zombie_behind_a_partition_neither_swings_nor_is_shot() {
    let cell = [-0.7, 0.7].map(|x| block([x, 1.5, 1.77], [0.2, 3.0, 1.46]));
    let world = [&cell[..], &[floor(), slab([1.0, 1.04], [0.0, 3.0]), slab([2.4, 2.6], [0.0, 3.0])]].concat();
    let (mut play, _) = hunted(60.0, &world, [0.0, 0.0, 0.6], &[[0.0, 0.0, 1.4]]);
    let mut rows = Vec::new();
    for pitch in [5.0, -5.0, -15.0, -25.0] {
        rows.extend(play.look(0.0, pitch).hold(STILL, &[Fire]).run(0.7));
    }
    assert!(count(&rows, "shot") > 20);
    assert_eq!((count(&rows, "swing"), count(&rows, "damage")), (0, 0));
}

#[test]
fn a_soldier_answers_fire_from_a_slit_at_any_height() {
    for (sill, buttons) in [(1.3, &[][..]), (1.52, &[]), (0.85, &[Crouch])] {
        let front = [slab([0.7, 0.9], [0.0, sill]), slab([0.7, 0.9], [sill + 0.3, 2.8])];
        let keys = json!({
            "world": [floor(), front[0], front[1]], "prefabs": [prefab_at("soldier", [-0.4, 0.0, 10.0], 0.0)],
            "set": {"Stats.health": 1e6, "Gun.accuracy": 0, "GunController.spread.idle": 0, "GunController.spread.crouched": 0},
        });
        let mut play = Play::with(if sill == 1.3 { "shooter" } else { "first_person" }, 60.0, keys);
        play.hold(STILL, buttons).after(0.6);
        for _ in 0..3 {
            let way = Vec3::new(-0.4, 1.3, 10.0) - play.after(0.2).camera();
            play.look(way.x.atan2(way.z).to_degrees(), (way.y / way.norm()).asin().to_degrees());
        }
        assert_eq!(wounds(&[play.tap(STILL, Fire)], "Soldier").len(), 1, "{sill}");
        let rows = play.run(8.0);
        assert!(rows.iter().flat_map(|row| row.events("shot")).any(|it| it["character"] == "Soldier"), "{sill}");
    }
}

#[test]
fn a_roll_a_lock_or_death_ends_a_swing_and_its_blow_does_not_land() {
    type Ending = fn(&mut Play);
    let endings: [(Ending, usize); 4] = [
        (|_| {}, 1),
        (|play| _ = play.tap(AHEAD, Roll), 0),
        (|play| play.script::<PlayerMovement>().set_locked(true), 0),
        (|play| *play.script::<Stats>().health = 0.0, 0),
    ];
    for (index, (end, blows)) in endings.into_iter().enumerate() {
        let keys = json!({"prefabs": [prefab_at("barrel", [0.0, 0.0, 1.2], 0.0)], "set": {"PlayerMovement.roll.enabled": true}});
        let mut play = Play::with("adventurer", 60.0, keys);
        play.after(0.4);
        assert_eq!(count(&[play.tap(STILL, Fire)], "swing"), 1);
        play.after(0.05);
        end(&mut play);
        assert_eq!(wounds(&play.run(1.2), "Barrel").len(), blows, "{index}");
    }
}

#[test]
fn a_zombie_leaves_a_ladder_at_whichever_floor_its_prey_is_on() {
    let storeys = [tower(3.0), slab([3.0, 30.0], [5.8, 6.0]), with(slab([0.0, 3.0], [1.9, 2.0]), "is", "one_way")];
    let world = [&storeys[..], &[floor(), ladder([0.0, 8.0])]].concat();
    for prey in [3.0, 6.0] {
        let (mut play, _) = hunted(60.0, &world, [0.0, prey, 7.0], &[[1.0, 0.0, -2.0]]);
        assert!(play.until(is_clawed) < 15.0, "{prey}");
    }
}

#[test]
fn a_zombie_comes_up_a_ladder_that_ends_a_little_short() {
    let (mut play, _) = hunted(60.0, &[floor(), tower(3.6), ladder([0.0, 3.0])], [0.0, 3.6, 9.0], &[[1.0, 0.0, -2.0]]);
    assert!(play.until(is_clawed) < 15.0);
}

#[test]
fn no_rung_of_a_ladder_is_safe_from_below_or_from_above() {
    let packs =
        [&[[2.0, 0.0, -9.0]][..], &[[-2.0, 8.0, 14.0]], &[[2.0, 0.0, -3.0], [0.0, 0.0, -3.0], [-2.0, 0.0, -3.0]]];
    for (height, rate) in [2.6, 4.0, 5.5, 7.4].into_iter().zip(RATES.into_iter().cycle()) {
        for (pack, velocity) in packs.into_iter().flat_map(|pack| [[0.0; 3], [1.0, 0.0, 0.0]].map(|it| (pack, it))) {
            let world = [floor(), tower(8.0), ladder([0.0, 8.0])].map(|it| with(it, "velocity", velocity));
            let (mut play, _) = hunted(rate, &world, [0.0, height, 2.4], pack);
            play.hold(AHEAD, &[]).until(|row| row.mode() == "ladder");
            let clawed = (0..play.hold(STILL, &[]).ticks_in(15.0)).map(|_| play.tick()).find(is_clawed);
            assert_eq!(clawed.as_ref().map(Row::mode), Some("ladder"), "{height} {pack:?} {velocity:?}");
        }
    }
}

#[test]
fn a_head_that_leans_through_a_partition_is_not_shot() {
    for is_walled in [false, true] {
        let world = [floor(), slab([3.0, 3.04], [0.0, if is_walled { 3.0 } else { 1.0 }])];
        let keys = json!({
            "world": world, "prefabs": [prefab_at("zombie", [0.0, 0.0, 3.4], 180.0)],
            "set": {"Gun.accuracy": 0, "GunController.spread.idle": 0},
        });
        let mut play = Play::prepared("first_person", 60.0, keys, |scene, _| {
            (
                *first::<surefoot::enemy::Senses>(&mut scene.graph).sight_range,
                *first::<surefoot::enemy::Senses>(&mut scene.graph).hearing_range,
            ) = (0.0, 0.0);
            let zombie = scene.graph.find_from_root(&mut |it| it.has_script::<Zombie>()).unwrap().0;
            let mut head = HitBox::default();
            *head.radius = 0.3;
            let place = TransformBuilder::new().with_local_position(Vec3::new(0.0, 1.6, 0.4)).build();
            let head = PivotBuilder::new(BaseBuilder::new().with_local_transform(place).with_script(head));
            let head = head.build(&mut scene.graph);
            scene.graph.link_nodes(head, zombie);
        });
        play.after(0.5);
        assert_eq!(wounds(&[play.tap(STILL, Fire)], "Zombie").len(), usize::from(!is_walled));
    }
}

#[test]
fn a_lock_ends_an_enemys_swing() {
    for is_locked in [false, true] {
        let (mut play, zombies) = hunted(60.0, &[floor()], [0.0; 3], &[[0.0, 0.0, 1.5]]);
        play.until(|row| row.events("swing").count() > 0);
        play.of::<PlayerMovement>(zombies[0]).set_locked(is_locked);
        assert_eq!(play.run(1.2).iter().any(is_clawed), !is_locked);
    }
}
