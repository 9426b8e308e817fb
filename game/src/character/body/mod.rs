mod online;
mod pinning;
mod placing;
mod room;
mod step;
mod up;
mod view;

pub(crate) use pinning::Pressure;
pub(crate) use view::Stand;

use crate::{
    collision::{MotorState, QueryFilter},
    prelude::*,
    support::nodes::{blend, yaw_rotation},
    support::smoothing::wrap_degrees,
};
use fyrox::scene::collider::{Collider, InteractionGroups};
use surefoot_motor::Settings;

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
    /// How heavily it stands on a dynamic body, in kilograms. 0 is weightless.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 5.0)]
    pub mass: Setting<f32>,
    /// The direction that is up wherever no `GravityVolume` says otherwise.
    #[reflect(min_value = -1.0, max_value = 1.0, step = 0.1)]
    pub default_up: Setting<Vec3>,
    /// How long it takes to turn to a new up, in seconds. A half turn takes about five times this.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub up_smooth_time: Setting<f32>,
    /// The velocity that is left for the next tick, relative to the ground and in the body's frame.
    #[reflect(hidden)]
    pub(super) momentum: Vec3,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    #[visit(skip)]
    #[reflect(hidden)]
    online: Runtime<online::Online>,
}

/// A place where the body touches a collider.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Touch {
    pub collider: Handle<Node>,
    pub point: Vec3,
    /// Points from the collider toward the character.
    pub normal: Vec3,
}

/// What `PlayerMovement` asks of the coming move, beside its velocity.
#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(super) struct Orders {
    pub low: bool,
    pub lock_z: bool,
    /// The velocity that it is striving for, which is what pushes things.
    pub effort: Option<Vec3>,
    /// The velocity of whatever it holds on to or floats in, which carries it in place of the ground.
    pub carrier: Option<Vec3>,
    pub passes_one_way: bool,
}

#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Placement {
    position: Vec3,
    frame: Quat,
    yaw: f32,
    /// How far the model and the view trail below or above the feet after a step.
    step_lag: f32,
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    placed: bool,
    was_put: bool,
    feet: Vec3,
    /// The frame that `set_frame` gave, from which a teleport finds its own.
    home: Quat,
    ground: Option<Touch>,
    motor: MotorState,
    landing_speed: f32,
    now: Placement,
    before: Placement,
    #[serde(with = "crate::collision::groups_as_bits")]
    groups: InteractionGroups,
    orders: Orders,
    /// In the body's frame, as `orders`, `inherited` and `blocked` are.
    driven: Vec3,
    next_yaw: Option<f32>,
    teleport: Option<Vec3>,
    /// Whether that teleport may end beside its place, where there is room and a floor.
    seeks_room: bool,
    /// Whether it has come from another scene, and has yet to say so.
    has_travelled: bool,
    low: bool,
    velocity: Vec3,
    ground_velocity: Vec3,
    /// How far that took it in the last move.
    carried: Vec3,
    /// How far others take it to have come in that move.
    stride: Vec3,
    /// The velocity of what last carried it, which goes on doing so through a jump.
    inherited: Vec3,
    /// A belt's part in that.
    slip: Vec3,
    blocked: Vec3,
    turned: f32,
    crushed: bool,
    is_on_dynamic_body: bool,
    contacts: Vec<Touch>,
    triggers: Vec<Handle<Node>>,
}

/// A move starts with cold caches and turns a dozen vectors, mostly by nothing, so they share this.
#[inline(never)]
fn rotate(rotation: Quat, vector: Vec3) -> Vec3 {
    if rotation.imag() == Vec3::zeros() {
        vector
    } else {
        rotation * vector
    }
}

state!(CharacterBody { memory: Memory, momentum: Vec3, default_up: Vec3 });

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
            mass: 75.0.into(),
            default_up: Vec3::y().into(),
            up_smooth_time: 0.1.into(),
            momentum: Vec3::zeros(),
            memory: Default::default(),
            online: Default::default(),
        }
    }
}

