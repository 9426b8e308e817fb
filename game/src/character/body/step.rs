//! One move of a `CharacterBody`.

use super::{placing::is_origin, rotate, CharacterBody, Placement, Touch};
use crate::{
    character::pushing::{press_ground, Push},
    collision::{node_of, Asker, Collision},
    event::Events,
    nodes::{flat, yaw_of},
    prelude::*,
    smoothing::{closing, wrap_degrees},
};
use fyrox::scene::collider::{Collider, ColliderShape};
use parry3d::math::Vector;
use surefoot_motor::{Kind, Outcome, Settings};

/// A node found farther than this from where it was left has been moved by someone else.
const MOVED_BY_OTHERS: f32 = 2e-3;
/// Coming down faster than this, in metres a second, is announced as a landing.
const LANDS: f32 = 2.5;
/// On a dynamic body the collider is this many radii short, as its touch would keep that body shaking.
const RIDING_GAP: f32 = 0.15;
/// A step that the model trails by less than this many metres is over.
const SETTLED: f32 = 1e-5;
/// The most that the drawn body and the view may trail behind a step, as a share of `step_offset`.
const MOST_STEP_LAG: f32 = 1.2;

impl CharacterBody {
    /// Takes up where the node is: at the start, on a teleport, or when a script has moved it.
    /// Returns whether the node's own transform is its place in the world.
    fn settle(&mut self, tick: &mut Tick) -> bool {
        let graph = &tick.scene.graph;
        let node = &graph[tick.node];
        let is_at_root = graph.try_get_node(node.parent()).is_ok_and(|parent| is_origin(graph, parent));
        let found = if is_at_root { **node.local_transform().position() } else { graph.world_position(tick.node) };
        let (yaw, teleport) = (self.next_yaw(), self.memory.teleport.take());
        let (is_new, tolerance) = (!self.memory.placed || teleport.is_some(), MOVED_BY_OTHERS.max(found.amax() * 1e-6));
        self.memory.was_put = is_new || (found - self.position()).amax() > tolerance;
        if self.memory.was_put {
            let position = teleport.unwrap_or(found);
            let frame = if is_new { self.frame_at(tick, position) } else { self.frame() };
            self.memory.now = Placement { position, frame, yaw, step_lag: 0.0 };
            (self.memory.feet, self.memory.ground) = (position + self.rotation() * *self.center, None);
            (self.memory.motor, self.memory.placed) = (Default::default(), true);
        }
        let memory = &mut *self.memory;
        if teleport.is_some() {
            (memory.driven, memory.inherited, memory.velocity) = Default::default();
        }
        memory.before = memory.now;
        memory.now.yaw = yaw;
        memory.next_yaw = None;
        is_at_root
    }

    fn fit_collider(&mut self, tick: &mut Tick, capsule: &Settings) {
        let Ok(collider) = tick.scene.graph.try_get_mut_of_type::<Collider>(*self.collider) else {
            return tick
                .complain("CharacterBody.collider", "nothing can bump into this character; assign its child collider");
        };
        self.memory.groups = collider.collision_groups();
        let at = |height: f32| *self.center + Vec3::y() * height - **collider.local_transform().position();
        let lift = capsule.radius * RIDING_GAP * f32::from(self.memory.is_on_dynamic_body);
        let (base, top) = (capsule.radius + lift, capsule.height - capsule.radius);
        let shape = ColliderShape::capsule(at(base), at(top.max(base)), capsule.radius);
        if *collider.shape() != shape {
            collider.set_shape(shape);
        }
    }

    fn run_motor(&mut self, tick: &mut Tick, capsule: &Settings) -> Outcome {
        let asker = Asker { passes_one_way: self.memory.orders.passes_one_way, ..self.asker(tick.node) };
        let (motor, mut nearby) = tick.store.get_mut::<Collision>().around(&tick.scene.graph, asker);
        let memory = &mut *self.memory;
        memory.motor.0.feet = memory.feet.into();
        motor.advance(&mut memory.motor.0, capsule, (memory.driven + memory.inherited).into(), tick.dt, &mut nearby)
    }

    fn advance(&mut self, tick: &mut Tick, capsule: &Settings) -> Outcome {
        if let Some(carrier) = self.memory.orders.carrier {
            (self.memory.inherited, self.memory.motor.0.ground) = (carrier, None);
        }
        let upright = self.turn_to_up(tick, capsule);
        let mut outcome = self.run_motor(tick, capsule);
        // Where there is no room to turn, it stays as it was.
        if let Some(before) = upright.filter(|_| outcome.crushed || self.is_wedged(tick, capsule)) {
            self.turn_back(before);
            outcome = self.run_motor(tick, capsule);
        }
        let (motor, memory) = (tick.store.get_mut::<Collision>().motor(), &mut *self.memory);
        memory.contacts.clear();
        let touch = |id, point: Vector, normal: Vector| Touch {
            collider: node_of(id),
            point: point.into(),
            normal: normal.into(),
        };
        memory.contacts.extend(motor.contacts().iter().map(|it| touch(it.id, it.point, it.normal)));
        (memory.feet, memory.ground) =
            (memory.motor.0.feet.into(), memory.motor.0.ground.map(|it| touch(it.id, it.point, it.normal)));

        let (character, mut crossings) = (tick.node, Vec::new());
        for trigger in motor.triggers_crossed().iter().chain(motor.triggers_inside()).map(|id| node_of(*id)) {
            if !memory.triggers.contains(&trigger) {
                memory.triggers.push(trigger);
                crossings.push(Event::TriggerEnter { character, trigger });
            }
        }
        memory.triggers.retain(|&trigger| {
            let inside = motor.triggers_inside().iter().any(|id| node_of(*id) == trigger);
            if !inside {
                crossings.push(Event::TriggerLeave { character, trigger });
            }
            inside
        });
        crossings.into_iter().for_each(|event| tick.announce(event));
        if outcome.crushed && !memory.crushed {
            tick.announce(Event::Crush { character });
        }
        memory.crushed = outcome.crushed;
        outcome
    }

