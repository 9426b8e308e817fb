//! A loose body in a player's hands. It leaves physics meanwhile, and a ball round it keeps it out of walls.

use super::{
    triggers::able_players,
    usable::{heading, InteractTarget, Usable},
};
use crate::{
    character::{CharacterBody, Hands, PlayerController, PlayerMovement, Stance},
    collision::{Collision, QueryFilter},
    combat::is_alive,
    input::Action,
    prelude::*,
    state::Id,
    support::{nodes::blend, smoothing::closing},
};
use fyrox::scene::{
    collider::Collider,
    rigidbody::{RigidBody, RigidBodyType},
};

/// It is held at this share of the carrier's height, and its ball overlaps the capsule by this many metres.
const HEIGHT: f32 = 0.62;
const HUG: f32 = 0.15;
/// How much faster than its carrier it may move, in metres a second, and the seconds that it takes to come square.
const LIFT_SPEED: f32 = 5.0;
const SQUARING_TIME: f32 = 0.1;
/// It is let go when something keeps it this many metres farther off than the carrier reaches.
const LEASH: f32 = 0.5;
/// A throw rises by this many degrees more than the view, and keeps the hands busy for this many seconds.
const LOFT: f32 = 15.0;
const THROW_TIME: f32 = 0.4;
/// The ball may be this many metres into a solid.
const SQUEEZE: f32 = 0.01;
/// Along an even gap, rounding changes its depth by less than this, in metres.
const SAME_DEPTH: f32 = 2e-4;
const MAX_STEPS: f32 = 16.0;
const PUSHES: usize = 4;

/// A rigid body gets this script when it is first picked up.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4237")]
#[visit(optional)]
pub struct Carried {
    #[reflect(hidden)]
    memory: Saved<Memory>,
    /// Whether it has been taken out of physics on this machine.
    #[visit(skip)]
    #[reflect(hidden)]
    is_aloft: bool,
    /// Its node's pose in the last two ticks.
    #[visit(skip)]
    #[reflect(hidden)]
    seen: Option<[(Vec3, Quat); 2]>,
}

#[derive(Clone, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
struct Memory {
    carrier: Handle<Node>,
    /// Seconds since the carrier threw it.
    thrown_for: Option<f32>,
    /// The colliders that are switched off while it is held.
    solids: Vec<Handle<Node>>,
    /// Its ball's radius, and that one's centre along its own axes and in the world.
    radius: f32,
    middle: Vec3,
    centre: Vec3,
    /// That centre and its rotation as the carrier has them, which is what a client shows.
    offset: Vec3,
    turn: Quat,
}

state!(Carried { memory: Memory });

/// Moves a ball, sliding along what it meets. It gets no deeper into anything than it was.
fn slide(tick: &mut Tick, filter: QueryFilter, (mut centre, radius): (Vec3, f32), motion: Vec3) -> Vec3 {
    let (graph, collision, own) = (&tick.scene.graph, tick.store.get_mut::<Collision>(), tick.node);
    let mut deepest = |centre: Vec3| {
        let mut push = Vec3::zeros();
        collision.overlap(graph, filter, centre, radius, |hit| {
            if !graph.is_within(hit.collider, own) && radius - hit.distance > push.norm() {
                push = hit.normal * (radius - hit.distance);
            }
        });
        push
    };
    // A step that is shorter than the radius takes the centre through no face.
    let (longest, mut depth) = (radius / 2.0, deepest(centre).norm());
    let steps = (motion.norm() / longest).ceil().clamp(1.0, MAX_STEPS);
    for _ in 0..steps as usize {
        let mut next = centre + (motion / steps).cap_magnitude(longest.min(radius - depth));
        let mut push = deepest(next);
        for _ in 0..PUSHES {
            if push.norm() > SQUEEZE / 2.0 {
                next += push;
                push = deepest(next);
            }
        }
        // In a gap that is narrower than the ball, it keeps to the middle.
        if push.norm() > SQUEEZE {
            next += push / 2.0;
            push = deepest(next);
        }
        if push.norm() <= (depth + SAME_DEPTH).max(SQUEEZE) {
            (centre, depth) = (next, push.norm());
        }
    }
    centre
}

