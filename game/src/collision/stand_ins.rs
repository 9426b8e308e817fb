//! Gives each static collider that the engine misplaces a stand-in where it is drawn.
//!
//! The engine takes a collider's own pose exactly, so stand-ins are children of one unturned body.
//! Loose bodies meet the stand-in, and the kit's queries report the original in its place.

use super::{
    placement::{is_misplaced, steady, Placement},
    shapes,
};
use crate::{prelude::*, support::nodes::leave_out_of_saves};
use fyrox::{
    core::algebra::Matrix4,
    fxhash::FxHashMap,
    scene::{
        base::{BaseBuilder, Property, PropertyValue},
        collider::{BitMask, Collider, ColliderBuilder, InteractionGroups},
        graph::event::GraphEvent,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
};
use std::sync::mpsc::{channel, Receiver};

/// The property of a stand-in that names its original, so that the pair outlives a hot reload.
const ORIGINAL: &str = "Surefoot.original";

/// Every static collider is looked at within this many audits.
const AUDITS_A_ROUND: usize = 8;

/// A static collider as it was when last looked at.
struct Known {
    collider: Handle<Node>,
    transform: Matrix4<f32>,
    revision: u64,
}

#[derive(Default)]
pub(super) struct StandIns {
    new_nodes: Option<Receiver<GraphEvent>>,
    known: Vec<Known>,
    next_audit: usize,
    /// Static colliders that a query has found moved.
    pub suspects: Vec<Handle<Node>>,
    body: Handle<Node>,
    /// Each original with its stand-in.
    pairs: Vec<(Known, Handle<Node>)>,
    /// From a stand-in to its original, and from that original to no node.
    meanings: FxHashMap<Handle<Node>, Handle<Node>>,
}

fn static_collider(graph: &Graph, node: Handle<Node>) -> Option<&Collider> {
    let collider = graph.try_get_of_type::<Collider>(node).ok()?;
    let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
    (body.body_type() == RigidBodyType::Static).then_some(collider)
}

/// Makes them ahead of play, for the nodes that `admit` accepts. The scene's own `StandIns` takes them over.
pub(crate) fn add_stand_ins(graph: &mut Graph, admit: impl FnMut(&Graph, Handle<Node>) -> bool) {
    StandIns::default().update(graph, false, admit);
}

impl Known {
    fn of(graph: &Graph, collider: &Collider) -> Self {
        let revision = shapes::revision(graph, collider.shape());
        Self { collider: collider.handle(), transform: collider.global_transform(), revision }
    }
}

impl StandIns {
    pub fn is_stand_in(node: &Node) -> bool {
        node.find_first_property_ref(ORIGINAL).is_some()
    }

    /// The collider that one found by the engine counts as; none for a misplaced original.
    pub fn resolve(&self, found: Handle<Node>) -> Handle<Node> {
        if self.meanings.is_empty() {
            return found;
        }
        self.meanings.get(&found).copied().unwrap_or(found)
    }

    /// `audits` asks it to look at some more static colliders. `admit` is shown every node once, and may have it left alone.
    pub fn update(&mut self, graph: &mut Graph, audits: bool, mut admit: impl FnMut(&Graph, Handle<Node>) -> bool) {
        if self.new_nodes.is_none() {
            self.begin(graph, &mut admit);
        }
        while let Some(event) = self.new_nodes.as_ref().and_then(|events| events.try_recv().ok()) {
            match event {
                GraphEvent::Added(node) if admit(graph, node) => self.meet(graph, node),
                _ => {}
            }
        }
        if audits {
            (0..=self.known.len() / AUDITS_A_ROUND).for_each(|_| self.audit(graph));
        }
        while let Some(node) = self.suspects.pop() {
            self.examine(graph, node);
        }
        let meanings = &mut self.meanings;
        self.pairs.retain_mut(|(original, stand_in)| {
            let lasts = follow(graph, original, *stand_in).is_some();
            if !lasts {
                release(graph, original.collider, *stand_in);
                meanings.retain(|node, _| ![original.collider, *stand_in].contains(node));
            }
            lasts
        });
    }

    #[cold]
    fn begin(&mut self, graph: &mut Graph, admit: &mut impl FnMut(&Graph, Handle<Node>) -> bool) {
        let (sender, receiver) = channel();
        graph.event_broadcaster.subscribe(sender);
        self.new_nodes = Some(receiver);
        for (stand_in, node) in graph.pair_iter() {
            if let Some(PropertyValue::NodeHandle(original)) =
                node.find_first_property_ref(ORIGINAL).map(|it| &it.value)
            {
                self.body = node.parent();
                self.pair(*original, stand_in);
            }
        }
        for node in graph.pair_iter().map(|(handle, _)| handle).filter(|node| admit(graph, *node)).collect::<Vec<_>>() {
            self.meet(graph, node);
        }
    }

    fn meet(&mut self, graph: &mut Graph, node: Handle<Node>) {
        if let Some(collider) = static_collider(graph, node).filter(|_| !self.meanings.contains_key(&node)) {
            self.known.push(Known::of(graph, collider));
            self.examine(graph, node);
        } else if graph.try_get_of_type::<RigidBody>(node).is_ok_and(|body| body.body_type() != RigidBodyType::Static) {
            steady(graph, node);
        }
    }

    /// Static colliders are looked at again in turn, in case a script has moved it out of every query's sight.
    fn audit(&mut self, graph: &mut Graph) {
        self.next_audit = (self.next_audit + 1) % self.known.len().max(1);
        let Some(known) = self.known.get_mut(self.next_audit) else { return };
        let Ok(collider) = graph.try_get_of_type::<Collider>(known.collider) else {
            self.known.swap_remove(self.next_audit);
            return;
        };
        if collider.global_transform() != known.transform {
            let before = std::mem::replace(known, Known::of(graph, collider));
            if before.revision != known.revision {
                // The engine bakes a mesh again only when its shape is assigned.
                graph[known.collider.to_variant::<Collider>()].shape_mut();
            }
            self.suspects.push(known.collider);
        }
    }

    fn examine(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let is_new = !self.meanings.contains_key(&node);
        let Some(original) = static_collider(graph, node).filter(|it| is_new && is_misplaced(graph, it)) else {
            return;
        };
        let link = Property { name: ORIGINAL.to_owned(), value: PropertyValue::NodeHandle(node) };
        let builder = ColliderBuilder::new(BaseBuilder::new().with_name(original.name()))
            .with_solver_groups(original.solver_groups())
            .with_friction_combine_rule(original.friction_combine_rule())
            .with_restitution_combine_rule(original.restitution_combine_rule());
        if !graph.is_valid_handle(self.body) {
            let body = RigidBodyBuilder::new(BaseBuilder::new().with_name("Stand-in colliders"));
            self.body = body.with_body_type(RigidBodyType::Static).build(graph).to_base();
            leave_out_of_saves(&mut graph[self.body]);
        }
        let stand_in: Handle<Node> = builder.build(graph).to_base();
        graph[stand_in].set_properties(vec![link]);
        graph.link_nodes(stand_in, self.body);
        graph[node.to_variant::<Collider>()].set_solver_groups(InteractionGroups::new(BitMask(0), BitMask(0)));
        self.pair(node, stand_in);
    }

    fn pair(&mut self, original: Handle<Node>, stand_in: Handle<Node>) {
        self.pairs.push((Known { collider: original, transform: Matrix4::zeros(), revision: 0 }, stand_in));
        self.meanings.extend([(original, Handle::NONE), (stand_in, original)]);
    }
}

/// Brings a stand-in up to date. None once either is gone, or the original is no longer static.
fn follow(graph: &mut Graph, known: &mut Known, stand_in: Handle<Node>) -> Option<()> {
    let (original, copy) = (static_collider(graph, known.collider)?, graph.try_get_of_type::<Collider>(stand_in).ok()?);
    let settings = |it: &Collider| (it.collision_groups(), it.is_sensor(), it.friction(), it.restitution());
    let is_baked = !shapes::sources(original.shape()).is_empty();
    let (wanted, is_enabled) = (settings(original), original.is_globally_enabled());
    let is_same = original.global_transform() == known.transform && (is_baked || original.shape() == copy.shape());
    if is_same && wanted == settings(copy) && is_enabled == copy.is_enabled() {
        return Some(());
    }
    let (placement, before) = (Placement::of(graph, original), std::mem::replace(known, Known::of(graph, original)));
    let shape = placement.shape(original);
    let copy = &mut graph[stand_in.to_variant::<Collider>()];
    if *copy.shape() != shape || before.revision != known.revision {
        copy.set_shape(shape);
    }
    copy.local_transform_mut().set_position(placement.pose.translation.vector).set_rotation(placement.pose.rotation);
    copy.set_collision_groups(wanted.0);
    copy.set_is_sensor(wanted.1);
    copy.set_friction(wanted.2);
    copy.set_restitution(wanted.3);
    copy.set_enabled(is_enabled);
    Some(())
}

fn release(graph: &mut Graph, original: Handle<Node>, stand_in: Handle<Node>) {
    let Ok(groups) = graph.try_get_of_type::<Collider>(stand_in).map(Collider::solver_groups) else { return };
    graph.remove_node(stand_in);
    if let Ok(original) = graph.try_get_mut_of_type::<Collider>(original) {
        original.set_solver_groups(groups);
    }
}
