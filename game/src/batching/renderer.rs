//! One node that draws the batches and the shadows.

use crate::prelude::*;
use fyrox::{
    core::{algebra::Matrix4, math::aabb::AxisAlignedBoundingBox, uuid::Uuid},
    graph::constructor::ConstructorProvider,
    material::MaterialResource,
    renderer::{
        bundle::{RenderContext, SurfaceInstanceData},
        is_shadow_pass,
    },
    scene::{
        base::Base,
        collider::BitMask,
        mesh::{surface::SurfaceResource, Mesh, RenderPath},
        node::{constructor::NodeConstructor, NodeTrait, RdcControlFlow},
    },
};
use std::ops::{Deref, DerefMut};

/// Surfaces that have been joined in the world's space.
#[derive(Clone)]
pub(super) struct Drawing {
    pub data: SurfaceResource,
    pub material: MaterialResource,
    pub bounds: AxisAlignedBoundingBox,
    /// It is drawn in the shadow passes alone, or else in all but those.
    pub is_shadow: bool,
}

/// A mesh's surfaces, joined in its own space.
pub(super) struct Caster {
    pub mesh: Handle<Node>,
    pub data: SurfaceResource,
}

#[derive(Clone, Reflect, Visit, Default, Debug, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4218")]
#[reflect(derived_type = "Node")]
pub(crate) struct BatchRenderer {
    base: Base,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) batches: Runtime<Vec<Drawing>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) casters: Runtime<Vec<Caster>>,
}

impl Deref for BatchRenderer {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for BatchRenderer {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl ConstructorProvider<Node, Graph> for BatchRenderer {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>()
    }
}

impl Caster {
    /// As the engine would draw the mesh's first surface.
    fn draw(&self, ctx: &mut RenderContext) -> Option<()> {
        let mesh = ctx.graph.try_get_of_type::<Mesh>(self.mesh).ok()?;
        let first = mesh.surfaces().first().filter(|_| mesh.should_be_rendered(ctx.frustum, ctx.render_mask))?;
        let pose = |bone: &Handle<Node>| {
            let bone = ctx.graph.try_get_node(*bone);
            bone.map_or(Matrix4::identity(), |bone| bone.global_transform() * bone.inv_bind_pose_transform())
        };
        let instance = SurfaceInstanceData {
            world_transform: if first.bones().is_empty() { mesh.global_transform() } else { Matrix4::identity() },
            bone_matrices: first.bones().iter().map(pose).collect(),
            node_handle: self.mesh,
            ..Default::default()
        };
        ctx.storage.push(&self.data, first.material(), RenderPath::Deferred, 0, instance);
        Some(())
    }
}

impl NodeTrait for BatchRenderer {
    fn local_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.local_bounding_box()
    }

    fn world_bounding_box(&self) -> AxisAlignedBoundingBox {
        self.base.world_bounding_box()
    }

    fn id(&self) -> Uuid {
        Self::type_uuid()
    }

    fn collect_render_data(&self, ctx: &mut RenderContext) -> RdcControlFlow {
        let is_shadow = is_shadow_pass(ctx.render_pass_name);
        for it in self.batches.iter().filter(|it| it.is_shadow == is_shadow && ctx.render_mask != BitMask::none()) {
            if ctx.frustum.is_none_or(|frustum| frustum.is_intersects_aabb(&it.bounds)) {
                let instance = SurfaceInstanceData { node_handle: self.handle(), ..Default::default() };
                let order = ctx.calculate_sorting_index(it.bounds.center());
                ctx.storage.push(&it.data, &it.material, RenderPath::Deferred, order, instance);
            }
        }
        for caster in self.casters.iter().filter(|_| is_shadow) {
            caster.draw(ctx);
        }
        RdcControlFlow::Continue
    }
}
