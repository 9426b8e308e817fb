//! The state of a node and all under it, as bytes.

use super::{
    place::Place,
    scripts::{is_kept, Entries},
};
use crate::{
    character::CharacterBody,
    prelude::*,
    registry::Scripts,
    state::{Encoded, Id},
    tick::{pack, Directory, Packed, Unpacker},
};
use fyrox::{
    core::{uuid::Uuid, visitor::VisitorFlags},
    scene::rigidbody::{RigidBody, RigidBodyType},
    script::Script,
};

/// A node at one moment, such as a character, a crate or a whole scene: its place, and the state of each script on it
/// and under it. Nodes are known by their [`Id`]s, so it means the same in another copy of the game.
///
/// A script that declares no state is kept by its `Visit` fields. Handles in those are right only in the same scene.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    tick: u64,
    nodes: Vec<NodeShot>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct NodeShot {
    id: Id,
    place: Option<Place>,
    scripts: Vec<(Uuid, ScriptShot)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum ScriptShot {
    Declared { version: u32, state: Encoded },
    Plain(Packed),
}

impl ScriptShot {
    fn of(script: &Script, entries: &Entries, id_of: &dyn Fn(Handle<Node>) -> Id) -> Option<Self> {
        let entry = entries.get(&script.id());
        if let Some(codec) = entry.and_then(|entry| entry.state) {
            return Some(Self::Declared { version: codec.version, state: (codec.encode)(script, id_of)? });
        }
        if !entry.is_none_or(|entry| entry.has_plain_fields) {
            return None;
        }
        let write = |visitor: &mut Visitor| {
            visitor.flags = VisitorFlags::SERIALIZE_EVERYTHING;
            script.clone_box().visit("Script", visitor)
        };
        pack(write).ok().map(Self::Plain)
    }
}

impl Snapshot {
    /// It takes a few microseconds for a character, so it can be done in every tick. None if there is no such node, or
    /// it has no id yet.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Option<Self> {
        let directory =
            Directory::find(graph).filter(|it| it.id(graph, node) != Id::NONE && graph.is_valid_handle(node))?;
        directory.note_snapshot();
        let (scripts, id_of) = (Scripts::of(directory.resources()?), |node| directory.id(graph, node));
        let (entries, mut nodes, mut waiting) = (scripts.read(), Vec::new(), vec![(node, false)]);
        while let Some((handle, is_carried)) = waiting.pop() {
            let own = &graph[handle];
            // What a character carries is posed for show.
            let carries = is_carried || own.has_script::<CharacterBody>();
            waiting.extend(own.children().iter().rev().map(|child| (*child, carries)));
            let shot = |script: &Script| Some((script.id(), ScriptShot::of(script, &entries, &id_of)?));
            let scripts: Vec<_> = own.scripts().filter(|script| is_kept(script)).filter_map(shot).collect();
            let can_move = own.cast::<RigidBody>().is_some_and(|body| body.body_type() != RigidBodyType::Static);
            if (handle == node || can_move || !scripts.is_empty()) && id_of(handle) != Id::NONE {
                nodes.push(NodeShot { id: id_of(handle), place: (!is_carried).then(|| Place::of(own)), scripts });
            }
        }
        Some(Self { tick: directory.links.rewound.get(&node).copied().unwrap_or(directory.last_moved), nodes })
    }

    /// The number of the tick that it was taken after.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Puts the nodes back as they were. Nodes and scripts that have come or gone since are left so, as is a weapon that was dropped.
    pub fn restore(&self, graph: &mut Graph) {
        let Some(resources) = Directory::find(graph).and_then(Directory::resources).cloned() else { return };
        let (scripts, unpacker) = (Scripts::of(&resources), Unpacker::of_resources(&resources));
        let entries = scripts.read();
        let top = self.nodes.first().map_or(Handle::NONE, |top| top.id.node(graph));
        for shot in &self.nodes {
            let node = shot.id.node(graph);
            if !graph.is_within(node, top) {
                continue;
            }
            if node == top || graph[node].has_script::<CharacterBody>() {
                Directory::of(graph).links.rewound.insert(node, self.tick);
            }
            if let Some(place) = shot.place {
                place.apply(graph, node);
            }
            for (at, (kind, script)) in shot.scripts.iter().enumerate() {
                let twins_before = shot.scripts[..at].iter().filter(|(other, _)| other == kind).count();
                let bytes = script.local_bytes(graph);
                let Some(own) = graph[node].scripts_mut().filter(|own| own.id() == *kind).nth(twins_before) else {
                    continue;
                };
                match (script, entries.get(kind).and_then(|entry| entry.state), bytes) {
                    (ScriptShot::Declared { version, .. }, Some(codec), Some(bytes)) => {
                        (codec.apply)(own, *version, &bytes);
                    }
                    (ScriptShot::Plain(bytes), ..) => {
                        _ = unpacker.unpack(&bytes.0, |visitor| (**own).visit("Script", visitor));
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("it is plain data")
    }

    /// None if they are no snapshot's.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        crate::state::decode(bytes)
    }

    /// Names the first node, script and value in which another snapshot differs, if there is one. Numbers may be
    /// `tolerance` apart, which the engine's dynamic bodies need between two copies of a game. The names are those in `graph`.
    pub fn first_difference(&self, other: &Self, graph: &Graph, tolerance: f32) -> Option<String> {
        let name =
            |id: Id| graph.try_get_node(id.node(graph)).map_or(format!("{id:?}"), |it| format!("{:?}", it.name()));
        let find = |all: &'_ Self, id: Id| all.nodes.iter().position(|it| it.id == id);
        for (at, own) in self.nodes.iter().enumerate() {
            // They are nearly always in the same order.
            let twin = other.nodes.get(at).filter(|it| it.id == own.id);
            let Some(twin) = twin.or_else(|| Some(&other.nodes[find(other, own.id)?])) else {
                return Some(format!("Node {} is only in the first", name(own.id)));
            };
            if let Some(difference) = own.first_difference(twin, graph, tolerance) {
                return Some(format!("Node {}, {difference}", name(own.id)));
            }
        }
        let mut others = other.nodes.iter().filter(|_| other.nodes.len() != self.nodes.len());
        let extra = others.find(|it| find(self, it.id).is_none())?;
        Some(format!("Node {} is only in the second", name(extra.id)))
    }
}

impl ScriptShot {
    fn local_bytes(&self, graph: &Graph) -> Option<Vec<u8>> {
        match self {
            Self::Declared { state, .. } => state.with_handles(|id| id.node(graph)),
            Self::Plain(_) => None,
        }
    }
}

impl NodeShot {
    fn first_difference(&self, other: &Self, graph: &Graph, tolerance: f32) -> Option<String> {
        if self == other {
            return None;
        }
        let scripts = Directory::find(graph).and_then(Directory::resources).map(Scripts::of).unwrap_or_default();
        let entries = scripts.read();
        if !self.scripts.iter().map(|(kind, _)| kind).eq(other.scripts.iter().map(|(kind, _)| kind)) {
            return Some("its scripts are not the same".to_owned());
        }
        for ((kind, own), (_, twin)) in self.scripts.iter().zip(&other.scripts).filter(|(own, twin)| own != twin) {
            let entry = entries.get(kind);
            let text = |shot: &ScriptShot| (entry?.state?.describe)(&shot.local_bytes(graph)?);
            // Two ids that this scene lacks read alike.
            let detail = match text(own).zip(text(twin)).filter(|(own, twin)| own != twin) {
                Some((own, twin)) => first_unlike_value(&own, &twin, tolerance),
                None => Some(": its fields differ".to_owned()),
            };
            if let Some(detail) = detail {
                return Some(entry.map_or_else(|| kind.to_string(), |entry| entry.name.clone()) + &detail);
            }
        }
        let [own, twin] = [self.place, other.place].map(|place| format!("{place:#?}"));
        Some(format!("place{}", first_unlike_value(&own, &twin, tolerance)?))
    }
}

/// The path and the two values of the first line that differs in two `{:#?}` texts. Counts must be equal.
fn first_unlike_value(own: &str, other: &str, tolerance: f32) -> Option<String> {
    fn value(line: &str) -> &str {
        line.split_once(": ").map_or(line, |(_, value)| value).trim().trim_end_matches(',')
    }
    let number = |line| value(line).parse::<f32>().ok().filter(|_| value(line).contains(['.', 'e']));
    let mut path = Vec::<(usize, &str)>::new();
    for (own, other) in own.lines().zip(other.lines()) {
        let depth = own.len() - own.trim_start().len();
        path.retain(|(above, _)| *above < depth);
        path.extend(own.trim().split_once(": ").map(|(field, _)| (depth, field)));
        if own != other && !number(own).zip(number(other)).is_some_and(|(a, b)| (a - b).abs() <= tolerance) {
            let path: String = path.iter().map(|(_, field)| format!(".{field}")).collect();
            return Some(format!("{path}: {} against {}", value(own), value(other)));
        }
    }
    None
}
