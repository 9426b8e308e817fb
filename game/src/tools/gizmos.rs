use crate::{
    prelude::*,
    registry::{Pen, Reading, Scripts},
};
use fyrox::asset::manager::ResourceManager;

/// Adds lines to the scene's drawing context that show what the registered scripts on a node are set to.
pub fn draw_gizmos(scene: &mut Scene, node: Handle<Node>, resources: &ResourceManager) {
    let scripts = Scripts::of(resources);
    for script in Reading::all(&scene.graph, node) {
        if let Some(draw) = scripts.read().get(&script.script.id()).and_then(|entry| entry.gizmo) {
            draw(&mut Pen::new(script, &mut scene.drawing_context));
        }
    }
}
