//! A skeleton apart from the scene, so that a few of its bones can be posed whatever the real ones show.

use crate::{prelude::*, support::nodes::blend};

/// Bones that can be read and turned in one space: the scene's own, or a [`Chain`].
pub(super) trait Bones {
    type Bone: Copy;

    fn position(&self, bone: Self::Bone) -> Vec3;
    fn rotation(&self, bone: Self::Bone) -> Quat;
    /// Turns a bone about its own origin.
    fn rotate(&mut self, bone: Self::Bone, rotation: Quat);
    fn put(&mut self, bone: Self::Bone, position: Vec3);
}

impl Bones for Graph {
    type Bone = Handle<Node>;

    fn position(&self, bone: Handle<Node>) -> Vec3 {
        self.world_position(bone)
    }

    fn rotation(&self, bone: Handle<Node>) -> Quat {
        self.world_rotation(bone)
    }

    fn rotate(&mut self, bone: Handle<Node>, rotation: Quat) {
        self.turn(bone, rotation);
    }

    fn put(&mut self, bone: Handle<Node>, position: Vec3) {
        self.move_to(bone, position);
    }
}

/// In the parent's space.
#[derive(Clone, Copy)]
pub(super) struct Local {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Local {
    fn of(node: &Node) -> Self {
        let local = node.local_transform();
        Self { position: **local.position(), rotation: **local.rotation(), scale: **local.scale() }
    }

    pub fn toward(self, to: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(&to.position, share),
            rotation: blend(self.rotation, to.rotation, share),
            scale: self.scale.lerp(&to.scale, share),
        }
    }
}

pub(super) struct Bone {
    /// Its node in the character that was measured.
    pub node: Handle<Node>,
    name: String,
    parent: Option<usize>,
    pub rest: Local,
    /// The turns that an FBX has before and after a bone's own.
    before: Quat,
    after: Quat,
}

/// The nodes that clips drive and those above them, parents first. The first is the one that the model stands on,
/// and is at the origin with no turn.
pub(super) struct Armature(pub Vec<Bone>);

/// As its prefab has it, as the node itself may have been posed for show already.
fn rest_of(node: &Node) -> Local {
    let original = || {
        let prefab = node.resource()?;
        let state = prefab.state();
        state.data_ref()?.get_scene().graph.try_get_node(node.original_handle_in_resource()).ok().map(Local::of)
    };
    original().unwrap_or_else(|| Local::of(node))
}

/// The scale of a node and all above it.
pub(super) fn scale_of(graph: &Graph, node: Handle<Node>) -> Vec3 {
    graph.lineage(node).fold(Vec3::repeat(1.0), |scale, (_, node)| scale.component_mul(node.local_transform().scale()))
}

impl Armature {
    pub fn new(graph: &Graph, stand: Handle<Node>, posed: &[Handle<Node>]) -> Self {
        let mut bones = Vec::<Bone>::new();
        let is_needed = |node| node == stand || posed.iter().any(|bone| graph.is_within(*bone, node));
        for (handle, node) in graph.traverse_iter(stand).filter(|(handle, _)| is_needed(*handle)) {
            let (local, parent) = (node.local_transform(), bones.iter().position(|it| it.node == node.parent()));
            let mut bone = Bone {
                node: handle,
                name: node.name_owned(),
                parent,
                rest: if posed.contains(&handle) { rest_of(node) } else { Local::of(node) },
                before: **local.pre_rotation(),
                after: local.post_rotation().inverse(),
            };
            if handle == stand {
                bone.rest =
                    Local { position: Vec3::zeros(), rotation: Quat::identity(), scale: scale_of(graph, stand) };
                (bone.before, bone.after) = Default::default();
            }
            bones.push(bone);
        }
        Self(bones)
    }

    pub fn index_of(&self, node: Handle<Node>) -> Option<usize> {
        self.0.iter().position(|bone| bone.node == node)
    }

