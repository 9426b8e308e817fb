use super::pursuit::Trail;
use crate::{
    character::{CharacterBody, Intent, PlayerMovement, View},
    combat::Stats,
    input::Action,
    nodes::{flat, yaw_of},
    prelude::*,
    tick::{Pace, Sighting},
};
use fyrox::scene::sound::SoundBufferResource;
use rand::{seq::IteratorRandom, Rng};

/// How often one that is idle looks for the player, in seconds.
const GLANCE_INTERVAL: f32 = 0.25;
/// Lines of sight run between these shares of the two bodies' heights.
const EYE_LEVEL: f32 = 0.85;
/// Groans from farther than this, in metres, are not played.
const EARSHOT: f32 = 15.0;
/// It bends at most this many degrees to claw at prey below it.
const MOST_STOOP: f32 = 45.0;
/// Within this many metres of the player it moves every tick, unless it is one of a throng.
const CLOSE: f32 = 3.0;
/// One in view takes short steps, so that it is where it is drawn when it is shot at.
const SEEN_SHARE: f32 = 0.3;
/// A route that leads no farther than this many metres has ended.
const ARRIVED: f32 = 0.15;
/// Slower than this many metres a second for this many seconds, it is stuck.
const STUCK_SPEED: f32 = 0.3;
const PATIENCE: f32 = 0.4;
/// It stops walking at this share of its attack range.
const CLOSES_TO: f32 = 0.85;

/// Notices the player, chases it over a navmesh and attacks. It steers a `PlayerMovement` as a
/// `PlayerController` would. The navmesh is baked from the static colliders as it starts.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4170")]
#[visit(optional)]
pub struct Zombie {
    /// It notices a player that it can see within this many metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub sight_range: Setting<f32>,
    /// It notices a shot, seen or not, within this many metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub hearing_range: Setting<f32>,
    /// Whether it has noticed the player. Turn it on for one that hunts from the start.
    pub alert: Setting<bool>,
    /// It runs when the player is nearer than this, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub run_range: Setting<f32>,
    /// It attacks when the player is nearer than this, in metres between their centres.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub attack_range: Setting<f32>,
    /// How long being hurt stops it, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub flinch_time: Setting<f32>,
    /// How long its body stays after it dies, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
    pub corpse_time: Setting<f32>,
    /// On, all zombies follow one search toward the player. Off, it searches for itself.
    pub share_routes: Setting<bool>,
    /// The time between its moves when far off and out of view, in seconds; in view it is 0.3 of this, or 0.6 in a throng.
    /// 0 moves it every tick.
    #[reflect(min_value = 0.0, max_value = 0.25, step = 0.02)]
    pub longest_step: Setting<f32>,
    /// Played now and then while it hunts.
    pub groans: Setting<Vec<Option<SoundBufferResource>>>,
    /// The mean time between groans, in seconds.
    #[reflect(min_value = 0.5, max_value = 600.0, step = 0.5)]
    pub groan_interval: Setting<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    memory: Runtime<Memory>,
}

#[derive(Default)]
struct Memory {
    pace: Pace,
    trail: Trail,
    shots_heard: Option<u32>,
    until_glance: f32,
    until_groan: f32,
    flinch_left: f32,
    stuck_for: f32,
    /// The stick that it backs off with, and for how much longer.
    shuffle: (Vec2, f32),
    wounds: u32,
}

impl Default for Zombie {
    fn default() -> Self {
        Self {
            sight_range: 18.0.into(),
            hearing_range: 30.0.into(),
            alert: false.into(),
            run_range: 7.0.into(),
            attack_range: 1.05.into(),
            flinch_time: 0.3.into(),
            corpse_time: 5.0.into(),
            share_routes: true.into(),
            longest_step: 0.2.into(),
            groans: Default::default(),
            groan_interval: 6.0.into(),
            memory: Default::default(),
        }
    }
}

/// The feet and eyes of a living character.
fn locate(graph: &Graph, character: Handle<Node>) -> Option<(Vec3, Vec3)> {
    let body =
        graph.script::<CharacterBody>(character).filter(|_| graph.script(character).is_none_or(Stats::is_alive))?;
    let height = if body.is_crouched() { *body.crouch_height } else { *body.height };
    let feet = graph.world_position(character);
    Some((feet, feet + Vec3::y() * height * EYE_LEVEL))
}

impl Zombie {
    fn notices(&mut self, tick: &mut Tick, eyes: Vec3, prey_eyes: Vec3) -> bool {
        let (origin, shots) = tick.shared.gunfire;
        let is_new = self.memory.shots_heard.replace(shots).is_some_and(|heard| heard != shots);
        if is_new && origin.metric_distance(&eyes) <= *self.hearing_range {
            return true;
        }
        self.memory.until_glance -= tick.dt;
        if self.memory.until_glance > 0.0 || eyes.metric_distance(&prey_eyes) > *self.sight_range {
            return false;
        }
        self.memory.until_glance = GLANCE_INTERVAL;
        let (graph, prey) = (&tick.scene.graph, tick.shared.player);
        let groups = tick.sibling::<CharacterBody>().map(CharacterBody::groups).unwrap_or_default();
        let hit = tick.shared.collision.ray(graph, tick.node, groups, eyes, prey_eyes - eyes);
        hit.is_none_or(|hit| graph.is_within(hit.collider.to_base(), prey))
    }

