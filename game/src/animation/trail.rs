//! For show: the ribbon that a striking blade leaves in the air.

use crate::{prelude::*, support::nodes::leave_out_of_saves};
use fyrox::{
    core::math::TriangleDefinition,
    resource::model::{ModelResource, ModelResourceExtension},
    scene::mesh::{
        buffer::{TriangleBuffer, VertexBuffer},
        surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
        vertex::StaticVertex,
        Mesh,
    },
};
use std::collections::VecDeque;

/// How many seconds of the blade's path show.
const LENGTH: f32 = 0.13;
const SEGMENTS: u32 = 24;
/// The ribbon begins this share of the way from the grip to the tip.
const INNER_EDGE: f32 = 0.25;

/// Where the blade was, in the space of the node that the model stands on.
#[derive(Clone, Copy)]
struct Sample {
    time: f32,
    grip: Vec3,
    blade: Vec3,
}

impl Sample {
    /// The blade turns between two ticks, where a straight blend would cut the corner.
    fn toward(self, to: Self, time: f32) -> Self {
        let share = ((time - self.time) / (to.time - self.time).max(f32::EPSILON)).clamp(0.0, 1.0);
        let way = self.blade.lerp(&to.blade, share).try_normalize(f32::EPSILON).unwrap_or_default();
        Self { time, grip: self.grip.lerp(&to.grip, share), blade: way * to.blade.norm() }
    }
}

pub(super) struct Trail {
    node: Handle<Node>,
    /// The weapon's own node, and its tip.
    ends: [Handle<Node>; 2],
    surface: SurfaceResource,
    /// Oldest first.
    samples: VecDeque<Sample>,
    clock: f32,
    is_growing: bool,
}

/// U goes from the blade back along its path, and V from the grip to the tip.
fn ribbon() -> Option<SurfaceData> {
    let vertex = |index: u32| {
        StaticVertex::from_pos_uv(Vec3::zeros(), Vec2::new((index / 2) as f32 / SEGMENTS as f32, (index % 2) as f32))
    };
    let vertices: Vec<_> = (0..2 * (SEGMENTS + 1)).map(vertex).collect();
    let triangles = (0..2 * SEGMENTS).map(|first| TriangleDefinition([first, first + 1, first + 2]));
    Some(SurfaceData::new(VertexBuffer::new(vertices.len(), vertices).ok()?, TriangleBuffer::new(triangles.collect())))
}

impl Trail {
    /// None unless the prefab's root is a mesh.
    pub fn new(
        scene: &mut Scene,
        prefab: &ModelResource,
        stand: Handle<Node>,
        ends: [Handle<Node>; 2],
    ) -> Option<Self> {
        let (surface, node) =
            (SurfaceResource::new_embedded(ribbon()?), prefab.is_ok().then(|| prefab.instantiate(scene))?);
        let graph = &mut scene.graph;
        let Some(drawn) = graph[node].cast_mut::<Mesh>().and_then(|mesh| mesh.surfaces_mut().first_mut()) else {
            graph.remove_node(node);
            return None;
        };
        *drawn = SurfaceBuilder::new(surface.clone()).with_material(drawn.material().clone()).build();
        graph.link_nodes(node, stand);
        graph[node].set_frustum_culling(false);
        leave_out_of_saves(&mut graph[node]);
        Some(Self { node, ends, surface, samples: VecDeque::new(), clock: 0.0, is_growing: true })
    }

    fn sample(&self, graph: &Graph, time: f32) -> Option<Sample> {
        let into = graph.world_matrix(self.node).try_inverse().filter(|_| graph.is_valid_handle(self.ends[1]))?;
        let [grip, tip] = self.ends.map(|end| into.transform_point(&graph.world_position(end).into()).coords);
        Some(Sample { time, grip, blade: tip - grip })
    }

    /// Call it once the tick's pose is set. Returns whether any of it still shows; if not, its node is gone.
    pub fn advance(&mut self, graph: &mut Graph, is_striking: bool, dt: f32) -> bool {
        (self.clock, self.is_growing) = (self.clock + dt, self.is_growing && is_striking);
        let sample = self.sample(graph, self.clock).filter(|_| self.is_growing);
        self.samples.extend(sample);
        while self.samples.get(1).is_some_and(|next| next.time < self.clock - dt - LENGTH) {
            self.samples.pop_front();
        }
        let shows = self.samples.back().is_some_and(|last| last.time > self.clock - dt - LENGTH);
        if shows {
            self.draw(graph, 0.0);
        } else if graph.is_valid_handle(self.node) {
            graph.remove_node(self.node);
        }
        shows
    }

    /// Shapes it for a pose that is drawn so many seconds before the last tick's.
    pub fn draw(&self, graph: &Graph, behind: f32) {
        let now = self.clock - behind;
        let head = self.sample(graph, now).filter(|_| self.is_growing);
        let path: Vec<_> = self.samples.iter().copied().filter(|it| it.time < now).chain(head).collect();
        let at = |time: f32| {
            let after = path.partition_point(|it| it.time < time).min(path.len().checked_sub(1)?);
            Some(path[after.saturating_sub(1)].toward(path[after], time))
        };
        let mut surface = self.surface.data_ref();
        let mut buffer = surface.vertex_buffer.modify();
        for vertex in buffer.cast_data_mut::<StaticVertex>().into_iter().flatten() {
            let out = if vertex.tex_coord.y > 0.0 { 1.0 } else { INNER_EDGE };
            vertex.position =
                at(now - LENGTH * vertex.tex_coord.x).map_or(Vec3::zeros(), |it| it.grip + it.blade * out);
        }
    }
}
