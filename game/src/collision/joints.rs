//! The scene's joints, as a rigid body does not know its own.

use crate::prelude::*;
use fyrox::scene::joint::Joint;

#[derive(Default)]
pub(crate) struct Joints(Vec<Handle<Node>>);

impl Joints {
    pub(super) fn meet(&mut self, graph: &Graph, node: Handle<Node>) {
        if graph.try_get_of_type::<Joint>(node).is_ok() {
            self.0.retain(|joint| graph.is_valid_handle(*joint));
            self.0.push(node);
        }
    }

    /// The bodies that are tied to one.
    pub fn tied_to<'a>(&'a self, graph: &'a Graph, body: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + 'a {
        let joints = self.0.iter().filter_map(|joint| graph.try_get_of_type::<Joint>(*joint).ok());
        let ends = joints.map(|joint| [joint.body1().to_base(), joint.body2().to_base()]);
        ends.filter_map(move |[a, b]| (a == body).then_some(b).or((b == body).then_some(a)))
    }
}
