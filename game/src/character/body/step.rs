//! One move of a `CharacterBody`.

use super::{placing::is_origin, rotate, CharacterBody, Placement, Touch};
use crate::{
    character::pushing::{press_ground, Push},
    collision::{node_of, Collision, QueryFilter},
    event::Events,
    prelude::*,
    support::smoothing::{closing, wrap_degrees},
};
use fyrox::scene::collider::{Collider, ColliderShape};
use parry3d::{bounding_volume::Aabb, math::Vector};
use surefoot_motor::{Kind, Outcome, Settings};

/// A node found farther than this from where it was left has been moved by someone else.
const MOVED_BY_OTHERS: f32 = 2e-3;
/// Coming down faster than this, in metres a second, is announced as a landing.
const LANDS: f32 = 2.5;
/// A drift that has lost less than this many metres a second has met nothing.
const STOPPED: f32 = 1e-3;
/// On a dynamic body the collider is this many radii short, as its touch would keep that body shaking.
const RIDING_GAP: f32 = 0.15;
/// A step that the model trails by less than this many metres is over.
const SETTLED: f32 = 1e-5;
/// The most that the drawn body and the view may trail behind a step, as a share of `step_offset`.
const MAX_STEP_LAG: f32 = 1.2;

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
            self.arrive(tick, teleport.is_some());
        }
        let memory = &mut *self.memory;
        if teleport.is_some() {
            (memory.driven, memory.inherited, memory.velocity, memory.ground_velocity) = Default::default();
            (memory.slip, memory.orders.carrier) = Default::default();
        }
        memory.before = memory.now;
        memory.now.yaw = yaw;
        memory.next_yaw = None;
        is_at_root
    }

    /// Starts afresh where it has been put, or beside that if it must and may.
    #[cold]
    fn arrive(&mut self, tick: &mut Tick, is_teleport: bool) {
        let is_picky = std::mem::take(&mut self.memory.seeks_room);
        let asked = self.position() + self.rotation() * *self.center;
        let may_move = is_picky || !self.memory.placed && !is_teleport;
        let feet = if may_move { self.find_room(tick, asked, is_picky) } else { asked };
        self.note_arrival(tick, feet);
        let memory = &mut *self.memory;
        memory.now.position += feet - asked;
        (memory.feet, memory.ground, memory.motor, memory.placed) = (feet, None, Default::default(), true);
        if std::mem::take(&mut memory.has_travelled) {
            tick.announce(Event::Teleport { character: tick.node });
        }
    }

    /// Shows it to others where the broad phase does not have it yet.
    pub(super) fn note_arrival(&self, tick: &mut Tick, feet: Vec3) {
        let bounds = Aabb::from_half_extents(feet.into(), Vector::splat(2.0 * *self.height));
        tick.store.get_mut::<Collision>().characters().note_arrival(tick.node, *self.collider, bounds);
    }

    /// Whether it is crouched, and someone who moved first has taken the room that it meant to stand up in.
    fn is_held_down(&self, tick: &mut Tick) -> bool {
        self.memory.low && !self.memory.was_put && {
            let filter = QueryFilter { meets_only_characters: true, ..self.filter(tick.node) };
            let (motor, mut nearby) = tick.store.get_mut::<Collision>().around(&tick.scene.graph, filter);
            !motor.fits((self.feet() + self.carried()).into(), &self.capsule(false), &mut nearby)
        }
    }

    pub(super) fn collider_shape(&self, collider: &Collider, capsule: &Settings) -> ColliderShape {
        let at = |height: f32| *self.center + Vec3::y() * height - **collider.local_transform().position();
        let lift = if self.memory.is_on_dynamic_body { capsule.radius * RIDING_GAP } else { 0.0 };
        let (base, top) = (capsule.radius + lift, capsule.height - capsule.radius);
        ColliderShape::capsule(at(base), at(top.max(base)), capsule.radius)
    }

    pub(super) fn fit_collider(&mut self, tick: &mut Tick, capsule: &Settings) {
        let Ok(collider) = tick.scene.graph.try_get_mut_of_type::<Collider>(*self.collider) else {
            return tick
                .complain("CharacterBody.collider", "nothing can bump into this character; assign its child collider");
        };
        self.memory.groups = collider.collision_groups();
        let shape = self.collider_shape(collider, capsule);
        if *collider.shape() != shape {
            collider.set_shape(shape);
        }
    }

    fn run_motor(&mut self, tick: &mut Tick, capsule: &Settings) -> Outcome {
        let filter =
            QueryFilter { passes_one_way: self.memory.orders.passes_one_way, ..self.drifting_filter(tick.node) };
        let (motor, mut nearby) = tick.store.get_mut::<Collision>().around(&tick.scene.graph, filter);
        let memory = &mut *self.memory;
        memory.motor.0.feet = memory.feet.into();
        motor.advance(&mut memory.motor.0, capsule, memory.driven.into(), tick.dt, &mut nearby)
    }

    /// Returns whether the ground carries it. What it holds comes first, and a character that it is wedged on never does.
    fn choose_carrier(&mut self, tick: &mut Tick) -> bool {
        let (collision, memory) = (tick.store.get_mut::<Collision>(), &mut *self.memory);
        let floor = memory.ground.and_then(|ground| tick.scene.graph.try_get_node(ground.collider).ok());
        if let Some(carrier) = memory.orders.carrier {
            (memory.inherited, memory.slip) = (carrier, Vec3::zeros());
        }
        if memory.orders.carrier.is_some() || floor.is_some_and(|it| collision.is_character(it.parent())) {
            memory.motor.0.ground = None;
        }
        memory.motor.0.ground.is_some()
    }

    fn advance(&mut self, tick: &mut Tick, capsule: &Settings) -> Outcome {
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
        for event in crossings {
            tick.announce(event);
        }
        if outcome.crushed && !memory.crushed {
            tick.announce(Event::Crush { character });
        }
        memory.crushed = outcome.crushed;
        outcome
    }

    /// Works out the velocity that is left for the next tick.
    fn keep_momentum(&mut self, tick: &mut Tick, outcome: &Outcome, was_carried_by_ground: bool, meets_loose: bool) {
        let memory = &mut *self.memory;
        let (asked, carried) = (memory.driven, Vec3::from(outcome.carried) / tick.dt);
        let push = Push {
            effort: memory.orders.effort.unwrap_or(asked),
            force: *self.push_force,
            frame: memory.now.frame,
            carried,
            blocked: asked - Vec3::from(outcome.velocity),
        };
        self.momentum = Vec3::from(outcome.velocity) + if meets_loose { push.apply(tick) } else { Vec3::zeros() };
        memory.blocked = asked - self.momentum;
        // A wall that stops the drift also uses up what the body had against it, or it would bounce off.
        let stopped = memory.inherited - carried;
        if let Some(wall) = stopped.try_normalize(STOPPED).filter(|_| !was_carried_by_ground) {
            self.momentum += wall * (-self.momentum.dot(&wall)).clamp(0.0, stopped.norm());
        }
        // Left as it is while nothing stops it, so that rounding does not add up over a flight.
        if was_carried_by_ground || stopped.norm() > STOPPED {
            (memory.inherited, memory.slip) = (carried, Vec3::from(outcome.slipped) / tick.dt);
        }
        memory.ground_velocity = rotate(memory.now.frame, memory.inherited);
    }

    /// One that has been put down, or now sleeps, is at rest as its deck sees it.
    pub(super) fn note_move(&mut self, tick: &mut Tick, stride: Vec3) {
        let memory = &mut *self.memory;
        memory.carried = memory.ground_velocity * tick.dt;
        memory.stride = if memory.was_put || tick.sleeps_next() { memory.carried } else { stride };
        let characters = tick.store.get_mut::<Collision>().characters();
        characters.widen(stride.norm());
        characters.note_move(tick.node, memory.stride, memory.carried);
    }

    /// Whatever height the slope of the ground does not explain was a step.
    fn smooth_steps(&mut self, dt: f32, was_grounded: bool) {
        let moved = self.in_frame(self.own_velocity()) * dt;
        let normal = self.ground().filter(|_| was_grounded).map(|ground| self.in_frame(ground.normal));
        let lag = &mut self.memory.now.step_lag;
        if let Some(normal) = normal.filter(|normal| normal.y > 0.1) {
            let max_lag = *self.step_offset * MAX_STEP_LAG;
            *lag = (*lag - moved.dot(&normal) / normal.y).max(-max_lag).min(max_lag);
        }
        *lag = if lag.abs() < SETTLED { 0.0 } else { *lag * (1.0 - closing(*self.step_smooth_time, dt)) };
    }
}

