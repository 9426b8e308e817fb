use crate::{event::Cue, input::Seats, prelude::*, support::nodes::leave_out_of_saves};
use fyrox::scene::{
    base::BaseBuilder,
    sound::{SoundBufferResource, SoundBuilder, Status},
    transform::TransformBuilder,
};
use std::collections::VecDeque;

/// The oldest sound makes way when this many are playing.
const MAX_VOICES: usize = 32;
/// Within this many metres a sound is at full volume.
const RADIUS: f32 = 4.0;
/// Lets a sound that started late in the mixer's buffer finish, in seconds.
const TAIL: f32 = 0.2;

/// One-shot positional sounds. Each has a lifetime, since without a device none ever ends.
#[derive(Default)]
struct Voices(VecDeque<Handle<Node>>);

impl Voices {
    fn play(&mut self, graph: &mut Graph, sound: &SoundBufferResource, position: Vec3, gain: f32) {
        let length = sound.state().data_ref().map(|buffer| buffer.duration().as_secs_f32());
        // The engine panics at one with no samples.
        let Some(length) = length.filter(|length| *length > 0.0) else { return };
        self.0.retain(|voice| graph.is_valid_handle(*voice));
        if self.0.len() >= MAX_VOICES {
            if let Some(oldest) = self.0.pop_front() {
                graph.remove_node(oldest);
            }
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
        let voice = voice.build(graph).to_base();
        leave_out_of_saves(&mut graph[voice]);
        self.0.push_back(voice);
    }
}

impl SceneState for Voices {}

/// The engine has one listener, the first player's. A sound is put where that hears it as the nearest player would.
fn as_heard(seats: &Seats, graph: &Graph, position: Vec3) -> Vec3 {
    let ears = || seats.playing(graph).filter_map(|(_, seat)| seat.ears);
    let nearest = ears().min_by(|a, b| a.0.metric_distance(&position).total_cmp(&b.0.metric_distance(&position)));
    let other = ears().next().zip(nearest).filter(|(first, nearest)| first != nearest);
    other.map_or(position, |(first, nearest)| first.0 + first.1 * nearest.1.inverse() * (position - nearest.0))
}

impl Tick<'_> {
    /// Plays a sound once at a place, at the player's effects volume times `gain`. None plays nothing.
    pub fn play_sound(&mut self, sound: &Option<SoundBufferResource>, position: Vec3, gain: f32) {
        let Some(sound) = sound.as_ref().filter(|_| (position.norm() + gain).is_finite()) else { return };
        self.relay(None, || Cue::Sound { sound: sound.resource_uuid(), position, gain });
        let Some(sound) = self.has_presentation().then(|| sound.clone()) else { return };
        self.defer(move |tick| {
            let seats = tick.store.get_mut::<Seats>();
            let (gain, position) =
                (gain * seats.all[0].input.settings().effects_volume, as_heard(seats, &tick.scene.graph, position));
            tick.store.get_mut::<Voices>().play(&mut tick.scene.graph, &sound, position, gain);
        });
    }
}
