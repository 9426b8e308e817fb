//! Waves of zombies in a yard at dusk, among cover and round a deck with stairs.

use crate::{
    site::{Site, LOW, WALL},
    workshop::Workshop,
    Result,
};
use fyrox::{core::color::Color, graph::SceneGraph};
use surefoot::{
    level::{Challenge, Goal},
    world::Spawner,
};

fn cover(site: &mut Site) -> Result {
    site.begin("Cover");
    site.flight_of_stairs([-9.0, 0.0, 2.0])?;
    site.block("Deck", [-11.0, 0.0, 8.6], [7.0, 2.4, 6.0], WALL)?;
    for [x, z] in [[3.0, 6.0], [-2.0, 11.0], [9.0, 12.0], [6.0, -5.0]] {
        site.block("Low wall", [x, 0.0, z], [4.0, 1.1, 0.5], LOW)?;
    }
    for [x, z] in [[0.0, 20.0], [-12.0, 21.0]] {
        site.block("High wall", [x, 0.0, z], [6.0, 2.8, 0.6], WALL)?;
    }
    site.put("scenery/barn", [13.0, 0.0, 23.0], 200.0)?;
    site.put("scenery/house", [16.0, 0.0, -5.0], -90.0)?;
    site.put("scenery/well", [11.0, 0.0, 4.0], 0.0)?;
    site.put("scenery/oak", [-17.0, 0.0, -6.0], 0.0)?;
    site.put("scenery/oak", [5.5, 0.0, 27.0], 70.0)?;
    for foot in [[6.0, 0.0, 6.3], [6.9, 0.0, 6.1], [6.4, 0.8, 6.2], [-4.6, 0.0, 11.2]] {
        site.loose_crate(foot)?;
    }
    site.begin("Supplies");
    for (pickup, place) in [
        ("ammunition", [-11.0, 2.4, 10.0]),
        ("ammunition", [9.0, 0.0, 10.5]),
        ("health", [3.0, 0.0, -8.0]),
        ("health", [0.0, 0.0, 18.0]),
    ] {
        site.put(pickup, place, 0.0)?;
        site.lamp([place[0], place[1] + 1.8, place[2]], Color::opaque(255, 190, 110), 4.0);
    }
    Ok(())
}

fn waves(site: &mut Site) -> Result {
    site.begin("Waves");
    let mut spawner = Spawner::default();
    (*spawner.prefab, spawner.wave_sound) = (Some(site.shop.load("prefabs/zombie.rgs")?), site.shop.sound("wave")?);
    (*spawner.waves, *spawner.count, *spawner.growth, *spawner.interval) = (4, 4, 4, 0.8);
    let node = site.marker("Spawner", [0.0; 3], 0.0);
    node.add_script(spawner);
    node.add_script(Goal::default());
    let spawner = node.handle();
    for (place, yaw) in
        [([0.0, 0.0, 30.5], 180.0), ([20.5, 0.0, 12.0], -90.0), ([-13.0, 0.0, 30.5], 180.0), ([-20.5, 0.0, 16.0], 90.0)]
    {
        let point = site.marker("Spawn point", place, yaw).handle();
        site.scene.graph.link_nodes(point, spawner);
        site.decorate("pad", place, 0.0, 1.0)?;
        site.lamp([place[0], 1.5, place[2]], Color::opaque(120, 255, 110), 5.0);
    }
    Ok(())
}

pub fn save(shop: &Workshop) -> Result {
    let mut challenge = Challenge::default();
    (*challenge.objective, *challenge.kill_points, *challenge.lost_on_death) = ("Hold out".to_owned(), 100, true);
    let mut site = Site::open(shop, "shooter", [0.0; 3], challenge)?;
    site.sunlight(Color::opaque(255, 190, 140), Color::opaque(128, 126, 160), 1.1)?;
    site.walled_ground(10.0, 44.0)?;
    cover(&mut site)?;
    waves(&mut site)?;
    shop.save("scenes/holdout.rgs", site.scene)
}
