//! Turns Parry's shapes into triangles.

use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vector};
use parry3d::shape::{Shape, SharedShape, TypedShape};
use std::f32::consts::PI;

/// Beyond this distance from the origin, `f32` is coarser than a voxel.
const FARTHEST: f32 = 1e6;
/// How far the facets of a round shape may lie inside it.
const FACET_ERROR: f32 = 0.01;

pub struct Solid<'a> {
    /// In world space, and only those that touch the region.
    pub triangles: Vec<[Vector; 3]>,
    pub bounds: Aabb,
    /// Only convex solids have an inside.
    pub inside: Option<Inside<'a>>,
}

pub struct Inside<'a> {
    pub shape: &'a dyn Shape,
    pub pose: Pose,
    /// Any point well within.
    pub middle: Vector,
}

pub fn gather<'a>(shapes: &'a [(SharedShape, Pose)], region: &Aabb) -> Result<Vec<Solid<'a>>, String> {
    let mut solids = Vec::new();
    for (shape, pose) in shapes {
        add(&**shape, *pose, region, &mut solids)?;
    }
    Ok(solids)
}

fn add<'a>(shape: &'a dyn Shape, pose: Pose, region: &Aabb, solids: &mut Vec<Solid<'a>>) -> Result<(), String> {
    let convex = |(points, faces): (Vec<Vector>, Vec<[u32; 3]>)| {
        (faces.iter().map(|face| face.map(|index| points[index as usize])).collect(), true)
    };
    let (mut triangles, is_convex): (Vec<[Vector; 3]>, bool) = match shape.as_typed_shape() {
        TypedShape::Ball(it) => convex(it.to_trimesh(facets(it.radius), facets(it.radius) / 2)),
        TypedShape::Capsule(it) => convex(it.to_trimesh(facets(it.radius), facets(it.radius) / 2)),
        TypedShape::Cylinder(it) => convex(it.to_trimesh(facets(it.radius))),
        TypedShape::Cone(it) => convex(it.to_trimesh(facets(it.radius))),
        TypedShape::Cuboid(it) => convex(it.to_trimesh()),
        TypedShape::ConvexPolyhedron(it) => convex(it.to_trimesh()),
        TypedShape::Segment(it) => (vec![[it.a, it.b, it.b]], false),
        TypedShape::Triangle(it) => (vec![[it.a, it.b, it.c]], false),
        TypedShape::TriMesh(it) => (it.triangles().map(|face| [face.a, face.b, face.c]).collect(), false),
        TypedShape::HeightField(it) => (it.triangles().map(|face| [face.a, face.b, face.c]).collect(), false),
        TypedShape::Compound(it) => {
            return it.shapes().iter().try_for_each(|(place, part)| add(&**part, pose * *place, region, solids));
        }
        _ => return Err(format!("A navmesh cannot be baked from a {:?} collider.", shape.shape_type())),
    };
    for corner in triangles.as_flattened_mut() {
        *corner = pose * *corner;
    }
    triangles.retain(|corners| corners.iter().all(|corner| corner.length() < FARTHEST));
    let corners = triangles.as_flattened();
    if corners.is_empty() {
        return Ok(());
    }
    let bounds = Aabb::from_points(corners.iter().copied());
    let middle = corners[0] + corners.iter().map(|corner| corner - corners[0]).sum::<Vector>() / corners.len() as f32;
    if bounds.intersects(region) {
        triangles.retain(|corners| Aabb::from_points(*corners).intersects(region));
        solids.push(Solid { triangles, bounds, inside: is_convex.then_some(Inside { shape, pose, middle }) });
    }
    Ok(())
}

/// How many sides stand for a circle. A multiple of four gives a ball an equator.
fn facets(radius: f32) -> u32 {
    ((PI * (radius / (2.0 * FACET_ERROR)).sqrt()) as u32).clamp(12, 96).next_multiple_of(4)
}
