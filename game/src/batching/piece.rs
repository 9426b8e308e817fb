//! The meshes that can be merged.

use crate::{character::CharacterBody, prelude::*, support::nodes::is_left_out_of_saves};
use fyrox::{
    core::{algebra::Matrix4, ImmutableString},
    fxhash::FxHashSet,
    material::{
        shader::{ShaderResource, ShaderResourceExtension},
        MaterialResource, MaterialResourceBinding,
    },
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
use std::sync::LazyLock;

/// A mesh with more triangles than this is worth its own draw calls.
const MAX_TRIANGLES: usize = 8_000;

/// Another shader may draw by a vertex's place in its own mesh.
static KNOWN_SHADERS: LazyLock<[u64; 3]> = LazyLock::new(|| {
    [ShaderResource::standard(), ShaderResource::standard_twosides(), GLTF_SHADER.resource()].map(|it| it.key())
});

/// A mesh, as it was when it was merged.
pub(super) struct Piece {
    pub node: Handle<Node>,
    pub transform: Matrix4<f32>,
    pub casts_shadows: bool,
    pub parts: Vec<Part>,
}

/// One of its surfaces.
#[derive(Clone, PartialEq)]
pub(super) struct Part {
    pub data: SurfaceResource,
    pub material: MaterialResource,
    pub shader: u64,
    /// Whether it has no texture that could make holes in its shadow.
    pub is_solid: bool,
    /// What tells one kind of vertex from another.
    pub layout: u64,
    pub triangles: usize,
    /// How often its vertices and its triangles have been changed.
    pub edits: [u64; 2],
}

impl Part {
    pub fn of(surface: &Surface) -> Option<Self> {
        let (data, material) = (surface.data_ref().state(), surface.material().state());
        let data = data.data_ref().filter(|data| data.blend_shapes_container.is_none())?;
        let material = material.data_ref().filter(|material| KNOWN_SHADERS.contains(&material.shader().key()))?;
        let is_texture = |(name, binding): (&ImmutableString, &MaterialResourceBinding)| {
            name.as_str() == "diffuseTexture" && binding.as_texture().is_some()
        };
        Some(Self {
            data: surface.data(),
            material: surface.material().clone(),
            shader: material.shader().key(),
            is_solid: !material.bindings().iter().any(is_texture),
            layout: data.vertex_buffer.layout_hash(),
            triangles: data.geometry_buffer.len(),
            edits: [data.vertex_buffer.modifications_count(), data.geometry_buffer.modifications_count()],
        })
    }
}

fn is_plainly_drawn(mesh: &Mesh) -> bool {
    mesh.global_visibility()
        && mesh.is_globally_enabled()
        && *mesh.render_mask != BitMask::none()
        && mesh.render_path() == RenderPath::Deferred
        && mesh.batching_mode() == BatchingMode::None
}

/// Those that the engine draws in its plain way. Nothing is taken from under a node that `enters` refuses.
pub(super) fn drawn_meshes(graph: &Graph, enters: impl Fn(&Node) -> bool) -> Vec<(Handle<Node>, &Mesh)> {
    let levels = graph.linear_iter().filter_map(|node| node.lod_group()).flat_map(|group| &group.levels);
    let by_distance: FxHashSet<_> = levels.flat_map(|level| level.objects.iter().copied()).collect();
    let (mut meshes, mut waiting) = (Vec::new(), vec![graph.get_root()]);
    while let Some(handle) = waiting.pop() {
        let (node, mesh) = (&graph[handle], graph[handle].cast::<Mesh>());
        let is_merged_by_engine = mesh.is_some_and(|mesh| mesh.batching_mode() == BatchingMode::Static);
        if enters(node) && !is_merged_by_engine && !by_distance.contains(&handle) {
            meshes.extend(mesh.filter(|mesh| is_plainly_drawn(mesh)).map(|mesh| (handle, mesh)));
            waiting.extend(node.children());
        }
    }
    meshes
}

fn is_scenery(mesh: &Mesh) -> bool {
    *mesh.render_mask == BitMask::all() && mesh.surfaces().iter().all(|surface| surface.bones().is_empty())
}

impl Piece {
    fn of(node: Handle<Node>, mesh: &Mesh) -> Option<Self> {
        let parts: Vec<_> = mesh.surfaces().iter().map(Part::of).collect::<Option<_>>()?;
        let is_small = parts.iter().map(|part| part.triangles).sum::<usize>() <= MAX_TRIANGLES;
        let (transform, casts_shadows) = (mesh.global_transform(), mesh.cast_shadows());
        (is_small && is_scenery(mesh)).then_some(Self { node, transform, casts_shadows, parts })
    }

    pub fn is_unchanged(&self, graph: &Graph) -> bool {
        graph.try_get_of_type::<Mesh>(self.node).is_ok_and(|mesh| {
            mesh.global_transform() == self.transform
                && mesh.cast_shadows() == self.casts_shadows
                && is_plainly_drawn(mesh)
                && is_scenery(mesh)
                && mesh.surfaces().len() == self.parts.len()
                && mesh.surfaces().iter().zip(&self.parts).all(|(now, was)| Part::of(now).as_ref() == Some(was))
        })
    }
}

/// What is made to move is passed over, with all under it.
pub(super) fn still_pieces(graph: &Graph) -> Vec<Piece> {
    let stays = |node: &Node| {
        node.cast::<RigidBody>().is_none_or(|body| body.body_type() == RigidBodyType::Static)
            && !node.has_script::<CharacterBody>()
            && !is_left_out_of_saves(node)
    };
    drawn_meshes(graph, stays).into_iter().filter_map(|(node, mesh)| Piece::of(node, mesh)).collect()
}
