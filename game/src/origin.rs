//! A level as its file has it. A save keeps only what differs from this.

use crate::prelude::*;
use fyrox::{
    fxhash::FxHashMap,
    scene::rigidbody::{RigidBody, RigidBodyType},
    script::Script,
};

#[derive(Clone, Copy, Default, PartialEq, Visit)]
struct Pose {
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
}

#[derive(Clone, Copy, Default, PartialEq, Visit)]
struct Switches {
    is_visible: bool,
    is_enabled: bool,
    casts_shadows: bool,
    lifetime: Option<f32>,
}

#[derive(Clone, Copy, Default, PartialEq, Visit)]
struct Motion {
    kind: RigidBodyType,
    linear: Vec3,
    angular: Vec3,
}

/// What a save keeps of a node beside its scripts. A part that is as it was is left out.
#[derive(Clone, Default, PartialEq, Visit)]
pub(crate) struct NodeState {
    name: Option<String>,
    pose: Option<Pose>,
    switches: Option<Switches>,
    motion: Option<Motion>,
}

impl NodeState {
    pub fn of(node: &Node) -> Self {
        let (local, body) = (node.local_transform(), node.cast::<RigidBody>());
        Self {
            name: Some(node.name_owned()),
            pose: Some(Pose { position: **local.position(), rotation: **local.rotation(), scale: **local.scale() }),
            switches: Some(Switches {
                is_visible: node.visibility(),
                is_enabled: node.is_enabled(),
                casts_shadows: node.cast_shadows(),
                lifetime: node.lifetime(),
            }),
            motion: body.map(|body| Motion { kind: body.body_type(), linear: body.lin_vel(), angular: body.ang_vel() }),
        }
    }

    /// None if nothing differs.
    pub fn since(self, before: &Self, with_pose: bool) -> Option<Self> {
        let change = Self {
            name: self.name.filter(|it| Some(it) != before.name.as_ref()),
            pose: self.pose.filter(|it| with_pose && Some(*it) != before.pose),
            switches: self.switches.filter(|it| Some(*it) != before.switches),
            motion: self.motion.filter(|it| Some(*it) != before.motion),
        };
        Some(change).filter(|change| *change != Self::default())
    }

    pub fn apply(&self, node: &mut Node) {
        self.name.iter().for_each(|name| node.set_name(name));
        if let Some(Pose { position, rotation, scale }) = self.pose {
            node.local_transform_mut().set_position(position).set_rotation(rotation).set_scale(scale);
        }
        if let Some(Switches { is_visible, is_enabled, casts_shadows, lifetime }) = self.switches {
            node.set_visibility(is_visible);
            node.set_enabled(is_enabled);
            node.set_cast_shadows(casts_shadows);
            node.set_lifetime(lifetime);
        }
        if let Some((Motion { kind, linear, angular }, body)) = self.motion.zip(node.cast_mut::<RigidBody>()) {
            body.set_body_type(kind);
            body.set_lin_vel(linear);
            body.set_ang_vel(angular);
        }
    }
}

/// FNV-1a. Saves hold these, so it must be the same on every platform and in every release.
pub(crate) fn fingerprint(seed: u64, bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(seed ^ 0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3))
}

pub(crate) struct LevelNode {
    /// Handles change when a level is edited, and the copies of a prefab share their ids. So a node is known by its
    /// names, ids and places from the root down; or by the names and ids alone if they tell it from all others, else 0.
    pub exact_key: u64,
    pub loose_key: u64,
    pub handle: Handle<Node>,
    pub parent: Handle<Node>,
    pub state: NodeState,
    pub scripts: Vec<Script>,
}

/// The nodes of a scene's file, parents first.
#[derive(Default)]
pub(crate) struct Origin {
    pub nodes: Vec<LevelNode>,
    /// The generation that free handles were given when the scene was last loaded from a save.
    pub generation: u32,
}

impl SceneState for Origin {}

impl Origin {
    pub fn of(graph: &Graph) -> Self {
        let (mut nodes, mut counts) = (Vec::new(), FxHashMap::<u64, u32>::default());
        let mut waiting = vec![(graph.get_root(), 0, 0)];
        while let Some((handle, exact, loose)) = waiting.pop() {
            let node = &graph[handle];
            // The editor gives the root another name and id as it saves.
            let is_root = handle == graph.get_root();
            let identity = |seed| {
                if is_root {
                    1
                } else {
                    fingerprint(fingerprint(seed, node.name().as_bytes()), node.instance_id().0.as_bytes())
                }
            };
            let place = node
                .local_transform()
                .position()
                .iter()
                .fold(identity(exact), |seed, part| fingerprint(seed, &part.to_le_bytes()));
            let mut count = |key| *counts.entry(key).and_modify(|count| *count += 1).or_insert(1);
            let (exact_key, loose_key) = (fingerprint(place, &count(place).to_le_bytes()), identity(loose));
            count(loose_key);
            waiting.extend(node.children().iter().rev().map(|child| (*child, exact_key, loose_key)));
            let (state, scripts) = (NodeState::of(node), node.scripts().cloned().collect());
            nodes.push(LevelNode { exact_key, loose_key, handle, parent: node.parent(), state, scripts });
        }
        nodes.iter_mut().filter(|node| counts[&node.loose_key] > 1).for_each(|node| node.loose_key = 0);
        Self { nodes, generation: 0 }
    }
}
