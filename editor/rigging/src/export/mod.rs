//! Writes a GLB that steers clear of the faults of Fyrox's importer: it has one mesh, every part
//! has a material, no node is scaled, and every clip has the same tracks.

mod materials;
mod skin;

use crate::{
    clips::{Clip, Library},
    error::{Problem, Result},
    placement::Placement,
    rig::Rig,
    source::Source,
};
use glam::{Quat, Vec3};
use serde_json::{json, Value};

/// Fyrox drops keys within 0.017 of a line, and normalises what it samples. At length 1 that would cost 2° a joint.
const QUATERNION_LENGTH: f32 = 16.0;
/// A bone that never strays this many metres from its place needs no track for it.
const STILL: f32 = 0.001;
const FLOAT: u32 = 5126;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn view(&mut self, bytes: impl IntoIterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.views.push(json!({"buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start}));
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(&mut self, bytes: impl IntoIterator<Item = u8>, component: u32, kind: &str, count: usize) -> usize {
        let view = self.view(bytes);
        self.accessors.push(json!({"bufferView": view, "componentType": component, "type": kind, "count": count}));
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, items: impl IntoIterator<Item = [f32; N]>) -> usize {
        let items: Vec<_> = items.into_iter().collect();
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(N - 1).unwrap_or(&"MAT4");
        let accessor =
            self.accessor(items.iter().flatten().flat_map(|value| value.to_le_bytes()), FLOAT, kind, items.len());
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let bound = |axis: usize| items.iter().map(|item| item[axis]).reduce(pick);
            self.accessors[accessor][key] = (0..N).map(bound).collect();
        }
        accessor
    }
}

fn animation(buffer: &mut Buffer, name: &str, clip: &Clip, rig: &Rig, shifts: &[bool]) -> Value {
    let last = (clip.frames.len() - 1) as f32;
    let times = buffer.floats((0..clip.frames.len()).map(|frame| [clip.seconds * frame as f32 / last]));
    let mut tracks = Vec::new();
    for bone in (0..rig.bones.len()).filter(|&bone| rig.bones[bone].node.is_some()) {
        // Fyrox interpolates each component alone, so neighbouring keys must agree in sign.
        let turns = clip.frames.iter().scan(Quat::IDENTITY, |before, pose| {
            *before = pose.0[bone].rotation * before.dot(pose.0[bone].rotation).signum();
            Some((*before * QUATERNION_LENGTH).to_array())
        });
        tracks.push((bone, "rotation", buffer.floats(turns)));
        if shifts[bone] {
            tracks.push((
                bone,
                "translation",
                buffer.floats(clip.frames.iter().map(|pose| pose.0[bone].position.to_array())),
            ));
        }
    }
    let channel = |(sampler, (bone, path, _)): (usize, &(usize, &str, usize))| json!({"sampler": sampler, "target": {"node": bone, "path": path}});
    json!({
        "name": name,
        "samplers": tracks.iter().map(|(.., values)| json!({"input": times, "output": values})).collect::<Value>(),
        "channels": tracks.iter().enumerate().map(channel).collect::<Value>(),
    })
}

pub fn glb(source: &Source, rig: &Rig, placement: &Placement, library: &Library) -> Result<Vec<u8>> {
    let poses = || library.entries.iter().flat_map(|(_, clip)| &clip.frames);
    if !poses().flat_map(|pose| &pose.0).all(|joint| joint.matrix().is_finite()) {
        return Err(Problem::damaged("a clip puts a bone nowhere"));
    }
    let mut buffer = Buffer::default();
    let node = |(index, bone): (usize, &crate::rig::Bone)| {
        let joint = library.stance.0[index];
        let mut node =
            json!({"name": bone.name, "translation": joint.position.to_array(), "rotation": joint.rotation.to_array()});
        let children: Vec<_> = (0..rig.bones.len()).filter(|&child| rig.bones[child].parent == Some(index)).collect();
        if !children.is_empty() {
            node["children"] = json!(children);
        }
        node
    };
    let nodes: Value =
        rig.bones.iter().enumerate().map(node).chain([json!({"name": "Skin", "mesh": 0, "skin": 0})]).collect();
    let strays = |bone: usize, place: Vec3| place.distance(library.stance.0[bone].position) > STILL;
    let shifts: Vec<bool> =
        (0..rig.bones.len()).map(|bone| poses().any(|pose| strays(bone, pose.0[bone].position))).collect();
    let mut document = json!({
        "asset": {"version": "2.0", "generator": "Surefoot"},
        "scene": 0,
        "scenes": [{"nodes": [0, rig.bones.len()]}],
        "nodes": nodes,
        "animations": library.entries.iter().map(|(name, clip)| animation(&mut buffer, name, clip, rig, &shifts)).collect::<Value>(),
    });
    let paints = skin::write(&mut document, &mut buffer, source, rig, placement);
    materials::write(&mut document, &mut buffer, source, &paints);
    document["buffers"] = json!([{"byteLength": buffer.bytes.len()}]);
    (document["bufferViews"], document["accessors"]) = (buffer.views.into(), buffer.accessors.into());

    let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
    let glb = gltf::Glb { header, json: document.to_string().into_bytes().into(), bin: Some(buffer.bytes.into()) };
    glb.to_vec().map_err(Problem::damaged)
}
