//! Replacing the scene that plays.

use super::{
    capture::capture,
    clock::Clock,
    file::Save,
    level::load_level,
    players::{bring_players, remove_players, seat_players},
    playthrough::Playthrough,
    restore,
    slots::{failure, Saves},
};
use crate::{
    assets::project_path,
    character::Place,
    feedback::Notices,
    language::Phrase,
    platform::Job,
    prelude::*,
    tick::{Packed, Side},
    world::{player_in, Destination, SceneChange, Teleport},
    Assets,
};
use fyrox::{fxhash::FxHashMap, scene::SceneContainer};
use std::path::{Component, Path, PathBuf};

/// The scene as it was before play, where no file holds that.
#[derive(Default)]
struct Original(Option<Scene>);

impl SceneState for Original {}

/// The scenes that the players have left, by their files.
#[derive(Default)]
struct Visited(FxHashMap<String, Packed>);

impl SceneState for Visited {
    const SAVED_AS: Option<&'static str> = Some("surefoot.visited");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.0.visit("Scenes", visitor)?;
        // A save before version 3 may name a scene by its whole path.
        if visitor.is_reading() {
            self.0 = self.0.drain().map(|(file, scene)| (key_of(file.as_ref()), scene)).collect();
        }
        Ok(())
    }

    fn outlives_scene(&mut self) -> bool {
        true
    }
}

/// A scene that has loaded, and where the players are to arrive in it if they come along.
type Opened = Result<(Scene, Option<Place>), String>;

/// The next scene while it loads, and how many resources had loaded before.
#[derive(Default)]
struct Opening(Option<(Job<Opened>, usize)>);

impl SceneState for Opening {}

impl Conductor {
    /// Keeps a copy of the scene as it is now, for restarts. The plugin does this for a new scene whose file is unknown.
    pub fn keep_for_restart(scene: &mut Scene) {
        let (mut copy, _) = scene.clone_one_to_one();
        copy.enabled.set_value_silent(true);
        Self::of(scene).restart_from(copy);
    }

    /// Has restarts go to a scene that has not been played.
    pub fn restart_from(&mut self, scene: Scene) {
        *self.store_mut().get_mut() = Original(Some(scene));
    }

    pub(crate) fn can_restart(&self) -> bool {
        self.scene_file().is_some() || self.store().get::<Original>().is_some()
    }
}

fn key_of(file: &Path) -> String {
    let file = project_path(file);
    let parts: PathBuf = file.components().filter(|part| *part != Component::CurDir).collect();
    parts.to_string_lossy().replace('\\', "/")
}

async fn open_level(path: &Path, arrival: Option<String>, left: Option<Packed>, assets: &Assets) -> Opened {
    let (mut scene, about) = (assets.load_scene(path).await?, |cause| format!("{}: {cause}", path.display()));
    let Some(arrival) = arrival else { return Ok((scene, None)) };
    let graph = &scene.graph;
    let spot = if arrival.is_empty() {
        player_in(graph, graph.get_root()).ok_or("it has no player to take the place of; give an arrival".to_owned())
    } else {
        let named = graph.find_by_name_from_root(&arrival).map(|(node, _)| node);
        named.ok_or(format!("it has no node named {arrival:?}; enter one that it has"))
    };
    let place = Place::of(graph, spot.map_err(about)?);
    if let Some(left) = left {
        restore::restore(&mut scene, restore::read(&left.0, assets).map_err(about)?, assets).await.map_err(about)?;
    }
    Ok((scene, Some(place)))
}

fn begin_opening(conductor: &mut Conductor, destination: Destination, assets: Assets) -> Job<Opened> {
    let game = conductor.input().game().clone();
    // Only then, as a replay or a game online must not depend on the speed of a disk.
    let is_watched = conductor.input().is_attended() && can_wait(conductor);
    let (file, store) = (conductor.scene_file().map(str::to_owned), conductor.store_mut());
    let original = matches!(destination, Destination::Restart).then(|| store.get_mut::<Original>().0.take()).flatten();
    let left = match &destination {
        Destination::Scene { path, .. } => store.get_mut::<Visited>().0.get(&key_of(path)).cloned(),
        _ => None,
    };
    let work = || async move {
        match (destination, original) {
            (Destination::Scene { path, arrival }, _) => open_level(&path, arrival, left, &assets).await,
            (Destination::Save(file), _) => {
                let save = Save::read(&file)?;
                save.require_game(&game).map_err(|cause| format!("{}: {cause}", file.display()))?;
                Ok((save.load(&assets).await?, None))
            }
            (Destination::Level(bytes, trusted), _) => Ok((load_level(&bytes.0, &trusted, &assets).await?, None)),
            (_, Some(mut original)) => {
                Conductor::keep_for_restart(&mut original);
                Ok((original, None))
            }
            _ => {
                let file = file.ok_or("it cannot be restarted; load it with surefoot::Assets::scene")?;
                open_level(file.as_ref(), None, None, &assets).await
            }
        }
    };
    if is_watched {
        Job::loading_behind(work)
    } else {
        Job::loading(work())
    }
}

