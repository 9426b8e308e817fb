//! Targets at marked distances from a firing line at z = 0, and a wall for shot groups.

use crate::{
    site::{Site, LOOSE, LOW, WALKABLE, WALL},
    workshop::Workshop,
    Result,
};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use surefoot::{
    level::{Challenge, Goal},
    world::MovingPlatform,
};

fn target(site: &mut Site, x: f32, distance: f32) -> Result<Handle<Node>> {
    let target = site.put("target", [x, 0.0, distance], 0.0)?;
    let mut goal = Goal::default();
    (*goal.marker, goal.sound) = (target, site.shop.sound("checkpoint")?);
    site.scene.graph[target].add_script(goal);
    Ok(target)
}

fn lanes(site: &mut Site) -> Result {
    site.begin("Lanes");
    for (distance, places) in [(5.0, [-3.4, 2.2]), (10.0, [-4.2, 2.8]), (20.0, [-5.0, 3.0]), (30.0, [-3.0, 1.0])] {
        site.block(&format!("{distance} m line"), [-3.0, 0.0, distance], [18.0, 0.02, 0.3], LOW)?;
        site.signpost(&format!("{distance} m"), [-5.5 - distance * 0.2, 0.0, distance], 0.0, 1.2 + distance * 0.12)?;
        for x in places {
            target(site, x, distance)?;
        }
    }
    let runner = target(site, 5.0, 15.0)?;
    let mut platform = MovingPlatform::default();
    platform.stops.push(Default::default());
    platform.stops[0].offset = Vector3::x() * -11.0;
    site.scene.graph.try_get_mut_of_type::<RigidBody>(runner)?.set_body_type(RigidBodyType::KinematicPositionBased);
    site.scene.graph[runner].add_script(platform);
    site.block("Backstop", [-2.0, 0.0, 34.0], [26.0, 5.0, 1.0], WALKABLE).map(drop)
}

fn group_wall(site: &mut Site) -> Result {
    site.begin("Shot group");
    site.block("Group wall", [8.0, 0.0, 10.15], [5.0, 4.0, 0.3], Color::WHITE)?;
    site.sign("Shot group, 10 m", [8.0, 4.3, 10.1], 0.0, 0.6)?;
    for size in [[0.5, 0.04, 0.004], [0.04, 0.5, 0.004]] {
        site.block("Aiming mark", [8.0, 2.0 - size[1] / 2.0, 9.998], size, LOOSE)?;
    }
    Ok(())
}

fn firing_line(site: &mut Site) -> Result {
    site.begin("Firing line");
    site.block("Firing line", [0.0, 0.0, 0.0], [24.0, 0.02, 0.2], LOOSE)?;
    for x in [-9.0, -3.5, 3.5, 9.0] {
        site.block("Bench", [x, 0.0, 0.6], [3.6, 0.9, 0.7], WALKABLE)?;
    }
    for x in [-11.5, -6.2, 6.2, 11.5] {
        site.block("Post", [x, 0.0, 0.6], [0.3, 3.6, 0.3], WALL)?;
    }
    site.block("Beam", [0.0, 3.6, 0.6], [23.3, 0.4, 0.5], WALL)?;
    for x in [-3.5, 3.5] {
        site.put("ammunition", [x, 0.5, 0.3], 0.0)?;
    }
    Ok(())
}

pub fn save(shop: &Workshop) -> Result {
    let mut challenge = Challenge::default();
    (*challenge.objective, *challenge.timed) = ("Hit every target".to_owned(), true);
    let mut site = Site::open(shop, "first_person", [0.0, 0.0, -2.5], challenge)?;
    site.daylight()?;
    site.walled_ground(15.0, 46.0)?;
    [lanes, group_wall, firing_line].into_iter().try_for_each(|part| part(&mut site))?;
    shop.save("scenes/range.rgs", site.scene)
}
