use super::{navigator::Navigator, senses::Senses};
use crate::{
    assets::from_prefab,
    character::LevelOfDetail,
    character::{CharacterBody, Intent, PlayerMovement, View},
    combat::{is_alive, MeleeController, Stats},
    input::Action,
    prelude::*,
    state::{Field, Former},
    support::nodes::{flat, yaw_of},
    tick::Random,
};
use fyrox::scene::{
    rigidbody::{RigidBody, RigidBodyType},
    sound::SoundBufferResource,
};
use rand::{seq::IteratorRandom, Rng};

/// One that hunts looks about once in this many seconds, and less often deep in a throng.
const HUNTING_GLANCE_INTERVAL: f32 = 1.0;
/// Groans from farther than this, in metres, are not played.
const EARSHOT: f32 = 15.0;
/// It bends at most this many degrees to claw at prey below or above it.
const MAX_STOOP: f32 = 45.0;
/// In a throng most blows are blocked, and finding that out takes several rays. So it is done only this often, in seconds.
const RETRY_TIME: f32 = 0.1;
/// Within this many metres of the player it moves every tick, unless it is one of a throng.
const CLOSE: f32 = 3.0;
/// One in view takes short steps, so that it is where it is drawn when it is shot at.
const SEEN_SHARE: f32 = 0.3;
/// Two bodies this many times their radii apart are touching.
const TOUCHING: f32 = 1.2;
/// Slower than this many metres a second, it is getting nowhere.
const HELD_UP: f32 = 0.3;
/// Such a one is where it is drawn anyway, so in a throng it waits this many times as long between its moves.
const HELD_UP_SLOWDOWN: f32 = 3.0;
/// It stops walking at this share of its attack range.
const CLOSES_TO: f32 = 0.85;

/// Notices an enemy, chases it and attacks; once roused, it hunts the player when it knows of no other.
/// It sees by the `Senses` on its node and walks by the `Navigator`, and adds them if they are not there.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4170")]
#[visit(optional)]
pub struct Zombie {
    /// Whether it has been roused. Turn it on for one that hunts from the start.
    pub alert: Setting<bool>,
    /// It runs when its prey is nearer than this, in metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub run_range: Setting<f32>,
    /// It attacks when its prey is nearer than this, in metres between their centres, and in reach of its blade.
    /// Where it can get no nearer, it attacks whatever the blade reaches.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub attack_range: Setting<f32>,
    /// How long being hurt stops it, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub flinch_time: Setting<f32>,
    /// How long its body stays after it dies, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
    pub corpse_time: Setting<f32>,
    /// The time between its moves when far off and out of view, in seconds; in view it is 0.3 of this, or 0.6 in a throng.
    /// 0 moves it every tick.
    #[reflect(min_value = 0.0, max_value = 0.25, step = 0.02)]
    pub longest_step: Setting<f32>,
    /// Played now and then while it hunts.
    pub groans: Setting<Vec<Option<SoundBufferResource>>>,
    /// The mean time between groans, in seconds.
    #[reflect(min_value = 0.5, max_value = 600.0, step = 0.5)]
    pub groan_interval: Setting<f32>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
    #[visit(skip)]
    #[reflect(hidden)]
    until_groan: Runtime<f32>,
    #[reflect(hidden)]
    sight_range: Former<f32>,
    #[reflect(hidden)]
    hearing_range: Former<f32>,
    #[reflect(hidden)]
    share_routes: Former<bool>,
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Memory {
    flinch_left: f32,
    /// Seconds until one whose blow was blocked looks again.
    blocked_for: f32,
    wounds: u32,
}

state!(Zombie { memory: Memory, alert: bool });

impl Default for Zombie {
    fn default() -> Self {
        Self {
            sight_range: Default::default(),
            hearing_range: Default::default(),
            alert: false.into(),
            run_range: 7.0.into(),
            attack_range: 1.05.into(),
            flinch_time: 0.3.into(),
            corpse_time: 5.0.into(),
            share_routes: Default::default(),
            longest_step: 0.2.into(),
            groans: Default::default(),
            groan_interval: 6.0.into(),
            memory: Default::default(),
            until_groan: Default::default(),
        }
    }
}

fn radius_of(tick: &Tick, node: Handle<Node>) -> f32 {
    tick.scene.graph.script::<CharacterBody>(node).map_or(0.0, |body| *body.radius)
}

impl Zombie {
    /// Those that a zombie gets if it has none.
    pub fn usual_senses() -> Senses {
        let mut senses = Senses::default();
        (*senses.sight_range, *senses.field_of_view, *senses.hearing_range) = (18.0, 360.0, 30.0);
        *senses.glance_interval = 0.25;
        senses
    }

