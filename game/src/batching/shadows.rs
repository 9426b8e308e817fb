//! A shadow has no colours, so a mesh of several plain materials can cast its own in one draw call.

use super::{
    merging::merge,
    piece::{drawn_meshes, Part},
    renderer::Caster,
};
use crate::prelude::*;
use fyrox::{
    core::algebra::Matrix4,
    fxhash::FxHashMap,
    scene::mesh::{surface::SurfaceResource, Mesh},
};

/// One that has not been needed for so many frames is dropped.
const KEPT_FRAMES: u32 = 600;

struct Silhouette {
    parts: Vec<Part>,
    /// None once its surfaces have been edited, as they may be in every frame.
    data: Option<SurfaceResource>,
    idle_frames: u32,
}

/// By the surfaces that they are made of, which all copies of a model share.
#[derive(Default)]
pub(super) struct Silhouettes(FxHashMap<Vec<u64>, Silhouette>);

/// None unless its surfaces can cast one shadow together.
fn parts_of(mesh: &Mesh) -> Option<Vec<Part>> {
    let [first, _, ..] = mesh.surfaces() else { return None };
    let parts: Vec<_> = mesh.surfaces().iter().map(Part::of).collect::<Option<_>>()?;
    let is_alike = |part: &Part| part.is_solid && (part.shader, part.layout) == (parts[0].shader, parts[0].layout);
    (parts.iter().all(is_alike) && mesh.surfaces().iter().all(|it| it.bones() == first.bones())).then_some(parts)
}

impl Silhouettes {
    fn of(&mut self, mesh: &Mesh) -> Option<SurfaceResource> {
        let parts = parts_of(mesh)?;
        let own = self.0.entry(parts.iter().map(|part| part.data.key()).collect()).or_insert_with(|| {
            let data = merge(parts.iter().map(|part| (&part.data, Matrix4::identity())));
            Silhouette { parts: parts.clone(), data: data.map(|(data, _)| data), idle_frames: 0 }
        });
        own.idle_frames = 0;
        if own.parts.iter().zip(&parts).any(|(was, now)| was.edits != now.edits) {
            own.data = None;
        }
        own.data.clone()
    }

    pub fn find(&mut self, graph: &Graph) -> Vec<Caster> {
        self.0.values_mut().for_each(|it| it.idle_frames += 1);
        self.0.retain(|_, it| it.idle_frames < KEPT_FRAMES);
        let meshes = drawn_meshes(graph, |_| true).into_iter().filter(|(_, mesh)| mesh.cast_shadows());
        meshes.filter_map(|(handle, mesh)| Some(Caster { mesh: handle, data: self.of(mesh)? })).collect()
    }
}
