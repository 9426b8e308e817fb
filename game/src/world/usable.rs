use super::able_player;
use crate::{
    character::{CharacterBody, Facing, PlayerMovement},
    nodes::{flat, yaw_rotation},
    prelude::*,
};
use fyrox::script::ScriptMessagePayload;

/// A thing is in front when it is within this many degrees of the way the player looks.
const IN_FRONT: f32 = 70.0;

/// Sent to a `Usable`'s node when the player uses it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interact {
    pub character: Handle<Node>,
}

impl ScriptMessagePayload for Interact {}

/// Shows a prompt while it is the nearest such thing in front of the player. The interact action
/// then sends `Interact` here, and sets off any `Teleport`, `RigPad`, `Pickup` or `Goal` here.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4187")]
#[visit(optional)]
#[non_exhaustive]
pub struct Usable {
    /// What the HUD shows after the key.
    pub prompt: Setting<String>,
    /// How far from the middle of the player's body it can be used, in metres.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub reach: Setting<f32>,
}

impl Default for Usable {
    fn default() -> Self {
        Self { prompt: "Use".to_owned().into(), reach: 2.5.into() }
    }
}

/// The nearest usable thing so far.
#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub target: Handle<Node>,
    distance: f32,
}

impl Usable {
    fn offer(&self, tick: &mut Tick) -> Option<Offer> {
        let (graph, player) = (&tick.scene.graph, able_player(tick)?);
        let (body, movement) = graph.script::<CharacterBody>(player).zip(graph.script::<PlayerMovement>(player))?;
        let middle = body.position() + Vec3::y() * *body.height / 2.0;
        let toward = graph.world_position(tick.node) - middle;
        let distance = toward.norm();
        if distance > *self.reach || tick.shared.offer.is_some_and(|other| other.distance <= distance) {
            return None;
        }
        let follows_body = matches!(*movement.facing, Facing::TowardMovement | Facing::SideView);
        let ahead = yaw_rotation(if follows_body { body.yaw() } else { movement.intent().view.yaw }) * Vec3::z();
        let in_front = flat(toward).norm() < *body.radius || ahead.angle(&flat(toward)).to_degrees() <= IN_FRONT;
        // The ray stops short, because a thing's origin is often on the ground or in a wall.
        let hit = tick.shared.collision.ray(graph, player, body.groups(), middle, toward * 0.95);
        let in_sight = hit.is_none_or(|hit| graph.is_within(hit.collider.to_base(), tick.node));
        (in_front && in_sight && graph[tick.node].global_visibility()).then_some(Offer { target: tick.node, distance })
    }
}

impl Staged for Usable {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        if let Some(offer) = self.offer(tick) {
            tick.shared.offer = Some(offer);
        }
    }
}

staged_script!(Usable);
