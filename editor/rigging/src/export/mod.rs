//! Writes a GLB that steers clear of the faults of Fyrox's importer: meshes are in node order, every part
//! has a material, no bone is scaled, and every clip has the same tracks on the bones.

mod buffer;
mod channels;
mod glow;
mod materials;
mod mesh_library;
mod paint;
mod pictures;
mod primitive;
mod skin;
mod tangents;

pub use mesh_library::MeshLibrary;

use crate::{
    clip::Clip,
    clips::Library,
    error::{Problem, Result},
    kit::ROOT_MOTION,
    performer::Performer,
    rig::RESERVED,
};
use buffer::Buffer;
use glam::{Quat, Vec3};
use paint::Painter;
use pictures::Pictures;
use serde_json::{json, Value};

/// The engine's limit.
const MAX_BONES: usize = 255;
/// A bone that never strays this many metres from its place needs no track for it.
const STILL: f32 = 0.001;
/// Keys that differ by less than this are the same.
const SAME_KEY: f32 = 1e-5;

/// A bone that holds still, as fingers mostly do, gets a key only at each of the `ends`.
fn sampler<const N: usize>(buffer: &mut Buffer, [times, ends]: [usize; 2], keys: Vec<[f32; N]>) -> Value {
    if keys.iter().all(|key| key.iter().zip(keys[0]).all(|(value, first)| (value - first).abs() < SAME_KEY)) {
        json!({"input": ends, "output": buffer.floats([keys[0]; 2])})
    } else {
        json!({"input": times, "output": buffer.floats(keys)})
    }
}

/// The root motion node comes straight after the bones.
fn animation(buffer: &mut Buffer, name: &str, clip: &Clip, model: &Performer, shifts: &[bool]) -> Value {
    let (rig, size) = (&model.rig, model.placement.size);
    let last = (clip.frames.len() - 1) as f32;
    let times = buffer.floats((0..clip.frames.len()).map(|frame| [clip.seconds * frame as f32 / last]));
    let ends = buffer.floats([[0.0], [clip.seconds]]);
    let mut tracks = Vec::new();
    for bone in (0..rig.bones.len()).filter(|&bone| rig.bones[bone].node.is_some()) {
        // Fyrox interpolates each component alone, so neighbouring keys must agree in sign.
        let turns = clip.frames.iter().scan(Quat::IDENTITY, |before, pose| {
            *before = pose.0[bone].rotation * before.dot(pose.0[bone].rotation).signum();
            Some(before.normalize().to_array())
        });
        tracks.push((bone, "rotation", sampler(buffer, [times, ends], turns.collect())));
        if shifts[bone] {
            let places = clip.frames.iter().map(|pose| (pose.0[bone].position * size).to_array());
            tracks.push((bone, "translation", sampler(buffer, [times, ends], places.collect())));
        }
    }
    if !clip.travel.is_empty() {
        let places = clip.travel.iter().map(|place| (place * size).to_array());
        tracks.push((rig.bones.len(), "translation", sampler(buffer, [times, ends], places.collect())));
    }
    let channel = |(sampler, (bone, path, _)): (usize, &(usize, &str, Value))| json!({"sampler": sampler, "target": {"node": bone, "path": path}});
    json!({
        "name": name,
        "samplers": tracks.iter().map(|(.., sampler)| sampler.clone()).collect::<Value>(),
        "channels": tracks.iter().enumerate().map(channel).collect::<Value>(),
    })
}

pub struct Export {
    pub glb: Vec<u8>,
    /// The nodes whose meshes must be blended.
    pub see_through: Vec<String>,
    /// What could not be kept.
    pub notes: Vec<String>,
}

/// Fyrox tells nodes apart by name.
fn mesh_names(model: &Performer, meshes: &[skin::Mesh]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for mesh in meshes {
        let part = mesh.part.map(|part| model.source.parts[part].name.as_str());
        let mut name = format!("{}{}", part.unwrap_or("Skin"), if mesh.is_see_through { "SeeThrough" } else { "" });
        let is_taken = |name: &String| {
            let is_reserved = name.is_empty() || part.is_some() && RESERVED.contains(&name.as_str());
            is_reserved || names.contains(name) || model.rig.bones.iter().any(|bone| bone.name == *name)
        };
        while is_taken(&name) {
            name += "_mesh";
        }
        names.push(name);
    }
    names
}

pub fn write(model: &Performer, library: &Library) -> Result<Export> {
    let Performer { source, rig, placement } = model;
    if rig.bones.iter().filter(|bone| bone.node.is_some()).count() > MAX_BONES {
        return Err(Problem::too_many("bones that move its mesh", MAX_BONES));
    }
    let poses = || library.entries.iter().flat_map(|(_, clip)| &clip.frames);
    let travels_are_finite = library.entries.iter().flat_map(|(_, clip)| &clip.travel).all(|place| place.is_finite());
    if !travels_are_finite || !poses().flat_map(|pose| &pose.0).all(|joint| joint.matrix().is_finite()) {
        return Err(Problem::damaged("a clip puts a bone nowhere"));
    }
    let mut buffer = Buffer::default();
    let node = |(index, bone): (usize, &crate::pose::Bone)| {
        let joint = library.stance.0[index];
        let mut node = json!({"name": bone.name, "translation": (joint.position * placement.size).to_array(), "rotation": joint.rotation.to_array()});
        // What a socket holds takes on its scale.
        if bone.node.is_none() && placement.size != 1.0 {
            node["scale"] = json!([placement.size; 3].as_slice());
        }
        let children: Vec<_> = (0..rig.bones.len()).filter(|&child| rig.bones[child].parent == Some(index)).collect();
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        node
    };
    let strays = |bone: usize, place: Vec3| place.distance(library.stance.0[bone].position) > STILL;
    let shifts: Vec<bool> =
        (0..rig.bones.len()).map(|bone| poses().any(|pose| strays(bone, pose.0[bone].position))).collect();
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "Surefoot"},
        "scene": 0,
        "animations": library.entries.iter().map(|(name, clip)| animation(&mut buffer, name, clip, model, &shifts)).collect::<Value>(),
    });
    let mut painter = Painter::new(source, Pictures::decode(&source.images)?);
    let meshes = skin::write(&mut document, &mut buffer, model, &mut painter);
    materials::write(&mut document, &mut buffer, &mut painter)?;
    let names = mesh_names(model, &meshes);
    let skinned = names.iter().enumerate().map(|(mesh, name)| json!({"name": name, "mesh": mesh, "skin": 0}));
    document["nodes"] =
        rig.bones.iter().enumerate().map(node).chain([json!({"name": ROOT_MOTION})]).chain(skinned).collect();
    let roots: Vec<usize> = [0].into_iter().chain(rig.bones.len()..=rig.bones.len() + meshes.len()).collect();
    document["scenes"] = json!([{"nodes": roots}]);
    let see_through = names.into_iter().zip(meshes).filter(|(_, mesh)| mesh.is_see_through).map(|(name, _)| name);
    Ok(Export { glb: buffer.into_glb(document)?, see_through: see_through.collect(), notes: painter.notes })
}
