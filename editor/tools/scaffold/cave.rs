//! The valley's end: a dark, winding tunnel with a pit, and the crystal in its last chamber.

use crate::{
    land::{bumps, distance_to, ramp, Spot},
    site::{gridded_box, Site},
    workshop::Workshop,
    Result,
};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    scene::collider::ColliderShape,
};
use surefoot::{
    character::PlayerController,
    level::{Challenge, Goal},
    world::{Teleport, Usable},
};

const SIZE: f32 = 80.0;
const ROOF: f32 = 8.0;
const TUNNEL: &[[f32; 2]] = &[[0.0, -35.0], [0.0, -20.0], [14.0, -10.0], [14.0, 8.0], [-4.0, 14.0], [-14.0, 24.0]];
const CHAMBER: Spot = Spot::new(-14.0, 24.0);
/// Where along Z the pit crosses the tunnel.
const PIT: f32 = 0.0;
const GLOW: Color = Color::opaque(90, 200, 255);

fn height(spot: Spot) -> f32 {
    let outside = (distance_to(TUNNEL, spot) - 3.6).min(spot.metric_distance(&CHAMBER) - 8.0) + 0.7 * bumps(spot, 7.0);
    let wall = ramp(outside, 0.0, 4.0);
    let pit = ramp((spot.y - PIT).abs(), 2.6, 1.6) * ramp(outside, 2.0, 0.5);
    0.12 * bumps(spot, 6.0) + wall * (ROOF + 2.0) - 20.0 * pit
}

fn on_ground(x: f32, z: f32) -> [f32; 3] {
    [x, height(Spot::new(x, z)), z]
}

fn rock(site: &mut Site) -> Result {
    site.begin("Rock");
    let terrain = site.terrain(SIZE, height, &[("stone", |_| 1.0)])?.handle();
    site.name_ground(terrain, "Cave", 3, "stone")?;
    let roof = site.mesh(gridded_box(Vector3::new(SIZE, 2.0, SIZE), 0.25)?, "stone", Color::WHITE)?;
    site.solid("Roof", [0.0, ROOF + 1.0, 0.0], roof, ColliderShape::cuboid(SIZE / 2.0, 1.0, SIZE / 2.0));
    for (index, (x, z)) in [
        (2.8, -25.0),
        (-2.6, -20.0),
        (9.0, -17.0),
        (16.6, -9.0),
        (11.3, 5.0),
        (6.0, 13.6),
        (-3.0, 10.8),
        (-20.0, 22.0),
        (-10.0, 29.0),
    ]
    .into_iter()
    .enumerate()
    {
        site.put("scenery/stalagmite", on_ground(x, z), 80.0 * index as f32)?;
    }
    for (x, z) in [(3.0, -21.0), (16.8, -4.0), (16.4, 8.5), (-7.5, 13.5)] {
        site.decorate("crystal", on_ground(x, z), 10.0 * z, 0.8)?;
        site.lamp([x, 1.3, z], GLOW, 3.5);
    }
    site.add_map()
}

fn quest(site: &mut Site) -> Result {
    site.begin("Quest");
    let mut teleport = Teleport::default();
    (*teleport.scene, *teleport.arrival) = ("data/scenes/valley.rgs".to_owned(), "Outside the cave".to_owned());
    teleport.sound = site.shop.sound("teleport")?;
    site.volume("Out of the cave", [0.0, 2.0, -36.5], [8.0, 4.0, 3.0]).add_script(teleport);
    site.decorate("pad", on_ground(0.0, -36.0), 0.0, 1.2)?;
    site.lamp([0.0, 3.0, -34.0], Color::opaque(255, 230, 190), 9.0);
    site.put("checkpoint", on_ground(14.0, -8.0), 0.0)?;
    site.put("health", on_ground(13.0, 8.0), 0.0)?;
    for (x, z) in [(8.0, -14.0), (4.0, 11.0), (-9.0, 20.0), (-17.0, 21.0)] {
        site.monster([x, 0.3, z], 170.0)?;
    }

    let crystal = site.decorate("crystal", on_ground(CHAMBER.x, CHAMBER.y + 1.0), 0.0, 2.4)?;
    site.lamp([CHAMBER.x, 3.6, CHAMBER.y], GLOW, 9.0);
    let (mut usable, mut goal) = (Usable::default(), Goal::default());
    (*usable.prompt, *usable.reach, *goal.marker) = ("Take the crystal".to_owned(), 3.0, crystal);
    let prize = site.marker("The crystal", [CHAMBER.x, 1.0, CHAMBER.y + 1.0], 0.0);
    prize.add_script(usable);
    prize.add_script(goal);
    Ok(())
}

pub fn save(shop: &Workshop) -> Result {
    let mut challenge = Challenge::default();
    *challenge.objective = "Light the way, and take the great crystal".to_owned();
    let mut site = Site::open(shop, "adventurer", on_ground(0.0, -29.0), challenge)?;
    // This player is used only when the cave is played by itself.
    *site.scene.graph.try_get_script_of_mut::<PlayerController>(site.player)?.owns_headlight = true;
    site.ambient(Color::opaque(64, 68, 92));
    site.scene.set_skybox(None);
    rock(&mut site)?;
    quest(&mut site)?;
    shop.save("scenes/cave.rgs", site.scene)
}
