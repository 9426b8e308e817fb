//! The title scene: a village green with its watch, under a camera that drifts.

use crate::{
    site::Site,
    workshop::{node, with, Workshop},
    Result,
};
use fyrox::{
    core::{algebra::UnitQuaternion, color::Color},
    scene::{
        camera::{CameraBuilder, PerspectiveProjection, Projection},
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        sound::listener::ListenerBuilder,
        Scene,
    },
};
use surefoot::{
    enemy::Soldier,
    menu::TitleMenu,
    world::{MovingPlatform, PlatformStop},
};

/// It leaves a lane along the Z axis free.
pub fn village(site: &mut Site) -> Result {
    site.daylight()?;
    site.begin("Village");
    site.slab("Green", [0.0, -1.0, 0.0], [48.0, 1.0, 48.0], "grass", Color::WHITE)?;
    site.slab("Lane", [0.0, -0.5, 0.0], [4.0, 0.52, 48.0], "path", Color::WHITE)?;
    let solid = [
        ("windmill", -12.0, 17.0, 160.0),
        ("house", 9.0, 9.0, -100.0),
        ("house", -11.0, 3.0, 100.0),
        ("barn", 12.0, -4.0, -90.0),
        ("well", -4.5, 5.5, 20.0),
        ("cart", -5.0, -5.0, 35.0),
        ("crates", 4.5, 2.0, 10.0),
        ("lamp_post", 2.8, 6.0, 0.0),
        ("oak", -6.0, 12.0, 0.0),
        ("oak", 7.0, 18.0, 70.0),
        ("pine", -17.0, 9.0, 0.0),
        ("pine", -15.0, -6.0, 40.0),
        ("rock", -8.0, -9.0, 30.0),
        ("fence", -4.0, 9.0, 0.0),
        ("fence", -7.0, 9.0, 0.0),
    ];
    for (name, x, z, yaw) in solid {
        site.put(&format!("scenery/{name}"), [x, 0.0, z], yaw)?;
    }
    for index in 0..18 {
        let (step, side) = (index as f32, if index % 2 == 0 { -1.0 } else { 1.0 });
        let place = [side * (2.8 + (index * 7 % 5) as f32 * 0.9), 0.0, -13.0 + 1.7 * step];
        site.decorate(if index % 5 == 3 { "bush" } else { "flowers" }, place, 67.0 * step, 1.2)?;
    }
    site.bound(0.0, 48.0);
    site.countryside(0.0, 40.0)
}

fn add_watch(site: &mut Site) -> Result {
    site.begin("Watch");
    for beat in [[[0.8, -4.0], [0.8, 12.0]], [[-7.0, 0.0], [-1.0, 1.5]]] {
        let posts = beat.map(|[x, z]| site.marker("Post", [x, 0.05, z], 0.0).handle());
        let soldier = site.put("soldier", [beat[1][0], 0.05, beat[1][1]], 180.0)?;
        *site.scene.graph.try_get_script_of_mut::<Soldier>(soldier)?.patrol = posts.to_vec();
    }
    Ok(())
}

/// A platform carries it to and fro.
fn add_camera(site: &mut Site) -> Result {
    let graph = &mut site.scene.graph;
    let ears = ListenerBuilder::new(node("Listener")).build(graph);
    let lens = PerspectiveProjection { fov: 50f32.to_radians(), z_near: 0.2, z_far: 400.0 };
    let camera = CameraBuilder::new(node("Camera").with_child(ears)).with_projection(Projection::Perspective(lens));
    let camera = camera.build(graph).to_base();
    let platform = with(|platform: &mut MovingPlatform| {
        (*platform.speed, *platform.wait_time, *platform.visual) = (0.15, 0.0, camera);
        let mut stop = PlatformStop::default();
        stop.offset = [-3.0, 0.6, 1.0].into();
        platform.stops.push(stop);
        Ok(())
    })?;
    let dolly = RigidBodyBuilder::new(node("Dolly").with_child(camera).with_script(platform));
    let dolly =
        site.add(dolly.with_body_type(RigidBodyType::KinematicPositionBased).build_node(), [2.5, 2.0, -10.5], 0.0);
    dolly.local_transform_mut().set_rotation(UnitQuaternion::from_euler_angles(0.0, -0.04, 0.0));
    Ok(())
}

pub fn build(shop: &Workshop, first_level: &str) -> Result<Scene> {
    let mut site = Site::empty(shop);
    let mut menu = TitleMenu::default();
    (*menu.layout, *menu.first_level) = (Some(shop.load("ui/title.ui")?), first_level.to_owned());
    site.marker("Title menu", [0.0; 3], 0.0).add_script(menu);
    [add_camera, village, add_watch].into_iter().try_for_each(|part| part(&mut site))?;
    Ok(site.scene)
}

pub fn save(shop: &Workshop) -> Result {
    shop.save("scenes/title.rgs", build(shop, "data/scenes/playground.rgs")?)
}
