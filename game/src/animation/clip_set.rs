//! What the simulation knows of a model's clips, states and bones. It is read once, and shared by all of a kind.

use super::{
    armature::{scale_of, Armature, Bones},
    clip_info::ClipInfo,
    gait::Gait,
    head::Head,
    names::Tuning,
    torso::{Arm, Torso},
};
use crate::{character::ClipMotion, prelude::*};
use fyrox::{
    fxhash::FxHasher64,
    scene::animation::{
        absm::{AnimationBlendingStateMachine, Machine, MachineLayer, PoseNode},
        Animation, AnimationContainer,
    },
};
use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

/// The one state of a layer that plays a script's clip. The names of such layers and their clips begin with it too.
pub(super) const OVERLAY_STATE: &str = "scripted clip";

pub(super) struct StateInfo {
    pub name: String,
    /// The clip that it plays, or the first of a blend.
    pub clip: Option<u16>,
    pub is_blend: bool,
}

#[derive(Default)]
pub(super) struct LayerInfo {
    pub name: String,
    /// For the base layer, each clip that has no state of its name follows, as a mode may ask for it.
    pub states: Vec<StateInfo>,
    pub entry: Option<u16>,
    /// From which state, to which, and in how many seconds.
    transitions: Vec<(u16, u16, f32)>,
    /// By bone.
    pub moves: Vec<bool>,
}

impl LayerInfo {
    fn new(layer: &MachineLayer, clips: &[ClipInfo], armature: &Armature) -> Self {
        let index_of = |state| layer.states().pair_iter().position(|(it, _)| it == state).map(|at| at as u16);
        let state = |(handle, state): (_, &fyrox::scene::animation::absm::State)| {
            let first = layer.animations_of_state(handle).next();
            StateInfo {
                name: state.name.clone(),
                clip: clips.iter().position(|clip| Some(clip.handle) == first).map(|at| at as u16),
                is_blend: !matches!(layer.nodes().try_borrow(state.root), Ok(PoseNode::PlayAnimation(_))),
            }
        };
        let ways = layer.transitions().iter();
        // The mask is searched by halves, which fails once a prefab has been instantiated.
        let masked = layer.mask().inner();
        Self {
            name: layer.name().to_owned(),
            states: layer.states().pair_iter().map(state).collect(),
            entry: index_of(layer.entry_state()).or(index_of(layer.active_state())),
            transitions: ways
                .filter_map(|way| Some((index_of(way.source())?, index_of(way.dest())?, way.transition_time())))
                .collect(),
            moves: armature.0.iter().map(|bone| !masked.contains(&bone.node)).collect(),
        }
    }

    pub fn find(&self, name: &str) -> Option<u16> {
        self.states.iter().position(|state| state.name == name).map(|at| at as u16)
    }

    pub fn transition_time(&self, from: u16, to: u16) -> Option<f32> {
        self.transitions.iter().find(|way| (way.0, way.1) == (from, to)).map(|way| way.2)
    }
}

pub(super) struct ClipSet {
    pub armature: Armature,
    pub clips: Vec<ClipInfo>,
    pub base: LayerInfo,
    pub carry: LayerInfo,
    pub upper: LayerInfo,
    /// The machine's other layers, which are for show. A script's clip can play over them.
    pub others: Vec<LayerInfo>,
    /// The state that a script's clip plays in.
    pub overlay: LayerInfo,
    /// Walking, walking crouched and strafing, each with its state.
    pub gaits: [Option<(u16, Gait)>; 3],
    /// What acts and attacks need to know of the clips.
    pub motions: Arc<[ClipMotion]>,
    /// For a blow from the front, the left, behind and the right, and from nowhere.
    pub flinches: [Option<u16>; 5],
    pub deaths: [Option<u16>; 5],
    pub torso: Option<Torso<usize>>,
    pub head: Option<Head<usize>>,
    /// Whether it has two legs, over which the hips can lean and sink.
    pub has_legs: bool,
    /// Whether the machine has no layer, state or track that a `Pose` does not play.
    pub is_plain: bool,
    /// The palm of each arm that has a shoulder and an elbow of its own.
    pub palms: Vec<usize>,
}

