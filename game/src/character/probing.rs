//! How a mode looks about, and holds on to what it finds.

use super::{anchor::Anchor, body::filter_of, mode::ModeStep};
use crate::{
    collision::{node_of, Collision},
    prelude::*,
};
use surefoot_motor::{Kind, Settings};

/// What a sweep ran into.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstruction {
    /// The share of the motion that is free, from 0 to 1.
    pub fraction: f32,
    pub point: Vec3,
    /// From the point toward what was swept.
    pub normal: Vec3,
    /// The normal of the nearest face. It differs from `normal` on an edge.
    pub face: Vec3,
    pub collider: Handle<Node>,
    pub is_character: bool,
}

/// Sweeps meet what the body would, and follow the same rule for one-way floors.
impl ModeStep<'_, '_> {
    /// Where a place is in the world.
    pub fn to_world(&self, place: Vec3) -> Vec3 {
        self.feet + self.carried + self.frame * place
    }

    /// The place of a point of the world.
    pub fn to_place(&self, point: Vec3) -> Vec3 {
        self.frame.inverse() * (point - self.feet - self.carried)
    }

    fn capsule(&self, low: bool) -> Settings {
        let height = if low { self.size.crouch_height } else { self.size.height };
        Settings { radius: self.size.radius, height, ..Default::default() }
    }

    /// Moves an upright capsule whose lowest point starts at `from`.
    pub fn sweep(&mut self, from: Vec3, motion: Vec3, radius: f32, height: f32) -> Option<Obstruction> {
        let (from, graph) = (self.to_world(from), &self.tick.scene.graph);
        let (motor, mut nearby) =
            self.tick.store.get_mut::<Collision>().around(graph, filter_of(graph, self.tick.node));
        let hit =
            motor.sweep(from.into(), &Settings { radius, height, ..Default::default() }, motion.into(), &mut nearby)?;
        Some(Obstruction {
            fraction: hit.fraction,
            point: self.to_place(hit.contact.point.into()),
            normal: self.frame.inverse() * Vec3::from(hit.contact.normal),
            face: self.frame.inverse() * Vec3::from(hit.face),
            collider: node_of(hit.contact.id),
            is_character: hit.contact.kind == Kind::Character,
        })
    }

    /// Moves the body's own capsule, at its crouch height if `low`.
    pub fn sweep_body(&mut self, from: Vec3, motion: Vec3, low: bool) -> Option<Obstruction> {
        self.sweep(from, motion, self.size.radius, self.capsule(low).height)
    }

    pub fn sweep_ball(&mut self, centre: Vec3, motion: Vec3, radius: f32) -> Option<Obstruction> {
        self.sweep(centre - Vec3::y() * radius, motion, radius, 0.0)
    }

    /// Whether the body has room with its feet at a place.
    pub fn fits(&mut self, place: Vec3, low: bool) -> bool {
        let (feet, capsule, graph) = (self.to_world(place), self.capsule(low), &self.tick.scene.graph);
        let (motor, mut nearby) =
            self.tick.store.get_mut::<Collision>().around(graph, filter_of(graph, self.tick.node));
        motor.fits(feet.into(), &capsule, &mut nearby)
    }

    /// Whether the body could stand on what a sweep has found.
    pub fn is_floor(&self, hit: &Obstruction) -> bool {
        let min_cosine = (self.size.slope_limit + 0.1).to_radians().cos();
        !hit.is_character && hit.normal.y >= min_cosine && hit.face.y >= min_cosine
    }

    pub fn anchor(&self, node: Handle<Node>, place: Vec3, normal: Vec3) -> Anchor {
        Anchor::new(&self.tick.scene.graph, node, self.to_world(place), self.frame * normal)
    }

    /// Has an anchor carry the body through this tick, and returns its place and direction. Call it once a tick.
    /// It gives none once the node is gone, disabled or teleported.
    pub fn follow(&mut self, anchor: &mut Anchor) -> Option<(Vec3, Vec3)> {
        let graph = &self.tick.scene.graph;
        let velocity = anchor.follow(graph, self.dt)?;
        (self.carrier, self.carried) = (Some(self.frame.inverse() * velocity), velocity * self.dt);
        Some((self.to_place(anchor.place()), self.frame.inverse() * anchor.direction(graph)))
    }
}
