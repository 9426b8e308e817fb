//! Draws scenery that stands still in a few large meshes, as the engine spends a draw call on each surface in each pass.
//!
//! The scene's own meshes stay as they are, and are hidden only while a frame is drawn. One that has moved, gone or
//! changed by then is drawn by itself from that frame on. So scripts, saves and colliders need know nothing of this.

mod batch;
mod merging;
mod piece;

use crate::{prelude::*, support::nodes::leave_out_of_saves};
use batch::Batch;
use fyrox::scene::{base::BaseBuilder, collider::BitMask, pivot::PivotBuilder};
use piece::Piece;

/// The name of the node that holds the merged meshes.
pub const MERGED_SCENERY: &str = "Merged scenery";

#[derive(Default)]
struct Scenery {
    /// None until the first frame.
    holder: Option<Handle<Node>>,
    /// One that has been let go is none.
    pieces: Vec<Option<Piece>>,
    batches: Vec<Batch>,
    is_hidden: bool,
}

impl SceneState for Scenery {}

impl Scenery {
    fn gather(&mut self, graph: &mut Graph) -> Handle<Node> {
        // A hot reload forgets this state, and leaves its nodes.
        let root = graph.get_root();
        if let Some(old) = graph[root].children().iter().copied().find(|it| graph[*it].name() == MERGED_SCENERY) {
            graph.remove_node(old);
        }
        self.pieces = piece::find_all(graph).into_iter().map(Some).collect();
        self.batches = batch::group(&self.pieces);
        let mut holder = PivotBuilder::new(BaseBuilder::new().with_name(MERGED_SCENERY)).build_node();
        leave_out_of_saves(&mut holder);
        graph.add_node(holder)
    }

    fn update(&mut self, graph: &mut Graph) {
        let holder = self.holder.filter(|it| graph.is_valid_handle(*it)).unwrap_or_else(|| self.gather(graph));
        self.holder = Some(holder);
        for piece in &mut self.pieces {
            piece.take_if(|piece| !piece.is_unchanged(graph));
        }
        for batch in &mut self.batches {
            batch.update(graph, holder, &self.pieces);
        }
    }

    fn swap(&mut self, graph: &mut Graph, hides: bool) {
        if std::mem::replace(&mut self.is_hidden, hides) == hides {
            return;
        }
        let mask = if hides { BitMask::none() } else { BitMask::all() };
        for piece in self.pieces.iter().flatten() {
            if let Ok(node) = graph.try_get_node_mut(piece.node) {
                node.render_mask.set_value_silent(mask);
            }
        }
    }
}

fn with_scenery(scene: &mut Scene, work: impl FnOnce(&mut Scenery, &mut Graph)) {
    let Some(conductor) = Conductor::find(scene).filter(|conductor| conductor.is_ready()) else { return };
    let mut scenery = std::mem::take(conductor.store_mut().get_mut::<Scenery>());
    work(&mut scenery, &mut scene.graph);
    *Conductor::of(scene).store_mut().get_mut() = scenery;
}

/// Has the merged meshes stand in for the scene's own. The plugin calls it before each frame.
pub fn begin_frame(scene: &mut Scene) {
    with_scenery(scene, |scenery, graph| {
        scenery.swap(graph, false);
        scenery.update(graph);
        scenery.swap(graph, true);
    });
}

/// Leaves the scene's own meshes as they were. The plugin calls it before each tick.
pub fn end_frame(scene: &mut Scene) {
    if Conductor::find(scene).and_then(|it| it.store().get()).is_some_and(|it: &Scenery| it.is_hidden) {
        with_scenery(scene, |scenery, graph| scenery.swap(graph, false));
    }
}
