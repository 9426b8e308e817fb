//! Humanoids made of boxes, in the manners that real files differ in.

use crate::document::Document;
use glam::{Mat4, Quat, Vec3};
use rand::{Rng, SeedableRng};
use serde_json::{json, Value};

const KEYS: usize = 31;

/// A bone's turn from the T-pose, by its name and the share of the clip that has passed.
pub type Motion = fn(&str, f32) -> Quat;

#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub spine_bones: usize,
    /// In metres.
    pub thigh: f32,
    pub shin: f32,
    pub arm: f32,
    /// Half the trunk's width.
    pub girth: f32,
    /// How many times its usual size the head is.
    pub head: f32,
    /// Degrees that the arms rest below a T-pose.
    pub droop: f32,
    /// File units in a metre.
    pub units: f32,
    pub is_z_up: bool,
    /// Seeds a random rotation for each bone's axes. Zero leaves them the world's.
    pub roll: u64,
    pub has_fingers: bool,
    /// Whether it has elbows, knees, hands and feet.
    pub is_jointed: bool,
    /// Each side of a box is a grid of this many squares each way. Zero leaves the mesh out.
    pub detail: usize,
}

pub const AVERAGE: Figure = Figure {
    spine_bones: 3,
    thigh: 0.43,
    shin: 0.42,
    arm: 0.56,
    girth: 0.14,
    head: 1.0,
    droop: 0.0,
    units: 1.0,
    is_z_up: false,
    roll: 0,
    has_fingers: false,
    is_jointed: true,
    detail: 1,
};

struct Bone {
    name: String,
    parent: Option<usize>,
    offset: Vec3,
    /// Opposite corners of its flesh.
    flesh: [Vec3; 2],
}

impl Figure {
    fn bones(&self) -> Vec<Bone> {
        let mut bones: Vec<Bone> = Vec::new();
        let mut add = |name: &str, parent: &str, offset: Vec3, end: Vec3, width: Vec3| {
            let parent = bones.iter().position(|bone| bone.name == parent);
            let flesh = [end.min(Vec3::ZERO) - width, end.max(Vec3::ZERO) + width];
            bones.push(Bone { name: name.into(), parent, offset, flesh });
        };
        let (up, trunk) = (Vec3::Y * 0.4 / self.spine_bones as f32, Vec3::new(self.girth, 0.0, 0.7 * self.girth));
        add("Hips", "", Vec3::Y * (self.thigh + self.shin + 0.13), Vec3::Y * 0.1, trunk);
        let mut chest = "Hips".to_owned();
        for at in 0..self.spine_bones {
            add(&format!("Spine{at}"), &chest, if at == 0 { Vec3::Y * 0.1 } else { up }, up, trunk);
            chest = format!("Spine{at}");
        }
        add("Neck", &chest, up, Vec3::Y * 0.08, Vec3::splat(0.03));
        add("Head", "Neck", Vec3::Y * 0.08, Vec3::Y * 0.2 * self.head, Vec3::new(0.08, 0.0, 0.09) * self.head);
        for (side, out) in [("Left", Vec3::X), ("Right", Vec3::NEG_X)] {
            let mut add = |name: &str, parent: &str, offset, end, width: Vec3| {
                let parent =
                    if parent == chest || parent == "Hips" { parent.into() } else { format!("{side}{parent}") };
                add(&format!("{side}{name}"), &parent, offset, end, width);
            };
            let (half, thick) = (out * self.arm / 2.0, Vec3::splat(0.04));
            let (shoulder, hip) = (out * (self.girth + 0.02), out * 0.65 * self.girth - Vec3::Y * 0.05);
            add("Shoulder", &chest, up + out * 0.03 - Vec3::Y * 0.05, shoulder, Vec3::splat(0.02));
            if !self.is_jointed {
                add("UpperArm", "Shoulder", shoulder, half * 2.0, thick);
                add("UpperLeg", "Hips", hip, Vec3::NEG_Y * (self.thigh + self.shin + 0.04), thick);
                continue;
            }
            add("UpperArm", "Shoulder", shoulder, half, thick);
            add("LowerArm", "UpperArm", half, half, thick);
            add("Hand", "LowerArm", half, out * 0.09, Vec3::new(0.0, 0.015, 0.04));
            let fingers =
                [("Thumb", 0.03, 0.045), ("Index", 0.09, 0.025), ("Middle", 0.09, 0.0), ("Ring", 0.09, -0.025)];
            for (finger, along, across) in fingers.into_iter().filter(|_| self.has_fingers) {
                let (joint, thin) = (out * 0.03, Vec3::splat(0.008));
                add(&format!("{finger}1"), "Hand", out * along + Vec3::Z * across, joint, thin);
                add(&format!("{finger}2"), &format!("{finger}1"), joint, joint, thin);
                add(&format!("{finger}3"), &format!("{finger}2"), joint, joint, thin);
            }
            add("UpperLeg", "Hips", hip, Vec3::NEG_Y * self.thigh, thick);
            add("LowerLeg", "UpperLeg", Vec3::NEG_Y * self.thigh, Vec3::NEG_Y * self.shin, thick);
            add("Foot", "LowerLeg", Vec3::NEG_Y * self.shin, Vec3::new(0.0, -0.04, 0.12), thick);
            add("Toes", "Foot", Vec3::new(0.0, -0.06, 0.14), Vec3::Z * 0.04, Vec3::splat(0.02));
        }
        bones
    }

