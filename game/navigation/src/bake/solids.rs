//! Turns Parry's shapes into triangles.

use super::collider::{may_touch, Collider};
use crate::layout::MAX_COORDINATE;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::{Pose, Vector};
use parry3d::partitioning::BvhNode;
use parry3d::shape::{HeightField, Shape, TypedShape};
use std::f32::consts::PI;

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

/// A shape of an unknown kind is left out, and is the error.
pub fn gather<'a>(colliders: &'a [Collider], region: &Aabb) -> (Vec<Solid<'a>>, Result<(), String>) {
    let (mut solids, mut outcome) = (Vec::new(), Ok(()));
    for collider in colliders.iter().filter(|collider| collider.may_touch(region)) {
        outcome = outcome.and(add(&*collider.shape, collider.pose, region, &mut solids));
    }
    (solids, outcome)
}

fn add<'a>(shape: &'a dyn Shape, pose: Pose, region: &Aabb, solids: &mut Vec<Solid<'a>>) -> Result<(), String> {
    let is_near = |node: &BvhNode| may_touch(&node.aabb().transform_by(&pose), region);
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
        TypedShape::TriMesh(it) => {
            (it.bvh().leaves(is_near).map(|face| *it.triangle(face).vertices()).collect(), false)
        }
        TypedShape::HeightField(it) => (terrain_within(it, &pose, region), false),
        TypedShape::Compound(it) => {
            let mut parts = it.bvh().leaves(is_near).map(|part| &it.shapes()[part as usize]);
            return parts.try_for_each(|(place, part)| add(&**part, pose * *place, region, solids));
        }
        _ => return Err(format!("A navmesh cannot be baked from a {:?} collider.", shape.shape_type())),
    };
    for corner in triangles.as_flattened_mut() {
        *corner = pose * *corner;
    }
    triangles.retain(|corners| corners.iter().all(|corner| corner.length() < MAX_COORDINATE));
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

fn terrain_within(terrain: &HeightField, pose: &Pose, region: &Aabb) -> Vec<[Vector; 3]> {
    let mut triangles = Vec::new();
    let bounds = terrain.aabb(pose).loosened(FACET_ERROR);
    let part = Aabb::new(bounds.mins.max(region.mins), bounds.maxs.min(region.maxs)).transform_by(&pose.inverse());
    if part.mins.is_finite() && part.maxs.is_finite() {
        terrain.map_elements_in_local_aabb(&part, &mut |_, face| triangles.push([face.a, face.b, face.c]));
    } else {
        triangles.extend(terrain.triangles().map(|face| [face.a, face.b, face.c]));
    }
    triangles
}

/// How many sides stand for a circle. A multiple of four gives a ball an equator.
fn facets(radius: f32) -> u32 {
    ((PI * (radius / (2.0 * FACET_ERROR)).sqrt()) as u32).clamp(12, 96).next_multiple_of(4)
}
