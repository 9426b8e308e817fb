use crate::prelude::*;
use fyrox::scene::{
    base::BaseBuilder,
    sound::{SoundBufferResource, SoundBuilder, Status},
    transform::TransformBuilder,
};
use std::collections::VecDeque;

/// The oldest sound makes way when this many are playing.
const MOST_VOICES: usize = 32;
/// Within this many metres a sound is at full volume.
const RADIUS: f32 = 4.0;
/// Lets a sound that started late in the mixer's buffer finish, in seconds.
const TAIL: f32 = 0.2;

/// One-shot positional sounds. Each has a lifetime, since without a device none ever ends.
#[derive(Default)]
pub(crate) struct Voices(VecDeque<Handle<Node>>);

impl Voices {
    pub fn play(&mut self, graph: &mut Graph, sound: &SoundBufferResource, position: Vec3, gain: f32) {
        let Some(length) = sound.state().data_ref().map(|buffer| buffer.duration().as_secs_f32()) else { return };
        self.0.retain(|voice| graph.is_valid_handle(*voice));
        if self.0.len() >= MOST_VOICES {
            self.0.pop_front().into_iter().for_each(|oldest| graph.remove_node(oldest));
        }
        let base = BaseBuilder::new()
            .with_name("Voice")
            .with_lifetime(length + TAIL)
            .with_local_transform(TransformBuilder::new().with_local_position(position).build());
        let voice = SoundBuilder::new(base)
            .with_buffer(Some(sound.clone()))
            .with_status(Status::Playing)
            .with_gain(gain)
            .with_radius(RADIUS);
        self.0.push_back(voice.build(graph).to_base());
    }
}
