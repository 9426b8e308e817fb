//! The skeleton that is written: only the bones that matter, with no scales, in the hierarchy that
//! the animator expects. Every bone is unrotated in the reference pose, so its axes are the body's.

use crate::{
    anatomy::{middle, Body, Limb, LEFT, RIGHT},
    error::{Problem, Result},
    placement::Placement,
    pose::{Joint, Pose},
    source::{position, Source},
};
use glam::{Mat3, Mat4, Quat, Vec3};
use std::collections::HashSet;

/// The engine's limit.
const MOST_BONES: usize = 255;
/// The nodes that hold weapons and the jetpack, named as on the kit's mannequin.
pub const SOCKETS: [&str; 3] = ["LeftHandSocket", "RightHandSocket", "BackSocket"];
/// The names of other nodes in a rig's prefab.
const RESERVED: [&str; 7] = ["AnimationPlayer", "StateMachine", "Visual", "Camera", "Capsule", "Hands", "Skin"];

pub struct Bone {
    pub name: String,
    /// Parents come before their children.
    pub parent: Option<usize>,
    /// None for a socket, which stays where it is on its parent.
    pub node: Option<usize>,
    /// In its parent's space.
    pub reference: Joint,
}

pub struct Rig {
    pub bones: Vec<Bone>,
    pub body: Body,
    pub palms: [usize; 2],
    /// The bone of each of the source's nodes that has one.
    pub bone_of: Vec<Option<usize>>,
    /// The mesh in the reference pose, with the bone that each vertex mostly follows.
    flesh: Vec<(Vec3, usize)>,
    /// Each node's rotation in the reference pose.
    turns: Vec<Quat>,
}

fn rotation_of(matrix: Mat4) -> Quat {
    Some(matrix.to_scale_rotation_translation().1.normalize()).filter(|turn| turn.is_finite()).unwrap_or_default()
}

/// The parent of each node that is kept, and None for the hips.
fn hierarchy(source: &Source, body: &Body, places: &[Mat4]) -> Vec<(usize, Option<usize>)> {
    let (mut kept, roles) = (source.deforming(), body.nodes());
    roles.iter().for_each(|&node| kept[node] = true);
    let above = |node: usize| source.lineage(node).skip(1).find(|&above| kept[above]);
    // Bones between two roles stay between them, unless another role is in the way.
    let within = |node: usize, root: usize| {
        let mut between = source.lineage(node).skip(1).take_while(|&above| above != root);
        let is_clear = source.is_under(node, root) && between.all(|above| !roles.contains(&above));
        above(node).filter(|_| is_clear).unwrap_or(root)
    };
    let in_limb = |node: usize, limb: &Limb, root: usize| match node {
        _ if node == limb.upper => Some(within(node, root)),
        _ if Some(node) == limb.lower => Some(limb.upper),
        _ if node == limb.end => Some(limb.lower.unwrap_or(limb.upper)),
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
            None => above(node).or_else(nearest),
        }
    };
    (0..kept.len()).filter(|&node| kept[node]).map(|node| (node, parent(node))).collect()
}

impl Rig {
    pub fn build(source: &Source, body: &Body, placement: &Placement) -> Result<Self> {
        let (places, links) = (&placement.reference, hierarchy(source, body, &placement.reference));
        if links.len() > MOST_BONES {
            return Err(Problem::too_many("bones that move its mesh", MOST_BONES));
        }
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
        let flesh = source.parts.iter().flat_map(|part| part.points(places)).map(|(point, node)| (point, bone(node)));
        let (body, flesh) = (body.renumbered(bone), flesh.collect());
        let turns = places.iter().copied().map(rotation_of).collect();
        let mut rig = Self { palms: [bones.len(), bones.len() + 1], bones, body, bone_of, flesh, turns };
        rig.add_sockets(source, placement);
        Ok(rig)
    }

