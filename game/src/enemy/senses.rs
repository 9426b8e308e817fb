use super::space::place_of;
use crate::{
    character::{CharacterBody, PlayerMovement},
    combat::{Noises, Stats, EYE_LEVEL},
    prelude::*,
};

/// Shares of a body's height: where it is aimed at, and its head.
const CHEST_LEVEL: f32 = 0.68;
const HEAD_LEVEL: f32 = 0.92;
/// One that has hurt it is looked for at this many heights, down its middle and this many radii to each side.
const SEARCH_LEVELS: u32 = 24;
const SEARCH_SIDE: f32 = 0.8;
/// Within this many metres it notices what is behind it too.
const FEELS_WITHIN: f32 = 2.0;
/// Between glances it follows an enemy in sight, unless that moves this many metres at once.
const LEAP: f32 = 3.0;
/// A glance takes in this many of the nearest enemies.
const MAX_LOOKS: usize = 4;
/// The one that it has in sight counts as this share of its distance, so that it does not keep changing its mind.
const LOYALTY: f32 = 0.6;

/// An enemy that it knows of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    pub node: Handle<Node>,
    /// Where its feet were when it was last seen, heard or felt, and the point to aim at there.
    pub feet: Vec3,
    pub aim: Vec3,
    /// Seconds for which it has been in sight without a break. None while it is out of sight.
    pub seen_for: Option<f32>,
    /// Seconds since anything was known of it.
    pub age: f32,
}

/// Sees, hears and remembers enemies, for an AI on the same node. Enemies are those on another team of `Stats`.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4213")]
#[visit(optional)]
pub struct Senses {
    /// How far it sees, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub sight_range: Setting<f32>,
    /// How wide it sees, round the way that it looks, in degrees.
    #[reflect(min_value = 1.0, max_value = 360.0, step = 5.0)]
    pub field_of_view: Setting<f32>,
    /// How far it hears a shot, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub hearing_range: Setting<f32>,
    /// The time between two looks round, in seconds.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.05)]
    pub glance_interval: Setting<f32>,
    /// How long it remembers an enemy that it has lost, in seconds.
    #[reflect(min_value = 0.1, max_value = 3600.0, step = 1.0)]
    pub memory_time: Setting<f32>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
}

state!(Senses { memory: Memory });

