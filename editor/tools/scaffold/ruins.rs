//! A climb for the climber, from south to north: a lagoon, terraces, a tower, a high gallery, and a small planet.

use crate::{
    site::{gridded_box, yawed, Site},
    workshop::Workshop,
    Result,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
    },
    scene::collider::ColliderShape,
};
use std::f32::consts::{FRAC_PI_2, TAU};
use surefoot::{level::Challenge, volumes::GravityVolume, world::Teleport};

const SEA_BED: f32 = -6.0;
const HALF_WIDTH: f32 = 20.0;
/// The heights of the tower's top, the ledge, the gallery and the walk above it.
const TOWER: f32 = 12.7;
const LEDGE: f32 = 14.9;
const GALLERY: f32 = 20.3;
const WALK: f32 = 24.2;
const PLANET: [f32; 3] = [0.0, 50.0, 130.0];
const PALE: Color = Color::opaque(245, 240, 232);
const WORN: Color = Color::opaque(205, 205, 190);
/// Marks what the way goes on by.
const ACCENT: Color = Color::opaque(255, 165, 95);

type Span = [f32; 2];

fn masonry(site: &mut Site, spans: [Span; 3], color: Color) -> Result {
    let (size, centre) = (Vector3::from(spans.map(|[from, to]| to - from)), spans.map(|[from, to]| (from + to) / 2.0));
    let mesh = site.mesh(gridded_box(size, 0.25)?, "masonry", color)?;
    site.solid("Masonry", centre, mesh, ColliderShape::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0));
    Ok(())
}

/// It stands on the sea bed, and has a course of another colour on top.
fn pier(site: &mut Site, x: Span, z: Span, top: f32, cap: Color) -> Result {
    masonry(site, [x, [SEA_BED, top - 0.25], z], WORN)?;
    masonry(site, [x, [top - 0.25, top], z], cap)
}

fn lagoon(site: &mut Site) -> Result {
    site.begin("Lagoon");
    let bed = site.mesh(gridded_box(Vector3::new(700.0, 1.0, 700.0), 0.25)?, "sand", Color::WHITE)?;
    site.solid("Sea bed", [0.0, SEA_BED - 0.5, 60.0], bed, ColliderShape::cuboid(350.0, 0.5, 350.0));
    site.water([0.0, 0.0, 60.0], [700.0, -SEA_BED + 1.0, 700.0])?;
    for side in [-1.0, 1.0] {
        site.unseen("Boundary", [side * (HALF_WIDTH + 1.0), 40.0, 70.0], [2.0, 100.0, 170.0], false);
        site.unseen("Boundary", [0.0, 40.0, 70.0 + side * 84.0], [2.0 * HALF_WIDTH, 100.0, 2.0], false);
    }
    pier(site, [-6.0, 6.0], [-8.0, 5.0], 0.5, PALE)?;
    for step in 0..6u8 {
        let (near, top) = (5.0 + 1.5 * f32::from(step), 0.25 - 0.25 * f32::from(step));
        masonry(site, [[-3.0, 3.0], [SEA_BED, top], [near, near + 1.5]], PALE)?;
    }
    site.put("scenery/arch", [0.0, 0.5, 4.0], 0.0)?;
    site.put("raft", [7.0, 0.1, 17.0], 20.0)?;

    for x in [[-HALF_WIDTH, -3.0], [3.0, HALF_WIDTH]] {
        pier(site, x, [26.0, 28.0], 4.0, PALE)?;
    }
    masonry(site, [[-3.0, 3.0], [0.4, 5.0], [25.7, 28.3]], PALE)?;
    masonry(site, [[-3.0, 3.0], [-1.6, 0.4], [25.7, 28.3]], ACCENT)?;
    site.sign("Hold crouch to dive", [0.0, 2.0, 25.6], 0.0, 0.6)?;
    [-5.0, 5.0].into_iter().try_for_each(|x| site.put("scenery/statue", [x, 4.0, 27.0], 0.0).map(drop))
}

