//! What is known about each node before any is given a role, and the search by name.

use crate::{
    body::role_names,
    error::Result,
    overrides::{choose, Overrides},
    source::{position, Node, Source},
    words::Words,
};
use glam::Vec3;
use heck::ToSnakeCase;
use std::collections::BTreeMap;

const SIDE_WORDS: [&str; 2] = ["left l lf lt", "right r rt"];
/// Nodes that steer or correct a limb and are not the limb.
const HELPERS: &str = "ik fk pole target pt ctrl control mch org twist roll tweak share end nub tip slot socket";
const FINGERS: &str = "thumb index middle ring pinky little finger toe toes";

/// A limb as the skeleton has it.
#[derive(Clone, Copy)]
pub struct Chain {
    pub upper: usize,
    pub lower: Option<usize>,
    pub end: Option<usize>,
}

pub struct Survey<'a> {
    pub source: &'a Source,
    pub words: Vec<Words>,
    pub places: Vec<Vec3>,
    pub deforming: Vec<bool>,
    /// Whether any vertex follows a node or one below it.
    pub live: Vec<bool>,
    /// Each node's live children.
    pub children: Vec<Vec<usize>>,
    /// The override file's choices, or else the model's own, by role.
    pub given: BTreeMap<String, usize>,
}

impl<'a> Survey<'a> {
    pub fn of(source: &'a Source, overrides: &Overrides) -> Result<Self> {
        let deforming = source.deforming();
        let (mut live, mut children) = (deforming.clone(), vec![Vec::new(); deforming.len()]);
        for &node in source.order.iter().rev() {
            if let Some(parent) = source.nodes[node].parent.filter(|_| live[node]) {
                live[parent] = true;
                children[parent].insert(0, node);
            }
        }
        // A mesh may share its name with its bone, so bones are offered first.
        let mut nodes = source.order.clone();
        nodes.sort_by_key(|&node| !live[node]);
        let names: Vec<_> = nodes.iter().map(|&node| &source.nodes[node].name).collect();
        let given = overrides.bones.iter().map(|(role, name)| Ok((role.clone(), nodes[choose(name, "bone", &names)?])));
        // VRM has several names for the bones of the back, which the search sorts out.
        let roles: Vec<_> = role_names().into_iter().filter(|role| role != "spine" && role != "chest").collect();
        let declared =
            source.nodes.iter().zip(0..).filter_map(|(it, node)| Some((it.role.as_ref()?.to_snake_case(), node)));
        let given = declared.filter(|(role, _)| roles.contains(role)).map(Ok).chain(given);
        let words = source.nodes.iter().map(Node::words);
        let places = source.rest().into_iter().map(position).collect();
        Ok(Self {
            source,
            words: words.collect(),
            places,
            deforming,
            live,
            children,
            given: given.collect::<Result<_>>()?,
        })
    }

    pub fn is_helper(&self, node: usize) -> bool {
        self.words[node].has(HELPERS)
    }

    pub fn side(&self, node: usize) -> Option<usize> {
        SIDE_WORDS.iter().position(|side| self.words[node].has(side))
    }

    /// The node that best fits a vocabulary: by its earliest word, then the plainest name, then the highest node.
    pub fn named(&self, vocabulary: &str, side: Option<usize>, allowed: impl Fn(usize) -> bool) -> Option<usize> {
        let ranked = self.source.order.iter().filter_map(|&node| Some((self.words[node].rank(vocabulary)?, node)));
        ranked
            .filter(|&(_, node)| self.side(node) == side && !self.is_helper(node) && !self.words[node].has(FINGERS))
            .filter(|&(_, node)| !self.given.values().any(|&given| given == node) && allowed(node))
            .min_by_key(|&(rank, node)| (!self.live[node], rank, self.words[node].unexplained(&[])))
            .map(|(_, node)| node)
    }

    pub fn is_below(&self, node: usize, ancestor: usize) -> bool {
        node != ancestor && self.source.is_under(node, ancestor)
    }

    pub fn common_ancestor(&self, [a, b]: [usize; 2]) -> Option<usize> {
        self.source.lineage(a).find(|&above| self.source.is_under(b, above))
    }
}