impl Default for Senses {
    fn default() -> Self {
        Self {
            sight_range: 35.0.into(),
            field_of_view: 150.0.into(),
            hearing_range: 40.0.into(),
            glance_interval: 0.15.into(),
            memory_time: 15.0.into(),
            memory: Default::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    contact: Option<Contact>,
    tracked: Handle<Node>,
    /// The enemy that last hurt it. It looks hard for that one, at any distance, unless it is blind.
    attacker: Handle<Node>,
    until_glance: f32,
    min_glance_interval: f32,
    noises_heard: Option<u32>,
    wounds: u32,
}

/// A node's feet, and from there to the top of its head. One that is no character has no height.
fn stand(graph: &Graph, node: Handle<Node>) -> (Vec3, Vec3) {
    let height = graph.script(node).map_or(Vec3::zeros(), |body: &CharacterBody| body.up() * body.current_height());
    (place_of(graph, node), height)
}

fn contact(graph: &Graph, node: Handle<Node>, seen_for: Option<f32>) -> Contact {
    let (feet, height) = stand(graph, node);
    Contact { node, feet, aim: feet + height * CHEST_LEVEL, seen_for, age: 0.0 }
}

impl Senses {
    /// The enemy that it has in sight, or else the last that it knew of.
    pub fn contact(&self) -> Option<Contact> {
        self.memory.contact
    }

    /// Has it know where a node is whenever it has no other enemy in mind, as one that is sent to hunt does.
    pub fn track(&mut self, node: Handle<Node>) {
        self.memory.tracked = node;
    }

    /// Has it look round at most once in so many seconds, whatever its `glance_interval`. It spares one that is busy.
    pub fn set_min_glance_interval(&mut self, seconds: f32) {
        self.memory.min_glance_interval = seconds;
    }

    /// Lets go of the enemy that it remembers.
    pub fn forget(&mut self) {
        self.memory.contact = None;
    }

    /// From an enemy's feet to a point of it that shows.
    fn spot(&self, tick: &mut Tick, eyes: Vec3, enemy: Handle<Node>) -> Option<Vec3> {
        let (feet, height) = stand(&tick.scene.graph, enemy);
        let radius = tick.scene.graph.script(enemy).map_or(0.0, |body: &CharacterBody| *body.radius);
        let side = (feet - eyes).cross(&height).try_normalize(1e-3).unwrap_or_default() * radius * SEARCH_SIDE;
        // A gun may be fired through a slit, or round a corner.
        let levels = if enemy == self.memory.attacker { 1..SEARCH_LEVELS } else { 0..0 };
        let levels = levels.rev().map(|level| height * level as f32 / SEARCH_LEVELS as f32);
        let search = [Vec3::zeros(), side, -side].into_iter().flat_map(|side| levels.clone().map(move |it| it + side));
        let mut spots = [height * CHEST_LEVEL, height * HEAD_LEVEL].into_iter().chain(search);
        spots.find(|spot| tick.has_line_of_sight(eyes, feet + spot, enemy))
    }

    /// The nearest enemy in sight, and the point of it that shows, from its feet.
    fn glance(&self, tick: &mut Tick, eyes: Vec3) -> Option<(Handle<Node>, Vec3)> {
        let graph = &tick.scene.graph;
        let gaze = tick.sibling::<CharacterBody>().zip(tick.sibling::<PlayerMovement>());
        let gaze = gaze.map_or(graph.world_rotation(tick.node) * Vec3::z(), |(body, it)| {
            body.frame() * it.intent().view.direction()
        });
        let (known, min_cosine) = (
            self.contact().filter(|it| it.seen_for.is_some()).map(|it| it.node),
            (self.field_of_view.to_radians() / 2.0).cos(),
        );
        let nearness = |enemy: Handle<Node>| {
            let (feet, height) = stand(graph, enemy);
            let way = feet + height * EYE_LEVEL - eyes;
            let is_ahead =
                way.norm() < FEELS_WITHIN || way.normalize().dot(&gaze) >= min_cosine - 1e-5 || known == Some(enemy);
            (is_ahead && way.norm() <= *self.sight_range || enemy == self.memory.attacker && *self.sight_range > 0.0)
                .then(|| (way.norm() * if known == Some(enemy) { LOYALTY } else { 1.0 }, enemy))
        };
        let mut near: Vec<_> = tick.enemies().filter_map(nearness).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().take(MAX_LOOKS).find_map(|(_, enemy)| Some((enemy, self.spot(tick, eyes, enemy)?)))
    }

    /// An enemy that has just hurt it, or has made a noise near enough.
    fn notice(&mut self, tick: &Tick, eyes: Vec3) -> Option<Handle<Node>> {
        let (stats, noises, memory) = (tick.sibling::<Stats>(), tick.store.get::<Noises>(), &mut *self.memory);
        let (wounds, count) = (stats.map_or(0, Stats::wounds), noises.map_or(0, |noises| noises.count));
        let (was_hurt, heard) =
            (std::mem::replace(&mut memory.wounds, wounds) != wounds, memory.noises_heard.replace(count));
        let attacker = stats.filter(|_| was_hurt).and_then(Stats::last_damage).map(|damage| damage.attacker);
        memory.attacker = attacker.unwrap_or(memory.attacker);
        let noises = noises.zip(heard).into_iter().flat_map(|(noises, heard)| noises.since(heard));
        let makers =
            noises.filter(|(_, place)| place.metric_distance(&eyes) <= *self.hearing_range).map(|(maker, _)| maker);
        attacker.into_iter().chain(makers).find(|other| tick.is_enemy(*other))
    }
}

impl Staged for Senses {
    const STAGE: Stage = Stage::Steering;

    fn tick(&mut self, tick: &mut Tick) {
        let (feet, height) = stand(&tick.scene.graph, tick.node);
        let eyes = feet + height * EYE_LEVEL;
        let (noticed, mut known) = (self.notice(tick, eyes), self.contact().filter(|it| tick.is_enemy(it.node)));
        // On a deck, what it remembers comes along.
        let carried = tick.sibling().map_or(Vec3::zeros(), CharacterBody::carried);
        known = known.map(|it| Contact { feet: it.feet + carried, aim: it.aim + carried, ..it });
        let watched = known.and_then(|it| Some((it.node, it.seen_for?, it.aim - it.feet)));
        self.memory.until_glance -= tick.dt;
        let has_leapt = known
            .filter(|_| watched.is_some())
            .is_some_and(|it| stand(&tick.scene.graph, it.node).0.metric_distance(&it.feet) > LEAP);
        let seen = if self.memory.until_glance <= 0.0 || has_leapt {
            self.memory.until_glance = self.glance_interval.max(self.memory.min_glance_interval);
            self.glance(tick, eyes)
        } else {
            watched.map(|(enemy, _, spot)| (enemy, spot))
        };

        let graph = &tick.scene.graph;
        known = known
            .map(|it| Contact { seen_for: None, age: it.age + tick.dt, ..it })
            .filter(|it| it.age < *self.memory_time);
        // One that is sent after a player turns to another while that one is dead.
        let is_after_player = tick.players().any(|player| player == self.memory.tracked);
        let tracked = Some(if is_after_player { tick.player() } else { self.memory.tracked })
            .filter(|tracked| known.is_none() && tick.is_enemy(*tracked));
        self.memory.contact = match seen {
            Some((enemy, spot)) => {
                let seen_for = watched.filter(|it| it.0 == enemy).map_or(0.0, |it| it.1 + tick.dt);
                let (feet, height) = stand(graph, enemy);
                // It may have crouched since the last glance.
                let aim = feet + spot.cap_magnitude(height.norm());
                Some(Contact { aim, ..contact(graph, enemy, Some(seen_for)) })
            }
            None => noticed.or(tracked).map(|enemy| contact(graph, enemy, None)).or(known),
        };
        if self.memory.contact.is_none() {
            self.memory.attacker = Handle::NONE;
        }
    }
}

staged_script!(Senses);
