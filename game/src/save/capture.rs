//! Writes down how a scene differs from its file.

use super::{
    built,
    matching::part_key,
    record::{Change, Instance, Prefab, Record},
    scripts::{Entries, SavedScripts},
};
use crate::{
    animation::{with_whole_crowd, CharacterAnimator, ParkedNodes, Summary},
    assets::{NodeState, Origin},
    character::CharacterBody,
    prelude::*,
    registry::Scripts,
    state::Ids,
    support::nodes::is_left_out_of_saves,
    tick::{pack, Directory, Packed},
    Assets,
};
use fyrox::{
    fxhash::FxHashMap,
    resource::model::ModelResource,
    scene::rigidbody::{RigidBody, RigidBodyType},
    script::Script,
};
use std::rc::Rc;

/// A crowd takes about this much. Growing the buffer to that would copy it many times.
const BYTES_A_NODE: usize = 48;

/// A node as its prefab has it.
struct Part {
    handle: Handle<Node>,
    /// Its place, and its parent's, in the prefab's list.
    place: u32,
    parent: Option<u32>,
    state: NodeState,
    scripts: Vec<Script>,
}

/// A prefab's nodes, by the index of their handles there.
struct Layout {
    /// Its place in `Record::prefabs`.
    place: u32,
    parts: Vec<Option<Part>>,
}

/// What is known of a node that has been noted.
#[derive(Clone, Copy, Default)]
struct Noted {
    is_saved: bool,
    /// Whether an animator poses it afresh.
    is_bone: bool,
    /// Its instance's place in the record, and its part's in the prefab.
    seat: Option<(u32, u32)>,
}

/// A node on its way into the record.
struct Entry<'a> {
    node: &'a mut Node,
    parent: Handle<Node>,
    /// Where a character or a dynamic body is in the world. Play decides that, and not its parent.
    in_world: Option<(Vec3, Quat)>,
    is_parked: bool,
}

struct Capture<'a> {
    record: Record,
    entries: &'a Entries,
    ids: &'a Ids,
    /// By the key of the resource. None for one that cannot be loaded again.
    layouts: FxHashMap<u64, Option<Rc<Layout>>>,
    /// The same, in the order of `Record::prefabs`.
    prefabs: Vec<Rc<Layout>>,
    built: Vec<Handle<Node>>,
    root: Handle<Node>,
    /// By the index of each node's handle.
    noted: Vec<Noted>,
}

fn is_loose(node: &Node) -> bool {
    let body = node.cast::<RigidBody>();
    body.is_some_and(|body| body.body_type() == RigidBodyType::Dynamic || node.has_script::<CharacterBody>())
}

