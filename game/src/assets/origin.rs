//! A level as its file has it. A save keeps only what differs from this.

use crate::{
    prelude::*,
    state::{fingerprint, Id},
};
use fyrox::{
    fxhash::FxHashMap,
    scene::rigidbody::{RigidBody, RigidBodyType},
    script::Script,
};

/// In the parent's space.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
pub(crate) struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Pose {
    pub fn of(node: &Node) -> Self {
        let local = node.local_transform();
        Self { position: **local.position(), rotation: **local.rotation(), scale: **local.scale() }
    }

    pub fn apply(self, node: &mut Node) {
        node.local_transform_mut().set_position(self.position).set_rotation(self.rotation).set_scale(self.scale);
    }

    /// This pose is what play made of `old`. Returns what the same play makes of `new`.
    pub fn moved_along(self, old: Self, new: Self) -> Self {
        let turn = new.rotation * old.rotation.inverse();
        Self {
            position: new.position + turn * (self.position - old.position),
            rotation: turn * self.rotation,
            scale: if self.scale == old.scale { new.scale } else { self.scale },
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Visit, Serialize, Deserialize)]
struct Switches {
    is_visible: bool,
    is_enabled: bool,
    casts_shadows: bool,
    lifetime: Option<f32>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "RigidBodyType")]
enum BodyType {
    Dynamic,
    Static,
    KinematicPositionBased,
    KinematicVelocityBased,
}

#[derive(Clone, Copy, Default, PartialEq, Visit, Serialize, Deserialize)]
struct Motion {
    #[serde(with = "BodyType")]
    kind: RigidBodyType,
    linear: Vec3,
    angular: Vec3,
}

/// What a save keeps of a node beside its scripts. A part that is as it was is left out.
#[derive(Clone, Default, PartialEq, Visit, Serialize, Deserialize)]
pub(crate) struct NodeState {
    name: Option<String>,
    pose: Option<Pose>,
    switches: Option<Switches>,
    motion: Option<Motion>,
}

impl NodeState {
    pub fn of(node: &Node) -> Self {
        Self::since(node, &Self::default(), true)
    }

    /// What differs from `before`.
    pub fn since(node: &Node, before: &Self, with_pose: bool) -> Self {
        let switches = Switches {
            is_visible: node.visibility(),
            is_enabled: node.is_enabled(),
            casts_shadows: node.cast_shadows(),
            lifetime: node.lifetime(),
        };
        let motion =
            |body: &RigidBody| Motion { kind: body.body_type(), linear: body.lin_vel(), angular: body.ang_vel() };
        Self {
            name: (before.name.as_deref() != Some(node.name())).then(|| node.name_owned()),
            pose: Some(Pose::of(node)).filter(|it| with_pose && Some(*it) != before.pose),
            switches: Some(switches).filter(|it| Some(*it) != before.switches),
            motion: node.cast().map(motion).filter(|it| Some(*it) != before.motion),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub fn pose(&self) -> Option<Pose> {
        self.pose
    }

    pub fn apply(&self, node: &mut Node) {
        if let Some(name) = &self.name {
            node.set_name(name);
        }
        if let Some(pose) = self.pose {
            pose.apply(node);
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

/// How a save finds a level's node again. The id does that through any edit in the editor. The other two are for a file
/// that a tool has numbered anew, and are all that a save before version 3 has.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct LevelKey {
    pub id: Id,
    /// Stands for its names, engine ids and places from the root down.
    #[serde(with = "postcard::fixint::le")]
    pub exact: u64,
    /// The same without the places, or 0 if that does not tell it from all others.
    #[serde(with = "postcard::fixint::le")]
    pub loose: u64,
}

pub(crate) struct LevelNode {
    pub key: LevelKey,
    pub handle: Handle<Node>,
    pub parent: Handle<Node>,
    pub state: NodeState,
    pub scripts: Vec<Script>,
}

/// The nodes of a scene's file, parents first.
#[derive(Default)]
pub(crate) struct Origin {
    pub nodes: Vec<LevelNode>,
    /// Each one's place in that list, by the index of its handle.
    places: Vec<u32>,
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
            let (exact, loose) = (fingerprint(place, &count(place).to_le_bytes()), identity(loose));
            count(loose);
            waiting.extend(node.children().iter().rev().map(|child| (*child, exact, loose)));
            let key = LevelKey { id: Id::in_level(graph, handle), exact, loose };
            let (state, scripts) = (NodeState::of(node), node.scripts().cloned().collect());
            nodes.push(LevelNode { key, handle, parent: node.parent(), state, scripts });
        }
        for node in nodes.iter_mut().filter(|node| counts[&node.key.loose] > 1) {
            node.key.loose = 0;
        }
        let mut origin = Self { nodes, ..Default::default() };
        origin.note_handles();
        origin
    }

    /// Call it after changing the nodes' handles.
    pub fn note_handles(&mut self) {
        let count = self.nodes.iter().map(|node| node.handle.index() + 1).max().unwrap_or_default();
        self.places = vec![u32::MAX; count as usize];
        for (place, node) in (0..).zip(&self.nodes) {
            self.places[node.handle.index() as usize] = place;
        }
    }

    pub fn node(&self, handle: Handle<Node>) -> Option<&LevelNode> {
        self.nodes.get(*self.places.get(handle.index() as usize)? as usize).filter(|node| node.handle == handle)
    }
}
