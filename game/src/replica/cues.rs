//! Sounds, events, notices and effects on their way to a client.

use crate::{
    assets::by_uuid,
    character::{PlayerController, View},
    combat::{feel_blast, leave_effect},
    event::{self, Cues, Raised},
    prelude::*,
    state::{decode, Encoded, Floats, Id},
    tick::Directory,
    world::{Destination, SceneChange},
};

/// The longest fade that a server may ask for, in seconds, and the loudest sound.
const MAX_FADE: f32 = 10.0;
const MAX_GAIN: f32 = 4.0;

/// Something that the server's scripts have shown, and that clients cannot work out for themselves.
#[non_exhaustive]
pub struct Cue {
    /// For [`play_cue`].
    pub bytes: Vec<u8>,
    /// The one player that it is for, if it is not for all.
    pub only_for: Option<Handle<Node>>,
    /// The player whose client has shown it already.
    pub predicted_by: Option<Handle<Node>>,
    /// The characters that it is about.
    pub about: [Handle<Node>; 2],
    /// Where it happened, if it is one of many that matter only near by. Any other must reach everyone.
    pub near: Option<Vec3>,
}

fn scope(cue: &event::Cue, graph: &Graph) -> ([Handle<Node>; 2], Option<Vec3>) {
    let about = match *cue {
        event::Cue::Sound { position, .. } => return ([Handle::NONE; 2], Some(position)),
        event::Cue::Event(Event::Damage { target, attacker, .. }) => [target, attacker],
        event::Cue::Event(Event::Strike { character, target, .. }) => [target, character],
        event::Cue::Event(Event::Block { character, attacker, .. }) => [character, attacker],
        event::Cue::Event(
            Event::Jump { character }
            | Event::Land { character, .. }
            | Event::ModeStart { character, .. }
            | Event::Splash { character, .. }
            | Event::TriggerEnter { character, .. }
            | Event::TriggerLeave { character, .. }
            | Event::Crush { character }
            | Event::Shot { character, .. }
            | Event::Swing { character },
        ) => [character, Handle::NONE],
        _ => return ([Handle::NONE; 2], None),
    };
    (about, Some(graph.world_position(about[0])))
}

/// On a server, what has been shown since the last call. Call it after each tick.
pub fn take_cues(scene: &mut Scene) -> Vec<Cue> {
    let raised = std::mem::take(&mut Conductor::of(scene).store_mut().get_mut::<Cues>().0);
    let graph = &scene.graph;
    let pack = |Raised { cue, only_for, predicted_by }| {
        let (bytes, (about, near)) = (Encoded::of(&cue, &|node| Id::of(graph, node)).ok()?, scope(&cue, graph));
        Some(Cue { bytes: postcard::to_stdvec(&bytes).ok()?, only_for, predicted_by, about, near })
    };
    raised.into_iter().filter_map(pack).collect()
}

/// On a client, shows what a [`Cue`]'s bytes say. None if they are no cue's, or name what this game lacks.
pub fn play_cue(tick: &mut Tick, bytes: &[u8]) -> Option<()> {
    let (graph, player) = (&tick.scene.graph, tick.local_players().next().unwrap_or_default());
    let cue: event::Cue = decode(&decode::<Encoded>(bytes)?.with_handles(|id| id.node(graph))?)?;
    let resources =
        Directory::find(graph)?.resources().filter(|_| Floats::of(&cue).is_some_and(|it| it.are_sane()))?.clone();
    match cue {
        event::Cue::Event(Event::LoadFailed { .. }) => {}
        event::Cue::Event(event) => {
            if let Event::Blast { position, radius, .. } = event {
                feel_blast(tick, position, radius);
            }
            tick.announce(event);
        }
        event::Cue::Sound { sound, position, gain } => {
            tick.play_sound(&by_uuid(&resources, sound), position, gain.clamp(0.0, MAX_GAIN));
        }
        event::Cue::Effect { prefab, position } => _ = leave_effect(tick, &by_uuid(&resources, prefab)?, position),
        event::Cue::Notice(text) => tick.show_notice_to(player, text),
        event::Cue::Rumble(rumble) => tick.rumble(player, rumble.strength, rumble.seconds),
        event::Cue::Turn(view) => {
            tick.scene.graph.script_mut::<PlayerController>(player)?.set_view(View { yaw: view.x, pitch: view.y });
        }
        event::Cue::Fade(seconds) => {
            SceneChange::begin(tick, player, Destination::Elsewhere, seconds.clamp(0.0, MAX_FADE));
        }
    }
    Some(())
}