    fn resting(&self, bone: &str) -> Quat {
        let outward = [("LeftUpperArm", -1.0), ("RightUpperArm", 1.0)].into_iter().find(|(arm, _)| *arm == bone);
        outward.map_or(Quat::IDENTITY, |(_, sign)| Quat::from_rotation_z(sign * self.droop.to_radians()))
    }

    /// Each bone's name and place, in metres with Y up.
    pub fn posed(&self, turn: impl Fn(&str) -> Quat) -> Vec<(String, Mat4)> {
        let mut world: Vec<(String, Mat4)> = Vec::new();
        for bone in self.bones() {
            let above = bone.parent.map_or(Mat4::IDENTITY, |parent| world[parent].1);
            world.push((bone.name.clone(), above * Mat4::from_rotation_translation(turn(&bone.name), bone.offset)));
        }
        world
    }

    fn triangles(&self, [low, high]: [Vec3; 2]) -> Vec<Vec3> {
        let mut corners = Vec::new();
        for (axis, side) in (0..3).flat_map(|axis| [(axis, 0.0), (axis, 1.0)]) {
            let [across, up] = [1, 2].map(|next| Vec3::AXES[(axis + next) % 3] / self.detail as f32);
            let [across, up] = if side == 0.0 { [up, across] } else { [across, up] };
            for square in 0..self.detail * self.detail {
                let start = Vec3::AXES[axis] * side
                    + across * (square / self.detail) as f32
                    + up * (square % self.detail) as f32;
                let square = [Vec3::ZERO, across, across + up, Vec3::ZERO, across + up, up];
                corners.extend(square.map(|corner| low + (high - low) * (start + corner)));
            }
        }
        corners
    }

