//! A primitive's vertices and corners, whether they are in accessors or packed with Draco.

use super::{
    data::{into_rows, pick, width, Data},
    schema::{Draco, Primitive},
};
use crate::error::{item, Problem, Result};
use draco_core::{decode_limits::DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use serde::Deserialize;

/// What one packed primitive may claim before anything is unpacked. No model or level may have so many.
const MAX_FACES: u64 = 8_000_000;
const MAX_BYTES: u64 = 1 << 30;

fn unpack(data: &Data, draco: Draco) -> Result<(Draco, Mesh)> {
    let limits = DecodeLimits::default().with_max_faces(MAX_FACES).with_max_decoded_bytes(MAX_BYTES);
    let (mut buffer, mut mesh) = (DecoderBuffer::new(data.view(draco.buffer_view)?).with_limits(limits), Mesh::new());
    MeshDecoder::new().decode(&mut buffer, &mut mesh).map_err(|_| {
        Problem::Model("its Draco data cannot be unpacked; export it without Draco compression, or with meshopt".into())
    })?;
    Ok((draco, mesh))
}

pub struct Attributes<'a> {
    data: &'a Data<'a>,
    primitive: &'a Primitive,
    unpacked: Option<(Draco, Mesh)>,
}

impl<'a> Attributes<'a> {
    pub fn new(data: &'a Data, primitive: &'a Primitive) -> Result<Self> {
        let draco = primitive.extensions.get("KHR_draco_mesh_compression").map(Draco::deserialize);
        let unpacked = draco.map(|draco| unpack(data, draco.map_err(Problem::damaged)?)).transpose()?;
        Ok(Self { data, primitive, unpacked })
    }

    pub fn is_packed(&self) -> bool {
        self.unpacked.is_some()
    }

    /// The number of the vertex at each corner.
    pub fn corners(&self) -> Result<Vec<usize>> {
        Ok(match (&self.unpacked, self.primitive.indices, self.primitive.attributes.get("POSITION")) {
            (Some((_, mesh)), ..) => mesh.faces().iter().flatten().map(|point| point.0 as usize).collect(),
            (_, Some(indices), _) => self.data.rows(indices)?.into_iter().map(|[index]| index as usize).collect(),
            (.., Some(&positions)) => (0..self.data.rows::<1>(positions)?.len()).collect(),
            _ => Vec::new(),
        })
    }

    /// An attribute of some vertices, which are in rising order. It stops at the first that has none.
    pub fn get<const N: usize>(&self, name: &str, vertices: &[usize]) -> Result<Vec<[f32; N]>> {
        let Some(&index) = self.primitive.attributes.get(name) else { return Ok(Vec::new()) };
        let Some((mesh, &id)) =
            self.unpacked.as_ref().and_then(|(draco, mesh)| Some((mesh, draco.attributes.get(name)?)))
        else {
            return self.data.some_rows(index, vertices);
        };
        let accessor = item(&self.data.document.accessors, index, "accessor")?;
        let values =
            mesh.attribute_by_unique_id(id).ok_or_else(|| Problem::damaged(format!("its Draco data has no {name}")))?;
        let width = width(accessor)?;
        self.data.count_numbers(mesh.num_points().saturating_mul(width.max(N)))?;
        Ok(pick(&into_rows(accessor, &values.read_f32s(mesh.num_points(), width))?, vertices))
    }
}
