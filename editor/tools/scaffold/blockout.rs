//! Pieces to block out a level with. Their colliders are their meshes, so they are solid at any scale.

use crate::{
    site::{gridded, WALKABLE, WALL},
    workshop::{fixed_body, node, prefab, Workshop},
    Result,
};
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        color::Color,
        math::TriangleDefinition,
    },
    material::Material,
    scene::{
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        mesh::{
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
        pivot::PivotBuilder,
    },
};
use surefoot::level::Challenge;

const WIDTH: f32 = 2.0;
const STEPS: usize = 10;

/// A side view, as (z, y) from the bottom of the back round to it again, drawn out along X.
/// Every point of it can be seen from the first.
pub fn extrude(outline: &[[f32; 2]], width: f32, tiling: f32) -> Result<SurfaceData> {
    let at = |index: usize, side: f32| {
        Vector3::new(side * width / 2.0, outline[index % outline.len()][1], outline[index % outline.len()][0])
    };
    let mut faces = Vec::new();
    for index in 0..outline.len() {
        let [a, b, c, d] = [at(index, -1.0), at(index + 1, -1.0), at(index + 1, 1.0), at(index, 1.0)];
        faces.extend([[a, b, c], [a, c, d]]);
        if (1..outline.len() - 1).contains(&index) {
            faces.extend([[at(0, -1.0), b, a], [at(0, 1.0), d, c]]);
        }
    }
    let vertices: Vec<_> =
        faces.iter().flatten().map(|corner| StaticVertex::from_pos_uv(*corner, Vector2::zeros())).collect();
    let triangles = (0..faces.len() as u32).map(|face| TriangleDefinition([0, 1, 2].map(|corner| 3 * face + corner)));
    let vertices = VertexBuffer::new(vertices.len(), vertices).map_err(|error| format!("{error:?}"))?;
    let mut data = SurfaceData::new(vertices, TriangleBuffer::new(triangles.collect()));
    data.calculate_normals()?;
    gridded(data, Vector3::zeros(), tiling)
}

fn save_piece(shop: &Workshop, name: &str, outline: &[[f32; 2]], color: Color) -> Result {
    let (mut scene, _) = prefab(fixed_body(node(name)));
    let mut material = Material::standard();
    material.set_property("diffuseColor", color);
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(extrude(outline, WIDTH, 1.0)?))
        .with_material(shop.textured(material, "grid")?);
    let mesh = MeshBuilder::new(node("Mesh")).with_surfaces(vec![surface.build()]).build(&mut scene.graph);
    let shape = ColliderShape::trimesh(vec![GeometrySource(mesh.to_base())]);
    ColliderBuilder::new(node("Collider")).with_shape(shape).with_friction(0.5).build(&mut scene.graph);
    shop.save(&format!("prefabs/{}.rgs", name.to_lowercase()), scene)
}

pub fn save(shop: &Workshop) -> Result {
    save_piece(shop, "Block", &[[1.0, 0.0], [-1.0, 0.0], [-1.0, 2.0], [1.0, 2.0]], WALL)?;
    save_piece(shop, "Ramp", &[[2.0, 0.0], [-2.0, 0.0], [2.0, 2.0]], WALKABLE)?;
    let step = |index: usize| [0.0, 1.0].map(|up| [0.4 * index as f32 - 2.0, 0.2 * (index as f32 + up)]);
    let stairs: Vec<_> = [[2.0, 0.0]].into_iter().chain((0..STEPS).flat_map(step)).chain([[2.0, 2.0]]).collect();
    save_piece(shop, "Stairs", &stairs, WALKABLE)?;

    let mut challenge = Challenge::default();
    (*challenge.objective, *challenge.timed, *challenge.lost_on_death) = ("Reach the finish".to_owned(), true, true);
    (*challenge.layout, challenge.victory_sound) = (Some(shop.load("ui/challenge.ui")?), shop.sound("goal")?);
    shop.save(
        "prefabs/challenge.rgs",
        prefab(PivotBuilder::new(node("Challenge").with_script(challenge)).build_node()).0,
    )
}