    /// The bones are the first nodes, in order.
    pub fn document(&self, clips: &[(&str, Motion)]) -> Document {
        let (bones, rest) = (self.bones(), self.posed(|bone| self.resting(bone)));
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(self.roll);
        let mut roll = || Quat::from_array([(); 4].map(|()| random.gen_range(-1.0..1.0))).normalize();
        let rolls: Vec<Quat> = bones.iter().map(|_| if self.roll == 0 { Quat::IDENTITY } else { roll() }).collect();
        let tilt = if self.is_z_up { Quat::from_rotation_x(90_f32.to_radians()) } else { Quat::IDENTITY };
        let from_parent = |bone: &Bone| bone.parent.map_or(tilt, |parent| rolls[parent].inverse());
        let local = |at: usize, turn: Quat| (from_parent(&bones[at]) * turn * rolls[at]).to_array();

        let json = json!({"asset": {"version": "2.0"}, "buffers": [{"byteLength": 0}]});
        let mut document = Document { json, bytes: Vec::new() };
        for (at, bone) in bones.iter().enumerate() {
            let children: Vec<_> = (0..bones.len()).filter(|&child| bones[child].parent == Some(at)).collect();
            let (place, turn) = (from_parent(bone) * bone.offset * self.units, local(at, self.resting(&bone.name)));
            let node =
                json!({"name": bone.name, "children": children, "translation": place.to_array(), "rotation": turn});
            document.push("nodes", node);
        }
        for (name, motion) in clips {
            let shares = || (0..KEYS).map(|key| key as f32 / (KEYS - 1) as f32);
            let input = document.floats(shares().map(|share| [share]));
            let mut sampler = |at: usize| {
                let output = document.floats(shares().map(|share| local(at, motion(&bones[at].name, share))));
                json!({"input": input, "output": output})
            };
            let samplers: Value = (0..bones.len()).map(&mut sampler).collect();
            let channel = |at| json!({"sampler": at, "target": {"node": at, "path": "rotation"}});
            let channels: Value = (0..bones.len()).map(channel).collect();
            document.push("animations", json!({"name": name, "samplers": samplers, "channels": channels}));
        }
        if self.detail == 0 {
            return document;
        }

        let in_file = |at: usize, point: Vec3| tilt * rest[at].1.transform_point3(point) * self.units;
        let flesh = |(at, bone): (usize, &Bone)| self.triangles(bone.flesh).into_iter().map(move |point| (at, point));
        let vertices: Vec<(usize, Vec3)> = bones.iter().enumerate().flat_map(flesh).collect();
        let joints: Vec<u8> = vertices.iter().flat_map(|&(at, _)| [at as u8, 0, 0, 0]).collect();
        let attributes = json!({
            "POSITION": document.floats(vertices.iter().map(|&(at, point)| in_file(at, point).to_array())),
            "JOINTS_0": document.accessor(&joints, 5121, "VEC4", vertices.len()),
            "WEIGHTS_0": document.floats(vertices.iter().map(|_| [1.0, 0.0, 0.0, 0.0])),
        });
        let bound = |at: usize| {
            Mat4::from_rotation_translation(tilt * Quat::from_mat4(&rest[at].1) * rolls[at], in_file(at, Vec3::ZERO))
        };
        let inverses = document.floats((0..bones.len()).map(|at| bound(at).inverse().to_cols_array()));
        document.push("skins", json!({"joints": Vec::from_iter(0..bones.len()), "inverseBindMatrices": inverses}));
        document.push("meshes", json!({"primitives": [{"attributes": attributes}]}));
        document.push("nodes", json!({"name": "Body", "mesh": 0, "skin": 0}));
        document
    }
}

/// Every joint swings out of step with the others, with the feet well off the ground.
pub fn flail(bone: &str, share: f32) -> Quat {
    let side = if bone.starts_with("Left") { 1.0 } else { -1.0 };
    let swing = (share * std::f32::consts::TAU + side).sin();
    match bone.trim_start_matches("Left").trim_start_matches("Right") {
        "UpperArm" => Quat::from_rotation_x(0.8 * swing) * Quat::from_rotation_z(side * (0.4 * swing - 0.5)),
        "LowerArm" => Quat::from_rotation_y(-side * (0.9 + 0.7 * swing)),
        "Hand" => Quat::from_rotation_x(0.7 * swing),
        "Index1" | "Index2" => Quat::from_rotation_z(-side * (0.6 + 0.5 * swing)),
        "UpperLeg" => Quat::from_rotation_x(0.3 * swing - 1.1) * Quat::from_rotation_z(0.2 * side),
        "LowerLeg" => Quat::from_rotation_x(1.6 + 0.3 * swing),
        "Spine0" | "Head" => Quat::from_rotation_y(0.3 * swing),
        _ => Quat::IDENTITY,
    }
}
