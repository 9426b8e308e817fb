use crate::prelude::*;
use std::collections::BTreeMap;

/// The nodes on each team. An AI so looks only at its enemies, however many friends it has.
#[derive(Default)]
pub(super) struct Roster(pub BTreeMap<u32, Vec<Handle<Node>>>);

impl SceneState for Roster {}

impl Roster {
    pub fn enlist(&mut self, node: Handle<Node>, before: Option<u32>, team: u32) {
        before.and_then(|team| self.0.get_mut(&team)).into_iter().for_each(|members| members.retain(|it| *it != node));
        if team != 0 {
            let members = self.0.entry(team).or_default();
            // A new node takes the place of one that is gone, which keeps the list short.
            match members.iter_mut().find(|member| member.index() == node.index()) {
                Some(gone) => *gone = node,
                None => members.push(node),
            }
        }
    }
}
