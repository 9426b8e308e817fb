//! Brings a scene that has just been loaded from its file to the state in a record.

use super::{
    rebuild::{Rebuild, Source},
    record::{Change, Record},
    version_2,
};
use crate::{
    assets::{run_upgrades, Origin, Pose},
    character::{CharacterBody, Throng},
    collision::{add_stand_ins, Collision},
    enemy::Maps,
    event::Events,
    prelude::*,
    registry::Scripts,
    tick::Directory,
    world::{InteractTarget, SceneChange},
    Assets,
};
use fyrox::{core::visitor::Format, fxhash::FxHashMap, scene::graph::GraphUpdateSwitches};

/// Free handles move on by this many generations, past any that a script may still hold to a node that is gone.
const GENERATION_LEAP: u32 = 1 << 20;
/// A body that is nearer than this to its saved place, in metres and radians, has not been moved by an edit.
const SAME_PLACE: f32 = 1e-4;

/// Has the engine make its colliders with no time passing, so that the very first tick can be played.
fn warm_up(graph: &mut Graph) {
    graph.update_hierarchical_data();
    add_stand_ins(graph, |graph, node| graph.script::<CharacterBody>(graph[node].parent()).is_none());
    for _ in 0..2 {
        let switches = GraphUpdateSwitches {
            node_overrides: Some(Default::default()),
            delete_dead_nodes: false,
            ..Default::default()
        };
        graph.update(Vec2::repeat(1.0), 0.0, switches);
    }
}

/// A save of any version may hold visited scenes of an older one, so each record is known by its own first bytes.
pub(super) fn read(bytes: &[u8], assets: &Assets) -> Result<Record, String> {
    let record = match Visitor::detect_format_from_slice(bytes) {
        Format::Binary => version_2::read(bytes, &assets.unpacker()).map_err(|error| error.to_string()),
        _ => postcard::from_bytes(bytes).map_err(|error| error.to_string()),
    };
    record.map_err(|cause| format!("it is damaged: {cause}"))
}

fn apply_node(change: &Change, node: &mut Node) {
    let edited = Pose::of(node);
    change.state.apply(node);
    if let Some((pose, first)) = change.state.pose().zip(change.first_pose).filter(|(_, first)| *first != edited) {
        pose.moved_along(first, edited).apply(node);
    }
}

/// Puts characters and dynamic bodies back where they were in the world, whatever has become of their parents.
fn keep_in_world(graph: &mut Graph, changes: &[Change]) {
    let places: FxHashMap<_, _> = changes.iter().filter_map(|it| Some((it.handle, it.in_world?))).collect();
    let nodes: Vec<_> = graph.traverse_handle_iter(graph.get_root()).filter(|it| places.contains_key(it)).collect();
    for node in nodes {
        let (position, rotation) = places[&node];
        let turn = (graph.world_rotation(node).inverse() * rotation).imag().norm();
        if graph.world_position(node).metric_distance(&position).max(turn) > SAME_PLACE {
            graph.place(node, position, rotation);
        }
    }
}

fn apply_changes(scene: &mut Scene, record: &Record, assets: &Assets) -> VisitResult {
    let (scripts, root) = (Scripts::of(&assets.resources), scene.graph.get_root());
    let saved_root = record.tree.first().map(|(root, _)| *root);
    for change in &record.changes {
        let handle = if Some(change.handle) == saved_root { root } else { change.handle };
        let Ok(node) = scene.graph.try_get_node_mut(handle) else { continue };
        apply_node(change, node);
        for name in change.scripts.apply(node, assets, &scripts.read())? {
            let cure = "its saved state no longer fits, and was not read; raise its version and give it an upgrade";
            Conductor::complain(scene, handle, &name, cure);
        }
    }
    run_upgrades(&mut scene.graph, root, &scripts);
    keep_in_world(&mut scene.graph, &record.changes);
    Ok(())
}

pub(super) async fn restore(scene: &mut Scene, record: Record, assets: &Assets) -> Result<(), String> {
    let (unpacker, mut sources) = (assets.unpacker(), Vec::new());
    for prefab in &record.prefabs {
        sources.push(Source::load(prefab, &unpacker).await);
    }
    let mut origin = std::mem::take(Conductor::of(scene).store_mut().get_mut::<Origin>());
    let (mut rebuild, mut scratch) = (Rebuild::new(&scene.graph, &record), Scene::new());
    rebuild.take_level(&mut scene.graph, &mut origin, &record);
    for instance in &record.instances {
        if let Some(Some(source)) = sources.get(instance.prefab as usize) {
            rebuild.take_instance(instance, source, &mut scratch);
        }
    }
    rebuild.take_built(&record, &unpacker).map_err(|error| format!("a node in it could not be read: {error}"))?;
    origin.generation = record.generation % (u32::MAX / 2) + GENERATION_LEAP;
    let ids = rebuild.put_in(&mut scene.graph, &record, origin.generation);
    apply_changes(scene, &record, assets).map_err(|error| format!("a script in it could not be read: {error}"))?;
    warm_up(&mut scene.graph);

    let directory = Directory::of(&mut scene.graph);
    (directory.ids, directory.last_moved) = (ids, record.conductor.ticks_played);
    directory.connect(&assets.resources);
    let conductor = Conductor::of(scene);
    conductor.load(record.conductor, &unpacker);
    let store = conductor.store_mut();
    *store.get_mut() = origin;
    // These have work to do before any script asks for them.
    store
        .wake::<Collision>()
        .wake::<Events>()
        .wake::<InteractTarget>()
        .wake::<SceneChange>()
        .wake::<Throng>()
        .wake::<Maps>();
    Conductor::adopt_nodes_of(scene);
    Ok(())
}