impl Carried {
    /// Who has it in hand, or none.
    pub fn carrier(&self) -> Handle<Node> {
        if self.memory.thrown_for.is_none() {
            self.memory.carrier
        } else {
            Handle::NONE
        }
    }

    /// Takes it out of physics or puts it back, as its state has it.
    fn set_body(&mut self, graph: &mut Graph, node: Handle<Node>) {
        let is_aloft = self.carrier().is_some();
        if std::mem::replace(&mut self.is_aloft, is_aloft) == is_aloft {
            return;
        }
        self.seen = None;
        for solid in &self.memory.solids {
            if let Ok(solid) = graph.try_get_node_mut(*solid) {
                solid.set_enabled(!is_aloft);
            }
        }
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(node) {
            body.set_body_type(if is_aloft { RigidBodyType::KinematicPositionBased } else { RigidBodyType::Dynamic });
            body.wake_up();
        }
    }

    /// It keeps the carrier's velocity, and so a deck's.
    fn let_go(&mut self, tick: &mut Tick, throw: Option<Vec3>) {
        let graph = &mut tick.scene.graph;
        let velocity = graph.script(self.memory.carrier).map_or(Vec3::zeros(), CharacterBody::velocity);
        match throw {
            Some(_) => self.memory.thrown_for = Some(0.0),
            None => self.memory.carrier = Handle::NONE,
        }
        self.set_body(graph, tick.node);
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(tick.node) {
            body.set_lin_vel(velocity + throw.unwrap_or_default());
            body.set_ang_vel(Vec3::zeros());
        }
    }

    /// Brings it toward the carrier's hands. None if it is no longer held.
    fn follow(&mut self, tick: &mut Tick) -> Option<()> {
        let (graph, carrier) = (&tick.scene.graph, self.memory.carrier);
        let (body, movement) = graph.script::<CharacterBody>(carrier).zip(graph.script::<PlayerMovement>(carrier))?;
        let (stance, memory) = (movement.stance(body), &mut *self.memory);
        let has_hands = stance.has_free_hands() && stance != Stance::Rolling;
        (has_hands && is_alive(graph, carrier) && graph[carrier].is_enabled()).then_some(())?;
        let reach = graph.script(carrier).map_or(0.0, |it: &PlayerController| *it.carrying.reach);
        let (feet, facing, filter) = (body.feet(), body.rotation(), body.filter(carrier));
        let chest = feet + body.up() * body.current_height() * HEIGHT;
        let hands = chest + facing * Vec3::z() * (*body.radius + memory.radius - HUG);
        let from = if body.was_put() { chest } else { memory.centre + body.carried() };
        let motion = (hands - from).cap_magnitude((body.own_velocity().norm() + LIFT_SPEED) * tick.dt);
        memory.centre = slide(tick, filter, (from, memory.radius), motion);
        memory.offset = facing.inverse() * (memory.centre - feet);
        memory.turn = blend(memory.turn, Quat::identity(), closing(SQUARING_TIME, tick.dt));
        let is_near = memory.centre.metric_distance(&chest) <= reach + memory.radius + LEASH;
        (is_near && tick.has_line_of_sight(chest, memory.centre, tick.node)).then_some(())
    }

