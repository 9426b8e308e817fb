//! For show: has the engine's state machine play a character's pose, and then adjusts the bones.

use super::{
    adjusting::Adjusting,
    climbing::Climbing,
    clip_set::{machine_and_clips, ClipSet, LayerInfo},
    layer::{heading, Layer, Playback, Request},
    names::Tuning,
    overlay::Overlay,
    overlay_layers::OverlayLayers,
    pose::Pose,
    pruning::Pruned,
    rig::Rig,
    sampler::Sampler,
    skeleton::Skeleton,
    track::Track,
};
use crate::{prelude::*, support::smoothing::ease};
use fyrox::scene::animation::{absm::AnimationBlendingStateMachine, AnimationPlayer};

/// A clip that is this many seconds from its pose's time is in step.
const IN_STEP: f32 = 1e-3;

/// What one update shows.
pub(super) struct Showing<'a> {
    pub tuning: Tuning<'a>,
    pub set: &'a ClipSet,
    pub pose: &'a Pose,
    pub machine: Handle<Node>,
    pub stand: Handle<Node>,
    pub is_full_rate: bool,
    /// Whether it is animated often enough to show a lean.
    pub is_near: bool,
}

#[derive(Default)]
pub(super) struct Performer {
    pub overlay_layers: OverlayLayers,
    pub rig: Option<Rig>,
    /// The name of the base layer's state, and how fully the upper layer shows.
    pub state: String,
    pub upper_weight: f32,
    pub stepped: bool,
    /// Whether it may do without the machine, as one of a crowd.
    pub is_in_crowd: bool,
    sampler: Option<Sampler>,
    pruned: Pruned,
    climbing: Climbing,
    /// `Track::starts` of the base, carry and upper layers, as last shown.
    starts: [Option<u8>; 3],
}

/// The engine would run a machine after physics: a tick late, and over the adjusted pose.
pub(super) fn take_over(graph: &mut Graph, machine: Handle<Node>) -> Option<Handle<AnimationPlayer>> {
    let machine = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(machine).ok()?;
    if machine.is_enabled() {
        machine.set_enabled(false);
    }
    let player = machine.animation_player();
    graph.try_get_mut(player).ok()?.set_auto_apply(false);
    Some(player)
}

/// Swaps a machine and its clips out of their nodes, or back in. Nothing is marked as edited.
fn exchange(graph: &mut Graph, machine: Handle<Node>, playback: &mut Playback) -> Option<()> {
    let player = take_over(graph, machine)?;
    std::mem::swap(graph[player].animations_mut().get_value_mut_silent(), &mut playback.clips);
    let machine = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(machine).ok()?;
    std::mem::swap(machine.machine_mut().get_value_mut_silent(), &mut playback.machine);
    Some(())
}

impl Showing<'_> {
    /// Has a layer play what a track does. `starts` is the track's count as last shown.
    fn follow(
        &self,
        (layer, skeleton): (&mut Layer, &mut Skeleton),
        playback: &mut Playback,
        (track, info): (&Track, &LayerInfo),
        starts: &mut Option<u8>,
    ) -> Option<()> {
        let now = track.now?;
        let (state, clip) = (info.states.get(usize::from(now.state))?, self.set.clip(now.clip));
        let before = starts.replace(track.starts);
        let request = Request {
            state: &state.name,
            clip: clip.filter(|_| !state.is_blend).map_or(Handle::NONE, |clip| clip.handle),
            looped: now.is_looped,
            speed: Some(now.speed),
            restart: before != Some(track.starts),
            may_blend: track.leaving.is_some(),
        };
        if request.restart {
            layer.adopt(playback, &state.name);
            if request.may_blend {
                // By rounding, the engine may end the last transition a tick later than the pose does.
                layer.end_transition(playback);
            }
        }
        let is_cut = layer.play(playback, request);
        // The first pose, of a new character or of one from a save, has nothing to blend from.
        if before.is_none() {
            layer.cut(playback);
        } else if is_cut {
            skeleton.note_cut(playback.machine.layers()[layer.index].mask());
        }
        let (time, clip) = (clip?.start + now.time, playback.clips.try_get_mut(layer.clip).ok()?);
        let behind = time - clip.time_position();
        if before.is_some() && behind > IN_STEP && clip.speed() > 0.0 && !self.is_full_rate {
            // Playing on to there gives the signals that lie between.
            clip.tick(behind / clip.speed());
        } else if behind.abs() > IN_STEP && (self.is_full_rate || before.is_none()) {
            clip.set_time_position(time);
        }
        Some(())
    }
}

impl Performer {
    /// Forgets what it last showed, so that its next pose is not blended from that.
    pub fn forget_pose(&mut self) {
        self.starts = Default::default();
        for layer in &mut self.overlay_layers.0 {
            layer.starts = None;
        }
        if let Some(sampler) = &mut self.sampler {
            sampler.forget_pose();
        }
    }

