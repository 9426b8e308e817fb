//! From south to north: a village, a meadow with a pond, a forest, a chasm, and a desert with the cave's mouth.

use crate::{
    land::{bumps, distance_to, ramp, Spot},
    site::Site,
    workshop::Workshop,
    Result,
};
use fyrox::core::color::Color;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::ops::Range;
use surefoot::{level::Challenge, world::Teleport};

const SIZE: f32 = 176.0;
const VILLAGE: Spot = Spot::new(0.0, -54.0);
const POND: Spot = Spot::new(-32.0, -34.0);
const CAMP: Spot = Spot::new(24.0, -4.0);
const CAVE: Spot = Spot::new(-8.0, 66.0);
/// The chasm's middle and half its width. A running jump carries 16 m.
const CHASM: (f32, f32) = (26.0, 13.0);
const SOUTH_PATH: &[[f32; 2]] =
    &[[0.0, -66.0], [0.0, -42.0], [-10.0, -30.0], [-4.0, -17.0], [14.0, -11.0], [24.0, -4.0], [14.0, 4.0], [4.0, 9.0]];
const NORTH_PATH: &[[f32; 2]] = &[[4.0, 43.0], [2.0, 50.0], [-8.0, 57.0], [-8.0, 66.0]];

fn off_path(spot: Spot) -> f32 {
    distance_to(SOUTH_PATH, spot).min(distance_to(NORTH_PATH, spot))
}

fn height(spot: Spot) -> f32 {
    let clearings = [(VILLAGE, 17.0), (POND, 12.0), (CAMP, 5.0), (CAVE, 8.0)];
    let wild: f32 =
        clearings.iter().map(|(centre, radius)| ramp(spot.metric_distance(centre), *radius, radius + 12.0)).product();
    let hills = 1.0 + 1.7 * bumps(spot, 58.0) + 0.35 * bumps(spot, 19.0);
    let edge = (spot.x.abs() + 12.0).max(spot.y.abs()) + 3.0 * bumps(spot, 34.0);
    let rim = ramp(edge, 68.0, 88.0) * (17.0 + 5.0 * bumps(spot, 47.0));
    let inside = CHASM.1 + 1.2 * bumps(spot, 23.0) - (spot.y - CHASM.0).abs();
    let cut = ramp(inside, 0.0, 4.0) * ramp(spot.x.abs(), 72.0, 58.0);
    (hills * wild + rim) * (1.0 - cut)
        - 26.0 * cut
        - 3.2 * ramp(spot.metric_distance(&POND) + 0.6 * bumps(spot, 13.0), 11.0, 2.0)
}

fn steepness(spot: Spot) -> f32 {
    Spot::new(height(spot + Spot::x()) - height(spot - Spot::x()), height(spot + Spot::y()) - height(spot - Spot::y()))
        .norm()
        / 2.0
}

fn on_ground(x: f32, z: f32) -> [f32; 3] {
    [x, height(Spot::new(x, z)), z]
}

fn ground(site: &mut Site) -> Result {
    site.begin("Land");
    let covers: [crate::land::Cover; 5] = [
        ("grass", |_| 1.0),
        ("forest", |spot| ramp(spot.y + 3.0 * bumps(spot, 17.0), -22.0, -15.0)),
        ("sand", |spot| ramp(spot.y, CHASM.0 - 2.0, CHASM.0 + 2.0).max(ramp(spot.metric_distance(&POND), 11.5, 10.0))),
        ("path", |spot| {
            ramp(off_path(spot).min(spot.metric_distance(&VILLAGE) - 5.0) + 0.3 * bumps(spot, 5.0), 2.2, 1.0)
        }),
        ("stone", |spot| ramp(steepness(spot), 0.7, 1.1).max(ramp(height(spot), -3.0, -6.0))),
    ];
    let terrain = site.terrain(SIZE, height, &covers)?.handle();
    site.name_ground(terrain, "Meadow", 1, "grass")?;
    let zones = [
        ("Village", 4, "concrete", 38.0, -72.0, -38.0),
        ("Forest", 0, "forest", SIZE, -18.0, CHASM.0),
        ("Desert", 2, "sand", SIZE, CHASM.0, SIZE / 2.0),
    ];
    for (name, index, steps, width, south, north) in zones {
        let zone = site.volume(name, [0.0, 15.0, (south + north) / 2.0], [width, 50.0, north - south]).handle();
        site.name_ground(zone, name, index, steps)?;
    }
    site.water([POND.x, -0.3, POND.y], [22.0, 4.0, 22.0])?;
    site.decorate("lily_pads", [POND.x + 5.0, -0.3, POND.y + 3.0], 0.0, 1.0)?;
    site.bound(0.0, SIZE - 8.0);
    site.add_map()
}

fn village(site: &mut Site) -> Result {
    site.begin("Village");
    let buildings = [
        ("house", 10.0, -58.0, -80.0),
        ("house", -10.0, -59.0, 85.0),
        ("barn", -12.0, -48.0, 110.0),
        ("house", 11.0, -47.0, -115.0),
        ("well", 3.5, -53.0, 0.0),
        ("windmill", 17.0, -31.0, 200.0),
    ];
    for (name, x, z, yaw) in buildings {
        site.put(&format!("scenery/{name}"), on_ground(x, z), yaw)?;
    }
    for x in [4.0, 7.0, 10.0, -6.5, -9.5, -12.5] {
        site.put("scenery/fence", on_ground(x, -40.5), 0.0)?;
    }
    site.signpost("Forest", on_ground(-3.0, -43.0), 0.0, 1.9)
}

