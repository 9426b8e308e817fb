//! Writes animated humanoids as glTF, in the manner of different exporters.

use fyrox::core::algebra::{Matrix4, UnitQuaternion, Vector3};
use serde_json::{json, Value};
use std::f32::consts::TAU;

/// Each joint's parent, and its place in a T-pose, in metres. Limbs are the left ones.
const TRUNK: [(usize, [f32; 3]); 4] =
    [(0, [0.0, 0.95, 0.0]), (0, [0.0, 1.1, 0.0]), (1, [0.0, 1.3, 0.0]), (2, [0.0, 1.55, 0.0])];
const LIMBS: [[f32; 3]; 6] =
    [[0.2, 1.45, 0.0], [0.48, 1.45, -0.01], [0.74, 1.45, 0.0], [0.1, 0.9, 0.0], [0.1, 0.5, 0.02], [0.1, 0.08, 0.0]];
const JOINTS: usize = 16;
const KEYS: usize = 25;

#[derive(Clone)]
pub struct Puppet {
    /// Hips, spine, chest and head, then an arm and a leg, in which `*` stands for the side.
    pub names: &'static str,
    pub sides: [&'static str; 2],
    /// An idle, a walk and an attack. An empty name leaves one out.
    pub clips: [&'static str; 3],
    /// File units in a metre.
    pub units: f32,
    /// Degrees about X and Y, on the root.
    pub turn: [f32; 2],
    pub is_skinned: bool,
    pub legs_hang_from: usize,
    /// Metres that the hips cover in a walk's cycle.
    pub root_motion: f32,
}

pub const PLAIN: Puppet = Puppet {
    names: "Hips,Spine,Chest,Head,*UpperArm,*LowerArm,*Hand,*UpperLeg,*LowerLeg,*Foot",
    sides: ["Left", "Right"],
    clips: ["Idle", "Walk", "Attack"],
    units: 1.0,
    turn: [0.0; 2],
    is_skinned: true,
    legs_hang_from: 0,
    root_motion: 0.0,
};

#[derive(Default)]
struct Data {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Data {
    fn add(&mut self, bytes: Vec<u8>, mut accessor: Value) -> usize {
        self.views.push(json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()}));
        self.bytes.extend(bytes);
        accessor["bufferView"] = json!(self.accessors.len());
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> usize {
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4"].get(N - 1).unwrap_or(&"MAT4");
        let bytes = items.iter().flatten().flat_map(|value| value.to_le_bytes()).collect();
        self.add(bytes, json!({"componentType": 5126, "type": kind, "count": items.len()}))
    }
}

impl Puppet {
    pub fn name(&self, joint: usize) -> String {
        let names: Vec<_> = self.names.split(',').collect();
        let name = if joint < 4 {
            names[joint].to_owned()
        } else {
            names[4 + (joint - 4) % 6].replace('*', self.sides[(joint - 4) / 6])
        };
        name.replace('#', &joint.to_string())
    }

    fn parent(&self, joint: usize) -> usize {
        match joint.checked_sub(4).map(|limb| limb % 6) {
            None => TRUNK[joint].0,
            Some(0) => 2,
            Some(3) => self.legs_hang_from,
            Some(_) => joint - 1,
        }
    }

    fn place(&self, joint: usize) -> Vector3<f32> {
        let [x, y, z] = if joint < 4 { TRUNK[joint].1 } else { LIMBS[(joint - 4) % 6] };
        Vector3::new(if joint < 10 { x } else { -x }, y, z) * self.units
    }

    /// The triangles of a box from a joint to the next, or of a head, hand or foot.
    fn flesh(&self, joint: usize) -> Vec<Vector3<f32>> {
        let end = match joint {
            3 => Vector3::y() * 0.2,
            6 | 12 => Vector3::x() * 0.06 * self.place(joint).x.signum(),
            9 | 15 => Vector3::new(0.0, -0.03, 0.16),
            _ => (self.place(joint + 1) - self.place(joint)) / self.units,
        };
        let thickness = Vector3::new(if joint < 3 { 0.15 } else { 0.05 }, 0.05, if joint < 4 { 0.1 } else { 0.05 });
        let [low, high] = [end.inf(&Vector3::zeros()) - thickness, end.sup(&Vector3::zeros()) + thickness];
        let corner = |bits: usize| {
            Vector3::from_fn(|axis, _| if bits >> axis & 1 == 1 { high[axis] } else { low[axis] }) * self.units
        };
        let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).map(corner).collect()
    }

    fn rotation(clip: usize, joint: usize, share: f32) -> [f32; 4] {
        let side = if joint < 10 { 1.0 } else { -1.0 };
        let (swing, lift) = ((share * TAU).sin() * side, ((share * TAU).cos() * -side).max(0.0));
        let (pitch, roll) = match (clip, joint) {
            (2, 10) => (-2.6 * (share * TAU / 2.0).sin(), 1.3),
            (1, 4 | 10) => (-0.4 * swing, -1.3 * side),
            (_, 4 | 10) => (0.0, -1.3 * side),
            (1, 7 | 13) => (0.45 * swing - 0.3 * lift, 0.0),
            (1, 8 | 14) => (0.9 * lift, 0.0),
            _ => (0.0, 0.0),
        };
        (UnitQuaternion::from_euler_angles(pitch, 0.0, 0.0) * UnitQuaternion::from_euler_angles(0.0, 0.0, roll))
            .coords
            .into()
    }

    fn animation(&self, data: &mut Data, clip: usize) -> Value {
        let shares: Vec<_> = (0..KEYS).map(|key| [key as f32 / (KEYS - 1) as f32]).collect();
        let input = data.floats(&shares);
        let turns = |joint| shares.iter().map(|[share]| Self::rotation(clip, joint, *share)).collect::<Vec<_>>();
        let mut tracks: Vec<_> = (0..JOINTS).map(|joint| (joint, "rotation", data.floats(&turns(joint)))).collect();
        let travel = Vector3::z() * self.root_motion * self.units * f32::from(clip == 1);
        tracks.push((
            0,
            "translation",
            data.floats(
                &shares.iter().map(|[share]| (self.place(0) + travel * *share).into()).collect::<Vec<[f32; 3]>>(),
            ),
        ));
        json!({
            "name": self.clips[clip],
            "samplers": tracks.iter().map(|track| json!({"input": input, "output": track.2})).collect::<Value>(),
            "channels": tracks.iter().enumerate().map(|(index, track)| json!({"sampler": index, "target": {"node": track.0, "path": track.1}})).collect::<Value>(),
        })
    }

    /// The document, and its buffer. The meshes have no material and are out of node order, which Fyrox cannot take.
    pub fn build(&self) -> (Value, Vec<u8>) {
        let mut data = Data::default();
        let mut nodes: Vec<Value> = (0..JOINTS)
            .map(|joint| {
                let offset =
                    self.place(joint) - if joint == 0 { Vector3::zeros() } else { self.place(self.parent(joint)) };
                let children: Vec<_> = (1..JOINTS).filter(|child| self.parent(*child) == joint).collect();
                json!({"name": self.name(joint), "translation": <[f32; 3]>::from(offset), "children": children})
            })
            .collect();
        let [pitch, yaw] = self.turn.map(f32::to_radians);
        nodes.push(json!({"name": "Armature", "children": [0], "rotation": <[f32; 4]>::from(UnitQuaternion::from_euler_angles(pitch, yaw, 0.0).coords)}));
        let mut meshes = Vec::new();
        for joint in (0..JOINTS).rev() {
            let origin = if self.is_skinned { self.place(joint) } else { Vector3::zeros() };
            let points: Vec<[f32; 3]> = self.flesh(joint).iter().map(|point| (point + origin).into()).collect();
            let mut attributes = json!({"POSITION": data.floats(&points)});
            if self.is_skinned {
                attributes["WEIGHTS_0"] = json!(data.floats(&[[1.0, 0.0, 0.0, 0.0]; 36]));
                attributes["JOINTS_0"] = json!(data.add(
                    [joint as u8, 0, 0, 0].repeat(36),
                    json!({"componentType": 5121, "type": "VEC4", "count": 36})
                ));
                nodes.push(json!({"name": "Part", "mesh": meshes.len(), "skin": 0}));
            } else {
                nodes[joint]["mesh"] = json!(meshes.len());
            }
            meshes.push(json!({"primitives": [{"attributes": attributes}]}));
        }
        let inverse = |joint| Matrix4::new_translation(&-self.place(joint)).as_slice().try_into().unwrap();
        let inverses = data.floats::<16>(&(0..JOINTS).map(inverse).collect::<Vec<_>>());
        let animations: Value =
            (0..3).filter(|clip| !self.clips[*clip].is_empty()).map(|clip| self.animation(&mut data, clip)).collect();
        let document = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": (JOINTS..nodes.len()).collect::<Vec<_>>()}],
            "nodes": nodes,
            "meshes": meshes,
            "skins": [{"joints": (0..JOINTS).collect::<Vec<_>>(), "inverseBindMatrices": inverses}],
            "animations": animations,
            "accessors": data.accessors,
            "bufferViews": data.views,
            "buffers": [{"uri": "puppet.bin", "byteLength": data.bytes.len()}],
        });
        (document, data.bytes)
    }

    /// Writes puppet.gltf, after `change` has had its way with it.
    pub fn write(&self, change: impl FnOnce(&mut Value)) {
        let (mut document, bytes) = self.build();
        change(&mut document);
        std::fs::write("puppet.gltf", document.to_string()).unwrap();
        std::fs::write("puppet.bin", bytes).unwrap();
    }
}