    fn place(&mut self, tick: &mut Tick) {
        let Some(body) = tick.scene.graph.script::<CharacterBody>(self.memory.carrier) else { return };
        let rotation = body.rotation() * Quat::new_normalize(*self.memory.turn);
        let position = body.feet() + body.rotation() * self.memory.offset - rotation * self.memory.middle;
        if (position.norm() + rotation.norm()).is_finite() {
            tick.scene.graph.place(tick.node, position, rotation);
            // Or a client's physics would take it on to where the server last had it.
            if let Ok(body) = tick.scene.graph.try_get_mut_of_type::<RigidBody>(tick.node) {
                body.set_next_kinematic_translation(position);
                body.set_next_kinematic_rotation(rotation);
            }
            self.seen = Some([self.seen.map_or((position, rotation), |[_, last]| last), (position, rotation)]);
        }
    }

    fn throw_if_asked(&mut self, tick: &mut Tick) -> Option<()> {
        let (graph, carrier) = (&tick.scene.graph, self.memory.carrier);
        let (body, movement) = graph.script::<CharacterBody>(carrier).zip(graph.script::<PlayerMovement>(carrier))?;
        let settings = &graph.script::<PlayerController>(carrier)?.carrying;
        movement.pressed().has(Action::Fire).then_some(())?;
        let mut view = heading(body, movement);
        view.pitch = (view.pitch + LOFT).min(90.0);
        let (throw, sound) = (body.frame() * view.direction() * *settings.throw_speed, settings.sound.clone_inner());
        tick.play_sound(&sound, self.memory.centre, 1.0);
        self.let_go(tick, Some(throw));
        Some(())
    }

    fn occupy_hands(&mut self, tick: &mut Tick) {
        let carrier = self.memory.carrier;
        let Some(time) = self.memory.thrown_for else { return tick.occupy_hands(carrier, Hands::Carrying) };
        // The press that threw it must not fire the weapon as that comes back.
        let fires =
            tick.scene.graph.script(carrier).is_some_and(|it: &PlayerMovement| it.intent().buttons.has(Action::Fire));
        if time < THROW_TIME || fires {
            self.memory.thrown_for = Some((time + tick.dt).min(THROW_TIME));
            tick.occupy_hands(carrier, Hands::Busy);
        } else {
            (self.memory.carrier, self.memory.thrown_for) = (Handle::NONE, None);
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        if let Some([(from, turned), (to, turn)]) = self.seen {
            frame.graph.place(frame.node, from.lerp(&to, frame.blend), blend(turned, turn, frame.blend));
            frame.refresh(frame.node);
        }
    }
}

impl Staged for Carried {
    const STAGE: Stage = Stage::World;

