//! Reads a level: a library of meshes, and the objects that use them.

mod chunks;
mod frame;
mod item;
mod masks;
mod names;
mod object;
mod report;
mod shape;
mod sorting;
mod start;
mod suffix;
mod writer;

pub use object::{Object, Solid};

use crate::{
    error::{Error, Problem},
    export::MeshLibrary,
    formats::{self, count_triangles, Totals},
    source::Mesh,
};
use glam::Vec3;
use item::Item;
use report::{count, Report};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};
use writer::Writer;

/// In metres. Out there, the engine's numbers are several centimetres apart.
const MAX_DISTANCE: f32 = 1e6;

/// A description of a level, from which a scene can be built.
///
/// ```no_run
/// let level = surefoot_rigging::Level::read("castle.glb".as_ref())?;
/// print!("{}", level.report);
/// # Ok::<(), surefoot_rigging::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Level {
    /// A library of meshes for Fyrox's glTF loader. Each is on a root node with no transform, whose name is unique
    /// and the same from one import to the next.
    pub glb: Vec<u8>,
    /// Parents before children.
    pub objects: Vec<Object>,
    /// The names of the library's meshes that must be blended.
    pub see_through: Vec<String>,
    /// Where a player's feet can go, and a yaw in degrees toward open space: 0 faces +Z, and 90 faces +X.
    /// None if there is no floor with room to walk about, as in one piece of a kit.
    pub start: Option<([f32; 3], f32)>,
    /// The least and the greatest corner of all that is drawn or solid, in the world.
    pub bounds: [[f32; 3]; 2],
    /// A few lines for the user: what the level has, and what was converted or left out.
    pub report: String,
    /// Every file that was read.
    pub inputs: Vec<PathBuf>,
}

/// The number of triangles as they are placed, and their bounds. Refuses a level that cannot be played.
fn measure(items: &[Item], meshes: &[Mesh]) -> Result<(usize, [Vec3; 2]), Problem> {
    let pieces = || items.iter().flat_map(Item::pieces);
    let triangles = pieces().map(|(mesh, _)| meshes[*mesh].triangle_count()).sum();
    count_triangles(&mut Totals::of_level(), triangles)?;
    if triangles == 0 {
        return Err(Problem::Model("it has no meshes; export the level with its objects selected and shown".into()));
    }
    let bounds = item::bounds(meshes, pieces());
    let mut places = items.iter().map(|item| item.frame.position).chain(bounds);
    if places.any(|place| place.abs().max_element() > MAX_DISTANCE) {
        let limit = MAX_DISTANCE / 1000.0;
        return Err(Problem::Model(format!(
            "it reaches over {limit} km from the origin; move it there, or scale it down"
        )));
    }
    Ok((triangles, bounds))
}

impl Level {
    /// Reads a glTF, GLB or FBX file, and the textures that it names. Nothing is written.
    pub fn read(file: &Path) -> Result<Self, Error> {
        Self::build(file).map_err(|problem| problem.in_level().locate(file, None))
    }

    fn build(file: &Path) -> Result<Self, Problem> {
        let (mut scene, source) = formats::read_scene(file)?;
        let had_masks = masks::clear(&mut scene.meshes);
        if let Some(node) = scene.nodes.iter().find(|node| !(node.world * node.world.transpose()).is_finite()) {
            return Err(Problem::damaged(format!("the transform of the object {:?} is not a number", node.name)));
        }
        let (meshes, mut report) = (&scene.meshes[..], Report::default());
        let mut items = sorting::items(&scene, &mut report);
        let (triangles, [min, max]) = measure(&items, meshes)?;
        let drawn: BTreeSet<usize> = items.iter().flat_map(|item| &item.drawn).map(|(mesh, _)| *mesh).collect();
        let materials = drawn.iter().flat_map(|&mesh| &meshes[mesh].surfaces).filter_map(|surface| surface.material);
        let counts = [
            count(items.len(), "object"),
            count(triangles, "triangle"),
            count(materials.collect::<BTreeSet<_>>().len(), "material"),
            count(source.images.len(), "texture"),
            count(items.iter().filter(|item| item.light.is_some()).count(), "light"),
        ];
        let size = max - min;
        let mut lines =
            vec![counts.join(", "), format!("{:.1} m by {:.1} m, and {:.1} m high", size.x, size.z, size.y)];
        if had_masks {
            lines.push("Vertex colours that are mostly black are taken for a shader's masks, and left out.".to_owned());
        }
        if scene.is_animated {
            lines.push("What is skinned or animated stands still, in its rest pose.".to_owned());
        }
        let start = start::find(&items, meshes);
        lines.extend(chunks::merge(&mut items, meshes));

        let mut writer = Writer::new(meshes, MeshLibrary::new(&source, meshes, &drawn)?);
        let objects: Vec<Object> = items.iter().map(|item| writer.object(item, &items, &mut report)).collect();
        if objects.iter().all(|object| object.meshes.is_empty() && object.solids.is_empty()) {
            return Err(Problem::damaged("none of its triangles has any area"));
        }
        let see_through = std::mem::take(&mut writer.library.see_through);
        let (glb, lost) = writer.library.finish()?;
        let notes = source.notes.iter().chain(&lost).map(|note| note.replace("the model", "the level"));
        let others: BTreeSet<PathBuf> = source.files.iter().cloned().collect();
        Ok(Self {
            glb,
            objects,
            see_through,
            start: start.map(|(feet, yaw)| (feet.into(), yaw)),
            bounds: [min.into(), max.into()],
            report: report.write(lines, notes.collect()),
            inputs: [file.to_owned()].into_iter().chain(others).collect(),
        })
    }
}
