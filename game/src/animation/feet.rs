//! Keeps planted feet still, and on the ground where that is not level.

use super::{gait::Footfall, limb::Limb};
use crate::{
    character::CharacterBody,
    nodes::{arc, blend, flat},
    prelude::*,
    smoothing::{closing, ease, fade, toward},
};

/// The ground is looked for this many metres above and below the character.
const SEARCH: f32 = 0.6;
/// A planted foot is dragged along once the clip has it this many metres away.
const MOST_HOLD: f32 = 0.25;
/// Seconds for a lifted foot to rejoin the clip, for the hips to follow, and to turn it all on or off.
const RELEASE_TIME: f32 = 0.06;
const HIP_TIME: f32 = 0.08;
const FADE_TIME: f32 = 0.1;
/// How fast a foot follows the ground's height: this many metres a second, plus the body's speed.
const CLIMB_SPEED: f32 = 2.5;

struct Foot {
    leg: Limb,
    /// Where it came down, while it is planted.
    anchor: Option<Vec3>,
    /// From the clip's place to where it is held; `y` is the ground's height above the character's.
    shift: Vec3,
    tilt: Quat,
}

pub(super) struct Feet {
    hips: Handle<Node>,
    feet: [Foot; 2],
    weight: f32,
    hip_shift: f32,
    last_height: f32,
}

/// The height and normal of the ground under a point, if a foot could stand there.
fn ground_under(tick: &mut Tick, point: Vec3, level: f32) -> Option<(f32, Vec3)> {
    let graph = &tick.scene.graph;
    let body = graph.script::<CharacterBody>(tick.node)?;
    let from = Vec3::new(point.x, level + SEARCH, point.z);
    let hit = tick.shared.collision.ray(graph, tick.node, body.groups(), from, Vec3::y() * -2.0 * SEARCH)?;
    (hit.toi > 0.0 && hit.normal.y >= body.slope_limit.to_radians().cos() - 0.01)
        .then_some((hit.position.y - level, hit.normal))
}

impl Feet {
    pub fn new(hips: Handle<Node>, legs: [Limb; 2]) -> Self {
        let feet = legs.map(|leg| Foot { leg, anchor: None, shift: Vec3::zeros(), tilt: Quat::identity() });
        Self { hips, feet, weight: 0.0, hip_shift: 0.0, last_height: 0.0 }
    }

    /// `character` is the node that the model stands on; `footfalls` are none when it is not walking.
    pub fn plant(
        &mut self,
        tick: &mut Tick,
        character: Handle<Node>,
        standing: bool,
        footfalls: Option<[Footfall; 2]>,
    ) {
        let Some(body) = tick.sibling::<CharacterBody>() else { return };
        let (carried, speed) = (body.ground_velocity() * tick.dt, body.own_velocity().norm());
        let (origin, facing) = (tick.scene.graph.world_position(character), tick.scene.graph.world_rotation(character));
        let rise = (origin.y - std::mem::replace(&mut self.last_height, origin.y) - carried.y).clamp(-SEARCH, SEARCH);
        let was_on = self.weight > 0.0;
        self.weight = fade(self.weight, standing, FADE_TIME, tick.dt);
        if self.weight == 0.0 {
            self.hip_shift = 0.0;
            self.feet.iter_mut().for_each(|foot| (foot.anchor, foot.shift) = (None, Vec3::zeros()));
            return;
        }

        let mut targets = [Vec3::zeros(); 2];
        for (index, foot) in self.feet.iter_mut().enumerate() {
            let played = tick.scene.graph.world_position(foot.leg.end);
            let footfall = footfalls.filter(|_| standing).map(|footfalls| footfalls[index]);
            foot.hold(played, footfall.is_some_and(|footfall| footfall.planted), carried, tick.dt);
            if standing {
                let (mut height, normal) =
                    ground_under(tick, played + foot.shift, origin.y).unwrap_or((0.0, Vec3::y()));
                // A swinging foot makes for the height of its next plant, so that it is there on time.
                if let Some(footfall) = footfall.filter(|footfall| !footfall.planted) {
                    let landing = ground_under(tick, origin + facing * footfall.landing, origin.y + height);
                    let stair = landing.filter(|(_, normal)| normal.y > 0.99).map_or(0.0, |(height, _)| height);
                    height += stair.clamp(-SEARCH / 2.0, SEARCH / 2.0) * ease(2.0 * footfall.swung - 1.0);
                }
                let held = foot.shift.y - if was_on { rise } else { 0.0 };
                foot.shift.y = toward(held, height, (CLIMB_SPEED + speed) * tick.dt).clamp(-SEARCH, SEARCH);
                foot.tilt = blend(foot.tilt, arc(Vec3::y(), normal), closing(RELEASE_TIME, tick.dt));
            }
            targets[index] = played + foot.shift * ease(self.weight);
        }
        self.pose(&mut tick.scene.graph, targets, tick.dt);
    }

    fn pose(&mut self, graph: &mut Graph, targets: [Vec3; 2], dt: f32) {
        let weight = ease(self.weight);
        let lowest = self.feet[0].shift.y.min(self.feet[1].shift.y) * weight;
        self.hip_shift += (lowest - self.hip_shift) * closing(HIP_TIME, dt);
        for (foot, target) in self.feet.iter().zip(targets) {
            let (root, reach) = foot.leg.range(graph);
            let highest = (reach * reach - flat(target - root).norm_squared()).max(0.0).sqrt();
            self.hip_shift = self.hip_shift.min(target.y + highest - root.y).max(-SEARCH);
        }
        graph.move_to(self.hips, graph.world_position(self.hips) + Vec3::y() * self.hip_shift * weight);
        for (foot, target) in self.feet.iter().zip(targets) {
            foot.leg.reach(graph, target);
            graph.turn(foot.leg.end, blend(Quat::identity(), foot.tilt, weight));
        }
    }
}

impl Foot {
    fn hold(&mut self, played: Vec3, planted: bool, carried: Vec3, dt: f32) {
        let slide = match self.anchor.filter(|_| planted) {
            Some(anchor) => flat(anchor + carried - played).cap_magnitude(MOST_HOLD),
            None => flat(self.shift) * (1.0 - closing(RELEASE_TIME, dt)),
        };
        self.shift = slide + Vec3::y() * self.shift.y;
        self.anchor = planted.then_some(played + slide);
    }
}
