use super::pushing::Push;
use crate::{
    collision::node_of,
    nodes::{flat, yaw_rotation},
    prelude::*,
    smoothing::{closing, wrap_degrees},
};
use fyrox::scene::{
    collider::{Collider, ColliderShape, InteractionGroups},
    rigidbody::{RigidBody, RigidBodyType},
};
use surefoot_motor::{Contact, Outcome, Settings, State};

/// A node found farther than this from where it was left has been moved by someone else.
const MOVED_BY_OTHERS: f32 = 2e-3;
/// The most that the drawn body and the view may trail behind a step, as a share of `step_offset`.
const MOST_STEP_LAG: f32 = 1.2;

/// A capsule that walks the world without snagging. Put it on a kinematic rigid body whose origin
/// is at the feet.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4110")]
#[visit(optional)]
pub struct CharacterBody {
    /// The child collider that others bump into. Its shape follows these settings, and its
    /// collision groups say what blocks this character.
    pub collider: Setting<Handle<Node>>,
    /// An empty child that holds the model. It is moved to draw between ticks and to ease over
    /// steps, so give any offset to the model inside it. Optional.
    pub visual: Setting<Handle<Node>>,
    /// The capsule's radius, in metres.
    #[reflect(min_value = 0.02, max_value = 10.0, step = 0.01)]
    pub radius: Setting<f32>,
    /// Standing height, in metres. It is never less than twice the radius.
    #[reflect(min_value = 0.04, max_value = 40.0, step = 0.05)]
    pub height: Setting<f32>,
    /// Height while crouching, sliding or rolling, in metres.
    #[reflect(min_value = 0.04, max_value = 40.0, step = 0.05)]
    pub crouch_height: Setting<f32>,
    /// Moves the capsule away from its usual place on top of the node's origin, in metres.
    #[reflect(min_value = -10.0, max_value = 10.0, step = 0.01)]
    pub center: Setting<Vec3>,
    /// The steepest ground that can be stood on, in degrees.
    #[reflect(min_value = 0.0, max_value = 89.0, step = 1.0)]
    pub slope_limit: Setting<f32>,
    /// The highest ledge that is stepped onto without a jump, in metres.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub step_offset: Setting<f32>,
    /// How long the model and the view take to follow a step, in seconds.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub step_smooth_time: Setting<f32>,
    /// How hard dynamic bodies are pushed, in newtons.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 50.0)]
    pub push_force: Setting<f32>,
    /// The velocity that is left for the next tick, relative to the ground.
    #[reflect(hidden)]
    pub(super) momentum: Vec3,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

/// A place where the body touches a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    pub collider: Handle<Node>,
    pub point: Vec3,
    /// Points from the collider toward the character.
    pub normal: Vec3,
}

/// What `PlayerMovement` asks of the coming move, beside its velocity.
#[derive(Default)]
pub(super) struct Orders {
    pub low: bool,
    pub lock_z: bool,
    /// The velocity that it is striving for, which is what pushes things.
    pub effort: Option<Vec3>,
}

#[derive(Clone, Copy, Default)]
struct Placement {
    position: Vec3,
    yaw: f32,
    /// How far the model and the view trail below or above the feet after a step.
    step_lag: f32,
}

#[derive(Default)]
struct Memory {
    placed: bool,
    motor: State,
    now: Placement,
    before: Placement,
    groups: InteractionGroups,
    orders: Orders,
    driven: Vec3,
    next_yaw: Option<f32>,
    teleport: Option<Vec3>,
    low: bool,
    velocity: Vec3,
    ground_velocity: Vec3,
    /// A platform's velocity, kept through a jump from it.
    inherited: Vec3,
    blocked: Vec3,
    turned: f32,
    crushed: bool,
    contacts: Vec<Contact>,
    triggers: Vec<Handle<Node>>,
}

