//! A training ground: ramps, stairs, steps, gaps, a tunnel, lifts, crates, targets and rig pads.

use crate::{
    rigs::surface,
    site::{gridded, Site, LOOSE, LOW, TOO_MUCH, WALKABLE, WALL},
    workshop::{with, Workshop},
    Result,
};
use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector3},
        color::Color,
    },
    scene::{collider::ColliderShape, mesh::surface::SurfaceData},
};
use surefoot::{combat::Stats, level::Challenge, level::RigPad, world::MovingPlatform};

fn ramps(site: &mut Site) -> Result {
    const TOP: f32 = 2.4;
    const THICKNESS: f32 = 2.4;
    site.begin("Ramps");
    site.block("Deck", [12.0, 0.0, 18.0], [12.0, TOP, 4.0], WALL)?;
    for (index, degrees) in [15.0f32, 30.0, 44.0, 55.0].into_iter().enumerate() {
        let length = TOP / degrees.to_radians().sin();
        let color = if degrees > 45.0 { TOO_MUCH } else { WALKABLE };
        let ramp = site.block(&format!("Ramp {degrees}°"), [0.0; 3], [2.8, THICKNESS, length], color)?;
        let tilt = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), -degrees.to_radians());
        let crest = Vector3::new(7.5 + 3.0 * index as f32, TOP, 16.0);
        let centre = crest - tilt * Vector3::new(0.0, THICKNESS / 2.0, length / 2.0);
        site.scene.graph[ramp].local_transform_mut().set_position(centre).set_rotation(tilt);
        site.sign(&format!("{degrees}°"), [crest.x, TOP + 2.3, 19.9], 0.0, 0.9)?;
    }
    Ok(())
}

fn stairs(site: &mut Site) -> Result {
    site.begin("Stairs");
    site.flight_of_stairs([-7.5, 0.0, 10.0])?;
    site.block("Landing", [-10.0, 0.0, 15.6], [8.0, 2.4, 4.0], WALL)?;
    site.sign("Stairs", [-7.5, 4.7, 17.5], 0.0, 0.9)?;
    for (index, height) in [0.1, 0.2, 0.3, 0.45].into_iter().enumerate() {
        let color = if height > 0.3 { TOO_MUCH } else { WALKABLE };
        let x = -11.0 - 2.5 * index as f32;
        site.block(&format!("Step {height} m"), [x, 0.0, 8.0], [2.0, height, 2.0], color)?;
        site.signpost(&format!("{height} m"), [x, 0.0, 9.2], 0.0, 1.5)?;
    }
    Ok(())
}

/// A line of obstacles along the X axis, where the side-scroller runs.
fn lane(site: &mut Site) -> Result {
    site.begin("Lane");
    site.block("Tunnel roof", [-12.0, 1.25, 0.0], [4.0, 0.5, 2.6], LOW)?;
    site.block("Tunnel wall", [-12.0, 0.0, 1.15], [4.0, 1.25, 0.3], WALL)?;
    site.sign("Crouch tunnel", [-12.0, 1.5, -1.36], 0.0, 0.45)?;
    site.block("Hurdle", [-19.0, 0.0, 0.0], [1.0, 1.0, 2.0], WALKABLE)?;
    for (index, height) in [1.0, 2.0, 4.5].into_iter().enumerate() {
        site.block("Tower", [11.0 + 5.0 * index as f32, 0.0, 0.0], [3.0, height, 2.0], WALKABLE)?;
        site.sign(&format!("{height} m"), [11.0 + 5.0 * index as f32, height - 0.45, -1.06], 0.0, 0.5)?;
    }
    Ok(())
}

fn range(site: &mut Site) -> Result {
    site.begin("Range");
    site.block("Backstop", [0.0, 0.0, 27.0], [10.0, 4.0, 0.6], WALL)?;
    for [x, z] in [[-2.6, 12.0], [2.4, 17.0], [-0.6, 24.0]] {
        let target = site.put("target", [x, 0.0, z], 0.0)?;
        let stats = site.scene.graph.try_get_script_of_mut::<Stats>(target)?;
        (*stats.health, *stats.max_health) = (1e6, 1e6);
    }
    site.put("ammunition", [-3.0, 0.0, 6.0], 0.0)?;
    site.signpost("Push", [4.6, 0.0, 9.0], 0.0, 1.9)?;
    for foot in [[2.6, 0.0, 8.0], [3.5, 0.0, 8.1], [3.05, 0.8, 8.05], [-18.5, 0.25, -12.0]] {
        site.loose_crate(foot)?;
    }
    Ok(())
}