    /// In any character of this kind, the last bone on the way from its stand down to a node, and that bone's node.
    pub fn bone_above(&self, graph: &Graph, stand: Handle<Node>, node: Handle<Node>) -> (usize, Handle<Node>) {
        let way: Vec<_> = graph.lineage(node).take_while(|(above, _)| *above != stand).collect();
        let mut found = (0, stand);
        for (handle, node) in way.into_iter().rev() {
            let is_next = |bone: &Bone| bone.parent == Some(found.0) && bone.name == node.name();
            let Some(index) = self.0.iter().position(is_next) else { break };
            found = (index, handle);
        }
        found
    }

    /// All its bones at rest. That is no true chain, so it is only for playing clips.
    pub fn whole(&self) -> Chain<'_> {
        Chain { armature: self, bones: (0..self.0.len()).collect(), locals: self.0.iter().map(|it| it.rest).collect() }
    }

    /// The bones from the stand down to one, at rest.
    pub fn chain_to(&self, bone: usize) -> Chain<'_> {
        let mut bones: Vec<_> = std::iter::successors(Some(bone), |at| self.0[*at].parent).collect();
        bones.reverse();
        Chain { armature: self, locals: bones.iter().map(|at| self.0[*at].rest).collect(), bones }
    }
}

/// The bones on the way to one, in the space of the stand. Turning any other does nothing.
#[derive(Clone)]
pub(super) struct Chain<'a> {
    armature: &'a Armature,
    pub bones: Vec<usize>,
    pub locals: Vec<Local>,
}

impl Chain<'_> {
    fn depth_of(&self, bone: usize) -> Option<usize> {
        self.bones.iter().position(|it| *it == bone)
    }

    fn whole_rotation(&self, depth: usize) -> Quat {
        let bone = &self.armature.0[self.bones[depth]];
        bone.before * self.locals[depth].rotation * bone.after
    }

    /// That of the first so many bones.
    fn rotation_of(&self, count: usize) -> Quat {
        (0..count).fold(Quat::identity(), |above, depth| above * self.whole_rotation(depth))
    }

    /// A point in the space of the last of the first so many bones.
    fn point_of(&self, count: usize, point: Vec3) -> Vec3 {
        (0..count).rev().fold(point, |point, depth| {
            let local = &self.locals[depth];
            local.position + self.whole_rotation(depth) * point.component_mul(&local.scale)
        })
    }

    /// That of all its bones end to end.
    pub fn length(&self) -> f32 {
        let joint = |count| self.point_of(count, Vec3::zeros());
        (0..self.bones.len()).map(|count| joint(count + 1).metric_distance(&joint(count))).sum()
    }

    /// A point in the space of the last bone.
    pub fn point(&self, point: Vec3) -> Vec3 {
        self.point_of(self.bones.len(), point)
    }
}

impl Bones for Chain<'_> {
    type Bone = usize;

    fn position(&self, bone: usize) -> Vec3 {
        self.point_of(self.depth_of(bone).map_or(0, |depth| depth + 1), Vec3::zeros())
    }

    fn rotation(&self, bone: usize) -> Quat {
        self.rotation_of(self.depth_of(bone).map_or(0, |depth| depth + 1))
    }

    fn rotate(&mut self, bone: usize, rotation: Quat) {
        let Some(depth) = self.depth_of(bone) else { return };
        let frame = self.rotation_of(depth) * self.armature.0[bone].before;
        self.locals[depth].rotation = frame.inverse() * rotation * frame * self.locals[depth].rotation;
    }

    fn put(&mut self, bone: usize, position: Vec3) {
        let Some(depth) = self.depth_of(bone) else { return };
        let shift = self.rotation_of(depth).inverse() * (position - self.position(bone));
        let scale = self.locals[..depth].iter().fold(Vec3::repeat(1.0), |scale, it| scale.component_mul(&it.scale));
        if scale.abs().min() > 0.0 {
            self.locals[depth].position += shift.component_div(&scale);
        }
    }
}
