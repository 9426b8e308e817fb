//! A timed course for the side-scroller. Distances run to the right on screen, which is -X.

use crate::{
    site::{gridded_box, Site, LOOSE, LOW, TOO_MUCH, WALKABLE, WALL},
    workshop::{node, Workshop},
    Result,
};
use fyrox::{
    core::{algebra::Vector3, color::Color},
    material::{Material, MaterialResource},
    resource::texture::Texture,
    scene::mesh::{
        surface::{SurfaceBuilder, SurfaceResource},
        MeshBuilder,
    },
};
use surefoot::{
    combat::Respawn,
    level::Challenge,
    world::{KillVolume, MovingPlatform},
};

const WIDTH: f32 = 3.0;
const BOTTOM: f32 = -14.0;

fn floor(site: &mut Site, from: f32, to: f32, top: f32) -> Result {
    let (x, length) = (-(from + to) / 2.0, to - from);
    site.block("Floor", [x, top - 0.4, 0.0], [length, 0.4, WIDTH], WALKABLE)?;
    site.block("Pier", [x, BOTTOM, 0.0], [length, top - 0.4 - BOTTOM, WIDTH - 0.3], WALL).map(drop)
}

fn hint(site: &mut Site, text: &str, at: f32, top: f32) -> Result {
    site.signpost(text, [-at, top, 1.4], 0.0, 2.5)
}

/// A wall too high to jump, over a pit too wide to crawl across.
fn slide(site: &mut Site, pit: f32, top: f32) -> Result {
    site.block("Low roof", [-pit, top + 1.25, 0.0], [2.4, 4.5, WIDTH], LOW).map(drop)
}

/// A curtain that only a roll passes.
fn laser(site: &mut Site, at: f32, top: f32) -> Result {
    let mut hazard = KillVolume::default();
    *hazard.dodgeable = true;
    site.volume("Laser", [-at, top + 2.5, 0.0], [0.1, 5.0, WIDTH]).add_script(hazard);
    site.block("Emitter", [-at, top + 5.0, 0.0], [0.8, 0.5, WIDTH], TOO_MUCH)?;
    let mut glow = Material::standard();
    glow.set_property("diffuseColor", Color::RED);
    glow.set_property("emissionStrength", Vector3::new(4.0f32, 0.1, 0.1));
    glow.bind("emissionTexture", site.shop.load::<Texture>("textures/grid.png")?);
    let (glow, beam) = (
        MaterialResource::new_embedded(glow),
        SurfaceResource::new_embedded(gridded_box(Vector3::new(0.05, 5.0, 0.05), 0.3)?),
    );
    for z in [-1.2, -0.4, 0.4, 1.2] {
        let surface = SurfaceBuilder::new(beam.clone()).with_material(glow.clone()).build();
        site.add(MeshBuilder::new(node("Beam")).with_surfaces(vec![surface]).build_node(), [-at, top + 2.5, z], 0.0);
    }
    Ok(())
}

fn course(site: &mut Site) -> Result {
    site.begin("Course");
    let floors = [
        (-8.0, 20.0, 0.0),
        (23.0, 33.0, 0.0),
        (33.0, 42.0, 2.4),
        (49.0, 66.0, 2.4),
        (67.3, 92.0, 2.2),
        (104.0, 122.0, 2.2),
        (123.3, 134.0, 2.0),
        (141.0, 157.0, 0.5),
        (157.0, 165.0, 5.3),
        (165.0, 178.0, 9.5),
    ];
    floors.into_iter().try_for_each(|(from, to, top)| floor(site, from, to, top))?;
    for (at, top) in [(-7.5, 0.0), (177.5, 9.5)] {
        site.block("End wall", [-at, top, 0.0], [1.0, 7.0, WIDTH], WALL)?;
    }
    site.block("Hurdle", [-11.0, 0.0, 0.0], [0.6, 0.9, WIDTH], LOOSE)?;
    for (text, at, top) in
        [("Jump", 7.0, 0.0), ("Jump twice", 29.0, 0.0), ("Crouch at speed", 60.0, 2.4), ("Roll", 77.0, 2.2)]
    {
        hint(site, text, at, top)?;
    }
    slide(site, 66.65, 2.4)?;
    laser(site, 81.0, 2.2)?;
    let ferry = site.block("Ferry", [-96.0, 1.8, 0.0], [4.0, 0.4, WIDTH], LOOSE)?;
    site.set_going(ferry, Some([-4.0, 0.0, 0.0]), MovingPlatform::default())?;
    site.put("spikes", [-112.0, 2.2, 0.0], 0.0)?;
    slide(site, 122.65, 2.2)?;
    laser(site, 150.0, 0.5)?;
    for (at, top) in [(52.0, 2.4), (73.0, 2.2), (87.0, 2.2), (106.5, 2.2), (127.5, 2.0)] {
        site.put("checkpoint", [-at, top, 0.0], 0.0)?;
    }
    site.ladder([-156.9, 0.5, 0.0], 90.0, 2)?;
    hint(site, "Jump through", 159.0, 5.3)?;
    for top in [6.7, 8.1, 9.5] {
        site.put("one_way_floor", [-163.5, top, 0.0], 0.0)?;
    }
    site.put("finish", [-172.0, 9.5, 0.0], 65.0)?;
    site.volume("Drop", [-80.0, -7.0, 0.0], [200.0, 6.0, 10.0]).add_script(KillVolume::default());
    Ok(())
}

fn backdrop(site: &mut Site) -> Result {
    site.begin("Backdrop");
    let lawn = site.mesh(gridded_box(Vector3::new(700.0, 12.0, 300.0), 0.25)?, "grass", Color::WHITE)?;
    site.scene.graph[lawn].local_transform_mut().set_position(Vector3::new(-80.0, -8.5, 156.0));
    for index in 0..64 {
        let (along, wobble) = (20.0 - 3.3 * index as f32, (index * 7 % 5) as f32);
        let (model, depth, scale) = match index % 8 {
            0 => ("mesa", 62.0, 2.0),
            1 | 5 => ("oak", 20.0, 1.0),
            3 => ("bush", 9.0, 1.4),
            _ => ("pine", 24.0, 1.0),
        };
        site.decorate(model, [along, -2.5, depth + 4.0 * wobble], 53.0 * index as f32, scale + 0.1 * wobble)?;
    }
    site.decorate("windmill", [-56.0, -2.5, 26.0], 170.0, 1.2).map(drop)
}

pub fn save(shop: &Workshop) -> Result {
    let mut challenge = Challenge::default();
    (*challenge.objective, *challenge.timed) = ("Reach the finish".to_owned(), true);
    let mut site = Site::open(shop, "side_scroller", [0.0; 3], challenge)?;
    *site.scene.graph.try_get_script_of_mut::<Respawn>(site.player)?.delay = 1.0;
    site.daylight()?;
    course(&mut site)?;
    backdrop(&mut site)?;
    shop.save("scenes/run.rgs", site.scene)
}
