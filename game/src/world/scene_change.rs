//! Taking players elsewhere behind a fade: to another place, another rig, another scene or a saved game.

use super::inventory::Inventory;
use crate::{
    character::{seat_player, Place, PlayerController},
    combat::{Respawn, Stats},
    event::Cue,
    input::{PerPlayer, Seats},
    prelude::*,
    support::smoothing::fade,
    tick::Packed,
};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use std::path::{Path, PathBuf};

/// How long the screen takes to darken when a level is chosen or restarted, in seconds.
const LEAVING_TIME: f32 = 0.25;

#[derive(Clone, Default, PartialEq, Visit)]
pub(crate) enum Destination {
    #[default]
    Restart,
    Node(Handle<Node>),
    Rig(Option<ModelResource>),
    /// With an `arrival` the players come along, to the node of that name. Without, the game starts afresh there.
    Scene {
        path: PathBuf,
        arrival: Option<String>,
    },
    Save(PathBuf),
    /// On a client: a server's level, as a save's bytes, and a scene that it may be of though that is not under `data/`.
    Level(Packed, PathBuf),
    /// On a client, the server does the moving.
    Elsewhere,
}

/// A scene that is about to start afresh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NextScene<'a> {
    /// The one that is playing.
    Restart,
    File(&'a Path),
}

/// A path as it was typed, on any system. The engine's files give a backslash and an n back as a line break.
pub(crate) fn scene_path(typed: &str) -> PathBuf {
    typed.trim().replace('\n', "/n").replace('\\', "/").into()
}

impl Destination {
    pub fn scene(path: &str, arrival: Option<String>) -> Self {
        Self::Scene { path: scene_path(path), arrival }
    }

    /// Whether the same game goes on there.
    pub fn takes_players(&self) -> bool {
        matches!(self, Self::Scene { arrival: Some(_), .. })
    }
}

#[derive(Default, Visit)]
pub(crate) struct Trip {
    /// None once the player is there and the view is clearing.
    pub destination: Option<Destination>,
    /// The node to name if it fails.
    pub origin: Handle<Node>,
    fade_time: f32,
    /// How dark the screen is, from 0 to 1.
    pub shade: f32,
}

impl Trip {
    fn is_under_way(&self) -> bool {
        self.destination.is_some() || self.shade > 0.0
    }

    fn advance(&mut self, dt: f32) {
        self.shade = fade(self.shade, self.destination.is_some(), self.fade_time, dt);
    }
}

#[derive(Default, Visit)]
pub(crate) struct SceneChange {
    /// Out of the scene, for everyone.
    pub shared: Trip,
    /// Within the scene, for each player.
    own: PerPlayer<Trip>,
    /// Why a scene did not open, until that is announced.
    #[visit(skip)]
    pub failure: Option<String>,
    /// Whether the shared trip has been given another destination, so that what is loading for it is not wanted.
    #[visit(skip)]
    pub is_redirected: bool,
    /// Whether the game has a loading screen, and how much of the next scene has loaded, from 0 to 1.
    #[visit(skip)]
    pub has_screen: bool,
    #[visit(skip)]
    pub progress: f32,
}

impl SceneChange {
    /// Sends a player on its way. If that leads out of the scene, all go.
    pub fn begin(tick: &mut Tick, player: Handle<Node>, destination: Destination, fade_time: f32) {
        if !tick.has_authority() && !matches!(destination, Destination::Elsewhere) {
            return;
        }
        let seat = tick.store.get_mut::<Seats>().number_of(&tick.scene.graph, player).unwrap_or_default();
        if tick.is_remote(player) {
            tick.tell(player, Cue::Fade(fade_time));
        }
        tick.store.get_mut::<Self>().set_off(seat, destination, tick.node, fade_time);
    }

    fn set_off(&mut self, seat: usize, destination: Destination, origin: Handle<Node>, fade_time: f32) {
        let stays = matches!(destination, Destination::Node(_) | Destination::Rig(_) | Destination::Elsewhere);
        self.is_redirected |= !stays && self.shared.destination.as_ref().is_some_and(|was| *was != destination);
        let trip = if stays { self.own.get_mut(seat) } else { &mut self.shared };
        *trip = Trip { destination: Some(destination), origin, fade_time, shade: trip.shade };
    }

    /// Leaves the scene with no fade, as a scene that is held plays none.
    pub fn leave_at_once(&mut self, destination: Destination) {
        self.is_redirected = true;
        self.shared =
            Trip { destination: Some(destination), fade_time: LEAVING_TIME, shade: 1.0, ..Default::default() };
    }

    /// Begins with a dark screen that clears.
    pub fn fade_in(&mut self) {
        self.shared = Trip { fade_time: LEAVING_TIME, shade: 1.0, ..Default::default() };
    }

    /// Whether all are leaving the scene, or have only just come.
    pub fn is_under_way(tick: &Tick) -> bool {
        tick.store.get().is_some_and(|change: &Self| change.shared.is_under_way())
    }

    pub fn is_travelling(&self, seat: usize) -> bool {
        self.shared.is_under_way() || self.own.get(seat).is_some_and(Trip::is_under_way)
    }

    pub fn shade(&self, seat: usize) -> f32 {
        self.shared.shade.max(self.own.get(seat).map_or(0.0, |trip| trip.shade))
    }

