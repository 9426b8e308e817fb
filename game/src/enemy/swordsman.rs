use super::{navigator::Navigator, senses::Senses, space::place_of};
use crate::{
    character::{CharacterBody, Intent, PlayerMovement, View},
    combat::{is_alive, Attack, AttackPhase, MeleeController, MeleeWeapon},
    input::Action,
    prelude::*,
    support::nodes::{flat, yaw_of},
    support::smoothing::{toward, wrap_degrees},
};

/// It chooses its next steps once in this many seconds.
const THINK_TIME: f32 = 0.25;
/// It is in the fight within this many metres beyond its circle, and this many above or below its enemy.
const ENGAGES_WITHIN: f32 = 2.5;
const SAME_LEVEL: f32 = 1.5;
/// Those who circle keep this many of their widths apart.
const SPACING: f32 = 2.2;
/// The share of the stick that it circles with, and the mean seconds until it goes round the other way.
const CIRCLING: f32 = 0.45;
const CIRCLE_TIME: f32 = 3.0;
/// With its enemy still out of reach so many seconds into its turn, it runs, and then gives the turn up.
const RUSHES_AFTER: f32 = 0.8;
const LONGEST_APPROACH: f32 = 4.0;
/// It attacks within this many degrees of facing its enemy, and stops turning this many seconds before it strikes.
const ON_TARGET: f32 = 25.0;
const COMMITS: f32 = 0.2;
/// It guards against an enemy within this many times its own reach, and for this many seconds after that one's strike.
const THREAT: f32 = 2.2;
const GUARD_TIME: f32 = 0.45;
/// It has got to where it lost its enemy within this many metres.
const ARRIVED: f32 = 1.0;

/// Fights with the `MeleeWeapon` in hand, through an intent as a player does. It circles, waits its turn in a group,
/// and blocks if it has a `Guard`. It needs `Senses` and a `Navigator` beside it.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4254")]
#[visit(optional)]
#[non_exhaustive]
pub struct Swordsman {
    /// How far from its enemy it waits, in metres.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 0.1)]
    pub circle_distance: Setting<f32>,
    /// The mean wait when its turn has come, in seconds.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
    pub attack_pause: Setting<f32>,
    /// It attacks while fewer than so many are ahead of it in the queue for its enemy.
    #[reflect(min_value = 1.0, max_value = 100.0, step = 1.0)]
    pub attackers_at_once: Setting<u32>,
    /// The most attacks of a chain that it makes in one turn.
    #[reflect(min_value = 1.0, max_value = 20.0, step = 1.0)]
    pub longest_combo: Setting<u32>,
    /// The share of its turns in which it holds fire, for its weapon's heavy attack.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub heavy_chance: Setting<f32>,
    /// The share of its enemy's attacks that it raises its guard to.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub block_chance: Setting<f32>,
    /// From the start of its enemy's attack to its answer, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub reaction_time: Setting<f32>,
    /// How fast it turns to its enemy, in degrees a second.
    #[reflect(min_value = 10.0, max_value = 3600.0, step = 10.0)]
    pub turn_speed: Setting<f32>,
    /// How long its body stays after it dies, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
    pub corpse_time: Setting<f32>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
}

state!(Swordsman { memory: Memory });