    fn hunt(&mut self, tick: &mut Tick, (feet, eyes): (Vec3, Vec3), (prey, prey_eyes): (Vec3, Vec3)) -> Intent {
        let distance = flat(prey - feet).norm();
        let corner = self.memory.trail.next_corner(&mut tick.shared.pursuit, feet, prey, *self.share_routes);
        // Prey that is near but round a corner is not in reach.
        let detours =
            flat(corner - feet).normalize().dot(&flat(prey - feet)) < 0.0 && flat(corner - feet).norm() > ARRIVED;
        let in_reach = distance <= *self.attack_range && (prey.y - feet.y).abs() <= *self.attack_range && !detours;
        let toward = if in_reach { prey } else { corner };
        let pitch = (prey_eyes.y - eyes.y).atan2(*self.attack_range).to_degrees().clamp(-MOST_STOOP, 0.0);
        // Where there is no way on, it waits at the nearest point.
        let walks =
            if in_reach { distance > *self.attack_range * CLOSES_TO } else { flat(corner - feet).norm() > ARRIVED };
        let mut intent = Intent {
            movement: self
                .shuffle(tick, walks && distance > 1.5 * *self.attack_range)
                .unwrap_or(Vec2::y() * f32::from(walks)),
            view: View { yaw: yaw_of(toward - feet), pitch },
            ..Default::default()
        };
        intent.buttons.set(Action::Fire, in_reach);
        intent.buttons.set(Action::Run, !in_reach && distance <= *self.run_range);

        self.memory.until_groan -= tick.dt;
        if self.memory.until_groan <= 0.0 && distance <= EARSHOT {
            self.memory.until_groan = *self.groan_interval * tick.shared.random.gen_range(0.5..1.5);
            let groan = self.groans.iter().flatten().choose(&mut tick.shared.random).cloned();
            tick.play(&groan, feet, 1.0);
        }
        intent
    }

    /// Two that wedge each other in a doorway are freed by backing off for random times.
    fn shuffle(&mut self, tick: &mut Tick, should_advance: bool) -> Option<Vec2> {
        let is_stuck = should_advance && tick.sibling::<CharacterBody>()?.own_velocity().norm() < STUCK_SPEED;
        let (memory, random) = (&mut *self.memory, &mut tick.shared.random);
        memory.stuck_for = if is_stuck { memory.stuck_for + tick.dt } else { 0.0 };
        memory.shuffle.1 -= tick.dt;
        if memory.stuck_for > PATIENCE && memory.shuffle.1 <= 0.0 {
            memory.shuffle = (Vec2::new(random.gen_range(-1.0..1.0), -0.6), random.gen_range(0.0..2.0 * PATIENCE));
        }
        (memory.shuffle.1 > 0.0).then_some(memory.shuffle.0)
    }

    /// A corpse blocks nothing and goes away.
    fn lie(&self, tick: &mut Tick) {
        let collider = tick.sibling::<CharacterBody>().map(|body| *body.collider).unwrap_or_default();
        let graph = &mut tick.scene.graph;
        if graph[tick.node].lifetime().is_none() {
            graph[tick.node].set_lifetime(Some(*self.corpse_time));
            if let Ok(collider) = graph.try_get_node_mut(collider) {
                collider.set_enabled(false);
            }
        }
    }
}

impl Staged for Zombie {
    const STAGE: Stage = Stage::Control;

    fn tick(&mut self, tick: &mut Tick) {
        let sighting = Sighting::of(tick);
        tick.shared.enemies_seen[1] += u32::from(sighting.is_seen);
        let is_unnoticed = !sighting.is_seen && sighting.distance >= CLOSE;
        let seen_share = SEEN_SHARE * sighting.crowding.sqrt();
        let share = seen_share * sighting.remoteness(CLOSE) + (1.0 - seen_share) * f32::from(is_unnoticed);
        self.memory.pace.advance(tick, *self.longest_step * share);
        tick.shared.paces.insert(tick.node, self.memory.pace);
        let Some(elapsed) = self.memory.pace.due else { return };
        tick.dt = elapsed;
        if tick.sibling::<PlayerMovement>().is_none() || tick.sibling::<CharacterBody>().is_none() {
            return tick
                .complain("Zombie", "it has nothing to steer; add CharacterBody and PlayerMovement to this node");
        }
        let Some((feet, eyes)) = locate(&tick.scene.graph, tick.node) else { return self.lie(tick) };
        self.memory.trail.prepare(tick);
        let wounds = tick.sibling::<Stats>().map_or(0, Stats::wounds);
        let hurt = std::mem::replace(&mut self.memory.wounds, wounds) != wounds;
        self.memory.flinch_left = if hurt { *self.flinch_time } else { self.memory.flinch_left - tick.dt };

        let mut intent = None;
        if let Some((prey, prey_eyes)) = locate(&tick.scene.graph, tick.shared.player) {
            if !*self.alert && (hurt || self.notices(tick, eyes, prey_eyes)) {
                *self.alert = true;
            }
            intent = (*self.alert && self.memory.flinch_left <= 0.0)
                .then(|| self.hunt(tick, (feet, eyes), (prey, prey_eyes)));
        }
        if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
            movement.set_intent(intent.unwrap_or(Intent { view: movement.intent().view, ..Default::default() }));
        }
    }
}

staged_script!(Zombie);
