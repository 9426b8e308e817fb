use super::{
    sidelong::Sidelong,
    viewpoint::{Framing, Lens},
};
use crate::{
    character::{CharacterBody, PlayerController, PlayerMovement, View},
    collision::Collision,
    input::{Action, Seats},
    prelude::*,
    support::smoothing::{closing, ease, fade, lerp},
    tick::{Role, Store},
};
use fyrox::scene::{
    camera::{Camera, Projection},
    collider::BitMask,
    sound::listener::Listener,
};

/// The near plane's corners keep this share of their distance from the camera as clearance.
const NEAR_PLANE_MARGIN: f32 = 1.1;
/// A ball of this share of the body's radius moves freely inside the capsule.
const SNUG: f32 = 0.9;

/// A shake rolls the picture at this many radians a second, widens it, and dies away over `SHAKE_TIME` seconds.
const SHAKE_RATE: f32 = 45.0;
const SHAKE_TIME: f32 = 0.09;
/// The share of a jolt that is roll, and the most that jolts add up to, in degrees.
const ROLL: f32 = 0.4;
const MAX_JOLT: f32 = 12.0;
/// The view skips the rest of a crouch's easing if that saves this many metres of its boom.
const WORTH_DUCKING: f32 = 1.0;

/// On a split screen, the top four bits of render masks each stand for one seat.
const SEAT_BITS: u32 = 0xF000_0000;

/// Places a camera from the view: at the eyes, or on a boom that never enters or sees through a wall.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4120")]
#[visit(optional)]
pub struct CameraRig {
    /// The camera to place, a child of this node.
    pub camera: Setting<Handle<Node>>,
    /// The height of the eyes, or of the point that the boom swings round, in metres.
    #[reflect(min_value = 0.0, max_value = 40.0, step = 0.05)]
    pub pivot_height: Setting<f32>,
    /// The boom's length, in metres. 0 is first person.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub distance: Setting<f32>,
    /// The boom's length in fine sight, as a share of the usual one.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub fine_sight_distance: Setting<f32>,
    /// How far the boom is to the right of the character, in metres. Swap shoulder mirrors it.
    #[reflect(min_value = -10.0, max_value = 10.0, step = 0.05)]
    pub shoulder_offset: Setting<f32>,
    /// Added to the view's pitch except in flight, in degrees. Negative looks down from above.
    #[reflect(min_value = -80.0, max_value = 80.0, step = 1.0)]
    pub tilt: Setting<f32>,
    /// The vertical field of view, in degrees.
    #[reflect(min_value = 5.0, max_value = 140.0, step = 1.0)]
    pub field_of_view: Setting<f32>,
    /// The gap that the camera keeps from walls, in metres. It is at most the body's radius.
    #[reflect(min_value = 0.01, max_value = 2.0, step = 0.01)]
    pub collision_radius: Setting<f32>,
    /// How long the boom takes to ease out after a wall has pushed it in, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub ease_out_time: Setting<f32>,
    /// How long crouching, swapping shoulder and the tilt take to change the view, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub transition_time: Setting<f32>,
    /// The body's visual is hidden while the camera is nearer the pivot than this, in metres.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub hide_distance: Setting<f32>,
    /// How much shots and blasts shake the picture, as a multiple of the usual. It never moves the aim. 0 is off.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.1)]
    pub shake: Setting<f32>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    /// The degrees of a shake, and the seconds since it began.
    #[visit(skip)]
    #[reflect(hidden)]
    jolt: Vec2,
    /// The camera's own, as the scene has it.
    #[visit(skip)]
    #[reflect(hidden)]
    near_plane: Option<f32>,
    /// The player's own setting, which the simulation leaves out.
    #[visit(skip)]
    #[reflect(hidden)]
    field_of_view_offset: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    framing: Framing,
    #[visit(skip)]
    #[reflect(hidden)]
    sidelong: Sidelong,
    /// Whether render masks hide what is under the camera.
    #[visit(skip)]
    #[reflect(hidden)]
    hides_held: bool,
}

state!(CameraRig { memory: Memory });