impl Default for CharacterBody {
    fn default() -> Self {
        Self {
            collider: Default::default(),
            visual: Default::default(),
            radius: 0.35.into(),
            height: 1.8.into(),
            crouch_height: 1.1.into(),
            center: Vec3::zeros().into(),
            slope_limit: 45.0.into(),
            step_offset: 0.3.into(),
            step_smooth_time: 0.08.into(),
            push_force: 600.0.into(),
            momentum: Vec3::zeros(),
            memory: Default::default(),
        }
    }
}

impl CharacterBody {
    /// The node's origin in the world after the last move.
    pub fn position(&self) -> Vec3 {
        self.memory.now.position
    }

    /// The way the body faces, in degrees.
    pub fn yaw(&self) -> f32 {
        self.memory.now.yaw
    }

    /// The velocity achieved in the last move, a platform's included.
    pub fn velocity(&self) -> Vec3 {
        self.memory.velocity
    }

    /// The velocity achieved in the last move, less what the ground carried it.
    pub fn own_velocity(&self) -> Vec3 {
        self.memory.velocity - self.memory.ground_velocity
    }

    pub fn is_grounded(&self) -> bool {
        self.memory.motor.ground.is_some()
    }

    pub fn ground(&self) -> Option<Touch> {
        let ground = self.memory.motor.ground?;
        Some(Touch { collider: node_of(ground.id), point: ground.point.into(), normal: ground.normal.into() })
    }

