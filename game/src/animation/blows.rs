//! For show: a sword fight's short stops, sparks, shakes, trails and warnings.

use super::{skeleton::Skeleton, trail::Trail};
use crate::{
    character::CameraRig,
    combat::{leave_effect, Guard, MeleeController, MeleeWeapon, Stats},
    prelude::*,
    support::smoothing::ease,
};

/// After a stop, the drawn pose catches up with the real one in this many seconds.
const CATCH_UP_TIME: f32 = 0.1;
/// A parry stops and shakes this many times as much as a hit.
const PARRY_WEIGHT: f32 = 1.8;
/// Sparks show at most this many metres from where a blow landed, toward the drawn blade.
const MAX_SPARK_SHIFT: f32 = 0.5;
/// A trail lasts this many seconds beyond the strike.
const FOLLOW_THROUGH: f32 = 0.03;

#[derive(Default)]
pub(super) struct Blows {
    /// Seconds until the drawn pose has caught up.
    stop_left: f32,
    trail: Option<Trail>,
}

impl Blows {
    pub fn is_showing(&self) -> bool {
        self.stop_left > 0.0 || self.trail.is_some()
    }

    /// Answers the last tick's blows that the running script's character had a part in.
    pub fn feel(&mut self, tick: &mut Tick, skeleton: &mut Skeleton) {
        let graph = &tick.scene.graph;
        let felt = |event: &Event| {
            let (character, other, weapon, point, weight) = match *event {
                Event::Strike { character, target, weapon, point } => (character, target, weapon, point, None),
                Event::Block { character, attacker, weapon, point, is_parry } => {
                    (character, attacker, weapon, point, Some(if is_parry { PARRY_WEIGHT } else { 1.0 }))
                }
                _ => return None,
            };
            let (grip, weapon) =
                (weapon, graph.script::<MeleeWeapon>(weapon).filter(|_| [character, other].contains(&tick.node))?);
            // The blow's own point is at the waist, where the nearer body would hide it.
            let blade = graph.world_position(grip).lerp(&graph.world_position(*weapon.tip), 0.5);
            let point = point + (blade - point).cap_magnitude(MAX_SPARK_SHIFT);
            let sparks = if weight.is_some() { &graph.script::<Guard>(character)?.sparks } else { &weapon.sparks };
            let (weight, sparks) = (weight.unwrap_or(1.0), sparks.clone_inner().filter(|_| character == tick.node));
            // A blade that grazes a stair or a wall only makes sparks.
            let weight = if graph.script::<Stats>(other).is_some() { weight } else { 0.0 };
            Some((*weapon.hit_stop * weight, *weapon.shake * weight, sparks, point))
        };
        for (stop, shake, sparks, point) in tick.events().iter().filter_map(felt).collect::<Vec<_>>() {
            if stop > 0.0 {
                self.stop_left = stop + CATCH_UP_TIME;
                skeleton.freeze();
            }
            if let Some(camera) = tick.sibling_mut::<CameraRig>().filter(|_| shake > 0.0) {
                camera.jolt(shake);
            }
            if let Some(sparks) = sparks {
                leave_effect(tick, &sparks, point);
            }
        }
    }

    /// Call it once the bones have the tick's pose.
    pub fn show(&mut self, tick: &mut Tick, skeleton: &mut Skeleton, stand: Handle<Node>) {
        if self.stop_left > 0.0 {
            skeleton.hold_back(&mut tick.scene.graph, ease(self.stop_left / CATCH_UP_TIME));
            self.stop_left -= tick.dt;
        }
        let is_striking = self.follow_blade(tick, stand).is_some();
        self.trail.take_if(|trail| !trail.advance(&mut tick.scene.graph, is_striking, tick.dt));
    }

    /// Shows an attack's warning, and begins its trail. None unless it is striking.
    fn follow_blade(&mut self, tick: &mut Tick, stand: Handle<Node>) -> Option<()> {
        let swing = tick.sibling().and_then(MeleeController::swing)?.clone();
        let weapon = tick.scene.graph.script::<MeleeWeapon>(swing.weapon)?;
        let (tip, trail) = (*weapon.tip, weapon.trail.clone_inner());
        if let Some(warning) = swing.attack(&tick.scene.graph)?.warning.clone().filter(|_| swing.elapsed == 0.0) {
            let effect =
                leave_effect(tick, &warning, Vec3::zeros()).filter(|_| tick.scene.graph.is_valid_handle(tip))?;
            tick.scene.graph.link_nodes(effect, tip);
        }
        (swing.time_to_strike() < tick.dt && swing.elapsed < swing.timing.end + FOLLOW_THROUGH).then_some(())?;
        if self.trail.is_none() {
            self.trail = Trail::new(tick.scene, &trail?, stand, [swing.weapon, tip]);
            if self.trail.is_none() {
                tick.complain("MeleeWeapon.trail", "it draws nothing; assign a prefab whose root is a mesh");
            }
        }
        Some(())
    }

    /// Call it once the bones have a frame's pose, which lies so many seconds before the last tick's.
    pub fn draw(&self, graph: &Graph, behind: f32) {
        if let Some(trail) = &self.trail {
            trail.draw(graph, behind);
        }
    }
}
