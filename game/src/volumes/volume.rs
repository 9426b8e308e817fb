use crate::prelude::*;

/// Boxes that meet within this many metres are joined.
const SEAM: f32 = 0.01;

/// A box that moves, turns and scales with its node. It needs no collider.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct Volume {
    /// Its width, height and depth, in metres, before the node's scale.
    #[reflect(min_value = 0.01, max_value = 10000.0, step = 0.1)]
    pub size: Setting<Vec3>,
    /// From the node's origin to its middle, in metres.
    #[reflect(min_value = -10000.0, max_value = 10000.0, step = 0.1)]
    pub center: Setting<Vec3>,
}

impl Default for Volume {
    fn default() -> Self {
        Self::new(Vec3::repeat(1.0), Vec3::zeros())
    }
}

impl Volume {
    pub fn new(size: Vec3, center: Vec3) -> Self {
        Self { size: size.into(), center: center.into() }
    }

    /// Where it is on a node.
    pub fn region(&self, graph: &Graph, node: Handle<Node>) -> Region {
        let matrix = graph.world_matrix(node);
        Region {
            node,
            center: (matrix * self.center.push(1.0)).xyz(),
            rotation: graph.world_rotation(node),
            half_size: Vec3::from_fn(|axis, _| self.size[axis] / 2.0 * matrix.column(axis).norm()),
        }
    }
}

/// A [`Volume`] as it lies in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    pub node: Handle<Node>,
    pub center: Vec3,
    pub rotation: Quat,
    pub half_size: Vec3,
}

impl Region {
    /// A quick test that is true of every point within `reach` of the box, and of some others.
    pub fn is_near(&self, point: Vec3, reach: f32) -> bool {
        (point - self.center).norm_squared() <= (self.half_size.sum() + reach).powi(2)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        ((self.rotation.inverse() * (point - self.center)).abs() - self.half_size).max() <= SEAM
    }

    /// From a point to the nearest place on the line up the middle of the box.
    pub(crate) fn way_to_axis(&self, point: Vec3) -> Vec3 {
        let axis = self.rotation * Vec3::y();
        self.center + axis * (point - self.center).dot(&axis).clamp(-self.half_size.y, self.half_size.y) - point
    }

    /// How far along a unit direction from a point a line enters the box and leaves it.
    pub(super) fn span(&self, point: Vec3, direction: Vec3) -> Option<(f32, f32)> {
        let (from, way) = (self.rotation.inverse() * (point - self.center), self.rotation.inverse() * direction);
        let (mut enters, mut leaves) = (f32::MIN, f32::MAX);
        for axis in 0..3 {
            let half = self.half_size[axis] + SEAM * (1.0 - way[axis].abs());
            let [a, b] = [-half, half].map(|side| (side - from[axis]) / way[axis]);
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        (enters < leaves).then_some((enters - SEAM, leaves))
    }
}
