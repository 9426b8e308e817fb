use super::{settings, Extreme};
use crate::{
    assert_near,
    harness::*,
    ladders::{ladder, tower},
    water::pool,
};
use fyrox::scene::{collider::ColliderShape, rigidbody::RigidBodyType};
use surefoot::volumes::{Buoyancy, GravityVolume, Ladder, Traction, Volume, Water};

fn climber(extreme: &Extreme, at: [f32; 3], world: &[Value]) -> Play {
    extreme.play("climber", json!({"world": world, "spawn": {"position": at}}))
}

pub fn mantle(extreme: &Extreme) {
    let top = if extreme.field == "mantle.max_height" { extreme.value - 0.05 } else { 2.0 };
    let mut play = climber(extreme, [0.0, 0.0, 2.63], &[floor(), tower(top)]);
    assert_eq!(play.tap(AHEAD, Jump).mode(), "mantle");
    let seconds = play.hold(STILL, &[]).until(|row| row.mode() != "mantle");
    assert_near!(seconds, *play.movement().mantle.duration, 0.06 * seconds + 0.02);
    assert_near!(play.after(0.3).position().y, top, 0.01);
}

pub fn hang(extreme: &Extreme) {
    let mut play = climber(extreme, [0.0, 4.9, 2.63], &[floor(), tower(6.0)]);
    play.hold(AHEAD, &[]).until(|row| row.mode() == "hang");
    let row = play.hold(RIGHT, &[]).after(0.5);
    assert_near!((row.velocity() + Vec3::x() * *play.movement().hang.shimmy_speed).norm(), 0.0, 0.01);
}

pub fn climb(extreme: &Extreme) {
    let mut play = climber(extreme, [0.0, 0.0, 2.4], &[floor(), tower(30.0), ladder([0.0, 30.0])]);
    let it = play.movement().ladder;
    assert_near!(play.hold(AHEAD, &[]).after(1.0).velocity().y, *it.speed, 0.01);
    assert_near!(play.tap(STILL, Jump).velocity().z, -*it.push_off_speed, 0.02 * *it.push_off_speed + 0.01);
}

pub fn swim(extreme: &Extreme) {
    let mut play = climber(extreme, [0.0, -2.0, -25.0], &pool());
    let it = play.movement().swim;
    assert_near!(play.after(3.0).position().y, -1.8 * *it.float_depth, 0.01);
    assert_near!(play.hold(AHEAD, &[]).after(1.0).speed(), *it.speed, 0.03 * *it.speed + 0.01);
}

pub fn wall_jump(extreme: &Extreme) {
    let mut play = climber(extreme, [0.0, 9.0, 2.64], &[floor(), tower(30.0)]);
    play.hold(AHEAD, &[]).after(0.4);
    let row = play.tap(AHEAD, Jump);
    assert!(row.mode() == "wall_jump" && row.velocity().y > 7.0);
    assert_near!(row.velocity().z, -*play.movement().wall_jump.push_off_speed, 0.01);
}

pub fn traction(extreme: &Extreme) {
    let mut play = climber(extreme, [0.0; 3], &[with(floor(), "grip", 1.0)]);
    let it: Traction = settings(&mut play);
    let row = play.after(0.3);
    if extreme.field == "belt" {
        return assert_near!((row.velocity() - *it.belt).xz().norm(), 0.0, 0.1);
    }
    assert!(play.hold(AHEAD, &[]).after(0.3 / *it.grip + 0.03).speed() > 3.8);
}

/// It falls the way that it is told.
pub fn up(extreme: &Extreme) {
    let mut play = climber(extreme, [0.0; 3], &[]);
    let up = settings::<CharacterBody>(&mut play).default_up.normalize();
    assert_near!((play.after(0.5).velocity() + up * 10.0).norm(), 0.0, 0.3);
}

/// Wherever its volume is and however large, the middle of it does what it should.
pub fn volume(extreme: &Extreme) {
    let mut play = extreme.prepared("climber", 60.0, json!({"world": []}), |scene| {
        let (node, _) = add_body(&mut scene.graph, RigidBodyType::Static, [0.0; 3], ColliderShape::ball(0.001));
        let node = &mut scene.graph[node];
        node.local_transform_mut().set_position(Vec3::new(0.0, -50.0, 0.0));
        match extreme.script.as_str() {
            "Ladder" => node.add_script(Ladder::default()),
            "Water" => node.add_script(Water::default()),
            _ => {
                node.local_transform_mut().set_rotation(UnitQuaternion::from_euler_angles(0.0, 0.0, 0.3));
                node.add_script(GravityVolume::default());
            }
        }
    });
    let graph = play.graph();
    let volume = |node: &Node| -> Option<Volume> {
        let ladder = node.try_get_script::<Ladder>().map(|it| &it.volume);
        let water = node.try_get_script::<Water>().map(|it| &it.volume);
        ladder.or(water).or(node.try_get_script::<GravityVolume>().map(|it| &it.volume)).cloned()
    };
    let region = graph.pair_iter().find_map(|(handle, node)| Some(volume(node)?.region(graph, handle))).unwrap();
    match extreme.script.as_str() {
        "Ladder" => {
            play.put_at(region.center - Vec3::new(0.0, 0.9, region.half_size.z + 0.4)).tick();
            assert_eq!(play.hold(AHEAD, &[]).after(0.1).mode(), "ladder");
        }
        "Water" => {
            let row = play.put_at(region.center - Vec3::y() * region.half_size.y.min(0.3)).after(0.05);
            assert_eq!(row.mode() == "swim", region.half_size.y > 1.0);
        }
        _ => assert_near!(vector(&play.put_at(region.center).tick()["up"]).x, -0.295, 0.05),
    }
}

pub fn buoyancy(extreme: &Extreme) {
    // A hull that is miles from its body is out of any sea.
    if extreme.field == "volume.center" {
        return;
    }
    let sea = with(block([0.0, -5e3, 0.0], [1e4; 3]), "is", "water");
    let keys =
        json!({"world": [sea], "prefabs": [prefab_at("raft", [0.0; 3], 0.0)], "spawn": {"position": [9, -1.3, 0]}});
    let mut play = extreme.play("climber", keys);
    let it: Buoyancy = settings(&mut play);
    let rest = it.volume.size.y * (0.5 - *it.draught) - it.volume.center.y;
    play.after(6.0);
    if rest.abs() > 100.0 {
        let place = play.find("Raft").unwrap();
        return assert!(place.y > 1.0 && place.xz().norm() < 0.1, "a huge hull rises steadily, not to {place:?}");
    }
    let height = play.find("Raft").unwrap().y;
    assert_near!(height, rest, 0.03);
}
