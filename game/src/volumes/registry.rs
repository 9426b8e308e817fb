use super::{gravity::pull_loose_bodies, volume::Region};
use crate::prelude::*;

/// The scene's ladders, water and gravity volumes, as they lie in this tick. `tick.store.get` gives it, from the
/// `Movement` stage on, if the scene has any.
#[derive(Default)]
pub struct Volumes {
    pub(super) ladders: Vec<Region>,
    pub(super) waters: Vec<Region>,
    /// Each with whether it pulls toward its middle.
    pub(super) gravities: Vec<(Region, bool)>,
}

impl SceneState for Volumes {
    const SYSTEMS: &'static [System] = &[
        (Stage::Prepare, |tick| {
            let volumes = tick.store.get_mut::<Self>();
            volumes.ladders.clear();
            volumes.waters.clear();
            volumes.gravities.clear();
        }),
        (Stage::World, pull_loose_bodies),
    ];
}

/// How something lies in water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Immersion {
    /// From its lowest point up to the surface, in metres.
    pub depth: f32,
    /// The node with the `Water` script.
    pub water: Handle<Node>,
}

impl Volumes {
    /// Each one's node has the `Ladder` script.
    pub fn ladders(&self) -> &[Region] {
        &self.ladders
    }

    /// The water round something that stands on `point` and is `height` tall. Volumes that touch are one.
    pub fn water_at(&self, point: Vec3, up: Vec3, height: f32) -> Option<Immersion> {
        let spans = || self.waters.iter().filter_map(|water| Some((water.span(point, up)?, water.node)));
        let above = |depth: f32, reach: f32| spans().find(|((enters, leaves), _)| *enters <= reach && *leaves > depth);
        let ((_, mut depth), water) = above(0.0, height / 2.0)?;
        while let Some(((_, leaves), _)) = above(depth, depth) {
            depth = leaves;
        }
        Some(Immersion { depth, water })
    }

    /// Of several gravity volumes at a point, the smallest counts.
    fn gravity_at(&self, point: Vec3) -> Option<&(Region, bool)> {
        let holds = |(region, is_ball): &&(Region, bool)| match is_ball {
            true => point.metric_distance(&region.center) <= region.half_size.max(),
            false => region.contains(point),
        };
        let size = |(region, _): &(Region, bool)| region.half_size.product();
        self.gravities.iter().filter(holds).min_by(|a, b| size(a).total_cmp(&size(b)))
    }

    /// Which way is up at a point that is in a gravity volume.
    pub fn up_at(&self, point: Vec3) -> Option<Vec3> {
        let (region, is_ball) = self.gravity_at(point)?;
        let outward = is_ball.then(|| (point - region.center).try_normalize(1e-3)).flatten();
        Some(outward.unwrap_or(region.rotation * Vec3::y()))
    }

    /// The acceleration of a dynamic body at a point.
    pub(crate) fn pull_at(&self, graph: &Graph, point: Vec3) -> Vec3 {
        self.up_at(point).map_or(*graph.physics.gravity, |up| -up * graph.physics.gravity.norm())
    }

    /// Whether gravity at a point pulls toward a middle, as on a planet.
    pub(crate) fn is_round_at(&self, point: Vec3) -> bool {
        self.gravity_at(point).is_some_and(|(_, is_ball)| *is_ball)
    }
}
