//! The skeleton that is written: only the bones that matter, with no scales, in the hierarchy that
//! the animator expects. Every bone is unrotated in the reference pose, so its axes are the body's.

use crate::{
    anatomy::{find_fingers, Fingers},
    body::{Body, Limb, LEFT, RIGHT},
    flesh::Flesh,
    joint::Joint,
    kit::ROOT_MOTION,
    placement::Placement,
    pose::{Bone, Pose, Skeleton},
    sockets::{Resting, SOCKETS},
    source::{position, Node, Source},
};
use glam::{Mat4, Quat, Vec3};
use std::{collections::HashSet, ops::Deref};

/// The names of other nodes in a rig's prefab.
pub const RESERVED: [&str; 8] =
    ["AnimationPlayer", "StateMachine", "Visual", "Camera", "Capsule", "Hands", "Skin", ROOT_MOTION];

pub struct Rig {
    skeleton: Skeleton,
    pub palms: [usize; 2],
    /// The bone of each of the source's nodes that has one.
    pub bone_of: Vec<Option<usize>>,
    pub fingers: [Fingers; 2],
    pub flesh: Flesh,
    /// The pose that the mesh was bound in.
    pub rest: Pose,
    /// Each node's rotation in the reference pose.
    turns: Vec<Quat>,
}

impl Deref for Rig {
    type Target = Skeleton;

    fn deref(&self) -> &Skeleton {
        &self.skeleton
    }
}

fn rotation_of(matrix: Mat4) -> Quat {
    Some(matrix.to_scale_rotation_translation().1.normalize()).filter(|turn| turn.is_finite()).unwrap_or_default()
}

/// The parent of each node that is kept, and None for the hips.
fn hierarchy(source: &Source, body: &Body, places: &[Mat4]) -> Vec<(usize, Option<usize>)> {
    let (mut kept, roles) = (source.deforming(), body.nodes());
    for &node in &roles {
        kept[node] = true;
    }
    let above = |node: usize| source.lineage(node).skip(1).find(|&above| kept[above]);
    // Bones between two roles stay between them, unless another role is in the way.
    let within = |node: usize, root: usize| {
        let mut between = source.lineage(node).skip(1).take_while(|&above| above != root);
        let is_clear = source.is_under(node, root) && between.all(|above| !roles.contains(&above));
        above(node).filter(|_| is_clear).unwrap_or(root)
    };
    let in_limb = |node: usize, limb: &Limb, root: usize| match node {
        _ if node == limb.upper => Some(within(node, root)),
        _ if node == limb.lower => Some(limb.upper),
        _ if node == limb.end => Some(limb.lower),
        _ => None,
    };
    let parent = |node: usize| {
        let distance = |role: &usize| position(places[*role]).distance(position(places[node]));
        let nearest = || roles.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let arm = body.arms.iter().find_map(|arm| in_limb(node, arm, body.chest));
        match arm.or_else(|| body.legs.iter().find_map(|leg| in_limb(node, leg, body.hips))) {
            _ if node == body.hips => None,
            Some(parent) => Some(parent),
            None if node == body.spine => Some(body.hips),
            None if node == body.chest => Some(within(node, body.spine)),
            None if Some(node) == body.neck => Some(within(node, body.chest)),
            None if Some(node) == body.head => Some(within(node, body.neck.unwrap_or(body.chest))),
            None => above(node).or_else(nearest),
        }
    };
    (0..kept.len()).filter(|&node| kept[node]).map(|node| (node, parent(node))).collect()
}

