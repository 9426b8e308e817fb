//! The player's saved games: asking for one, writing it behind play, and listing them.

use super::{
    clock::Clock,
    file::{Owner, Save},
    folder::{Folder, SaveSlot, CHECKPOINT_SLOT},
    playthrough::Playthrough,
};
use crate::{
    combat::Checkpoint,
    feedback::Notices,
    language::Phrase,
    platform::Job,
    prelude::*,
    tick::{Side, Store},
    world::{Destination, SceneChange},
    Assets,
};
use fyrox::{core::log::Log, engine::GraphicsContext};
use std::{collections::VecDeque, path::PathBuf};

/// What is to be done with a slot.
#[derive(Clone, PartialEq)]
enum Order {
    Save(String),
    Delete(String),
}

/// An order and how it went, if there was one; and the list as it is then.
type Written = (Option<(Order, Result<(), String>)>, Vec<SaveSlot>);

#[derive(Default)]
pub(crate) struct Saves {
    /// There is none without a window, unless one is given.
    folder: Option<Folder>,
    pub is_recorded: bool,
    asked: VecDeque<Order>,
    /// One at a time, so that a later save is never replaced by an earlier one.
    job: Option<Job<Written>>,
    slots: Option<Vec<SaveSlot>>,
}

/// A save that is made on the way out must not lead out again when it is loaded.
fn save_at_rest(scene: &mut Scene, assets: &Assets) -> Result<Save, String> {
    let trip = std::mem::take(&mut Conductor::of(scene).store_mut().get_mut::<SceneChange>().shared);
    let save = Save::of(scene, assets);
    Conductor::of(scene).store_mut().get_mut::<SceneChange>().shared = trip;
    save
}

/// A notice with a cause, less the path of the save that it begins with.
pub(super) fn failure(key: &str, cause: &str) -> Phrase {
    Phrase::new(key).with_problem("cause", cause.split_once(".save: ").map_or(cause, |(_, cause)| cause))
}

impl Saves {
    pub fn begin(store: &mut Store) {
        store.get_mut::<Clock>();
        store.get_mut::<Playthrough>();
        store.get_mut::<Self>();
    }

    /// A scenario's checkpoints must not replace the player's own.
    fn watch_checkpoints(tick: &mut Tick) {
        let saves = |event: &Event| match *event {
            Event::Checkpoint { checkpoint, .. } => {
                tick.scene.graph.script(checkpoint).is_some_and(|it: &Checkpoint| *it.saves)
            }
            _ => false,
        };
        if tick.events().iter().any(saves) && !tick.input().is_scripted() {
            tick.save_game(CHECKPOINT_SLOT);
        }
    }

    fn report(store: &mut Store, (order, outcome): (Order, Result<(), String>)) {
        let words = match (order, outcome) {
            (Order::Save(slot), Ok(())) if slot != CHECKPOINT_SLOT => Phrase::new("notice-saved"),
            (_, Ok(())) => return,
            (Order::Save(_), Err(cause)) => {
                Log::warn(format!("The game was not saved. {cause}"));
                failure("notice-not-saved", &cause)
            }
            (Order::Delete(_), Err(cause)) => failure("notice-not-deleted", &cause),
        };
        store.get_mut::<Notices>().show(None, &words);
    }

    fn ask(tick: &mut Tick, order: Order) {
        let has_authority = tick.has_authority();
        let saves = tick.store.get_mut::<Self>();
        if has_authority && saves.folder.is_some() {
            saves.asked.retain(|asked| *asked != order);
            saves.asked.push_back(order);
        }
    }

