//! What platforms and doors share: moving a kinematic body without passing through the living.

use crate::{
    assets::Origin,
    character::{CharacterBody, Pressure},
    collision::{reach, steady, Collision, QueryFilter},
    combat::{is_alive, Damage},
    prelude::*,
    support::nodes::blend,
};
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// A crush hurts once in this many seconds.
const CRUSH_INTERVAL: f32 = 0.25;

/// What a platform or a door does when its next step would squeeze a living character.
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

#[derive(Visit, Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mover {
    /// How far its colliders reach from its origin.
    reach: f32,
    /// In the world, in the last two ticks.
    seen: [Pose; 2],
}

impl Mover {
    pub fn new(graph: &Graph, node: Handle<Node>, pose: Pose) -> Self {
        Self { reach: reach(graph, node).unwrap_or_default(), seen: [pose; 2] }
    }

    /// Settles where a body was placed, in its parent's space, and whether a script had moved it from its place in the
    /// level before it started.
    pub fn find_home(scene: &mut Scene, node: Handle<Node>, home: &mut Option<Pose>, is_off_its_mark: &mut bool) {
        let parent = scene.graph[node].parent();
        let level = Conductor::of(scene).store().get::<Origin>().and_then(|origin| origin.node(node));
        let mark = level.filter(|level| level.parent == parent).and_then(|level| level.state.pose());
        let mark = mark.map(|pose| Pose { position: pose.position, rotation: pose.rotation });
        steady(&mut scene.graph, node);
        let local = scene.graph[node].local_transform();
        let here = Pose { position: **local.position(), rotation: **local.rotation() };
        match (&mut *home, mark) {
            (None, _) => (*home, *is_off_its_mark) = (Some(here), mark.is_some_and(|mark| mark != here)),
            // The level may have been edited since the game was saved.
            (Some(home), Some(mark)) if !*is_off_its_mark => *home = mark,
            _ => {}
        }
    }

    /// The node is put right first, as physics now and then writes a wrong rotation back to it.
    pub fn arrive(&mut self, tick: &mut Tick, now: Pose) {
        tick.scene.graph.place(tick.node, now.position, now.rotation);
        self.seen = [self.seen[1], now];
    }

    /// Sets off for the next tick's pose, unless that would squeeze living characters, whom it returns. Call it once
    /// bodies have moved.
    pub fn head_for(&self, tick: &mut Tick, next: Pose, script: &str) -> Vec<Handle<Node>> {
        let now = self.seen[1];
        let pinned = if next == now { Vec::new() } else { self.find_pinned(tick, now, next) };
        let next = if pinned.is_empty() { next } else { now };
        // A target gives the body a velocity, which is what carries crates along.
        match tick.scene.graph.try_get_mut_of_type::<RigidBody>(tick.node) {
            Ok(body) if body.body_type() == RigidBodyType::KinematicPositionBased => {
                body.set_next_kinematic_translation(next.position);
                body.set_next_kinematic_rotation(next.rotation);
            }
            _ => tick.complain(script, "put it on a rigid body of type Kinematic Position Based"),
        }
        pinned
    }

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
        near.retain(|character| {
            let body = graph.script::<CharacterBody>(*character);
            let pressure = body.map(|it| it.pressure_of((graph, collision), *character, node, shift_at, tick.dt));
            // One that slept on would be left inside it.
            if pressure == Some(Pressure::Pushed) {
                tick.flow.sleepers.wake(*character, tick.flow.step);
            }
            pressure == Some(Pressure::Pinned)
        });
        graph.place(node, now.position, now.rotation);
        near
    }

    /// `rate` is in hit points a second, and `crushed_for` keeps the seconds for which it has gone on.
    pub fn crush(tick: &mut Tick, pinned: &[Handle<Node>], rate: f32, crushed_for: &mut Option<f32>) {
        let before = *crushed_for;
        let time = *crushed_for.insert(before.map_or(0.0, |time| time + tick.dt));
        let is_due = before.is_none_or(|before| (before / CRUSH_INTERVAL).floor() < (time / CRUSH_INTERVAL).floor());
        for &character in pinned.iter().filter(|_| is_due) {
            if before.is_none() {
                tick.announce(Event::Crush { character });
            }
            let mut damage = Damage::new(rate * CRUSH_INTERVAL, tick.node);
            damage.dodgeable = false;
            tick.hurt(character, damage);
        }
    }

    /// The renderer has the body where the last tick found it.
    pub fn draw(&self, frame: &mut Frame, visual: Handle<Node>) {
        let [before, now] = self.seen;
        let to_local = now.rotation.inverse();
        if let Ok(node) = frame.graph.try_get_node_mut(visual) {
            node.local_transform_mut()
                .set_position(to_local * (before.position - now.position) * (1.0 - frame.blend))
                .set_rotation(to_local * blend(before.rotation, now.rotation, frame.blend));
            frame.refresh(visual);
        }
    }
}
