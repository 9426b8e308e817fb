use crate::prelude::*;
use fyrox::script::ScriptMessagePayload;

/// How a `Challenge` ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit)]
#[non_exhaustive]
pub enum Outcome {
    #[default]
    Won,
    Lost,
}

/// Something that happened this tick, sent to the whole scene as a script message.
/// Receive it with `ctx.message_dispatcher.subscribe_to::<Event>(ctx.handle)`.
#[derive(Clone, Debug, PartialEq, Visit)]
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
    /// A node with `Stats` lost health.
    Damage { target: Handle<Node>, attacker: Handle<Node>, amount: f32 },
    /// Comes with each `Damage` event: with what it was done, where, and the way that it was going.
    Hit { target: Handle<Node>, weapon: Handle<Node>, point: Vec3, direction: Vec3 },
    /// Something exploded.
    Blast { attacker: Handle<Node>, position: Vec3, radius: f32 },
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
    /// The scene that a teleport or a menu asked for did not open, and play goes on in this one.
    LoadFailed { cause: String },
    /// A clip that a `CharacterAnimator` plays passed one of its signals.
    Signal { character: Handle<Node>, name: String },
    /// A player reached another `Checkpoint`.
    Checkpoint { character: Handle<Node>, checkpoint: Handle<Node> },
}

/// An event as a save has it. The engine reads into a default.
#[derive(Visit)]
struct SavedEvent(Event);

impl Default for SavedEvent {
    fn default() -> Self {
        Self(Event::Goal { goal: Handle::NONE })
    }
}

impl ScriptMessagePayload for Event {}

#[derive(Default)]
pub(crate) struct Events {
    last_update: Vec<Event>,
    /// They wait here for the next step, which a pause puts off.
    waiting: Vec<Event>,
    recent: Vec<Event>,
}

impl SceneState for Events {
    const SYSTEMS: &'static [System] = &[(Stage::Prepare, |tick| {
        let events = tick.store.get_mut::<Self>();
        events.recent.clear();
        events.recent.append(&mut events.waiting);
    })];

    const SAVED_AS: Option<&'static str> = Some("surefoot.events");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        let mut due: Vec<_> = self.waiting.iter().chain(&self.last_update).cloned().map(SavedEvent).collect();
        due.visit("Due", visitor)?;
        if visitor.is_reading() {
            self.waiting = due.into_iter().map(|SavedEvent(event)| event).collect();
        }
        Ok(())
    }

    fn update(&mut self, ctx: &mut ScriptContext) {
        self.waiting.append(&mut self.last_update);
        ctx.message_dispatcher.subscribe_to::<Event>(ctx.handle);
    }

    fn receive(&mut self, message: &dyn ScriptMessagePayload) {
        self.last_update.extend(message.downcast_ref::<Event>().cloned());
    }
}

impl Tick<'_> {
    /// Sends an event to the whole scene.
    pub fn announce(&self, event: Event) {
        if !self.flow.is_replaying {
            self.messages.send_global(event);
        }
    }

    /// What happened in the tick before this one.
    pub fn events(&self) -> &[Event] {
        self.store.get().map_or(&[], |events: &Events| &events.recent)
    }
}

impl Conductor {
    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        self.store().get().map_or(&[], |events: &Events| &events.last_update)
    }
}
