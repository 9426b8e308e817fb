//! Cuts triangles along a grid, and finds in each square the heights at which a player can stand.

use glam::{Vec2, Vec3, Vec3Swizzles};

pub const HEADROOM: f32 = 2.0;
pub const MAX_SLOPE_DEGREES: f32 = 40.0;
/// In metres, as are the others.
pub const MAX_STEP: f32 = 0.35;
const TOUCHING: f32 = 0.01;
/// A face whose normal rises less than this is a wall.
const UPRIGHT: f32 = 0.01;

/// A solid triangle in the world.
#[derive(Clone, Copy)]
pub struct Face {
    pub corners: [Vec3; 3],
    /// Whether a player may start on it, if it is level enough.
    pub is_ground: bool,
    /// The lowest point of its solid.
    pub bottom: f32,
}

#[derive(Clone, Copy)]
pub struct Grid {
    /// Of a square.
    pub side: f32,
    /// The least and the greatest X and Z that are looked at.
    pub window: [Vec2; 2],
}

/// What one face has in one square.
struct Fragment {
    square: [i32; 2],
    low: f32,
    high: f32,
    is_walkable: bool,
    /// Down to where the space beneath it is inside its solid.
    inside_to: f32,
}

/// A place to stand in a square.
pub struct Floor {
    pub square: [i32; 2],
    pub height: f32,
    /// Whether it is open to the sky and has another floor beneath it.
    pub is_roof: bool,
    /// Whether it has another floor beneath it.
    pub is_upstairs: bool,
}

/// Puts in `kept` what a convex polygon has between two planes across an axis.
fn clip(polygon: &[Vec3], axis: usize, [from, to]: [f32; 2], kept: &mut Vec<Vec3>) {
    kept.clear();
    for (at, &a) in polygon.iter().enumerate() {
        let b = polygon[(at + 1) % polygon.len()];
        if from <= a[axis] && a[axis] <= to {
            kept.push(a);
        }
        for plane in if a[axis] < b[axis] { [from, to] } else { [to, from] } {
            if (a[axis] < plane && plane < b[axis]) || (b[axis] < plane && plane < a[axis]) {
                kept.push(a + (b - a) * ((plane - a[axis]) / (b[axis] - a[axis])));
            }
        }
    }
}

fn extent(points: &[Vec3], axis: usize) -> [f32; 2] {
    points.iter().fold([f32::INFINITY, f32::NEG_INFINITY], |[low, high], it| [low.min(it[axis]), high.max(it[axis])])
}

impl Grid {
    /// Squares are centred on multiples of their side, so that walls at round numbers fall inside them.
    pub fn middle(&self, square: [i32; 2]) -> Vec2 {
        Vec2::from(square.map(|number| number as f32)) * self.side
    }

    /// The rows along X (0) or Z (2) that a polygon is in, each with where it starts and ends.
    fn rows(self, polygon: &[Vec3], axis: usize) -> impl Iterator<Item = (i32, [f32; 2])> {
        let [low, high] = extent(polygon, axis);
        let row = |place: f32| (place / self.side + 0.5).floor() as i32;
        let rows = row(low.max(self.window[0][axis / 2]))..=row(high.min(self.window[1][axis / 2]));
        rows.map(move |row| (row, [(row as f32 - 0.5) * self.side, (row as f32 + 0.5) * self.side]))
    }

    fn fragments(self, faces: &[Face]) -> Vec<Fragment> {
        let (mut fragments, mut strip, mut patch) = (Vec::new(), Vec::new(), Vec::new());
        let min_rise = MAX_SLOPE_DEGREES.to_radians().cos();
        for &Face { corners: corners @ [a, b, c], is_ground, bottom } in faces {
            if a.max(b).max(c).xz().cmplt(self.window[0]).any() || a.min(b).min(c).xz().cmpgt(self.window[1]).any() {
                continue;
            }
            let rise = (b - a).cross(c - a).normalize_or_zero().y;
            let (is_walkable, inside_to) =
                (is_ground && rise > min_rise, if rise > UPRIGHT { bottom } else { f32::MAX });
            for (x, planes) in self.rows(&corners, 0) {
                clip(&corners, 0, planes, &mut strip);
                for (z, planes) in self.rows(&strip, 2) {
                    clip(&strip, 2, planes, &mut patch);
                    let [low, high] = extent(&patch, 1);
                    if low <= high {
                        fragments.push(Fragment { square: [x, z], low, high, is_walkable, inside_to });
                    }
                }
            }
        }
        fragments
    }

    /// In order of square, and then of height.
    pub fn floors(self, faces: &[Face]) -> Vec<Floor> {
        let (mut fragments, mut floors) = (self.fragments(faces), Vec::<Floor>::new());
        // Where two sides of a sheet are at one height, the one that faces down comes first.
        fragments.sort_unstable_by(|a, b| {
            a.square
                .cmp(&b.square)
                .then_with(|| a.low.total_cmp(&b.low))
                .then_with(|| b.inside_to.total_cmp(&a.inside_to))
        });
        for column in fragments.chunk_by(|a, b| a.square == b.square) {
            let (mut top, mut walkable_top, below) = (f32::MIN, f32::NEG_INFINITY, floors.len());
            for (at, fragment) in column.iter().enumerate() {
                top = top.max(fragment.high);
                if fragment.is_walkable {
                    walkable_top = walkable_top.max(fragment.high);
                }
                // The first thing overhead faces up if this is inside it, or else is a sheet that is all overhead.
                let (above, head) = (column.get(at + 1), top + HEADROOM - TOUCHING);
                if walkable_top >= top - TOUCHING && above.is_none_or(|above| above.low.min(above.inside_to) >= head) {
                    let is_upstairs = floors.len() > below;
                    let is_roof = is_upstairs && above.is_none();
                    floors.push(Floor { square: fragment.square, height: top, is_roof, is_upstairs });
                }
            }
        }
        floors
    }
}