    /// Everything touched in the last move, the ground included.
    pub fn contacts(&self) -> impl Iterator<Item = Touch> + '_ {
        self.memory.contacts.iter().map(|c| Touch {
            collider: node_of(c.id),
            point: c.point.into(),
            normal: c.normal.into(),
        })
    }

    /// The sensor colliders that the body is inside.
    pub fn triggers(&self) -> &[Handle<Node>] {
        &self.memory.triggers
    }

    /// Whether something squeezes the body and it has nowhere to go.
    pub fn is_crushed(&self) -> bool {
        self.memory.crushed
    }

    /// Sets the velocity of the next move, gravity included, for a body with no `PlayerMovement`.
    pub fn drive(&mut self, velocity: Vec3) {
        self.memory.driven = if velocity.norm_squared().is_finite() { velocity } else { Vec3::zeros() };
    }

    /// Turns the body to a yaw in degrees, in the next move.
    pub fn face(&mut self, yaw: f32) {
        self.memory.next_yaw = yaw.is_finite().then_some(yaw);
    }

    /// Puts the body somewhere else, at rest, in the next move.
    pub fn teleport(&mut self, position: Vec3) {
        self.memory.teleport = position.norm_squared().is_finite().then_some(position);
    }

    pub(super) fn order(&mut self, orders: Orders) {
        self.memory.orders = orders;
    }

    pub(super) fn is_teleporting(&self) -> bool {
        self.memory.teleport.is_some()
    }

    pub(super) fn driven(&self) -> Vec3 {
        self.memory.driven
    }

    /// The part of the last move's velocity that something stopped.
    pub(super) fn blocked(&self) -> Vec3 {
        self.memory.blocked
    }

    /// Degrees that the ground turned the body in the last move.
    pub(crate) fn turned(&self) -> f32 {
        self.memory.turned
    }

    /// How far the ground carried the body in the last move, in metres a second.
    pub(crate) fn ground_velocity(&self) -> Vec3 {
        self.memory.ground_velocity
    }

    /// Whether the capsule has its crouch height.
    pub fn is_crouched(&self) -> bool {
        self.memory.low
    }

    pub(crate) fn groups(&self) -> InteractionGroups {
        self.memory.groups
    }

    /// The collider's groups, also before the first move.
    pub(crate) fn groups_in(&self, graph: &Graph) -> InteractionGroups {
        graph.try_get_of_type::<Collider>(*self.collider).map(Collider::collision_groups).unwrap_or_default()
    }

    /// The yaw that the next move starts from.
    pub(super) fn next_yaw(&self) -> f32 {
        self.memory.next_yaw.unwrap_or(self.memory.now.yaw)
    }

    pub(crate) fn feet(&self) -> Vec3 {
        self.memory.motor.feet.into()
    }

    pub(crate) fn capsule(&self, low: bool) -> Settings {
        let height = if low { self.crouch_height.min(*self.height) } else { *self.height };
        Settings {
            radius: *self.radius,
            height: height.max(2.0 * *self.radius),
            slope_limit: *self.slope_limit,
            step_offset: *self.step_offset,
            lock_z: self.memory.orders.lock_z,
        }
    }

    /// The origin between the last two ticks, and how far what is seen trails above it.
    pub(crate) fn drawn_position(&self, blend: f32) -> (Vec3, f32) {
        let Memory { before, now, .. } = &*self.memory;
        (before.position.lerp(&now.position, blend), crate::smoothing::lerp(before.step_lag, now.step_lag, blend))
    }

    fn pose_visual(&self, graph: &mut Graph, blend: f32) {
        let Memory { before, now, .. } = &*self.memory;
        let (position, step_lag) = self.drawn_position(blend);
        let rotation = yaw_rotation(before.yaw + wrap_degrees(now.yaw - before.yaw) * blend);
        graph.place(*self.visual, position + Vec3::y() * step_lag, rotation);
    }

    /// Takes up where the node is: at the start, on a teleport, or when a script has moved it.
    fn settle(&mut self, tick: &mut Tick) {
        let graph = &tick.scene.graph;
        let (found, yaw) = (graph.world_position(tick.node), self.next_yaw());
        let memory = &mut *self.memory;
        let teleport = memory.teleport.take();
        let tolerance = MOVED_BY_OTHERS.max(found.amax() * 1e-6);
        if !memory.placed || teleport.is_some() || (found - memory.now.position).amax() > tolerance {
            memory.now = Placement { position: teleport.unwrap_or(found), yaw, step_lag: 0.0 };
            memory.motor = State::at((memory.now.position + yaw_rotation(yaw) * *self.center).into());
            memory.placed = true;
        }
        if teleport.is_some() {
            (memory.driven, memory.inherited) = Default::default();
        }
        memory.before = memory.now;
        memory.now.yaw = yaw;
        memory.next_yaw = None;
    }

    fn fit_collider(&mut self, tick: &mut Tick, capsule: &Settings) {
        let Ok(collider) = tick.scene.graph.try_get_mut_of_type::<Collider>(*self.collider) else {
            return tick
                .complain("CharacterBody.collider", "nothing can bump into this character; assign its child collider");
        };
        self.memory.groups = collider.collision_groups();
        let at = |height: f32| *self.center + Vec3::y() * height - **collider.local_transform().position();
        let shape = ColliderShape::capsule(at(capsule.radius), at(capsule.height - capsule.radius), capsule.radius);
        if *collider.shape() != shape {
            collider.set_shape(shape);
        }
    }

    fn advance(&mut self, tick: &mut Tick, capsule: &Settings) -> Outcome {
        let memory = &mut *self.memory;
        let asked = memory.driven + memory.inherited;
        let (motor, mut nearby) = tick.shared.collision.around(&tick.scene.graph, tick.node, memory.groups);
        let outcome = motor.advance(&mut memory.motor, capsule, asked.into(), tick.dt, &mut nearby);
        memory.contacts.clear();
        memory.contacts.extend_from_slice(motor.contacts());

        let character = tick.node;
        for trigger in motor.triggers_crossed().iter().chain(motor.triggers_inside()).map(|id| node_of(*id)) {
            if !memory.triggers.contains(&trigger) {
                memory.triggers.push(trigger);
                tick.messages.send_global(Event::TriggerEnter { character, trigger });
            }
        }
        memory.triggers.retain(|&trigger| {
            let inside = motor.triggers_inside().iter().any(|id| node_of(*id) == trigger);
            if !inside {
                tick.messages.send_global(Event::TriggerLeave { character, trigger });
            }
            inside
        });
        if outcome.crushed && !memory.crushed {
            tick.announce(Event::Crush { character });
        }
        memory.crushed = outcome.crushed;
        outcome
    }

    /// Works out the velocity that is left for the next tick.
    fn keep_momentum(&mut self, tick: &mut Tick, outcome: &Outcome, was_grounded: bool) {
        let memory = &mut *self.memory;
        let asked = memory.driven + memory.inherited;
        let push = Push {
            effort: memory.orders.effort.unwrap_or(asked),
            force: *self.push_force,
            blocked: asked - Vec3::from(outcome.velocity),
        };
        let left = Vec3::from(outcome.velocity) + push.apply(tick, &memory.contacts);
        memory.blocked = asked - left;
        if let Some(wall) = flat(memory.blocked).try_normalize(1e-4) {
            memory.inherited -= wall * memory.inherited.dot(&wall).max(0.0);
        }
        self.momentum = left - memory.inherited;
        memory.ground_velocity = Vec3::from(outcome.carried) / tick.dt;
        match (was_grounded, memory.motor.ground.is_some()) {
            (true, false) => {
                memory.inherited = flat(memory.ground_velocity);
                self.momentum.y += memory.ground_velocity.y;
            }
            (false, true) => memory.inherited = Vec3::zeros(),
            _ => {}
        }
    }

    /// Whatever height the slope of the ground does not explain was a step.
    fn smooth_steps(&mut self, dt: f32, was_grounded: bool) {
        let moved = self.own_velocity() * dt;
        let normal = self.ground().filter(|_| was_grounded).map(|ground| ground.normal);
        let lag = &mut self.memory.now.step_lag;
        if let Some(normal) = normal.filter(|normal| normal.y > 0.1) {
            let most = *self.step_offset * MOST_STEP_LAG;
            *lag = (*lag - moved.dot(&normal) / normal.y).max(-most).min(most);
        }
        *lag *= 1.0 - closing(*self.step_smooth_time, dt);
    }
}