impl Staged for CharacterBody {
    const STAGE: Stage = Stage::Body;

    /// By the first move, physics will have written the node's rotation back, perhaps wrongly.
    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        if !self.memory.placed {
            let (position, rotation) = (scene.graph.world_position(node), scene.graph.world_rotation(node));
            // Modes look about before that move, and would do so from the origin.
            (self.memory.now.yaw, self.memory.feet) = (self.yaw_of(rotation), position + rotation * *self.center);
        }
        let store = Conductor::of(scene).store_mut();
        let characters = store.get_mut::<Collision>().characters();
        characters.add(node, self.memory.placed);
        characters.note_move(node, self.memory.stride, self.memory.carried);
        store.get_mut::<Events>();
    }

    fn tick(&mut self, tick: &mut Tick) {
        let (is_first, is_spawning) = (!self.memory.placed, self.memory.seeks_room);
        let is_at_root = self.settle(tick);
        let is_low = self.memory.orders.low || self.is_held_down(tick);
        if std::mem::replace(&mut self.memory.low, is_low) && !is_low {
            self.note_arrival(tick, self.feet());
        }
        let capsule = self.capsule(self.memory.low);
        self.fit_collider(tick, &capsule);
        let (start, was_grounded) = (self.feet(), self.is_grounded());
        let rides_ground = self.choose_carrier(tick);
        let outcome = self.advance(tick, &capsule);
        let meets_loose =
            tick.store.get_mut::<Collision>().motor().contacts().iter().any(|it| it.kind == Kind::Dynamic);
        let rise = self.own_velocity().dot(&self.up());
        self.keep_momentum(tick, &outcome, rides_ground, meets_loose);
        if is_spawning {
            self.join_deck(tick);
        }
        self.note_move(tick, self.feet() - start);
        let (ground, up) = (self.ground().filter(|_| meets_loose), self.up());
        self.memory.is_on_dynamic_body =
            ground.is_some_and(|it| press_ground(tick, it.collider, it.point, up, *self.mass));

        let feet = self.feet();
        let memory = &mut *self.memory;
        memory.driven = Vec3::zeros();
        memory.landing_speed = if !was_grounded && memory.ground.is_some() { -rise } else { 0.0 };
        if memory.landing_speed > LANDS {
            tick.announce(Event::Land { character: tick.node, speed: memory.landing_speed });
        }
        memory.velocity = (feet - start) / tick.dt + if is_spawning { memory.ground_velocity } else { Vec3::zeros() };
        memory.turned = outcome.turned.to_degrees();
        memory.now.yaw = wrap_degrees(memory.now.yaw + memory.turned);
        let rotation = self.rotation();
        self.memory.now.position = feet - rotate(rotation, *self.center);
        self.smooth_steps(tick.dt, was_grounded);
        if !tick.is_replaying() {
            self.note_for_others(&tick.scene.graph, tick.dt);
        }

        self.place_nodes(tick, rotation, is_at_root, is_first);
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(CharacterBody);
