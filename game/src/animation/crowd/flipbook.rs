//! A model's meshes, posed once for each of some moments of its idle and its forward gaits.

use crate::{
    animation::{gait::Cycle, CharacterAnimator},
    prelude::*,
};
use fyrox::{
    core::algebra::Matrix4,
    scene::mesh::{
        buffer::{VertexAttributeUsage as Usage, VertexBuffer, VertexReadTrait, VertexViewRef},
        surface::{Surface, SurfaceData, SurfaceResource},
        vertex::StaticVertex,
        Mesh,
    },
};
use std::sync::Arc;

/// The pages of one cycle.
const PAGES: usize = 16;

/// One mesh for each of the model's surfaces, in the space of its visual.
pub(super) type Page = Arc<[SurfaceResource]>;

#[derive(Default)]
pub(super) struct Flipbook {
    cycles: Vec<Cycle>,
    pages: Vec<Page>,
}

/// The surfaces that show under a node, each with its mesh.
pub(super) fn surfaces(graph: &Graph, visual: Handle<Node>) -> impl Iterator<Item = (Handle<Node>, &Surface)> {
    let shows = move |node: Handle<Node>| {
        graph.lineage(node).take_while(|(node, _)| *node != visual).all(|(_, node)| node.visibility())
    };
    let meshes = graph
        .traverse_iter(visual)
        .filter_map(move |(handle, node)| Some((handle, node.cast::<Mesh>().filter(|_| shows(handle))?)));
    meshes.flat_map(|(handle, mesh)| mesh.surfaces().iter().map(move |surface| (handle, surface)))
}

fn pose_vertex(vertex: VertexViewRef, bones: &[Matrix4<f32>], rigid: &Matrix4<f32>) -> Option<StaticVertex> {
    let skin = vertex
        .read_4_f32(Usage::BoneWeight)
        .ok()
        .zip(vertex.read_4_u8(Usage::BoneIndices).ok())
        .filter(|_| !bones.is_empty());
    let matrix = skin.map_or(*rigid, |(weights, indices)| {
        (0..4)
            .filter(|slot| weights[*slot] > 0.0)
            .filter_map(|slot| Some(bones.get(usize::from(indices[slot]))? * weights[slot]))
            .sum()
    });
    let (turn, tangent) = (
        |way: Vec3| (matrix * way.push(0.0)).xyz().try_normalize(1e-9).unwrap_or(way),
        vertex.read_4_f32(Usage::Tangent).unwrap_or_default(),
    );
    Some(StaticVertex {
        position: (matrix * vertex.read_3_f32(Usage::Position).ok()?.push(1.0)).xyz(),
        tex_coord: vertex.read_2_f32(Usage::TexCoord0).unwrap_or_default(),
        normal: turn(vertex.read_3_f32(Usage::Normal).unwrap_or_default()),
        tangent: turn(tangent.xyz()).push(tangent.w),
    })
}

fn pose_surface(
    graph: &Graph,
    to_visual: &Matrix4<f32>,
    (mesh, surface): (Handle<Node>, &Surface),
) -> Option<SurfaceResource> {
    let bone = |bone: &Handle<Node>| {
        to_visual
            * graph.world_matrix(*bone)
            * graph.try_get_node(*bone).map_or(Matrix4::identity(), |it| it.inv_bind_pose_transform())
    };
    let (bones, rigid): (Vec<_>, _) =
        (surface.bones().iter().map(bone).collect(), to_visual * graph.world_matrix(mesh));
    let state = surface.data_ref().state();
    let data = state.data_ref()?;
    let vertices: Vec<_> =
        data.vertex_buffer.iter().map(|vertex| pose_vertex(vertex, &bones, &rigid)).collect::<Option<_>>()?;
    Some(SurfaceResource::new_embedded(SurfaceData::new(
        VertexBuffer::new(vertices.len(), vertices).ok()?,
        data.geometry_buffer.clone(),
    )))
}

impl Flipbook {
    pub fn is_whole(&self) -> bool {
        !self.cycles.is_empty() && self.pages.len() == self.cycles.len() * PAGES
    }

    /// Poses a character for the next page, and then puts it back as it was.
    pub fn add_page(&mut self, graph: &mut Graph, character: Handle<Node>, visual: Handle<Node>) -> Option<()> {
        if self.cycles.is_empty() {
            self.cycles = graph.script::<CharacterAnimator>(character)?.cycles();
        }
        let (cycle, share) =
            (self.cycles.get(self.pages.len() / PAGES)?, (self.pages.len() % PAGES) as f32 / PAGES as f32);
        let page = CharacterAnimator::while_posed(graph, character, cycle.clip, share, |graph| {
            let to_visual = graph.world_matrix(visual).try_inverse()?;
            surfaces(graph, visual).map(|surface| pose_surface(graph, &to_visual, surface)).collect::<Option<Page>>()
        });
        self.pages.push(page??);
        Some(())
    }

    /// The page for a speed over the ground. It moves `phase` on by `dt`.
    pub fn turn(&self, speed: f32, phase: &mut f32, dt: f32) -> Option<Page> {
        // Any real speed walks, however much slower than the slowest gait.
        let miss = |cycle: &Cycle| {
            if (cycle.travel > 0.0) == (speed > 0.2) {
                (cycle.travel / cycle.seconds - speed).abs()
            } else {
                f32::MAX
            }
        };
        let (index, cycle) = self.cycles.iter().enumerate().min_by(|a, b| miss(a.1).total_cmp(&miss(b.1)))?;
        *phase = (*phase + dt * if cycle.travel > 0.0 { speed / cycle.travel } else { 1.0 / cycle.seconds }).fract();
        self.pages.get(index * PAGES + (*phase * PAGES as f32) as usize % PAGES).cloned()
    }
}