    /// Works out the velocity that is left for the next tick.
    fn keep_momentum(&mut self, tick: &mut Tick, outcome: &Outcome, was_grounded: bool, meets_loose: bool) {
        let memory = &mut *self.memory;
        let asked = memory.driven + memory.inherited;
        let push = Push {
            effort: memory.orders.effort.unwrap_or(asked),
            force: *self.push_force,
            frame: memory.now.frame,
            blocked: asked - Vec3::from(outcome.velocity),
        };
        let left = Vec3::from(outcome.velocity) + if meets_loose { push.apply(tick) } else { Vec3::zeros() };
        memory.blocked = asked - left;
        if let Some(wall) = flat(memory.blocked).try_normalize(1e-4) {
            memory.inherited -= wall * memory.inherited.dot(&wall).max(0.0);
        }
        self.momentum = left - memory.inherited;
        let carried = memory.orders.carrier.unwrap_or(Vec3::from(outcome.carried) / tick.dt);
        memory.ground_velocity = rotate(memory.now.frame, carried);
        if memory.ground.is_some() {
            memory.inherited = Vec3::zeros();
        } else if was_grounded || memory.orders.carrier.is_some() {
            memory.inherited = flat(carried);
            self.momentum.y += carried.y;
        }
    }

    /// Whatever height the slope of the ground does not explain was a step.
    fn smooth_steps(&mut self, dt: f32, was_grounded: bool) {
        let moved = self.in_frame(self.own_velocity()) * dt;
        let normal = self.ground().filter(|_| was_grounded).map(|ground| self.in_frame(ground.normal));
        let lag = &mut self.memory.now.step_lag;
        if let Some(normal) = normal.filter(|normal| normal.y > 0.1) {
            let most = *self.step_offset * MOST_STEP_LAG;
            *lag = (*lag - moved.dot(&normal) / normal.y).max(-most).min(most);
        }
        *lag = if lag.abs() < SETTLED { 0.0 } else { *lag * (1.0 - closing(*self.step_smooth_time, dt)) };
    }
}

impl Staged for CharacterBody {
    const STAGE: Stage = Stage::Body;

    /// By the first move, physics will have written the node's rotation back, perhaps wrongly.
    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        if !self.memory.placed {
            self.memory.now.yaw = yaw_of(self.in_frame(scene.graph.world_rotation(node) * Vec3::z()));
        }
        let store = Conductor::of(scene).store_mut();
        store.get_mut::<Collision>().add_character(node);
        store.get_mut::<Events>();
    }

    fn tick(&mut self, tick: &mut Tick) {
        let is_first = !self.memory.placed;
        let is_at_root = self.settle(tick);
        self.memory.low = self.memory.orders.low;
        let capsule = self.capsule(self.memory.low);
        self.fit_collider(tick, &capsule);
        let (start, was_grounded) = (self.feet(), self.is_grounded());
        let outcome = self.advance(tick, &capsule);
        let collision = tick.store.get_mut::<Collision>();
        collision.note_character_moved((self.feet() - start).norm());
        let meets_loose = collision.motor().contacts().iter().any(|contact| contact.kind == Kind::Dynamic);
        self.keep_momentum(tick, &outcome, was_grounded, meets_loose);
        let (ground, up) = (self.ground().filter(|_| meets_loose), self.up());
        self.memory.is_on_dynamic_body =
            ground.is_some_and(|it| press_ground(tick, it.collider, it.point, up, *self.mass));

        let (feet, rise) = (self.feet(), self.velocity().dot(&up));
        let memory = &mut *self.memory;
        memory.driven = Vec3::zeros();
        memory.landing_speed = if !was_grounded && memory.ground.is_some() { -rise } else { 0.0 };
        if memory.landing_speed > LANDS {
            tick.announce(Event::Land { character: tick.node, speed: memory.landing_speed });
        }
        memory.velocity = (feet - start) / tick.dt;
        memory.turned = outcome.turned.to_degrees();
        memory.now.yaw = wrap_degrees(memory.now.yaw + memory.turned);
        let rotation = self.rotation();
        self.memory.now.position = feet - rotate(rotation, *self.center);
        self.smooth_steps(tick.dt, was_grounded);

        self.place_nodes(tick, rotation, is_at_root, is_first);
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(CharacterBody);