    pub fn is_loading(&self) -> bool {
        self.shared.destination.is_some()
    }

    /// A scene is left to `change_scene`, as no script may replace the scene that runs it.
    fn advance(tick: &mut Tick) {
        let change = tick.store.get_mut::<Self>();
        if let Some(cause) = change.failure.take() {
            tick.messages.send_global(Event::LoadFailed { cause });
        }
        change.shared.advance(tick.dt);
        for seat in 0..change.own.count() {
            let character = tick.store.get_mut::<Seats>().character(seat);
            let trip = tick.store.get_mut::<Self>().own.get_mut(seat);
            trip.advance(tick.dt);
            let is_due = trip.shade == 1.0;
            match trip.destination.take_if(|_| is_due).filter(|_| tick.scene.graph.is_valid_handle(character)) {
                Some(Destination::Node(target)) => {
                    Place::of(&tick.scene.graph, target).put(&mut tick.scene.graph, character);
                    tick.announce(Event::Teleport { character });
                }
                Some(Destination::Rig(Some(rig))) => change_rig(tick, character, &rig),
                _ => {}
            }
            let is_travelling = tick.store.get_mut::<Self>().is_travelling(seat);
            if let Some(seat) = tick.store.get_mut::<Seats>().all.get_mut(seat) {
                seat.input.is_suspended = is_travelling;
            }
        }
    }
}

impl SceneState for SceneChange {
    const SYSTEMS: &'static [System] = &[(Stage::Prepare, Self::advance)];
    const SAVED_AS: Option<&'static str> = Some("surefoot.scene_change");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.visit("State", visitor)
    }

    fn outlives_scene(&mut self) -> bool {
        self.own = Default::default();
        true
    }
}

impl Tick<'_> {
    /// Ends any pause, fades out and starts another scene afresh.
    pub fn load_scene(&mut self, path: &str) {
        self.leave_for(Destination::scene(path, None));
    }

    /// Ends any pause, fades out and starts this scene afresh.
    pub fn restart(&mut self) {
        self.leave_for(Destination::Restart);
    }

    pub(crate) fn leave_for(&mut self, destination: Destination) {
        if !self.has_authority() {
            return;
        }
        self.set_paused(false);
        self.store.get_mut::<SceneChange>().set_off(0, destination, self.node, LEAVING_TIME);
    }
}

impl Conductor {
    /// Ends any pause, fades out and starts another scene afresh, as choosing a level in the menu does.
    pub fn load_scene(&mut self, path: &str) {
        self.leave_for(Destination::scene(path, None));
    }

    /// Ends any pause, fades out and starts this scene afresh.
    pub fn restart(&mut self) {
        self.leave_for(Destination::Restart);
    }

    pub(crate) fn leave_for(&mut self, destination: Destination) {
        self.set_paused(false);
        self.store_mut().get_mut::<SceneChange>().set_off(0, destination, Handle::NONE, LEAVING_TIME);
    }

    /// The scene that is about to start afresh, if the screen is darkening for one.
    pub fn next_scene(&self) -> Option<NextScene<'_>> {
        match self.store().get::<SceneChange>()?.shared.destination.as_ref()? {
            Destination::Restart => Some(NextScene::Restart),
            Destination::Scene { path, arrival: None } => Some(NextScene::File(path)),
            _ => None,
        }
    }
}

fn change_rig(tick: &mut Tick, old: Handle<Node>, rig: &ModelResource) {
    let new = rig.instantiate(tick.scene);
    let graph = &mut tick.scene.graph;
    crate::restore_inherited_settings(graph, new);
    let new = player_in(graph, new).unwrap_or(new);
    Place::of(graph, old).put(graph, new);
    if let (Some(old), Some(new)) = (graph.script::<Respawn>(old).cloned(), graph.script_mut::<Respawn>(new)) {
        new.take_checkpoint_of(&old);
    }
    if let Some(inventory) = graph.script::<Inventory>(old).cloned() {
        *Inventory::of(&mut graph[new]) = inventory;
    }
    let (seat, guest) = graph.script(old).map_or((1, None), |it: &PlayerController| (*it.seat, (*it.guest).clone()));
    if let Some(name) = &guest {
        graph[new].set_name(name);
    }
    if let Some(controller) = graph.script_mut::<PlayerController>(new) {
        (*controller.seat, *controller.guest) = (seat, guest);
    }
    let wires = graph.script(old).map(|it: &Stats| it.targets.clone_inner()).filter(|it| !it.is_empty());
    if let Some((wires, stats)) = wires.zip(graph.script_mut::<Stats>(new)) {
        *stats.targets = wires;
    }
    tick.set_wires_from((old, <Stats as TypeUuidProvider>::type_uuid()), &[], false);
    tick.scene.graph.remove_node(old);
    seat_player(&tick.scene.graph, tick.store, new);
}

pub(crate) fn player_in(graph: &Graph, root: Handle<Node>) -> Option<Handle<Node>> {
    graph.find_first_by_script::<PlayerController>(root).map(|(player, _)| player)
}

/// Whether a prefab has loaded, and has a player.
pub(crate) fn is_rig(prefab: &ModelResource) -> bool {
    let state = prefab.state();
    let graph = state.data_ref().map(|model| &model.get_scene().graph);
    graph.is_some_and(|graph| player_in(graph, graph.get_root()).is_some())
}
