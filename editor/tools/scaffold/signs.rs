//! Boards with words on.

use crate::{
    site::{gridded_box, Site},
    workshop::node,
    Result,
};
use fyrox::{
    core::algebra::{Matrix4, Vector3},
    material::{Material, MaterialResource},
    scene::{
        mesh::{
            surface::{SurfaceBuilder, SurfaceResource},
            MeshBuilder,
        },
        node::Node,
    },
};
use surefoot::hud::Sign;

/// From one letter to the next, as a share of the board's height.
const ADVANCE: f32 = 0.44;
const THICKNESS: f32 = 0.06;

pub fn board(text: &str, height: f32, post: f32) -> Result<Node> {
    let (width, mut sign) = ((text.chars().count() as f32 + 1.0) * ADVANCE * height, Sign::default());
    (*sign.text, *sign.width, *sign.height) = (text.to_owned(), width, height);
    (*sign.center, *sign.two_sided) = (Vector3::z() * (THICKNESS / 2.0 + 0.02), true);
    let mut parts = vec![gridded_box(Vector3::new(width, height, THICKNESS), 0.0)?];
    if post > 0.0 {
        let mut pole = gridded_box(Vector3::new(0.07, post, THICKNESS * 0.8), 0.0)?;
        pole.transform_geometry(&Matrix4::new_translation(&(Vector3::y() * -post / 2.0)))?;
        parts.push(pole);
    }
    let mut paint = Material::standard();
    paint.set_property("diffuseColor", *sign.background);
    let paint = MaterialResource::new_embedded(paint);
    let surface = |part| SurfaceBuilder::new(SurfaceResource::new_embedded(part)).with_material(paint.clone()).build();
    let base = node(&format!("Sign: {text}")).with_script(sign);
    Ok(MeshBuilder::new(base).with_surfaces(parts.into_iter().map(surface).collect()).build_node())
}

impl Site<'_> {
    pub fn sign(&mut self, text: &str, centre: [f32; 3], yaw: f32, height: f32) -> Result {
        self.add(board(text, height, 0.0)?, centre, yaw);
        Ok(())
    }

    /// A small sign on a post `height` metres tall.
    pub fn signpost(&mut self, text: &str, foot: [f32; 3], yaw: f32, height: f32) -> Result {
        let size = (0.25 + height * 0.17).min(1.5);
        self.add(board(text, size, height)?, [foot[0], foot[1] + height, foot[2]], yaw);
        Ok(())
    }
}
