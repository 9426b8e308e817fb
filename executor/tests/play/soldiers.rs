use crate::{assert_near, harness::*};
use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use surefoot::{
    combat::{Gun, GunController, Stats},
    enemy::{Senses, Soldier},
};

/// Soldiers at some places and yaws, and a player who can take anything.
fn field(
    world: &[Value],
    posts: &[([f32; 3], f32)],
    prepare: impl FnOnce(&mut Graph, &[Handle<Node>]),
) -> (Play, Vec<Handle<Node>>) {
    let prefabs: Vec<_> = posts.iter().map(|(at, yaw)| prefab_at("soldier", *at, *yaw)).collect();
    let world = [world, &[floor()]].concat();
    let keys = json!({"world": world, "prefabs": prefabs, "set": {"Stats.health": 1e6}});
    let mut soldiers = Vec::new();
    let play = Play::prepared("first_person", 60.0, keys, |scene, _| {
        soldiers.extend(scene.graph.pair_iter().filter(|(_, node)| node.has_script::<Soldier>()).map(|(node, _)| node));
        prepare(&mut scene.graph, &soldiers);
    });
    (play, soldiers)
}

fn place(play: &mut Play, soldier: Handle<Node>) -> Vec3 {
    play.of::<CharacterBody>(soldier).position()
}

fn shots(row: &Row) -> impl Iterator<Item = &Value> {
    row.events("shot").filter(|shot| shot["character"] == "Soldier")
}

#[test]
fn it_sees_ahead_hears_behind_takes_a_moment_and_fires_in_bursts() {
    let (mut play, soldiers) = field(&[], &[([0.0, 0.0, 12.0], 0.0)], |_, _| {});
    assert_eq!(count(&play.run(2.0), "shot"), 0);
    assert_eq!(play.of::<Senses>(soldiers[0]).contact(), None);
    play.look(0.0, 70.0).tap(STILL, Fire);
    let settings = Soldier::default();
    let delay = play.until(|row| shots(row).count() > 0);
    assert!(delay >= *settings.reaction_time && delay < *settings.reaction_time + 1.0, "{delay}");
    let ticks: Vec<_> =
        play.run(5.0).iter().enumerate().filter(|(_, row)| shots(row).count() > 0).map(|it| it.0).collect();
    let bursts: Vec<_> = ticks.chunk_by(|a, b| b - a < 10).collect();
    assert!(bursts.len() >= 3 && bursts.iter().all(|burst| burst.len() <= 5), "{bursts:?}");
    assert!(number(&play.row()["health"]) < 1e6);
}

#[test]
fn its_error_can_be_tuned() {
    let [steady, wild] = [0.0, 12.0].map(|error| {
        let (mut play, _) =
            field(&[], &[([0.0, 0.0, 10.0], 180.0)], |graph, _| *first::<Soldier>(graph).aim_error = error);
        let rows = play.run(20.0);
        count(&rows, "damage") as f32 / count(&rows, "shot") as f32
    });
    assert!(steady > 0.6 && wild < steady / 2.0, "{steady} {wild}");
}

#[test]
fn it_keeps_its_distance() {
    for start in [2.5, 30.0] {
        let (mut play, soldiers) = field(&[], &[([0.0, 0.0, start], 180.0)], |_, _| {});
        play.after(8.0);
        let (distance, settings) = (place(&mut play, soldiers[0]).norm(), Soldier::default());
        assert!(distance > *settings.near_distance - 1.0 && distance < *settings.far_distance + 1.0, "{distance}");
    }
}

#[test]
fn it_reloads_behind_cover() {
    let (mut play, soldiers) =
        field(&[-4.0, 4.0].map(|x| block([x, 1.25, 10.0], [2.5, 2.5, 0.5])), &[([0.0, 0.0, 11.0], 180.0)], |_, _| {});
    (0..1800).find(|_| (play.tick(), play.of::<GunController>(soldiers[0]).is_reloading()).1).unwrap();
    let at = place(&mut play, soldiers[0]);
    assert!(at.z > 10.0 && (at.x.abs() * 10.0 / at.z - 4.0).abs() < 1.25, "{at}");
    play.until(|row| shots(row).count() > 0);
}

