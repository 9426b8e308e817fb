//! Making and placing the nodes of an imported prefab.

use fyrox::{
    core::{
        algebra::{Isometry3, Vector3},
        color::Color,
        pool::Handle,
        uuid::Uuid,
    },
    fxhash::hash64,
    graph::SceneGraph,
    scene::{
        base::{BaseBuilder, SceneNodeId},
        graph::Graph,
        light::{
            directional::DirectionalLightBuilder, point::PointLightBuilder, spot::SpotLightBuilder, BaseLightBuilder,
        },
        node::Node,
        Scene,
    },
};
use surefoot_rigging::{Light, LightKind};

/// The name of the node that the player hangs from.
pub const START: &str = "Player start";
/// Those of all that a level is given.
pub const FURNITURE: [&str; 3] = [START, "Kill volume", "Sun"];
/// The name of the child that holds what a moving body draws.
pub const VISUAL: &str = "Visual";

pub struct Built {
    pub scene: Scene,
    /// Where the file puts the player.
    pub start: Option<Isometry3<f32>>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
}

/// A node's id follows from its names, so that a saved game finds it after any import.
pub fn base(owner: &str, name: &str) -> BaseBuilder {
    let id = Uuid::from_u64_pair(hash64(owner), hash64(name));
    BaseBuilder::new().with_name(name).with_instance_id(SceneNodeId(id))
}

/// A node, with its pose and scale in the world.
#[derive(Clone, Copy)]
pub struct Frame {
    pub node: Handle<Node>,
    pub pose: Isometry3<f32>,
    pub scale: Vector3<f32>,
}

impl Frame {
    pub fn root(graph: &Graph) -> Self {
        Self { node: graph.get_root(), pose: Isometry3::identity(), scale: Vector3::repeat(1.0) }
    }

    /// Puts a node under this one, at a pose and a scale in the world.
    pub fn adopt(self, graph: &mut Graph, node: Handle<Node>, pose: Isometry3<f32>, scale: Vector3<f32>) -> Self {
        let (local, transform) = (self.pose.inverse() * pose, graph[node].local_transform_mut());
        let own_scale = scale.component_div(&self.scale).component_mul(transform.scale());
        transform.set_position(local.translation.vector.component_div(&self.scale)).set_rotation(local.rotation);
        if own_scale != **transform.scale() {
            transform.set_scale(own_scale);
        }
        graph.link_nodes(node, self.node);
        Self { node, pose, scale }
    }

    pub fn add(self, graph: &mut Graph, node: Node, pose: Isometry3<f32>) -> Self {
        let node = graph.add_node(node);
        self.adopt(graph, node, pose, Vector3::repeat(1.0))
    }
}

pub fn light(base: BaseBuilder, light: &Light) -> Node {
    let [red, green, blue] = light.color.map(|part| (part.clamp(0.0, 1.0).powf(1.0 / 2.2) * 255.0).round() as u8);
    // Each lamp's shadows would draw the level six times more.
    let base = BaseLightBuilder::new(base.with_cast_shadows(matches!(light.kind, LightKind::Sun)));
    let base = base
        .with_color(Color::opaque(red, green, blue))
        .with_intensity(2.0 * light.intensity)
        .with_scatter_enabled(false);
    match light.kind {
        LightKind::Sun => DirectionalLightBuilder::new(base).build_node(),
        LightKind::Point => PointLightBuilder::new(base).with_radius(light.range).build_node(),
        LightKind::Spot { inner, outer } => {
            let spot = SpotLightBuilder::new(base).with_distance(light.range).with_hotspot_cone_angle(inner);
            spot.with_falloff_angle_delta(outer - inner).build_node()
        }
    }
}
