//! For show: how a gun and the hands on it move in first person.

use super::gun::Gun;
use crate::{
    character::View,
    prelude::*,
    support::smoothing::{ease, spring, wrap_degrees},
};
use std::f32::consts::PI;

/// The gun trails the view by this many seconds, up to `MAX_SWAY` degrees, and takes `SWAY_TIME` to follow.
const TRAIL: f32 = 0.02;
const MAX_SWAY: f32 = 4.0;
const SWAY_TIME: f32 = 0.12;
/// Degrees that it dips for each metre a second that the body rises.
const HEFT: f32 = 0.35;
/// Fine sight leaves this share of the sway and the bob.
const STEADIED: f32 = 0.15;
/// Where the magazine goes at its farthest, in metres in the gun's space: down and toward the left hip.
const POUCH: Vec3 = Vec3::new(0.1, -0.42, -0.1);

/// How a gun that is held under the camera moves.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct FirstPersonMotion {
    /// How far the gun trails the view, as a multiple of the usual. 0 is off.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.1)]
    pub sway: Setting<f32>,
    /// How far the gun bobs with each stride, as a multiple of the usual. 0 is off.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.1)]
    pub bob: Setting<f32>,
    /// Whether a reload turns the gun over and changes its magazine.
    pub show_reload: Setting<bool>,
    /// The name of the node under the gun that is the supporting hand. A gun may have none.
    pub support_hand: Setting<String>,
    /// The name of the node under the gun that is its magazine. A gun may have none.
    pub magazine: Setting<String>,
}

impl Default for FirstPersonMotion {
    fn default() -> Self {
        Self {
            sway: 1.0.into(),
            bob: 1.0.into(),
            show_reload: true.into(),
            support_hand: "LeftArm".to_owned().into(),
            magazine: "Magazine".to_owned().into(),
        }
    }
}

impl FirstPersonMotion {
    /// The arms on a weapon. They are known by their hand's name, as their model may be the rig's own prefab.
    pub(super) fn arms_on(&self, graph: &Graph, weapon: Handle<Node>) -> Option<Handle<Node>> {
        let (hand, _) = graph.find_by_name(weapon, &self.support_hand)?;
        graph.lineage(hand).find(|(_, node)| node.parent() == weapon).map(|(arms, _)| arms)
    }
}

/// What the gun's pose follows from.
pub(super) struct Handling {
    pub view: View,
    /// The body's own speed over the ground, and upward, in metres a second.
    pub speed: f32,
    pub rise: f32,
    /// Each from 0 to 1.
    pub sight: f32,
    pub lowered: f32,
    pub reloaded: f32,
    /// In metres.
    pub recoil: f32,
}

/// The gun's place and rotation from the eye, and how far through a reload it is.
#[derive(Clone, Copy, Default)]
struct Pose {
    position: Vec3,
    rotation: Quat,
    reloaded: f32,
}

/// A node under the gun, with its own position at rest and that in the gun's space.
#[derive(Clone, Copy)]
struct Part {
    node: Handle<Node>,
    rest: Vec3,
    in_gun: Vec3,
}

impl Part {
    fn find(graph: &Graph, gun: Handle<Node>, name: &str) -> Option<Self> {
        let (node, part) = graph.find_by_name(gun, name).filter(|_| !name.is_empty())?;
        let below = graph.lineage(node).take_while(|(node, _)| *node != gun);
        let in_gun = below.fold(Vec3::zeros(), |at, (_, node)| (node.local_transform().matrix() * at.push(1.0)).xyz());
        Some(Self { node, rest: **part.local_transform().position(), in_gun })
    }

    fn shift(self, graph: &mut Graph, by: Vec3) {
        if let Ok(node) = graph.try_get_node_mut(self.node) {
            node.local_transform_mut().set_position(self.rest + by);
        }
    }
}

