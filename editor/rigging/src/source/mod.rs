//! The user's model in one form, whichever format it came in.

mod fbx;
mod gltf;
mod mesh;
mod take;

pub use mesh::{Bind, Material, Part, Surface, Texture, Vertex};
pub use take::Take;

use crate::{
    error::{item, Problem, Result},
    files,
};
use glam::{Mat4, Quat, Vec3};
use std::path::Path;

const MOST_NODES: usize = 4096;
const MOST_DEPTH: usize = 256;
const MOST_TAKES: usize = 2000;
const MOST_TRIANGLES: usize = 1_000_000;

#[derive(Clone, Copy)]
pub struct Transform {
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Transform {
    fn matrix(&self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.position)
    }
}

pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Transform,
}

#[derive(Default)]
pub struct Source {
    pub nodes: Vec<Node>,
    pub parts: Vec<Part>,
    pub takes: Vec<Take>,
    pub materials: Vec<Material>,
    /// Encoded pictures.
    pub images: Vec<Vec<u8>>,
    /// What the user should know about what was done to the model.
    pub notes: Vec<String>,
    /// Every node, parents first.
    pub order: Vec<usize>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read(path, files::MOST_MODEL_MEGABYTES).map_err(Problem::Model)?;
        let start = files::text(&bytes[..bytes.len().min(256)]);
        let is_named_fbx = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("fbx"));
        let mut source = if bytes.starts_with(b"glTF") || start.trim_start().starts_with('{') {
            gltf::read(&bytes, path)?
        } else if start.starts_with("version https://git-lfs") {
            return Err(Problem::Model("it is a Git LFS pointer, not the model; run `git lfs pull`".into()));
        } else if is_named_fbx || start.starts_with("Kaydara FBX") {
            fbx::read(&bytes, path)?
        } else {
            return Err(Problem::Model("it is not a glTF, GLB or FBX file; export the character as one".into()));
        };
        source.check()?;
        source.order = (0..source.nodes.len()).collect();
        let depths: Vec<_> = source.order.iter().map(|&node| source.lineage(node).count()).collect();
        source.order.sort_by_key(|&node| depths[node]);
        source.fold_still_leaves();
        Ok(source)
    }

    /// After this, every index can be trusted.
    fn check(&mut self) -> Result<()> {
        if (0..self.nodes.len()).any(|node| self.lineage(node).nth(MOST_DEPTH).is_some()) {
            return Err(Problem::damaged(format!("its nodes form a cycle, or nest more than {MOST_DEPTH} deep")));
        }
        if !self.nodes.iter().all(|node| node.rest.matrix().is_finite()) {
            return Err(Problem::damaged("a node's transform is not a number"));
        }
        for part in &mut self.parts {
            part.binds.iter().try_for_each(|bind| item(&self.nodes, bind.node, "node").map(drop))?;
            part.check()?;
        }
        self.parts.retain(|part| !part.surfaces.is_empty());
        self.takes.retain(|take| !take.channels.is_empty());
        self.takes.iter().try_for_each(|take| take.check(&self.nodes))
    }

    /// A rigid mesh that only hangs from a bone belongs to that bone, and is no bone itself.
    fn fold_still_leaves(&mut self) {
        let mut is_bone = self.animated();
        self.nodes.iter().filter_map(|node| node.parent).for_each(|parent| is_bone[parent] = true);
        for part in self.parts.iter_mut().filter(|part| !part.skinned && !is_bone[part.node]) {
            let Node { parent: Some(parent), rest, .. } = self.nodes[part.node] else { continue };
            part.binds = vec![Bind { node: parent, inverse: rest.matrix() * part.binds[0].inverse }];
        }
    }

    /// Whether any take moves each node.
    pub fn animated(&self) -> Vec<bool> {
        let mut animated = vec![false; self.nodes.len()];
        self.takes.iter().flat_map(|take| &take.channels).for_each(|channel| animated[channel.node] = true);
        animated
    }

    /// Whether any vertex follows each node.
    pub fn deforming(&self) -> Vec<bool> {
        let mut deforming = vec![false; self.nodes.len()];
        self.parts.iter().flat_map(|part| &part.binds).for_each(|bind| deforming[bind.node] = true);
        deforming
    }

    /// A node and those above it.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// A node counts as under itself.
    pub fn is_under(&self, node: usize, ancestor: usize) -> bool {
        self.lineage(node).any(|above| above == ancestor)
    }

    /// Adds a joint at a place in the world's rest pose.
    pub fn add_joint(&mut self, name: &str, parent: usize, place: Vec3) -> usize {
        let position = self.rest()[parent].inverse().transform_point3(place);
        let position = if position.is_finite() { position } else { Vec3::ZERO };
        let rest = Transform { position, rotation: Quat::IDENTITY, scale: Vec3::ONE };
        self.notes.push(format!("Added the joint {name}, which the skeleton lacks."));
        self.order.push(self.nodes.len());
        self.nodes.push(Node { name: name.to_owned(), parent: Some(parent), rest });
        self.nodes.len() - 1
    }

    /// Every node's place in the world, with no take playing.
    pub fn rest(&self) -> Vec<Mat4> {
        self.compose(self.nodes.iter().map(|node| node.rest).collect())
    }

    /// Every node's place in the world, a share of the way through a take.
    pub fn sample(&self, take: usize, share: f32) -> Vec<Mat4> {
        let mut locals: Vec<_> = self.nodes.iter().map(|node| node.rest).collect();
        self.takes[take].apply(share, &mut locals);
        self.compose(locals)
    }

    fn compose(&self, locals: Vec<Transform>) -> Vec<Mat4> {
        let mut world = vec![Mat4::IDENTITY; locals.len()];
        for &node in &self.order {
            world[node] =
                self.nodes[node].parent.map_or(Mat4::IDENTITY, |parent| world[parent]) * locals[node].matrix();
        }
        world
    }

    /// Keeps a picture if it is of a kind that the engine decodes; one that is not would fail the whole model.
    fn add_image(&mut self, name: &str, bytes: Option<Vec<u8>>) -> Option<usize> {
        let signatures: [&[u8]; 7] = [b"\x89PNG", b"\xff\xd8\xff", b"RIFF", b"BM", b"II*\0", b"MM\0*", b"DDS "];
        let is_tga = name.to_lowercase().ends_with(".tga");
        match bytes {
            Some(bytes) if is_tga || signatures.iter().any(|signature| bytes.starts_with(signature)) => {
                self.images.push(bytes);
                return Some(self.images.len() - 1);
            }
            Some(_) => self.notes.push(format!("The texture {name} is left out; save it as PNG or JPEG.")),
            None => self.notes.push(format!("The texture {name} is missing; put it beside the model.")),
        }
        None
    }
}

/// Refuses a file before its contents are unpacked.
fn check_counts(nodes: usize, takes: usize) -> Result<()> {
    match (nodes > MOST_NODES, takes > MOST_TAKES) {
        (true, _) => Err(Problem::too_many("nodes", MOST_NODES)),
        (_, true) => Err(Problem::too_many("clips", MOST_TAKES)),
        _ => Ok(()),
    }
}

fn count_triangles(total: &mut usize, more: usize) -> Result<()> {
    *total += more;
    if *total > MOST_TRIANGLES {
        return Err(Problem::too_many("triangles", MOST_TRIANGLES));
    }
    Ok(())
}

pub fn position(matrix: Mat4) -> Vec3 {
    matrix.w_axis.truncate()
}