impl CharacterBody {
    /// The node's origin in the world after the last move.
    pub fn position(&self) -> Vec3 {
        self.memory.now.position
    }

    /// The rotation that takes +Y to the body's up. Yaws and views are measured in it.
    pub fn frame(&self) -> Quat {
        self.memory.now.frame
    }

    /// The direction from the feet to the head, in the world.
    pub fn up(&self) -> Vec3 {
        rotate(self.frame(), Vec3::y())
    }

    /// The middle of the capsule, in the world.
    pub fn middle(&self) -> Vec3 {
        self.feet() + self.up() * self.current_height() / 2.0
    }

    /// Turns the frame at once, and makes its +Y the `default_up`.
    pub fn set_frame(&mut self, frame: Quat) {
        if frame.coords.norm_squared().is_finite() {
            *self.default_up = (frame * Vec3::y()).map(|part| part.clamp(-1.0, 1.0));
            (self.memory.home, self.memory.now.frame) = (frame, frame);
        }
    }

    /// A direction of the world's, in the body's frame.
    pub fn in_frame(&self, direction: Vec3) -> Vec3 {
        rotate(self.frame().inverse(), direction)
    }

    /// The way the body faces, in degrees.
    pub fn yaw(&self) -> f32 {
        self.memory.now.yaw
    }

    /// The velocity achieved in the last move, a platform's included.
    pub fn velocity(&self) -> Vec3 {
        self.memory.velocity
    }

    /// The velocity achieved in the last move, less that of the ground that it stands on or has jumped from.
    pub fn own_velocity(&self) -> Vec3 {
        self.memory.velocity - self.memory.ground_velocity
    }

    pub fn is_grounded(&self) -> bool {
        self.memory.ground.is_some()
    }

    pub fn ground(&self) -> Option<Touch> {
        self.memory.ground
    }