fn terraces(site: &mut Site) -> Result {
    site.begin("Terraces");
    pier(site, [-7.0, 7.0], [40.0, 58.0], 0.5, PALE)?;
    site.signpost("Hold jump to climb", [3.5, 0.5, 40.6], 0.0, 1.6)?;
    site.signpost("Run and jump to vault", [-4.0, 0.5, 46.5], 0.0, 2.0)?;
    for z in [48.0, 53.0] {
        masonry(site, [[-5.0, 5.0], [0.5, 1.5], [z, z + 0.35]], ACCENT)?;
    }
    pier(site, [-6.0, 6.0], [58.0, 62.0], 2.5, ACCENT)?;
    pier(site, [-4.5, 4.5], [62.0, 66.0], 5.5, ACCENT)?;
    pier(site, [-2.5, 2.5], [66.0, 74.0], TOWER, PALE)?;
    site.ladder([0.0, 5.5, 65.9], 0.0, 3)?;
    site.put("checkpoint", [0.0, TOWER, 68.0], 0.0)?;
    site.signpost("Jump, then let go to hang", [-1.6, TOWER, 72.5], 0.0, 1.3)
}

/// A ledge that is too narrow to stand on until its far end, and a shaft between two walls.
fn ledge_and_shaft(site: &mut Site) -> Result {
    site.begin("Ledge and shaft");
    pier(site, [-4.0, 12.5], [77.5, 94.0], LEDGE, ACCENT)?;
    masonry(site, [[-4.0, 8.0], [LEDGE, GALLERY - 0.25], [77.75, 94.0]], WORN)?;
    masonry(site, [[-4.0, 8.0], [GALLERY - 0.25, GALLERY], [77.75, 94.0]], PALE)?;
    masonry(site, [[10.7, 12.5], [LEDGE, GALLERY + 2.0], [85.0, 94.0]], PALE)?;
    masonry(site, [[8.0, 10.7], [LEDGE, GALLERY + 2.0], [93.0, 94.0]], WORN)?;
    site.sign("Jump from wall to wall", [9.35, LEDGE + 2.2, 92.9], 0.0, 0.25)?;
    site.put("checkpoint", [10.0, LEDGE, 81.0], 0.0).map(drop)
}

fn gallery(site: &mut Site) -> Result {
    site.begin("Gallery");
    site.put("checkpoint", [3.0, GALLERY, 88.0], 0.0)?;
    for top in [GALLERY + 1.3, GALLERY + 2.6, WALK] {
        site.put("one_way_floor", [0.0, top, 92.5], 0.0)?;
    }
    pier(site, [-2.5, 2.5], [94.0, 100.0], WALK, PALE)?;
    site.put("one_way_floor", [0.0, WALK, 101.5], 0.0)?;
    pier(site, [-2.5, 2.5], [100.0, 108.0], GALLERY, PALE)?;
    for x in [[-2.5, -1.5], [1.5, 2.5]] {
        masonry(site, [x, [GALLERY, WALK], [100.0, 104.0]], WORN)?;
    }
    masonry(site, [[-2.5, 2.5], [WALK, WALK + 4.5], [103.0, 104.0]], PALE)?;
    site.sign("Crouch and jump to drop", [0.0, WALK + 1.8, 102.9], 0.0, 0.4)?;
    site.put("belt", [0.0, GALLERY, 112.0], 180.0)?;
    site.put("ice", [0.0, GALLERY, 120.0], 0.0)?;
    pier(site, [-1.0, 1.0], [115.0, 117.0], GALLERY - 0.4, WORN)?;
    pier(site, [-4.0, 4.0], [126.0, 132.0], GALLERY, PALE)
}

/// A wall that is walked up, to where the planet's pull takes over.
fn ascent(site: &mut Site) -> Result {
    site.begin("Ascent");
    pier(site, [-4.0, 4.0], [132.0, 135.0], 36.0, PALE)?;
    masonry(site, [[-1.0, 1.0], [GALLERY, 36.0], [131.95, 132.0]], ACCENT)?;
    site.sign("Walk up", [2.5, GALLERY + 1.8, 131.9], 0.0, 0.5)?;
    let volume = site.put("gravity_volume", [0.0, 28.6, 130.5], 0.0)?;
    let graph = &mut site.scene.graph;
    graph[volume].local_transform_mut().set_rotation(UnitQuaternion::from_axis_angle(&Vector3::x_axis(), -FRAC_PI_2));
    *graph.try_get_script_of_mut::<GravityVolume>(volume)?.volume.size = Vector3::new(8.0, 3.0, 16.6);

    site.put("planet", PLANET, 0.0)?;
    site.put("finish", [PLANET[0], PLANET[1] + 7.75, PLANET[2]], 0.0)?;
    for index in 0..26u8 {
        // A spiral, which leaves the poles and the way between them clear.
        let (height, round) = (1.6 * f32::from(index) / 25.0 - 0.8, 2.4 * f32::from(index));
        let up = yawed(round.to_degrees()) * Vector3::new(0.0, height, (1.0 - height * height).sqrt());
        let (model, scale) = [("oak", 0.5), ("flowers", 1.3), ("broken_column", 0.8), ("bush", 1.0), ("pine", 0.5)]
            [usize::from(index % 5)];
        if up.x.abs() > 0.25 {
            let plant = site.decorate(model, (Vector3::from(PLANET) + up * 7.95).into(), 0.0, scale)?;
            site.scene.graph[plant]
                .local_transform_mut()
                .set_rotation(UnitQuaternion::rotation_between(&Vector3::y(), &up).unwrap_or_default());
        }
    }
    Ok(())
}

