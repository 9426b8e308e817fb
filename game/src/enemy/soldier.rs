use super::{
    cover::{endangers_friend, find_cover},
    navigator::Navigator,
    senses::{Contact, Senses},
};
use crate::{
    character::{CharacterBody, Intent, PlayerMovement, View},
    combat::{is_alive, Gun, GunController, EYE_LEVEL},
    input::Action,
    prelude::*,
    support::nodes::{flat, yaw_of, yaw_rotation},
    support::smoothing::{toward, wrap_degrees},
};

/// It fires once its aim is within this many degrees of where it means it to be.
const ON_TARGET: f32 = 3.0;
/// It reloads when this share of its magazine is left, and makes for cover for at most this many seconds first.
const LOW_ON_ROUNDS: f32 = 0.15;
const LONGEST_DASH: f32 = 4.0;
/// It is at a place within this many metres of it.
const ARRIVED: f32 = 0.4;
/// It changes its place by about this many metres, in a fight and in a search.
const SIDESTEP: f32 = 3.0;
/// Seconds that it waits at each place of a patrol or a search.
const PAUSE: f32 = 1.0;
/// A dropped gun has this many magazines in reserve, and stays for this many seconds.
const SPOILS: u32 = 1;
const SPOILS_TIME: f32 = 30.0;

/// Fights with the `Gun` in hand, through an intent as a player does. It needs `Senses` and a `Navigator` beside it.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4215")]
#[visit(optional)]
pub struct Soldier {
    /// From first seeing an enemy to firing at it, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub reaction_time: Setting<f32>,
    /// How fast its aim turns, in degrees a second.
    #[reflect(min_value = 10.0, max_value = 3600.0, step = 10.0)]
    pub turn_speed: Setting<f32>,
    /// The most that a burst is off its mark, before the gun's own spread, in degrees.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub aim_error: Setting<f32>,
    /// How long a burst lasts, in seconds.
    #[reflect(min_value = 0.05, max_value = 30.0, step = 0.05)]
    pub burst_time: Setting<f32>,
    /// The mean time between bursts, in seconds.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.05)]
    pub burst_pause: Setting<f32>,
    /// It backs away from an enemy that is nearer than this, in metres.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub near_distance: Setting<f32>,
    /// It closes on an enemy that is farther than this, in metres.
    #[reflect(min_value = 1.0, max_value = 1000.0, step = 0.5)]
    pub far_distance: Setting<f32>,
    /// How far it goes for cover to reload, in metres. 0 reloads where it stands.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub cover_range: Setting<f32>,
    /// How long it looks round the place where it lost an enemy, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub search_time: Setting<f32>,
    /// The nodes that it walks to in turn while it knows of no enemy. With none it stands guard.
    pub patrol: Setting<Vec<Handle<Node>>>,
    /// Whether its gun can be picked up once it is dead.
    pub drops_gun: Setting<bool>,
    /// How long its body stays after it dies, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.5)]
    pub corpse_time: Setting<f32>,
    #[reflect(hidden)]
    memory: Saved<Memory>,
}

state!(Soldier { memory: Memory });

