//! The bones' local poses: faded across cuts, and remembered so that frames can lie between ticks.

use super::armature;
use crate::{prelude::*, support::nodes::blend, support::smoothing::ease};
use fyrox::scene::animation::{
    absm::LayerMask,
    prelude::{TrackValue, ValueBinding},
    AnimationContainer, AnimationPose,
};

#[derive(Clone, Copy, Default, PartialEq)]
struct Local {
    position: Vec3,
    rotation: Quat,
}

impl Local {
    fn of(node: &Node) -> Self {
        Self { position: **node.local_transform().position(), rotation: **node.local_transform().rotation() }
    }

    fn toward(self, to: Self, t: f32) -> Self {
        Self { position: self.position.lerp(&to.position, t), rotation: blend(self.rotation, to.rotation, t) }
    }

    fn write(self, graph: &mut Graph, bone: Handle<Node>) {
        // Each write costs the engine a message, and many bones are still.
        if let Some(node) = graph.try_get_node_mut(bone).ok().filter(|node| Self::of(node) != self) {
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
    /// What was drawn as a blow stopped it.
    frozen: Local,
}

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
            Some(Bone {
                node,
                rest,
                played: rest,
                is_cut: false,
                gap: Local::default(),
                faded: 1.0,
                drawn: [rest; 2],
                frozen: rest,
            })
        };
        Self(nodes.into_iter().filter_map(bone).collect())
    }

    pub fn bones(&self) -> impl Iterator<Item = Handle<Node>> + '_ {
        self.0.iter().map(|bone| bone.node)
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
                        if let Ok(node) = graph.try_get_node_mut(bone.node) {
                            node.local_transform_mut().set_scale(*scale);
                        }
                    }
                    (ValueBinding::Property { name, value_type }, _) => {
                        if let Ok(node) = graph.try_get_node_mut(bone.node) {
                            channel.apply_to_object(node, name, *value_type);
                        }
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

    /// Takes a pose for each of `bones` in turn, in place of `apply`.
    pub fn set(&mut self, graph: &mut Graph, locals: impl Iterator<Item = armature::Local>) {
        for (bone, armature::Local { position, rotation, scale }) in self.0.iter_mut().zip(locals) {
            bone.played = Local { position, rotation };
            bone.played.write(graph, bone.node);
            if let Some(node) =
                graph.try_get_node_mut(bone.node).ok().filter(|it| **it.local_transform().scale() != scale)
            {
                node.local_transform_mut().set_scale(scale);
            }
        }
    }

    /// Remembers the finished pose of this tick.
    pub fn keep(&mut self, graph: &Graph) {
        for bone in &mut self.0 {
            bone.drawn = [bone.drawn[1], graph.try_get_node(bone.node).map_or(bone.rest, Local::of)];
        }
    }

    /// Notes the pose that `hold_back` holds.
    pub fn freeze(&mut self) {
        for bone in &mut self.0 {
            bone.frozen = bone.drawn[1];
        }
    }

    /// Takes this tick's finished pose a share of the way back to the frozen one.
    pub fn hold_back(&mut self, graph: &mut Graph, share: f32) {
        for bone in &mut self.0 {
            bone.drawn[1] = bone.drawn[1].toward(bone.frozen, share);
            bone.drawn[1].write(graph, bone.node);
        }
    }

    pub fn draw(&self, graph: &mut Graph, blend: f32) {
        for bone in &self.0 {
            bone.drawn[0].toward(bone.drawn[1], blend).write(graph, bone.node);
        }
    }
}
