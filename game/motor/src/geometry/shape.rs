//! A collider's geometry, and how it breaks into convex pieces.

use super::{convex::Convex, hull::Hull, triangle::Triangle, Bounds, Frame};
use parry3d::bounding_volume::Aabb;
use parry3d::glamx::Vec3A;
use parry3d::math::Vector;
use parry3d::shape::{SharedShape, TypedShape};
use std::sync::Arc;

/// A Parry shape, made ready for the motor. Cloning it is cheap.
///
/// Meshes and height fields are two-sided surfaces; the convex shapes are solid. Polylines, voxels
/// and half-spaces are not supported and block nothing.
#[derive(Clone)]
pub struct Shape {
    shape: SharedShape,
    bounds: Bounds,
    prepared: Prepared,
}

#[derive(Clone)]
enum Prepared {
    Nothing,
    Hull(Arc<Hull>),
    Parts(Arc<[Shape]>),
}

impl Shape {
    /// Prepares `shape`. A mesh or a height field is shared, not copied.
    pub fn new(shape: SharedShape) -> Self {
        let prepared = match shape.as_typed_shape() {
            TypedShape::ConvexPolyhedron(hull) => Prepared::Hull(Arc::new(Hull::new(hull))),
            TypedShape::Compound(compound) => {
                let parts = compound.shapes().iter();
                Prepared::Parts(parts.map(|(_, part)| Self::new(part.clone())).collect())
            }
            _ => Prepared::Nothing,
        };
        let Aabb { mins, maxs } = shape.compute_local_aabb();
        Self {
            // A mirrored collider has negative extents.
            bounds: Bounds { min: mins.min(maxs).into(), max: mins.max(maxs).into() },
            shape,
            prepared,
        }
    }

    /// Emits the pieces that reach into `region`, each with its bounds.
    pub(crate) fn pieces(&self, frame: Frame, region: &Bounds, emit: &mut impl FnMut(Bounds, Convex)) {
        let local_region = || {
            let Bounds { min, max } = frame.local_bounds(region);
            Aabb::new(min.into(), max.into())
        };
        let mut emit_triangle = |corners: [Vector; 3]| {
            let [a, b, c] = corners;
            let corners = [frame.place(a), frame.place(b), frame.place(c)];
            let triangle = Triangle { corners };
            let bounds = triangle.bounds();
            if bounds.meets(region) {
                emit(bounds, Convex::Triangle(triangle));
            }
        };
        match (self.shape.as_typed_shape(), &self.prepared) {
            (TypedShape::Triangle(triangle), _) => emit_triangle(*triangle.vertices()),
            (TypedShape::TriMesh(mesh), _) => {
                for index in mesh.bvh().intersect_aabb(&local_region()) {
                    emit_triangle(*mesh.triangle(index).vertices());
                }
            }
            (TypedShape::HeightField(field), _) => {
                field.map_elements_in_local_aabb(&local_region(), &mut |_, triangle| {
                    emit_triangle(*triangle.vertices());
                });
            }
            (TypedShape::Compound(compound), Prepared::Parts(parts)) => {
                for index in compound.bvh().intersect_aabb(&local_region()) {
                    let (pose, _) = &compound.shapes()[index as usize];
                    parts[index as usize].pieces(frame.child(pose), region, emit);
                }
            }
            (typed, _) => {
                let bounds = frame.place_bounds(&self.bounds);
                if bounds.meets(region) {
                    if let Some(convex) = self.whole(typed, frame) {
                        emit(bounds, convex);
                    }
                }
            }
        }
    }

    /// A convex shape as one piece.
    fn whole(&self, typed: TypedShape, frame: Frame) -> Option<Convex> {
        let rod = |a: Vector, b: Vector, radius: f32| Convex::Rod {
            start: frame.place(a),
            span: frame.axes * Vec3A::from(b - a),
            radius: radius.abs(),
        };
        Some(match (typed, &self.prepared) {
            (TypedShape::Cuboid(_), _) => Convex::Cuboid { frame, half: self.bounds.max },
            (TypedShape::Ball(ball), _) => rod(Vector::ZERO, Vector::ZERO, ball.radius),
            (TypedShape::Capsule(it), _) => rod(it.segment.a, it.segment.b, it.radius),
            (TypedShape::Segment(segment), _) => rod(segment.a, segment.b, 0.0),
            (_, Prepared::Hull(hull)) => Convex::Hull { frame, hull: hull.clone() },
            _ => {
                self.shape.as_support_map()?;
                Convex::Other { frame, shape: self.shape.clone() }
            }
        })
    }
}
