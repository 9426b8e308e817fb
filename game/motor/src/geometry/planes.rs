//! Solves all contact planes together, so that sliding off one never pushes into another.

use parry3d::glamx::Vec3A;

/// The share of a vector's length by which it may break a plane: the noise in a normal.
const TOLERANCE: f32 = 1e-4;
/// Below this squared sine two directions are parallel.
const PARALLEL: f32 = 1e-8;
/// A limit whose direction is shorter than this is noise, and limits nothing.
const NEGLIGIBLE: f32 = 1e-3;

/// The vectors `v` with `normal.dot(v) >= min_dot`.
#[derive(Clone, Copy)]
struct Plane {
    normal: Vec3A,
    min_dot: f32,
}

impl Plane {
    fn shortfall(&self, vector: Vec3A) -> f32 {
        self.min_dot - self.normal.dot(vector)
    }
}

#[derive(Default)]
pub struct Planes(Vec<Plane>);

impl Planes {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Forbids going against `direction`, which may have any length.
    pub fn block(&mut self, direction: Vec3A) {
        self.require(direction, 0.0);
    }

    /// Allows only the vectors `v` with `direction.dot(v) >= min_dot`.
    pub fn require(&mut self, direction: Vec3A, min_dot: f32) {
        let length = direction.length();
        if length > NEGLIGIBLE {
            self.0.push(Plane { normal: direction / length, min_dot: min_dot / length });
        }
    }

    /// What is left of `wish` once every blocked direction is taken out.
    pub fn slide(&self, wish: Vec3A) -> Vec3A {
        self.nearest(wish).unwrap_or(Vec3A::ZERO)
    }

    /// The allowed vector that is nearest to `wish`, if any is allowed.
    ///
    /// When the best answer so far breaks the next plane, the new best lies on that plane. The same
    /// holds within the plane, and then along a crease, so the answer is exact.
    pub fn nearest(&self, wish: Vec3A) -> Option<Vec3A> {
        let planes = &self.0[..];
        let scale = planes.iter().fold(wish.length(), |scale, it| scale.max(it.min_dot));
        let breaks = |plane: &Plane, vector| plane.shortfall(vector) > TOLERANCE * scale;
        let mut best = wish;
        for (i, first) in planes.iter().enumerate() {
            if !breaks(first, best) {
                continue;
            }
            let on_plane = wish + first.normal * first.shortfall(wish);
            best = on_plane;
            for (j, second) in planes[..i].iter().enumerate() {
                if !breaks(second, best) {
                    continue;
                }
                let crease = first.normal.cross(second.normal);
                let sine_squared = crease.length_squared();
                if sine_squared < PARALLEL {
                    return None;
                }
                let inward = crease.cross(first.normal) / sine_squared;
                best = on_plane + inward * second.shortfall(on_plane);
                for (k, third) in planes[..j].iter().enumerate() {
                    if !breaks(third, best) {
                        continue;
                    }
                    let rate = third.normal.dot(crease);
                    if rate * rate < PARALLEL * sine_squared {
                        return None;
                    }
                    best += crease * (third.shortfall(best) / rate);
                    if planes[..k].iter().any(|plane| breaks(plane, best)) {
                        return None;
                    }
                }
            }
        }
        Some(best)
    }
}
