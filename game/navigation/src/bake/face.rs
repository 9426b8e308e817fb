//! Exact measures between a triangle and an upright capsule.

use parry3d::glamx::{Vec3A, Vec3Swizzles};
use parry3d::math::Vector;

pub struct Face {
    corners: [Vec3A; 3],
    /// Of unit length and never downward, or zero if the triangle has no area.
    pub normal: Vec3A,
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Face {
    pub fn new(corners: &[Vector; 3]) -> Self {
        let [a, b, c] = corners.map(Vec3A::from);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let (corners, normal) = if normal.y < 0.0 { ([a, c, b], -normal) } else { ([a, b, c], normal) };
        Self { corners, normal, min: a.min(b).min(c), max: a.max(b).max(c) }
    }

    /// Whether the box between two corners may reach it.
    pub fn may_touch(&self, min: Vec3A, max: Vec3A) -> bool {
        let (middle, half) = ((min + max) / 2.0, (max - min) / 2.0);
        (self.min.cmple(max) & self.max.cmpge(min)).all()
            && self.normal.dot(middle - self.corners[0]).abs() <= self.normal.abs().dot(half)
    }

    /// The height of its plane over or under a point.
    pub fn height_at(&self, point: Vec3A) -> f32 {
        point.y - self.normal.dot(point - self.corners[0]) / self.normal.y
    }

    /// Whether it lies straight under or over a point.
    pub fn covers(&self, point: Vec3A) -> bool {
        self.normal.y > 0.0 && self.is_over(point.with_y(self.height_at(point)))
    }

    /// Where a ball that is lowered through `point` comes to rest on it: the heights of its centre and of the contact.
    pub fn catch_ball(&self, point: Vec3A, radius: f32) -> Option<(f32, f32)> {
        if self.normal.y > 0.01 {
            let centre = point.with_y(self.height_at(point) + radius / self.normal.y);
            let contact = centre - self.normal * radius;
            if self.is_over(contact) {
                return Some((centre.y, contact.y));
            }
        }
        let on_edge = |(start, span): (Vec3A, Vec3A)| {
            let (offset, run) = ((point - start).xz(), span.xz().length());
            let along = span.xz().try_normalize()?;
            let squared = radius * radius - along.perp_dot(offset).powi(2);
            if squared < 0.0 {
                return None;
            }
            // The ball touches a rising edge uphill of its centre.
            let uphill = squared.sqrt() * span.y / span.length();
            let contact = start + span * ((along.dot(offset) + uphill) / run).clamp(0.0, 1.0);
            let squared = radius * radius - (contact - point).xz().length_squared();
            (squared >= 0.0).then(|| (contact.y + squared.sqrt(), contact.y))
        };
        self.edges().into_iter().filter_map(on_edge).max_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The shortest vector from it to the upright segment that rises `length` from `base`.
    pub fn offset_to_axis(&self, base: Vec3A, length: f32) -> Vec3A {
        let crossing = if self.normal.y > 0.0 { self.height_at(base) } else { base.y };
        let nearest = base.with_y(crossing.max(base.y).min(base.y + length));
        if self.is_over(nearest) {
            return self.normal * self.normal.dot(nearest - self.corners[0]);
        }
        let from_edge = |(start, span): (Vec3A, Vec3A)| {
            let offset = base - start;
            let part = |along: f32, squared: f32| (along / squared.max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            let level = part(offset.xz().dot(span.xz()), span.xz().length_squared());
            let on_axis = offset + Vec3A::Y * (span.y * level - offset.y).clamp(0.0, length);
            on_axis - span * part(on_axis.dot(span), span.length_squared())
        };
        let [a, b, c] = self.edges().map(from_edge);
        let shorter = |a: Vec3A, b: Vec3A| if a.length_squared() < b.length_squared() { a } else { b };
        shorter(shorter(a, b), c)
    }

    /// Whether a point is on the triangle when seen along its normal.
    fn is_over(&self, point: Vec3A) -> bool {
        self.normal != Vec3A::ZERO
            && self.edges().iter().all(|&(start, span)| span.cross(point - start).dot(self.normal) >= 0.0)
    }

    fn edges(&self) -> [(Vec3A, Vec3A); 3] {
        let [a, b, c] = self.corners;
        [(a, b - a), (b, c - b), (c, a - c)]
    }
}
