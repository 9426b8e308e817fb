//! Colliders for a level's meshes.

use super::nodes::{base, Frame};
use fyrox::{
    core::{
        algebra::{Translation3, Vector2, Vector3},
        math::TriangleDefinition,
        pool::Handle,
    },
    fxhash::FxHashMap,
    scene::{
        collider::{ColliderBuilder, ColliderShape, ConvexPolyhedronShape, GeometrySource},
        graph::Graph,
        mesh::{
            buffer::{TriangleBuffer, VertexAttributeUsage, VertexBuffer, VertexReadTrait},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
            MeshBuilder,
        },
        node::Node,
        rigidbody::RigidBodyType,
    },
};
use parry3d::{bounding_volume::Aabb, math::Vector, transformation::try_convex_hull};
use surefoot_rigging::Solid;

const FRICTION: f32 = 0.5;
/// A hull whose corners are within this share of its size from those of its bounds is a box.
const SQUARE: f32 = 1e-3;

#[derive(Clone)]
enum Hull {
    Box(Aabb),
    Other(SurfaceResource),
}

/// The hull of each mesh that has been asked for, by name.
#[derive(Default)]
pub struct Solids(FxHashMap<String, Option<Hull>>);

fn hull_of(mesh: &Node) -> Option<Hull> {
    let mut points = Vec::new();
    for surface in mesh.as_mesh().surfaces() {
        let data = surface.data_ref().data_ref();
        points.extend(
            data.vertex_buffer.iter().flat_map(|it| it.read_3_f32(VertexAttributeUsage::Position)).map(Vector::from),
        );
    }
    let (corners, faces) = try_convex_hull(&points).ok().filter(|(_, faces)| faces.len() >= 4)?;
    let bounds = Aabb::from_points(corners.iter().copied());
    let is_met = |corner: &Vector| corners.iter().any(|it| it.distance(*corner) <= SQUARE * bounds.extents().length());
    if bounds.vertices().iter().all(is_met) && bounds.volume() > 0.0 {
        return Some(Hull::Box(bounds));
    }
    let vertices: Vec<_> =
        corners.into_iter().map(|it| StaticVertex::from_pos_uv(it.into(), Vector2::zeros())).collect();
    let triangles = TriangleBuffer::new(faces.into_iter().map(TriangleDefinition).collect());
    let data = SurfaceData::new(VertexBuffer::new(vertices.len(), vertices).ok()?, triangles);
    Some(Hull::Other(SurfaceResource::new_embedded(data)))
}

impl Solids {
    /// The engine takes a polyhedron apart voxel by voxel as it loads it. So that shape is only for what needs an
    /// inside: a sensor, or a loose body.
    pub fn add(
        &mut self,
        graph: &mut Graph,
        (owner, solid): (&str, &Solid),
        mesh: Frame,
        (body, kind): (Frame, RigidBodyType),
    ) {
        let needs_inside = solid.is_sensor || kind == RigidBodyType::Dynamic;
        let hull = (solid.is_convex || needs_inside)
            .then(|| self.0.entry(solid.mesh.clone()).or_insert_with(|| hull_of(&graph[mesh.node])).clone());
        let triangles = |source: Handle<Node>| ColliderShape::trimesh(vec![GeometrySource(source)]);
        let (shape, pose) = match hull.flatten() {
            None => (triangles(mesh.node), body.pose),
            Some(Hull::Box(bounds)) => {
                let [half, centre] =
                    [bounds.half_extents(), bounds.center()].map(|it| Vector3::from(it).component_mul(&mesh.scale));
                (ColliderShape::cuboid(half.x, half.y, half.z), mesh.pose * Translation3::from(centre))
            }
            Some(Hull::Other(surface)) => {
                let hull = MeshBuilder::new(base(owner, "Hull").with_visibility(false));
                let hull = hull.with_surfaces(vec![SurfaceBuilder::new(surface).build()]).build(graph).to_base();
                body.adopt(graph, hull, mesh.pose, mesh.scale);
                let polyhedron =
                    ColliderShape::Polyhedron(ConvexPolyhedronShape { geometry_source: GeometrySource(hull) });
                (if needs_inside { polyhedron } else { triangles(hull) }, body.pose)
            }
        };
        let collider = ColliderBuilder::new(base(owner, if solid.is_sensor { "Sensor" } else { "Collider" }));
        body.add(
            graph,
            collider.with_shape(shape).with_sensor(solid.is_sensor).with_friction(FRICTION).build_node(),
            pose,
        );
    }
}
