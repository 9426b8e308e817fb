//! A training ground: ramps, stairs, steps, a tunnel, crates and targets.

use crate::{
    rigs::surface,
    site::{Site, LOOSE, LOW, TOO_MUCH, WALKABLE, WALL},
    workshop::{node_at, Workshop},
    Result,
};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        color::Color,
    },
    graph::SceneGraph,
    scene::{
        collider::{ColliderBuilder, ColliderShape},
        rigidbody::RigidBodyType,
    },
};
use surefoot::combat::Stats;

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
    }
    Ok(())
}

fn stairs(site: &mut Site) -> Result {
    site.begin("Stairs");
    site.flight_of_stairs([-7.5, 0.0, 10.0])?;
    site.block("Landing", [-10.0, 0.0, 15.6], [8.0, 2.4, 4.0], WALL)?;
    site.block("Across the gap", [-10.0, 0.0, 22.6], [8.0, 2.4, 4.0], WALL)?;
    for (index, height) in [0.1, 0.2, 0.3, 0.45].into_iter().enumerate() {
        let color = if height > 0.3 { TOO_MUCH } else { WALKABLE };
        site.block(&format!("Step {height} m"), [-11.0 - 2.5 * index as f32, 0.0, 8.0], [2.0, height, 2.0], color)?;
    }
    Ok(())
}

/// A line of obstacles along the X axis, where the side-scroller runs.
fn lane(site: &mut Site) -> Result {
    site.begin("Lane");
    site.block("Tunnel roof", [-12.0, 1.25, 0.0], [4.0, 0.5, 2.6], LOW)?;
    site.block("Tunnel wall", [-12.0, 0.0, 1.15], [4.0, 1.25, 0.3], WALL)?;
    site.block("Hurdle", [-19.0, 0.0, 0.0], [1.0, 1.0, 2.0], WALKABLE)?;
    for (index, height) in [1.0, 2.0, 4.5].into_iter().enumerate() {
        site.block("Tower", [11.0 + 5.0 * index as f32, 0.0, 0.0], [3.0, height, 2.0], WALKABLE)?;
    }
    Ok(())
}

fn range(site: &mut Site) -> Result {
    site.begin("Range");
    site.block("Backstop", [0.0, 0.0, 27.0], [10.0, 4.0, 0.6], WALL)?;
    for [x, z] in [[-2.6, 12.0], [2.4, 17.0], [-0.6, 24.0]] {
        let post = site.block("Target", [x, 0.0, z], [0.1, 1.3, 0.1], WALL)?;
        let face = site.shop.instantiate(&mut site.scene, "models/target.glb", post)?;
        let graph = &mut site.scene.graph;
        graph[face].local_transform_mut().set_position(Vector3::y());
        let disc = ColliderBuilder::new(node_at("Face collider", [0.0, 1.0, 0.0]))
            .with_shape(ColliderShape::cylinder(0.03, 0.4))
            .build(graph);
        graph[disc]
            .local_transform_mut()
            .set_rotation(UnitQuaternion::from_axis_angle(&Vector3::x_axis(), 90f32.to_radians()));
        graph.link_nodes(disc, post);
        let mut stats = Stats::default();
        (*stats.health, *stats.max_health) = (1e6, 1e6);
        graph[post].add_script(stats);
    }
    for foot in [[2.6, 0.0, 8.0], [3.5, 0.0, 8.1], [3.05, 0.8, 8.05]] {
        let body = site.block("Crate", foot, [0.8; 3], LOOSE)?;
        site.scene.graph[body].set_body_type(RigidBodyType::Dynamic);
        site.scene.graph[body].set_mass(15.0);
    }
    Ok(())
}

fn grounds(site: &mut Site) -> Result {
    site.walled_ground(5.0, 60.0)?;
    let patches = [
        ("grass", Color::opaque(112, 184, 92)),
        ("forest", Color::opaque(98, 112, 66)),
        ("sand", Color::opaque(228, 204, 144)),
        ("stone", Color::opaque(104, 104, 116)),
    ];
    for (index, (name, color)) in patches.into_iter().enumerate() {
        let patch =
            site.block(&format!("Patch of {name}"), [-9.0 + 6.0 * index as f32, 0.0, -15.0], [6.0, 0.04, 8.0], color)?;
        site.scene.graph[patch].add_script(surface(site.shop, name)?);
    }
    Ok(())
}

pub fn save(shop: &Workshop) -> Result {
    let mut site = Site::open(shop, "shooter")?;
    [grounds, ramps, stairs, lane, range].into_iter().try_for_each(|part| part(&mut site))?;
    shop.save("scenes/playground.rgs", site.scene)
}
