use crate::{
    collision::{Collision, QueryFilter},
    prelude::*,
    support::nodes::carrying_velocity,
};

/// How far below a place its floor may be, in metres.
const DEEPEST_FLOOR: f32 = 50.0;

/// A place and a direction that are fixed to a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
pub struct Anchor {
    node: Handle<Node>,
    point: Vec3,
    normal: Vec3,
    /// Where the place was in the world when it was last looked at.
    last: Vec3,
}

impl Anchor {
    /// The place and the direction are given in the world.
    pub fn new(graph: &Graph, node: Handle<Node>, place: Vec3, direction: Vec3) -> Self {
        let undo = graph.world_rotation(node).inverse();
        Self { node, point: undo * (place - graph.world_position(node)), normal: undo * direction, last: place }
    }

    /// The node that it is fixed to.
    pub fn node(&self) -> Handle<Node> {
        self.node
    }

    /// Where the place was in the world when it was made or last followed.
    pub fn place(&self) -> Vec3 {
        self.last
    }

    /// The direction in the world.
    pub fn direction(&self, graph: &Graph) -> Vec3 {
        graph.world_rotation(self.node) * self.normal
    }

    /// Catches up with the node, and returns the velocity of the place over the `dt` since the last call.
    /// There is none if the node is gone or disabled, or was teleported.
    pub fn follow(&mut self, graph: &Graph, dt: f32) -> Option<Vec3> {
        graph.try_get_node(self.node).ok().filter(|node| node.is_globally_enabled())?;
        let place = graph.world_position(self.node) + graph.world_rotation(self.node) * self.point;
        carrying_velocity(place - std::mem::replace(&mut self.last, place), dt)
    }
}

impl Tick<'_> {
    /// The first solid under a point that is no character, with its normal as the direction.
    pub fn floor_under(&mut self, point: Vec3, up: Vec3) -> Option<Anchor> {
        let graph = &self.scene.graph;
        let filter = QueryFilter { node: self.node, ..Default::default() };
        let floor = self.store.get_mut::<Collision>().level_ray(graph, filter, point, -up * DEEPEST_FLOOR)?;
        Some(Anchor::new(graph, floor.collider, floor.point, floor.normal))
    }
}
