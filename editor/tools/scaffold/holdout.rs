//! Waves of zombies and soldiers in a timber stockade at dusk, with cover, a deck and a watchtower.

use crate::{site::Site, workshop::Workshop, Result};
use fyrox::{core::color::Color, graph::SceneGraph};
use surefoot::{
    level::{Challenge, Goal},
    world::{Spawner, Usable, WeaponPickup},
};

/// The middle of the yard along Z, and the length of a side.
const CENTRE: f32 = 10.0;
const SIZE: f32 = 44.0;
const LAMPLIGHT: Color = Color::opaque(255, 190, 110);
/// Where the enemy comes in, and which way it then faces.
const GATES: [([f32; 3], f32); 3] = [([0.0, 0.0, 32.0], 180.0), ([22.0, 0.0, 10.0], -90.0), ([-22.0, 0.0, 22.0], 90.0)];

fn stockade(site: &mut Site) -> Result {
    site.begin("Stockade");
    site.slab("Ground", [0.0, -1.0, CENTRE], [SIZE + 2.0, 1.0, SIZE + 2.0], "path", Color::WHITE)?;
    for along in (-5..=5).map(|piece| 4.0 * piece as f32) {
        for side in [-SIZE / 2.0, SIZE / 2.0] {
            for (place, yaw) in [([along, 0.0, CENTRE + side], 0.0), ([side, 0.0, CENTRE + along], 90.0)] {
                if GATES.iter().all(|(gate, _)| *gate != place) {
                    site.put("scenery/palisade", place, yaw)?;
                }
            }
        }
    }
    for (place, yaw) in GATES {
        site.put("scenery/gatehouse", place, yaw)?;
    }
    site.bound(CENTRE, SIZE + 1.0);
    site.countryside(CENTRE, SIZE)
}

fn heights(site: &mut Site) -> Result {
    site.begin("Deck");
    site.put("scenery/wooden_stairs", [-9.0, 0.0, 2.0], 0.0)?;
    for [x, z] in [[-9.0, 7.6], [-13.0, 7.6], [-9.0, 11.6], [-13.0, 11.6]] {
        site.put("scenery/scaffold", [x, 0.0, z], 0.0)?;
    }
    for ([x, z], yaw) in [([-9.0, 13.2], 0.0), ([-13.0, 13.2], 0.0), ([-7.4, 11.2], 90.0)] {
        site.put("scenery/sandbags", [x, 2.4, z], yaw)?;
    }
    site.begin("Tower");
    site.put("scenery/watchtower", [13.0, 0.0, 0.0], 0.0)?;
    site.ladder([13.0, 0.0, -2.1], 0.0, 2)
}

fn camp(site: &mut Site) -> Result {
    site.begin("Camp");
    let pieces = [
        ("sandbags", [3.0, 6.0], 0.0),
        ("sandbags", [-1.0, 11.0], 15.0),
        ("sandbags", [9.0, 13.0], -30.0),
        ("sandbags", [5.0, -4.0], 0.0),
        ("sandbags", [-4.0, 24.0], 0.0),
        ("crates", [2.0, 19.0], 20.0),
        ("crates", [-12.0, 21.0], 0.0),
        ("crates", [15.0, 15.0], 40.0),
        ("cart", [7.0, 23.0], 60.0),
        ("tent", [-16.0, -6.0], 30.0),
        ("tent", [-9.0, -8.0], 0.0),
        ("barn", [15.0, 26.0], 200.0),
        ("well", [10.0, 6.5], 0.0),
        ("oak", [-17.0, 28.0], 70.0),
        ("log", [-4.0, -7.5], 20.0),
    ];
    for (piece, [x, z], yaw) in pieces {
        site.put(&format!("scenery/{piece}"), [x, 0.0, z], yaw)?;
    }
    site.decorate("campfire", [-4.0, 0.0, -5.0], 0.0, 1.0)?;
    site.lamp([-4.0, 0.8, -5.0], Color::opaque(255, 140, 60), 7.0);
    for [x, z] in [[-6.3, 4.5], [5.5, 10.0], [-3.0, 18.0]] {
        site.put("scenery/lamp_post", [x, 0.0, z], 0.0)?;
        site.lamp([x, 3.1, z], LAMPLIGHT, 8.0);
    }
    for [x, z] in [[-2.5, 27.0], [3.8, 17.5], [17.5, 12.5], [-17.5, 19.5], [-1.5, 3.0]] {
        site.put("barrel", [x, 0.0, z], 0.0)?;
    }
    Ok(())
}

fn supplies(site: &mut Site) -> Result {
    site.begin("Supplies");
    for (pickup, place) in [
        ("ammunition", [-11.0, 2.4, 10.0]),
        ("ammunition", [9.0, 0.0, 10.5]),
        ("health", [-12.2, 2.4, 10.0]),
        ("health", [0.0, 0.0, 17.0]),
    ] {
        site.put(pickup, place, 0.0)?;
    }
    for (weapon, prompt, place) in [
        ("rocket_launcher", "Take the rocket launcher", [13.0, 5.5, 0.5]),
        ("grenade", "Take grenades", [3.0, 0.7, 4.5]),
    ] {
        let pickup = site.put("weapon_pickup", place, 0.0)?;
        let graph = &mut site.scene.graph;
        *graph.try_get_script_of_mut::<WeaponPickup>(pickup)?.prefab =
            Some(site.shop.load(&format!("prefabs/{weapon}.rgs"))?);
        *graph.try_get_script_of_mut::<Usable>(pickup)?.prompt = prompt.to_owned();
    }
    Ok(())
}

fn waves(site: &mut Site) -> Result {
    site.begin("Waves");
    let mut spawner = Spawner::default();
    (*spawner.prefab, spawner.wave_sound) = (Some(site.shop.load("prefabs/zombie.rgs")?), site.shop.sound("wave")?);
    (*spawner.special, *spawner.special_every) = (Some(site.shop.load("prefabs/soldier.rgs")?), 8);
    (*spawner.waves, *spawner.count, *spawner.growth, *spawner.interval) = (4, 4, 4, 0.8);
    let node = site.marker("Spawner", [0.0; 3], 0.0);
    node.add_script(spawner);
    node.add_script(Goal::default());
    let spawner = node.handle();
    for ([x, _, z], yaw) in GATES {
        let (sine, cosine) = yaw.to_radians().sin_cos();
        let place = [x + 1.8 * sine, 0.0, z + 1.8 * cosine];
        let point = site.marker("Spawn point", place, yaw).handle();
        site.scene.graph.link_nodes(point, spawner);
        site.lamp([place[0], 2.0, place[2]], Color::opaque(120, 255, 110), 5.0);
    }
    Ok(())
}

pub fn save(shop: &Workshop) -> Result {
    let mut challenge = Challenge::default();
    (*challenge.objective, *challenge.kill_points, *challenge.lost_on_death) = ("Hold out".to_owned(), 100, true);
    let mut site = Site::open(shop, "shooter", [0.0; 3], challenge)?;
    site.sunlight(Color::opaque(255, 200, 150), Color::opaque(140, 136, 165), 1.0)?;
    [stockade, heights, camp, supplies, waves].into_iter().try_for_each(|part| part(&mut site))?;
    shop.save("scenes/holdout.rgs", site.scene)
}