impl Staged for CharacterBody {
    const STAGE: Stage = Stage::Body;

    /// By the first move, physics will have written the node's rotation back, perhaps wrongly.
    fn begin(&mut self, graph: &Graph, node: Handle<Node>) {
        self.memory.now.yaw = graph.world_yaw(node);
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.settle(tick);
        self.memory.low = self.memory.orders.low;
        let capsule = self.capsule(self.memory.low);
        self.fit_collider(tick, &capsule);
        let (start, was_grounded) = (self.feet(), self.is_grounded());
        let outcome = self.advance(tick, &capsule);
        self.keep_momentum(tick, &outcome, was_grounded);

        let feet = self.feet();
        let memory = &mut *self.memory;
        memory.driven = Vec3::zeros();
        memory.velocity = (feet - start) / tick.dt;
        memory.turned = outcome.turned.to_degrees();
        memory.now.yaw = wrap_degrees(memory.now.yaw + memory.turned);
        let rotation = yaw_rotation(memory.now.yaw);
        let position = feet - rotation * *self.center;
        memory.now.position = position;
        tick.shared.collision.note_character_moved((feet - start).norm());
        self.smooth_steps(tick.dt, was_grounded);

        // Placing the node teleports its body, which therefore shoves nothing with unlimited force.
        // The engine drops teleports under a millimetre; the kinematic target makes those good.
        let graph = &mut tick.scene.graph;
        graph.place(tick.node, position, rotation);
        self.pose_visual(graph, 1.0);
        match graph.try_get_mut_of_type::<RigidBody>(tick.node) {
            Ok(body) if body.body_type() == RigidBodyType::KinematicPositionBased => {
                body.set_next_kinematic_translation(position);
                body.set_next_kinematic_rotation(rotation);
            }
            _ => tick.complain("CharacterBody", "put it on a rigid body of type Kinematic Position Based"),
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        // Physics has since written the rotation back, and gets it badly wrong near a half turn.
        frame.graph.face(frame.node, yaw_rotation(self.memory.now.yaw));
        self.pose_visual(frame.graph, frame.blend);
    }
}

staged_script!(CharacterBody);
