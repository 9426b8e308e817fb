//! One clip, as the simulation samples it.

use super::armature::{Armature, Chain};
use crate::{platform::Sendable, prelude::*};
use fyrox::{
    generic_animation::AnimationTracksDataResource,
    scene::animation::{
        prelude::{TrackValue, ValueBinding},
        Animation,
    },
};

pub(super) struct ClipInfo {
    pub handle: Handle<Animation>,
    pub name: String,
    pub start: f32,
    pub length: f32,
    pub speed: f32,
    /// Whether it drives anything but the poses of the armature's bones.
    pub has_other_tracks: bool,
    tracks: Sendable<AnimationTracksDataResource>,
    /// By bone, the places of its tracks.
    tracks_of: Vec<Vec<usize>>,
}

impl ClipInfo {
    pub fn new(handle: Handle<Animation>, clip: &Animation, armature: &Armature) -> Self {
        let mut tracks_of = vec![Vec::new(); armature.0.len()];
        let (data, mut has_other_tracks) = (clip.tracks_data().state(), false);
        for (at, track) in data.data_ref().iter().flat_map(|data| data.tracks()).enumerate() {
            let binding = clip.track_bindings().get(&track.id()).filter(|binding| binding.is_enabled());
            let bone = binding.and_then(|binding| armature.index_of(binding.target()));
            let is_property = matches!(track.value_binding(), ValueBinding::Property { .. });
            has_other_tracks |= binding.is_some() && (bone.is_none() || is_property);
            if let Some(bone) = bone {
                tracks_of[bone].push(at);
            }
        }
        let (name, tracks) = (clip.name().to_owned(), Sendable(clip.tracks_data().clone()));
        Self {
            handle,
            name,
            start: clip.time_slice().start,
            length: clip.length(),
            speed: clip.speed(),
            has_other_tracks,
            tracks,
            tracks_of,
        }
    }

    /// Poses a chain as the clip has it so many seconds from its start.
    pub fn pose(&self, chain: &mut Chain, time: f32) {
        let data = self.tracks.0.state();
        let Some(tracks) = data.data_ref().map(|data| data.tracks()) else { return };
        for (bone, local) in chain.bones.iter().zip(&mut chain.locals) {
            for track in self.tracks_of[*bone].iter().filter_map(|at| tracks.get(*at)) {
                match (track.value_binding(), track.data_container().fetch(self.start + time)) {
                    (ValueBinding::Position, Some(TrackValue::Vector3(position))) => local.position = position,
                    (ValueBinding::Rotation, Some(TrackValue::UnitQuaternion(rotation))) => local.rotation = rotation,
                    (ValueBinding::Scale, Some(TrackValue::Vector3(scale))) => local.scale = scale,
                    _ => {}
                }
            }
        }
    }
}