impl Default for CameraRig {
    fn default() -> Self {
        Self {
            camera: Default::default(),
            pivot_height: 1.65.into(),
            distance: 0.0.into(),
            fine_sight_distance: 0.55.into(),
            shoulder_offset: 0.0.into(),
            tilt: 0.0.into(),
            field_of_view: 65.0.into(),
            collision_radius: 0.15.into(),
            ease_out_time: 0.25.into(),
            transition_time: 0.25.into(),
            hide_distance: 0.6.into(),
            memory: Default::default(),
            shake: 1.0.into(),
            jolt: Vec2::zeros(),
            near_plane: None,
            field_of_view_offset: 0.0,
            framing: Default::default(),
            sidelong: Default::default(),
            hides_held: false,
        }
    }
}

/// Everything about the camera that changes over time, so that frames can lie between two of them.
#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Blends {
    crouch: f32,
    swap: f32,
    flight: f32,
    sight: f32,
    field_of_view: f32,
    kick: f32,
    /// The shares of the shoulder offset and of the boom that walls have taken away.
    squeeze: Vec2,
}

impl Blends {
    fn toward(self, to: Self, t: f32) -> Self {
        Self {
            crouch: lerp(self.crouch, to.crouch, t),
            swap: lerp(self.swap, to.swap, t),
            flight: lerp(self.flight, to.flight, t),
            sight: lerp(self.sight, to.sight, t),
            field_of_view: lerp(self.field_of_view, to.field_of_view, t),
            kick: lerp(self.kick, to.kick, t),
            squeeze: self.squeeze.lerp(&to.squeeze, t),
        }
    }
}

/// What a weapon asks of the camera.
#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sight {
    pub blend: f32,
    pub field_of_view: f32,
    pub kick: f32,
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    now: Option<Blends>,
    before: Blends,
    swapped: bool,
    sight: Sight,
    lens: Lens,
}

struct Moment {
    node: Handle<Node>,
    blend: f32,
    view: View,
}

fn switch_camera(graph: &mut Graph, camera: Handle<Node>, visual: Handle<Node>, is_on: bool) {
    graph.show(visual, true);
    graph.show(camera, is_on);
    let Ok(lens) = graph.try_get_mut_of_type::<Camera>(camera) else { return };
    lens.set_enabled(is_on);
    for part in graph.in_order(camera) {
        if graph[part].cast::<Listener>().is_some() {
            graph[part].set_enabled(is_on);
        }
    }
}

impl CameraRig {
    /// The camera's place in the world in the last tick.
    pub fn position(&self) -> Vec3 {
        self.picture().position
    }

    /// Whether its picture is, or is blending with, one that [`Tick::offer_view`] has given it.
    pub fn is_in_shot(&self) -> bool {
        self.framing.is_active()
    }

    /// Shakes the picture by some degrees, round the dot.
    pub fn jolt(&mut self, degrees: f32) {
        self.jolt = Vec2::x() * (self.jolt.x * (-self.jolt.y / SHAKE_TIME).exp() + degrees.max(0.0)).min(MAX_JOLT);
    }

    /// Eases the picture round to the character's right by some degrees. Call it in each tick, before `Stage::Camera`.
    /// It never moves the aim.
    pub fn swing_aside(&mut self, degrees: f32) {
        self.sidelong.wanted = if degrees.is_finite() { degrees } else { 0.0 };
    }

    /// It holds for the next tick.
    pub(crate) fn set_sight(&mut self, sight: Sight) {
        self.memory.sight = sight;
    }

    pub(crate) fn lens(&self) -> Lens {
        self.as_shown(self.memory.lens, self.memory.now.map_or(0.0, |now| now.sight))
    }

    /// As `lens`, or a shot's. It is for show.
    pub(crate) fn picture(&self) -> Lens {
        let lens = self.framing.picture(self.sidelong.lens.unwrap_or(self.lens()), 1.0, 0.0);
        // Detail goes by the distance from this.
        Lens { pivot: if self.framing.is_active() { lens.position } else { lens.pivot }, ..lens }
    }

