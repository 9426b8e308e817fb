use crate::prelude::*;
use fyrox::script::ScriptMessagePayload;

/// How a `Challenge` ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    #[default]
    Won,
    Lost,
}

/// Something that happened this tick, sent to the whole scene as a script message.
/// Receive it with `ctx.message_dispatcher.subscribe_to::<Event>(ctx.handle)`.
#[derive(Clone, Debug, PartialEq, Visit, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A character jumped, from the ground or in the air.
    Jump { character: Handle<Node> },
    /// A character came down at `speed` metres a second.
    Land { character: Handle<Node>, speed: f32 },
    /// A character began a mode other than walking and falling, such as "mantle" or "swim".
    ModeStart { character: Handle<Node>, mode: String },
    /// A character fell into water at `speed` metres a second.
    Splash { character: Handle<Node>, speed: f32 },
    /// A foot came down on the named surface.
    Footstep { character: Handle<Node>, surface: String },
    /// A character touched a sensor collider.
    TriggerEnter { character: Handle<Node>, trigger: Handle<Node> },
    /// A character left a sensor collider, or the collider went away.
    TriggerLeave { character: Handle<Node>, trigger: Handle<Node> },
    /// A character began to be squeezed with nowhere to go.
    Crush { character: Handle<Node> },
    /// One bullet or pellet left the camera, or a projectile the muzzle.
    Shot { character: Handle<Node>, origin: Vec3, direction: Vec3 },
    /// A melee attack began.
    Swing { character: Handle<Node> },
    /// A node with `Stats` lost health: with what it was done, where, and the way that it was going.
    Damage {
        target: Handle<Node>,
        attacker: Handle<Node>,
        amount: f32,
        #[visit(optional)]
        weapon: Handle<Node>,
        #[visit(optional)]
        point: Vec3,
        #[visit(optional)]
        direction: Vec3,
    },
    /// Something exploded.
    Blast { attacker: Handle<Node>, position: Vec3, radius: f32 },
    /// A node with `Stats` lost the last of its health.
    Death { target: Handle<Node> },
    /// The player used a `Usable`.
    Interact { character: Handle<Node>, target: Handle<Node> },
    /// The player took a `Pickup`.
    Pickup { character: Handle<Node>, pickup: Handle<Node> },
    /// The player arrived by a `Teleport`, from this scene or another.
    Teleport { character: Handle<Node> },
    /// The player stepped into another `Zone`.
    Zone { character: Handle<Node>, name: String, map_index: u32 },
    /// A `Spawner` began a wave, counted from 1.
    Wave { spawner: Handle<Node>, number: u32 },
    /// A `Goal` was met.
    Goal { goal: Handle<Node> },
    /// The `Challenge` was won or lost.
    Finish { outcome: Outcome },
    /// The scene that a teleport or a menu asked for did not open, and play goes on in this one.
    LoadFailed { cause: String },
    /// A clip that a `CharacterAnimator` plays passed one of its signals.
    Signal { character: Handle<Node>, name: String },
    /// A player reached another `Checkpoint`.
    Checkpoint { character: Handle<Node>, checkpoint: Handle<Node> },
    /// A blade met something that no guard covered. A client announces its own at once, ahead of any `Damage`.
    Strike { character: Handle<Node>, target: Handle<Node>, weapon: Handle<Node>, point: Vec3 },
    /// A character's `Guard` blocked or parried a blow.
    Block { character: Handle<Node>, attacker: Handle<Node>, weapon: Handle<Node>, point: Vec3, is_parry: bool },
}

impl ScriptMessagePayload for Event {}
