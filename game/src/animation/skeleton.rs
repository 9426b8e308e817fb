//! The bones' local poses: faded across cuts, and remembered so that frames can lie between ticks.

use crate::{
    nodes::{blend, handle_of, number_of},
    prelude::*,
    smoothing::ease,
    tick::Packed,
};
use fyrox::core::algebra::Quaternion;
use fyrox::scene::animation::{
    absm::LayerMask,
    prelude::{TrackValue, ValueBinding},
    AnimationContainer, AnimationPose,
};

#[derive(Clone, Copy, Default)]
struct Local {
    position: Vec3,
    rotation: Quat,
}

impl Local {
    fn of(node: &Node) -> Self {
        Self { position: **node.local_transform().position(), rotation: **node.local_transform().rotation() }
    }

    fn numbers(self) -> impl Iterator<Item = f32> {
        <[f32; 3]>::from(self.position).into_iter().chain(<[f32; 4]>::from(self.rotation.coords))
    }

    fn from_numbers(numbers: &[f32]) -> Self {
        let rotation = Quat::new_unchecked(Quaternion::from([numbers[3], numbers[4], numbers[5], numbers[6]]));
        Self { position: Vec3::from_column_slice(&numbers[..3]), rotation }
    }

    fn toward(self, to: Self, t: f32) -> Self {
        Self { position: self.position.lerp(&to.position, t), rotation: blend(self.rotation, to.rotation, t) }
    }

    fn write(self, graph: &mut Graph, bone: Handle<Node>) {
        if let Ok(node) = graph.try_get_node_mut(bone) {
            node.local_transform_mut().set_position(self.position).set_rotation(self.rotation);
        }
    }
}

struct Bone {
    node: Handle<Node>,
    /// Stands in for a channel that no clip drives, so that adjustments do not pile up on it.
    rest: Local,
    /// The clips' pose with any fade, before feet and aim are adjusted.
    played: Local,
    is_cut: bool,
    /// What a cut left between the old pose and the new, and how far it has faded.
    gap: Local,
    faded: f32,
    drawn: [Local; 2],
}

/// The numbers that a save has for each bone: `drawn`, `rest`, `played`, `gap` and `faded`.
const SAVED_NUMBERS: usize = 4 * 7 + 1;

#[derive(Default)]
pub(super) struct Skeleton(Vec<Bone>);

impl Skeleton {
    /// Every node that a clip drives, and the ones that the animator adjusts.
    pub fn new(graph: &Graph, clips: &AnimationContainer, adjusted: impl Iterator<Item = Handle<Node>>) -> Self {
        let driven = clips.iter().flat_map(|clip| clip.track_bindings().values().map(|binding| binding.target()));
        let mut nodes: Vec<_> = driven.chain(adjusted).collect();
        nodes.sort_unstable();
        nodes.dedup();
        let bone = |node| {
            let rest = Local::of(graph.try_get_node(node).ok()?);
            Some(Bone { node, rest, played: rest, is_cut: false, gap: Local::default(), faded: 1.0, drawn: [rest; 2] })
        };
        Self(nodes.into_iter().filter_map(bone).collect())
    }

    pub fn bones(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.0.iter().map(|bone| bone.node)
    }

    pub fn save(&self) -> (Packed<u64>, Packed<f32>) {
        let numbers = |it: &Bone| {
            [it.drawn[1], it.rest, it.played, it.gap].into_iter().flat_map(Local::numbers).chain([it.faded])
        };
        (Packed(self.bones().map(number_of).collect()), Packed(self.0.iter().flat_map(numbers).collect()))
    }

    pub fn load(&mut self, bones: &[u64], numbers: &[f32]) {
        for (node, numbers) in bones.iter().zip(numbers.chunks_exact(SAVED_NUMBERS)) {
            let [drawn, rest, played, gap] = [0, 7, 14, 21].map(|at| Local::from_numbers(&numbers[at..]));
            if let Some(bone) = self.0.iter_mut().find(|bone| bone.node == handle_of(*node)) {
                *bone = Bone { rest, played, gap, faded: numbers[28], drawn: [drawn; 2], ..*bone };
            }
        }
    }

    /// Poses saved bones as they were last drawn.
    pub fn show_saved(graph: &mut Graph, bones: &[u64], numbers: &[f32]) {
        bones
            .iter()
            .zip(numbers.chunks_exact(SAVED_NUMBERS))
            .for_each(|(node, it)| Local::from_numbers(it).write(graph, handle_of(*node)));
    }

    /// The next pose will not follow from the last for the bones that this mask lets through.
    pub fn note_cut(&mut self, mask: &LayerMask) {
        for bone in &mut self.0 {
            bone.is_cut |= mask.should_animate(bone.node);
        }
    }

    /// `fade` is the share of a cut's fade that this tick covers.
    pub fn apply(&mut self, graph: &mut Graph, pose: &AnimationPose, fade: f32) {
        for bone in &mut self.0 {
            let mut local = bone.rest;
            for channel in pose.poses().get(&bone.node).iter().flat_map(|pose| &pose.values.values) {
                match (&channel.binding, &channel.value) {
                    (ValueBinding::Position, TrackValue::Vector3(position)) => local.position = *position,
                    (ValueBinding::Rotation, TrackValue::UnitQuaternion(rotation)) => local.rotation = *rotation,
                    (ValueBinding::Scale, TrackValue::Vector3(scale)) => {
                        graph
                            .try_get_node_mut(bone.node)
                            .into_iter()
                            .for_each(|node| _ = node.local_transform_mut().set_scale(*scale));
                    }
                    (ValueBinding::Property { name, value_type }, _) => {
                        graph
                            .try_get_node_mut(bone.node)
                            .into_iter()
                            .for_each(|node| channel.apply_to_object(node, name, *value_type));
                    }
                    _ => {}
                }
            }
            if std::mem::take(&mut bone.is_cut) {
                bone.gap = Local {
                    position: bone.played.position - local.position,
                    rotation: bone.played.rotation * local.rotation.inverse(),
                };
                bone.faded = 0.0;
            }
            if bone.faded < 1.0 {
                bone.faded += fade;
                let left = bone.gap.toward(Local::default(), ease(bone.faded));
                local = Local { position: local.position + left.position, rotation: left.rotation * local.rotation };
            }
            bone.played = local;
            local.write(graph, bone.node);
        }
    }

    /// Remembers the finished pose of this tick.
    pub fn keep(&mut self, graph: &Graph) {
        for bone in &mut self.0 {
            bone.drawn = [bone.drawn[1], graph.try_get_node(bone.node).map_or(bone.rest, Local::of)];
        }
    }

    pub fn draw(&self, graph: &mut Graph, blend: f32) {
        for bone in &self.0 {
            bone.drawn[0].toward(bone.drawn[1], blend).write(graph, bone.node);
        }
    }
}