/// Whether the scene can stand still behind a loading screen.
fn can_wait(conductor: &Conductor) -> bool {
    conductor.side() == Side::Offline && conductor.store().get().is_some_and(|it: &SceneChange| it.has_screen)
}

/// Each file may name more, so some of the bar is held back.
fn note_progress(conductor: &mut Conductor, loaded_before: usize, assets: &Assets) {
    const HELD_BACK: usize = 4;
    let resources = assets.resources.state();
    let (done, left) =
        (1 + resources.count_loaded_resources().saturating_sub(loaded_before), resources.count_pending_resources());
    let progress = &mut conductor.store_mut().get_mut::<SceneChange>().progress;
    *progress = progress.max(done as f32 / (done + left + HELD_BACK) as f32);
}

fn go_over(old: &mut Scene, (new, arrival): &mut (Scene, Option<Place>), is_saved_game: bool, assets: &Assets) {
    if let Some(place) = arrival {
        bring_players(old, &mut new.graph, *place);
        *Playthrough::of(new) = *Playthrough::of(old);
    }
    // A game that begins at the title has nothing of the one before.
    let is_new_game = !is_saved_game && Conductor::of(old).input().is_menu_held;
    Conductor::of(new).take_over(Conductor::of(old), is_saved_game || is_new_game);
    if is_new_game {
        *Conductor::of(new).store_mut().get_mut::<Clock>() = std::mem::take(Conductor::of(old).store_mut().get_mut());
        Conductor::of(new).store_mut().get_mut::<SceneChange>().fade_in();
    }
    seat_players(new);
    let (here, file) =
        [&mut *new, &mut *old].map(|it| Conductor::of(it).scene_file().map(|file| key_of(file.as_ref()))).into();
    if is_saved_game {
        return;
    }
    remove_players(&mut old.graph);
    let left = file.filter(|_| arrival.is_some()).and_then(|file| Some((file, capture(old, assets).ok()?)));
    let visited = &mut Conductor::of(new).store_mut().get_mut::<Visited>().0;
    visited.extend(left);
    visited.retain(|file, _| arrival.is_some() && Some(file) != here.as_ref());
}

fn report_failure(scene: &mut Scene, destination: &Destination, cause: String) {
    let words = match destination {
        Destination::Scene { path, .. } => Phrase::new("notice-no-scene").with_text("file", path.to_string_lossy()),
        Destination::Save(_) => failure("notice-not-loaded", &cause),
        _ => Phrase::new("notice-no-level"),
    };
    let store = Conductor::of(scene).store_mut();
    store.get_mut::<Notices>().show(None, &words);
    let change = store.get_mut::<SceneChange>();
    change.failure = Some(cause.clone());
    let origin = change.shared.origin;
    let field = if scene.graph.script::<Teleport>(origin).is_some() { "Teleport.scene" } else { "scene" };
    Conductor::complain(scene, origin, field, cause);
}

/// Writes the saves and loads the scene that scripts have asked for, and removes the scene that asked.
/// The plugin calls it every tick; a program that steps the engine by hand must do so itself.
pub fn change_scene(scenes: &mut SceneContainer, assets: &Assets) -> Option<Handle<Scene>> {
    scenes.iter_mut().for_each(|scene| Saves::serve(scene, assets));
    let (old, destination) = scenes.pair_iter_mut().find_map(|(handle, scene)| {
        let trip = &Conductor::find(scene)?.store().get::<SceneChange>()?.shared;
        Some((handle, trip.destination.clone().filter(|_| trip.shade == 1.0)?))
    })?;
    let conductor = Conductor::of(&mut scenes[old]);
    if !destination.takes_players() && conductor.is_saving() {
        return None;
    }
    let is_redirected = std::mem::take(&mut conductor.store_mut().get_mut::<SceneChange>().is_redirected);
    let job = conductor.store_mut().get_mut::<Opening>().0.take().filter(|_| !is_redirected);
    let (mut job, loaded_before) = job.unwrap_or_else(|| {
        let loaded = assets.resources.state().count_loaded_resources();
        (begin_opening(conductor, destination.clone(), assets.clone()), loaded)
    });
    let opened = job.take();
    conductor.set_loading(opened.is_none() && can_wait(conductor));
    let Some(opened) = opened else {
        note_progress(conductor, loaded_before, assets);
        conductor.store_mut().get_mut::<Opening>().0 = Some((job, loaded_before));
        return None;
    };
    let change = conductor.store_mut().get_mut::<SceneChange>();
    (change.shared.destination, change.progress) = (None, 0.0);
    let mut opened = opened.map_err(|cause| report_failure(&mut scenes[old], &destination, cause)).ok()?;
    go_over(
        &mut scenes[old],
        &mut opened,
        matches!(destination, Destination::Save(_) | Destination::Level(..)),
        assets,
    );
    if matches!(destination, Destination::Save(_)) {
        // The view clears as it does after any other change.
        Conductor::of(&mut opened.0).store_mut().get_mut::<SceneChange>().fade_in();
    }
    scenes.remove(old);
    Some(scenes.add(opened.0))
}