/// Plants and rocks on level ground, clear of the paths and of each other.
fn scatter(site: &mut Site) -> Result {
    let plan: [(&str, bool, usize, Range<f32>); 12] = [
        ("pine", true, 64, -18.0..11.0),
        ("oak", true, 10, -18.0..8.0),
        ("oak", true, 12, -70.0..-20.0),
        ("rock", true, 10, -60.0..10.0),
        ("log", true, 4, -16.0..8.0),
        ("mesa", true, 7, 44.0..68.0),
        ("cactus", true, 16, 42.0..68.0),
        ("rock", true, 6, 42.0..68.0),
        ("flowers", false, 44, -44.0..-19.0),
        ("bush", false, 24, -64.0..10.0),
        ("mushroom", false, 12, -16.0..8.0),
        ("pine", false, 22, -80.0..-68.0),
    ];
    site.begin("Plants and rocks");
    let (mut random, mut taken) = (ChaCha8Rng::seed_from_u64(7), Vec::<Spot>::new());
    for (name, is_solid, count, band) in plan {
        let (room, spread) = if name == "mesa" {
            (8.0, 50.0)
        } else if is_solid {
            (3.6, 50.0)
        } else {
            (2.2, 34.0)
        };
        for _ in 0..count {
            let is_free = |spot: &Spot| {
                let clearings = [(VILLAGE, 17.0), (POND, 12.0), (CAMP, 6.0), (CAVE, 11.0)]
                    .iter()
                    .all(|(centre, radius)| spot.metric_distance(centre) > *radius);
                clearings
                    && off_path(*spot) > room
                    && steepness(*spot) < 0.6
                    && height(*spot) > -2.0
                    && taken.iter().all(|other| other.metric_distance(spot) > room)
            };
            let tries = (0..500).map(|_| Spot::new(random.gen_range(-spread..spread), random.gen_range(band.clone())));
            let Some(spot) = tries.into_iter().find(is_free) else { continue };
            taken.push(spot);
            let (place, yaw) = (on_ground(spot.x, spot.y), random.gen_range(0.0..360.0));
            match is_solid {
                true => site.put(&format!("scenery/{name}"), place, yaw)?,
                false => site.decorate(name, place, yaw, random.gen_range(1.0..1.5))?,
            };
        }
    }
    Ok(())
}

fn quest(site: &mut Site) -> Result {
    site.begin("Quest");
    site.put("headlight", on_ground(CAMP.x, CAMP.y), 0.0)?;
    site.decorate("pad", on_ground(CAMP.x, CAMP.y), 0.0, 1.0)?;
    site.lamp([CAMP.x, 1.8, CAMP.y], Color::opaque(255, 230, 150), 5.0);
    site.signpost("Headlight", on_ground(CAMP.x + 2.5, CAMP.y + 1.5), 55.0, 1.9)?;
    site.signpost("Hold jump to fly", on_ground(0.0, 9.5), 0.0, 2.2)?;
    for (x, z) in [(-4.0, -18.0), (5.0, 7.0), (3.0, 47.0)] {
        site.put("checkpoint", on_ground(x, z), 0.0)?;
    }
    for (pickup, x, z) in [("health", 12.0, 4.5), ("battery", 7.5, 8.5), ("health", -5.0, 54.5)] {
        site.put(pickup, on_ground(x, z), 0.0)?;
    }
    for (x, z) in [(-2.5, 62.0), (-13.5, 62.0)] {
        site.put("spikes", on_ground(x, z), 0.0)?;
    }
    site.put("scenery/cave_mouth", on_ground(CAVE.x, CAVE.y), 180.0)?;
    let mut teleport = Teleport::default();
    (*teleport.scene, teleport.sound) = ("data/scenes/cave.rgs".to_owned(), site.shop.sound("teleport")?);
    site.volume("Into the cave", [CAVE.x, 1.5, CAVE.y], [3.6, 3.0, 3.0]).add_script(teleport);
    site.marker("Outside the cave", on_ground(CAVE.x, CAVE.y - 8.0), 180.0);

    site.begin("Monsters");
    for (x, z) in [(12.0, -10.0), (28.0, -1.0), (10.0, 3.0), (-10.0, 57.0), (-6.0, 60.0)] {
        let [x, y, z] = on_ground(x, z);
        site.monster([x, y + 0.1, z], 200.0)?;
    }
    Ok(())
}

pub fn save(shop: &Workshop) -> Result {
    let mut challenge = Challenge::default();
    *challenge.objective = "Find the headlight in the forest, fly over the chasm and enter the cave".to_owned();
    let mut site = Site::open(shop, "adventurer", on_ground(0.0, -62.0), challenge)?;
    site.daylight()?;
    [ground, village, scatter, quest].into_iter().try_for_each(|part| part(&mut site))?;
    shop.save("scenes/valley.rgs", site.scene)
}
