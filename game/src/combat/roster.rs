use crate::prelude::*;
use std::collections::BTreeMap;

/// The nodes on each team. An AI so looks only at its enemies, however many friends it has.
#[derive(Default)]
pub(super) struct Roster(pub BTreeMap<u32, Vec<Handle<Node>>>);

impl SceneState for Roster {}

impl Roster {
    pub fn enlist(&mut self, node: Handle<Node>, before: Option<u32>, team: u32) {
        if let Some(members) = before.and_then(|team| self.0.get_mut(&team)) {
            members.retain(|it| *it != node);
        }
        if team != 0 {
            let members = self.0.entry(team).or_default();
            // In the order of the handles, which a save keeps. A new node takes the place of one that is gone.
            match members.binary_search_by_key(&node.index(), |member| member.index()) {
                Ok(gone) => members[gone] = node,
                Err(place) => members.insert(place, node),
            }
        }
    }
}
