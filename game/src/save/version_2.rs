//! Reads the record of a scene in a save of version 1 or 2, which the engine's visitor wrote.

use super::{
    built::pack_nodes,
    record::{Built, Change, Instance, PartKey, Prefab, Record},
    scripts::{SavedScript, SavedScripts},
};
use crate::{
    assets::{LevelKey, NodeState},
    prelude::*,
    state::{Id, Identity},
    support::nodes::{handle_of, number_of},
    tick::{pack, Packed, SavedConductor, SavedState, Sleeper, Throttle, Unpacker},
};
use fyrox::{core::uuid::Uuid, resource::model::ModelResource, scene::node::container::NodeContainer};

#[derive(Default, Visit)]
struct OldInstance {
    prefab: Option<ModelResource>,
    /// For each node, the top one first: its handle, its handle in the prefab, and a fingerprint of its name there.
    nodes: Packed<u64>,
    /// The same for the prefab's nodes that it has lost, with no handle of their own.
    lost: Packed<u64>,
}

#[derive(Default, Visit)]
struct OldBuilt {
    handle: Handle<Node>,
    node: NodeContainer,
}

#[derive(Default, Visit)]
struct OldScript {
    id: Uuid,
    bytes: Packed,
}

#[derive(Default, Visit)]
struct OldScripts {
    present: Vec<OldScript>,
    removed: Vec<Uuid>,
}

#[derive(Default, Visit)]
struct OldChange {
    handle: Handle<Node>,
    state: Option<NodeState>,
    scripts: Option<OldScripts>,
}

#[derive(Default, Visit)]
struct OldSleeper {
    node: Handle<Node>,
    waited: f32,
    span: f32,
    due: Option<f32>,
    is_awake: bool,
}

#[derive(Default, Visit)]
struct OldOrder {
    /// For each node with a script: its index, its generation and its place in the order.
    nodes: Packed<u64>,
}

#[derive(Default, Visit)]
struct OldConductor {
    order: OldOrder,
    sleepers: Vec<OldSleeper>,
    ticks_played: u64,
    states: Vec<SavedState>,
}

#[derive(Default, Visit)]
#[visit(optional)]
struct OldRecord {
    file: Option<String>,
    /// For each node of that file: its exact key, its loose key and its handle.
    level: Packed<u64>,
    /// For each node that is still there: its handle, and its parent's unless that is the file's.
    tree: Packed<u64>,
    instances: Vec<OldInstance>,
    built: Vec<OldBuilt>,
    changes: Vec<OldChange>,
    capacity: u32,
    generation: u32,
    conductor: OldConductor,
}

fn rows<const N: usize>(numbers: &Packed<u64>) -> impl Iterator<Item = [u64; N]> + '_ {
    numbers.0.as_chunks().0.iter().copied()
}

fn add_instance(record: &mut Record, mut old: OldInstance) -> VisitResult {
    let all = || rows(&old.nodes).chain(rows(&old.lost));
    let key = |[_, handle, name]: [u64; 3]| PartKey { handle: handle_of(handle), uuid: 0, name, is_root: false };
    let (parts, nodes): (Vec<_>, _) = all().map(|row| (key(row), handle_of(row[0]))).unzip();
    let resource = pack(|visitor| old.prefab.visit("Prefab", visitor))?;
    let known = record.prefabs.iter().position(|it| it.parts == parts && it.resource.0 == resource.0);
    let prefab = known.unwrap_or_else(|| {
        record.prefabs.push(Prefab { resource, parts });
        record.prefabs.len() - 1
    });
    record.instances.push(Instance { prefab: prefab as u32, top: 0, nodes });
    Ok(())
}

fn change(old: OldChange) -> Change {
    let OldScripts { present, removed } = old.scripts.unwrap_or_default();
    let script = |old: OldScript| SavedScript { kind: old.id, state: None, fields: Some(old.bytes) };
    let scripts = SavedScripts { present: present.into_iter().map(script).collect(), removed };
    Change { handle: old.handle, state: old.state.unwrap_or_default(), scripts, ..Default::default() }
}

pub(super) fn read(bytes: &[u8], unpacker: &Unpacker) -> Result<Record, VisitError> {
    let mut old = OldRecord::default();
    unpacker.unpack(bytes, |visitor| old.visit("Scene", visitor))?;
    let OldConductor { order, sleepers, ticks_played, states } = old.conductor;
    let sleeper = |OldSleeper { node, waited, span, due, is_awake }| Sleeper {
        node,
        throttle: Throttle { waited, span },
        due,
        is_awake,
    };
    let identity = |[index, generation, count]: [u64; 3]| {
        let node = Handle::new(index as u32, generation as u32);
        (node, Identity::new(Id::NONE.derive(&[number_of(node)]), count))
    };
    let level = |[exact, loose, node]: [u64; 3]| (LevelKey { id: Id::NONE, exact, loose }, handle_of(node));
    let mut record = Record {
        file: old.file,
        level: rows(&old.level).map(level).collect(),
        tree: rows(&old.tree).map(|row| row.map(handle_of).into()).collect(),
        identities: rows(&order.nodes).map(identity).collect(),
        changes: old.changes.into_iter().map(change).collect(),
        capacity: old.capacity,
        generation: old.generation,
        conductor: SavedConductor {
            sleepers: sleepers.into_iter().map(sleeper).collect::<Vec<_>>().into(),
            ticks_played,
            states,
        },
        ..Default::default()
    };
    for instance in old.instances {
        add_instance(&mut record, instance)?;
    }
    let (handles, nodes) = old.built.into_iter().map(|it| (it.handle, it.node)).unzip();
    record.built.push(Built { handles, nodes: pack_nodes(nodes)? });
    Ok(record)
}
