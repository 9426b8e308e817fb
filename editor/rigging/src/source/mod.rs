//! The user's model in one form, whichever format it came in.

mod bind_pose;
mod light;
mod material;
mod mesh;
mod node;
mod root_motion;
mod scene;
mod take;

pub use bind_pose::nearest_axis;
pub use light::{Light, LightKind, ORDINARY_WATTS};
pub use material::{Alpha, Image, Material, Scalar, Texture, ALPHA, BLUE, GREEN, RED};
pub use mesh::{normal_matrix, Bind, Morph, Part, Surface, Vertex};
pub use node::{position, Node, Transform};
pub use scene::{Mesh, Scene, SceneNode};
pub use take::{rotation, Channel, Interpolation, Property, Take};

use crate::error::{item, Problem, Result};
use glam::{Mat4, Quat, Vec3};
use image::{codecs::dds::DdsDecoder, ImageFormat};
use std::path::PathBuf;

const MAX_DEPTH: usize = 256;
/// Each new note is compared with all the others.
const MAX_NOTES: usize = 1000;

/// Adds a note, once.
pub fn add_note(notes: &mut Vec<String>, note: String) {
    if notes.len() < MAX_NOTES && !notes.contains(&note) {
        notes.push(note);
    }
}

#[derive(Default)]
pub struct Source {
    pub nodes: Vec<Node>,
    pub parts: Vec<Part>,
    pub takes: Vec<Take>,
    pub materials: Vec<Material>,
    pub images: Vec<Image>,
    /// What the user should know about what was done to the model.
    pub notes: Vec<String>,
    /// The files of data and textures that were read.
    pub files: Vec<PathBuf>,
    /// Every node, parents first.
    pub order: Vec<usize>,
    /// Whether the file has no mesh, as one of clips often has not.
    pub is_bare: bool,
    /// Where the rest pose has a node in the world, if not where its own transform puts it.
    pub bound: Vec<Option<Mat4>>,
}

impl Source {
    /// Checks and orders what a reader has filled in.
    pub fn finish(&mut self) -> Result<()> {
        self.check()?;
        self.order = (0..self.nodes.len()).collect();
        let depths: Vec<_> = self.order.iter().map(|&node| self.lineage(node).count()).collect();
        self.order.sort_by_key(|&node| depths[node]);
        self.bound = bind_pose::recover(&self.nodes, &self.order, &self.parts, &self.rest());
        self.parts.iter_mut().try_for_each(Part::check)?;
        self.parts.retain(|part| !part.surfaces.is_empty());
        self.is_bare = self.parts.is_empty();
        self.fold_still_leaves();
        self.find_travel();
        Ok(())
    }

    /// After this, every index of a node can be trusted.
    fn check(&mut self) -> Result<()> {
        if (0..self.nodes.len()).any(|node| self.lineage(node).nth(MAX_DEPTH).is_some()) {
            return Err(Problem::damaged(format!("its nodes form a cycle, or nest more than {MAX_DEPTH} deep")));
        }
        if !self.nodes.iter().all(|node| node.rest.matrix().is_finite()) {
            return Err(Problem::damaged("a node's transform is not a number"));
        }
        for bind in self.parts.iter().flat_map(|part| &part.binds) {
            item(&self.nodes, bind.node, "node")?;
        }
        self.takes.retain(|take| !take.channels.is_empty());
        self.takes.iter().try_for_each(|take| take.check(&self.nodes))
    }

    /// A rigid mesh that only hangs from a bone belongs to that bone, and is no bone itself.
    fn fold_still_leaves(&mut self) {
        // With neither a skin nor a clip, nothing tells a limb from a hat.
        if self.takes.is_empty() && self.parts.iter().all(|part| !part.skinned) {
            return;
        }
        let mut is_bone = self.animated();
        for parent in self.nodes.iter().filter_map(|node| node.parent) {
            is_bone[parent] = true;
        }
        for part in self.parts.iter_mut().filter(|part| !part.skinned && !is_bone[part.node]) {
            let Node { parent: Some(parent), rest, .. } = self.nodes[part.node] else { continue };
            part.binds = vec![Bind { node: parent, inverse: rest.matrix() * part.binds[0].inverse }];
        }
    }

