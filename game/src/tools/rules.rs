//! What each of the kit's scripts needs round it.

use super::reading::Reading;
use crate::{level::NO_CHALLENGE, prelude::*, volumes::Volume, world::scene_path};
use fyrox::{
    asset::Resource,
    gui::UserInterface,
    resource::model::ModelResource,
    scene::{
        animation::{absm::AnimationBlendingStateMachine, AnimationPlayer},
        camera::Camera,
        collider::Collider,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

const MOVER: &[&str] = &["CharacterBody", "PlayerMovement"];
const BONES: [&str; 6] = ["hips", "spine", "chest", "left_foot", "right_foot", "off_hand"];

struct Inspection<'a> {
    script: Reading<'a>,
    found: &'a mut Vec<(String, String)>,
}

fn siblings_needed(kind: &str) -> &'static [&'static str] {
    match kind {
        "PlayerMovement" | "Footsteps" => &["CharacterBody"],
        "PlayerController" | "CameraRig" | "CharacterAnimator" | "GunController" | "MeleeController" | "Zombie" => {
            MOVER
        }
        "Navigator" => MOVER,
        "Soldier" => &["CharacterBody", "PlayerMovement", "Senses", "Navigator", "GunController"],
        "Impostor" => &["CharacterBody", "CharacterAnimator"],
        "Respawn" => &["CharacterBody", "Stats"],
        "Crosshair" => &["GunController"],
        _ => &[],
    }
}

fn machine_of<'a>(animator: &Reading<'a>) -> Option<(&'a AnimationBlendingStateMachine, &'a AnimationPlayer)> {
    let machine = animator.target("machine")?.cast::<AnimationBlendingStateMachine>()?;
    Some((machine, animator.graph.try_get(machine.animation_player()).ok()?))
}

impl Inspection<'_> {
    /// An empty `field` is the script as a whole.
    fn require(&mut self, holds: bool, field: &str, cure: impl Into<String>) {
        if !holds {
            self.found.push((format!("{}.{field}", self.script.kind).trim_end_matches('.').to_owned(), cure.into()));
        }
    }

    fn kinematic_body(&mut self) {
        let body = self.script.graph[self.script.node].cast::<RigidBody>();
        let is_kinematic = body.is_some_and(|body| body.body_type() == RigidBodyType::KinematicPositionBased);
        self.require(is_kinematic, "", "put it on a rigid body of type Kinematic Position Based");
    }

    fn body(&mut self) {
        self.kinematic_body();
        let collider = self.script.target("collider").filter(|collider| collider.parent() == self.script.node);
        self.require(
            collider.is_some_and(|node| node.is_collider()),
            "collider",
            "nothing can bump into this character; assign its child collider",
        );
    }

    fn animator(&mut self) {
        let script = self.script;
        for field in BONES.map(|bone| format!("bones.{bone}")) {
            let name: String = script.get(&field);
            let is_found = name.is_empty() || script.graph.find_by_name(script.node, &name).is_some();
            self.require(is_found, &field, format!("no bone is named {name:?}; enter its name, or none"));
        }
        let Some((machine, clips)) = machine_of(&script) else {
            return self.require(
                false,
                "machine",
                "nothing is animated; assign a state machine that has an animation player",
            );
        };
        let (layers, name) = (machine.machine().layers(), script.get::<String>("states.base_layer"));
        let cure = format!("the machine has no layer named {name:?}; enter its first layer's name");
        self.require(layers.iter().any(|layer| layer.name() == name), "states.base_layer", cure);
        for layer in layers {
            for (state, name) in layer.states().pair_iter().map(|(handle, state)| (handle, &state.name)) {
                let has_clips = layer.animations_of_state(state).all(|clip| clips.animations().try_get(clip).is_ok());
                self.require(
                    has_clips,
                    "machine",
                    format!("the state {name:?} plays a clip that the model lacks; choose another in the ABSM editor"),
                );
            }
        }
    }

    /// A weapon that nobody carries yet may be for any character.
    fn clips(&mut self, fields: &[&str]) {
        let Some((_, clips)) = self.script.above("CharacterAnimator").as_ref().and_then(machine_of) else { return };
        for field in fields {
            let name: String = self.script.get(field);
            let is_found = name.is_empty() || clips.animations().find_by_name_ref(&name).is_some();
            self.require(is_found, field, format!("this character has no clip named {name:?}; enter one that it has"));
        }
    }

    fn holds(&self, field: &str, kinds: &[&str]) -> bool {
        Reading::all(self.script.graph, self.script.get(field)).any(|script| kinds.contains(&script.kind))
    }

    fn weapon(&mut self, field: &str, kind: &str) {
        let is_armed = self.script.sibling("Loadout").is_some() || self.holds(field, &[kind]);
        self.require(
            is_armed,
            field,
            format!("there is no weapon; assign a node with a {kind} script, or add a Loadout"),
        );
    }

    fn trigger(&mut self) {
        let Reading { graph, node, kind, .. } = self.script;
        let has_sensor =
            graph.traverse_iter(node).any(|(_, node)| node.cast::<Collider>().is_some_and(Collider::is_sensor));
        let is_usable = !matches!(kind, "Checkpoint" | "KillVolume") && self.script.sibling("Usable").is_some();
        self.require(
            has_sensor || is_usable,
            "",
            "nothing sets it off; add a collider with Is Sensor on, on a rigid body, at or under this node",
        );
    }

    fn floor(&mut self) {
        let Reading { graph, node, .. } = self.script;
        let is_solid = |(_, node): (_, &Node)| node.cast::<Collider>().is_some_and(|collider| !collider.is_sensor());
        let cure = "there is no floor; add a collider with Is Sensor off, on a rigid body, at or under this node";
        self.require(graph.traverse_iter(node).any(is_solid), "", cure);
    }

    /// Returns half its size in the world.
    fn volume(&mut self) -> Vec3 {
        let Reading { graph, node, .. } = self.script;
        let half = Volume::new(self.script.get("volume.size"), Vec3::zeros()).region(graph, node).half_size;
        self.require(
            half.min() > 1e-3,
            "volume.size",
            "it is flat, so nothing is ever in it; give it a size and a scale on every axis",
        );
        half
    }

    fn ladder(&mut self) {
        let half = self.volume();
        let cure = "it lies flat, so it cannot be climbed; make its Y run up the ladder, and its X or Z the thin side";
        self.require(half.y >= half.x.min(half.z), "volume.size", cure);
    }

    fn goal(&mut self) {
        let script = self.script;
        if script.sibling("Stats").or(script.sibling("Spawner")).is_none() {
            self.trigger();
        }
        // A scene with no player is a prefab, whose Challenge is elsewhere.
        let has = |kind| script.graph.pair_iter().any(|(node, _)| Reading::find(script.graph, node, kind).is_some());
        self.require(has("Challenge") || !has("PlayerController"), "", NO_CHALLENGE);
    }

    fn scene_file(&mut self, field: &str, file: &str) {
        let exists = scene_path(file).is_file();
        self.require(exists, field, format!("there is no file {file:?}; give a scene's path from the project's root"));
    }

    fn teleport(&mut self) {
        self.trigger();
        match self.script.get::<String>("scene").trim() {
            "" => self.require(
                self.script.target("target").is_some(),
                "target",
                "it leads nowhere; assign a node, or enter a scene",
            ),
            scene => self.scene_file("scene", scene),
        }
    }

    fn prefab(&mut self, field: &str) {
        self.require(self.script.get::<Option<ModelResource>>(field).is_some(), field, "it is empty; assign a prefab");
    }
}

