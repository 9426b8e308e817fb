use crate::{prelude::*, tick::visit_as_bytes};
use fyrox::script::ScriptMessagePayload;

/// Harm to a node: give it to `Tick::hurt`, or send it as a message. Weapons hurt the nearest node with `Stats` at or
/// above the collider that they hit, or else that collider's body.
#[derive(Clone, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Damage {
    pub amount: f32,
    pub attacker: Handle<Node>,
    /// Whether a roll avoids it, as it does unless this is turned off.
    pub dodgeable: bool,
    /// On, it hurts the attacker's own team too.
    pub ignores_teams: bool,
    /// The gun, blade or explosive that did it, if any. An explosive is gone by the time that this arrives.
    pub weapon: Handle<Node>,
    /// Where it struck, and the way that it was going. The direction is zero if it has none.
    pub point: Vec3,
    pub direction: Vec3,
    /// Whether a `Guard` can stop it. A blade's blow turns this on.
    #[visit(skip)]
    #[serde(skip)]
    pub blockable: bool,
    /// How long a character that it hits staggers, in seconds.
    #[visit(skip)]
    #[serde(skip)]
    pub stagger: f32,
    /// As a message from the kit, the node that it has been settled on. Those `Stats` must not take it again.
    #[visit(skip)]
    #[serde(skip)]
    pub(super) settled_on: Handle<Node>,
}

impl Damage {
    pub fn new(amount: f32, attacker: Handle<Node>) -> Self {
        Self { amount, attacker, dodgeable: true, ..Default::default() }
    }

    /// Says with what, where and which way.
    #[must_use]
    pub fn with(self, weapon: Handle<Node>, point: Vec3, direction: Vec3) -> Self {
        Self { weapon, point, direction: direction.try_normalize(f32::EPSILON).unwrap_or_default(), ..self }
    }
}

impl ScriptMessagePayload for Damage {}

/// Damage that has been dealt and is not yet settled.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PendingHit {
    pub target: Handle<Node>,
    pub damage: Damage,
    /// The target's other scripts have had it already.
    pub(super) came_as_message: bool,
}

pub(super) fn visit_hits(hits: &mut Vec<PendingHit>, visitor: &mut Visitor) -> VisitResult {
    visit_as_bytes(hits, "Hits", visitor)?;
    // These count only until it is settled, so they are no part of a `Damage` that a state keeps.
    let mut blows: Vec<_> = hits.iter().map(|hit| (hit.damage.blockable, hit.damage.stagger)).collect();
    if visit_as_bytes(&mut blows, "Blows", visitor).is_ok() {
        for (hit, blow) in hits.iter_mut().zip(blows) {
            (hit.damage.blockable, hit.damage.stagger) = blow;
        }
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct PendingDamage(pub Vec<PendingHit>);

impl SceneState for PendingDamage {
    const SAVED_AS: Option<&'static str> = Some("surefoot.pending_damage");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        visit_hits(&mut self.0, visitor)
    }
}

impl Tick<'_> {
    /// In `Stage::Outbox`, the damage that this tick will settle. A shield changes it, or takes it out.
    pub fn pending_damage(&mut self) -> &mut Vec<PendingHit> {
        &mut self.store.get_mut::<PendingDamage>().0
    }
}
