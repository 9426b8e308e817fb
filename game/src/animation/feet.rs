//! Keeps planted feet still, and on the ground where that is not level.

use super::{
    gait::Footfall,
    limb::{Limb, MAX_STRAY},
};
use crate::{
    character::CharacterBody,
    collision::Collision,
    prelude::*,
    support::nodes::{across, arc, blend},
    support::smoothing::{closing, ease, fade, toward},
};

/// The ground is looked for this many metres above and below the character.
const SEARCH: f32 = 0.6;
/// A planted foot is dragged along once the clip has it this many metres away.
const MAX_HOLD: f32 = 0.25;
/// Seconds for a lifted foot to rejoin the clip, for the hips to follow, and to turn it all on or off.
const RELEASE_TIME: f32 = 0.06;
const HIP_TIME: f32 = 0.08;
const FADE_TIME: f32 = 0.1;
/// How fast a foot follows the ground's height: this many metres a second, plus the body's speed.
const CLIMB_SPEED: f32 = 2.5;
/// With no gait to go by, a foot is down while it is less than this many leg lengths above its place at rest.
const DOWN: f32 = 0.035;

/// What tells a planted foot from a swinging one.
#[derive(Clone, Copy, Default)]
pub(super) enum Footing {
    /// Neither is held.
    #[default]
    Loose,
    Gait([Footfall; 2]),
    /// Each is held while the clip has it on the ground.
    ByHeight,
}

struct Foot {
    leg: Limb,
    /// The ankle's height under which it is down.
    down_below: f32,
    /// Where it came down, while it is planted.
    anchor: Option<Vec3>,
    /// From the clip's place to where it is held, along the ground.
    slide: Vec3,
    /// The ground's height above the character's.
    height: f32,
    tilt: Quat,
}

pub(super) struct Feet {
    pub hips: Handle<Node>,
    feet: [Foot; 2],
    weight: f32,
    hip_shift: f32,
    last_origin: Vec3,
}

/// The height above `level` and the normal of the ground under a point, if a foot could stand there.
fn ground_under(tick: &mut Tick, point: Vec3, level: Vec3, up: Vec3) -> Option<(f32, Vec3)> {
    let graph = &tick.scene.graph;
    let body = graph.script::<CharacterBody>(tick.node)?;
    let from = level + across(point - level, up) + up * SEARCH;
    let hit = tick.store.get_mut::<Collision>().level_ray(graph, body.filter(tick.node), from, up * -2.0 * SEARCH)?;
    let is_walkable = hit.distance > 0.0 && hit.normal.dot(&up) >= body.slope_limit.to_radians().cos() - 0.01;
    // The legs go through a one-way floor that is not the one underfoot.
    let is_passed = body.ground().is_none_or(|ground| ground.collider != hit.collider) && tick.is_one_way(hit.collider);
    (is_walkable && !is_passed).then_some((SEARCH - hit.distance, hit.normal))
}

impl Feet {
    /// The skeleton must be posed at rest.
    pub fn new(graph: &Graph, character: Handle<Node>, hips: Handle<Node>, legs: [Limb; 2]) -> Self {
        let (origin, up) = (graph.world_position(character), graph.world_rotation(character) * Vec3::y());
        let feet = legs.map(|leg| Foot {
            leg,
            down_below: (graph.world_position(leg.end) - origin).dot(&up) + DOWN * leg.range(graph).1,
            anchor: None,
            slide: Vec3::zeros(),
            height: 0.0,
            tilt: Quat::identity(),
        });
        Self { hips, feet, weight: 0.0, hip_shift: 0.0, last_origin: origin }
    }

    pub fn legs(&self) -> [Limb; 2] {
        [self.feet[0].leg, self.feet[1].leg]
    }

