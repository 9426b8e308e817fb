use super::{
    mover::{Mover, OnPin, Pose},
    timetable::{Progress, Timetable},
};
use crate::{prelude::*, state::Field, support::nodes::yaw_rotation};
use fyrox::core::algebra::Point3;

/// In metres a second. With no speed at all, it would lose its place on its round.
const SLOWEST: f32 = 1e-6;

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
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub speed: Setting<f32>,
    /// How long it waits at its start and at each stop, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub wait_time: Setting<f32>,
    /// How fast it turns about the vertical, in degrees a second.
    #[reflect(min_value = -720.0, max_value = 720.0, step = 5.0)]
    pub spin: Setting<f32>,
    /// Off, it stands where it is. A wire that leads here sets it.
    pub running: Setting<bool>,
    /// On, it goes round and turns the other way, from where it is.
    pub reversed: Setting<bool>,
    /// What it does when it would squeeze a living character. It never passes through one.
    pub on_pin: Setting<OnPin>,
    /// Hit points that Crush takes in a second.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 10.0)]
    pub crush_damage: Setting<f32>,
    /// A child at its origin that holds the model. It is moved to draw between ticks. Optional.
    pub visual: Setting<Handle<Node>>,
    /// Where it was placed, in its parent's space.
    #[reflect(hidden)]
    home: Option<Pose>,
    /// Whether a script had moved it from its place in the level before it started.
    #[reflect(hidden)]
    is_off_its_mark: bool,
    /// Seconds that it has run already when it starts. A save of version 1 has only this.
    #[reflect(hidden)]
    clock: f64,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    #[visit(skip)]
    #[reflect(hidden)]
    mover: Mover,
}

#[derive(Visit, Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Memory {
    progress: Progress,
    /// In degrees.
    angle: f64,
    /// Seconds for which it has been crushing someone.
    crushed_for: Option<f32>,
}

state!(MovingPlatform { memory: Memory, home: Option<Pose>, is_off_its_mark: bool, running: bool, reversed: bool });

impl Default for MovingPlatform {
    fn default() -> Self {
        Self {
            stops: Default::default(),
            speed: 2.0.into(),
            wait_time: 1.5.into(),
            spin: 0.0.into(),
            running: true.into(),
            reversed: false.into(),
            on_pin: OnPin::Stop.into(),
            crush_damage: 200.0.into(),
            visual: Default::default(),
            home: None,
            is_off_its_mark: false,
            clock: 0.0,
            memory: Default::default(),
            mover: Default::default(),
        }
    }
}

impl MovingPlatform {
    fn timetable(&self) -> Timetable<impl Iterator<Item = Vec3> + Clone + '_> {
        let (speed, wait_time) = (self.speed.max(SLOWEST), self.wait_time.max(0.0));
        Timetable { stops: self.stops.iter().map(|stop| stop.offset), speed, wait_time }
    }

    fn after(&self, seconds: f64) -> Memory {
        let Memory { progress, angle, .. } = *self.memory;
        let angle = (angle + f64::from(*self.spin) * seconds) % 360.0;
        Memory { progress: self.timetable().after(progress, seconds), angle, crushed_for: None }
    }

    fn world_pose(&self, graph: &Graph, node: Handle<Node>, at: &Memory) -> Pose {
        let (home, parent) = (self.home.unwrap_or_default(), graph[node].parent());
        let place = Point3::from(home.position + self.timetable().offset(at.progress));
        Pose {
            position: graph.world_matrix(parent).transform_point(&place).coords,
            rotation: yaw_rotation(at.angle as f32) * graph.world_rotation(parent) * home.rotation,
        }
    }

    /// Settles where it will be in the next tick.
    fn plan(&mut self, tick: &mut Tick) {
        if let Some(is_on) = tick.wire().filter(|_| tick.has_authority()) {
            self.running.write(is_on);
        }
        let seconds = if *self.running { f64::from(tick.dt) } else { 0.0 };
        let ahead = self.after(if *self.reversed { -seconds } else { seconds });
        let pinned = self.mover.head_for(tick, self.world_pose(&tick.scene.graph, tick.node, &ahead), "MovingPlatform");
        if pinned.is_empty() {
            *self.memory = ahead;
        } else if *self.on_pin == OnPin::TurnBack {
            *self.reversed = !*self.reversed;
        } else if *self.on_pin == OnPin::Crush {
            Mover::crush(tick, &pinned, *self.crush_damage, &mut self.memory.crushed_for);
        }
    }
}

impl Staged for MovingPlatform {
    const STAGE: Stage = Stage::Platform;

    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        Mover::find_home(scene, node, &mut self.home, &mut self.is_off_its_mark);
        let head_start = std::mem::take(&mut self.clock);
        if head_start != 0.0 {
            *self.memory = self.after(head_start);
        }
        self.mover = Mover::new(&scene.graph, node, self.world_pose(&scene.graph, node, &self.memory));
    }

    fn tick(&mut self, tick: &mut Tick) {
        self.mover.arrive(tick, self.world_pose(&tick.scene.graph, tick.node, &self.memory));
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::World, Self::plan);
        run_before_drawing(ctx, |it: &mut Self, frame| it.mover.draw(frame, *it.visual));
    }
}

staged_script!(MovingPlatform);
