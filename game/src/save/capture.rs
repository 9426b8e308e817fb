//! Writes down how a scene differs from its file.

use super::{
    record::{Built, Change, Instance, Record},
    scripts::SavedScripts,
};
use crate::{
    animation::{with_whole_crowd, CharacterAnimator},
    nodes::{is_left_out_of_saves, number_of},
    origin::{fingerprint, LevelNode, NodeState, Origin},
    prelude::*,
    tick::{pack, Packed},
    Assets,
};
use fyrox::{
    core::pool::PayloadContainer,
    fxhash::{FxHashMap, FxHashSet},
    scene::{node::container::NodeContainer, pivot::Pivot},
    script::Script,
};

#[derive(Default)]
struct Capture {
    record: Record,
    /// The instance that each copy of a prefab's node is in.
    instance_of: FxHashMap<Handle<Node>, usize>,
    /// An animator saves these itself.
    bones: FxHashSet<Handle<Node>>,
}

pub(super) fn prefab_row(handle: Handle<Node>, original: &Node) -> [u64; 3] {
    [number_of(handle), number_of(original.handle()), fingerprint(0, original.name().as_bytes())]
}

/// A copy with no parent, children or scripts. The engine makes one only on the way to another graph.
fn loose_copy(graph: &Graph, node: Handle<Node>) -> Node {
    let (mut copy, mut bin) = (Node::new(Pivot::default()), Graph::new());
    let swap = &mut |_, made: &mut Node| std::mem::swap(made, &mut copy);
    graph.copy_node(node, &mut bin, false, &mut |_, _| false, swap, &mut |_, _, _| {});
    // Its scripts are destroyed in the bin, where that does nothing.
    let handle = bin.add_node(copy);
    bin[handle].remove_all_scripts();
    let (ticket, copy) = bin.take_reserve(handle);
    bin.forget_ticket(ticket, copy)
}

impl Capture {
    fn note_change(
        &mut self,
        graph: &mut Graph,
        handle: Handle<Node>,
        before: &NodeState,
        scripts: &[&Script],
    ) -> VisitResult {
        let animator = graph.script::<CharacterAnimator>(handle);
        self.bones.extend(animator.into_iter().flat_map(CharacterAnimator::posed_bones));
        let pose = animator.map(|animator| animator.save_pose(graph)).transpose()?;
        let state = NodeState::of(&graph[handle]).since(before, !self.bones.contains(&handle));
        let scripts = SavedScripts::of(&mut graph[handle], scripts)?;
        if state.is_some() || scripts.is_some() {
            self.record.changes.push(Change { handle, state, scripts, pose });
        }
        Ok(())
    }

    /// Returns whether the node is a copy from a prefab that can be loaded again.
    fn note_instance(&mut self, graph: &mut Graph, handle: Handle<Node>) -> Result<bool, VisitError> {
        let node = &graph[handle];
        let Some(prefab) = node.resource().filter(|prefab| !prefab.kind().is_embedded()) else { return Ok(false) };
        let model = prefab.state();
        let source = model.data_ref().map(|model| &model.get_scene().graph);
        let Some(original) = source.and_then(|it| it.try_get_node(node.original_handle_in_resource()).ok()) else {
            return Ok(false);
        };
        let parent = &graph[node.parent()];
        let is_in_place =
            parent.resource().as_ref() == Some(&prefab) && parent.original_handle_in_resource() == original.parent();
        let instances = &mut self.record.instances;
        let index = self.instance_of.get(&node.parent()).copied().filter(|_| is_in_place).unwrap_or_else(|| {
            instances.push(Instance { prefab: Some(prefab.clone()), ..Default::default() });
            instances.len() - 1
        });
        self.instance_of.insert(handle, index);
        instances[index].nodes.0.extend(prefab_row(handle, original));
        let has_copy = |part: &&Handle<Node>| {
            node.children().iter().any(|it| {
                graph[*it].original_handle_in_resource() == **part && graph[*it].resource().as_ref() == Some(&prefab)
            })
        };
        let lost = original
            .children()
            .iter()
            .filter(|part| !has_copy(part))
            .filter_map(|part| source?.try_get_node(*part).ok());
        instances[index].lost.0.extend(lost.flat_map(|part| prefab_row(Handle::NONE, part)));
        self.note_change(graph, handle, &NodeState::of(original), &original.scripts().collect::<Vec<_>>())
            .map(|()| true)
    }

    fn walk(&mut self, graph: &mut Graph, origin: &Origin) -> VisitResult {
        let level: FxHashMap<_, &LevelNode> = origin.nodes.iter().map(|node| (node.handle, node)).collect();
        let mut waiting = vec![graph.get_root()];
        while let Some(handle) = waiting.pop() {
            let (known, parent) = (level.get(&handle), graph[handle].parent());
            if known.is_none() && is_left_out_of_saves(&graph[handle]) {
                continue;
            }
            waiting.extend(graph[handle].children().iter().rev());
            let moved_to = if known.is_some_and(|it| it.parent == parent) { Handle::NONE } else { parent };
            self.record.tree.0.extend([handle, moved_to].map(number_of));
            if let Some(known) = known {
                self.note_change(graph, handle, &known.state, &known.scripts.iter().collect::<Vec<_>>())?;
            } else if parent.is_none() {
                self.note_change(graph, handle, &NodeState::of(&graph[handle]), &[])?;
            } else if !self.note_instance(graph, handle)? {
                self.record.built.push(Built { handle, node: NodeContainer::new(loose_copy(graph, handle)) });
                self.note_change(graph, handle, &NodeState::default(), &[])?;
            }
        }
        Ok(())
    }
}

/// A scene that was copied for a restart, or has been through a hot reload, reads its file again.
fn take_origin(scene: &mut Scene, assets: &Assets) -> Origin {
    let conductor = Conductor::of(scene);
    let own = std::mem::take(conductor.store_mut().get_mut::<Origin>());
    let file = conductor.scene_file().filter(|_| own.nodes.is_empty() && cfg!(not(target_arch = "wasm32")));
    let fresh = file.and_then(|file| assets.scene(file.as_ref()).ok());
    fresh.map_or(own, |mut fresh| std::mem::take(Conductor::of(&mut fresh).store_mut().get_mut()))
}

pub(super) fn capture(scene: &mut Scene, assets: &Assets) -> Result<Packed, String> {
    let (origin, mut capture) = (take_origin(scene, assets), Capture::default());
    let walked = with_whole_crowd(scene, |graph| capture.walk(graph, &origin));
    let (mut record, capacity, conductor) = (capture.record, scene.graph.capacity(), Conductor::of(scene));
    record.file = conductor.scene_file().filter(|_| !origin.nodes.is_empty()).map(|file| file.replace('\\', "/"));
    record.level.0.extend(origin.nodes.iter().flat_map(|it| [it.exact_key, it.loose_key, number_of(it.handle)]));
    (record.capacity, record.generation) = (capacity, origin.generation);
    *conductor.store_mut().get_mut() = origin;
    let packed = walked.and_then(|()| {
        record.conductor = conductor.save()?;
        pack(|visitor| record.visit("Scene", visitor))
    });
    packed.map_err(|error| format!("a script could not be written: {error}"))
}