impl Default for Swordsman {
    fn default() -> Self {
        Self {
            circle_distance: 3.2.into(),
            attack_pause: 0.7.into(),
            attackers_at_once: 1.into(),
            longest_combo: 2.into(),
            heavy_chance: 0.2.into(),
            block_chance: 0.5.into(),
            reaction_time: 0.15.into(),
            turn_speed: 360.0.into(),
            corpse_time: 8.0.into(),
            memory: Default::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    is_queued: bool,
    until_thought: f32,
    /// Its stick while it waits, and whether it goes round to its left.
    stick: Vec2,
    goes_left: bool,
    turn: Option<Turn>,
    guard_left: f32,
    /// Whether it has made up its mind about its enemy's attack.
    has_answered: bool,
}

#[derive(Clone, Copy, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Turn {
    /// Seconds since its pause ended, and below 0 until then.
    time: f32,
    attacks_left: u32,
    is_heavy: bool,
    has_attacked: bool,
}

/// Where its enemy is, in its body's frame.
#[derive(Clone, Copy)]
struct Foe {
    node: Handle<Node>,
    way: Vec3,
    distance: f32,
}

/// Whether a step some way ends on ground, with nothing between.
fn can_step(tick: &mut Tick, way: Vec3) -> Option<()> {
    let body = tick.sibling::<CharacterBody>()?;
    let (middle, up, height) = (body.middle() + body.carried(), body.up(), *body.height);
    let ahead = middle + body.frame() * way.try_normalize(f32::EPSILON)? * *body.radius * 3.0;
    let is_open = tick.has_line_of_sight(middle, ahead, Handle::NONE);
    (is_open && !tick.has_line_of_sight(ahead, ahead - up * height * 0.8, Handle::NONE)).then_some(())
}

impl Swordsman {
    /// Takes its turn if that has come, and chooses where to step: round its enemy, and away from the others.
    fn think(&mut self, tick: &mut Tick, foe: Foe) -> Option<()> {
        let (node, queue) = (tick.node, tick.join_queue(foe.node).to_vec());
        let (place, memory) = (queue.iter().position(|it| *it == node)?, &mut *self.memory);
        let is_due = place < *self.attackers_at_once as usize;
        // With another enemy, it is in another queue.
        memory.turn.take_if(|turn| !is_due && !turn.has_attacked);
        if is_due && memory.turn.is_none() {
            let is_heavy = tick.random() < *self.heavy_chance;
            let attacks_left = if is_heavy { 1 } else { 1 + (tick.random() * *self.longest_combo as f32) as u32 };
            let time = -*self.attack_pause * (0.5 + tick.random());
            memory.turn = Some(Turn { time, attacks_left, is_heavy, has_attacked: false });
        }
        memory.goes_left ^= tick.random() < THINK_TIME / CIRCLE_TIME;

        let (graph, body) = (&tick.scene.graph, tick.sibling::<CharacterBody>()?);
        let (feet, spacing) = (place_of(graph, node), 2.0 * *body.radius * SPACING);
        let away = |other: &Handle<Node>| {
            let way = flat(body.in_frame(feet - place_of(graph, *other)));
            Some(way.try_normalize(1e-3)? * 3.0 * (1.0 - way.norm() / spacing).max(0.0))
        };
        let apart: Vec3 = queue.iter().filter_map(away).sum();
        // Those whom the circle has no room for stand farther back.
        let room = (std::f32::consts::TAU * *self.circle_distance / spacing / 1.5).max(1.0);
        let radius = *self.circle_distance + if place as f32 >= room { spacing } else { 0.0 };
        let ahead = flat(foe.way).try_normalize(1e-3).unwrap_or(Vec3::z());
        let (left, closer) = (Vec3::y().cross(&ahead), ahead * (foe.distance - radius).clamp(-1.0, 1.0));
        memory.goes_left =
            if apart.dot(&left).abs() > CIRCLING / 2.0 { apart.dot(&left) > 0.0 } else { memory.goes_left };
        let round = left * if memory.goes_left { CIRCLING } else { -CIRCLING };
        let choices = [round + closer + apart, -round + closer + apart, round + apart, -round + apart];
        let chosen = choices.iter().position(|way| can_step(tick, *way).is_some());
        memory.goes_left ^= chosen.is_some_and(|index| index % 2 == 1);
        let way = chosen.map_or(Vec3::zeros(), |index| choices[index]);
        memory.stick = Vec2::new(-way.dot(&left), way.dot(&ahead)).cap_magnitude(1.0);
        Some(())
    }

    /// Raises its guard to some of its enemy's attacks.
    fn defend(&mut self, tick: &mut Tick, foe: Foe, reach: f32) {
        let swing = tick.scene.graph.script(foe.node).and_then(MeleeController::swing);
        let is_seen = |elapsed: f32| elapsed >= *self.reaction_time && foe.distance < reach * THREAT;
        let threat = swing.filter(|it| it.phase() == AttackPhase::WindUp && is_seen(it.elapsed()));
        let (time, memory) = (threat.map(|swing| swing.time_to_strike() + GUARD_TIME), &mut *self.memory);
        let has_answered = std::mem::replace(&mut memory.has_answered, time.is_some());
        memory.guard_left -= tick.dt;
        if let Some(time) = time.filter(|_| !has_answered && tick.random() < *self.block_chance) {
            memory.guard_left = time;
        }
    }

    /// Closes in and attacks. Returns whether the way there is for the navigator, and none once the turn is over.
    fn attack(turn: &mut Turn, tick: &mut Tick, foe: Foe, intent: &mut Intent) -> Option<bool> {
        let (movement, melee) = tick.sibling::<PlayerMovement>().zip(tick.sibling::<MeleeController>())?;
        let (graph, was_down) = (&tick.scene.graph, movement.intent().buttons.has(Action::Fire));
        if let Some(swing) = melee.swing() {
            let is_held = swing.attack(graph)?.is_held();
            // A heavy attack takes the place of the one that its press began.
            let is_new = swing.elapsed() == 0.0;
            (turn.attacks_left, turn.has_attacked) = (turn.attacks_left.saturating_sub(u32::from(is_new)), true);
            let has_heavy = graph.script::<MeleeWeapon>(swing.weapon())?.attacks.iter().any(Attack::is_held);
            let follows = turn.attacks_left > 0 && swing.phase() == AttackPhase::Recovery && !was_down;
            intent.buttons.set(Action::Fire, turn.is_heavy && has_heavy && !is_held && was_down || follows);
            return Some(false);
        }
        (!turn.has_attacked && turn.time < LONGEST_APPROACH).then_some(())?;
        let is_facing = wrap_degrees(yaw_of(foe.way) - tick.sibling::<CharacterBody>()?.yaw()).abs() < ON_TARGET;
        let is_in_reach = tick.can_strike(foe.node).unwrap_or(foe.distance < ARRIVED * 1.5);
        intent.buttons.set(Action::Fire, is_in_reach && is_facing && !was_down);
        intent.buttons.set(Action::Run, !is_in_reach && turn.time > RUSHES_AFTER);
        Some(!is_in_reach)
    }