    pub fn show(&mut self, showing: &Showing, tick: &mut Tick) {
        if !showing.pose.overlays.0.is_empty() && self.sampler.take().is_some() {
            self.forget_pose();
        }
        if self.sample(showing, tick).is_none() {
            let mut playback = Playback::default();
            if exchange(&mut tick.scene.graph, showing.machine, &mut playback).is_none() {
                return;
            }
            if self.rig.is_none() {
                self.rig = Rig::find(&showing.tuning, showing.set, tick, &mut playback);
                let rig = self.rig.as_ref().filter(|_| self.is_in_crowd);
                self.sampler =
                    rig.and_then(|it| Sampler::new(&tick.scene.graph, showing.stand, showing.set, &it.skeleton));
            }
            self.run_machine(showing, tick, &mut playback);
            exchange(&mut tick.scene.graph, showing.machine, &mut playback);
        }

        let Showing { ref tuning, set, pose, stand, .. } = *showing;
        let adjusting = Adjusting {
            secondary: tuning.secondary,
            pose,
            stand,
            upper: pose.weights(set),
            sway: if showing.is_near { pose.sway_share(set) } else { 0.0 },
            footing: pose.base.footing(set),
            plant_feet: tuning.plant_feet,
            is_detailed: showing.is_full_rate && pose.sway_share(set) == 1.0,
        };
        if let Some(rig) = &mut self.rig {
            adjusting.apply(rig, &mut self.climbing, tick);
        }
    }

    /// Does what `run_machine` does, if it has a sampler.
    fn sample(&mut self, showing: &Showing, tick: &mut Tick) -> Option<()> {
        let (sampler, rig, &Showing { set, pose, .. }) = (self.sampler.as_mut()?, self.rig.as_mut()?, showing);
        sampler.apply(&mut tick.scene.graph, &mut rig.skeleton, set, pose);
        let state = pose.base.track.now.and_then(|now| set.base.states.get(usize::from(now.state)));
        state.map_or("", |state| &state.name).clone_into(&mut self.state);
        self.upper_weight = pose.upper.weights.weight;
        for (name, is_leader) in sampler.passed(machine_and_clips(&tick.scene.graph, showing.machine)?.1, set, pose) {
            if name == showing.tuning.states.footstep_signal.as_str() {
                self.stepped |= is_leader;
            } else {
                tick.announce(Event::Signal { character: tick.node, name: name.to_owned() });
            }
        }
        Some(())
    }

    fn run_machine(&mut self, showing: &Showing, tick: &mut Tick, playback: &mut Playback) {
        let Showing { ref tuning, set, pose, .. } = *showing;
        let Some(rig) = &mut self.rig else { return };
        self.overlay_layers.add_missing(&pose.overlays, rig, &mut playback.machine);
        for shown in &mut self.overlay_layers.0 {
            let overlay = pose.overlays.0.iter().find(|overlay| overlay.over == shown.over);
            let playing = overlay.and_then(|overlay| Some((overlay, set.clip(overlay.track.now?.clip)?)));
            playback.machine.layers_mut()[shown.layer.index].set_weight(playing.map_or(0.0, |(it, _)| ease(it.weight)));
            let Some((Overlay { track, .. }, clip)) = playing else {
                shown.starts = None;
                continue;
            };
            for name in shown.take_up(&mut playback.clips, track, clip.handle, tick.dt) {
                if name != *tuning.states.footstep_signal {
                    tick.announce(Event::Signal { character: tick.node, name });
                }
            }
            showing.follow((&mut shown.layer, &mut rig.skeleton), playback, (track, &set.overlay), &mut shown.starts);
        }
        let [base_starts, carry_starts, upper_starts] = &mut self.starts;
        showing.follow((&mut rig.base, &mut rig.skeleton), playback, (&pose.base.track, &set.base), base_starts);
        pose.base.play_gaits(set, playback);
        let weights = pose.weights(set);
        let over = [
            (&mut rig.carry, (&pose.upper.carry, &set.carry), carry_starts, weights.carry_weight),
            (&mut rig.upper, (&pose.upper.track, &set.upper), upper_starts, weights.weight),
        ];
        for (layer, track, starts, weight) in over {
            let Some(layer) = layer else { continue };
            showing.follow((layer, &mut rig.skeleton), playback, track, starts);
            playback.machine.layers_mut()[layer.index].set_weight(ease(weight));
        }
        self.upper_weight = weights.weight;

        self.pruned.prune(&mut playback.machine);
        let played = playback.machine.evaluate_pose(&mut playback.clips, tick.dt);
        rig.skeleton.apply(&mut tick.scene.graph, played, tick.dt / tuning.interrupt_time.max(tick.dt));
        self.pruned.restore(&mut playback.machine);
        let layer = &playback.machine.layers()[rig.base.index];
        layer.states().try_borrow(heading(layer)).map_or("", |state| &state.name).clone_into(&mut self.state);
        self.announce_signals(showing, tick, playback);
    }

    fn announce_signals(&mut self, showing: &Showing, tick: &Tick, playback: &mut Playback) {
        let (leader, footstep) = (
            showing.pose.base.leader_at(showing.set, 0.0).map_or(Handle::NONE, |(clip, _)| clip),
            showing.tuning.states.footstep_signal.as_str(),
        );
        let steps = playback.clips.try_get(leader).into_iter().flat_map(|clip| clip.events_ref());
        self.stepped = steps.into_iter().any(|event| event.name == footstep);
        for (handle, clip) in playback.clips.pair_iter_mut() {
            // The clips of a gait all step at once, so only the leader speaks for them.
            let is_heard = |name: &str| name != footstep && (handle == leader || !showing.set.is_gait(handle));
            for event in clip.events_mut().drain(..).filter(|event| is_heard(&event.name)) {
                tick.announce(Event::Signal { character: tick.node, name: event.name });
            }
        }
    }
}
