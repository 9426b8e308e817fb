use super::volume::Region;
use crate::{collision::Collision, prelude::*};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};

/// The scene's ladders, water and gravity volumes, as they lie in this tick. `tick.store.get` gives it, from the
/// `Movement` stage on, if the scene has any.
#[derive(Clone, Default)]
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

/// The engine has one gravity, so a dynamic body in a volume gets a force that makes up the difference.
fn pull_loose_bodies(tick: &mut Tick) {
    let Some(volumes) = tick.store.get::<Volumes>().filter(|it| !it.gravities.is_empty()) else { return };
    let graph = &mut tick.scene.graph;
    let bodies = graph.linear_iter().filter(|node| node.is_rigid_body()).filter_map(|node| node.cast::<RigidBody>());
    let pulls: Vec<_> = bodies
        .filter(|body| body.body_type() == RigidBodyType::Dynamic && body.is_globally_enabled())
        .map(|body| (body.handle(), volumes.pull_at(graph, body.global_position()) - *graph.physics.gravity))
        .filter(|(_, pull)| *pull != Vec3::zeros())
        .collect();
    for (node, pull) in pulls {
        let mass = tick.store.get_mut::<Collision>().mass(graph, node);
        let body = &mut graph[node.to_variant::<RigidBody>()];
        let force = pull * mass * body.gravity_scale();
        body.apply_force(force * (tick.dt / tick.physics_dt));
    }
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