#[derive(Default)]
pub(super) struct FirstPersonGun {
    hand: Option<Part>,
    magazine: Option<Part>,
    last_view: Option<View>,
    /// Yaw and pitch, in degrees; and their rates.
    sway: [Vec2; 2],
    stride: f32,
    /// In the last two ticks.
    poses: [Pose; 2],
}

/// Rises from 0 to 1 over the first span of a reload, and falls again over the second.
fn swell(share: f32, [a, b]: [f32; 2], [c, d]: [f32; 2]) -> f32 {
    ease((share - a) / (b - a)) - ease((share - c) / (d - c))
}

impl FirstPersonGun {
    /// Puts the last gun's parts back, and finds this one's.
    pub fn take_up(&mut self, graph: &mut Graph, gun: Handle<Node>, motion: &FirstPersonMotion) {
        self.hand.into_iter().chain(self.magazine).for_each(|part| part.shift(graph, Vec3::zeros()));
        (self.hand, self.magazine) =
            (Part::find(graph, gun, &motion.support_hand), Part::find(graph, gun, &motion.magazine));
    }

    pub fn advance(&mut self, gun: &Gun, motion: &FirstPersonMotion, handling: Handling, dt: f32) {
        let Handling { view, speed, sight, lowered, recoil, .. } = handling;
        let before = self.last_view.replace(view).unwrap_or(view);
        let turning = Vec2::new(wrap_degrees(view.yaw - before.yaw), view.pitch - before.pitch) / dt;
        let target = (-turning * TRAIL - Vec2::y() * handling.rise * HEFT).cap_magnitude(MAX_SWAY);
        let step = spring(self.sway[0] - target, self.sway[1], SWAY_TIME, dt);
        self.sway = [target + step.gap, step.rate];
        self.stride = (self.stride + speed.sqrt() * dt) % 2.0;

        let loose = 1.0 - (1.0 - STEADIED) * sight;
        let sway = self.sway[0] * *motion.sway * loose;
        let bob =
            Vec3::new((PI * self.stride).sin(), -(2.0 * PI * self.stride).cos().abs(), 0.0) * 0.002 * speed.min(8.0);
        let reloaded = if *motion.show_reload { handling.reloaded } else { 0.0 };
        let (turned, slap) = (swell(reloaded, [0.0, 0.16], [0.82, 1.0]), swell(reloaded, [0.7, 0.74], [0.74, 0.84]));
        let position = gun.hip_position.lerp(&gun.fine_sight_position, sight)
            + bob * *motion.bob * loose
            + Vec3::new(0.03, 0.1, 0.06) * turned
            + Vec3::new(0.0, 0.015 * slap - 0.04 * lowered, -recoil);
        let rotation = Quat::from_euler_angles(
            0.3 * lowered - 0.3 * turned - 0.06 * slap - 0.8 * recoil,
            0.55 * lowered + 0.45 * turned,
            0.55 * turned,
        );
        let trailing = View { yaw: sway.x, pitch: sway.y }.rotation();
        self.poses = [self.poses[1], Pose { position: trailing * position, rotation: trailing * rotation, reloaded }];
    }

    pub fn draw(&self, graph: &mut Graph, gun: Handle<Node>, blend: f32) {
        let [before, now] = self.poses;
        let (position, rotation) = (
            before.position.lerp(&now.position, blend),
            crate::support::nodes::blend(before.rotation, now.rotation, blend),
        );
        graph[gun].local_transform_mut().set_position(position).set_rotation(rotation);
        let Some(magazine) = self.magazine else { return };
        // It comes straight out of its well before it swings aside.
        let reloaded = now.reloaded - (now.reloaded - before.reloaded).max(0.0) * (1.0 - blend);
        let out = swell(reloaded, [0.2, 0.42], [0.48, 0.72]);
        let pulled = Vec3::new(POUCH.x * out, POUCH.y, POUCH.z * out) * out;
        magazine.shift(graph, pulled);
        if let Some(hand) = self.hand {
            hand.shift(graph, (magazine.in_gun - hand.in_gun) * swell(reloaded, [0.02, 0.18], [0.78, 0.96]) + pulled);
        }
    }
}
