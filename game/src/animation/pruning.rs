//! Hides from the engine the parts of a machine that cannot show in this tick's pose. It would
//! otherwise copy a pose for every clip of every state, which is most of what animation costs.

use crate::prelude::*;
use fyrox::scene::animation::absm::{Machine, PoseNode, State};

/// The links that were taken out, each with its layer.
#[derive(Default)]
pub(super) struct Pruned {
    roots: Vec<(usize, Handle<State>, Handle<PoseNode>)>,
    sources: Vec<(usize, Handle<PoseNode>, usize, Handle<PoseNode>)>,
    silent: Vec<usize>,
}

impl Pruned {
    pub fn prune(&mut self, machine: &mut Machine) {
        for index in 0..machine.layers().len() {
            let layer = &mut machine.layers_mut()[index];
            let way = layer.transitions().try_borrow(layer.active_transition()).ok();
            let playing = way.map_or([layer.active_state(); 2], |way| [way.source(), way.dest()]);
            let shows = index == 0 || layer.weight() > 0.0;
            for (handle, state) in layer.states_mut().pair_iter_mut() {
                if !shows || !playing.contains(&handle) {
                    self.roots.push((index, handle, std::mem::take(&mut state.root)));
                }
            }
            for state in playing {
                self.prune_blend(machine, index, state);
            }
        }
    }

    fn prune_blend(&mut self, machine: &mut Machine, index: usize, state: Handle<State>) {
        let layer = &machine.layers()[index];
        let root = layer.states().try_borrow(state).map_or(Handle::NONE, |state| state.root);
        let Ok(PoseNode::BlendAnimations(blend)) = layer.nodes().try_borrow(root) else { return };
        // The first source is the engine's base for the blend, whatever its weight.
        let weightless = |source: &usize| blend.pose_sources[*source].weight.value(machine.parameters()) == Some(0.0);
        self.silent.clear();
        self.silent.extend((1..blend.pose_sources.len()).filter(weightless));
        if let PoseNode::BlendAnimations(blend) = machine.layers_mut()[index].node_mut(root) {
            for &source in &self.silent {
                self.sources.push((index, root, source, std::mem::take(&mut blend.pose_sources[source].pose_source)));
            }
        }
    }

    pub fn restore(&mut self, machine: &mut Machine) {
        for (layer, state, root) in self.roots.drain(..) {
            machine.layers_mut()[layer].state_mut(state).root = root;
        }
        // Last first, as a blend that was pruned twice was already empty the second time.
        for (layer, node, source, pose) in self.sources.drain(..).rev() {
            if let PoseNode::BlendAnimations(blend) = machine.layers_mut()[layer].node_mut(node) {
                blend.pose_sources[source].pose_source = pose;
            }
        }
    }
}
