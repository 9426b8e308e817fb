use super::timetable::{Progress, Timetable};
use crate::{
    assets::Origin,
    character::CharacterBody,
    collision::{reach, steady, Collision, QueryFilter},
    combat::{is_alive, Damage},
    prelude::*,
    support::nodes::{blend, yaw_rotation},
};
use fyrox::{
    core::algebra::Point3,
    scene::rigidbody::{RigidBody, RigidBodyType},
};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A crush hurts once in this many seconds.
const CRUSH_INTERVAL: f32 = 0.25;
/// In metres a second. With no speed at all, it would lose its place on its round.
const SLOWEST: f32 = 1e-6;

/// What a platform does when its next step would squeeze a living character.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Visit, Reflect, AsRefStr, EnumString, VariantNames, TypeUuidProvider,
)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4188")]
#[non_exhaustive]
pub enum OnPin {
    /// It waits until the way is free.
    #[default]
    Stop,
    /// It goes back the way that it came.
    TurnBack,
    /// It waits, and hurts whoever is in the way.
    Crush,
}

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
    /// Off, it stands where it is.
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
    /// How far its colliders reach from its origin.
    #[visit(skip)]
    #[reflect(hidden)]
    reach: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    seen: [Pose; 2],
}

#[derive(Visit, Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Memory {
    progress: Progress,
    /// In degrees.
    angle: f64,
    /// Seconds for which it has been crushing someone.
    crushed_for: Option<f32>,
}

#[derive(Visit, Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Pose {
    position: Vec3,
    rotation: Quat,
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
            reach: 0.0,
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

    /// The living characters that a step from one pose to another would squeeze.
    fn find_pinned(&self, tick: &mut Tick, now: Pose, next: Pose) -> Vec<Handle<Node>> {
        let (graph, collision, node) = (&mut tick.scene.graph, tick.store.get_mut::<Collision>(), tick.node);
        let turn = next.rotation * now.rotation.inverse();
        let step = now.position.metric_distance(&next.position) + turn.angle() * self.reach;
        let mut near = Vec::new();
        let filter = QueryFilter { node, meets_only_characters: true, ..Default::default() };
        collision
            .overlap(graph, filter, now.position, self.reach + step, |hit| near.push(graph[hit.collider].parent()));
        near.retain(|character| is_alive(graph, *character));
        if near.is_empty() {
            return near;
        }
        collision.characters().widen(step);
        graph.place(node, next.position, next.rotation);
        let shift_at = |point: Vec3| next.position + turn * (point - now.position) - point;
        collision.try_out(|collision| {
            near.retain(|character| {
                let body = graph.script::<CharacterBody>(*character);
                body.is_some_and(|it| it.is_pinned_by((graph, collision), *character, node, shift_at, tick.dt))
            })
        });
        graph.place(node, now.position, now.rotation);
        near
    }

    fn press(&mut self, tick: &mut Tick, pinned: &[Handle<Node>]) {
        let before = self.memory.crushed_for;
        let time = *self.memory.crushed_for.insert(before.map_or(0.0, |time| time + tick.dt));
        let is_due = before.is_none_or(|before| (before / CRUSH_INTERVAL).floor() < (time / CRUSH_INTERVAL).floor());
        for &character in pinned.iter().filter(|_| is_due) {
            if before.is_none() {
                tick.announce(Event::Crush { character });
            }
            let mut damage = Damage::new(*self.crush_damage * CRUSH_INTERVAL, tick.node);
            damage.dodgeable = false;
            tick.hurt(character, damage);
        }
    }

    /// Settles where it will be in the next tick. Bodies have moved by now, so it knows whom that would pin.
    fn plan(&mut self, tick: &mut Tick) {
        let seconds = if *self.running { f64::from(tick.dt) } else { 0.0 };
        let ahead = self.after(if *self.reversed { -seconds } else { seconds });
        let (now, mut next) = (self.seen[1], self.world_pose(&tick.scene.graph, tick.node, &ahead));
        let pinned = if next == now { Vec::new() } else { self.find_pinned(tick, now, next) };
        if pinned.is_empty() {
            *self.memory = ahead;
        } else {
            next = now;
            match *self.on_pin {
                OnPin::Stop => {}
                OnPin::TurnBack => *self.reversed = !*self.reversed,
                OnPin::Crush => self.press(tick, &pinned),
            }
        }
        // A target gives the body a velocity, which is what carries crates along.
        match tick.scene.graph.try_get_mut_of_type::<RigidBody>(tick.node) {
            Ok(body) if body.body_type() == RigidBodyType::KinematicPositionBased => {
                body.set_next_kinematic_translation(next.position);
                body.set_next_kinematic_rotation(next.rotation);
            }
            _ => tick.complain("MovingPlatform", "put it on a rigid body of type Kinematic Position Based"),
        }
    }
}

impl Staged for MovingPlatform {
    const STAGE: Stage = Stage::Platform;

    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        let parent = scene.graph[node].parent();
        let level = Conductor::of(scene).store().get::<Origin>().and_then(|origin| origin.node(node));
        let mark = level.filter(|level| level.parent == parent).and_then(|level| level.state.pose());
        let mark = mark.map(|pose| Pose { position: pose.position, rotation: pose.rotation });
        let graph = &mut scene.graph;
        steady(graph, node);
        let (local, head_start) = (graph[node].local_transform(), std::mem::take(&mut self.clock));
        let here = Pose { position: **local.position(), rotation: **local.rotation() };
        match (&mut self.home, mark) {
            (None, _) => (self.home, self.is_off_its_mark) = (Some(here), mark.is_some_and(|mark| mark != here)),
            // The level may have been edited since the game was saved.
            (Some(home), Some(mark)) if !self.is_off_its_mark => *home = mark,
            _ => {}
        }
        if head_start != 0.0 {
            *self.memory = self.after(head_start);
        }
        self.seen = [self.world_pose(graph, node, &self.memory); 2];
        self.reach = reach(graph, node).unwrap_or_default();
    }

    /// The node is put right first, as physics now and then writes a wrong rotation back to it.
    fn tick(&mut self, tick: &mut Tick) {
        let now = self.world_pose(&tick.scene.graph, tick.node, &self.memory);
        tick.scene.graph.place(tick.node, now.position, now.rotation);
        self.seen = [self.seen[1], now];
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_in_stage(ctx, Stage::World, Self::plan);
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(MovingPlatform);
