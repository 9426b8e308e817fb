//! Nodes that code made in play. No file has them, so a save keeps them whole.

use super::record::Built;
use crate::{
    prelude::*,
    state::LARGEST,
    support::nodes::discard,
    tick::{pack, Packed, Unpacker},
};
use fyrox::{
    asset::untyped::UntypedResource,
    core::pool::PayloadContainer,
    scene::{collider::Collider, mesh::Mesh, node::container::NodeContainer, pivot::Pivot, rigidbody::RigidBody},
};

/// The engine's visitor takes quadratic time over a long list, and over the resources that are embedded in it.
/// So a list has at most this many nodes, and so has a batch.
const BATCH: usize = 64;

/// A copy with no parent, children or scripts. The engine makes one only on the way to another graph.
fn loose_copy(graph: &Graph, node: Handle<Node>, bin: &mut Graph) -> Node {
    let mut copy = Node::new(Pivot::default());
    let swap = &mut |_, made: &mut Node| std::mem::swap(made, &mut copy);
    let (filler, _) = graph.copy_node(node, bin, false, &mut |_, _| false, swap, &mut |_, _, _| {});
    bin.remove_node(filler);
    // Its scripts are destroyed in the bin, where that does nothing.
    let handle = bin.add_node(copy);
    bin[handle].remove_all_scripts();
    let (ticket, copy) = bin.take_reserve(handle);
    bin.forget_ticket(ticket, copy)
}

/// Whether it has a surface or a material that is in no file and that others have too. Those must stay one.
fn shares_resources(node: &Node) -> bool {
    let is_shared = |resource: &UntypedResource| resource.is_embedded() && resource.use_count() > 1;
    let mut surfaces = node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces);
    surfaces.any(|surface| is_shared(surface.data_ref().as_ref()) || is_shared(surface.material().as_ref()))
}

pub(super) fn pack_nodes(nodes: Vec<NodeContainer>) -> Result<Packed, VisitError> {
    let (mut nodes, mut lists) = (nodes.into_iter().peekable(), Vec::<Vec<_>>::new());
    while nodes.peek().is_some() {
        lists.push(nodes.by_ref().take(BATCH).collect());
    }
    let packed = pack(|visitor| lists.visit("Nodes", visitor));
    discard(lists.iter_mut().flatten().filter_map(NodeContainer::take).filter(|node| node.has_scripts_assigned()));
    packed
}

pub(super) fn write(graph: &Graph, nodes: &[Handle<Node>]) -> Result<Vec<Built>, VisitError> {
    let (sharing, alone): (Vec<_>, Vec<_>) = nodes.iter().partition(|node| shares_resources(&graph[**node]));
    let batch = |handles: &[Handle<Node>]| {
        let mut bin = Graph::new();
        let copies = handles.iter().map(|node| NodeContainer::new(loose_copy(graph, *node, &mut bin))).collect();
        Ok(Built { handles: handles.to_vec(), nodes: pack_nodes(copies)? })
    };
    alone.chunks(BATCH).chain([&sharing[..]]).filter(|handles| !handles.is_empty()).map(batch).collect()
}

pub(super) fn read(built: &Built, unpacker: &Unpacker) -> Result<Vec<(Handle<Node>, Node)>, VisitError> {
    let mut lists = Vec::<Vec<NodeContainer>>::new();
    unpacker.unpack(&built.nodes.0, |visitor| lists.visit("Nodes", visitor))?;
    let nodes = built.handles.iter().zip(lists.iter_mut().flatten());
    Ok(nodes.filter_map(|(handle, node)| Some((*handle, node.take().filter(is_bearable)?))).collect())
}

/// Rapier panics at a body or a collider whose bounds are not finite.
fn is_bearable(node: &Node) -> bool {
    let mut is_bearable = true;
    let mut look = |value: &dyn Reflect| {
        value.as_any(&mut |value| {
            let number = value.downcast_ref::<f32>().copied();
            let size =
                number.or(value.downcast_ref().map(Vec3::norm)).or(value.downcast_ref().map(|it: &Quat| it.norm()));
            is_bearable &= size.is_none_or(|size| size.abs() <= LARGEST);
        })
    };
    let shape = node.cast::<Collider>().map(|collider| collider.shape() as &dyn Reflect);
    shape.into_iter().chain([node.local_transform() as _]).for_each(|part| part.apply_recursively(&mut look, &[]));
    let motion =
        |body: &RigidBody| body.lin_vel().norm() + body.ang_vel().norm() + body.mass() + body.gravity_scale().abs();
    is_bearable && node.cast().map(motion).is_none_or(|size| size.abs() <= LARGEST)
}