#[test]
fn it_patrols_and_searches_where_it_last_saw_its_target() {
    let posts = [[-5.0, 0.0, 14.0], [5.0, 0.0, 14.0]].map(Vec3::from);
    let (mut play, soldiers) = field(&[], &[([0.0, 0.0, 14.0], 0.0)], |graph, _| {
        for post in posts {
            let node = PivotBuilder::new(BaseBuilder::new()).build(graph);
            graph[node].local_transform_mut().set_position(post);
            first::<Soldier>(graph).patrol.push(node.to_base());
        }
    });
    let reaches = |play: &mut Play, spot: Vec3, within| {
        (0..1500).any(|_| (play.tick(), place(play, soldiers[0])).1.metric_distance(&spot) < within)
    };
    play.put_at([0.0, 0.0, -150.0]);
    assert!([0, 1, 0].into_iter().all(|post| reaches(&mut play, posts[post], 0.6)));
    play.put_at([4.0, 0.0, 4.0]).look(0.0, 70.0).tap(STILL, Fire);
    play.until(|row| shots(row).count() > 0);
    play.put_at([0.0, 0.0, -150.0]);
    assert!(reaches(&mut play, Vec3::new(4.0, 0.0, 4.0), 1.5));
    assert!(reaches(&mut play, posts[0], 0.6) || reaches(&mut play, posts[1], 0.6), "it gives up and goes back");
}

#[test]
fn it_never_fires_through_a_wall_or_at_its_own_team() {
    let walls = [[-3.0, 5.0], [3.0, 7.0], [0.0, 12.0]];
    let posts = [[0.0, 8.0], [0.0, 10.0], [1.0, 15.0], [-2.0, 16.0]].map(|[x, z]| ([x, 0.0, z], 180.0));
    let (mut play, soldiers) = field(&walls.map(|[x, z]| block([x, 1.5, z], [3.0, 3.0, 0.3])), &posts, |_, _| {});
    let (mut random, mut fired) = (ChaCha8Rng::seed_from_u64(4), 0);
    for _ in 0..60 {
        play.hold([random.gen_range(-0.6..0.6), random.gen_range(-0.3..0.3)], &[]);
        for _ in 0..30 {
            let row = play.tick();
            for shot in shots(&row) {
                let (from, direction) = (vector(&shot["origin"]), vector(&shot["direction"]));
                let way = row.position() - from;
                // It looks a few times a second, so the very edge of a wall may have come between.
                let crosses = |[x, z]: &[f32; 2]| {
                    (0.0..1.0).contains(&((z - from.z) / way.z))
                        && (from.x + way.x * (z - from.z) / way.z - x).abs() < 1.3
                };
                assert!(!walls.iter().any(crosses), "{shot} at {}", row.position());
                for friend in &soldiers {
                    let to = place(&mut play, *friend) + Vec3::y() * 1.2 - from;
                    let is_in_line =
                        to.xz().norm() > 0.1 && to.dot(&direction) > 0.0 && to.cross(&direction).norm() < 0.35;
                    assert!(!is_in_line || to.norm() > way.norm(), "{shot}");
                }
                fired += 1;
            }
        }
    }
    assert!(fired > 60, "{fired}");
}

#[test]
fn two_teams_fight_to_the_end_with_no_player_there() {
    let posts: Vec<_> = (0..6)
        .map(|index| ([(index / 2) as f32 * 3.0, 0.0, [0.0, 22.0][index % 2]], [0.0, 180.0][index % 2]))
        .collect();
    let (mut play, soldiers) = field(&[block([3.0, 0.55, 11.0], [3.0, 1.1, 0.5])], &posts, |graph, soldiers| {
        soldiers.iter().step_by(2).for_each(|it| *graph.try_get_script_of_mut::<Stats>(*it).unwrap().team = 3);
    });
    let player = play.player();
    play.graph().remove_node(player);
    let standing = |play: &mut Play| {
        let alive = soldiers.iter().filter_map(|it| {
            play.graph().try_get_script_of::<Stats>(*it).ok().filter(|it| it.is_alive()).map(|it| *it.team)
        });
        alive.collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!(standing(&mut play), 2);
    assert!((0..120).any(|_| (play.after(1.0), standing(&mut play)).1 < 2));
}

#[test]
fn it_drops_its_gun_and_falls_away_from_the_shot() {
    let falls = [0.0, 180.0].map(|yaw| {
        let (mut play, soldiers) = field(&[], &[([0.0, 0.0, 5.0], yaw)], |graph, soldiers| {
            *graph.try_get_script_of_mut::<Stats>(soldiers[0]).unwrap().health = 1.0;
        });
        play.look(0.0, -6.0).tap(STILL, Fire);
        play.after(2.5);
        let gun = play.graph().find_by_name_from_root("Dropped weapon").unwrap().1.children()[0];
        assert_eq!(*play.of::<Gun>(gun).reserve, 30);
        play.graph().find_by_name(soldiers[0], "Head").unwrap().1.global_position()
    });
    for head in falls {
        assert!(head.z > 5.4, "{falls:?}");
        assert_near!(head.y, 0.2, 0.2);
    }
}
