//! What the simulation knows of a model's clips: how long each is, when it strikes and where it goes.

use crate::prelude::*;
use fyrox::scene::animation::{
    prelude::{TrackValue, ValueBinding},
    Animation,
};

/// Root motion is sampled this often in a second, and at most so many times.
const SAMPLE_RATE: f32 = 60.0;
const MAX_SAMPLES: f32 = 1200.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct ClipMotion {
    pub name: String,
    /// In seconds.
    pub length: f32,
    /// Its strike signals, as shares of its length.
    pub strike_start: Option<f32>,
    pub strike_end: Option<f32>,
    /// Its root motion in the character's space, evenly from its start to its end. Empty for a clip on the spot.
    pub travel: Vec<Vec3>,
}

/// `top` is the character, and `root_motion` the name of the node whose position is a clip's travel.
fn travel_of(graph: &Graph, top: Handle<Node>, clip: &Animation, root_motion: &str) -> Option<Vec<Vec3>> {
    let is_root = |node| graph.try_get_node(node).is_ok_and(|node| node.name() == root_motion);
    let data = clip.tracks_data().state();
    let (track, node) = data.data_ref()?.tracks().iter().find_map(|track| {
        let node = clip.track_bindings().get(&track.id()).map(|binding| binding.target())?;
        (*track.value_binding() == ValueBinding::Position && is_root(node)).then_some((track, node))
    })?;
    let to_character = graph.world_rotation(top).inverse();
    let matrix = graph.world_matrix(graph[node].parent());
    let at = |share: f32| match track.data_container().fetch(clip.time_slice().start + clip.length() * share) {
        Some(TrackValue::Vector3(position)) => Some(to_character * matrix.transform_vector(&position)),
        _ => None,
    };
    let (start, last) = (at(0.0)?, (clip.length() * SAMPLE_RATE).round().clamp(1.0, MAX_SAMPLES));
    (0..=last as usize)
        .map(|step| at(step as f32 / last).map(|it| it - start).filter(|it| it.norm().is_finite()))
        .collect()
}

impl ClipMotion {
    /// The node that `editor rig` and the kit's own models keep their root motion on.
    pub const USUAL_NODE: &str = "RootMotion";

    /// It leaves out the strike signals.
    pub fn measure(graph: &Graph, top: Handle<Node>, clip: &Animation, root_motion: &str) -> Self {
        Self {
            name: clip.name().to_owned(),
            length: clip.length() / clip.speed().abs().max(f32::EPSILON),
            travel: travel_of(graph, top, clip, root_motion).unwrap_or_default(),
            ..Default::default()
        }
    }

    /// How far it has gone at a share of its length.
    pub fn travel_at(&self, share: f32) -> Vec3 {
        let Some(last) = self.travel.len().checked_sub(1) else { return Vec3::zeros() };
        let place = share.clamp(0.0, 1.0) * last as f32;
        let before = place as usize;
        self.travel[before].lerp(&self.travel[(before + 1).min(last)], place.fract())
    }
}
