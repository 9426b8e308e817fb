//! Parry copies of the engine's collider shapes. The engine keeps its own private.

use super::placement::Placement;
use crate::prelude::*;
use fyrox::{
    core::algebra::Point3,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource},
        mesh::{
            buffer::{VertexAttributeUsage, VertexReadTrait},
            Mesh,
        },
        terrain::Terrain,
    },
    utils::raw_mesh::{RawMeshBuilder, RawVertex},
};
use parry3d::{
    math::Vector,
    shape::{HeightField, HeightFieldCellStatus, SharedShape},
    utils::Array2,
};

/// Hole masks mark a hole with a value below this.
const HOLE: u8 = 128;

/// The nodes that a shape is built from; none for a primitive.
pub(crate) fn sources(shape: &ColliderShape) -> &[GeometrySource] {
    match shape {
        ColliderShape::Trimesh(mesh) => &mesh.sources,
        ColliderShape::Heightfield(field) => std::slice::from_ref(&field.geometry_source),
        ColliderShape::Polyhedron(hull) => std::slice::from_ref(&hull.geometry_source),
        _ => &[],
    }
}

/// How far the colliders under a body reach from its origin, in metres. None if it has no solid one.
pub(crate) fn reach(graph: &Graph, body: Handle<Node>) -> Option<f32> {
    let colliders = graph.traverse_iter(body).filter_map(|(_, node)| node.cast::<Collider>());
    let reach = |collider| {
        let placement = Placement::of(graph, collider);
        let ball = convert(graph, collider, &placement)?.compute_bounding_sphere(&placement.pose.into());
        Some(Vec3::from(ball.center).metric_distance(&graph.world_position(body)) + ball.radius)
    };
    colliders.filter(|collider| !collider.is_sensor()).filter_map(reach).reduce(f32::max)
}

/// A number that changes when the vertices, heights or scale behind a shape are edited.
pub(crate) fn revision(graph: &Graph, shape: &ColliderShape) -> u64 {
    let mut revision = 0u64;
    let mut mix = |value: u64| revision = revision.wrapping_mul(31).wrapping_add(value);
    for node in sources(shape).iter().filter_map(|source| graph.try_get_node(source.0).ok()) {
        for (_, above) in graph.lineage(node.handle()) {
            above.local_transform().scale().iter().for_each(|axis| mix(axis.to_bits().into()));
        }
        for surface in node.cast::<Mesh>().map_or(&[][..], Mesh::surfaces) {
            mix(surface.data_ref().key());
            if let Some(data) = surface.data_ref().state().data_ref() {
                mix(data.vertex_buffer.modifications_count());
            }
        }
        for chunk in node.cast::<Terrain>().map_or(&[][..], Terrain::chunks_ref) {
            mix(chunk.heightmap().data_ref().modifications_count());
        }
    }
    revision
}

pub(crate) fn convert(graph: &Graph, collider: &Collider, placement: &Placement) -> Option<SharedShape> {
    let shape = &placement.shape(collider);
    Some(match shape {
        ColliderShape::Ball(ball) => SharedShape::ball(ball.radius),
        ColliderShape::Cylinder(tube) => SharedShape::cylinder(tube.half_height, tube.radius),
        ColliderShape::Cone(cone) => SharedShape::cone(cone.half_height, cone.radius),
        ColliderShape::Cuboid(cuboid) => {
            SharedShape::cuboid(cuboid.half_extents.x, cuboid.half_extents.y, cuboid.half_extents.z)
        }
        ColliderShape::Capsule(pill) => SharedShape::capsule(pill.begin.into(), pill.end.into(), pill.radius),
        ColliderShape::Segment(line) => SharedShape::segment(line.begin.into(), line.end.into()),
        ColliderShape::Triangle(face) => SharedShape::triangle(face.a.into(), face.b.into(), face.c.into()),
        ColliderShape::Trimesh(_) => {
            let (vertices, triangles) = bake(graph, placement, sources(shape))?;
            SharedShape::trimesh(vertices, triangles).ok()?
        }
        ColliderShape::Polyhedron(_) => {
            let (vertices, triangles) = bake(graph, placement, sources(shape))?;
            SharedShape::convex_decomposition(&vertices, &triangles)
        }
        ColliderShape::Heightfield(field) => {
            SharedShape::new(height_field(graph.try_get_of_type(field.geometry_source.0).ok()?)?)
        }
    })
}