    fn tick(&mut self, tick: &mut Tick) {
        self.set_body(&mut tick.scene.graph, tick.node);
        if self.carrier().is_none() {
            return;
        }
        if tick.has_authority() {
            if tick.users().contains(&self.carrier()) || self.follow(tick).is_none() {
                return self.let_go(tick, None);
            }
            self.place(tick);
            if self.throw_if_asked(tick).is_some() {
                return;
            }
        }
        // Anything else that is within reach comes first.
        let seat = able_players(tick).find(|(_, player)| *player == self.carrier()).map(|(seat, _)| seat);
        if let Some(seat) = seat.filter(|seat| InteractTarget::of(tick, *seat).is_none()) {
            tick.store.get_mut::<InteractTarget>().set(seat, tick.node, f32::MAX);
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::Prepare, |it: &mut Self, tick| {
            if it.memory.carrier.is_some() {
                it.occupy_hands(tick);
            }
        });
        // Only by then has a client put the other players where it shows them.
        run_in_stage(ctx, Stage::Pose, |it: &mut Self, tick| {
            if !tick.has_authority() && it.carrier().is_some() {
                it.place(tick);
            }
        });
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(Carried);

/// Offers players the loose bodies in front of them, and hands over those that they take.
#[derive(Default)]
pub(crate) struct Lifting;

impl Lifting {
    /// The ball round a body, if a player may pick that up.
    fn ball_of(tick: &mut Tick, player: Handle<Node>, node: Handle<Node>) -> Option<(Vec3, f32)> {
        let (graph, collision) = (&tick.scene.graph, tick.store.get_mut::<Collision>());
        let (body, movement) = graph.script::<CharacterBody>(player).zip(graph.script::<PlayerMovement>(player))?;
        let settings = &graph.script::<PlayerController>(player)?.carrying;
        let is_loose = graph.try_get_of_type::<RigidBody>(node).ok()?.body_type() == RigidBodyType::Dynamic
            && !graph[node].has_script::<Usable>()
            && collision.joints().tied_to(graph, node).next().is_none();
        let stands_clear = body.ground().is_some_and(|ground| !graph.is_within(ground.collider, node));
        (is_loose && stands_clear && movement.has_free_hands()).then_some(())?;
        (collision.mass(graph, node) <= *settings.max_mass).then_some(())?;
        collision.bounding_ball(graph, node).filter(|(_, radius)| *radius > 0.0 && 2.0 * radius <= *settings.max_size)
    }

    fn offer(tick: &mut Tick) {
        for (seat, player) in able_players(tick).collect::<Vec<_>>() {
            let (graph, is_wanted) = (&tick.scene.graph, tick.has_authority() || !tick.is_remote(player));
            let settings = graph.script(player).map(|it: &PlayerController| &it.carrying);
            let reach = settings.filter(|it| is_wanted && *it.max_mass > 0.0).map(|it| *it.reach);
            let Some((body, reach)) = graph.script::<CharacterBody>(player).zip(reach) else { continue };
            let mut near =
                tick.store.get_mut::<Collision>().loose_bodies(graph, body.filter(player), body.middle(), reach);
            near.sort_by_key(|node| Id::of(graph, *node));
            for node in near {
                if Self::ball_of(tick, player, node).is_some() {
                    InteractTarget::offer(tick, (seat, player), node, reach);
                }
            }
        }
    }

    fn hand_over(tick: &mut Tick) {
        let used = |event: &Event| match *event {
            Event::Interact { character, target } if tick.has_authority() => Some((character, target)),
            _ => None,
        };
        for (player, node) in tick.events().iter().filter_map(used).collect::<Vec<_>>() {
            tick.pick_up(player, node);
        }
    }
}

impl SceneState for Lifting {
    // After `Carried` has had its turn. Hands that it has just emptied are not yet free, so one press does one thing.
    const SYSTEMS: &'static [System] = &[(Stage::Loadout, Self::offer), (Stage::Loadout, Self::hand_over)];
}

impl Tick<'_> {
    /// Puts a loose rigid body in a player's hands, if `PlayerController.carrying` allows it. Returns whether it did.
    pub fn pick_up(&mut self, player: Handle<Node>, node: Handle<Node>) -> bool {
        let Some((centre, radius)) = Lifting::ball_of(self, player, node).filter(|_| self.has_authority()) else {
            return false;
        };
        let graph = &mut self.scene.graph;
        let Some((feet, facing)) = graph.script(player).map(|it: &CharacterBody| (it.feet(), it.rotation())) else {
            return false;
        };
        let is_solid =
            |it: &Handle<Node>| graph[*it].cast().is_some_and(|it: &Collider| it.is_enabled() && !it.is_sensor());
        let (position, rotation) = (graph.world_position(node), graph.world_rotation(node));
        let mut carried = Carried::default();
        *carried.memory = Memory {
            carrier: player,
            thrown_for: None,
            solids: graph[node].children().iter().copied().filter(is_solid).collect(),
            radius,
            middle: rotation.inverse() * (centre - position),
            centre,
            offset: facing.inverse() * (centre - feet),
            turn: facing.inverse() * rotation,
        };
        carried.set_body(graph, node);
        match graph.script_mut(node) {
            Some(own) => *own = carried,
            None => graph[node].add_script(carried),
        }
        let sound = graph.script(player).and_then(|it: &PlayerController| it.carrying.sound.clone_inner());
        self.play_sound(&sound, centre, 1.0);
        true
    }
}