    /// Adds the scripts that it needs, and hands them the settings that older files have on the `Zombie`.
    pub(super) fn equip(graph: &mut Graph, node: Handle<Node>) {
        let node = &mut graph[node];
        // An instance that is old enough to have no navigator had its own senses' ranges overwritten by the prefab's.
        let overruling = from_prefab::<Senses>(node).filter(|_| !node.has_script::<Navigator>());
        if let Some((own, prefabs)) = node.try_get_script_mut::<Senses>().zip(overruling) {
            (own.sight_range, own.hearing_range, own.glance_interval) =
                (prefabs.sight_range, prefabs.hearing_range, prefabs.glance_interval);
        }
        if !node.has_script::<Senses>() {
            let senses = from_prefab(node).unwrap_or_else(Self::usual_senses);
            node.add_script(senses);
        }
        if !node.has_script::<Navigator>() {
            let navigator: Navigator = from_prefab(node).unwrap_or_default();
            node.add_script(navigator);
        }
        let Some(zombie) = node.try_get_script_mut::<Self>() else { return };
        let (sight, hearing, shares) =
            (zombie.sight_range.take(), zombie.hearing_range.take(), zombie.share_routes.take());
        if let Some(senses) = node.try_get_script_mut::<Senses>() {
            if let Some(sight) = sight {
                *senses.sight_range = sight;
                senses.glance_interval.write(*Self::usual_senses().glance_interval);
            }
            if let Some(hearing) = hearing {
                *senses.hearing_range = hearing;
            }
        }
        if let Some((navigator, shares)) = node.try_get_script_mut::<Navigator>().zip(shares) {
            *navigator.share_routes = shares;
        }
    }

    /// How far its prey's middle may be for a blade to reach it.
    fn arm_distance(&self, tick: &Tick, prey: Handle<Node>) -> Option<f32> {
        Some(tick.sibling().and_then(MeleeController::reach)? + radius_of(tick, prey))
    }

    /// `attack_range`, but no nearer than the two bodies can come and no farther than a blade reaches.
    fn attack_distance(&self, tick: &Tick, prey: Handle<Node>) -> f32 {
        let touching = (radius_of(tick, tick.node) + radius_of(tick, prey)) * TOUCHING;
        self.attack_range.min(self.arm_distance(tick, prey).unwrap_or(f32::INFINITY)).max(touching)
    }

    /// Fills in the intent, and returns whether the rest of the way is for the navigator.
    fn hunt(&mut self, tick: &mut Tick, prey: Handle<Node>, intent: &mut Intent) -> Option<bool> {
        let (graph, body, range) =
            (&tick.scene.graph, tick.sibling::<CharacterBody>()?, self.attack_distance(tick, prey));
        // The body does not know its place until it has moved once.
        let feet = graph.world_position(tick.node);
        let way = body.in_frame(graph.world_position(prey) - feet);
        let distance = flat(way).norm();
        // One that can get no nearer, as at a crate, claws at the full length of its arm.
        let is_held_up = flat(body.in_frame(body.own_velocity())).norm() < HELD_UP;
        let (height, middle) = (body.current_height(), body.middle());
        let is_near =
            distance <= if is_held_up { range.max(self.arm_distance(tick, prey).unwrap_or(0.0)) } else { range };
        self.memory.blocked_for = (self.memory.blocked_for - tick.dt).max(0.0);
        let looks = is_near && self.memory.blocked_for == 0.0;
        let in_reach = looks
            && tick.can_strike(prey).unwrap_or_else(|| {
                way.y.abs() <= range && tick.has_line_of_sight(middle, tick.scene.graph.world_position(prey), prey)
            });
        if looks && !in_reach {
            self.memory.blocked_for = RETRY_TIME;
        }
        if in_reach {
            let drop = way.y + tick.scene.graph.script(prey).map_or(0.0, CharacterBody::current_height) - height;
            intent.view = View { yaw: yaw_of(way), pitch: drop.atan2(range).to_degrees().clamp(-MAX_STOOP, MAX_STOOP) };
            intent.movement = if distance > range * CLOSES_TO { Vec2::y() } else { Vec2::zeros() };
        }
        intent.buttons.set(Action::Fire, in_reach);
        intent.buttons.set(Action::Run, !in_reach && distance <= *self.run_range);

        *self.until_groan -= tick.dt;
        if *self.until_groan <= 0.0 && distance <= EARSHOT {
            let random = &mut tick.store.get_mut::<Random>().presentation;
            *self.until_groan = *self.groan_interval * random.gen_range(0.5..1.5);
            let groan = self.groans.iter().flatten().choose(random).cloned();
            tick.play_sound(&groan, feet, 1.0);
        }
        Some(!in_reach)
    }

