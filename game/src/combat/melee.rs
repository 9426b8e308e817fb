use super::{
    cooldowns::{Cooldowns, EarlyPress},
    loadout::held_weapon,
    melee_weapon::{ClipTiming, SwingTiming},
    Damage, MeleeWeapon, Stats,
};
use crate::{
    character::{CharacterBody, PlayerMovement, Stance},
    input::Action,
    nodes::{flat, yaw_of},
    prelude::*,
    smoothing::{wrap_degrees, ROUNDING},
};
use std::sync::Arc;

/// A blow must have a clear line from this share of the attacker's height.
const CHEST_LEVEL: f32 = 0.7;
/// An arm reaches this share of the attacker's height from its middle, and at least this many radii.
const ARM_LENGTH: f32 = 0.4;
const LEAST_ARM_LENGTH: f32 = 1.5;
/// The line to a victim goes this many metres past its surface, so that it is sure to meet it.
const BITE: f32 = 0.02;

/// Attacks with the `MeleeWeapon` in hand: a blow sweeps an arc in front of the body, from its right to its left.
#[derive(Visit, Reflect, Debug, Default, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4145")]
#[visit(optional)]
pub struct MeleeController {
    /// The node with the `MeleeWeapon` script, for a character that has no `Loadout`.
    pub weapon: Setting<Handle<Node>>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    /// The character's clips by name, once an animator has listed them.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(crate) clips: Option<Arc<[(String, ClipTiming)]>>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct Memory {
    cooldowns: Cooldowns,
    click: EarlyPress,
    reach: Option<f32>,
    swing: Option<Swing>,
}

#[derive(Clone, Debug, Default, PartialEq, Visit)]
pub(crate) struct Swing {
    pub weapon: Handle<Node>,
    pub elapsed: f32,
    timing: SwingTiming,
    is_dangerous: bool,
    has_landed: bool,
    victims: Vec<Victim>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
struct Victim {
    node: Handle<Node>,
    point: Vec3,
}

impl Swing {
    pub fn length(&self) -> f32 {
        self.timing.length
    }

    /// Collects what lies in the part of the arc that the blade has come through.
    fn sweep(&mut self, tick: &mut Tick, arc: f32, reach: f32) {
        let Some(body) = tick.sibling::<CharacterBody>() else { return };
        let (feet, yaw, height, ground) = (body.feet(), body.yaw(), body.current_height(), body.ground());
        let (frame, up) = (body.frame(), body.up());
        let floor = ground.and_then(|ground| tick.scene.graph.try_get_node(ground.collider).ok()).map(|it| it.parent());
        let SwingTiming { start, end, .. } = self.timing;
        let swept = if self.elapsed >= end - ROUNDING { 1.0 } else { (self.elapsed - start) / (end - start) };
        let (middle, chest) = (feet + up * height / 2.0, feet + up * height * CHEST_LEVEL);
        for hit in tick.overlap_ball(middle, reach.hypot(height / 2.0)) {
            let way = flat(frame.inverse() * (hit.point - middle));
            let share = wrap_degrees(yaw_of(way) - yaw) / arc + 0.5;
            let is_new = Some(hit.victim) != floor && self.victims.iter().all(|known| known.node != hit.victim);
            // What is straight below or above lies in no direction.
            if is_new && (0.0..=swept).contains(&share) && (BITE..=reach).contains(&way.norm()) {
                let seen = tick.cast_ray(chest, hit.point - hit.normal * BITE);
                if seen.is_none_or(|seen| seen.victim == hit.victim) {
                    self.victims.push(Victim { node: hit.victim, point: hit.point });
                }
            }
        }
    }

    fn advance(&mut self, tick: &mut Tick, weapon: &MeleeWeapon, reach: f32) {
        self.elapsed += tick.dt;
        if self.has_landed || self.elapsed < self.timing.start - ROUNDING {
            return;
        }
        if !std::mem::replace(&mut self.is_dangerous, true) {
            tick.play_sound(&weapon.swing_sound, tick.scene.graph.world_position(self.weapon), 1.0);
        }
        self.sweep(tick, *weapon.arc, reach);
        self.has_landed = self.elapsed >= self.timing.end - ROUNDING;
        if self.has_landed {
            let power = tick.sibling().map_or_else(|| *Stats::default().attack_power, |it: &Stats| *it.attack_power);
            let is_replaying = tick.is_replaying();
            for victim in self.victims.drain(..).filter(|_| !is_replaying) {
                let way = tick.scene.graph.world_position(victim.node) - tick.scene.graph.world_position(tick.node);
                let damage = Damage::new(power * *weapon.power_factor, tick.node).with(self.weapon, victim.point, way);
                tick.messages.send_to_target(victim.node, damage);
                tick.play_sound(&weapon.impact_sound, victim.point, 1.0);
            }
        }
    }
}

impl MeleeController {
    pub(crate) fn swing(&self) -> Option<&Swing> {
        self.memory.swing.as_ref()
    }

    /// How far from the body's middle the weapon in hand hits, in metres.
    pub fn reach(&self) -> Option<f32> {
        self.memory.reach
    }
}

impl Staged for MeleeController {
    const STAGE: Stage = Stage::Weapon;

    fn tick(&mut self, tick: &mut Tick) {
        let (graph, memory) = (&tick.scene.graph, &mut *self.memory);
        let held = held_weapon(graph, tick.node, *self.weapon);
        memory.cooldowns.advance(tick.dt);
        let alive = tick.sibling::<Stats>().is_none_or(Stats::is_alive);
        memory.swing.take_if(|swing| swing.weapon != held || !alive);
        // An `Impostor` takes the weapon out of the graph with its model.
        memory.reach.take_if(|_| held.is_none() || graph.is_valid_handle(held));
        let Some(weapon) = graph.script::<MeleeWeapon>(held) else { return memory.click.forget() };
        let Some((movement, body)) = tick.sibling::<PlayerMovement>().zip(tick.sibling::<CharacterBody>()) else {
            return tick
                .complain("MeleeController", "nobody wields it; add CharacterBody and PlayerMovement to this node");
        };
        if !graph.is_valid_handle(*weapon.tip) {
            return tick.complain("MeleeWeapon.tip", "the weapon in hand has no blade; assign the node at its far end");
        }
        let arm = (*body.height * ARM_LENGTH).max(*body.radius * LEAST_ARM_LENGTH);
        let reach = *memory.reach.insert(arm + weapon.blade_length(graph, held));
        let clicked = memory.click.advance(movement.pressed().has(Action::Fire), tick.dt) && movement.is_able();
        let attacks = (clicked || movement.intent().buttons.has(Action::Fire))
            && movement.stance(body) != Stance::Rolling
            && movement.has_free_hands();
        if memory.swing.is_none() && !attacks {
            return;
        }

        let weapon = weapon.clone();
        memory.swing.iter_mut().for_each(|swing| swing.advance(tick, &weapon, reach));
        memory.swing.take_if(|swing| swing.has_landed && swing.elapsed >= swing.timing.length - ROUNDING);
        if attacks && memory.cooldowns.is_ready(held) && memory.swing.as_ref().is_none_or(|swing| swing.has_landed) {
            let clip = self.clips.iter().flat_map(|clips| clips.iter()).find(|(name, _)| *name == *weapon.swing_clip);
            let timing = weapon.timing(clip.map(|(_, timing)| *timing));
            memory.swing = Some(Swing { weapon: held, timing, ..Default::default() });
            memory.cooldowns.extend(held, *weapon.attack_interval);
            memory.click.forget();
            tick.announce(Event::Swing { character: tick.node });
        }
    }
}

staged_script!(MeleeController);