    /// With the player's own field of view, which fine sight takes out.
    fn as_shown(&self, lens: Lens, sight: f32) -> Lens {
        Lens {
            field_of_view: (lens.field_of_view + self.field_of_view_offset * (1.0 - sight)).clamp(1.0, 170.0),
            ..lens
        }
    }

    /// The ball that the camera moves as must fit wherever the body does.
    fn clearance(&self, body: &CharacterBody) -> f32 {
        self.collision_radius.min(*body.radius * SNUG)
    }

    /// Finds the camera's place, squeezing the boom further where walls call for it.
    fn solve(&self, graph: &Graph, store: &mut Store, moment: &Moment, blends: &mut Blends) -> Option<Lens> {
        let body = graph.script::<CharacterBody>(moment.node)?;
        let radius = self.clearance(body);
        let (motor, mut nearby) = store.get_mut::<Collision>().around(graph, body.filter(moment.node));
        let mut free = |from: Vec3, motion: Vec3| {
            if motion == Vec3::zeros() {
                1.0
            } else {
                motor.sweep_ball(from.into(), motion.into(), radius, &mut nearby)
            }
        };

        // The eyes ease down after the capsule has shrunk, so they are swept up from inside it.
        let (origin, frame, step_lag) = body.drawn_place(moment.blend);
        let up = frame * Vec3::y();
        let (standing, crouched) = (body.capsule(false), body.capsule(true));
        let drop = (standing.height - crouched.height) * ease(blends.crouch);
        let inside = origin + body.feet() - body.position() + up * (crouched.height - crouched.radius);
        let rise = origin + up * (*self.pivot_height - drop + step_lag) - inside;
        let pivot = inside + rise * free(inside, rise);

        let pitch = moment.view.pitch + blends.kick + *self.tilt * (1.0 - ease(blends.flight));
        let rotation = frame * View { pitch: pitch.clamp(-89.9, 89.9), ..moment.view }.rotation();
        let shoulder = rotation * -Vec3::x() * *self.shoulder_offset * (1.0 - 2.0 * ease(blends.swap));
        blends.squeeze.x = blends.squeeze.x.max(1.0 - free(pivot, shoulder));
        // The boom is swept from the pivot, not the shoulder, so that nothing hides the character.
        let back = rotation * -Vec3::z() * *self.distance * lerp(1.0, *self.fine_sight_distance, blends.sight);
        let boom = shoulder * (1.0 - blends.squeeze.x) + back;
        blends.squeeze.y = blends.squeeze.y.max(1.0 - free(pivot, boom));
        Some(Lens {
            position: pivot + boom * (1.0 - blends.squeeze.y),
            rotation,
            pivot,
            field_of_view: blends.field_of_view,
        })
    }

    fn swing(&mut self, tick: &mut Tick, mut moment: Moment, mut blends: Blends) {
        let mut sidelong = self.sidelong;
        if let Some((degrees, squeeze)) =
            sidelong.advance(blends.squeeze, [*self.transition_time, *self.ease_out_time], tick.dt)
        {
            (moment.view.yaw, blends.squeeze) = (moment.view.yaw + degrees, *squeeze);
            let lens = self.solve(&tick.scene.graph, tick.store, &moment, &mut blends);
            *squeeze = blends.squeeze;
            sidelong.lens = lens.map(|lens| self.as_shown(lens, blends.sight));
        }
        self.sidelong = sidelong;
    }

