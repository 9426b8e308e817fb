use crate::{
    character::{CharacterBody, PlayerController, PlayerMovement, View},
    combat::GunController,
    input::Action,
    prelude::*,
    smoothing::{closing, ease, fade, lerp},
    tick::Shared,
};
use fyrox::scene::camera::{Camera, Projection};

/// The near plane's corners keep this share of their distance from the camera as clearance.
const NEAR_PLANE_MARGIN: f32 = 1.1;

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
    /// The gap that the camera keeps from walls, in metres. It grows to fit the near plane.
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
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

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
        }
    }
}

/// Everything about the camera that changes over time, so that frames can lie between two of them.
#[derive(Clone, Copy, Default)]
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

#[derive(Default)]
struct Memory {
    now: Option<Blends>,
    before: Blends,
    swapped: bool,
    lens: Lens,
}

/// Where the camera was in the last tick, which is what shots are aimed from.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lens {
    pub position: Vec3,
    pub rotation: Quat,
    pub pivot: Vec3,
    pub field_of_view: f32,
}

struct Moment {
    node: Handle<Node>,
    blend: f32,
    view: View,
    screen: Vec2,
}

impl CameraRig {
    /// The camera's place in the world in the last tick.
    pub fn position(&self) -> Vec3 {
        self.memory.lens.position
    }

    pub(crate) fn lens(&self) -> Lens {
        self.memory.lens
    }

    /// Finds the camera's place, squeezing the boom further where walls call for it.
    fn solve(&self, graph: &Graph, shared: &mut Shared, moment: &Moment, blends: &mut Blends) -> Option<Lens> {
        let body = graph.script::<CharacterBody>(moment.node)?;
        let near = graph.try_get_of_type::<Camera>(*self.camera).ok()?.projection().z_near();
        let half_height = (blends.field_of_view.to_radians() / 2.0).tan();
        let corner = Vec3::new(half_height * moment.screen.x / moment.screen.y, half_height, 1.0).norm() * near;
        let radius = self.collision_radius.max(corner * NEAR_PLANE_MARGIN);
        let (motor, mut nearby) = shared.collision.around(graph, moment.node, body.groups());
        let mut free = |from: Vec3, motion: Vec3| {
            if motion == Vec3::zeros() {
                1.0
            } else {
                motor.sweep_ball(from.into(), motion.into(), radius, &mut nearby)
            }
        };

        // The eyes ease down after the capsule has shrunk, so they are swept up from inside it.
        let (origin, step_lag) = body.drawn_position(moment.blend);
        let drop = (*body.height - *body.crouch_height).max(0.0) * ease(blends.crouch);
        let inside = origin + Vec3::y() * (*body.crouch_height - *body.radius).max(*body.radius);
        let rise = origin + Vec3::y() * (*self.pivot_height - drop + step_lag) - inside;
        let pivot = inside + rise * free(inside, rise);

        let pitch = moment.view.pitch + blends.kick + *self.tilt * (1.0 - ease(blends.flight));
        let rotation = View { pitch: pitch.clamp(-89.9, 89.9), ..moment.view }.rotation();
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

    fn show(&self, graph: &mut Graph, node: Handle<Node>, lens: Lens) {
        graph.place(*self.camera, lens.position, lens.rotation);
        if let Ok(Projection::Perspective(lens_of_camera)) =
            graph.try_get_mut_of_type::<Camera>(*self.camera).map(Camera::projection_mut)
        {
            lens_of_camera.fov = lens.field_of_view.to_radians();
        }
        if let Some(visual) = graph.script::<CharacterBody>(node).map(|body| *body.visual) {
            graph.show(visual, lens.position.metric_distance(&lens.pivot) >= *self.hide_distance);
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
        let sight = tick.sibling::<GunController>().map(GunController::sight).unwrap_or_default();
        self.memory.swapped ^= movement.pressed().has(Action::SwapShoulder);
        let before = self.memory.now.unwrap_or_default();
        let follow = |blend: f32, on: bool| fade(blend, on, *self.transition_time, tick.dt);
        let field_of_view = (*self.field_of_view + tick.shared.input.settings().field_of_view_offset).clamp(1.0, 170.0);
        let mut now = Blends {
            crouch: follow(before.crouch, body.is_crouched()),
            swap: follow(before.swap, self.memory.swapped),
            flight: follow(before.flight, movement.is_flying()),
            sight: sight.blend,
            field_of_view: lerp(field_of_view, sight.field_of_view, sight.blend),
            kick: sight.kick,
            squeeze: before.squeeze * (1.0 - closing(*self.ease_out_time, tick.dt)),
        };
        let moment = Moment { node: tick.node, blend: 1.0, view: movement.intent().view, screen: tick.screen };
        let Some(lens) = self.solve(&tick.scene.graph, tick.shared, &moment, &mut now) else {
            return tick.complain("CameraRig.camera", "there is no picture; assign a child camera");
        };
        self.show(&mut tick.scene.graph, tick.node, lens);
        let memory = &mut *self.memory;
        (memory.before, memory.lens) = (memory.now.replace(now).unwrap_or(now), lens);
    }

    fn draw(&mut self, frame: &mut Frame) {
        let graph = &*frame.graph;
        let scripts = graph.script::<CharacterBody>(frame.node).zip(graph.script::<PlayerMovement>(frame.node));
        let Some(((body, movement), now)) = scripts.zip(self.memory.now) else { return };
        // The view runs ahead of the tick, by what the devices and a turntable will have added to it.
        let turn = frame.shared.input.pending_look(frame.blend * frame.dt) + Vec2::x() * body.turned() * frame.blend;
        let view = movement.intent().view;
        let view =
            graph.script::<PlayerController>(frame.node).map_or(view, |controller| controller.turned(view, turn));
        let moment = Moment { node: frame.node, blend: frame.blend, view, screen: frame.screen };
        let mut blends = self.memory.before.toward(now, frame.blend);
        if let Some(lens) = self.solve(graph, frame.shared, &moment, &mut blends) {
            self.show(frame.graph, frame.node, lens);
        }
    }
}

staged_script!(CameraRig);