/// A character's state machine and its clips.
pub(super) fn machine_and_clips(graph: &Graph, machine: Handle<Node>) -> Option<(&Machine, &AnimationContainer)> {
    let machine = graph.try_get_of_type::<AnimationBlendingStateMachine>(machine).ok()?;
    Some((machine.machine(), graph.try_get(machine.animation_player()).ok()?.animations()))
}

/// Where in a clip its strike signals are, as shares of it.
fn strike_of(clip: &Animation, tuning: &Tuning) -> [Option<f32>; 2] {
    [&tuning.states.strike_start_signal, &tuning.states.strike_end_signal].map(|name| {
        let (_, signal) = clip.find_signal_by_name_ref(name.as_str()).filter(|_| clip.length() > 0.0)?;
        Some(((signal.time - clip.time_slice().start) / clip.length()).clamp(0.0, 1.0))
    })
}

impl ClipSet {
    /// The same for characters that can share one.
    pub fn key(graph: &Graph, stand: Handle<Node>, machine: Handle<Node>, tuning: &Tuning) -> Option<u64> {
        let ((machine, clips), mut hasher) = (machine_and_clips(graph, machine)?, FxHasher64::default());
        for (handle, clip) in clips.pair_iter() {
            (handle, clip.name(), clip.tracks_data().key(), clip.length().to_bits()).hash(&mut hasher);
            strike_of(clip, tuning).map(|share| share.map(f32::to_bits)).hash(&mut hasher);
        }
        for layer in machine.layers() {
            (layer.name(), layer.mask().inner().len()).hash(&mut hasher);
            for (handle, state) in layer.states().pair_iter() {
                (&state.name, layer.animations_of_state(handle).next()).hash(&mut hasher);
            }
            for way in layer.transitions().iter() {
                (way.source(), way.dest(), way.transition_time().to_bits()).hash(&mut hasher);
            }
        }
        for name in tuning.bones.all().chain(tuning.states.all()) {
            name.hash(&mut hasher);
        }
        let models = graph[stand].children().iter().map(|child| &graph[*child]).filter(|it| it.is_pivot());
        for local in models.map(|model| model.local_transform()) {
            let numbers = local.position().iter().chain(&local.rotation().coords).chain(local.scale().iter());
            numbers.for_each(|number| number.to_bits().hash(&mut hasher));
        }
        scale_of(graph, stand).map(f32::to_bits).hash(&mut hasher);
        Some(hasher.finish())
    }

