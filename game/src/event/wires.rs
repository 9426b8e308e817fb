//! Wiring: a source is on or off, and its targets follow it.

use crate::{
    prelude::*,
    registry::Scripts,
    state::Id,
    tick::{visit_as_bytes, Directory},
};
use fyrox::{
    core::uuid::Uuid,
    fxhash::FxHashMap,
    scene::sound::{Sound, Status},
    script::BaseScript,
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

#[derive(Serialize, Deserialize)]
struct Source {
    targets: Vec<Id>,
    is_on: bool,
}

/// What each source last said. One that goes while it is on, as a corpse does, stays on.
#[derive(Default)]
pub(crate) struct Wires {
    /// By node and script.
    sources: BTreeMap<(Id, Uuid), Source>,
    /// By target. It follows from the sources.
    inputs: BTreeMap<Id, Inputs>,
    /// Whether each wired sound was on when it was last heard.
    sounds: FxHashMap<Id, bool>,
}

impl Wires {
    fn count_inputs(&mut self) {
        self.inputs.clear();
        for source in self.sources.values() {
            for target in &source.targets {
                let inputs = self.inputs.entry(*target).or_default();
                (inputs.count, inputs.on) = (inputs.count + 1, inputs.on + u32::from(source.is_on));
            }
        }
    }

    /// A target that has no script to answer a wire is there while that is on.
    fn switch_nodes(tick: &mut Tick) {
        if !tick.has_authority() || tick.store.get_mut::<Self>().sources.is_empty() {
            return;
        }
        let (graph, wires) = (&mut tick.scene.graph, tick.store.get_mut::<Self>());
        let is_gone = |id: &Id| !graph.is_valid_handle(id.node(graph));
        if wires.sources.extract_if(.., |(id, _), it| !it.is_on && is_gone(id)).count() > 0 {
            wires.count_inputs();
        }
        let Some(scripts) = Directory::find(graph).and_then(Directory::resources).map(Scripts::of) else { return };
        let scripts = scripts.read();
        for (id, inputs) in &wires.inputs {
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
        for (id, inputs) in inputs.iter() {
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
    const SYSTEMS: &'static [System] = &[(Stage::Control, Self::switch_nodes), (Stage::Sound, Self::play_sounds)];
    const SAVED_AS: Option<&'static str> = Some("surefoot.wires");
    const IS_SHARED: bool = true;

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        visit_as_bytes(&mut self.sources, "Sources", visitor)?;
        if visitor.is_reading() {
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
        if targets.is_empty() || !self.has_authority() {
            return;
        }
        let (graph, wires) = (&self.scene.graph, self.store.get_mut::<Wires>());
        let ids = || targets.iter().map(|target| Id::of(graph, *target)).filter(|id| *id != Id::NONE);
        let source = (Id::of(graph, node), kind);
        if !wires.sources.get(&source).is_some_and(|it| it.is_on == is_on && it.targets.iter().copied().eq(ids())) {
            wires.sources.insert(source, Source { targets: ids().collect(), is_on });
            wires.count_inputs();
        }
    }

    /// The wires that lead to the running script's node.
    pub fn inputs(&self) -> Inputs {
        let wires = self.store.get::<Wires>().filter(|wires| !wires.inputs.is_empty());
        wires.and_then(|wires| wires.inputs.get(&self.id()).copied()).unwrap_or_default()
    }

    /// Whether any wire to the running script's node is on. None if there is no wire.
    pub fn wire(&self) -> Option<bool> {
        Some(self.inputs()).filter(|inputs| inputs.count > 0).map(|inputs| inputs.on > 0)
    }
}
