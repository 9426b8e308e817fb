//! Joins surfaces into one.

use crate::prelude::*;
use fyrox::{
    core::{
        algebra::Matrix4,
        math::{aabb::AxisAlignedBoundingBox, TriangleDefinition},
    },
    scene::mesh::{
        buffer::{BytesStorage, TriangleBuffer, VertexAttributeUsage as Usage, VertexBuffer, VertexWriteTrait},
        surface::{SurfaceData, SurfaceResource},
    },
};

/// Does to a vertex what the engine's standard shaders do, so that it looks the same.
fn place(vertex: &mut impl VertexWriteTrait, transform: &Matrix4<f32>, bounds: &mut AxisAlignedBoundingBox) {
    let turn = |way: Vec3| (transform.fixed_view::<3, 3>(0, 0) * way).try_normalize(0.0).unwrap_or(way);
    // A vertex may lack any of them.
    if let Ok(position) = vertex.read_3_f32(Usage::Position) {
        let position = (transform * position.push(1.0)).xyz();
        bounds.add_point(position);
        _ = vertex.write_3_f32(Usage::Position, position);
    }
    if let Ok(normal) = vertex.read_3_f32(Usage::Normal) {
        _ = vertex.write_3_f32(Usage::Normal, turn(normal));
    }
    if let Ok(tangent) = vertex.read_4_f32(Usage::Tangent) {
        _ = vertex.write_4_f32(Usage::Tangent, turn(tangent.xyz()).push(tangent.w));
    }
}

/// They must all have one kind of vertex.
pub(super) fn merge<'a>(
    parts: impl Iterator<Item = (&'a SurfaceResource, Matrix4<f32>)>,
) -> Option<(SurfaceResource, AxisAlignedBoundingBox)> {
    let mut bounds = AxisAlignedBoundingBox::default();
    let (mut bytes, mut triangles, mut count, mut layout) = (Vec::new(), Vec::new(), 0, Vec::new());
    for (surface, transform) in parts {
        let data = surface.data_ref();
        let mut vertices = data.vertex_buffer.clone();
        vertices.modify().iter_mut().for_each(|mut vertex| place(&mut vertex, &transform, &mut bounds));
        bytes.extend_from_slice(vertices.raw_data());
        triangles.extend(data.geometry_buffer.iter().map(|it| TriangleDefinition(it.0.map(|corner| count + corner))));
        count += vertices.vertex_count();
        layout = vertices.layout_descriptor().collect();
    }
    let vertices = VertexBuffer::new_with_layout(&layout, count as usize, BytesStorage::new(bytes)).ok()?;
    Some((SurfaceResource::new_embedded(SurfaceData::new(vertices, TriangleBuffer::new(triangles))), bounds))
}
