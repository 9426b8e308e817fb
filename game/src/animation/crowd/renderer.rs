//! One node that draws every character whose model is out of the graph.

use super::flipbook::Page;
use crate::prelude::*;
use fyrox::{
    core::{math::aabb::AxisAlignedBoundingBox, uuid::Uuid},
    fxhash::FxHashMap,
    graph::constructor::ConstructorProvider,
    material::MaterialResource,
    renderer::bundle::{RenderContext, SurfaceInstanceData},
    scene::{
        base::Base,
        mesh::RenderPath,
        node::{constructor::NodeConstructor, NodeTrait, RdcControlFlow},
    },
};
use std::ops::{Deref, DerefMut};

pub(super) struct Figure {
    pub page: Page,
    /// One for each of the page's surfaces.
    pub materials: Vec<MaterialResource>,
    pub height: f32,
}

#[derive(Clone, Reflect, Visit, Default, Debug, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4217")]
#[reflect(derived_type = "Node")]
pub(crate) struct CrowdRenderer {
    base: Base,
    /// By the visual that each stands on.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) figures: Runtime<FxHashMap<Handle<Node>, Figure>>,
}

impl Deref for CrowdRenderer {
    type Target = Base;

    fn deref(&self) -> &Base {
        &self.base
    }
}

impl DerefMut for CrowdRenderer {
    fn deref_mut(&mut self) -> &mut Base {
        &mut self.base
    }
}

impl ConstructorProvider<Node, Graph> for CrowdRenderer {
    fn constructor() -> NodeConstructor {
        NodeConstructor::new::<Self>()
    }
}

impl NodeTrait for CrowdRenderer {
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
        for (&visual, Figure { page, materials, height }) in self.figures.iter() {
            let Ok(node) = ctx.graph.try_get_node(visual) else { continue };
            let middle = node.global_position() + node.up_vector() * *height / 2.0;
            if node.global_visibility()
                && ctx.frustum.is_none_or(|frustum| frustum.is_intersects_sphere(middle, *height))
            {
                for (surface, material) in page.iter().zip(materials) {
                    let instance = SurfaceInstanceData {
                        world_transform: node.global_transform(),
                        node_handle: visual,
                        ..Default::default()
                    };
                    ctx.storage.push(surface, material, RenderPath::Deferred, 0, instance);
                }
            }
        }
        RdcControlFlow::Continue
    }
}
