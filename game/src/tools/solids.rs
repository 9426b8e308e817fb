//! Colliders that cannot be solid where they are drawn.

use crate::{
    collision::{is_misplaced, is_scaled_primitive, sources, Placement, SCALE_CURE},
    prelude::*,
};
use fyrox::{
    core::algebra::Point3,
    scene::{
        collider::{Collider, ColliderShape},
        rigidbody::{RigidBody, RigidBodyType},
        terrain::Terrain,
    },
};

/// A scale this near to 1 is none, and a terrain this many metres from its collider is in place.
const TOLERANCE: f32 = 0.01;

/// A height field is centred on its collider, and takes only the terrain's own scale.
fn terrain_is_in_place(graph: &Graph, collider: &Collider, terrain: &Terrain) -> bool {
    let (width, length, chunk) = (terrain.width_chunks(), terrain.length_chunks(), terrain.chunk_size());
    let corner = |x: i32, y: f32, z: i32| Vec3::new(x as f32 * chunk.x, y, z as f32 * chunk.y);
    let (first, last) = (corner(width.start, 0.0, length.start), corner(width.end, 0.0, length.end));
    let (drawn, solid) = (graph.world_matrix(terrain.handle()), Placement::of(graph, collider).pose);
    [first, last, corner(width.start, 1.0, length.end)].into_iter().all(|point| {
        let in_field = (point - (first + last) / 2.0).component_mul(terrain.local_transform().scale());
        (drawn.transform_point(&point.into()) - solid * Point3::from(in_field)).amax() <= TOLERANCE
    })
}

/// The field and the cure, if something is wrong.
pub(super) fn check(graph: &Graph, collider: &Collider) -> Option<(&'static str, &'static str)> {
    let Ok(body) = graph.try_get_of_type::<RigidBody>(collider.parent()) else {
        return Some(("parent", "it blocks nothing; make it a child of a rigid body"));
    };
    let source = sources(collider.shape()).iter().find_map(|source| graph.try_get_node(source.0).ok());
    let is_plain = |node: &Node| (**node.local_transform().scale() - Vec3::repeat(1.0)).amax() <= TOLERANCE;
    let is_warped = graph.lineage(collider.parent()).any(|(_, node)| !is_plain(node));
    match collider.shape() {
        ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_) if !source.is_some_and(|source| source.is_mesh()) => {
            return Some(("shape", "it has no mesh, so it blocks nothing; assign one as its source"));
        }
        ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_) => {}
        ColliderShape::Heightfield(_) => match source.and_then(|source| source.cast::<Terrain>()) {
            None => return Some(("shape", "it has no terrain, so it blocks nothing; assign one as its source")),
            Some(terrain) if !terrain_is_in_place(graph, collider, terrain) => {
                let cure =
                    "it is not where its terrain is drawn; put it at the terrain's middle, turn both alike, and \
                            scale only the terrain itself";
                return Some(("shape", cure));
            }
            Some(_) => {}
        },
        _ if is_scaled_primitive(graph, collider) => return Some(("scale", SCALE_CURE)),
        _ => {}
    }
    let cure = "the engine cannot follow a mirror or this scale on a body that moves; put it on the model alone";
    (body.body_type() != RigidBodyType::Static && is_warped && is_misplaced(graph, collider)).then_some(("scale", cure))
}
