//! Saves draw calls, of which the engine spends one on each surface in each pass. Scenery that stands still is drawn
//! in a few large batches, and any other mesh casts its shadow in one piece.
//!
//! The scene's own meshes stay as they are, and make way only while a frame is drawn. One that has moved, gone or
//! changed by then is drawn by itself from that frame on. So scripts, saves and colliders need know nothing of this.

mod batch;
mod merging;
mod piece;
mod renderer;
mod shadows;

pub(crate) use renderer::BatchRenderer;

use crate::{prelude::*, support::nodes::leave_out_of_saves};
use batch::Batch;
use fyrox::scene::collider::BitMask;
use piece::Piece;
use shadows::Silhouettes;

#[derive(Default)]
struct Batches {
    renderer: Handle<Node>,
    /// One that has been let go is none.
    pieces: Vec<Option<Piece>>,
    batches: Vec<Batch>,
    silhouettes: Silhouettes,
    /// The meshes whose shadows the renderer casts in this frame.
    casters: Vec<Handle<Node>>,
    is_in_frame: bool,
}

impl SceneState for Batches {}

impl Batches {
    fn gather(&mut self, graph: &mut Graph) {
        self.pieces = piece::still_pieces(graph).into_iter().map(Some).collect();
        self.batches = batch::group(&self.pieces);
        // A hot reload forgets this state, and leaves its node.
        let left = graph.pair_iter().find(|(_, node)| node.cast::<BatchRenderer>().is_some()).map(|(left, _)| left);
        self.renderer = left.unwrap_or_else(|| {
            let mut renderer = Node::new(BatchRenderer::default());
            renderer.set_name("Batches");
            leave_out_of_saves(&mut renderer);
            graph.add_node(renderer)
        });
    }

    fn begin_frame(&mut self, graph: &mut Graph) {
        if !graph.is_valid_handle(self.renderer) {
            self.gather(graph);
        }
        for piece in &mut self.pieces {
            piece.take_if(|piece| !piece.is_unchanged(graph));
        }
        let batches = self.batches.iter_mut().filter_map(|batch| batch.update(&self.pieces)).collect();
        self.mask_pieces(graph, BitMask::none());
        let casters = self.silhouettes.find(graph);
        self.casters = casters.iter().map(|caster| caster.mesh).collect();
        self.set_casting(graph, false);
        if let Ok(renderer) = graph.try_get_mut_of_type::<BatchRenderer>(self.renderer) {
            (*renderer.batches, *renderer.casters) = (batches, casters);
        }
        self.is_in_frame = true;
    }

    fn end_frame(&mut self, graph: &mut Graph) {
        if !std::mem::take(&mut self.is_in_frame) {
            return;
        }
        self.mask_pieces(graph, BitMask::all());
        self.set_casting(graph, true);
        if let Ok(renderer) = graph.try_get_mut_of_type::<BatchRenderer>(self.renderer) {
            (*renderer.batches, *renderer.casters) = Default::default();
        }
    }

    fn mask_pieces(&self, graph: &mut Graph, mask: BitMask) {
        for piece in self.pieces.iter().flatten() {
            if let Ok(node) = graph.try_get_node_mut(piece.node) {
                node.render_mask.set_value_silent(mask);
            }
        }
    }

    fn set_casting(&self, graph: &mut Graph, casts: bool) {
        for mesh in &self.casters {
            if let Ok(node) = graph.try_get_node_mut(*mesh) {
                node.set_cast_shadows(casts);
            }
        }
    }
}

fn with_batches(scene: &mut Scene, work: fn(&mut Batches, &mut Graph)) {
    let mut batches = std::mem::take(Conductor::of(scene).store_mut().get_mut::<Batches>());
    work(&mut batches, &mut scene.graph);
    *Conductor::of(scene).store_mut().get_mut() = batches;
}

/// Has the batches stand in for the scene's own meshes. The plugin calls it before each frame.
pub fn begin_frame(scene: &mut Scene) {
    end_frame(scene);
    if Conductor::find(scene).is_some_and(|conductor| conductor.is_ready()) {
        with_batches(scene, Batches::begin_frame);
    }
}

/// Leaves the scene's own meshes as they were. The plugin calls it before each tick.
pub fn end_frame(scene: &mut Scene) {
    if Conductor::find(scene).is_some_and(|conductor| conductor.store().get::<Batches>().is_some()) {
        with_batches(scene, Batches::end_frame);
    }
}
