//! Sending events, and keeping them for the next tick.

use super::{cues::Cue, kinds::Event};
use crate::{prelude::*, tick::visit_as_bytes};
use fyrox::{core::visitor::field::FieldKind, script::ScriptMessagePayload};

/// Saves before version 3 number an event by its place among these, and had a `Hit` here. It came before each `Damage`.
const FORMER_HIT: u32 = 11;

#[derive(Default)]
pub(crate) struct Events {
    last_update: Vec<Event>,
    /// They wait here for the next step, which a pause puts off.
    waiting: Vec<Event>,
    recent: Vec<Event>,
}

/// An event as a save before version 3 has it.
#[derive(Default)]
struct FormerEvent {
    event: Option<Event>,
    /// The weapon, the point and the direction of a `Hit`.
    hit: (Handle<Node>, Vec3, Vec3),
}

impl Visit for FormerEvent {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut wrapper = visitor.enter_region(name)?;
        {
            let mut region = wrapper.enter_region("0")?;
            match region.find_field("Id").map(|field| &mut field.kind) {
                Some(FieldKind::U32(FORMER_HIT)) => {
                    self.hit.0.visit("Weapon", &mut region)?;
                    self.hit.1.visit("Point", &mut region)?;
                    return self.hit.2.visit("Direction", &mut region);
                }
                Some(FieldKind::U32(number)) if *number > FORMER_HIT => *number -= 1,
                _ => {}
            }
        }
        self.event.insert(Event::Goal { goal: Handle::NONE }).visit("0", &mut wrapper)
    }
}

fn read_former(visitor: &mut Visitor) -> Result<Vec<Event>, VisitError> {
    let (mut former, mut events, mut last_hit) = (Vec::<FormerEvent>::new(), Vec::new(), Default::default());
    former.visit("Due", visitor)?;
    for FormerEvent { event, hit } in former {
        let Some(mut event) = event else {
            last_hit = hit;
            continue;
        };
        if let Event::Damage { weapon, point, direction, .. } = &mut event {
            (*weapon, *point, *direction) = last_hit;
        }
        events.push(event);
    }
    Ok(events)
}

impl SceneState for Events {
    const SYSTEMS: &'static [System] = &[(Stage::Prepare, |tick| {
        let events = tick.store.get_mut::<Self>();
        events.recent.clear();
        events.recent.append(&mut events.waiting);
    })];

    const SAVED_AS: Option<&'static str> = Some("surefoot.events");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        if !visitor.is_reading() {
            return visit_as_bytes(&mut [&self.waiting[..], &self.last_update].concat(), "Due", visitor);
        }
        if visitor.has_region("Due") {
            self.waiting = read_former(visitor)?;
            return Ok(());
        }
        visit_as_bytes(&mut self.waiting, "Due", visitor)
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
    /// Sends an event to the whole scene, by the outbox.
    pub fn announce(&self, event: Event) {
        self.relay(None, || Cue::Event(event.clone()));
        self.defer(|tick| tick.messages.send_global(event));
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
