//! An attack that is under way, and those whom its blade meets.

use super::{
    attack::SwingTiming,
    reach::Reach,
    roster::Roster,
    stats::{are_friends, team_of},
    Damage, MeleeWeapon, Stats,
};
use crate::{
    character::CharacterBody,
    prelude::*,
    support::nodes::{flat, yaw_of},
    support::smoothing::{wrap_degrees, ROUNDING},
    tick::visit_as_bytes,
};

/// The three parts of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttackPhase {
    WindUp,
    Strike,
    Recovery,
}

/// An attack that is under way.
#[derive(Clone, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
#[visit(optional)]
pub struct Swing {
    pub(crate) weapon: Handle<Node>,
    pub(super) index: u32,
    /// The attack that it follows.
    pub(super) previous: Option<u32>,
    pub(crate) elapsed: f32,
    pub(crate) timing: SwingTiming,
    pub(super) is_dangerous: bool,
    pub(super) has_landed: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Victim {
    attacker: Handle<Node>,
    node: Handle<Node>,
    point: Vec3,
}

/// Those whom each attacker's last strike has met. A client sees them a little late, so as a part of its character's
/// state they would have it corrected at each hit.
#[derive(Default)]
struct Victims(Vec<Victim>);

impl SceneState for Victims {
    const SAVED_AS: Option<&'static str> = Some("surefoot.victims");

    fn visit_saved(&mut self, visitor: &mut Visitor) -> VisitResult {
        visit_as_bytes(&mut self.0, "Victims", visitor)
    }
}

impl Swing {
    /// The node with the [`MeleeWeapon`].
    pub fn weapon(&self) -> Handle<Node> {
        self.weapon
    }

    /// Its place among that weapon's `attacks`.
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// Seconds since it began.
    pub fn elapsed(&self) -> f32 {
        self.elapsed
    }

    /// Seconds until its blade is dangerous, and below 0 from then on.
    pub fn time_to_strike(&self) -> f32 {
        self.timing.start - self.elapsed
    }

    pub fn phase(&self) -> AttackPhase {
        match self.elapsed + ROUNDING {
            time if time < self.timing.start => AttackPhase::WindUp,
            time if time < self.timing.end => AttackPhase::Strike,
            _ => AttackPhase::Recovery,
        }
    }

    /// Its data, while the weapon has it.
    pub fn attack<'a>(&self, graph: &'a Graph) -> Option<&'a super::Attack> {
        graph.script::<MeleeWeapon>(self.weapon)?.attacks.get(self.index())
    }

    /// What is new in the part of the arc that the blade has come through.
    fn sweep(&self, tick: &mut Tick, arc: f32, reach: f32) -> Vec<Victim> {
        let mut met = Vec::new();
        let Some(body) = tick.sibling::<CharacterBody>() else { return met };
        let (reach, yaw, frame, ground) = (Reach::of(body, reach, false), body.yaw(), body.frame(), body.ground());
        let floor = ground.and_then(|ground| tick.scene.graph.try_get_node(ground.collider).ok()).map(|it| it.parent());
        let SwingTiming { start, end, .. } = self.timing;
        let swept = if self.has_landed { 1.0 } else { (self.elapsed - start) / (end - start) };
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
                && !tick.store.get_mut::<Victims>().0.iter().any(|it| (it.attacker, it.node) == (attacker, hit.victim));
            if is_new && (0.0..=swept).contains(&share) {
                let point = reach.point_on(tick, hit.victim, Some((hit.point, hit.normal)));
                met.extend(point.map(|point| Victim { attacker, node: hit.victim, point }));
            }
        }
        met
    }

    fn land(&self, tick: &mut Tick, Victim { attacker, node, point }: Victim) -> Option<()> {
        let graph = &tick.scene.graph;
        let (weapon, attack) = graph.script::<MeleeWeapon>(self.weapon).zip(self.attack(graph))?;
        let power = tick.sibling().map_or_else(|| *Stats::default().attack_power, |it: &Stats| *it.attack_power);
        let way = graph.world_position(node) - graph.world_position(attacker);
        let mut damage =
            Damage::new(power * *weapon.power_factor * attack.damage, attacker).with(self.weapon, point, way);
        (damage.blockable, damage.stagger) = (attack.blockable, attack.stagger);
        tick.hurt(node, damage);
        Some(())
    }

    pub(super) fn advance(&mut self, tick: &mut Tick, reach: f32) -> Option<()> {
        self.elapsed += tick.dt;
        if self.has_landed || self.phase() == AttackPhase::WindUp {
            return None;
        }
        let begins = !std::mem::replace(&mut self.is_dangerous, true);
        self.has_landed = self.phase() == AttackPhase::Recovery;
        let (graph, attacker) = (&tick.scene.graph, tick.node);
        let attack = self.attack(graph).filter(|_| !tick.is_replaying())?;
        let (arc, lands_at_end) = (attack.arc, attack.on_the_move);
        if begins {
            let sound = attack.sound.clone().or(graph.script::<MeleeWeapon>(self.weapon)?.swing_sound.clone_inner());
            tick.store
                .get_mut::<Victims>()
                .0
                .retain(|it| it.attacker != attacker && graph.is_valid_handle(it.attacker));
            tick.play_sound(&sound, tick.scene.graph.world_position(self.weapon), 1.0);
        }
        let middle = tick.sibling::<CharacterBody>()?.middle();
        let mut due = tick.as_seen(middle, middle, reach, |tick| self.sweep(tick, arc, reach));
        let Victims(victims) = tick.store.get_mut();
        victims.extend(&due);
        if lands_at_end {
            due = victims.iter().filter(|it| self.has_landed && it.attacker == attacker).copied().collect();
        }
        for victim in due {
            self.land(tick, victim);
        }
        Some(())
    }
}