    /// Another machine's player has a camera to aim from, which draws and hears nothing. Its body always shows.
    pub(crate) fn set_in_use(graph: &mut Graph, node: Handle<Node>, is_in_use: bool) {
        if let Some((rig, body)) = graph.script::<Self>(node).zip(graph.script::<CharacterBody>(node)) {
            switch_camera(graph, *rig.camera, *body.visual, is_in_use);
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        if Role::online(frame.store).is_some_and(|role| role.remote_players.contains(&frame.node)) {
            return;
        }
        let graph = &*frame.graph;
        let scripts = graph.script::<CharacterBody>(frame.node).zip(graph.script::<PlayerMovement>(frame.node));
        let Some(((body, movement), now)) = scripts.zip(self.memory.now) else { return };
        // The view runs ahead of the tick, by what the devices and a turntable will have added to it.
        let seats = frame.store.get_mut::<Seats>();
        let input = seats.of(graph, frame.node).map(|seat| &seats.all[seat].input);
        let look = input.map(|input| input.pending_look(frame.blend * frame.dt));
        let shake = *self.shake * input.map_or(1.0, |input| input.settings().camera_shake);
        let turn = look.filter(|_| !movement.is_held()).unwrap_or_default() + Vec2::x() * body.turned() * frame.blend;
        let view = movement.intent().view;
        let view = graph
            .script::<PlayerController>(frame.node)
            .map_or(view, |controller| controller.drawn_view(view, turn, frame.blend));
        let mut moment = Moment { node: frame.node, blend: frame.blend, view };
        let (mut blends, glide) = (self.memory.before.toward(now, frame.blend), body.glide(frame.blend));
        if let Some((degrees, squeeze)) = self.sidelong.between(frame.blend) {
            (moment.view.yaw, blends.squeeze) = (view.yaw + degrees, squeeze);
        }
        if let Some(lens) = self.solve(graph, frame.store, &moment, &mut blends) {
            let mut lens = self.as_shown(lens, blends.sight);
            (lens.position, lens.pivot) = (lens.position + glide, lens.pivot + glide);
            let time = self.jolt.y + frame.blend * frame.dt;
            let degrees = self.jolt.x * shake * (-time / SHAKE_TIME).exp();
            lens.rotation *=
                Quat::from_axis_angle(&Vec3::z_axis(), (ROLL * degrees).to_radians() * (SHAKE_RATE * time).sin());
            lens.field_of_view = (lens.field_of_view * (1.0 + degrees / 60.0)).min(175.0);
            let lens = self.framing.picture(lens, frame.blend, frame.dt);
            self.show(frame.graph, frame.store, frame.node, lens, frame.screen);
            frame.refresh(*self.camera);
        }
    }

    /// What is under the camera shows only to the seats in `own`, and a body that is too near only to the others.
    fn mask(&self, graph: &mut Graph, visual: Handle<Node>, own: u32, shows_body: bool) {
        let Ok(camera) = graph.try_get_node(*self.camera).map(|camera| camera.render_mask.0) else { return };
        let parts = |root| graph.is_valid_handle(root).then(|| graph.traverse_handle_iter(root)).into_iter().flatten();
        let body = if shows_body || own == SEAT_BITS { u32::MAX } else { SEAT_BITS & !own };
        let viewers = if own == SEAT_BITS { u32::MAX } else { own };
        let held = parts(*self.camera).skip(1).map(|part| (part, if self.hides_held { 0 } else { viewers }));
        let masks =
            parts(visual).map(|part| (part, body)).chain(held).chain([(*self.camera, camera & !SEAT_BITS | own)]);
        for (node, mask) in masks.filter(|(node, mask)| graph[*node].render_mask.0 != *mask).collect::<Vec<_>>() {
            graph[node].render_mask.set_value_silent(BitMask(mask));
        }
    }

    fn show(&mut self, graph: &mut Graph, store: &mut Store, node: Handle<Node>, lens: Lens, screen: Vec2) {
        let Some((visual, clearance)) =
            graph.script(node).map(|body: &CharacterBody| (*body.visual, self.clearance(body)))
        else {
            return;
        };
        graph.place(*self.camera, lens.position, lens.rotation);
        if Role::online(store).is_some_and(|role| role.remote_players.contains(&node)) {
            if graph.try_get_of_type::<Camera>(*self.camera).is_ok_and(Camera::is_enabled) {
                switch_camera(graph, *self.camera, visual, false);
            }
            return;
        }
        let (seats, shows_body) =
            (store.get_mut::<Seats>(), lens.position.metric_distance(&lens.pivot) >= *self.hide_distance);
        let seat = seats.of(graph, node);
        if let Some(seat) = seat {
            seats.all[seat].ears = Some((lens.position, lens.rotation));
        }
        let shared = seat.filter(|_| seats.playing(graph).count() > 1);
        let screen = shared.map_or(screen, |seat| seats.view(graph, seat, screen).1);
        graph.show(visual, shows_body || shared.is_some());
        let was_shared = graph.try_get_node(*self.camera).is_ok_and(|it| it.render_mask.0 & SEAT_BITS != SEAT_BITS);
        let hid_held = std::mem::replace(&mut self.hides_held, self.framing.is_active());
        if shared.is_some() || was_shared || hid_held || self.hides_held {
            self.mask(
                graph,
                visual,
                shared.map_or(SEAT_BITS, |seat| 1 << (SEAT_BITS.trailing_zeros() + seat as u32)),
                shows_body,
            );
        }
        if let Ok(Projection::Perspective(projection)) =
            graph.try_get_mut_of_type::<Camera>(*self.camera).map(Camera::projection_mut)
        {
            projection.fov = lens.field_of_view.to_radians();
            // The near plane gives way, so that the window's shape does not move the camera.
            let half_height = (projection.fov / 2.0).tan();
            let corner = Vec3::new(half_height * screen.x / screen.y, half_height, 1.0).norm();
            let own = *self.near_plane.get_or_insert(projection.z_near);
            projection.z_near = own.min(clearance / (corner * NEAR_PLANE_MARGIN));
        }
    }
}

impl Staged for CameraRig {
    const STAGE: Stage = Stage::Camera;