    /// `character` is the node that the model stands on. `footing` is none when the feet bear no weight.
    /// `drop` is how far the hit boxes have the hips go down, and `lowered` how far they have gone already.
    pub fn plant(
        &mut self,
        tick: &mut Tick,
        character: Handle<Node>,
        footing: Option<Footing>,
        drop: f32,
        lowered: f32,
    ) {
        let Some(body) = tick.sibling::<CharacterBody>() else { return };
        let (carried, speed) = (body.ground_velocity() * tick.dt, body.own_velocity().norm());
        let was_on = self.weight > 0.0;
        self.weight = fade(self.weight, footing.is_some(), FADE_TIME, tick.dt);
        if self.weight < 1.0 && drop != 0.0 {
            let (graph, share) = (&mut tick.scene.graph, 1.0 - ease(self.weight));
            let down = graph.world_rotation(character) * -Vec3::y();
            graph.move_to(self.hips, graph.world_position(self.hips) + down * drop * share);
        }
        if self.weight == 0.0 {
            self.hip_shift = 0.0;
            self.feet.iter_mut().for_each(|foot| (foot.anchor, foot.slide, foot.height) = (None, Vec3::zeros(), 0.0));
            return;
        }
        let (origin, facing) = (tick.scene.graph.world_position(character), tick.scene.graph.world_rotation(character));
        let (up, moved) = (facing * Vec3::y(), origin - std::mem::replace(&mut self.last_origin, origin));
        let rise = if was_on { (moved - carried).dot(&up).clamp(-SEARCH, SEARCH) } else { 0.0 };

        let mut targets = [Vec3::zeros(); 2];
        for (index, foot) in self.feet.iter_mut().enumerate() {
            let played = tick.scene.graph.world_position(foot.leg.end);
            let (planted, footfall) = match footing {
                Some(Footing::Gait(footfalls)) => (footfalls[index].planted, Some(footfalls[index])),
                Some(Footing::ByHeight) => ((played - origin).dot(&up) < foot.down_below, None),
                _ => (false, None),
            };
            foot.hold(played, planted, carried, up, tick.dt);
            if footing.is_some() {
                let (mut height, normal) = ground_under(tick, played + foot.slide, origin, up).unwrap_or((0.0, up));
                // A swinging foot makes for the height of its next plant, so that it is there on time.
                if let Some(footfall) = footfall.filter(|footfall| !footfall.planted) {
                    let landing = ground_under(tick, origin + facing * footfall.landing, origin + up * height, up);
                    let stair = landing.filter(|(_, normal)| normal.dot(&up) > 0.99).map_or(0.0, |(height, _)| height);
                    height += stair.clamp(-SEARCH / 2.0, SEARCH / 2.0) * ease(2.0 * footfall.swung - 1.0);
                }
                foot.height =
                    toward(foot.height - rise, height, (CLIMB_SPEED + speed) * tick.dt).clamp(-SEARCH, SEARCH);
                foot.tilt = blend(foot.tilt, arc(up, normal), closing(RELEASE_TIME, tick.dt));
            }
            targets[index] = played + (foot.slide + up * foot.height) * ease(self.weight);
        }
        self.pose(&mut tick.scene.graph, targets, up, drop - lowered, tick.dt);
    }

    fn pose(&mut self, graph: &mut Graph, targets: [Vec3; 2], up: Vec3, drop: f32, dt: f32) {
        let weight = ease(self.weight);
        let lowest = self.feet[0].height.min(self.feet[1].height) * weight;
        self.hip_shift += (lowest - self.hip_shift) * closing(HIP_TIME, dt);
        for (foot, target) in self.feet.iter().zip(targets) {
            self.hip_shift =
                self.hip_shift.min(foot.leg.slack(graph, target, foot.leg.range(graph).1, up)).max(-SEARCH);
        }
        let shift = self.hip_shift.clamp(-drop - MAX_STRAY, -drop + MAX_STRAY);
        graph.move_to(self.hips, graph.world_position(self.hips) + up * shift * weight);
        for (foot, target) in self.feet.iter().zip(targets) {
            foot.leg.reach(graph, target);
            graph.turn(foot.leg.end, blend(Quat::identity(), foot.tilt, weight));
        }
    }
}

impl Foot {
    fn hold(&mut self, played: Vec3, planted: bool, carried: Vec3, up: Vec3, dt: f32) {
        self.slide = match self.anchor.filter(|_| planted) {
            Some(anchor) => across(anchor + carried - played, up).cap_magnitude(MAX_HOLD),
            None => self.slide * (1.0 - closing(RELEASE_TIME, dt)),
        };
        self.anchor = planted.then_some(played + self.slide);
    }
}
