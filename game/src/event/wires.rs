//! Wiring: a source is on or off, and its targets follow it.

use crate::{
    assets::Origin,
    prelude::*,
    registry::{Reading, Scripts},
    state::Id,
    tick::{visit_as_bytes, Directory},
};
use fyrox::{
    core::uuid::Uuid,
    fxhash::{FxHashMap, FxHashSet},
    scene::sound::{Sound, Status},
    script::{BaseScript, Script},
};
use std::collections::BTreeMap;

/// The wires that lead to a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inputs {
    pub count: u32,
    /// How many of them are on.
    pub on: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Source {
    targets: Vec<Id>,
    is_on: bool,
}

/// What each source last said, which holds while it is disabled or gone. Only one that was made in play takes its wires
/// along, if they are off.
#[derive(Default)]
pub(crate) struct Wires {
    /// By node and script.
    sources: BTreeMap<(Id, Uuid), Source>,
    /// By target, with the nodes that they come from. It follows from the sources.
    inputs: BTreeMap<Id, (Inputs, Vec<Id>)>,
    /// The level's own sources. None until they have been looked for.
    of_level: Option<FxHashSet<Id>>,
    /// Whether each wired sound was on when it was last heard.
    sounds: FxHashMap<Id, bool>,
}

fn ids_of<'a>(graph: &'a Graph, nodes: &'a [Handle<Node>]) -> impl Iterator<Item = Id> + 'a {
    nodes.iter().map(|node| Id::of(graph, *node)).filter(|id| *id != Id::NONE)
}

impl Wires {
    fn count_inputs(&mut self) {
        self.inputs.clear();
        for ((node, _), source) in &self.sources {
            for target in &source.targets {
                let (inputs, from) = self.inputs.entry(*target).or_default();
                (inputs.count, inputs.on) = (inputs.count + 1, inputs.on + u32::from(source.is_on));
                from.push(*node);
            }
        }
    }

    /// Lays the wires of the level as it is now. A disabled source never runs, and a save may be older than an edit.
    fn survey(tick: &mut Tick) {
        if !tick.has_authority() || tick.store.get_mut::<Self>().of_level.is_some() {
            return;
        }
        let graph = &tick.scene.graph;
        let Some(scripts) = Directory::find(graph).and_then(Directory::resources).map(Scripts::of) else { return };
        let is_source = |script: &Script| scripts.read().get(&script.id()).is_some_and(|it| it.is_source);
        let level = tick.store.get::<Origin>().into_iter().flat_map(|origin| &origin.nodes);
        let level: Vec<_> =
            level.filter(|it| it.scripts.iter().any(is_source)).map(|it| (it.key.id, it.handle)).collect();
        let wires = tick.store.get_mut::<Self>();
        for source in level.iter().flat_map(|(_, node)| Reading::all(graph, *node)).filter(|it| is_source(it.script)) {
            let entry = wires.sources.entry((Id::of(graph, source.node), source.script.id())).or_default();
            entry.targets = ids_of(graph, &source.get::<Vec<_>>("targets")).collect();
        }
        wires.sources.retain(|(id, kind), source| {
            let node = graph.try_get_node(id.node(graph)).ok();
            !source.targets.is_empty() && node.is_none_or(|node| node.scripts().any(|it| it.id() == *kind))
        });
        wires.of_level = Some(level.into_iter().map(|(id, _)| id).collect());
        wires.count_inputs();
    }

    /// A target that has no script to answer a wire is there while that is on.
    fn switch_nodes(tick: &mut Tick) {
        if !tick.has_authority() || tick.store.get_mut::<Self>().sources.is_empty() {
            return;
        }
        let (graph, wires) = (&mut tick.scene.graph, tick.store.get_mut::<Self>());
        let is_of_level = |id: &Id| wires.of_level.as_ref().is_some_and(|level| level.contains(id));
        let is_gone = |id: &Id| !graph.is_valid_handle(id.node(graph)) && !is_of_level(id);
        if wires.sources.extract_if(.., |(id, _), it| !it.is_on && is_gone(id)).count() > 0 {
            wires.count_inputs();
        }
        let Some(scripts) = Directory::find(graph).and_then(Directory::resources).map(Scripts::of) else { return };
        let scripts = scripts.read();
        for (id, (inputs, _)) in &wires.inputs {
            let handle = id.node(graph);
            let Ok(node) = graph.try_get_node_mut(handle) else { continue };
            let answers = node.scripts().any(|script| scripts.get(&script.id()).is_some_and(|it| it.is_target));
            if !answers && !node.is_sound() && node.is_enabled() != (inputs.on > 0) {
                node.set_enabled(inputs.on > 0);
            }
        }
    }

