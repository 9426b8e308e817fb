//! Finding where a client's prediction of its character has gone wrong, and putting it right.

use super::catalog::{fold, Catalog, Kind};
use crate::{
    character::CharacterBody,
    prelude::*,
    state::{Codec, Encoded, Id},
    tick::Directory,
};
use fyrox::script::Script;

/// The server's states of those of a character's scripts that a client has got wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Correction(Vec<(Id, [u8; 4], u8, Encoded)>);

struct Part<'a> {
    id: Id,
    kind: &'a Kind,
    /// How many of its kind its node has before it.
    nth: u8,
    codec: Codec,
    script: &'a Script,
}

impl Part<'_> {
    fn check(&self, graph: &Graph, tick: u64) -> u8 {
        let sum = (self.codec.rough_checksum)(self.script, &|node| Id::of(graph, node), tick ^ self.id.to_bits());
        fold(sum.unwrap_or(0)).to_le_bytes().into_iter().fold(0, |sum, byte| sum ^ byte)
    }
}

impl Catalog {
    /// In an order that is the same on every machine.
    fn parts<'a>(&'a self, graph: &'a Graph, character: Handle<Node>) -> Vec<Part<'a>> {
        let mut parts = Vec::<Part>::new();
        let nodes = graph.is_valid_handle(character).then(|| graph.traverse_iter(character)).into_iter().flatten();
        for (node, script) in nodes.flat_map(|(handle, node)| node.scripts().map(move |script| (handle, script))) {
            let kind = self.of(script).filter(|kind| !kind.sharing.is_local);
            if let Some((kind, codec)) = kind.and_then(|kind| Some((kind, kind.state?))) {
                let id = Directory::id_of(graph, node);
                let nth = parts.iter().filter(|it| it.id == id && it.kind.key == kind.key).count() as u8;
                parts.extend((id != Id::NONE).then_some(Part { id, kind, nth, codec, script }));
            }
        }
        parts.sort_by_key(|part| (part.id, part.kind.key));
        parts
    }

    /// A byte for each predicted script of a character. Each tick has other checks, so a difference that one misses is
    /// caught by the next.
    pub fn checks(&self, graph: &Graph, character: Handle<Node>, tick: u64) -> Vec<u8> {
        self.parts(graph, character).iter().map(|part| part.check(graph, tick)).collect()
    }

    /// On the server, holds a client's checks for this tick against its character. None if they agree.
    pub fn correct(&self, graph: &Graph, character: Handle<Node>, tick: u64, checks: &[u8]) -> Option<Correction> {
        let parts = self.parts(graph, character);
        let is_wrong =
            |(at, part): &(usize, &Part)| checks.len() != parts.len() || checks[*at] != part.check(graph, tick);
        let encode = |(_, part): (_, &Part)| {
            let state = (part.codec.encode)(part.script, &|node| Id::of(graph, node))?;
            Some((part.id, part.kind.key.to_le_bytes(), part.nth, state))
        };
        let wrong: Vec<_> = parts.iter().enumerate().filter(is_wrong).filter_map(encode).collect();
        (!wrong.is_empty()).then_some(Correction(wrong))
    }

    /// Gives a character the server's states. Returns whether any of them was news.
    pub fn apply(&self, graph: &mut Graph, character: Handle<Node>, correction: &Correction) -> bool {
        let mut has_changed = false;
        for (id, key, nth, state) in &correction.0 {
            let (node, kind) = (id.node(graph), self.by_key(u32::from_le_bytes(*key)));
            let bytes = state.with_handles(|id| id.node(graph)).filter(|_| graph.is_within(node, character));
            let Some(((kind, codec), bytes)) = kind.and_then(|kind| Some((kind, kind.state?))).zip(bytes) else {
                continue;
            };
            let script = graph[node].scripts_mut().filter(|script| script.id() == kind.uuid).nth(usize::from(*nth));
            if let Some(script) =
                script.filter(|it| (codec.is_sane)(&bytes) && (codec.to_bytes)(it).as_ref() != Some(&bytes))
            {
                has_changed |= (codec.apply)(script, codec.version, &bytes).is_some();
            }
        }
        // A body whose node is elsewhere takes itself to have been moved.
        let body = graph.script::<CharacterBody>(character).filter(|body| has_changed && body.is_placed());
        if let Some((position, rotation)) = body.map(|body| (body.position(), body.rotation())) {
            graph.place(character, position, rotation);
        }
        has_changed
    }
}
