use super::{corpse::lay_down, navigator::Navigator, senses::Senses};
use crate::{
    character::{CharacterBody, Intent, PlayerMovement, View},
    combat::{MeleeController, Stats},
    input::Action,
    nodes::{flat, yaw_of},
    prelude::*,
    random::Random,
    sighting::{Sighting, Throng},
};
use fyrox::scene::{
    rigidbody::{RigidBody, RigidBodyType},
    sound::SoundBufferResource,
};
use rand::{seq::IteratorRandom, Rng};

/// How often one that is idle looks about, and one that hunts, in seconds. Deep in a throng it hunts on for longer.
const GLANCE_INTERVALS: [f32; 2] = [0.25, 1.0];
/// Groans from farther than this, in metres, are not played.
const EARSHOT: f32 = 15.0;
/// It bends at most this many degrees to claw at prey below or above it.
const MOST_STOOP: f32 = 45.0;
/// Within this many metres of the player it moves every tick, unless it is one of a throng.
const CLOSE: f32 = 3.0;
/// One in view takes short steps, so that it is where it is drawn when it is shot at.
const SEEN_SHARE: f32 = 0.3;
/// Two bodies this many times their radii apart are touching.
const TOUCHING: f32 = 1.2;
/// Slower than this many metres a second, it is getting nowhere.
const HELD_UP: f32 = 0.3;
/// It stops walking at this share of its attack range.
const CLOSES_TO: f32 = 0.85;

/// Notices an enemy, chases it and attacks; once roused, it hunts the player when it knows of no other.
/// It adds `Senses` and a `Navigator` to its node if they are not there, and gives them its own ranges.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4170")]
#[visit(optional)]
pub struct Zombie {
    /// It notices an enemy that it can see within this many metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub sight_range: Setting<f32>,
    /// It notices a shot, seen or not, within this many metres.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub hearing_range: Setting<f32>,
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
    #[reflect(hidden)]
    memory: Saved<Memory>,
    #[visit(skip)]
    #[reflect(hidden)]
    until_groan: Runtime<f32>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct Memory {
    flinch_left: f32,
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
            until_groan: Default::default(),
        }
    }
}

fn is_living(graph: &Graph, node: Handle<Node>) -> bool {
    graph.try_get_node(node).is_ok_and(|node| node.try_get_script().is_none_or(Stats::is_alive))
}

fn radius_of(tick: &Tick, node: Handle<Node>) -> f32 {
    tick.scene.graph.script::<CharacterBody>(node).map_or(0.0, |body| *body.radius)
}

impl Zombie {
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
        let in_reach = is_near
            && tick.can_strike(prey).unwrap_or_else(|| {
                way.y.abs() <= range && tick.has_line_of_sight(middle, tick.scene.graph.world_position(prey), prey)
            });
        if in_reach {
            let drop = way.y + tick.scene.graph.script(prey).map_or(0.0, CharacterBody::current_height) - height;
            intent.view =
                View { yaw: yaw_of(way), pitch: drop.atan2(range).to_degrees().clamp(-MOST_STOOP, MOST_STOOP) };
            intent.movement = Vec2::y() * f32::from(distance > range * CLOSES_TO);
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

    fn choose_prey(&mut self, tick: &mut Tick, sighting: Sighting) -> Option<Handle<Node>> {
        let wounds = tick.sibling::<Stats>().map_or(0, Stats::wounds);
        let hurt = std::mem::replace(&mut self.memory.wounds, wounds) != wounds;
        self.memory.flinch_left = if hurt { *self.flinch_time } else { self.memory.flinch_left - tick.dt };
        let senses = tick.sibling_mut::<Senses>()?;
        let stretch = 1.0 + (sighting.crowding - 1.0) * sighting.remoteness(CLOSE);
        let (contact, [idle, hunting]) = (senses.contact(), GLANCE_INTERVALS);
        let interval = if *self.alert { hunting * stretch } else { idle };
        (*senses.sight_range, *senses.hearing_range, *senses.glance_interval) =
            (*self.sight_range, *self.hearing_range, interval);
        if hurt && !*self.alert {
            *self.alert = true;
        }
        let prey = contact.map_or(tick.player(), |contact| contact.node);
        (*self.alert && self.memory.flinch_left <= 0.0 && is_living(&tick.scene.graph, prey)).then_some(prey)
    }

    /// Its senses run after it has made up its mind, and its next turn may be long in coming.
    fn wake(&mut self, tick: &mut Tick) {
        if tick.sibling().and_then(Senses::contact).is_some() {
            *self.alert = true;
        }
    }

    /// The time until its next move.
    fn step_time(&self, tick: &Tick, sighting: Sighting) -> f32 {
        let is_unnoticed = !sighting.is_seen && sighting.distance >= CLOSE;
        let seen_share = SEEN_SHARE * sighting.crowding.sqrt();
        let share = seen_share * sighting.remoteness(CLOSE) + (1.0 - seen_share) * f32::from(is_unnoticed);
        // A deck would leave a sleeper behind, and one at rest may set off.
        let (graph, body) = (&tick.scene.graph, tick.sibling::<CharacterBody>());
        let floor = body.and_then(|it| graph.try_get_node(it.ground()?.collider).ok()).map(|it| it.parent());
        let floor = floor.and_then(|it| graph.try_get_of_type::<RigidBody>(it).ok());
        let is_carried = body.is_some_and(|it| it.ground_velocity() != Vec3::zeros())
            || floor.is_some_and(|it| it.body_type() != RigidBodyType::Static);
        if is_carried || tick.sibling().is_some_and(Navigator::is_crossing) {
            return 0.0;
        }
        *self.longest_step * share
    }
}

impl Staged for Zombie {
    const STAGE: Stage = Stage::Control;

    fn begin(&mut self, scene: &mut Scene, node: Handle<Node>) {
        let node = &mut scene.graph[node];
        if !node.has_script::<Senses>() {
            let mut senses = Senses::default();
            (*senses.field_of_view, *senses.sight_range, *senses.hearing_range) =
                (360.0, *self.sight_range, *self.hearing_range);
            node.add_script(senses);
        }
        if !node.has_script::<Navigator>() {
            node.add_script(Navigator::default());
        }
    }

    fn tick(&mut self, tick: &mut Tick) {
        let sighting = Sighting::of(tick);
        tick.store.get_mut::<Throng>().note(tick.node, sighting);
        tick.sleep(self.step_time(tick, sighting));
        let Some(view) =
            tick.sibling::<CharacterBody>().and(tick.sibling::<PlayerMovement>()).map(|it| it.intent().view)
        else {
            return tick
                .complain("Zombie", "it has nothing to steer; add CharacterBody and PlayerMovement to this node");
        };
        let mut intent = Intent { view: View { pitch: 0.0, ..view }, ..Default::default() };
        let is_alive = is_living(&tick.scene.graph, tick.node);
        if !is_alive {
            lay_down(tick, *self.corpse_time);
        }
        let prey = self
            .choose_prey(tick, sighting)
            .filter(|prey| is_alive && self.hunt(tick, *prey, &mut intent) == Some(true));
        tick.sibling_mut::<PlayerMovement>().into_iter().for_each(|movement| movement.set_intent(intent));
        if let Some(navigator) = tick.sibling_mut::<Navigator>() {
            navigator.follow(prey.unwrap_or_default(), 0.0);
            *navigator.share_routes = *self.share_routes;
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        if !*self.alert {
            run_in_stage(ctx, Stage::World, Self::wake);
        }
    }
}

staged_script!(Zombie);
