//! Boards with words on, cut from the letter atlas.

use crate::{
    site::{gridded_box, Site},
    workshop::node,
    Result,
};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2, Vector3},
        color::Color,
        math::TriangleDefinition,
    },
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        vertex::StaticVertex,
        MeshBuilder,
    },
};

const ATLAS: Vector2<f32> = Vector2::new(16.0, 4.0);
/// From one letter to the next, as a share of their height.
const ADVANCE: f32 = 0.44;
const THICKNESS: f32 = 0.06;

/// Both faces of a board. The one toward -Z reads from +X to -X.
fn lettering(text: &str, height: f32) -> Result<SurfaceData> {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    let letters: Vec<char> = text.replace('°', "^").to_uppercase().chars().collect();
    for side in [-1.0, 1.0] {
        for (index, letter) in letters.iter().enumerate().filter(|(_, letter)| **letter != ' ') {
            let cell = *letter as u32 - ' ' as u32;
            let (cell, first) = (Vector2::new(cell % 16, cell / 16).cast::<f32>(), vertices.len() as u32);
            for [across, down] in [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, 0.0]] {
                let x = (index as f32 + across - letters.len() as f32 / 2.0) * ADVANCE * height;
                let position = Vector3::new(side * x, (0.5 - down) * height, side * (THICKNESS / 2.0 + 0.02));
                let uv = (cell + Vector2::new(across, down)).component_div(&ATLAS);
                vertices.push(StaticVertex::from_pos_uv_normal(position, uv, Vector3::z() * side));
            }
            triangles
                .extend([[0, 1, 2], [0, 2, 3]].map(|corners| TriangleDefinition(corners.map(|corner| first + corner))));
        }
    }
    let mut data = SurfaceData::new(
        VertexBuffer::new(vertices.len(), vertices).map_err(|error| error.to_string())?,
        TriangleBuffer::new(triangles),
    );
    data.calculate_tangents()?;
    Ok(data)
}

impl Site<'_> {
    pub fn sign(&mut self, text: &str, centre: [f32; 3], yaw: f32, height: f32) -> Result {
        self.board(text, centre, yaw, height, 0.0)
    }

    /// A small sign on a post `height` metres tall.
    pub fn signpost(&mut self, text: &str, foot: [f32; 3], yaw: f32, height: f32) -> Result {
        let size = (0.25 + height * 0.17).min(1.5);
        self.board(text, [foot[0], foot[1] + height, foot[2]], yaw, size, height)
    }

    fn board(&mut self, text: &str, centre: [f32; 3], yaw: f32, height: f32, post: f32) -> Result {
        let width = (text.chars().count() as f32 + 1.0) * ADVANCE * height;
        // With no tiling, a box takes the colour of the atlas's corner.
        let mut parts = vec![gridded_box(Vector3::new(width, height, THICKNESS), 0.0)?, lettering(text, height)?];
        if post > 0.0 {
            let mut pole = gridded_box(Vector3::new(0.07, post, THICKNESS * 0.8), 0.0)?;
            pole.transform_geometry(&Matrix4::new_translation(&(Vector3::y() * -post / 2.0)))?;
            parts.push(pole);
        }
        let paint = self.paint("letters", Color::WHITE)?;
        let surface =
            |part| SurfaceBuilder::new(SurfaceResource::new_embedded(part)).with_material(paint.clone()).build();
        let surfaces = parts.into_iter().map(surface).collect();
        self.add(MeshBuilder::new(node(&format!("Sign: {text}"))).with_surfaces(surfaces).build_node(), centre, yaw);
        Ok(())
    }
}