fn gaps(site: &mut Site) -> Result {
    site.begin("Gaps");
    site.block("Step", [25.5, 0.0, 5.5], [3.0, 0.3, 1.0], WALKABLE)?;
    let mut z = 7.5;
    for gap in [2.0, 3.0, 4.0] {
        site.block("Island", [25.5, 0.0, z], [3.0, 0.6, 3.0], WALKABLE)?;
        site.signpost(&format!("Gap {gap} m"), [28.4, 0.0, z + 1.5 + gap / 2.0], 30.0, 2.0)?;
        z += 3.0 + gap;
    }
    site.block("Island", [25.5, 0.0, z], [3.0, 0.6, 3.0], WALKABLE).map(drop)
}

/// A lift and a ferry lead to the finish.
fn machines(site: &mut Site) -> Result {
    site.begin("Machines");
    let lift = site.block("Lift", [-22.0, -0.2, 26.95], [3.0, 0.3, 3.0], LOOSE)?;
    site.set_going(lift, Some([0.0, 4.9, 0.0]), MovingPlatform::default())?;
    site.block("Lift tower", [-22.0, 0.0, 31.0], [5.0, 5.0, 5.0], WALL)?;
    site.sign("Lift", [-23.0, 7.4, 33.4], 0.0, 1.2)?;
    let ferry = site.block("Ferry", [-17.95, 4.7, 31.0], [3.0, 0.3, 3.0], LOOSE)?;
    site.set_going(
        ferry,
        Some([13.9, 0.0, 0.0]),
        with(|ferry: &mut MovingPlatform| {
            *ferry.speed = 3.5;
            Ok(())
        })?,
    )?;
    site.sign("Ferry", [-17.0, 7.4, 33.4], 0.0, 1.2)?;
    site.block("Finish tower", [0.0, 0.0, 31.0], [5.0, 5.0, 5.0], WALL)?;
    site.put("finish", [0.0, 5.0, 31.5], 0.0)?;

    let size = Vector3::new(7.0, 0.25, 7.0);
    let centred = Matrix4::new_translation(&(Vector3::y() * -size.y / 2.0));
    let disc =
        site.mesh(gridded(SurfaceData::make_cylinder(40, 3.5, size.y, true, &centred), size, 1.0)?, "grid", LOW)?;
    let turntable = site.solid("Turntable", [-20.0, 0.125, -12.0], disc, ColliderShape::cylinder(0.125, 3.5));
    site.set_going(
        turntable,
        None,
        with(|turntable: &mut MovingPlatform| {
            *turntable.spin = 35.0;
            Ok(())
        })?,
    )?;
    site.signpost("Turntable", [-24.5, 0.0, -12.0], -90.0, 2.2)
}

/// In a row along X, so that the side-scroller can run to another.
fn rig_pads(site: &mut Site) -> Result {
    site.begin("Rig pads");
    let rigs = ["adventurer", "explorer", "first_person", "shooter", "side_scroller", "duelist"];
    for (rig, x) in rigs.into_iter().zip([6.0, 3.0, -3.0, -6.0, 9.0, -9.0]) {
        let pad = site.put("rig_pad", [x, 0.0, -5.0], 0.0)?;
        site.scene.graph[pad].set_name(format!("Pad for {rig}"));
        *site.scene.graph.try_get_script_of_mut::<RigPad>(pad)?.rig =
            Some(site.shop.load(&format!("prefabs/{rig}.rgs"))?);
        site.signpost(&rig.replace('_', " "), [x, 0.0, -3.7], 0.0, 0.7)?;
    }
    site.put("headlight", [6.0, 0.0, -9.0], 0.0).map(drop)
}

fn grounds(site: &mut Site) -> Result {
    site.walled_ground(5.0, 60.0)?;
    site.begin("Surfaces");
    let patches = [
        ("grass", Color::opaque(112, 184, 92)),
        ("forest", Color::opaque(98, 112, 66)),
        ("sand", Color::opaque(228, 204, 144)),
        ("stone", Color::opaque(104, 104, 116)),
    ];
    for (index, (name, color)) in patches.into_iter().enumerate() {
        let patch =
            site.block(&format!("Patch of {name}"), [-9.0 + 6.0 * index as f32, 0.0, -21.0], [6.0, 0.04, 8.0], color)?;
        site.sign(name, [-9.0 + 6.0 * index as f32, 1.6, -24.9], 180.0, 0.7)?;
        site.scene.graph[patch].add_script(surface(site.shop, name)?);
    }
    Ok(())
}

pub fn save(shop: &Workshop) -> Result {
    let mut challenge = Challenge::default();
    *challenge.objective = "Step on a pad to change rig. Ride the lift and the ferry to the finish.".to_owned();
    let mut site = Site::open(shop, "shooter", [0.0, 0.0, -11.0], challenge)?;
    site.daylight()?;
    [grounds, ramps, stairs, lane, range, gaps, machines, rig_pads].into_iter().try_for_each(|part| part(&mut site))?;
    shop.save("scenes/playground.rgs", site.scene)
}
