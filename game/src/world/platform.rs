use crate::{
    collision::steady,
    nodes::{blend, yaw_rotation},
    prelude::*,
    smoothing::ease,
};
use fyrox::{
    core::algebra::Point3,
    scene::rigidbody::{RigidBody, RigidBodyType},
};

/// A place that a platform calls at.
#[derive(Visit, Reflect, Debug, Default, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4184")]
#[visit(optional)]
#[non_exhaustive]
pub struct PlatformStop {
    /// From where the platform starts, along its parent's axes, in metres.
    #[reflect(min_value = -10000.0, max_value = 10000.0, step = 0.5)]
    pub offset: Vec3,
}

/// Moves a kinematic rigid body through its stops and back to its start, and turns it.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4185")]
#[visit(optional)]
pub struct MovingPlatform {
    /// The places that it visits in turn. One makes a lift or a ferry, and none a turntable.
    pub stops: Setting<Vec<PlatformStop>>,
    /// Its mean speed between stops, in metres a second. It eases in and out.
    #[reflect(min_value = 0.01, max_value = 100.0, step = 0.1)]
    pub speed: Setting<f32>,
    /// How long it waits at its start and at each stop, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub wait_time: Setting<f32>,
    /// How fast it turns about the vertical, in degrees a second.
    #[reflect(min_value = -720.0, max_value = 720.0, step = 5.0)]
    pub spin: Setting<f32>,
    /// A child at its origin that holds the model. It is moved to draw between ticks. Optional.
    pub visual: Setting<Handle<Node>>,
    /// Where it was placed, in its parent's space.
    #[reflect(hidden)]
    home: Option<Pose>,
    #[reflect(hidden)]
    clock: f64,
    #[visit(skip)]
    #[reflect(hidden)]
    seen: [Pose; 2],
}

#[derive(Visit, Debug, Default, Clone, Copy)]
struct Pose {
    position: Vec3,
    rotation: Quat,
}

impl Default for MovingPlatform {
    fn default() -> Self {
        Self {
            stops: Default::default(),
            speed: 2.0.into(),
            wait_time: 1.5.into(),
            spin: 0.0.into(),
            visual: Default::default(),
            home: None,
            clock: 0.0,
            seen: Default::default(),
        }
    }
}

impl MovingPlatform {
    /// The renderer has the body where the last tick found it.
    fn draw(&mut self, frame: &mut Frame) {
        let [before, now] = self.seen;
        let to_local = now.rotation.inverse();
        if let Ok(visual) = frame.graph.try_get_node_mut(*self.visual) {
            visual
                .local_transform_mut()
                .set_position(to_local * (before.position - now.position) * (1.0 - frame.blend))
                .set_rotation(to_local * blend(before.rotation, now.rotation, frame.blend));
            frame.refresh(*self.visual);
        }
    }

    fn offset(&self) -> Vec3 {
        let places = || self.stops.iter().map(|stop| stop.offset);
        let legs = || [Vec3::zeros()].into_iter().chain(places()).zip(places().chain([Vec3::zeros()]));
        let travel_time = |(from, to): (Vec3, Vec3)| from.metric_distance(&to) / *self.speed;
        let round: f32 = legs().map(|leg| *self.wait_time + travel_time(leg)).sum();
        let mut time = (self.clock % f64::from(round.max(f32::EPSILON))) as f32;
        for (from, to) in legs() {
            time -= *self.wait_time;
            let span = travel_time((from, to));
            if time < span {
                return from.lerp(&to, ease(time / span.max(f32::EPSILON)));
            }
            time -= span;
        }
        Vec3::zeros()
    }

    fn world_pose(&self, graph: &Graph, node: Handle<Node>) -> Pose {
        let (home, parent) = (self.home.unwrap_or_default(), graph[node].parent());
        let turn = yaw_rotation((f64::from(*self.spin) * self.clock % 360.0) as f32);
        Pose {
            position: graph.world_matrix(parent).transform_point(&Point3::from(home.position + self.offset())).coords,
            rotation: turn * graph.world_rotation(parent) * home.rotation,
        }
    }
}

impl Staged for MovingPlatform {
    const STAGE: Stage = Stage::Platform;

    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        let graph = &mut scene.graph;
        steady(graph, node);
        let local = graph[node].local_transform();
        self.home.get_or_insert(Pose { position: **local.position(), rotation: **local.rotation() });
        self.seen = [self.world_pose(graph, node); 2];
    }

    fn tick(&mut self, tick: &mut Tick) {
        let graph = &mut tick.scene.graph;
        // The node is put right first, as physics now and then writes a wrong rotation back to it.
        let now = self.world_pose(graph, tick.node);
        graph.place(tick.node, now.position, now.rotation);
        self.seen = [self.seen[1], now];
        self.clock += f64::from(tick.dt);
        // A target gives the body a velocity, which is what carries crates along.
        let next = self.world_pose(graph, tick.node);
        match graph.try_get_mut_of_type::<RigidBody>(tick.node) {
            Ok(body) if body.body_type() == RigidBodyType::KinematicPositionBased => {
                body.set_next_kinematic_translation(next.position);
                body.set_next_kinematic_rotation(next.rotation);
            }
            _ => tick.complain("MovingPlatform", "put it on a rigid body of type Kinematic Position Based"),
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(MovingPlatform);
