use super::{damage::Damage, roster::Roster};
use crate::{
    character::{CharacterBody, Condition, PlayerMovement},
    prelude::*,
    registry::{Between, Replicated},
    state::{coarse::ShortVector, Field},
    tick::Store,
};

/// Health, strength and pace, for a character or anything else that can be hurt.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4140")]
#[visit(optional)]
pub struct Stats {
    /// Hit points left. At 0 a character dies and takes no input.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
    pub health: Setting<f32>,
    /// Hit points when whole.
    #[reflect(min_value = 1.0, max_value = 1000000.0, step = 5.0)]
    pub max_health: Setting<f32>,
    /// Hit points that a melee attack takes, before the weapon's own factor.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
    pub attack_power: Setting<f32>,
    /// Multiplies the walk, run and crouch speeds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub speed_factor: Setting<f32>,
    /// Those with the same number cannot hurt each other, and AIs fight those with another. 0 is on no team.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub team: Setting<u32>,
    /// A blow staggers it only if that blow's stagger is longer than this, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub poise: Setting<f32>,
    /// Hit points that a landing takes for each metre a second beyond the safe speed. 0 is no fall damage.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub fall_damage: Setting<f32>,
    /// The fastest landing that does no harm, in metres a second.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub safe_fall_speed: Setting<f32>,
    /// Played on being hurt.
    pub hurt_sound: SoundSetting,
    /// Played in its place on dying. Optional.
    pub death_sound: SoundSetting,
    /// Wires that are on while it is dead.
    pub targets: Setting<Vec<Handle<Node>>>,
    #[reflect(hidden)]
    wounds: Saved<u32>,
    #[reflect(hidden)]
    last_damage: Saved<Option<Damage>>,
    /// The team that `Roster` has it on.
    #[visit(skip)]
    #[reflect(hidden)]
    listed_on: Runtime<Option<u32>>,
}

state!(Stats { health: f32, wounds: u32, last_damage: Option<Damage> });

impl Default for Stats {
    fn default() -> Self {
        Self {
            health: 100.0.into(),
            max_health: 100.0.into(),
            attack_power: 25.0.into(),
            speed_factor: 1.0.into(),
            team: 0.into(),
            poise: 0.0.into(),
            fall_damage: 0.0.into(),
            safe_fall_speed: 14.0.into(),
            hurt_sound: None.into(),
            death_sound: None.into(),
            targets: Default::default(),
            wounds: Default::default(),
            last_damage: Default::default(),
            listed_on: Default::default(),
        }
    }
}

impl Stats {
    pub fn is_alive(&self) -> bool {
        *self.health > 0.0
    }

    /// How many times it has been hurt, so that readers can tell when it is hurt again.
    pub(crate) fn wounds(&self) -> u32 {
        *self.wounds
    }

    /// The last damage that it took. One that came with no direction has that from its attacker.
    pub fn last_damage(&self) -> Option<&Damage> {
        self.last_damage.as_ref()
    }

    pub(super) fn enlist(&mut self, store: &mut Store, node: Handle<Node>) {
        if *self.listed_on != Some(*self.team) {
            store.get_mut::<Roster>().enlist(node, self.listed_on.replace(*self.team), *self.team);
        }
    }

