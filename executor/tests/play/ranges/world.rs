use super::{settings, Extreme};
use crate::{
    assert_near,
    deathmatch::{kill, soldiers},
    harness::*,
};
use fyrox::{
    core::futures::executor::block_on,
    resource::model::Model,
    scene::{collider::ColliderShape, rigidbody::RigidBodyType},
};
use surefoot::{
    combat::Stats,
    enemy::Zombie,
    hud::ZoneMap,
    level::{Challenge, Deathmatch},
    world::{MovingPlatform, Pickup, Spawner, Teleport, Usable, Zone},
};

/// It takes its rider to its stop.
pub fn platform(extreme: &Extreme) {
    let rise = if extreme.field == "speed" { (extreme.value * 2.0).min(30.0) } else { 2.0 };
    let rate = if extreme.field == "wait_time" { 20.0 } else { 60.0 };
    let mut play = extreme.prepared("explorer", rate, json!({"world": []}), |scene| {
        let shape = ColliderShape::cuboid(2.0, 0.2, 2.0);
        let (body, _) = add_body(&mut scene.graph, RigidBodyType::KinematicPositionBased, [0.0, -0.2, 0.0], shape);
        let mut platform = MovingPlatform::default();
        platform.stops.push(Default::default());
        platform.stops[0].offset = Vec3::y() * rise;
        scene.graph[body].add_script(platform);
    });
    let it: MovingPlatform = settings(&mut play);
    let row = play.after(*it.wait_time + rise / *it.speed + 0.05);
    assert_near!(row.position().y, rise, 0.01 * rise + 0.003);
    assert!(row.is("grounded"));
}

/// A usable door with a gift: the gift is taken, and the door leads away.
pub fn trigger(extreme: &Extreme) {
    let mut play = extreme.prepared(
        "shooter",
        60.0,
        json!({"set": {"Stats.health": 10, "PlayerMovement.jetpack.enabled": true}}),
        |scene| {
            let (mut door, mut gift) = (Teleport::default(), Pickup::default());
            (*door.target, *gift.health, *gift.magazines) =
                (add_sensor(scene, [50.0, 0.0, 0.0], Zone::default()), 5.0, 1);
            let node = add_sensor(scene, [0.0, 1.0, 0.44], door);
            let sensor = scene.graph[node].children()[0];
            scene.graph.remove_node(sensor);
            scene.graph[node].add_script(Usable::default());
            let node = add_sensor(scene, [50.0, 1.0, 0.0], gift);
            scene.graph[node].set_name("Gift");
        },
    );
    let (door, gift): (Teleport, Pickup) = (settings(&mut play), settings(&mut play));
    play.tap(STILL, Interact);
    let row = play.after(2.0 * *door.fade_time + 0.3);
    assert_near!(row.position().x, 50.0, 0.01);
    assert_eq!(number(&row["health"]), (10.0 + *gift.health).min(100.0));
    assert_eq!(number(&row["gun"]["reserve"]), 120.0 + 30.0 * *gift.magazines as f32);
    assert!(play.hold(AHEAD, &[]).after(0.5).speed() > 5.0);
}

/// Its first wave begins on time, and comes at its pace.
pub fn spawner(extreme: &Extreme) {
    let mut play = Play::with("explorer", 10.0, json!({"world": [block([0.0, -0.5, 0.0], [9.0, 1.0, 9.0])]}));
    let mut spawner = Spawner::default();
    *spawner.prefab =
        block_on(play.simulation().engine().resource_manager.request::<Model>("data/prefabs/target.rgs")).ok();
    add_sensor(play.simulation().scene(), [0.0, 0.0, 3.0], spawner);
    extreme.apply(play.graph());
    let it: Spawner = settings(&mut play);
    play.after(*it.rest_time + *it.interval + 0.5);
    let sent = play.graph().linear_iter().filter(|node| node.name() == "Target").count() as u32;
    assert!(settings::<Spawner>(&mut play).wave() == 1 && sent >= 2.min(*it.count).min(*it.most_alive));
    assert!(sent <= (*it.count).min(*it.most_alive));
}

pub fn zone(extreme: &Extreme) {
    let mut play = extreme.prepared("explorer", 60.0, json!({}), |scene| {
        let node = add_sensor(scene, [0.0, 1.0, 0.0], Zone::default());
        scene.graph[node].add_script(ZoneMap::default());
    });
    play.after(0.1);
    assert_eq!(settings::<ZoneMap>(&mut play).map_index(), Some(extreme.value as u32));
}

pub fn challenge(extreme: &Extreme) {
    let keys = json!({"scene": "data/scenes/range.rgs", "world": [], "spawn": {"position": [0, 0, -3]}, "prefabs": [prefab_at("zombie", [0.0, 0.0, -2.0], 180.0)]});
    let mut play = extreme.play("first_person", keys);
    let zombie = play.graph().linear_iter_mut().find(|node| node.has_script::<Zombie>()).unwrap();
    *zombie.try_get_script_mut::<Stats>().unwrap().health = 1.0;
    play.look(0.0, -20.0).tap(STILL, Fire);
    play.after(0.1);
    assert_eq!(settings::<Challenge>(&mut play).score(), extreme.value as u32);
}

/// Its places are filled, a kill counts, and the round ends on time.
pub fn deathmatch(extreme: &Extreme) {
    let mut play = extreme.play("shooter", json!({"scene": "data/scenes/arena.rgs", "world": []}));
    play.after(0.1);
    let (it, player, soldiers): (Deathmatch, _, _) = (settings(&mut play), play.player(), soldiers(&mut play));
    assert_eq!(soldiers.len() as u32, it.places.saturating_sub(1));
    if let Some(&enemy) = soldiers.iter().find(|soldier| *play.of::<Stats>(**soldier).team != 1) {
        kill(&mut play, enemy, player);
        assert_eq!(settings::<Deathmatch>(&mut play).scores()[0].kills, 1);
    }
    play.after(1.0);
    assert_eq!(settings::<Deathmatch>(&mut play).is_over(), *it.time_limit == 1.0);
}

/// As many join as it has room for.
pub fn joining(extreme: &Extreme) {
    let mut play = extreme.play("explorer", json!({"prefabs": [prefab_at("menu", [0.0; 3], 0.0)]}));
    play.device(key(fyrox::gui::message::KeyCode::KeyR, true));
    let room = extreme.value as usize;
    (1..room).for_each(|pad| play.conductor().gamepad(pad, button(surefoot::input::Button::PadStart, true)));
    assert_eq!(play.after(0.2)["players"].as_array().map_or(1, |others| others.len() + 1), room);
}