    /// A weapon's +Z follows the fingers and its +Y the thumb, which points ahead in a rest pose.
    fn add_sockets(&mut self, source: &Source, placement: &Placement) {
        let (reference, rest) = (self.reference().world(self), self.rest(source, placement).world(self));
        let palms = [LEFT, RIGHT].map(|side| {
            let arm = self.body.arms[side];
            let along =
                (rest[arm.end].position - rest[arm.lower.unwrap_or(arm.upper)].position).normalize_or(Vec3::NEG_Y);
            let thumb = Vec3::Z
                .reject_from(along)
                .try_normalize()
                .filter(|_| along.z < 0.8)
                .unwrap_or(Vec3::Y.reject_from(along).normalize_or(Vec3::Z));
            let axes = Quat::from_mat3(&Mat3::from_cols(thumb.cross(along), thumb, along));
            let hand: Vec<Vec3> = self.flesh_under(arm.end).map(|point| point - reference[arm.end].position).collect();
            let (low, high) =
                hand.iter().fold((Vec3::ZERO, Vec3::ZERO), |(low, high), point| (low.min(*point), high.max(*point)));
            (arm.end, Joint { position: low.midpoint(high), rotation: rest[arm.end].rotation.inverse() * axes })
        });
        let matrices: Vec<Mat4> = reference.iter().map(Joint::matrix).collect();
        let (chest, shoulders) = (reference[self.body.chest].position, middle(&self.body.arms, &matrices));
        let height = shoulders.y - 0.25 * (shoulders.y - reference[self.body.hips].position.y);
        let trunk = self.flesh.iter().filter(|(point, bone)| (point.y - height).abs() < 0.15 && self.is_trunk(*bone));
        let back = trunk.map(|(point, _)| point.z).fold(shoulders.z - 0.08, f32::min);
        let pack = (self.body.chest, Joint::at(Vec3::new(shoulders.x, height, back) - chest));
        for (name, (parent, reference)) in SOCKETS.into_iter().zip([palms[LEFT], palms[RIGHT], pack]) {
            self.bones.push(Bone { name: name.to_owned(), parent: Some(parent), node: None, reference });
        }
    }

    fn is_trunk(&self, bone: usize) -> bool {
        let mut limbs = self.body.arms.iter().chain(&self.body.legs).map(|limb| limb.upper).chain(self.body.neck);
        !limbs.any(|root| self.is_under(bone, root))
    }

    fn flesh_under(&self, root: usize) -> impl Iterator<Item = Vec3> + '_ {
        self.flesh.iter().filter(move |(_, bone)| self.is_under(*bone, root)).map(|(point, _)| *point)
    }

    /// A bone counts as under itself.
    pub fn is_under(&self, bone: usize, ancestor: usize) -> bool {
        std::iter::successors(Some(bone), |&bone| self.bones[bone].parent).any(|above| above == ancestor)
    }

    pub fn reference(&self) -> Pose {
        Pose(self.bones.iter().map(|bone| bone.reference).collect())
    }

    /// The pose that the mesh was bound in.
    pub fn rest(&self, source: &Source, placement: &Placement) -> Pose {
        self.pose(placement.rest, &source.rest())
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

    /// Each vertex of the mesh in a pose, with its bone.
    fn posed_flesh(&self, pose: &Pose) -> impl Iterator<Item = (Vec3, usize)> + '_ {
        let (reference, world) = (self.reference().world(self), pose.world(self));
        self.flesh.iter().map(move |&(point, bone)| (world[bone].transform(point - reference[bone].position), bone))
    }

    /// The height of the lowest point of the mesh in a pose.
    pub fn lowest(&self, pose: &Pose) -> f32 {
        self.posed_flesh(pose).map(|(point, _)| point.y).fold(f32::INFINITY, f32::min)
    }

    /// The height and the radius of a capsule for the body in a pose. Limbs may stick out of it.
    pub fn capsule(&self, pose: &Pose) -> (f32, f32) {
        let height = self.posed_flesh(pose).map(|(point, _)| point.y).fold(0.0, f32::max);
        let body = self.posed_flesh(pose).filter(|(_, bone)| {
            !self.body.arms.iter().chain(&self.body.legs).any(|limb| self.is_under(*bone, limb.upper))
        });
        let widest = body.map(|(point, _)| point.with_y(0.0).length()).fold(0.0, f32::max);
        let rounded = |metres: f32| (metres * 100.0).round() / 100.0;
        (rounded(height), rounded(widest.clamp(0.19 * height, 0.25 * height)))
    }
}