impl Capture<'_> {
    /// `has_source` says whether a level or a prefab puts it where it is now. `top` is that of its instance.
    fn note_change(
        &mut self,
        Entry { node, parent, in_world, .. }: Entry,
        (before, scripts): (&NodeState, &[Script]),
        has_source: bool,
        top: Handle<Node>,
    ) -> VisitResult {
        let handle = node.handle();
        for bone in node.try_get_script().into_iter().flat_map(CharacterAnimator::posed_bones) {
            self.noted[bone.index() as usize].is_bone = true;
        }
        let state = NodeState::since(node, before, !self.noted[handle.index() as usize].is_bone);
        let is_same_part = |own, original| {
            self.ids.identity(top).is_some_and(|top| self.ids.identity(own) == Some(top.of_part(original)))
        };
        let scripts = SavedScripts::of(node, scripts, &is_same_part, self.entries)?;
        if state.is_empty() && scripts.is_empty() {
            return Ok(());
        }
        let has_moved = state.pose().is_some();
        let first_pose = before.pose().filter(|_| has_moved && has_source && in_world.is_none());
        let may_lose_place = has_source || parent != self.root;
        let in_world = in_world.filter(|_| may_lose_place && (has_moved || node.has_script::<CharacterBody>()));
        self.record.changes.push(Change { handle, state, first_pose, in_world, scripts });
        Ok(())
    }

    fn lay_out(&mut self, prefab: &ModelResource) -> Option<Rc<Layout>> {
        if prefab.kind().is_embedded() {
            return None;
        }
        let resource = pack(|visitor| Some(prefab.clone()).visit("Prefab", visitor)).ok()?;
        let model = prefab.state();
        let source = &model.data_ref()?.get_scene().graph;
        let (mut parts, mut keys): (Vec<Option<Part>>, _) =
            ((0..source.capacity()).map(|_| None).collect(), Vec::new());
        for (place, (handle, node)) in (0..).zip(source.traverse_iter(source.get_root())) {
            let parent = parts[node.parent().index() as usize].as_ref().filter(|it| it.handle == node.parent());
            let (parent, scripts) = (parent.map(|it| it.place), node.scripts().cloned().collect());
            parts[handle.index() as usize] = Some(Part { handle, place, parent, state: NodeState::of(node), scripts });
            keys.push(part_key(source, handle));
        }
        self.record.prefabs.push(Prefab { resource, parts: keys });
        Some(Rc::new(Layout { place: self.record.prefabs.len() as u32 - 1, parts }))
    }

    fn layout_of(&mut self, node: &Node) -> Option<Rc<Layout>> {
        let prefab = node.resource()?;
        if let Some(known) = self.layouts.get(&prefab.key()) {
            return known.clone();
        }
        let layout = self.lay_out(&prefab);
        self.layouts.insert(prefab.key(), layout.clone());
        self.prefabs.extend(layout.clone());
        layout
    }

    /// Notes a node that is no part of the level.
    fn note_newcomer(&mut self, entry: Entry) -> VisitResult {
        let (handle, parent, original) = (entry.node.handle(), entry.parent, entry.node.original_handle_in_resource());
        let layout = self.layout_of(entry.node);
        let part = layout.as_ref().and_then(|layout| layout.parts.get(original.index() as usize)?.as_ref());
        let Some((layout, part)) = layout.as_ref().zip(part.filter(|part| part.handle == original)) else {
            // A parked node comes here only if its prefab has been reloaded without it.
            if entry.is_parked {
                return Ok(());
            }
            self.built.push(handle);
            self.record.tree.push((handle, parent));
            self.note_identity(handle, None);
            return self.note_change(entry, (&NodeState::default(), &[]), false, Handle::NONE);
        };
        let instances = &mut self.record.instances;
        let is_in_place = |&(instance, place): &(u32, u32)| {
            let instance = &instances[instance as usize];
            instance.prefab == layout.place
                && part.parent == Some(place)
                && instance.nodes[part.place as usize].is_none()
        };
        let home = self.noted[parent.index() as usize].seat.filter(is_in_place).map(|(instance, _)| instance);
        let place = home.unwrap_or_else(|| {
            let nodes = vec![Handle::NONE; self.record.prefabs[layout.place as usize].parts.len()];
            instances.push(Instance { prefab: layout.place, top: part.place, nodes });
            instances.len() as u32 - 1
        });
        let instance = &mut instances[place as usize];
        instance.nodes[part.place as usize] = handle;
        let top = instance.nodes[instance.top as usize];
        self.noted[handle.index() as usize].seat = Some((place, part.place));
        if home.is_none() || !entry.is_parked {
            self.record.tree.push((handle, if home.is_some() { Handle::NONE } else { parent }));
        }
        self.note_identity(handle, home.map(|_| (top, original)));
        self.note_change(entry, (&part.state, &part.scripts), home.is_some(), top)
    }

    /// `part_of` is the top of its instance, and its own handle in the prefab.
    fn note_identity(&mut self, node: Handle<Node>, part_of: Option<(Handle<Node>, Handle<Node>)>) {
        let usual = part_of.and_then(|(top, original)| Some(self.ids.identity(top)?.of_part(original)));
        self.record.identities.extend(self.ids.identity(node).filter(|own| Some(*own) != usual).map(|own| (node, own)));
    }

    fn note(&mut self, entry: Entry, origin: &Origin) -> VisitResult {
        let (handle, parent) = (entry.node.handle(), entry.parent);
        let known = origin.node(handle);
        let is_left_out = parent.is_some()
            && (!self.noted[parent.index() as usize].is_saved || known.is_none() && is_left_out_of_saves(entry.node));
        if is_left_out {
            return Ok(());
        }
        self.noted[handle.index() as usize].is_saved = true;
        if known.is_none() && parent.is_some() {
            return self.note_newcomer(entry);
        }
        let is_in_place = known.is_some_and(|known| known.parent == parent);
        self.record.tree.push((handle, if is_in_place { Handle::NONE } else { parent }));
        self.note_identity(handle, None);
        let own = if known.is_none() { NodeState::of(entry.node) } else { NodeState::default() };
        let before = known.map_or((&own, &[][..]), |known| (&known.state, &known.scripts));
        self.note_change(entry, before, is_in_place, Handle::NONE)
    }

    /// Notes a parked node from its summary alone, if it is a prefab's part as that has it.
    fn note_unchanged(&mut self, Summary { handle, parent, original, is_posed }: Summary) -> Option<()> {
        let (place, above) = self.noted[parent.index() as usize].seat?;
        let (instance, noted) = (&mut self.record.instances[place as usize], &mut self.noted[handle.index() as usize]);
        let part = self.prefabs[instance.prefab as usize].parts.get(original?.index() as usize)?.as_ref()?;
        let is_in_place = Some(part.handle) == original && part.parent == Some(above);
        if !is_in_place || is_posed && !noted.is_bone || instance.nodes[part.place as usize].is_some() {
            return None;
        }
        instance.nodes[part.place as usize] = handle;
        (noted.is_saved, noted.seat) = (true, Some((place, part.place)));
        let top = instance.nodes[instance.top as usize];
        self.note_identity(handle, Some((top, part.handle)));
        Some(())
    }

    fn walk(&mut self, graph: &mut Graph, parked: ParkedNodes, origin: &Origin) -> VisitResult {
        for handle in graph.in_order(self.root) {
            let in_world =
                is_loose(&graph[handle]).then(|| (graph.world_position(handle), graph.world_rotation(handle)));
            let node = &mut graph[handle];
            self.note(Entry { parent: node.parent(), node, in_world, is_parked: false }, origin)?;
        }
        for (node, summary) in parked {
            if self.note_unchanged(summary).is_none() {
                self.note(Entry { node, parent: summary.parent, in_world: None, is_parked: true }, origin)?;
            }
        }
        self.record.built = built::write(graph, &self.built)?;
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
    Conductor::adopt_nodes_of(scene);
    let (origin, scripts) = (take_origin(scene, assets), Scripts::of(&assets.resources));
    let (ids, entries) = (std::mem::take(&mut Directory::of(&mut scene.graph).ids), scripts.read());
    let capacity = scene.graph.capacity();
    let mut capture = Capture {
        record: Record { capacity, generation: origin.generation, ..Default::default() },
        entries: &entries,
        ids: &ids,
        layouts: Default::default(),
        prefabs: Vec::new(),
        built: Vec::new(),
        root: scene.graph.get_root(),
        noted: vec![Noted::default(); capacity as usize],
    };
    let walked = with_whole_crowd(scene, |graph, parked| capture.walk(graph, parked, &origin));
    let mut record = capture.record;
    Directory::of(&mut scene.graph).ids = ids;

    let conductor = Conductor::of(scene);
    record.file = conductor.scene_file().filter(|_| !origin.nodes.is_empty()).map(|file| file.replace('\\', "/"));
    record.level.extend(origin.nodes.iter().map(|node| (node.key, node.handle)));
    *conductor.store_mut().get_mut() = origin;
    let failed = |error: VisitError| format!("a script could not be written: {error}");
    walked.map_err(failed)?;
    record.conductor = conductor.save().map_err(failed)?;
    postcard::to_extend(&record, Vec::with_capacity(BYTES_A_NODE * capacity as usize))
        .map(Packed)
        .map_err(|error| error.to_string())
}