/// Whoever falls into the sea far along is spared the swim back.
fn ways_back(site: &mut Site) -> Result {
    site.begin("Ways back");
    for (near, far, back) in [(70.0, 94.0, [0.0, TOWER, 68.0]), (94.0, 154.0, [0.0, GALLERY, 105.5])] {
        let mut teleport = Teleport::default();
        (*teleport.target, teleport.sound) = (site.marker("Back up", back, 0.0).handle(), site.shop.sound("teleport")?);
        site.volume("Back from the sea", [0.0, -3.5, (near + far) / 2.0], [2.0 * HALF_WIDTH, 5.0, far - near])
            .add_script(teleport);
    }
    Ok(())
}

fn scenery(site: &mut Site) -> Result {
    site.begin("Scenery");
    for (index, z) in [10.0, 18.0, 34.0, 44.0, 54.0, 64.0].into_iter().enumerate() {
        for (side, x) in [-11.0, 12.0].into_iter().enumerate() {
            let top = -0.4 + 0.3 * ((index + side) % 3) as f32;
            masonry(site, [[x - 0.9, x + 0.9], [SEA_BED, top], [z - 0.9, z + 0.9]], WORN)?;
            site.put(
                if (index + side) % 3 == 1 { "scenery/broken_column" } else { "scenery/column" },
                [x, top, z],
                0.0,
            )?;
            site.decorate("lily_pads", [x * 0.7, 0.0, z + 3.0 + x / 6.0], 70.0 * z, 1.0)?;
        }
    }
    for x in [-1.0, 1.0] {
        site.put("scenery/broken_column", [5.0 * x, 0.5, -2.0], 90.0 * x)?;
        site.put("scenery/column", [6.0 * x, 0.5, 43.0], 0.0)?;
        site.put("scenery/broken_column", [5.2 * x, 2.5, 60.0], 0.0)?;
        site.decorate("rubble", [4.0 * x, 0.5, 56.0], 50.0 * x, 1.0)?;
        site.decorate("bush", [3.5 * x, 5.5, 64.8], 0.0, 1.0)?;
    }
    site.put("scenery/arch", [0.0, GALLERY, 127.0], 0.0)?;
    site.put("scenery/oak", [-1.0, GALLERY, 81.0], 0.0)?;
    let ivy = [
        [-9.0, 4.0, 26.0],
        [10.0, 4.0, 26.0],
        [15.0, 4.0, 26.0],
        [-3.0, 5.5, 62.0],
        [1.5, TOWER, 66.0],
        [-2.5, GALLERY, 77.75],
        [5.0, GALLERY, 77.75],
        [-2.8, 36.0, 132.0],
    ];
    ivy.into_iter().try_for_each(|top| site.decorate("ivy", top, 0.0, 1.0).map(drop))?;
    for index in 0..22u8 {
        let (wobble, (x, z)) = (f32::from(index * 7 % 5), (f32::from(index) * TAU / 22.0).sin_cos());
        let (x, z, scale) = (x * (50.0 + 7.0 * wobble), 60.0 + z * (115.0 + 4.0 * wobble), 1.6 + 0.5 * wobble);
        site.decorate("mesa", [x, SEA_BED, z], 53.0 * wobble, scale)?;
    }
    Ok(())
}

pub fn save(shop: &Workshop) -> Result {
    let mut challenge = Challenge::default();
    (*challenge.objective, *challenge.timed) = ("Climb to the planet, and walk to its far side".to_owned(), true);
    let mut site = Site::open(shop, "climber", [0.0, 0.5, -2.0], challenge)?;
    site.daylight()?;
    [lagoon, terraces, ledge_and_shaft, gallery, ascent, ways_back, scenery]
        .into_iter()
        .try_for_each(|part| part(&mut site))?;
    shop.save("scenes/ruins.rgs", site.scene)
}
