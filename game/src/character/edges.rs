//! Finds edges to hold from the shape of the level alone.

use super::{mode::ModeStep, probing::Obstruction};
use crate::{
    prelude::*,
    support::nodes::{across, flat},
};
use std::ops::RangeInclusive;

/// In radii of the body: the capsule that feels for a wall, and the ball that feels for its top.
const FEELER: f32 = 0.5;
const FINGER: f32 = 0.14;
/// How far behind a wall's face its top is looked for, in radii. The second is for a wall that leans back.
const INSETS: [f32; 2] = [0.3, 1.2];
/// The cosine of the widest angle between the way asked and the way into the wall.
const SQUARE_ON: f32 = 0.7;

/// Where a wall meets the floor on top of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    pub point: Vec3,
    /// Level, and out of the wall.
    pub normal: Vec3,
    /// The normal of the floor on top.
    pub top: Vec3,
    pub collider: Handle<Node>,
}

impl Edge {
    /// The place on the plane of the top that is above or below another.
    pub fn on_top(&self, place: Vec3) -> Vec3 {
        place - Vec3::y() * (place - self.point).dot(&self.top) / self.top.y
    }
}

impl ModeStep<'_, '_> {
    /// The floor behind a wall, found by reaching over it at one height. Nothing is found inside a solid,
    /// so a wall of stacked blocks has one top. It also gives the place on the wall that this is behind.
    fn feel_top(&mut self, start: Vec3, wall: Vec3, normal: Vec3, lowest: f32) -> Option<(Obstruction, Vec3)> {
        let finger = FINGER * self.size.radius;
        for inset in INSETS {
            let mut wall = wall;
            for _ in 0..2 {
                let over = flat(wall - normal * inset * self.size.radius) + Vec3::y() * start.y;
                if self.sweep_ball(start, over - start, finger).is_some() {
                    return None;
                }
                let Some(top) = self.sweep_ball(over, Vec3::y() * (lowest - start.y), finger) else { break };
                if self.is_floor(&top) {
                    return Some((top, wall));
                }
                // At a seam it has come down on the rim of a block, whose top is a little way along.
                let Some(aside) = across(flat(-top.normal), normal).try_normalize(0.5) else { break };
                wall += aside * 2.0 * finger;
            }
        }
        None
    }

    /// The highest edge that a body standing at `from` has within `reach` of its side, within 45° of the
    /// level direction `toward`, and between two heights above the feet. A step or a slope has none.
    pub fn find_edge(&mut self, from: Vec3, toward: Vec3, reach: f32, heights: RangeInclusive<f32>) -> Option<Edge> {
        let (toward, (lowest, highest)) = (flat(toward).try_normalize(1e-3)?, heights.into_inner());
        let (radius, at) = (self.size.radius, |height: f32| flat(from) + Vec3::y() * height);
        let (feeler, finger) = (FEELER * radius, FINGER * radius);
        let motion = toward * (radius - feeler + reach);
        let mut wall = self.sweep(at(lowest - finger), motion, feeler, highest - lowest + 2.0 * finger)?;
        // The feeler may have begun in a ceiling.
        let (chest, mut level) = (from.y + self.size.crouch_height / 2.0, highest + 2.0 * finger);
        if let Some(ceiling) = self.sweep_ball(at(chest), Vec3::y() * (level - chest).max(0.0), finger) {
            level = ceiling.point.y - 2.0 * finger;
            wall = self.sweep(at(lowest - finger), motion, feeler, level - lowest + finger)?;
        }
        let normal =
            flat(wall.normal).try_normalize(1e-2).filter(|it| !wall.is_character && -it.dot(&toward) >= SQUARE_ON)?;

        let stride = (self.size.crouch_height / 2.0).max((level - lowest) / 8.0);
        let mut levels =
            std::iter::successors(Some(level), |level| Some(level - stride)).take_while(|level| *level > lowest);
        let (top, wall) = levels.find_map(|level| self.feel_top(at(level), wall.point, normal, lowest))?;
        let mut edge = Edge { point: top.point, normal, top: top.face, collider: top.collider };
        let outside = edge.on_top(wall) + normal * feeler - Vec3::y() * 1.5 * finger;
        let face = self.sweep_ball(outside, -normal * (feeler + INSETS[1] * radius), finger);
        edge.point = edge.on_top(face.map_or(wall, |face| face.point));
        edge.normal = face.and_then(|face| flat(face.normal).try_normalize(0.1)).unwrap_or(normal);

        let before = edge.point + edge.normal * feeler + Vec3::y() * 2.0 * finger;
        let tread = self.sweep_ball(before, -Vec3::y() * (self.size.step_offset + finger), finger);
        let is_step = tread.is_some_and(|tread| self.is_floor(&tread));
        (!is_step && (lowest..=highest).contains(&edge.point.y)).then_some(edge)
    }
}