    fn choose_prey(&mut self, tick: &mut Tick, detail: LevelOfDetail) -> Option<Handle<Node>> {
        let wounds = tick.sibling::<Stats>().map_or(0, Stats::wounds);
        let hurt = std::mem::replace(&mut self.memory.wounds, wounds) != wounds;
        self.memory.flinch_left = if hurt { *self.flinch_time } else { self.memory.flinch_left - tick.dt };
        let senses = tick.sibling_mut::<Senses>()?;
        let stretch = 1.0 + (detail.crowding - 1.0) * detail.remoteness(CLOSE);
        let contact = senses.contact();
        senses.set_min_glance_interval(if *self.alert { HUNTING_GLANCE_INTERVAL * stretch } else { 0.0 });
        if hurt && !*self.alert {
            *self.alert = true;
        }
        let prey = contact.map_or(tick.player(), |contact| contact.node);
        (*self.alert && self.memory.flinch_left <= 0.0 && is_alive(&tick.scene.graph, prey)).then_some(prey)
    }

    /// Its senses run after it has made up its mind, and its next turn may be long in coming.
    fn wake(&mut self, tick: &mut Tick) {
        if tick.sibling().and_then(Senses::contact).is_some() {
            *self.alert = true;
        }
    }

    /// The time until its next move.
    fn step_time(&self, tick: &Tick, detail: LevelOfDetail) -> f32 {
        let is_unnoticed = !detail.is_seen && detail.distance >= CLOSE;
        let seen_share = SEEN_SHARE * detail.crowding.sqrt();
        let share = seen_share * detail.remoteness(CLOSE) + if is_unnoticed { 1.0 - seen_share } else { 0.0 };
        // A deck would leave a sleeper behind, and one at rest may set off.
        let (graph, body) = (&tick.scene.graph, tick.sibling::<CharacterBody>());
        let floor = body.and_then(|it| graph.try_get_node(it.ground()?.collider).ok()).map(|it| it.parent());
        let floor = floor.and_then(|it| graph.try_get_of_type::<RigidBody>(it).ok());
        let is_carried = body.is_some_and(|it| it.ground_velocity() != Vec3::zeros())
            || floor.is_some_and(|it| it.body_type() != RigidBodyType::Static);
        if is_carried || tick.sibling().is_some_and(Navigator::is_crossing) {
            return 0.0;
        }
        let is_held_up =
            detail.crowding > 1.0 && body.is_some_and(|it| it.is_grounded() && it.own_velocity().norm() < HELD_UP);
        *self.longest_step * if is_held_up { (HELD_UP_SLOWDOWN * share).min(1.0) } else { share }
    }
}

impl Staged for Zombie {
    const STAGE: Stage = Stage::Control;

    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        Self::equip(&mut scene.graph, node);
    }

    fn tick(&mut self, tick: &mut Tick) {
        let detail = LevelOfDetail::in_crowd(tick);
        tick.sleep(self.step_time(tick, detail));
        let Some(view) =
            tick.sibling::<CharacterBody>().and(tick.sibling::<PlayerMovement>()).map(|it| it.intent().view)
        else {
            return tick
                .complain("Zombie", "it has nothing to steer; add CharacterBody and PlayerMovement to this node");
        };
        let mut intent = Intent { view: View { pitch: 0.0, ..view }, ..Default::default() };
        let is_living = is_alive(&tick.scene.graph, tick.node);
        if !is_living {
            tick.lay_down(*self.corpse_time);
        }
        let prey = self
            .choose_prey(tick, detail)
            .filter(|prey| is_living && self.hunt(tick, *prey, &mut intent) == Some(true));
        if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
            movement.set_intent(intent);
        }
        if let Some(navigator) = tick.sibling_mut::<Navigator>() {
            navigator.follow(prey.unwrap_or_default(), 0.0);
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        if !*self.alert {
            run_in_stage(ctx, Stage::World, Self::wake);
        }
    }
}

staged_script!(Zombie);