pub(super) fn check(script: Reading, found: &mut Vec<(String, String)>) {
    let mut it = Inspection { script, found };
    let lacking: Vec<_> =
        siblings_needed(script.kind).iter().copied().filter(|kind| script.sibling(kind).is_none()).collect();
    it.require(lacking.is_empty(), "", format!("it cannot work alone; add {} to this node", lacking.join(" and ")));
    if let Some(layout) = script.try_get::<Option<Resource<UserInterface>>>("layout") {
        it.require(layout.is_some(), "layout", "there is nothing to show; assign a .ui file from data/ui");
    }
    match script.kind {
        "CharacterBody" => it.body(),
        "MovingPlatform" => it.kinematic_body(),
        "CameraRig" => it.require(
            script.target("camera").and_then(|node| node.cast::<Camera>()).is_some(),
            "camera",
            "there is no picture; assign a child camera",
        ),
        "CharacterAnimator" => it.animator(),
        "Gun" => it.clips(&["carry_clip", "aim_clip", "fire_clip", "reload_clip"]),
        "MeleeWeapon" => {
            it.clips(&["swing_clip"]);
            it.require(
                script.target("tip").is_some(),
                "tip",
                "the weapon has no blade; assign the node at its far end",
            );
        }
        "GunController" => it.weapon("gun", "Gun"),
        "MeleeController" => it.weapon("weapon", "MeleeWeapon"),
        "Teleport" => it.teleport(),
        "RigPad" => {
            it.trigger();
            it.prefab("rig");
        }
        "WeaponPickup" => {
            it.trigger();
            it.prefab("prefab");
        }
        "Pickup" | "Checkpoint" | "KillVolume" => it.trigger(),
        "OneWayFloor" | "Traction" => it.floor(),
        "Ladder" => it.ladder(),
        "Water" | "GravityVolume" => _ = it.volume(),
        "Buoyancy" => {
            let body = script.graph[script.node].cast::<RigidBody>();
            let is_dynamic = body.is_some_and(|body| body.body_type() == RigidBodyType::Dynamic);
            it.require(is_dynamic, "", "nothing floats; put it on a rigid body of type Dynamic");
        }
        "Goal" => it.goal(),
        "Spawner" => it.prefab("prefab"),
        "PauseMenu" => {
            for (index, scene) in script.each::<String>("levels", "scene").iter().enumerate() {
                it.scene_file(&format!("levels[{index}].scene"), scene);
            }
        }
        _ => {}
    }
}