    pub(super) fn prepare(&mut self, tick: &mut Tick) {
        self.enlist(tick.store, tick.node);
        tick.set_wires(self, &self.targets, !self.is_alive());
        if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
            movement.set_condition(Condition { is_alive: self.is_alive(), speed_factor: *self.speed_factor });
            let drowned = movement.swim.drowned();
            let landing = tick.sibling().filter(|_| *self.fall_damage > 0.0).map_or(0.0, CharacterBody::landing_speed);
            let amount = drowned + (landing - *self.safe_fall_speed).max(0.0) * *self.fall_damage;
            if amount > 0.0 {
                tick.hurt(tick.node, Damage { amount, ..Default::default() });
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct StatsView {
    health: f32,
    /// The way that the last damage went.
    direction: ShortVector<32>,
    max_health: f32,
    speed_factor: f32,
    #[serde(with = "postcard::fixint::le")]
    wounds: u32,
    team: u32,
}

impl Replicated for Stats {
    type View = StatsView;

    fn view(&self, _graph: &Graph, _progress: f32) -> StatsView {
        StatsView {
            health: *self.health,
            direction: ShortVector::new(self.last_damage().map_or(Vec3::zeros(), |damage| damage.direction)),
            max_health: *self.max_health,
            speed_factor: *self.speed_factor,
            wounds: *self.wounds,
            team: *self.team,
        }
    }

    fn show(&mut self, _tick: &mut Tick, views: Between<StatsView>) {
        let view = views.nearer();
        self.adopt(view);
        self.health.write(view.health);
        if std::mem::replace(&mut *self.wounds, view.wounds) != view.wounds {
            *self.last_damage = Some(Damage { direction: view.direction.get(), ..Default::default() });
        }
    }

    fn adopt(&mut self, view: &StatsView) {
        self.max_health.write(view.max_health);
        self.speed_factor.write(view.speed_factor);
        self.team.write(view.team);
    }
}

/// Whether a node is there, and is dead neither by its `Stats` nor by `PlayerMovement::set_dead`.
pub fn is_alive(graph: &Graph, node: Handle<Node>) -> bool {
    graph.try_get_node(node).is_ok_and(|node| {
        node.try_get_script().is_none_or(Stats::is_alive)
            && !node.try_get_script().is_some_and(PlayerMovement::is_marked_dead)
    })
}

/// Whether it is alive and enabled, and so can be seen and hit.
pub(super) fn is_living(graph: &Graph, node: Handle<Node>) -> bool {
    is_alive(graph, node) && graph[node].is_globally_enabled()
}

pub(super) fn team_of(graph: &Graph, node: Handle<Node>) -> u32 {
    graph.script(node).map_or(0, |stats: &Stats| *stats.team)
}

pub(super) fn are_friends(graph: &Graph, a: Handle<Node>, b: Handle<Node>) -> bool {
    let team = team_of(graph, a);
    team != 0 && team == team_of(graph, b)
}

impl Stats {
    /// Takes a target's health, and returns the way that the damage went.
    pub(super) fn take(tick: &mut Tick, target: Handle<Node>, damage: &Damage) -> Option<Vec3> {
        let (graph, &Damage { amount, attacker, weapon, point, .. }) = (&mut tick.scene.graph, damage);
        graph.script::<Stats>(target).filter(|_| amount > 0.0)?;
        let place = graph.world_position(target);
        let from_attacker = graph.is_valid_handle(attacker).then(|| place - graph.world_position(attacker));
        let mut ways = [Some(damage.direction), from_attacker].into_iter().flatten();
        let direction = ways.find_map(|way| way.try_normalize(1e-3)).unwrap_or_default();

        let stats = graph.script_mut::<Stats>(target)?;
        *stats.health = (*stats.health - amount).max(0.0);
        *stats.wounds = stats.wounds.wrapping_add(1);
        *stats.last_damage = Some(Damage { direction, blockable: false, stagger: 0.0, ..damage.clone() });
        let has_died = !stats.is_alive();
        let sound = stats.death_sound.clone_inner().filter(|_| has_died).or_else(|| stats.hurt_sound.clone_inner());
        if has_died {
            // It may be gone by the next tick.
            let targets = stats.targets.clone_inner();
            tick.set_wires_from((target, <Stats as TypeUuidProvider>::type_uuid()), &targets, true);
        }
        tick.play_sound(&sound, place, 1.0);
        tick.announce(Event::Damage { target, attacker, amount, weapon, point, direction });
        if has_died {
            tick.announce(Event::Death { target });
        }
        Some(direction)
    }
}
