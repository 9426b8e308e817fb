use super::{
    cooldowns::{Cooldowns, EarlyPress},
    loadout::{held_weapon, Loadout},
    melee_weapon::{ClipTiming, SwingTiming},
    reach::Reach,
    roster::Roster,
    stats::{are_friends, is_alive, team_of},
    Damage, MeleeWeapon, Stats,
};
use crate::{
    character::{CharacterBody, PlayerMovement, Stance},
    input::Action,
    prelude::*,
    registry::{Between, Replicated},
    support::nodes::{flat, yaw_of},
    support::smoothing::{wrap_degrees, ROUNDING},
};
use std::sync::Arc;

/// An arm reaches this share of the attacker's height from its middle, and at least this many radii.
const ARM_LENGTH: f32 = 0.4;
const LEAST_ARM_LENGTH: f32 = 1.5;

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
    /// Counts its swings for other machines.
    #[visit(skip)]
    #[reflect(hidden)]
    swings: u8,
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    cooldowns: Cooldowns,
    click: EarlyPress,
    reach: Option<f32>,
    swing: Option<Swing>,
}

#[derive(Clone, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
pub(crate) struct Swing {
    pub weapon: Handle<Node>,
    pub elapsed: f32,
    timing: SwingTiming,
    is_dangerous: bool,
    has_landed: bool,
    victims: Vec<Victim>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
struct Victim {
    node: Handle<Node>,
    point: Vec3,
}

state!(MeleeController { memory: Memory });

impl Swing {
    pub fn length(&self) -> f32 {
        self.timing.length
    }

    /// Collects what lies in the part of the arc that the blade has come through.
    fn sweep(&mut self, tick: &mut Tick, arc: f32, reach: f32) {
        let Some(body) = tick.sibling::<CharacterBody>() else { return };
        let (reach, yaw, frame, ground) = (Reach::of(body, reach, false), body.yaw(), body.frame(), body.ground());
        let floor = ground.and_then(|ground| tick.scene.graph.try_get_node(ground.collider).ok()).map(|it| it.parent());
        let SwingTiming { start, end, .. } = self.timing;
        let swept = if self.elapsed >= end - ROUNDING { 1.0 } else { (self.elapsed - start) / (end - start) };
        let attacker = tick.node;
        let team = team_of(&tick.scene.graph, attacker);
        let friends = tick.store.get::<Roster>().and_then(|roster| roster.0.get(&team)).cloned().unwrap_or_default();
        for hit in tick.overlap(reach.middle, reach.radius(), &friends) {
            let (way, is_character) = (
                frame.inverse() * (hit.point - reach.middle),
                tick.scene.graph.script::<CharacterBody>(hit.victim).is_some(),
            );
            // Someone overhead or underfoot lies in no direction, and counts as straight ahead.
            let is_stacked = is_character && flat(way).norm() < way.y.abs() / 2.0;
            let share = if is_stacked { 0.5 } else { wrap_degrees(yaw_of(way) - yaw) / arc + 0.5 };
            let is_floor = Some(hit.victim) == floor && !is_character;
            let is_new = !is_floor
                && !are_friends(&tick.scene.graph, attacker, hit.victim)
                && self.victims.iter().all(|known| known.node != hit.victim);
            if is_new && (0.0..=swept).contains(&share) {
                let point = reach.point_on(tick, hit.victim, Some((hit.point, hit.normal)));
                self.victims.extend(point.map(|point| Victim { node: hit.victim, point }));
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
        let middle = tick.sibling().map_or(Vec3::zeros(), CharacterBody::middle);
        tick.as_seen(middle, middle, reach, |tick| self.sweep(tick, *weapon.arc, reach));
        self.has_landed = self.elapsed >= self.timing.end - ROUNDING;
        if self.has_landed {
            let power = tick.sibling().map_or_else(|| *Stats::default().attack_power, |it: &Stats| *it.attack_power);
            for victim in self.victims.drain(..) {
                let way = tick.scene.graph.world_position(victim.node) - tick.scene.graph.world_position(tick.node);
                let damage = Damage::new(power * *weapon.power_factor, tick.node).with(self.weapon, victim.point, way);
                tick.hurt(victim.node, damage);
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

#[derive(Serialize, Deserialize)]
pub struct MeleeView {
    swings: u8,
    /// The weapon and the seconds of the swing that is under way.
    swing: Option<(Handle<Node>, f32)>,
}

impl Replicated for MeleeController {
    type View = MeleeView;

    fn view(&self, _graph: &Graph, _progress: f32) -> MeleeView {
        MeleeView { swings: self.swings, swing: self.swing().map(|swing| (swing.weapon, swing.length())) }
    }

    fn show(&mut self, tick: &mut Tick, views: Between<MeleeView>) {
        let view = views.nearer();
        let is_same = std::mem::replace(&mut self.swings, view.swings) == view.swings;
        let elapsed = self.swing().filter(|_| is_same).map_or(0.0, |swing| swing.elapsed + tick.dt);
        self.memory.swing = view.swing.map(|(weapon, length)| Swing {
            weapon,
            elapsed,
            timing: SwingTiming { length, ..Default::default() },
            ..Default::default()
        });
    }
}

impl Tick<'_> {
    /// Whether a blow of the running script's character could land on another, if it faced that way.
    /// It is for an AI to ask before bodies move. None if it holds no blade, or the other is no character.
    pub fn can_strike(&mut self, victim: Handle<Node>) -> Option<bool> {
        let (body, distance) = self.sibling().zip(self.sibling().and_then(MeleeController::reach))?;
        let reach = Reach::of(body, distance, true);
        self.scene.graph.script::<CharacterBody>(victim)?;
        Some(reach.point_on(self, victim, None).is_some())
    }
}

impl Staged for MeleeController {
    const STAGE: Stage = Stage::Weapon;

    fn tick(&mut self, tick: &mut Tick) {
        let (graph, memory) = (&tick.scene.graph, &mut *self.memory);
        let held = held_weapon(graph, tick.node, *self.weapon);
        memory.cooldowns.advance(tick.dt);
        let alive = is_alive(graph, tick.node);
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
        // A `Loadout` puts its weapons away to climb or swim. Claws are always at hand.
        let is_at_hand = movement.has_free_hands() || tick.sibling::<Loadout>().is_none();
        let can_swing = is_at_hand && movement.is_able() && movement.stance(body) != Stance::Rolling;
        let attacks = can_swing && (clicked || movement.intent().buttons.has(Action::Fire));
        // Whatever takes the arms ends a swing, and its blow does not land.
        memory.swing.take_if(|_| !can_swing || body.was_put());
        if memory.swing.is_none() && !attacks {
            return;
        }

        let weapon = weapon.clone();
        if let Some(swing) = &mut memory.swing {
            swing.advance(tick, &weapon, reach);
        }
        memory.swing.take_if(|swing| swing.has_landed && swing.elapsed >= swing.timing.length - ROUNDING);
        if attacks && memory.cooldowns.is_ready(held) && memory.swing.as_ref().is_none_or(|swing| swing.has_landed) {
            let clip = self.clips.iter().flat_map(|clips| clips.iter()).find(|(name, _)| *name == *weapon.swing_clip);
            let timing = weapon.timing(clip.map(|(_, timing)| *timing));
            memory.swing = Some(Swing { weapon: held, timing, ..Default::default() });
            memory.cooldowns.extend(held, *weapon.attack_interval);
            memory.click.forget();
            self.swings = self.swings.wrapping_add(1);
            tick.announce(Event::Swing { character: tick.node });
        }
    }
}

staged_script!(MeleeController);