/// The source meshes' triangles in the collider's space, with their scale applied.
fn bake(graph: &Graph, placement: &Placement, sources: &[GeometrySource]) -> Option<(Vec<Vector>, Vec<[u32; 3]>)> {
    let to_collider = placement.pose.inverse().to_homogeneous();
    let mut welded = RawMeshBuilder::<RawVertex>::new(0, 0);
    for source in sources {
        let Ok(mesh) = graph.try_get_of_type::<Mesh>(source.0) else { continue };
        let transform = to_collider * graph.world_matrix(source.0);
        // A one-way floor tells its top by the winding, which a mirror reverses.
        let corners = if transform.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        for surface in mesh.surfaces() {
            let state = surface.data_ref().state();
            let Some(data) = state.data_ref() else { continue };
            for index in data.geometry_buffer.iter().flat_map(|triangle| corners.map(|corner| triangle.0[corner])) {
                let vertex = data.vertex_buffer.get(index as usize)?;
                let position = Point3::from(vertex.read_3_f32(VertexAttributeUsage::Position).ok()?);
                welded.insert(transform.transform_point(&position).coords.into());
            }
        }
    }
    let mesh = welded.build();
    let vertices = mesh.vertices.iter().map(|v| Vector::new(v.x, v.y, v.z)).collect();
    let triangles: Vec<_> = mesh.triangles.iter().map(|triangle| triangle.0).collect();
    (!triangles.is_empty()).then_some((vertices, triangles))
}

/// One grid over all the chunks, centred on the collider as the engine's is.
fn height_field(terrain: &Terrain) -> Option<HeightField> {
    let places = || terrain.chunks_ref().iter().map(|chunk| chunk.grid_position());
    let first = places().reduce(|a, b| a.inf(&b))?;
    let chunks = (places().reduce(|a, b| a.sup(&b))? - first).map(|last| last as usize + 1);
    // A height map has a margin of one pixel all round, and shares its edge with its neighbour.
    let map = terrain.height_map_size().map(|pixels| pixels as usize);
    let cells = map.map(|pixels| pixels.saturating_sub(3));
    if cells.min() == 0 {
        return None;
    }
    let (columns, rows) = (cells.x * chunks.x + 1, cells.y * chunks.y + 1);
    let scale = **terrain.local_transform().scale();
    let mut heights = vec![0.0; rows * columns];
    let mut holes = Vec::new();
    for chunk in terrain.chunks_ref() {
        let corner = (chunk.grid_position() - first).map(|at| at as usize).component_mul(&cells);
        let texture = chunk.heightmap().data_ref();
        let pixels = texture.data_of_type::<f32>()?;
        for (x, z) in (0..=cells.x).flat_map(|x| (0..=cells.y).map(move |z| (x, z))) {
            heights[(corner.x + x) * rows + corner.y + z] = pixels.get((z + 1) * map.x + x + 1)? * scale.y;
        }
        if let Some(mask) = chunk.hole_mask().filter(|_| terrain.holes_enabled()) {
            let mask = mask.data_ref();
            let open = mask.data().iter().take(cells.product()).enumerate().filter(|(_, value)| **value < HOLE);
            holes.extend(open.map(|(at, _)| (corner.y + at / cells.x, corner.x + at % cells.x)));
        }
    }
    let size = terrain.chunk_size().component_mul(&chunks.cast()).component_mul(&scale.xz());
    let mut field = HeightField::new(Array2::new(rows, columns, heights), Vector::new(size.x, 1.0, size.y));
    for (row, column) in holes {
        field.set_cell_status(row, column, HeightFieldCellStatus::CELL_REMOVED);
    }
    Some(field)
}
