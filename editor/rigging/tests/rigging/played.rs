//! Plays a GLB with the library that the engine reads it with.

use glam::{Mat4, Quat, Vec3};
use gltf::{animation::util::ReadOutputs, Gltf};
use std::collections::BTreeMap;

pub struct Played(pub Gltf);

/// Each node's place in the world.
pub struct Frame(pub BTreeMap<String, Mat4>);

impl Frame {
    pub fn place(&self, bone: &str) -> Vec3 {
        self.0[bone].w_axis.truncate()
    }

    pub fn way(&self, from: &str, to: &str) -> Vec3 {
        (self.place(to) - self.place(from)).normalize()
    }
}

impl Played {
    pub fn new(glb: &[u8]) -> Self {
        Self(Gltf::from_slice(glb).unwrap())
    }

    pub fn clips(&self) -> Vec<&str> {
        self.0.animations().filter_map(|clip| clip.name()).collect()
    }

    pub fn seconds(&self, clip: &str) -> f32 {
        let clip = self.0.animations().find(|it| it.name() == Some(clip)).unwrap();
        let times = clip.channels().flat_map(|it| it.reader(|_| self.0.blob.as_deref()).read_inputs().unwrap());
        times.fold(0.0, f32::max)
    }

    /// The length of a leg.
    pub fn leg(&self) -> f32 {
        let idle = self.frame("idle", 0.0);
        let [hip, knee, ankle] = ["LeftUpperLeg", "LeftLowerLeg", "LeftFoot"].map(|bone| idle.place(bone));
        hip.distance(knee) + knee.distance(ankle)
    }

    pub fn frame(&self, clip: &str, share: f32) -> Frame {
        let mut locals: Vec<_> = self.0.nodes().map(|node| node.transform().decomposed()).collect();
        let clip = self.0.animations().find(|it| it.name() == Some(clip)).unwrap();
        for channel in clip.channels() {
            let reader = channel.reader(|_| self.0.blob.as_deref());
            let times: Vec<f32> = reader.read_inputs().unwrap().collect();
            let time = times[0] + (times[times.len() - 1] - times[0]) * share;
            let next = times.partition_point(|&key| key <= time).min(times.len() - 1);
            let last = next.saturating_sub(1);
            let between = (time - times[last]) / (times[next] - times[last]).max(1e-6);
            let local = &mut locals[channel.target().node().index()];
            match reader.read_outputs().unwrap() {
                ReadOutputs::Translations(keys) => {
                    let keys: Vec<Vec3> = keys.map(Vec3::from).collect();
                    local.0 = keys[last].lerp(keys[next], between).into();
                }
                ReadOutputs::Rotations(keys) => {
                    let keys: Vec<Quat> = keys.into_f32().map(|key| Quat::from_array(key).normalize()).collect();
                    local.1 = keys[last].slerp(keys[next], between).into();
                }
                _ => {}
            }
        }
        let is_root = |node: &gltf::Node| self.0.nodes().all(|it| it.children().all(|it| it.index() != node.index()));
        let mut queue: Vec<_> = self.0.nodes().filter(is_root).map(|node| (node, Mat4::IDENTITY)).collect();
        let mut world = BTreeMap::new();
        while let Some((node, above)) = queue.pop() {
            let (place, turn, scale) = locals[node.index()];
            let matrix =
                above * Mat4::from_scale_rotation_translation(scale.into(), Quat::from_array(turn), place.into());
            world.insert(node.name().unwrap().to_owned(), matrix);
            queue.extend(node.children().map(|child| (child, matrix)));
        }
        Frame(world)
    }

    /// The vertices that mostly follow the bones that `is_wanted` picks, each with its bone and in that one's space.
    pub fn flesh(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<(String, Vec3)> {
        let skin = self.0.skins().next().unwrap();
        let inverses = skin.reader(|_| self.0.blob.as_deref()).read_inverse_bind_matrices().unwrap();
        let joints: Vec<_> = skin.joints().map(|joint| joint.name().unwrap()).zip(inverses).collect();
        let mut flesh = Vec::new();
        for primitive in self.0.meshes().flat_map(|mesh| mesh.primitives()) {
            let reader = primitive.reader(|_| self.0.blob.as_deref());
            for (point, bones) in reader.read_positions().unwrap().zip(reader.read_joints(0).unwrap().into_u16()) {
                let (name, inverse) = joints[bones[0] as usize];
                if is_wanted(name) {
                    flesh.push((name.to_owned(), Mat4::from_cols_array_2d(&inverse).transform_point3(point.into())));
                }
            }
        }
        flesh
    }
}

pub fn lowest(flesh: &[(String, Vec3)], frame: &Frame) -> f32 {
    flesh.iter().map(|(bone, point)| frame.0[bone].transform_point3(*point).y).fold(f32::INFINITY, f32::min)
}
