//! One scene's state, as a save holds it.
//!
//! Every node gets back the very handle that it had, so scripts' own state needs no translating.

use super::scripts::SavedScripts;
use crate::{
    origin::NodeState,
    prelude::*,
    tick::{Packed, SavedConductor},
};
use fyrox::{resource::model::ModelResource, scene::node::container::NodeContainer};

/// Nodes that were copied from a prefab in play, and are still together.
#[derive(Default, Visit)]
pub(super) struct Instance {
    pub prefab: Option<ModelResource>,
    /// For each node, the top one first: its handle, its handle in the prefab, and a fingerprint of its name there.
    pub nodes: Packed<u64>,
    /// The same for the prefab's nodes that it has lost, with no handle of their own.
    pub lost: Packed<u64>,
}

/// A node that code made in play.
#[derive(Default, Visit)]
pub(super) struct Built {
    pub handle: Handle<Node>,
    pub node: NodeContainer,
}

#[derive(Default, Visit)]
pub(super) struct Change {
    pub handle: Handle<Node>,
    pub state: Option<NodeState>,
    pub scripts: Option<SavedScripts>,
    /// What its `CharacterAnimator` was playing, as hit boxes follow that.
    pub pose: Option<Packed>,
}

#[derive(Default, Visit)]
#[visit(optional)]
pub(super) struct Record {
    pub file: Option<String>,
    /// For each node of that file: its exact key, its loose key and its handle.
    pub level: Packed<u64>,
    /// For each node that is still there, parents first: its handle, and its parent's unless that is the file's.
    pub tree: Packed<u64>,
    pub instances: Vec<Instance>,
    pub built: Vec<Built>,
    pub changes: Vec<Change>,
    /// How many handles the scene had, and `Origin::generation`.
    pub capacity: u32,
    pub generation: u32,
    pub conductor: SavedConductor,
}
