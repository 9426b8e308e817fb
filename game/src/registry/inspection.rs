use super::reading::Reading;
use fyrox::{
    asset::Resource,
    graph::SceneGraph,
    gui::UserInterface,
    resource::model::ModelResource,
    scene::{
        collider::Collider,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// What a check rule is given: one script of a scene that is not playing, and a place for what is wrong with it.
pub struct Inspection<'a> {
    pub script: Reading<'a>,
    /// Each field, with its cure.
    pub(crate) found: Vec<(String, String)>,
}

impl Inspection<'_> {
    /// Reports a field with its cure, unless something holds. An empty `field` is the script as a whole.
    pub fn require(&mut self, holds: bool, field: &str, cure: impl Into<String>) {
        if !holds {
            self.found.push((format!("{}.{field}", self.script.kind).trim_end_matches('.').to_owned(), cure.into()));
        }
    }

    /// Whether the script is on a rigid body of this type.
    pub fn is_on_body(&self, kind: RigidBodyType) -> bool {
        self.script.graph[self.script.node].cast::<RigidBody>().is_some_and(|body| body.body_type() == kind)
    }

    /// Whether there is a sensor, or else a solid collider, at or under its node.
    pub fn has_collider(&self, is_sensor: bool) -> bool {
        let mut nodes = self.script.graph.traverse_iter(self.script.node);
        nodes.any(|(_, node)| node.cast::<Collider>().is_some_and(|collider| collider.is_sensor() == is_sensor))
    }

    pub fn require_kinematic_body(&mut self) {
        let holds = self.is_on_body(RigidBodyType::KinematicPositionBased);
        self.require(holds, "", "put it on a rigid body of type Kinematic Position Based");
    }

    pub fn require_sensor(&mut self) {
        let cure = "nothing sets it off; add a collider with Is Sensor on, on a rigid body, at or under this node";
        self.require(self.has_collider(true), "", cure);
    }

    /// A sensor, or a `Usable` beside it.
    pub fn require_trigger(&mut self) {
        if self.script.sibling("Usable").is_none() {
            self.require_sensor();
        }
    }

    pub fn require_prefab(&mut self, field: &str) {
        self.require(self.script.get::<Option<ModelResource>>(field).is_some(), field, "it is empty; assign a prefab");
    }

    /// A `.ui` file in the field named `layout`.
    pub fn require_layout(&mut self) {
        let layout = self.script.get::<Option<Resource<UserInterface>>>("layout");
        self.require(layout.is_some(), "layout", "there is nothing to show; assign a .ui file from data/ui");
    }
}
