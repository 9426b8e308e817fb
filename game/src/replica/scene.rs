//! A whole scene's part in an online game. Call these between two of the engine's updates.

use super::catalog::Catalog;
use crate::{
    character::CameraRig,
    input::Seats,
    platform::Sendable,
    prelude::*,
    save::{players_in, seat_players, History},
    tick::{Directory, Packed, Role, SavedState, Side},
    world::{Destination, SceneChange},
    Assets,
};
use std::path::Path;

fn role(scene: &mut Scene) -> &mut Role {
    Conductor::of(scene).store_mut().get_mut()
}

/// The next scenes are on the same side, and begin held.
pub fn set_side(scene: &mut Scene, side: Side, assets: &Assets) {
    Directory::of(&mut scene.graph).links.constructors = Some(Sendable(assets.serialization.clone()));
    let role = role(scene);
    (role.side, role.common_scripts) = (side, Catalog::new(&assets.resources).common_scripts().collect());
}

/// While an online scene is held, it plays no tick.
pub fn set_held(scene: &mut Scene, is_held: bool) {
    role(scene).is_held = is_held;
    if Conductor::of(scene).is_ready() {
        Conductor::hold_physics(scene, is_held);
    }
}

/// Has a client's next tick be the one after this number, however many it has played.
pub fn skip_to(scene: &mut Scene, tick: u64) {
    Conductor::set_ticks_played(scene, tick);
    Conductor::of(scene).store_mut().get_mut::<History>().clear();
}

/// Has a client's scene replaced by a server's. That must be of a file under `data/`, or else of `trusted`.
pub fn open_level(scene: &mut Scene, level: Vec<u8>, trusted: &Path) {
    let change = Conductor::of(scene).store_mut().get_mut::<SceneChange>();
    change.leave_at_once(Destination::Level(Packed(level), trusted.to_owned()));
}

/// Has a client's scene replaced by one of its own, played afresh.
pub fn return_to(scene: &mut Scene, file: &Path) {
    let change = Conductor::of(scene).store_mut().get_mut::<SceneChange>();
    change.leave_at_once(Destination::Scene { path: file.to_owned(), arrival: None });
}

/// Whether another scene is about to replace this one.
pub fn is_opening(scene: &mut Scene) -> bool {
    Conductor::of(scene).store().get().is_some_and(SceneChange::is_loading)
}

/// Why the scene that was last asked for did not open.
pub fn take_failure(scene: &mut Scene) -> Option<String> {
    Conductor::of(scene).store_mut().get_mut::<SceneChange>().failure.take()
}

/// On a client, makes one player its own, and all others those of other machines.
pub fn take_control(scene: &mut Scene, own: Handle<Node>) {
    let store = Conductor::of(scene).store_mut();
    store.get_mut::<Seats>().remote.clear();
    let role = store.get_mut::<Role>();
    role.remote_players.clear();
    role.own = own;
    if let Ok(own) = scene.graph.try_get_node_mut(own) {
        own.set_enabled(true);
    }
    for player in players_in(&scene.graph) {
        CameraRig::set_in_use(&mut scene.graph, player, player == own);
    }
    seat_players(scene);
}

/// On a server, the player whose client flies a projectile by itself, and so must not be sent it.
pub fn flown_by(graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
    let role = graph.script::<Conductor>(graph.get_root())?.store().get::<Role>()?;
    graph.lineage(node).find_map(|(node, _)| role.projectiles.get(&node).copied())
}

/// Each [`SceneState`] that is shared.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SharedStates(Vec<SavedState>);

impl SharedStates {
    pub fn of(scene: &mut Scene) -> Self {
        Self(Conductor::of(scene).store_mut().save_shared())
    }

    pub fn apply(self, scene: &mut Scene, assets: &Assets) {
        for state in self.0 {
            Conductor::of(scene).store_mut().load_shared(state, &assets.unpacker());
        }
    }
}
