//! Helps a stick or a finger stay on an enemy. It changes only what the devices ask for, so a recording and a server
//! need know nothing of it.

use super::chest::chest_of;
use crate::{
    character::{CameraRig, CharacterBody},
    input::Assist,
    prelude::*,
    support::{nodes::yaw_of, smoothing::wrap_degrees},
};

/// A target that seems to move faster than this many degrees a second has been teleported, or is passing close by.
const MAX_RATE: f32 = 120.0;

/// How aiming by a stick or by touch is helped. A mouse never is.
#[derive(Visit, Reflect, Debug, Clone)]
#[visit(optional)]
#[non_exhaustive]
pub struct AimAssist {
    /// The share of a turn that is taken away with the dot on an enemy. 0 is off.
    #[reflect(min_value = 0.0, max_value = 0.9, step = 0.05)]
    pub slowdown: Setting<f32>,
    /// The share of that enemy's motion across the picture that the view follows, while the player steers. 0 is off.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub follow: Setting<f32>,
    /// How far from an enemy's chest the dot may be, in metres. The help fades over the outer half of it.
    #[reflect(min_value = 0.1, max_value = 5.0, step = 0.1)]
    pub radius: Setting<f32>,
    /// How far off an enemy may be, in metres.
    #[reflect(min_value = 1.0, max_value = 500.0, step = 5.0)]
    pub range: Setting<f32>,
}

impl Default for AimAssist {
    fn default() -> Self {
        Self { slowdown: 0.5.into(), follow: 0.6.into(), radius: 1.2.into(), range: 50.0.into() }
    }
}

/// An enemy, and its yaw and pitch from the player in the last tick.
pub(super) type Bearing = (Handle<Node>, Vec2);

impl AimAssist {
    /// Sets the help for the next tick.
    pub(super) fn update(&self, tick: &mut Tick, before: Option<Bearing>) -> Option<Bearing> {
        if !tick.local_players().any(|player| player == tick.node) || !tick.input().wants_aim_assist() {
            return None;
        }
        let lens = tick.sibling::<CameraRig>()?.lens();
        let near_dot = |enemy: Handle<Node>| {
            let chest = chest_of(&tick.scene.graph, enemy);
            let [seen, pivot] = [chest, lens.pivot].map(|point| lens.rotation.inverse() * (point - lens.position));
            let miss = seen.xy().norm() / *self.radius;
            (miss < 1.0 && (0.0..*self.range).contains(&(seen.z - pivot.z))).then_some((enemy, chest, miss))
        };
        let mut near: Vec<_> = tick.enemies().filter_map(near_dot).collect();
        near.sort_by(|a, b| a.2.total_cmp(&b.2));
        let (enemy, chest, miss) = near.into_iter().find(|it| tick.has_line_of_sight(lens.pivot, it.1, it.0))?;

        // From the pivot, which does not move as the view turns. A turntable turns the view by itself.
        let body = tick.sibling::<CharacterBody>()?;
        let way = body.in_frame(chest - lens.pivot);
        let bearing = Vec2::new(yaw_of(way), way.y.atan2(way.xz().norm()).to_degrees());
        let moved = before.filter(|(same, _)| *same == enemy).map(|(_, was)| bearing - was - Vec2::x() * body.turned());
        let rate = moved.map(|moved| moved.map(wrap_degrees) / tick.dt).filter(|rate| rate.norm() < MAX_RATE);
        let weight = (2.0 * (1.0 - miss)).min(1.0);
        tick.input().assist =
            Assist { slowdown: *self.slowdown * weight, follow: rate.unwrap_or_default() * *self.follow * weight };
        Some((enemy, bearing))
    }
}
