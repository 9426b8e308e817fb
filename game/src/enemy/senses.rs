use crate::{
    character::{CharacterBody, PlayerMovement},
    combat::{Noises, Stats},
    prelude::*,
};

/// Shares of a body's height: its eyes, and where it is aimed at.
const EYE_LEVEL: f32 = 0.85;
const CHEST_LEVEL: f32 = 0.68;
/// Within this many metres it notices what is behind it too.
const FEELS_WITHIN: f32 = 2.0;
/// Between glances it follows an enemy in sight, unless that moves this many metres at once.
const LEAP: f32 = 3.0;
/// A glance takes in this many of the nearest enemies.
const MOST_LOOKS: usize = 4;
/// The one that it has in sight counts as this share of its distance, so that it does not keep changing its mind.
const LOYALTY: f32 = 0.6;

/// An enemy that it knows of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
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

#[derive(Clone, Debug, Default, Visit)]
struct Memory {
    contact: Option<Contact>,
    tracked: Handle<Node>,
    until_glance: f32,
    noises_heard: Option<u32>,
    wounds: u32,
}

/// A node's feet, and from there to the top of its head. One that is no character has no height.
fn stand(graph: &Graph, node: Handle<Node>) -> (Vec3, Vec3) {
    (
        graph.world_position(node),
        graph.script(node).map_or(Vec3::zeros(), |body: &CharacterBody| body.up() * body.current_height()),
    )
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

    /// Lets go of the enemy that it remembers.
    pub fn forget(&mut self) {
        self.memory.contact = None;
    }

    /// The nearest enemy in sight, and the point of it that shows, as a share of its height.
    fn glance(&self, tick: &mut Tick, eyes: Vec3) -> Option<(Handle<Node>, f32)> {
        let graph = &tick.scene.graph;
        let gaze = tick.sibling::<CharacterBody>().zip(tick.sibling::<PlayerMovement>());
        let gaze = gaze.map_or(graph.world_rotation(tick.node) * Vec3::z(), |(body, it)| {
            body.frame() * it.intent().view.direction()
        });
        let (known, least) = (
            self.contact().filter(|it| it.seen_for.is_some()).map(|it| it.node),
            (self.field_of_view.to_radians() / 2.0).cos(),
        );
        let nearness = |enemy: Handle<Node>| {
            let (feet, height) = stand(graph, enemy);
            let way = feet + height * EYE_LEVEL - eyes;
            let is_ahead =
                way.norm() < FEELS_WITHIN || way.normalize().dot(&gaze) >= least - 1e-5 || known == Some(enemy);
            (is_ahead && way.norm() <= *self.sight_range)
                .then(|| (way.norm() * if known == Some(enemy) { LOYALTY } else { 1.0 }, enemy))
        };
        let mut near: Vec<_> = tick.enemies().filter_map(nearness).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        near.into_iter().take(MOST_LOOKS).find_map(|(_, enemy)| {
            let (feet, height) = stand(&tick.scene.graph, enemy);
            let level = [CHEST_LEVEL, 0.92]
                .into_iter()
                .find(|level| tick.has_line_of_sight(eyes, feet + height * *level, enemy))?;
            Some((enemy, level))
        })
    }

    /// An enemy that has just hurt it, or has made a noise near enough.
    fn notice(&mut self, tick: &Tick, eyes: Vec3) -> Option<Handle<Node>> {
        let (stats, noises, memory) = (tick.sibling::<Stats>(), tick.store.get::<Noises>(), &mut *self.memory);
        let (wounds, count) = (stats.map_or(0, Stats::wounds), noises.map_or(0, |noises| noises.count));
        let (was_hurt, heard) =
            (std::mem::replace(&mut memory.wounds, wounds) != wounds, memory.noises_heard.replace(count));
        let attacker = stats.filter(|_| was_hurt).and_then(Stats::last_damage).map(|damage| damage.attacker);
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
        let watched = known.and_then(|it| Some((it.node, it.seen_for?, (it.aim - it.feet).norm())));
        self.memory.until_glance -= tick.dt;
        let has_leapt = known
            .filter(|_| watched.is_some())
            .is_some_and(|it| stand(&tick.scene.graph, it.node).0.metric_distance(&it.feet) > LEAP);
        let seen = if self.memory.until_glance <= 0.0 || has_leapt {
            self.memory.until_glance = *self.glance_interval;
            self.glance(tick, eyes).map(|(enemy, level)| (enemy, stand(&tick.scene.graph, enemy).1.norm() * level))
        } else {
            watched.map(|(enemy, _, level)| (enemy, level))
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
            Some((enemy, level)) => {
                let seen_for = watched.filter(|it| it.0 == enemy).map_or(0.0, |it| it.1 + tick.dt);
                let (feet, height) = stand(graph, enemy);
                Some(Contact { aim: feet + height.cap_magnitude(level), ..contact(graph, enemy, Some(seen_for)) })
            }
            None => noticed.or(tracked).map(|enemy| contact(graph, enemy, None)).or(known),
        };
    }
}

staged_script!(Senses);
