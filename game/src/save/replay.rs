//! Playing a past tick again for one character, in the world as it was then.

use crate::{
    character::{Intent, PlayerController, PlayerMovement},
    collision::{Collision, Moment},
    prelude::*,
    tick::{Directory, Role},
    volumes::Volumes,
};
use std::{collections::VecDeque, sync::Arc};
use strum::IntoEnumIterator;

/// How many seconds of the past are kept.
const HISTORY: f32 = 1.0;

/// The stages of play, but for those that make an intent, which a replay is given.
fn stages() -> impl Iterator<Item = Stage> {
    Stage::iter().filter(|stage| stage.is_simulation() && !matches!(stage, Stage::Control | Stage::Steering))
}

#[derive(Clone)]
struct PastTick {
    number: u64,
    bodies: Arc<Moment>,
    volumes: Option<Arc<Volumes>>,
}

/// The last ticks, oldest first. None is kept until a snapshot has been taken.
#[derive(Default)]
pub(crate) struct History(VecDeque<PastTick>);

impl History {
    fn record(tick: &mut Tick) {
        let graph = &tick.scene.graph;
        if !Directory::find(graph).is_some_and(Directory::has_snapshots) {
            return;
        }
        let (number, volumes) = (tick.number(), tick.store.get::<Volumes>().cloned().map(Arc::new));
        let past = PastTick { number, bodies: Arc::new(tick.store.get_mut::<Collision>().moment(graph)), volumes };
        let Self(ticks) = tick.store.get_mut();
        if ticks.back().is_none_or(|last| last.number < number) {
            ticks.push_back(past);
        }
        while ticks.len() as f32 * tick.dt > HISTORY {
            ticks.pop_front();
        }
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    /// The nearest that is kept, and none for a tick that is yet to come.
    fn at(&self, number: u64) -> Option<&PastTick> {
        self.0.get(self.0.partition_point(|past| past.number < number))
    }
}

impl SceneState for History {
    const SYSTEMS: &'static [System] = &[
        (Stage::Body, |tick| Directory::of(&mut tick.scene.graph).links.rewound.clear()),
        (Stage::Pose, Self::record),
        (Stage::Last, |tick| {
            // The first snapshot may have been taken later in this tick.
            if tick.store.get_mut::<Self>().0.is_empty() && !Role::is_stopped(tick.store, tick.flow) {
                Self::record(tick);
            }
            Directory::of(&mut tick.scene.graph).links.rewound.clear();
        }),
    ];
}

impl Tick<'_> {
    /// Plays the tick after a character's restored [`Snapshot`](super::Snapshot), or after its last replay, with an
    /// intent. The scripts on it and under it run in the stages of play but `Control` and `Steering`, and what moves is where it was then, up
    /// to a second back. The outbox is thrown away, so it announces nothing, makes no sound, pushes nothing and hurts
    /// nobody. Call it from a script on another node, best in `Stage::Rules`.
    pub fn replay(&mut self, character: Handle<Node>, intent: Intent) {
        if self.is_replaying() || !self.scene.graph.is_valid_handle(character) {
            return;
        }
        if self.flow.sleepers.due(character, self.flow.step).is_none_or(|due| due > 1.5 * self.flow.step) {
            return self
                .complain("replay", "that character is asleep; replay only one whose scripts never call `sleep`");
        }
        if let Some(movement) = self.scene.graph.script_mut::<PlayerMovement>(character) {
            movement.set_intent(intent);
        }
        // The view is the player's own, and a respawn must not turn it again.
        let swap_view =
            |graph: &mut Graph, view| graph.script_mut::<PlayerController>(character)?.swap_requested_view(view);
        let view = swap_view(&mut self.scene.graph, None);
        self.play_next_tick(character);
        swap_view(&mut self.scene.graph, view);
    }

    /// Plays the tick of some number again for a node that is no character, such as a platform.
    pub fn replay_node(&mut self, node: Handle<Node>, number: u64) {
        if !self.is_replaying() && self.scene.graph.is_valid_handle(node) {
            self.run_again(node, number, Stage::iter().filter(|stage| stage.is_simulation()), |_, _| {});
        }
    }

    fn play_next_tick(&mut self, character: Handle<Node>) {
        let directory = Directory::of(&mut self.scene.graph);
        let (order, last_moved) = (directory.order_of(character), directory.last_moved);
        let number = *directory.links.rewound.entry(character).and_modify(|it| *it += 1).or_insert(last_moved + 1);

        let history = self.store.get_mut::<History>();
        let Some((past, before)) = history.at(number).cloned().zip(history.at(number - 1).cloned()) else {
            return self.run_again(character, number, stages(), |_, _| {});
        };
        let collision = self.store.get_mut::<Collision>();
        let present = collision.rewind(&mut self.scene.graph, &past.bodies, &before.bodies, character);
        let volumes = past.volumes.map(|past| std::mem::replace(self.store.get_mut(), Volumes::clone(&past)));
        self.run_again(character, number, stages(), |tick, stage| {
            let (graph, collision) = (&mut tick.scene.graph, tick.store.get_mut::<Collision>());
            let moves_first =
                |graph: &Graph, other| Directory::find(graph).is_some_and(|it| it.order_of(other) < order);
            match stage {
                Stage::Body => collision.replay_moves(graph, &present, moves_first),
                Stage::Loadout => collision.replay_moves(graph, &present, |_, _| true),
                _ => {}
            }
        });
        self.store.get_mut::<Collision>().return_to(&mut self.scene.graph, present);
        if let Some(volumes) = volumes {
            *self.store.get_mut() = volumes;
        }
    }
}