impl Default for Soldier {
    fn default() -> Self {
        Self {
            reaction_time: 0.6.into(),
            turn_speed: 300.0.into(),
            aim_error: 3.0.into(),
            burst_time: 0.35.into(),
            burst_pause: 0.9.into(),
            near_distance: 6.0.into(),
            far_distance: 16.0.into(),
            cover_range: 8.0.into(),
            search_time: 6.0.into(),
            patrol: Default::default(),
            drops_gun: true.into(),
            corpse_time: 8.0.into(),
            memory: Default::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
struct Memory {
    burst_left: f32,
    pause_left: f32,
    since_pull: f32,
    error: Vec2,
    /// Where it is going, short of the enemy itself, and the seconds that it has waited there.
    spot: Option<Vec3>,
    waited: f32,
    /// Seconds since it set off to reload.
    dash: Option<f32>,
    searched: Option<f32>,
    post: u32,
}

/// What it does in one tick.
#[derive(Default)]
struct Plan {
    intent: Intent,
    goal: Option<Vec3>,
    keeps_view: bool,
}

/// What it knows of itself.
#[derive(Clone, Copy)]
struct Own {
    feet: Vec3,
    eyes: Vec3,
    frame: Quat,
    has_arrived: bool,
}

fn place_near(tick: &mut Tick, centre: Vec3) -> Option<Vec3> {
    let way = tick.sibling::<CharacterBody>()?.frame() * yaw_rotation(360.0 * tick.random()) * Vec3::z();
    tick.nearest_walkable(centre + way * SIDESTEP, SIDESTEP / 2.0)
}

impl Soldier {
    /// Turns toward the enemy, and returns whether it is on its mark.
    fn aim(&self, plan: &mut Plan, own: Own, contact: &Contact, dt: f32) -> bool {
        let way = own.frame.inverse() * (contact.aim - own.eyes);
        let mark = Vec2::new(yaw_of(way), way.y.atan2(flat(way).norm()).to_degrees()) + self.memory.error;
        let View { yaw, pitch } = plan.intent.view;
        let (turn, max_turn) = (wrap_degrees(mark.x - yaw), *self.turn_speed * dt);
        (plan.intent.view, plan.keeps_view) =
            (View { yaw: yaw + toward(0.0, turn, max_turn), pitch: toward(pitch, mark.y, max_turn) }, true);
        turn.hypot(mark.y - pitch) < ON_TARGET + max_turn
    }

    fn shoot(&mut self, tick: &mut Tick, plan: &mut Plan, own: Own, contact: &Contact, gun: &Gun) {
        let is_ready =
            self.aim(plan, own, contact, tick.dt) && contact.seen_for.is_some_and(|time| time >= *self.reaction_time);
        let memory = &mut *self.memory;
        if memory.burst_left > 0.0 {
            memory.burst_left -= tick.dt;
            if memory.burst_left <= 0.0 {
                memory.pause_left = *self.burst_pause * (0.5 + tick.random());
                let (sine, cosine) = (std::f32::consts::TAU * tick.random()).sin_cos();
                memory.error = Vec2::new(sine, cosine) * *self.aim_error * tick.random().sqrt();
            }
        } else if is_ready && memory.pause_left <= 0.0 {
            memory.burst_left = *self.burst_time;
        }
        let (direction, scatter) =
            (own.frame * plan.intent.view.direction(), tick.sibling().map_or(0.0, GunController::scatter));
        let fires = is_ready
            && memory.burst_left > 0.0
            && (*gun.automatic || memory.since_pull >= *gun.fire_interval + tick.dt)
            && tick.has_line_of_sight(
                own.eyes,
                own.eyes + direction * own.eyes.metric_distance(&contact.aim) * 0.9,
                contact.node,
            )
            && tick.has_line_of_sight(own.eyes, contact.aim, contact.node);
        let is_safe = fires && !endangers_friend(tick, own.eyes, direction, scatter);
        if is_safe {
            memory.since_pull = 0.0;
        }
        plan.intent.buttons.set(Action::Fire, is_safe);
        plan.intent.buttons.set(Action::Aim, true);
        // Between bursts, or with a friend in the way, it shifts its ground.
        if memory.spot.is_none() && (fires && !is_safe || memory.burst_left <= 0.0 && memory.waited > 2.0 * PAUSE) {
            memory.spot = place_near(tick, own.feet)
                .filter(|spot| tick.has_line_of_sight(spot + own.eyes - own.feet, contact.aim, contact.node));
        }
    }

    fn fight(&mut self, tick: &mut Tick, plan: &mut Plan, own: Own, contact: &Contact, gun: &Gun) {
        self.shoot(tick, plan, own, contact, gun);
        let away = own.feet - contact.feet;
        plan.goal = if away.norm() > self.far_distance.max(*self.near_distance + 1.0).min(*gun.range) {
            Some(contact.feet)
        } else if away.norm() < *self.near_distance {
            tick.nearest_walkable(own.feet + away.try_normalize(1e-3).unwrap_or_default() * SIDESTEP, SIDESTEP)
        } else {
            self.memory.spot
        };
        self.memory.searched = None;
    }

    fn reload(&mut self, tick: &mut Tick, plan: &mut Plan, own: Own, contact: Option<Contact>) {
        let memory = &mut *self.memory;
        if memory.dash.is_none() {
            memory.spot = contact
                .filter(|_| *self.cover_range > 0.0)
                .and_then(|contact| find_cover(tick, contact.aim, *self.cover_range));
        }
        let dashed = *memory.dash.insert(memory.dash.map_or(0.0, |time| time + tick.dt));
        plan.goal = memory.spot.filter(|_| dashed < LONGEST_DASH);
        plan.intent.buttons.set(if plan.goal.is_some() { Action::Run } else { Action::Crouch }, contact.is_some());
        // Each press starts one, so a held button would not start the next.
        let is_idle = !tick.sibling().is_some_and(GunController::is_reloading)
            && !tick.sibling().is_some_and(|it: &PlayerMovement| it.intent().buttons.has(Action::Reload));
        plan.intent.buttons.set(Action::Reload, plan.goal.is_none() && is_idle);
        if let Some(contact) = contact.filter(|_| plan.goal.is_none()) {
            self.aim(plan, own, &contact, tick.dt);
        }
    }

    /// Goes to where the enemy was last, and then from place to place round it.
    fn search(&mut self, tick: &mut Tick, plan: &mut Plan, own: Own, contact: &Contact) {
        let memory = &mut *self.memory;
        let is_there =
            own.feet.metric_distance(&contact.feet) < 3.0 * ARRIVED || own.has_arrived && memory.waited > PAUSE;
        memory.searched =
            memory.searched.map(|time| time + tick.dt).or(is_there.then_some(0.0)).filter(|_| contact.age > tick.dt);
        match memory.searched {
            None => (plan.goal, memory.spot) = (Some(contact.feet), None),
            Some(time) if time >= *self.search_time => {
                if let Some(senses) = tick.sibling_mut::<Senses>() {
                    senses.forget();
                }
            }
            Some(_) => {
                memory.spot =
                    memory.spot.or_else(|| (memory.waited > PAUSE).then(|| place_near(tick, contact.feet))?);
                plan.goal = memory.spot;
            }
        }
    }

    fn walk_beat(&mut self, tick: &Tick, plan: &mut Plan, own: Own) {
        let memory = &mut *self.memory;
        (memory.searched, memory.spot) = (None, None);
        if own.has_arrived && memory.waited > PAUSE {
            (memory.post, memory.waited) = (memory.post.wrapping_add(1), 0.0);
        }
        let post = self.patrol.get(memory.post as usize % self.patrol.len().max(1));
        plan.goal = post
            .filter(|post| tick.scene.graph.is_valid_handle(**post))
            .map(|post| tick.scene.graph.world_position(*post));
    }

    fn die(&self, tick: &mut Tick) {
        if let Some(navigator) = tick.sibling_mut::<Navigator>() {
            navigator.stop();
        }
        let held = tick.sibling().and_then(GunController::held_gun).filter(|_| *self.drops_gun);
        if let Some(gun) = tick.lay_down(*self.corpse_time).then_some(held).flatten() {
            let pickup = tick.drop_weapon(tick.node, gun);
            if let Some(pickup) = pickup {
                tick.scene.graph[pickup].set_lifetime(Some(SPOILS_TIME));
            }
            if let Some(gun) = tick.scene.graph.script_mut::<Gun>(gun) {
                *gun.reserve = gun.reserve.min(SPOILS * *gun.magazine_size);
            }
        }
    }
}

impl Staged for Soldier {
    const STAGE: Stage = Stage::Control;

    fn tick(&mut self, tick: &mut Tick) {
        let scripts = (
            tick.sibling::<CharacterBody>(),
            tick.sibling::<PlayerMovement>(),
            tick.sibling::<Senses>(),
            tick.sibling::<Navigator>(),
        );
        let (Some(body), Some(movement), Some(senses), Some(navigator)) = scripts else {
            return tick.complain(
                "Soldier",
                "it cannot work alone; add CharacterBody, PlayerMovement, Senses and Navigator to this node",
            );
        };
        if !is_alive(&tick.scene.graph, tick.node) {
            return self.die(tick);
        }
        // On a deck, all that it knew a tick ago has come along.
        let (carried, memory) = (body.carried(), &mut *self.memory);
        let contact = senses.contact().map(|it| Contact { feet: it.feet + carried, aim: it.aim + carried, ..it });
        memory.spot = memory.spot.map(|spot| spot + carried);
        let (feet, view) = (tick.scene.graph.world_position(tick.node) + carried, movement.intent().view);
        let own = Own {
            feet,
            eyes: feet + body.up() * body.current_height() * EYE_LEVEL,
            frame: body.frame(),
            has_arrived: navigator.has_arrived(),
        };
        let mut plan = Plan { intent: Intent { view, ..Default::default() }, ..Default::default() };
        memory.waited = if body.own_velocity().norm() > 0.2 { 0.0 } else { memory.waited + tick.dt };
        (memory.pause_left, memory.since_pull) = (memory.pause_left - tick.dt, memory.since_pull + tick.dt);
        memory
            .spot
            .take_if(|spot| spot.metric_distance(&feet) < 1.2 * ARRIVED || own.has_arrived && memory.waited > PAUSE);

        let guns = tick.sibling::<GunController>();
        let gun = guns.and_then(|guns| tick.scene.graph.script::<Gun>(guns.held_gun()?)).cloned();
        let is_low = gun
            .as_ref()
            .is_some_and(|gun| *gun.reserve > 0 && *gun.magazine as f32 <= LOW_ON_ROUNDS * *gun.magazine_size as f32);
        memory.dash.take_if(|_| !is_low);
        match (contact, gun) {
            _ if is_low => self.reload(tick, &mut plan, own, contact),
            (Some(contact), Some(gun)) if contact.seen_for.is_some() => {
                self.fight(tick, &mut plan, own, &contact, &gun)
            }
            (Some(contact), _) => self.search(tick, &mut plan, own, &contact),
            (None, _) => self.walk_beat(tick, &mut plan, own),
        }
        if !plan.keeps_view {
            plan.intent.view.pitch = 0.0;
        }
        if let Some(movement) = tick.sibling_mut::<PlayerMovement>() {
            movement.set_intent(plan.intent);
        }
        if let Some(navigator) = tick.sibling_mut::<Navigator>() {
            navigator.keep_view(plan.keeps_view);
            match plan.goal {
                Some(goal) => navigator.go_to(goal, ARRIVED),
                None => navigator.stop(),
            }
        }
    }
}

staged_script!(Soldier);
