use super::{door::Door, triggers::able_players};
use crate::{
    character::{CharacterBody, Facing, PlayerMovement, View},
    collision::Collision,
    input::{Action, PerPlayer, Seats},
    prelude::*,
    support::nodes::{flat, yaw_rotation},
};
use fyrox::script::ScriptMessagePayload;

/// A thing is in front when it is within this many degrees of the way the player looks.
const IN_FRONT: f32 = 70.0;
/// The least reach, in metres beyond the body.
const ARM: f32 = 0.1;

/// Sent to a `Usable`'s node when the player uses it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interact {
    pub character: Handle<Node>,
}

impl ScriptMessagePayload for Interact {}

/// Shows a prompt while it is the nearest such thing in front of the player. The interact action
/// then sends `Interact` here, and sets off what is beside it, such as a `Switch`, a `Door` or a `Teleport`.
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
    /// Off, it shows no prompt and cannot be used. A `Goal` here turns it off once it is met.
    pub enabled: Setting<bool>,
}

state!(Usable { enabled: bool });

impl Default for Usable {
    fn default() -> Self {
        Self { prompt: "Use".to_owned().into(), reach: 2.5.into(), enabled: true.into() }
    }
}

/// What each seat's interact action would use: the nearest usable thing so far, and how far off it is.
#[derive(Default, Visit)]
pub(crate) struct InteractTarget {
    nodes: PerPlayer<Handle<Node>>,
    distances: PerPlayer<f32>,
}

impl InteractTarget {
    pub fn of(tick: &Tick, seat: usize) -> Option<Handle<Node>> {
        tick.store.get::<Self>()?.nodes.get(seat).copied().filter(|target| target.is_some())
    }

    /// Has a node be what a seat's player would use, if it is the nearest in front and within reach.
    pub(super) fn offer(tick: &mut Tick, player: (usize, Handle<Node>), node: Handle<Node>, reach: f32) {
        if let Some(distance) = distance_to(tick, player, node, reach) {
            tick.store.get_mut::<Self>().set(player.0, node, distance);
        }
    }

    pub(super) fn set(&mut self, seat: usize, node: Handle<Node>, distance: f32) {
        (*self.nodes.get_mut(seat), *self.distances.get_mut(seat)) = (node, distance);
    }

    /// Uses what the last tick offered, and makes way for this tick's offers.
    fn take_up(tick: &mut Tick) {
        let mut offers = std::mem::take(tick.store.get_mut::<Self>()).nodes;
        for seat in 0..if tick.has_authority() { offers.count() } else { 0 } {
            let (character, target) = (tick.store.get_mut::<Seats>().character(seat), *offers.get_mut(seat));
            let movement = tick.scene.graph.script::<PlayerMovement>(character);
            if target.is_some() && movement.is_some_and(|it| it.pressed().has(Action::Interact)) {
                tick.defer(move |tick| tick.messages.send_to_target(target, Interact { character }));
                tick.announce(Event::Interact { character, target });
            }
        }
    }
}

impl SceneState for InteractTarget {
    const SYSTEMS: &'static [System] = &[(Stage::World, Self::take_up)];
    const SAVED_AS: Option<&'static str> = Some("surefoot.interact_target");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        self.visit("State", visitor)
    }

    /// The engine warns of each message that has no subscriber at all.
    fn update(&mut self, ctx: &mut ScriptContext) {
        ctx.message_dispatcher.subscribe_to::<Interact>(ctx.handle);
    }
}

/// None unless a player could use a node from where it stands, and nothing nearer.
fn distance_to(tick: &mut Tick, (seat, player): (usize, Handle<Node>), node: Handle<Node>, reach: f32) -> Option<f32> {
    let graph = &tick.scene.graph;
    let (body, movement) = graph.script::<CharacterBody>(player).zip(graph.script::<PlayerMovement>(player))?;
    if movement.is_locked() || movement.is_held() {
        return None;
    }
    let middle = body.position() + body.up() * *body.height / 2.0;
    let toward = body.in_frame(graph.world_position(node) - middle);
    let distance = toward.norm();
    // A short reach still covers what the body touches, as its middle can come no nearer.
    let touches = flat(toward).norm() <= *body.radius + ARM && toward.y.abs() <= *body.height / 2.0 + ARM;
    if distance > reach && !touches
        || InteractTarget::of(tick, seat).is_some()
            && *tick.store.get::<InteractTarget>()?.distances.get(seat)? <= distance
    {
        return None;
    }
    let ahead = yaw_rotation(heading(body, movement).yaw) * Vec3::z();
    let in_front = flat(toward).norm() < *body.radius || ahead.angle(&flat(toward)).to_degrees() <= IN_FRONT;
    // The ray stops short, because a thing's origin is often on the ground or in a wall.
    let hit = tick.store.get_mut::<Collision>().ray(graph, body.filter(player), middle, body.frame() * toward * 0.95);
    let in_sight = hit.is_none_or(|hit| graph.is_within(hit.collider, node));
    (in_front && in_sight && graph[node].global_visibility()).then_some(distance)
}

/// Which way a player reaches and throws.
pub(super) fn heading(body: &CharacterBody, movement: &PlayerMovement) -> View {
    let follows_body = matches!(*movement.facing, Facing::TowardMovement | Facing::SideView);
    View { yaw: if follows_body { body.yaw() } else { movement.intent().view.yaw }, ..movement.intent().view }
}

impl Staged for Usable {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        tick.store.get_mut::<InteractTarget>();
        let is_offered = *self.enabled && !tick.sibling().is_some_and(|door: &Door| door.is_by_wire_alone(tick));
        for player in able_players(tick).filter(|_| is_offered).collect::<Vec<_>>() {
            InteractTarget::offer(tick, player, tick.node, *self.reach);
        }
    }
}

staged_script!(Usable);
