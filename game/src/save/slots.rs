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
    platform::Job,
    prelude::*,
    tick::{Side, Store},
    world::{Destination, SceneChange},
    Assets,
};
use fyrox::{core::log::Log, engine::GraphicsContext};
use std::{collections::VecDeque, path::PathBuf};

/// The slot that was written or why it was not, if one was asked for; and the list as it is then.
type Written = (Option<Result<String, String>>, Vec<SaveSlot>);

#[derive(Default)]
pub(crate) struct Saves {
    /// There is none without a window, unless one is given.
    folder: Option<Folder>,
    pub is_recorded: bool,
    asked: VecDeque<String>,
    /// One at a time, so that a later save is never replaced by an earlier one.
    job: Option<Job<Written>>,
    slots: Option<Vec<SaveSlot>>,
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

    fn report(store: &mut Store, outcome: Result<String, String>) {
        let words = match outcome {
            Ok(slot) if slot == CHECKPOINT_SLOT => return,
            Ok(_) => "Saved".to_owned(),
            Err(cause) => {
                Log::warn(format!("The game was not saved. {cause}"));
                format!("Not saved: {}", cause.split_once(".save: ").map_or(&*cause, |(_, cause)| cause))
            }
        };
        store.get_mut::<Notices>().show(None, &words);
    }

    /// Call it between two of the engine's updates.
    pub(super) fn serve(scene: &mut Scene, assets: &Assets) {
        let Some(store) = Conductor::find(scene).map(Conductor::store_mut).filter(|it| it.get::<Self>().is_some())
        else {
            return;
        };
        let is_leaving = store.get().is_some_and(SceneChange::is_loading);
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
            let save = asked.map(|slot| (slot, Save::of(scene, assets)));
            let owner = Owner::of(Conductor::of(scene).input().game());
            let write = move || {
                let outcome = save.map(|(slot, save)| folder.write(&slot, &save?).map(|()| slot));
                (outcome, folder.list(&owner))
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
        if !self.has_authority() {
            return;
        }
        let saves = self.store.get_mut::<Saves>();
        if saves.folder.is_some() && saves.asked.iter().all(|asked| asked != slot) {
            saves.asked.push_back(slot.to_owned());
        }
    }

    /// Ends any pause, fades out and goes on from a saved game. If that fails, a notice says why and play goes on.
    pub fn load_game(&mut self, slot: &str) {
        if !self.has_authority() {
            return;
        }
        let saves = self.store.get_mut::<Saves>();
        if saves.is_recorded {
            self.set_paused(false);
            self.store.get_mut::<Notices>().show(None, "Not loaded: a recording cannot hold a saved game");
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
    }

    /// Whether a save has been asked for and is not yet written.
    pub fn is_saving(&self) -> bool {
        self.store().get().is_some_and(|saves: &Saves| saves.job.is_some() || !saves.asked.is_empty())
    }
}
