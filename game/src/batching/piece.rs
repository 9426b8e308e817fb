//! The meshes that can be merged.

use crate::{character::CharacterBody, prelude::*, support::nodes::is_left_out_of_saves};
use fyrox::{
    core::algebra::Matrix4,
    fxhash::FxHashSet,
    material::{shader::ShaderResource, shader::ShaderResourceExtension, MaterialResource},
    resource::gltf::material::GLTF_SHADER,
    scene::{
        collider::BitMask,
        mesh::{
            surface::{Surface, SurfaceResource},
            BatchingMode, Mesh, RenderPath,
        },
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// A mesh with more triangles than this is worth its own draw calls.
pub(super) const MAX_TRIANGLES: usize = 8_000;

/// A mesh, as it was when it was merged.
pub(super) struct Piece {
    pub node: Handle<Node>,
    pub transform: Matrix4<f32>,
    pub casts_shadows: bool,
    pub surfaces: Vec<Part>,
}

#[derive(PartialEq)]
pub(super) struct Part {
    pub data: SurfaceResource,
    pub material: MaterialResource,
    pub triangles: usize,
    /// How often its vertices and its triangles have been changed.
    edits: [u64; 2],
}

impl Part {
    fn of(surface: &Surface) -> Option<Self> {
        let state = surface.data_ref().state();
        let data =
            state.data_ref().filter(|data| data.blend_shapes_container.is_none() && surface.bones().is_empty())?;
        Some(Self {
            data: surface.data(),
            material: surface.material().clone(),
            triangles: data.geometry_buffer.len(),
            edits: [data.vertex_buffer.modifications_count(), data.geometry_buffer.modifications_count()],
        })
    }

    /// Another shader may draw by a vertex's place in its own mesh.
    fn has_known_shader(&self) -> bool {
        let known = [ShaderResource::standard(), ShaderResource::standard_twosides(), GLTF_SHADER.resource()];
        self.material.state().data_ref().is_some_and(|material| known.contains(material.shader()))
    }
}

fn is_plainly_drawn(mesh: &Mesh) -> bool {
    mesh.global_visibility()
        && mesh.is_globally_enabled()
        && *mesh.render_mask == BitMask::all()
        && mesh.render_path() == RenderPath::Deferred
        && mesh.batching_mode() == BatchingMode::None
}

impl Piece {
    fn of(node: Handle<Node>, mesh: &Mesh) -> Option<Self> {
        let surfaces: Vec<_> = mesh.surfaces().iter().map(Part::of).collect::<Option<_>>()?;
        let is_small = surfaces.iter().map(|part| part.triangles).sum::<usize>() <= MAX_TRIANGLES;
        (is_small && is_plainly_drawn(mesh) && surfaces.iter().all(Part::has_known_shader)).then(|| Self {
            node,
            transform: mesh.global_transform(),
            casts_shadows: mesh.cast_shadows(),
            surfaces,
        })
    }

    pub fn is_unchanged(&self, graph: &Graph) -> bool {
        graph.try_get_of_type::<Mesh>(self.node).is_ok_and(|mesh| {
            mesh.global_transform() == self.transform
                && mesh.cast_shadows() == self.casts_shadows
                && is_plainly_drawn(mesh)
                && mesh.surfaces().len() == self.surfaces.len()
                && mesh.surfaces().iter().zip(&self.surfaces).all(|(now, was)| Part::of(now).as_ref() == Some(was))
        })
    }
}

/// What is made to move is passed over, with all under it.
pub(super) fn find_all(graph: &Graph) -> Vec<Piece> {
    let levels = graph.linear_iter().filter_map(|node| node.lod_group()).flat_map(|group| &group.levels);
    let by_distance: FxHashSet<_> = levels.flat_map(|level| level.objects.iter().copied()).collect();
    let (mut pieces, mut waiting) = (Vec::new(), vec![graph.get_root()]);
    while let Some(handle) = waiting.pop() {
        let (node, mesh) = (&graph[handle], graph[handle].cast::<Mesh>());
        let moves = node.cast::<RigidBody>().is_some_and(|body| body.body_type() != RigidBodyType::Static)
            || node.has_script::<CharacterBody>();
        let is_merged_by_engine = mesh.is_some_and(|mesh| mesh.batching_mode() == BatchingMode::Static);
        if !moves && !is_merged_by_engine && !is_left_out_of_saves(node) && !by_distance.contains(&handle) {
            pieces.extend(mesh.and_then(|mesh| Piece::of(handle, mesh)));
            waiting.extend(node.children());
        }
    }
    pieces
}