    fn tick(&mut self, tick: &mut Tick) {
        let Some((body, movement)) = tick.sibling::<CharacterBody>().zip(tick.sibling::<PlayerMovement>()) else {
            return tick
                .complain("CameraRig", "it has nothing to follow; add CharacterBody and PlayerMovement to this node");
        };
        self.jolt.y += tick.dt;
        self.field_of_view_offset = tick.known_input().map_or(0.0, |input| input.settings().field_of_view_offset);
        let sight = std::mem::take(&mut self.memory.sight);
        self.memory.swapped ^= movement.pressed().has(Action::SwapShoulder);
        let before = self.memory.now.unwrap_or_default();
        let follow = |blend: f32, on: bool| fade(blend, on, *self.transition_time, tick.dt);
        let mut now = Blends {
            crouch: follow(before.crouch, body.is_crouched()),
            swap: follow(before.swap, self.memory.swapped),
            flight: follow(before.flight, movement.is_flying()),
            sight: sight.blend,
            field_of_view: lerp(*self.field_of_view, sight.field_of_view, sight.blend),
            kick: sight.kick,
            squeeze: before.squeeze * (1.0 - closing(*self.ease_out_time, tick.dt)),
        };
        let moment = Moment { node: tick.node, blend: 1.0, view: movement.intent().view };
        let (mut ducked, is_ducking) = (Blends { crouch: 1.0, ..now }, body.is_crouched() && now.crouch < 1.0);
        let Some(mut lens) = self.solve(&tick.scene.graph, tick.store, &moment, &mut now) else { return };
        // A slide can be under a roof before the view has eased down. Ducking at once jars less than losing the boom.
        let lower = is_ducking.then(|| self.solve(&tick.scene.graph, tick.store, &moment, &mut ducked)).flatten();
        if let Some(lower) = lower.filter(|_| (now.squeeze.y - ducked.squeeze.y) * *self.distance > WORTH_DUCKING) {
            (now, lens) = (ducked, lower);
            if let Some(before) = &mut self.memory.now {
                before.crouch = 1.0;
            }
        }
        if tick.scene.graph.try_get_of_type::<Camera>(*self.camera).is_err() {
            tick.complain("CameraRig.camera", "there is no picture; assign a child camera");
        }
        if !tick.is_replaying() {
            self.swing(tick, moment, now);
        }
        let own = self.sidelong.lens.unwrap_or(self.as_shown(lens, now.sight));
        if !tick.is_replaying() {
            self.framing.advance(tick, own);
        }
        self.show(&mut tick.scene.graph, tick.store, tick.node, self.framing.picture(own, 1.0, 0.0), tick.screen);
        let memory = &mut *self.memory;
        (memory.before, memory.lens) = (memory.now.replace(now).unwrap_or(now), lens);
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(CameraRig);
