//! Terrain shaped and painted by functions of the place.

use crate::{
    rigs::surface,
    site::Site,
    workshop::{fixed_body, node, node_at},
    Result,
};
use fyrox::{
    core::algebra::Vector2,
    material::Material,
    scene::{
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        node::Node,
        terrain::{Layer, TerrainBuilder},
    },
};
use surefoot::{hud::ZoneMap, world::Zone};

/// X and Z.
pub type Spot = Vector2<f32>;

const CELLS: u32 = 128;
const MASK_PIXELS: u32 = 192;
/// The width of the ground textures, in metres.
const TILE: f32 = 4.0;

/// Goes smoothly from 0 at `from` to 1 at `to`.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Waves about `size` metres long, from -1 to 1.
pub fn bumps(spot: Spot, size: f32) -> f32 {
    let at = spot * (std::f32::consts::TAU / size);
    (at.x.sin() * (at.y * 0.83 + 1.0).cos() * 2.0 + (at.x * 1.7 + at.y * 2.1).sin()) / 3.0
}

pub fn distance_to(path: &[[f32; 2]], spot: Spot) -> f32 {
    let to_leg = |leg: &[[f32; 2]]| {
        let (from, along) = (Spot::from(leg[0]), Spot::from(leg[1]) - Spot::from(leg[0]));
        spot.metric_distance(&(from + along * ((spot - from).dot(&along) / along.norm_squared()).clamp(0.0, 1.0)))
    };
    path.windows(2).map(to_leg).fold(f32::MAX, f32::min)
}

/// A texture, and how much of it covers each spot.
pub type Cover = (&'static str, fn(Spot) -> f32);

impl Site<'_> {
    /// A square centred on the origin. Returns its body.
    pub fn terrain(&mut self, size: f32, height: fn(Spot) -> f32, covers: &[Cover]) -> Result<&mut Node> {
        let mut layers = Vec::new();
        for (texture, _) in covers {
            let mut material = Material::standard_terrain();
            material.set_property("texCoordScale", Vector2::repeat(size / TILE));
            layers.push(Layer { material: self.shop.textured(material, texture)?, ..Default::default() });
        }
        let (graph, corner) = (&mut self.scene.graph, Spot::repeat(-size / 2.0));
        let terrain = TerrainBuilder::new(node_at("Terrain", [corner.x, 0.0, corner.y]))
            .with_chunk_size(Vector2::repeat(size))
            .with_width_chunks(0..1)
            .with_length_chunks(0..1)
            .with_height_map_size(Vector2::repeat(CELLS + 3))
            .with_mask_size(Vector2::repeat(MASK_PIXELS))
            .with_layers(layers)
            .build(graph);
        graph[terrain].for_each_height_map_pixel(|pixel, place| *pixel = height(place + corner));
        for (layer, (_, cover)) in covers.iter().enumerate() {
            for pixel in (0..MASK_PIXELS.pow(2)).map(|index| Vector2::new(index % MASK_PIXELS, index / MASK_PIXELS)) {
                let spot = corner + pixel.cast().add_scalar(0.5) * size / MASK_PIXELS as f32;
                graph[terrain].update_mask_pixel(pixel.cast(), layer, |_| (cover(spot) * 255.0) as u8);
            }
        }
        // With anisotropic filtering, Mesa's software renderer reads wild heights.
        for chunk in graph[terrain].chunks_ref() {
            chunk
                .layer_masks
                .iter()
                .chain([chunk.heightmap()])
                .for_each(|map| map.data_ref().set_anisotropy_level(1.0));
        }
        let shape = ColliderShape::heightfield(GeometrySource(terrain.to_base()));
        let collider = ColliderBuilder::new(node("Collider")).with_shape(shape).build(graph);
        Ok(self.add(fixed_body(node("Ground").with_child(terrain).with_child(collider)), [0.0; 3], 0.0))
    }

    /// Gives a node a zone, and a surface for footsteps.
    pub fn name_ground(
        &mut self,
        ground: fyrox::core::pool::Handle<Node>,
        name: &str,
        map_index: u32,
        steps: &str,
    ) -> Result {
        let mut zone = Zone::default();
        (*zone.name, *zone.map_index) = (name.to_owned(), map_index);
        self.scene.graph[ground].add_script(zone);
        self.scene.graph[ground].add_script(surface(self.shop, steps)?);
        Ok(())
    }

    pub fn add_map(&mut self) -> Result {
        let mut map = ZoneMap::default();
        *map.layout = Some(self.shop.load("ui/map.ui")?);
        self.marker("Map", [0.0; 3], 0.0).add_script(map);
        Ok(())
    }
}