    /// Call it between two of the engine's updates.
    pub(super) fn serve(scene: &mut Scene, assets: &Assets) {
        let Some(store) = Conductor::find(scene).map(Conductor::store_mut).filter(|it| it.get::<Self>().is_some())
        else {
            return;
        };
        // Players who are on their way are saved once they are there. A game that is ending is saved as it stands.
        let destination = store.get().and_then(|change: &SceneChange| change.shared.destination.as_ref());
        let is_leaving = destination.is_some_and(Destination::takes_players);
        let saves = store.get_mut::<Self>();
        if let Some((outcome, slots)) = saves.job.as_mut().and_then(Job::take) {
            (saves.job, saves.slots) = (None, Some(slots));
            if let Some(outcome) = outcome {
                Self::report(store, outcome);
            }
            return;
        }
        let Some(folder) = saves.folder.clone().filter(|_| saves.job.is_none() && !is_leaving) else { return };
        let asked = saves.asked.pop_front();
        if asked.is_some() || saves.slots.is_none() {
            let save = matches!(asked, Some(Order::Save(_))).then(|| save_at_rest(scene, assets));
            let owner = Owner::of(Conductor::of(scene).input().game());
            let write = move || {
                let outcome = asked.as_ref().map(|(Order::Save(slot) | Order::Delete(slot))| match save {
                    Some(save) => folder.write(slot, &save?),
                    None => folder.delete(slot),
                });
                (asked.zip(outcome), folder.list(&owner))
            };
            Conductor::of(scene).store_mut().get_mut::<Self>().job = Some(Job::in_background(write));
        }
    }
}

impl SceneState for Saves {
    const SYSTEMS: &'static [System] = &[(Stage::Rules, Self::watch_checkpoints)];

    fn update(&mut self, ctx: &mut ScriptContext) {
        if self.folder.is_none() && matches!(ctx.graphics_context, GraphicsContext::Initialized(_)) {
            let game = ctx.plugins.of_type_ref::<crate::input::GameInfo>().cloned().unwrap_or_default();
            let former = game.former_user_folder().map(|folder| folder.join("saves"));
            self.folder = game.user_folder().map(|folder| Folder { path: folder.join("saves"), former });
        }
    }

    fn outlives_scene(&mut self) -> bool {
        true
    }
}

impl Tick<'_> {
    /// Whether there is a folder to save in. With no window there is none, unless the `Conductor` is given one.
    pub fn can_save(&self) -> bool {
        self.side() != Side::Client && self.store.get().is_some_and(|saves: &Saves| saves.folder.is_some())
    }

    /// Saves the game once this tick is over, under a name of your choice. A notice says how it went.
    pub fn save_game(&mut self, slot: &str) {
        Saves::ask(self, Order::Save(slot.to_owned()));
    }

    /// Removes a saved game for good. It is soon gone from [`Tick::save_slots`].
    pub fn delete_save(&mut self, slot: &str) {
        Saves::ask(self, Order::Delete(slot.to_owned()));
    }

    /// Ends any pause, fades out and goes on from a saved game. If that fails, a notice says why and play goes on.
    pub fn load_game(&mut self, slot: &str) {
        if !self.has_authority() {
            return;
        }
        let saves = self.store.get_mut::<Saves>();
        if saves.is_recorded {
            self.set_paused(false);
            self.store.get_mut::<Notices>().show(None, &"notice-recording".into());
        } else if let Some(file) = saves.folder.as_ref().map(|folder| folder.file_to_load(slot)) {
            self.leave_for(Destination::Save(file));
        }
    }

    /// The saves that there are in the slots "checkpoint", "1" to "3", and "earlier-1" to "earlier-4".
    pub fn save_slots(&self) -> &[SaveSlot] {
        self.store.get().and_then(|saves: &Saves| saves.slots.as_deref()).unwrap_or_default()
    }
}

impl Conductor {
    /// Keeps saved games here, in place of `saves` beside the player's settings.
    pub fn set_save_folder(&mut self, folder: impl Into<PathBuf>) {
        let saves = self.store_mut().get_mut::<Saves>();
        (saves.folder, saves.slots) = (Some(Folder { path: folder.into(), former: None }), None);
    }

    /// From now on no save is loaded and no player joins, as a scenario could not replay that.
    pub fn mark_recorded(&mut self) {
        self.store_mut().get_mut::<Saves>().is_recorded = true;
        self.input().is_recorded = true;
    }

    /// Whether a save has been asked for and is not yet written.
    pub fn is_saving(&self) -> bool {
        self.store().get().is_some_and(|saves: &Saves| saves.job.is_some() || !saves.asked.is_empty())
    }
}
