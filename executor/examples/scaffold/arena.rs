//! Zombies among cover, round a deck with stairs.

use crate::{
    site::{Site, LOW, WALL},
    workshop::Workshop,
    Result,
};
use fyrox::core::algebra::{UnitQuaternion, Vector3};

pub fn save(shop: &Workshop) -> Result {
    let mut site = Site::open(shop, "shooter")?;
    site.walled_ground(10.0, 44.0)?;
    site.begin("Cover");
    site.flight_of_stairs([-9.0, 0.0, 2.0])?;
    site.block("Deck", [-11.0, 0.0, 8.6], [7.0, 2.4, 6.0], WALL)?;
    for [x, z] in [[3.0, 6.0], [-2.0, 11.0], [9.0, 12.0]] {
        site.block("Low wall", [x, 0.0, z], [4.0, 1.1, 0.5], LOW)?;
    }
    for [x, z] in [[0.0, 18.0], [-11.0, 20.0], [12.0, 21.0]] {
        site.block("High wall", [x, 0.0, z], [7.0, 2.8, 0.6], WALL)?;
    }
    let root = site.scene.graph.get_root();
    for index in 0..12 {
        let zombie = shop.instantiate(&mut site.scene, "prefabs/zombie.rgs", root)?;
        let place = Vector3::new(index as f32 * 2.4 - 13.0, 0.0, 22.5 + (index * 5 % 7) as f32);
        let facing = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), 2.6 + 0.1 * index as f32);
        site.scene.graph[zombie].local_transform_mut().set_position(place).set_rotation(facing);
    }
    shop.save("scenes/arena.rgs", site.scene)
}