    /// Everything touched in the last move, the ground included.
    pub fn contacts(&self) -> impl Iterator<Item = Touch> + '_ {
        self.memory.contacts.iter().copied()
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
        self.drive_in_frame(self.in_frame(velocity));
    }

    pub(super) fn drive_in_frame(&mut self, velocity: Vec3) {
        self.memory.driven = if velocity.norm_squared().is_finite() { velocity } else { Vec3::zeros() };
    }

    /// Turns the body to a yaw in degrees, in the next move.
    pub fn face(&mut self, yaw: f32) {
        self.memory.next_yaw = yaw.is_finite().then_some(yaw);
    }

    /// Puts the body somewhere else, at rest, in the next move.
    pub fn teleport(&mut self, position: Vec3) {
        self.memory.teleport = position.norm_squared().is_finite().then_some(position);
        self.memory.seeks_room = false;
    }

    /// As `teleport`, but if the place is taken or has no floor, it comes to the nearest that is free and has one.
    pub fn teleport_near(&mut self, position: Vec3) {
        self.teleport(position);
        self.memory.seeks_room = true;
    }

    /// Forgets all that it touched, as those handles mean other nodes in the scene that it has been copied to.
    pub(crate) fn enter_scene(&mut self) {
        let Memory { home, now, groups, .. } = *self.memory;
        *self.memory = Memory { home, now, groups, has_travelled: true, ..Default::default() };
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.memory.placed
    }

    pub(super) fn order(&mut self, orders: Orders) {
        self.memory.orders = orders;
    }

    pub(super) fn is_teleporting(&self) -> bool {
        self.memory.teleport.is_some()
    }

    pub(super) fn driven(&self) -> Vec3 {
        self.frame() * self.memory.driven
    }

    /// The part of the last move's velocity that something stopped.
    pub(super) fn blocked(&self) -> Vec3 {
        self.memory.blocked
    }

    /// Whether the last move began with the body being put somewhere.
    pub(crate) fn was_put(&self) -> bool {
        self.memory.was_put
    }

    /// Degrees that the ground turned the body in the last move.
    pub(crate) fn turned(&self) -> f32 {
        self.memory.turned
    }

    /// The velocity of the ground that it stands on or has jumped from, or of what it holds.
    pub fn ground_velocity(&self) -> Vec3 {
        self.memory.ground_velocity
    }

    /// Whether the capsule has its crouch height.
    pub fn is_crouched(&self) -> bool {
        self.memory.low
    }

    /// As `filter`, for a move.
    fn drifting_filter(&self, node: Handle<Node>) -> QueryFilter {
        QueryFilter { drift: self.memory.inherited, slip: self.memory.slip, ..self.filter(node) }
    }

    /// Queries made with this meet what the body meets. `node` is the body's own.
    pub(crate) fn filter(&self, node: Handle<Node>) -> QueryFilter {
        QueryFilter { node, groups: self.memory.groups, frame: self.frame(), ..Default::default() }
    }

    /// The capsule's height as it stands or crouches now.
    pub(crate) fn current_height(&self) -> f32 {
        self.capsule(self.memory.low).height
    }

    /// The collider's groups, also before the first move.
    pub(crate) fn groups_in(&self, graph: &Graph) -> InteractionGroups {
        graph.try_get_of_type::<Collider>(*self.collider).map(Collider::collision_groups).unwrap_or_default()
    }

    /// The yaw that the next move starts from.
    pub(super) fn next_yaw(&self) -> f32 {
        self.memory.next_yaw.unwrap_or(self.memory.now.yaw)
    }

    /// How fast it was falling, if it came down in the last move, in metres a second.
    pub(crate) fn landing_speed(&self) -> f32 {
        self.memory.landing_speed
    }

    pub(crate) fn feet(&self) -> Vec3 {
        self.memory.feet
    }

    /// How far what it rides carried it in the last move. Until the next move, that is about so far ahead of it.
    pub(crate) fn carried(&self) -> Vec3 {
        self.memory.carried
    }

    /// The point on the line through the middle of the capsule that is nearest to another.
    pub(crate) fn nearest_on_axis(&self, point: Vec3) -> Vec3 {
        let height = (point - self.feet()).dot(&self.up()).min(self.current_height() - *self.radius);
        self.feet() + self.up() * height.max(*self.radius)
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

    /// The origin and the frame between the last two ticks, and how far what is seen trails above them.
    pub(crate) fn drawn_place(&self, share: f32) -> (Vec3, Quat, f32) {
        let Memory { before, now, .. } = &*self.memory;
        let frame = if before.frame == now.frame { now.frame } else { blend(before.frame, now.frame, share) };
        (
            before.position.lerp(&now.position, share),
            frame,
            crate::support::smoothing::lerp(before.step_lag, now.step_lag, share),
        )
    }

    pub(crate) fn rotation(&self) -> Quat {
        self.frame() * yaw_rotation(self.yaw())
    }

    fn pose_visual(&self, graph: &mut Graph, share: f32) {
        let Memory { before, now, .. } = &*self.memory;
        let (position, frame, step_lag) = self.drawn_place(share);
        let rotation = frame * yaw_rotation(before.yaw + wrap_degrees(now.yaw - before.yaw) * share);
        graph.place(*self.visual, position + frame * Vec3::y() * step_lag + self.glide(share), rotation);
    }

    fn draw(&mut self, frame: &mut Frame) {
        // Physics has since written the rotation back, and gets it badly wrong near a half turn.
        frame.graph.face(frame.node, self.rotation());
        self.pose_visual(frame.graph, frame.blend);
        for index in 0..frame.graph[frame.node].children().len() {
            frame.refresh(frame.graph[frame.node].children()[index]);
        }
    }
}

/// Queries made with this meet what a node's `CharacterBody` meets, or everything if it has none.
pub(crate) fn filter_of(graph: &Graph, node: Handle<Node>) -> QueryFilter {
    graph.script::<CharacterBody>(node).map_or(QueryFilter { node, ..Default::default() }, |body| body.filter(node))
}
