use crate::{level::Outcome, prelude::*};
use fyrox::script::ScriptMessagePayload;

/// Something that happened this tick, sent to the whole scene as a script message.
/// Receive it with `ctx.message_dispatcher.subscribe_to::<Event>(ctx.handle)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A character jumped, from the ground or in the air.
    Jump { character: Handle<Node> },
    /// A character came down at `speed` metres a second.
    Land { character: Handle<Node>, speed: f32 },
    /// A foot came down on the named surface.
    Footstep { character: Handle<Node>, surface: String },
    /// A character touched a sensor collider.
    TriggerEnter { character: Handle<Node>, trigger: Handle<Node> },
    /// A character left a sensor collider, or the collider went away.
    TriggerLeave { character: Handle<Node>, trigger: Handle<Node> },
    /// A character began to be squeezed with nowhere to go.
    Crush { character: Handle<Node> },
    /// One bullet or pellet left the camera.
    Shot { character: Handle<Node>, origin: Vec3, direction: Vec3 },
    /// A melee attack began.
    Swing { character: Handle<Node> },
    /// A node with `Stats` lost health.
    Damage { target: Handle<Node>, attacker: Handle<Node>, amount: f32 },
    /// A node with `Stats` lost the last of its health.
    Death { target: Handle<Node> },
    /// The player used a `Usable`.
    Interact { character: Handle<Node>, target: Handle<Node> },
    /// The player took a `Pickup`.
    Pickup { character: Handle<Node>, pickup: Handle<Node> },
    /// The player arrived by a `Teleport` within the scene.
    Teleport { character: Handle<Node> },
    /// The player stepped into another `Zone`.
    Zone { character: Handle<Node>, name: String, map_index: u32 },
    /// A `Spawner` began a wave, counted from 1.
    Wave { spawner: Handle<Node>, number: u32 },
    /// A `Goal` was met.
    Goal { goal: Handle<Node> },
    /// The `Challenge` was won or lost.
    Finish { outcome: Outcome },
}

impl ScriptMessagePayload for Event {}