    /// Returns whether the way to its enemy is for the navigator.
    fn fence(&mut self, tick: &mut Tick, foe: Foe, intent: &mut Intent) -> Option<bool> {
        let (melee, is_staggered) =
            (tick.sibling::<MeleeController>()?, tick.sibling::<PlayerMovement>()?.is_staggered());
        let (reach, is_swinging) = (melee.reach().unwrap_or(0.0), melee.swing().is_some());
        if melee.swing().is_none_or(|swing| swing.time_to_strike() > COMMITS) {
            intent.view.yaw += toward(0.0, wrap_degrees(yaw_of(foe.way) - intent.view.yaw), *self.turn_speed * tick.dt);
        }
        intent.buttons.set(Action::LockOn, true);
        self.defend(tick, foe, reach);
        self.memory.until_thought -= tick.dt;
        if self.memory.until_thought <= 0.0 {
            self.memory.until_thought = self.memory.until_thought.max(-tick.dt) + THINK_TIME;
            self.think(tick, foe);
        }
        let memory = &mut *self.memory;
        let guards = memory.guard_left > 0.0 && !is_swinging;
        intent.buttons.set(Action::Aim, guards);
        if let Some(turn) = &mut memory.turn {
            turn.time += tick.dt;
            if turn.time >= 0.0 && !guards {
                match Self::attack(turn, tick, foe, intent).filter(|_| !is_staggered) {
                    Some(navigates) => return Some(navigates),
                    None => {
                        memory.turn = None;
                        tick.leave_queue();
                    }
                }
            }
        }
        intent.movement = if guards { Vec2::zeros() } else { memory.stick };
        Some(false)
    }

    /// Its enemy, if that is near enough to fence with.
    fn foe(&self, tick: &Tick) -> Option<Foe> {
        let (contact, body) = tick.sibling().and_then(Senses::contact).zip(tick.sibling::<CharacterBody>())?;
        let graph = &tick.scene.graph;
        let way = body.in_frame(place_of(graph, contact.node) - place_of(graph, tick.node));
        // One that has begun is slower to break off.
        let slack = if self.memory.is_queued { 2.0 } else { 1.0 };
        let is_near =
            flat(way).norm() < *self.circle_distance + ENGAGES_WITHIN * slack && way.y.abs() < SAME_LEVEL * slack;
        let is_seen = contact.seen_for.is_some() && is_alive(graph, contact.node);
        (is_near && is_seen).then_some(Foe { node: contact.node, way, distance: flat(way).norm() })
    }
}

impl Staged for Swordsman {
    const STAGE: Stage = Stage::Control;

    fn tick(&mut self, tick: &mut Tick) {
        let scripts = tick.sibling::<PlayerMovement>().zip(tick.sibling::<Senses>()).zip(tick.sibling::<Navigator>());
        let Some(((movement, senses), navigator)) = scripts.filter(|_| tick.sibling::<MeleeController>().is_some())
        else {
            let cure = "it cannot work alone; add PlayerMovement, MeleeController, Senses and Navigator to this node";
            return tick.complain("Swordsman", cure);
        };
        let is_living = is_alive(&tick.scene.graph, tick.node);
        let (contact, has_arrived) = (senses.contact().filter(|_| is_living), navigator.has_arrived());
        let mut intent = Intent { view: View { pitch: 0.0, ..movement.intent().view }, ..Default::default() };
        intent.view.yaw = wrap_degrees(intent.view.yaw + tick.sibling().map_or(0.0, CharacterBody::turned));
        let foe = self.foe(tick).filter(|_| is_living && !navigator.is_crossing());
        if std::mem::replace(&mut self.memory.is_queued, foe.is_some()) && foe.is_none() {
            *self.memory = Memory::default();
            tick.leave_queue();
        }
        if !is_living {
            tick.lay_down(*self.corpse_time);
        }
        let closes = foe.is_none_or(|foe| self.fence(tick, foe, &mut intent) == Some(true));
        let is_seen = contact.is_some_and(|it| it.seen_for.is_some() || it.age == 0.0);
        if foe.is_none() {
            intent.buttons.set(Action::Run, is_seen && !has_arrived);
        }
        if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
            movement.set_intent(intent);
        }
        if let Some(navigator) = tick.sibling_mut::<Navigator>() {
            navigator.keep_view(foe.is_some());
            match contact.filter(|_| closes) {
                Some(contact) if is_seen => navigator.follow(contact.node, 0.0),
                Some(contact) => navigator.go_to(contact.feet, ARRIVED),
                None => navigator.stop(),
            }
        }
    }
}

staged_script!(Swordsman);
