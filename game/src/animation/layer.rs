//! Steers one layer of the engine's state machine.
//!
//! The engine cannot interrupt a transition or enter a state that has no transition to it. Where
//! either is needed the layer is cut straight to the state, and the skeleton fades across the cut.

use crate::prelude::*;
use fyrox::scene::animation::{
    absm::prelude::{LayerMask, Machine, MachineLayer, Parameter, PlayAnimation, PoseNode, State},
    Animation, AnimationContainer,
};

/// A state machine and its clips, lent by their nodes for one tick.
#[derive(Default)]
pub(super) struct Playback {
    pub machine: Machine,
    pub clips: AnimationContainer,
}

#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub state: &'a str,
    /// Replaces the clip of a state that plays just one.
    pub clip: Handle<Animation>,
    pub looped: bool,
    /// With none it keeps its own.
    pub speed: Option<f32>,
    /// Starts again even if the state is already playing.
    pub restart: bool,
    /// Whether it may start by a transition, if the machine has one.
    pub may_blend: bool,
}

pub(super) struct Layer {
    pub index: usize,
    /// The states that the animator asks for. Any others are the user's, and are left to run.
    own_states: Vec<Handle<State>>,
    wanted: Handle<State>,
    /// The clip of the wanted state, if it plays just one.
    pub clip: Handle<Animation>,
    /// A copy of the clip that is asked for, to play in its place. Optional.
    pub copy: Handle<Animation>,
}

/// The state that the layer is in or on its way to.
pub(super) fn heading(layer: &MachineLayer) -> Handle<State> {
    layer.transitions().try_borrow(layer.active_transition()).map_or(layer.active_state(), |way| way.dest())
}

pub(super) fn add_state(layer: &mut MachineLayer, name: &str, clip: Handle<Animation>) -> Handle<State> {
    let player = layer.add_node(PoseNode::PlayAnimation(PlayAnimation::new(clip)));
    layer.add_state(State::new(name, player))
}

impl Layer {
    pub fn find(machine: &mut Machine, name: &str, states: &[&Setting<String>]) -> Option<Self> {
        let (index, layer) = machine.find_by_name_mut(name)?;
        // Instantiating a prefab unsorts the mask, which the engine then searches by halves.
        let mask = layer.set_mask(LayerMask::default());
        layer.set_mask(mask.into_inner().into());
        let own_states = states
            .iter()
            .filter_map(|name| layer.find_state_by_name_ref(name.as_str()))
            .map(|(state, _)| state)
            .collect();
        Some(Self { index, own_states, wanted: Handle::NONE, clip: Handle::NONE, copy: Handle::NONE })
    }

    /// Counts a state among those that the animator asks for. One is made for a clip of that name if need be.
    pub fn adopt(&mut self, playback: &mut Playback, name: &str) -> bool {
        let layer = &mut playback.machine.layers_mut()[self.index];
        let found = layer.find_state_by_name_ref(name).map(|(state, _)| state);
        let state = found.or_else(|| Some(add_state(layer, name, playback.clips.find_by_name_ref(name)?.0)));
        self.own_states.extend(state.filter(|state| !self.own_states.contains(state)));
        state.is_some()
    }

    /// The clip of a state that plays just one.
    pub fn clip_of(&self, machine: &Machine, state: &str) -> Option<Handle<Animation>> {
        let layer = &machine.layers()[self.index];
        match layer.nodes().try_borrow(layer.find_state_by_name_ref(state)?.1.root).ok()? {
            PoseNode::PlayAnimation(player) => Some(player.animation),
            _ => None,
        }
    }

    /// Returns whether the pose was cut.
    pub fn play(&mut self, playback: &mut Playback, request: Request) -> bool {
        let layer = &mut playback.machine.layers_mut()[self.index];
        let Some((state, root)) =
            layer.find_state_by_name_ref(request.state).map(|(handle, state)| (handle, state.root))
        else {
            self.clip = Handle::NONE;
            return false;
        };
        let (mut swapped, mut clip) = (false, Handle::NONE);
        if let Ok(PoseNode::PlayAnimation(player)) = layer.nodes_mut().try_borrow_mut(root) {
            clip = [self.copy, request.clip].into_iter().find(|it| it.is_some()).unwrap_or(player.animation);
            swapped = std::mem::replace(&mut player.animation, clip) != clip;
        }
        self.clip = clip;
        let starts = request.restart || swapped || self.wanted != state;
        if let Some(clip) = playback.clips.try_get_mut(clip).ok().filter(|_| starts) {
            let speed = request.speed.unwrap_or(clip.speed());
            clip.set_enabled(true).set_loop(request.looped).set_speed(speed).rewind();
        }

        let from = heading(layer);
        let linked = (request.may_blend || !request.restart)
            && layer.active_transition().is_none()
            && layer.transitions().iter().any(|way| way.source() == from && way.dest() == state);
        let cuts = if from == state { starts } else { !linked && self.own_states.contains(&from) };
        if self.wanted != state {
            self.wanted = state;
            self.set_rules(&mut playback.machine);
        }
        if cuts {
            self.cut(playback);
        }
        cuts
    }

    fn set_rules(&self, machine: &mut Machine) {
        for &state in &self.own_states {
            let name = machine.layers()[self.index].state(state).name.clone();
            machine.set_parameter(&name, Parameter::Rule(state == self.wanted));
        }
    }

    /// Is in the wanted state at once.
    pub fn cut(&self, playback: &mut Playback) {
        self.end_transition(playback);
        playback.machine.layers_mut()[self.index].set_entry_state(self.wanted);
    }

    pub fn end_transition(&self, playback: &mut Playback) {
        let layer = &mut playback.machine.layers_mut()[self.index];
        let active = layer.active_transition();
        if let Ok(way) = layer.transitions_mut().try_borrow_mut(active) {
            // Only an evaluation that finds the time used up ends a transition.
            way.set_field("elapsed_time", Box::new(way.transition_time()), &mut |_| {});
            playback.machine.evaluate_pose(&mut playback.clips, 0.0);
        }
    }
}
