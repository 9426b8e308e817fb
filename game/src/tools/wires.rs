//! The wires of a scene that is not playing.

use crate::{
    prelude::*,
    registry::{Inspection, Pen, Reading, Scripts},
};
use fyrox::asset::manager::ResourceManager;

/// Wires rise from their ends by this share of their length, and at least this many metres.
const ARCH: f32 = 0.1;
const LEAST_ARCH: f32 = 2.8;
/// The editor's lines are a pixel wide, so a wire is a bundle of them, this many metres from its middle.
const THICKNESS: f32 = 0.015;
const SEGMENTS: usize = 16;

/// The scripts on a node that are sources.
pub fn sources_on<'a>(graph: &'a Graph, node: Handle<Node>, resources: &ResourceManager) -> Vec<Reading<'a>> {
    let scripts = Scripts::of(resources);
    Reading::all(graph, node).filter(|it| scripts.read().get(&it.script.id()).is_some_and(|it| it.is_source)).collect()
}

/// Finds those of a source that lead nowhere.
pub(super) fn check(it: &mut Inspection, scripts: &Scripts) {
    let Reading { graph, node: own, .. } = it.script;
    let answers = |node: &Node| node.scripts().any(|it| scripts.read().get(&it.id()).is_some_and(|it| it.is_target));
    for (index, target) in it.script.get::<Vec<Handle<Node>>>("targets").into_iter().enumerate() {
        let field = format!("targets[{index}]");
        it.require(target.is_some(), &field, "the wire leads nowhere; assign a node, or remove it");
        let Some(node) = graph.try_get_node(target).ok().filter(|node| !answers(node)) else { continue };
        let cure = "the wire would switch its own source off for good; assign another node";
        it.require(!graph.is_within(own, target), &field, cure);
        let is_part_of = |(above, _): &(Handle<Node>, &Node)| {
            let is_shown = Reading::all(graph, *above).any(|it| graph.is_within(target, it.get("visual")));
            is_shown && node.resource() == graph[*above].resource() && node.resource().is_some()
                || node.is_collider() && node.parent() == *above
        };
        let whole = graph.lineage(target).find(|(_, above)| answers(above)).filter(is_part_of);
        let cure = whole.map(|(_, it)| format!("it is only a part of {:?}, and would vanish; assign that", it.name()));
        it.require(cure.is_none(), &field, cure.unwrap_or_default());
    }
}

/// Adds an arrow from each source at or under `root` to each of its targets.
pub fn draw_wires(scene: &mut Scene, root: Handle<Node>, resources: &ResourceManager) {
    let graph = &scene.graph;
    let scripted = graph.traverse_iter(root).filter(|(_, node)| node.has_scripts_assigned());
    for source in scripted.flat_map(|(node, _)| sources_on(graph, node, resources)) {
        let mut pen = Pen::new(source, &mut scene.drawing_context);
        for target in source.get::<Vec<Handle<Node>>>("targets").into_iter().filter(|it| graph.is_valid_handle(*it)) {
            let (from, to) = (pen.origin, graph.world_position(target));
            let rise = Vec3::y() * (from.metric_distance(&to) * ARCH + LEAST_ARCH);
            let at = |share: f32| from.lerp(&to, share) + rise * 4.0 * share * (1.0 - share);
            for strand in (0..6).map(|side| Vec3::ith(side / 2, [THICKNESS, -THICKNESS][side % 2])) {
                pen.path((0..=SEGMENTS).map(|step| at(step as f32 / SEGMENTS as f32) + strand), Pen::WIRE);
                pen.arrow(at(0.5) + strand, (to - from).cap_magnitude(1.5), Pen::WIRE);
            }
        }
    }
}