impl Rig {
    pub fn build(source: &Source, body: &Body, placement: &Placement) -> Self {
        let (places, links) = (&placement.reference, hierarchy(source, body, &placement.reference));
        let mut taken: HashSet<String> = RESERVED.into_iter().chain(SOCKETS).map(String::from).collect();
        let (mut bones, mut bone_of, mut queue) = (Vec::new(), vec![None; places.len()], vec![(body.hips, None)]);
        while let Some((node, parent)) = queue.pop() {
            let mut name = source.nodes[node].name.clone();
            while name.is_empty() || !taken.insert(name.clone()) {
                name += "_bone";
            }
            let offset = position(places[node]) - parent.map_or(Vec3::ZERO, |parent: usize| position(places[parent]));
            bone_of[node] = Some(bones.len());
            let parent = parent.and_then(|parent| bone_of[parent]);
            bones.push(Bone { name, parent, node: Some(node), reference: Joint::at(offset) });
            queue.extend(links.iter().filter(|(_, parent)| *parent == Some(node)));
        }
        let bone = |node: usize| bone_of[node].expect("every kept node hangs from the hips");
        let vertices = source.parts.iter().flat_map(|part| part.points(places));
        let flesh = Flesh::new(bones.len(), vertices.map(|(point, node)| (bone(node), point - position(places[node]))));
        let mut rig = Self {
            palms: [bones.len(), bones.len() + 1],
            skeleton: Skeleton { bones, body: body.renumbered(bone) },
            bone_of,
            fingers: Default::default(),
            flesh,
            rest: Pose(Vec::new()),
            turns: places.iter().copied().map(rotation_of).collect(),
        };
        rig.rest = rig.pose(placement.rest, &source.rest());
        rig.furnish(source, placement);
        rig
    }

    /// Finds the fingers and adds the sockets. A hand's socket that the file has already is kept.
    fn furnish(&mut self, source: &Source, placement: &Placement) {
        let world = self.rest.world(self);
        let words = |bone: usize| self.bones[bone].node.map(|node| source.nodes[node].words()).unwrap_or_default();
        self.fingers = self.body.arms.map(|arm| find_fingers(self, arm.end, words, |bone| world[bone].position));
        let resting = Resting { skeleton: self, flesh: &self.flesh, world: &world };
        let [left, right] = [LEFT, RIGHT].map(|side| {
            let hand = self.body.arms[side].end;
            let is_socket = |node: &Node| node.name == SOCKETS[side] && node.parent == self.bones[hand].node;
            let own = source.nodes.iter().position(is_socket).map(|node| placement.rest * source.rest()[node]);
            let own = own.map(|it| world[hand].inverse() * Joint { position: position(it), rotation: rotation_of(it) });
            (hand, own.unwrap_or_else(|| resting.palm(side, &self.fingers[side])))
        });
        for (name, (parent, reference)) in SOCKETS.into_iter().zip([left, right, (self.body.chest, resting.back())]) {
            self.skeleton.bones.push(Bone { name: name.to_owned(), parent: Some(parent), node: None, reference });
            self.rest.0.push(reference);
        }
    }

    /// The pose of the source's nodes, which `placement` takes to the kit's world.
    pub fn pose(&self, placement: Mat4, nodes: &[Mat4]) -> Pose {
        let joint = |node: usize| {
            let matrix = placement * nodes[node];
            Joint { position: position(matrix), rotation: rotation_of(matrix) * self.turns[node].inverse() }
        };
        let local = |bone: &Bone| {
            let Some(node) = bone.node else { return bone.reference };
            let parent = bone.parent.and_then(|parent| self.bones[parent].node);
            parent.map_or(Joint::at(Vec3::ZERO), joint).inverse() * joint(node)
        };
        Pose(self.bones.iter().map(local).collect())
    }

    pub fn leg_length(&self) -> f32 {
        self.body.legs[LEFT].length(|bone| self.rest.place(self, bone))
    }

    /// The bones whose flesh a leg stands on: the foot's, or the lowest that have any.
    pub fn sole(&self, leg: Limb) -> Vec<usize> {
        let mut choices = [leg.end, leg.lower, leg.upper].into_iter().map(|root| self.below(root));
        choices.find(|bones| bones.iter().any(|&bone| self.flesh.covers(bone))).unwrap_or_default()
    }

    /// The height of the lowest point of the mesh in a pose.
    pub fn lowest(&self, world: &[Joint]) -> f32 {
        self.flesh.lowest(world, &Vec::from_iter(0..world.len())).unwrap_or_default()
    }

    /// The height and the radius of a capsule for the body in a pose, at `size` times its own. Limbs may stick out of it.
    pub fn capsule(&self, pose: &Pose, size: f32) -> (f32, f32) {
        let (world, all, body) = (pose.world(self), self.below(0), self.trunk_and_head());
        let height = self.flesh.points(&world, &all).map(|point| point.y).fold(0.0, f32::max);
        let widest = self.flesh.points(&world, &body).map(|point| point.with_y(0.0).length()).fold(0.0, f32::max);
        let rounded = |metres: f32| (metres * size * 100.0).round() / 100.0;
        (rounded(height), rounded(widest.clamp(0.19 * height, 0.25 * height)))
    }
}