    /// A sound that loops plays while it is on. Any other plays as it comes on, and not again as a game is loaded.
    fn play_sounds(tick: &mut Tick) {
        let (graph, Self { inputs, sounds, .. }) = (&mut tick.scene.graph, tick.store.get_mut::<Self>());
        for (id, (inputs, _)) in inputs.iter() {
            let node = id.node(graph);
            let Ok(sound) = graph.try_get_mut_of_type::<Sound>(node) else { continue };
            let (is_on, was_on) = (inputs.on > 0, sounds.insert(*id, inputs.on > 0));
            if was_on != Some(is_on) && (sound.is_looping() || is_on || was_on.is_none()) {
                let plays = is_on && (sound.is_looping() || was_on.is_some());
                sound.set_playback_time(0.0);
                sound.set_status(if plays { Status::Playing } else { Status::Stopped });
            }
        }
    }
}

impl SceneState for Wires {
    const SYSTEMS: &'static [System] =
        &[(Stage::Prepare, Self::survey), (Stage::Control, Self::switch_nodes), (Stage::Sound, Self::play_sounds)];
    const SAVED_AS: Option<&'static str> = Some("surefoot.wires");
    const IS_SHARED: bool = true;

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        visit_as_bytes(&mut self.sources, "Sources", visitor)?;
        if visitor.is_reading() {
            self.of_level = None;
            self.count_inputs();
        }
        Ok(())
    }
}

impl Tick<'_> {
    /// Turns the wires from the running script to its targets on or off, until it is called again.
    /// Call it in `Stage::Prepare` of every tick, and the targets know from the first that they are wired.
    pub fn set_wires(&mut self, script: &impl BaseScript, targets: &[Handle<Node>], is_on: bool) {
        self.set_wires_from((self.node, script.id()), targets, is_on);
    }

    pub(crate) fn set_wires_from(&mut self, (node, kind): (Handle<Node>, Uuid), targets: &[Handle<Node>], is_on: bool) {
        if !self.has_authority() || targets.is_empty() && self.store.get_mut::<Wires>().sources.is_empty() {
            return;
        }
        let (graph, wires) = (&self.scene.graph, self.store.get_mut::<Wires>());
        let (source, ids) = ((Id::of(graph, node), kind), || ids_of(graph, targets));
        if targets.is_empty() {
            if wires.sources.remove(&source).is_some() {
                wires.count_inputs();
            }
        } else if !wires
            .sources
            .get(&source)
            .is_some_and(|it| it.is_on == is_on && it.targets.iter().copied().eq(ids()))
        {
            wires.sources.insert(source, Source { targets: ids().collect(), is_on });
            wires.count_inputs();
        }
    }

    /// The wires that lead to the running script's node.
    pub fn inputs(&self) -> Inputs {
        let wires = self.store.get::<Wires>().filter(|wires| !wires.inputs.is_empty());
        wires.and_then(|wires| wires.inputs.get(&self.id())).map(|(inputs, _)| *inputs).unwrap_or_default()
    }

    /// The nodes whose wires lead to the running script's node.
    pub(crate) fn wired_from(&self) -> Vec<Handle<Node>> {
        let from = self.store.get::<Wires>().and_then(|wires| wires.inputs.get(&self.id()));
        from.into_iter().flat_map(|(_, from)| from).map(|id| id.node(&self.scene.graph)).collect()
    }

    /// Whether any wire to the running script's node is on. None if there is no wire.
    pub fn wire(&self) -> Option<bool> {
        Some(self.inputs()).filter(|inputs| inputs.count > 0).map(|inputs| inputs.on > 0)
    }
}