    /// Adds a note, once.
    pub fn note(&mut self, note: impl Into<String>) {
        add_note(&mut self.notes, note.into());
    }

    /// Notes a list of things under a heading, if there are any.
    pub fn note_list(&mut self, heading: &str, things: &[String]) {
        if !things.is_empty() {
            self.note(format!("{heading}: {}", things.join(", ")));
        }
    }

    pub fn take_names(&self) -> Vec<String> {
        self.takes.iter().map(|take| take.name.clone()).collect()
    }

    /// Adds the takes of a file with the same skeleton. `twins` has this one's node for each of that one's.
    pub fn adopt_takes(&mut self, other: Self, twins: &[Option<usize>]) {
        for mut take in other.takes {
            // What a take leaves alone stays as its own file has it, which may be in a pose.
            let (start, moved) = (take.start(), take.channels.len());
            take.channels.extend(other.nodes.iter().enumerate().map(|(node, own)| Channel {
                node,
                property: Property::Rotation,
                interpolation: Interpolation::Step,
                times: vec![start],
                values: vec![own.rest.rotation.into()],
            }));
            take.channels.rotate_left(moved);
            take.channels.retain_mut(|channel| twins[channel.node].map(|twin| channel.node = twin).is_some());
            self.takes.push(take);
        }
    }

    /// Whether any take moves each node.
    pub fn animated(&self) -> Vec<bool> {
        let mut animated = vec![false; self.nodes.len()];
        for channel in self.takes.iter().flat_map(|take| &take.channels) {
            animated[channel.node] = true;
        }
        animated
    }

    /// Whether any vertex follows each node. With no mesh, any might.
    pub fn deforming(&self) -> Vec<bool> {
        let mut deforming = vec![self.is_bare; self.nodes.len()];
        for bind in self.parts.iter().flat_map(|part| &part.binds) {
            deforming[bind.node] = true;
        }
        if let Some(node) = self.root_motion() {
            deforming[node] = false;
        }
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
        self.nodes.push(Node { name: name.to_owned(), role: None, parent: Some(parent), rest });
        self.nodes.len() - 1
    }

    /// Every node's place in the world, in the pose that the mesh was made in.
    pub fn rest(&self) -> Vec<Mat4> {
        self.compose(self.nodes.iter().map(|node| node.rest).collect(), &self.bound)
    }

    /// Every node's place in the world, a share of the way through a take.
    pub fn sample(&self, take: usize, share: f32) -> Vec<Mat4> {
        let mut locals: Vec<_> = self.nodes.iter().map(|node| node.rest).collect();
        self.takes[take].apply(share, &mut locals);
        self.compose(locals, &[])
    }

    fn compose(&self, locals: Vec<Transform>, fixed: &[Option<Mat4>]) -> Vec<Mat4> {
        let mut world = vec![Mat4::IDENTITY; locals.len()];
        for &node in &self.order {
            let above = self.nodes[node].parent.map_or(Mat4::IDENTITY, |parent| world[parent]);
            world[node] = fixed.get(node).copied().flatten().unwrap_or(above * locals[node].matrix());
        }
        world
    }

    /// Keeps a picture if it is of a kind that can be decoded.
    pub fn add_image(&mut self, name: &str, bytes: Option<Vec<u8>>) -> Option<usize> {
        let is_known = |bytes: &[u8]| match image::guess_format(bytes) {
            Ok(ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP | ImageFormat::Bmp | ImageFormat::Tiff) => true,
            // Only some of its many kinds are.
            Ok(ImageFormat::Dds) => DdsDecoder::new(bytes).is_ok(),
            _ => name.to_lowercase().ends_with(".tga"),
        };
        match bytes {
            Some(bytes) if is_known(&bytes) => {
                self.images.push(Image { name: name.to_owned(), bytes });
                return Some(self.images.len() - 1);
            }
            Some(_) => self.notes.push(format!("The texture {name} is left out; save it as PNG or JPEG.")),
            None => self.notes.push(format!("The texture {name} is missing; put it beside the model.")),
        }
        None
    }
}
