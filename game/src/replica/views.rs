//! What everyone is sent of a node.

use super::catalog::Catalog;
use crate::{
    character::CharacterBody,
    prelude::*,
    registry::{AnyView, Between, ViewCodec},
    save::place::Place,
    state::{Encoded, Id},
    support::nodes::add_any_script,
    tick::{borrow, give_back, Directory},
    world::WeaponPickup,
};
use fyrox::core::uuid::Uuid;

/// Each script's part takes a multiple of this many bytes, so that one that grows a little moves no other.
const BLOCK: usize = 16;

/// What is sent of the node itself.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Look {
    /// Whether it is visible, and enabled.
    switches: Option<[bool; 2]>,
    place: Option<Place>,
}

/// Whether a script above it poses it for show, as a character does all that it carries.
pub(super) fn is_carried(graph: &Graph, node: Handle<Node>) -> bool {
    let carries = |node: &Node| node.has_script::<CharacterBody>() || node.has_script::<WeaponPickup>();
    graph.lineage(node).skip(1).any(|(_, node)| carries(node))
}

impl Look {
    pub fn of(node: &Node, is_carried: bool, catalog: &Catalog) -> Self {
        let is_placed_by_state = || node.has_script::<CharacterBody>() || catalog.is_predicted(node);
        let has_place = !is_carried && (node.is_rigid_body() || node.has_scripts_assigned()) && !is_placed_by_state();
        Self {
            switches: (!is_carried).then(|| [node.visibility(), node.is_enabled()]),
            place: has_place.then(|| Place::of(node)),
        }
    }
}

struct Part {
    kind: Uuid,
    codec: ViewCodec,
    encoded: Encoded,
    decoded: Option<Box<AnyView>>,
    /// Whether every node that it names was there when it was decoded.
    is_whole: bool,
}

/// A node at one tick, as a client has been sent it.
pub struct View {
    look: Look,
    parts: Vec<Part>,
}

impl View {
    /// None for a character, and for whatever else is placed by its scripts' states.
    pub fn place(&self) -> Option<Place> {
        self.look.place
    }

    /// Call it before it is shown. What it names may come into the scene later than it does.
    pub fn resolve(&mut self, graph: &Graph) {
        for part in self.parts.iter_mut().filter(|part| !part.is_whole) {
            part.is_whole = part.encoded.ids().all(|id| id == Id::NONE || id.node(graph).is_some());
            part.decoded = part.encoded.with_handles(|id| id.node(graph)).and_then(part.codec.decode);
        }
    }

    /// Each part, and how many of its kind come before it.
    fn numbered(&self) -> impl Iterator<Item = (&Part, usize)> {
        let twins = |at: usize| self.parts[..at].iter().filter(|it| it.kind == self.parts[at].kind).count();
        self.parts.iter().enumerate().map(move |(at, part)| (part, twins(at)))
    }
}

fn pad(bytes: &mut Vec<u8>) {
    bytes.resize(bytes.len().next_multiple_of(BLOCK), 0);
}

/// Reads a value, and passes over its padding.
fn take<T: serde::de::DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
    bytes.split_off(..(bytes.len() - rest.len()).next_multiple_of(BLOCK)).map(|_| value)
}

/// The place on a node of its `nth` script of a kind. One that the server has added in play is added here too.
fn find_script(tick: &mut Tick, node: Handle<Node>, kind: Uuid, nth: usize) -> Option<usize> {
    let own = tick.scene.graph.try_get_node(node).ok()?;
    let count = own.script_count();
    let found = (0..count).filter(|at| own.script(*at).is_some_and(|script| script.id() == kind)).nth(nth);
    found.or_else(|| {
        let script = Directory::find(&tick.scene.graph)?.make_script(&kind).filter(|_| nth == 0)?;
        Some(add_any_script(&mut tick.scene.graph[node], script))
    })
}

impl Catalog {
    /// The bytes that clients are sent of a node. Few of them change from one tick to the next.
    pub fn view(&self, graph: &Graph, node: Handle<Node>) -> Option<Vec<u8>> {
        let (own, directory) = (graph.try_get_node(node).ok()?, Directory::find(graph)?);
        let progress = graph.script(graph.get_root()).map_or(1.0, |conductor: &Conductor| conductor.progress_of(node));
        let look = Look::of(own, is_carried(graph, node), self);
        let mut bytes = postcard::to_extend(&look, Vec::with_capacity(24 * BLOCK)).ok()?;
        for (script, kind) in own.scripts().filter_map(|script| Some((script, self.of(script)?))) {
            let encode = |codec: ViewCodec| (codec.encode)(script, graph, progress, &|node| directory.id(graph, node));
            if let Some(encoded) = kind.sharing.view.and_then(encode) {
                pad(&mut bytes);
                bytes = postcard::to_extend(&(kind.key.to_le_bytes(), encoded), bytes).ok()?;
            }
        }
        pad(&mut bytes);
        Some(bytes)
    }

    /// None if they are no view's bytes.
    pub fn read(&self, mut bytes: &[u8]) -> Option<View> {
        const MAX_PARTS: usize = 64;
        let look = take::<Look>(&mut bytes).filter(|look| look.place.is_none_or(|place| place.is_sane()))?;
        let mut parts = Vec::new();
        while !bytes.is_empty() && parts.len() < MAX_PARTS {
            let (key, encoded) = take(&mut bytes)?;
            let kind = self.by_key(u32::from_le_bytes(key))?;
            parts.push(Part { kind: kind.uuid, codec: kind.sharing.view?, encoded, decoded: None, is_whole: false });
        }
        Some(View { look, parts })
    }

    /// Has a node's scripts and switches be as they were between two views. Its place is left to the caller.
    pub fn show(tick: &mut Tick, node: Handle<Node>, views: Between<View>) {
        let Ok(own) = tick.scene.graph.try_get_node_mut(node) else { return };
        if let Some([is_visible, is_enabled]) = views.nearer().look.switches {
            if own.is_enabled() != is_enabled {
                own.set_enabled(is_enabled);
            }
            tick.scene.graph.show(node, is_visible);
        }
        let caller = std::mem::replace(&mut tick.node, node);
        for (at, (part, nth)) in views.after.numbered().enumerate() {
            let Some(after) = part.decoded.as_deref() else { continue };
            let before = views.before.parts.get(at).filter(|it| it.kind == part.kind);
            let before = before.and_then(|it| it.decoded.as_deref()).unwrap_or(after);
            let Some(index) = find_script(tick, node, part.kind, nth) else { continue };
            if let Some(mut script) = borrow(&mut tick.scene.graph, node, index) {
                (part.codec.show)(&mut script, tick, views.with(before, after));
                give_back(&mut tick.scene.graph, node, index, script);
            }
        }
        tick.node = caller;
    }

    /// For a node that this client predicts: takes from a view what its scripts' states do not hold.
    pub fn adopt(tick: &mut Tick, node: Handle<Node>, view: &View) {
        for (part, nth) in view.numbered() {
            let index = find_script(tick, node, part.kind, nth);
            let script = index.and_then(|index| tick.scene.graph[node].script_mut(index));
            if let Some((script, view)) = script.zip(part.decoded.as_deref()) {
                (part.codec.adopt)(script, view);
            }
        }
    }
}
