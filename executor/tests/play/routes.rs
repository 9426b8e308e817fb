//! What a `Navigator` gets past.

use crate::{assert_near, harness::*};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use surefoot::{
    character::Intent,
    enemy::{Navigator, Zombie},
};

pub fn hunted(rate: f32, world: &[Value], player: [f32; 3], places: &[[f32; 3]]) -> (Play, Vec<Handle<Node>>) {
    let prefabs: Vec<_> = places.iter().map(|at| prefab_at("zombie", *at, 180.0)).collect();
    let keys = json!({"world": world, "prefabs": prefabs, "spawn": {"position": player}, "set": {"Stats.health": 1e6}});
    let mut zombies = Vec::new();
    let play = Play::prepared("first_person", rate, keys, |scene, _| {
        for (handle, node) in scene.graph.pair_iter_mut() {
            node.try_get_script_mut::<Zombie>()
                .into_iter()
                .for_each(|zombie| (*zombie.alert, ()) = (true, zombies.push(handle)));
        }
    });
    (play, zombies)
}

pub fn is_clawed(row: &Row) -> bool {
    row.events("damage").any(|damage| damage["target"] == "Player")
}

fn walls(gap: f32, z: f32) -> [Value; 2] {
    [-1.0, 1.0].map(|side| block([side * (15.0 + gap / 2.0), 1.5, z], [30.0, 3.0, 0.3]))
}

#[test]
fn a_zombie_drops_jumps_and_climbs_to_its_prey() {
    let ladder = with(block([0.0, 2.0, 3.1], [0.8, 4.0, 0.2]), "is", "ladder");
    let ways = [
        ("drop", vec![floor(), block([0.0, 1.5, 9.0], [6.0, 3.0, 6.0])], [0.0; 3], [0.0, 3.0, 10.0]),
        ("gap", vec![slab([-5.0, 3.0], [-1.0, 0.0]), slab([4.3, 14.0], [-1.0, 0.0])], [0.0; 3], [2.0, 0.0, 11.0]),
        ("ledge", vec![floor(), block([0.0, 0.5, 0.0], [8.0, 1.0, 8.0])], [0.0, 1.0, 0.0], [2.0, 0.0, 11.0]),
        ("ladder", vec![floor(), block([0.0, 2.0, 0.0], [6.0, 4.0, 6.0]), ladder], [0.0, 4.0, -1.0], [6.0, 0.0, -8.0]),
    ];
    for ((name, world, player, zombie), rate) in ways.iter().flat_map(|way| RATES.map(|rate| (way, rate))) {
        let (mut play, zombies) = hunted(rate, world, *player, &[*zombie]);
        let reaches = (0..play.ticks_in(25.0)).any(|_| is_clawed(&play.tick()));
        assert!(reaches, "{name} at {rate}: {}", play.of::<CharacterBody>(zombies[0]).position());
    }
}

#[test]
fn it_comes_through_a_door_that_opens_or_a_wall_that_goes() {
    for slides in [true, false] {
        let world = [&walls(1.4, 5.0)[..], &[block([0.0, -0.5, 0.0], [40.0, 1.0, 40.0])]].concat();
        let (mut play, _) = hunted(60.0, &world, [5.0, 0.0, 0.0], &[[8.0, 0.0, 14.0]]);
        let kind = RigidBodyType::KinematicPositionBased;
        let (door, _) = add_body(play.graph(), kind, [0.0, 1.5, 5.0], ColliderShape::cuboid(0.7, 1.5, 0.1));
        assert!(!play.run(12.0).iter().any(is_clawed));
        if slides {
            play.graph()[door].local_transform_mut().set_position(Vec3::new(0.0, 4.6, 5.0));
        } else {
            play.graph().remove_node(door);
        }
        assert!(play.until(is_clawed) < 12.0);
    }
}

#[test]
fn it_finds_a_way_far_longer_than_150_metres() {
    let world = [
        block([0.0, -0.5, 150.0], [30.0, 1.0, 340.0]),
        block([5.0, 1.5, 280.0], [20.0, 3.0, 1.0]),
        block([-5.0, 1.5, 20.0], [20.0, 3.0, 1.0]),
    ];
    let (mut play, zombies) = hunted(30.0, &world, [0.0; 3], &[[0.0, 0.0, 300.0]]);
    *play.of::<Zombie>(zombies[0]).run_range = 1000.0;
    assert!((0..play.ticks_in(110.0)).any(|_| is_clawed(&play.tick())));
}

#[test]
fn fifty_pass_one_doorway_with_none_stuck() {
    let world = [&walls(1.2, 20.0)[..], &[block([0.0, -0.5, 10.0], [50.0, 1.0, 60.0])]].concat();
    let places: Vec<_> = (0..50).map(|index| [(index % 10) as f32 - 4.5, 0.0, 23.0 + (index / 10) as f32]).collect();
    let (mut play, zombies) = hunted(60.0, &world, [0.0; 3], &places);
    let behind =
        |play: &mut Play| zombies.iter().filter(|it| play.of::<CharacterBody>(**it).position().z > 19.5).count();
    assert!((0..90).any(|_| (play.after(1.0), behind(&mut play)).1 == 0), "{}", behind(&mut play));
}

#[test]
fn two_pass_each_other_in_a_doorway() {
    for width in [1.0, 1.6] {
        let world = [&walls(width, 5.0)[..], &[floor()]].concat();
        let (mut play, walkers) = hunted(60.0, &world, [20.0, 0.0, -20.0], &[[0.0, 0.0, 0.0], [0.0, 0.0, 10.0]]);
        let goals = [Vec3::z() * 10.0, Vec3::zeros()];
        for (walker, goal) in walkers.iter().zip(goals) {
            let node = &mut play.graph()[*walker];
            let brain = node.scripts().position(|script| script.cast::<Zombie>().is_some()).unwrap();
            node.remove_script(brain);
            play.of::<PlayerMovement>(*walker).set_intent(Intent::default());
            play.of::<Navigator>(*walker).go_to(goal, 0.3);
        }
        play.after(25.0);
        for (walker, goal) in walkers.iter().zip(goals) {
            assert_near!(play.of::<CharacterBody>(*walker).position().metric_distance(&goal), 0.0, 0.6, "{width}");
            assert!(play.of::<Navigator>(*walker).has_arrived());
        }
    }
}