    /// `stand` is the node that the model stands on. None if the machine or its base layer is missing.
    pub fn read(graph: &Graph, stand: Handle<Node>, machine: Handle<Node>, tuning: &Tuning) -> Option<Self> {
        let ((machine, clips), names, bones) = (machine_and_clips(graph, machine)?, tuning.states, tuning.bones);
        let (_, base_layer) = machine.find_layer_by_name_ref(names.base_layer.as_str())?;
        let named = [&bones.hips, &bones.spine, &bones.chest, &bones.head, &bones.left_foot, &bones.right_foot];
        let find = |name: &Setting<String>| graph.find_by_name(stand, name).filter(|_| !name.is_empty()).map(|it| it.0);
        let named = named.map(find);
        let arms = [&bones.left_palm, &bones.right_palm].map(|name| Arm::of_chest(graph, find(name)?, named[2]?));
        let palms: Vec<_> = arms.into_iter().flatten().map(|arm| arm.palm).collect();
        let neck = named[3].and_then(|head| Head::find(graph, head, named[2]).neck);
        let driven = clips.iter().flat_map(|clip| clip.track_bindings().values().map(|binding| binding.target()));
        let mut posed: Vec<_> = driven.chain(named.into_iter().flatten()).chain(neck).chain(palms.clone()).collect();
        posed.sort_unstable();
        posed.dedup();
        let armature = Armature::new(graph, stand, &posed);
        let [hips, spine, chest, head, left, right] = named.map(|node| armature.index_of(node?));

        let clips = clips.pair_iter().filter(|(_, clip)| !clip.name().starts_with(OVERLAY_STATE));
        let motion = |(_, clip): (_, &Animation)| {
            let [strike_start, strike_end] = strike_of(clip, tuning);
            ClipMotion { strike_start, strike_end, ..ClipMotion::measure(graph, stand, clip, &bones.root_motion) }
        };
        let clips: Vec<_> = clips.collect();
        let motions = clips.iter().copied().map(motion).collect();
        let clips: Vec<_> = clips.into_iter().map(|(handle, clip)| ClipInfo::new(handle, clip, &armature)).collect();
        let layer =
            |name: &str| machine.find_layer_by_name_ref(name).map(|(_, it)| LayerInfo::new(it, &clips, &armature));
        let mut base = LayerInfo::new(base_layer, &clips, &armature);
        for (index, clip) in (0..).zip(&clips) {
            if base.find(&clip.name).is_none() {
                base.states.push(StateInfo { name: clip.name.clone(), clip: Some(index), is_blend: false });
            }
        }
        let (carry, upper) =
            (layer(&names.carry_layer).unwrap_or_default(), layer(&names.upper_layer).unwrap_or_default());
        let is_other =
            |name: &str| !name.starts_with(OVERLAY_STATE) && [&base, &carry, &upper].iter().all(|it| it.name != name);
        let others = machine.layers().iter().filter(|layer| is_other(layer.name()));
        let others = others.map(|layer| LayerInfo::new(layer, &clips, &armature)).collect();
        let overlay_state = StateInfo { name: OVERLAY_STATE.to_owned(), clip: None, is_blend: false };
        let clip_of = |layer: &LayerInfo, state: &str| layer.states[usize::from(layer.find(state)?)].clip;
        let by_side = |plain: Option<u16>| {
            ["_f", "_l", "_b", "_r", ""].map(|side| {
                let name = format!("{}{side}", clips[usize::from(plain?)].name);
                clips.iter().position(|clip| clip.name == name).map(|at| at as u16).or(plain)
            })
        };
        let gait = |state: &str| {
            Some((base.find(state)?, Gait::of_state(base_layer, state, &clips, &armature, [left?, right?])?))
        };
        let torso = hips.zip(spine).zip(chest).map(|((hips, spine), chest)| {
            let mut chain = armature.chain_to(hips);
            if let Some(idle) = clip_of(&base, &names.idle) {
                clips[usize::from(idle)].pose(&mut chain, 0.0);
            }
            Torso { hips, spine, chest, hips_at_rest: chain.rotation(hips) }
        });
        let gaits = [gait(&names.walk), gait(&names.crouch_walk), gait(&names.strafe)];
        let is_gait = |at: usize| gaits.iter().flatten().any(|(state, _)| usize::from(*state) == at);
        let is_known = |name: &str| names.all().any(|known| known == name);
        let is_own =
            |layer: &MachineLayer| is_known(layer.name()) && layer.states().iter().all(|it| is_known(&it.name));
        let is_plain = machine.layers().iter().all(is_own)
            && base.states.iter().enumerate().all(|(at, state)| !state.is_blend || is_gait(at))
            && carry.states.iter().chain(&upper.states).all(|state| !state.is_blend)
            && clips.iter().all(|clip| !clip.has_other_tracks);
        Some(Self {
            gaits,
            motions,
            is_plain,
            flinches: by_side(clip_of(&upper, &names.hit)),
            deaths: by_side(clip_of(&base, &names.death)),
            head: head.map(|head| Head { head, neck: neck.and_then(|neck| armature.index_of(neck)) }),
            has_legs: left.and(right).is_some(),
            palms: palms.into_iter().filter_map(|palm| armature.index_of(palm)).collect(),
            torso,
            armature,
            clips,
            base,
            carry,
            upper,
            others,
            overlay: LayerInfo { states: vec![overlay_state], ..Default::default() },
        })
    }

    /// Those that the machine has, the lowest first.
    pub fn layers(&self) -> impl Iterator<Item = &LayerInfo> {
        [&self.base, &self.carry, &self.upper].into_iter().chain(&self.others).filter(|layer| !layer.moves.is_empty())
    }

    pub fn clip(&self, index: Option<u16>) -> Option<&ClipInfo> {
        self.clips.get(usize::from(index?))
    }

    pub fn find_clip(&self, name: &str) -> Option<u16> {
        self.clips.iter().position(|clip| clip.name == name).map(|at| at as u16)
    }

    pub fn is_gait(&self, clip: Handle<Animation>) -> bool {
        self.gaits.iter().flatten().flat_map(|(_, gait)| gait.clips()).any(|it| self.clips[it].handle == clip)
    }
}
