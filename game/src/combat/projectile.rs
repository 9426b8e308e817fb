use super::{
    damage::Damage,
    explosive::Explosive,
    queries::{Hit, Meeting},
};
use crate::{
    character::CharacterBody,
    prelude::*,
    restore_inherited_settings,
    support::nodes::{across, pointing},
    tick::Role,
    volumes::Volumes,
};
use fyrox::resource::model::{ModelResource, ModelResourceExtension};

/// It keeps this many metres from what it has bounced off.
const SKIN: f32 = 0.005;
/// A slower touch than this, in metres a second, is rolling and not a bounce.
const BOUNCES_AT: f32 = 1.5;
/// The share of its speed along a surface that a bounce leaves, and the rate at which rolling takes it, per second.
const SCRAPE: f32 = 0.7;
const ROLLING_DRAG: f32 = 3.0;
/// It counts as rolling for this many seconds before a touch.
const LONGEST_HOP: f32 = 0.05;
/// Rolling, it leaves the surface at this many metres a second, so that rounding does not turn it back in.
const LIFT: f32 = 0.01;
/// It passes through its owner until it is this many of that body's heights from the middle of it.
const CLEAR_OF_OWNER: f32 = 0.75;
const MAX_TOUCHES: usize = 4;

/// Makes its node a rocket, a grenade or an arrow. It needs no collider, and passes through nothing at any speed.
/// An `Explosive` beside it goes off where it ends.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4210")]
#[visit(optional)]
pub struct Projectile {
    /// Its speed as it leaves, in metres a second.
    #[reflect(min_value = 0.1, max_value = 2000.0, step = 1.0)]
    pub speed: Setting<f32>,
    /// How fast it falls, in metres a second squared. It is lobbed so as to come down on its target.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.5)]
    pub gravity: Setting<f32>,
    /// Its size, in metres.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub radius: Setting<f32>,
    /// How many times it bounces. It ends at the touch after those.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub bounces: Setting<u32>,
    /// The share of its speed into a surface that it comes back with.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub bounciness: Setting<f32>,
    /// It ends this many seconds after it leaves, if nothing has ended it before.
    #[reflect(min_value = 0.05, max_value = 600.0, step = 0.1)]
    pub fuse: Setting<f32>,
    /// Played at each bounce.
    pub bounce_sound: SoundSetting,
    #[reflect(hidden)]
    flight: Saved<Flight>,
}

state!(Projectile { flight: Flight });

impl Default for Projectile {
    fn default() -> Self {
        Self {
            speed: 35.0.into(),
            gravity: 0.0.into(),
            radius: 0.06.into(),
            bounces: 0.into(),
            bounciness: 0.35.into(),
            fuse: 8.0.into(),
            bounce_sound: None.into(),
            flight: Default::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Visit, PartialEq, Serialize, Deserialize)]
#[visit(optional)]
struct Flight {
    /// Where it is and where it was a tick ago. One that was placed in a scene has none yet.
    places: Option<[Vec3; 2]>,
    velocity: Vec3,
    /// That of the ground that it was thrown from, or of the last thing but a character that it touched.
    carrier: Vec3,
    down: Vec3,
    damage: Damage,
    age: f32,
    bounced: u32,
    /// Its age when it last touched something.
    touched_at: f32,
    has_left_owner: bool,
}

/// How a projectile is sent off.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Launch {
    /// A point that is not inside anything but the sender.
    pub from: Vec3,
    pub target: Vec3,
    /// It appears this many metres along its way, or at the first thing before that.
    pub barrel: f32,
    /// Hit points that a direct hit takes, and the weapon that is named for it.
    pub damage: f32,
    pub weapon: Handle<Node>,
}

impl Launch {
    pub fn new(from: Vec3, target: Vec3) -> Self {
        Self { from, target, barrel: 0.0, damage: 0.0, weapon: Handle::NONE }
    }
}

/// The direction of the flatter arc that passes through the end of `way`, or else of the one that comes nearest.
fn lob(way: Vec3, up: Vec3, speed: f32, gravity: f32) -> Vec3 {
    let (straight, level) = (way.try_normalize(f32::EPSILON).unwrap_or(up), across(way, up));
    let Some(ahead) = level.try_normalize(1e-3).filter(|_| gravity > 0.0) else { return straight };
    let (x, y, drop) = (level.norm(), way.dot(&up), gravity / (speed * speed));
    let room = 1.0 - drop * (drop * x * x + 2.0 * y);
    if room < 0.0 {
        return (straight + up).try_normalize(1e-3).unwrap_or(up);
    }
    (ahead + up * (drop * x + 2.0 * y / x) / (1.0 + room.sqrt())).normalize()
}

impl Tick<'_> {
    /// Sends off a copy of a prefab that has a `Projectile` on its root. The running script's node is its owner.
    /// A replay sends off nothing, and a client only what its own character does.
    pub fn launch(&mut self, prefab: &ModelResource, launch: Launch) -> Option<Handle<Node>> {
        let predictor = Role::online(self.store).and_then(|role| role.predictor_of(&self.scene.graph, self.node));
        if self.is_replaying() || !self.has_authority() && predictor.is_none() {
            return None;
        }
        let is_sane = (launch.from.norm() + launch.target.norm() + launch.barrel).is_finite();
        let node = (is_sane && prefab.is_ok()).then(|| prefab.instantiate(self.scene));
        if let Some(node) = node {
            restore_inherited_settings(&mut self.scene.graph, node);
        }
        let settings = node
            .and_then(|node| self.scene.graph.script(node))
            .map(|it: &Projectile| (*it.speed, *it.gravity, *it.radius));
        let Some((node, (speed, gravity, radius))) = node.zip(settings) else {
            if let Some(node) = node {
                self.scene.graph.remove_node(node);
            }
            self.complain("projectile", "nothing flies; give a prefab with a Projectile on its root");
            return None;
        };
        let (up, carrier) = self
            .sibling()
            .map_or((Vec3::y(), Vec3::zeros()), |body: &CharacterBody| (body.up(), body.ground_velocity()));
        let direction = lob(launch.target - launch.from, up, speed, gravity);
        // The way out of the barrel is part of its arc, and a wall that the muzzle pokes through stops it.
        let time = launch.barrel.min(launch.from.metric_distance(&launch.target) / 2.0) / speed;
        let way = direction * speed * time - up * gravity * time * time / 2.0;
        let is_blocked = self.cast_ball(launch.from, launch.from + way, radius).is_some();
        let (start, time) = if is_blocked { (launch.from, 0.0) } else { (launch.from + way, time) };
        let damage = Damage::new(launch.damage, self.node).with(launch.weapon, start, direction);
        let velocity = carrier + direction * speed - up * gravity * time;
        // It goes nowhere yet, and looks round so that its first flight knows what has moved.
        self.fly_ball((start, Vec3::zeros()), radius, 0.0, Vec3::zeros());
        self.scene.graph.place(node, start, pointing(direction));
        *self.scene.graph.script_mut::<Projectile>(node)?.flight =
            Flight { places: Some([start; 2]), velocity, carrier, down: -up, damage, ..Default::default() };
        if let Some(player) = predictor {
            let projectiles = &mut self.store.get_mut::<Role>().projectiles;
            projectiles.retain(|other, _| self.scene.graph.is_valid_handle(*other));
            projectiles.insert(node, player);
        }
        Some(node)
    }
}

impl Projectile {
    /// In metres a second.
    pub fn velocity(&self) -> Vec3 {
        self.flight.velocity
    }

    /// Its velocity beyond that of the ground that it was thrown from, or of what it last touched.
    pub(super) fn own_velocity(&self) -> Vec3 {
        self.flight.velocity - self.flight.carrier
    }

    /// What it meets in the last `time` of the tick. Until it is clear of its owner, it asks as that owner does.
    fn cast(&self, tick: &mut Tick, from: Vec3, time: f32) -> Option<Meeting> {
        let (own, flight) = (tick.node, &*self.flight);
        tick.node = if flight.has_left_owner { own } else { flight.damage.attacker };
        let hit = tick.fly_ball((from, flight.velocity * time), *self.radius, time / tick.dt, flight.carrier * time);
        tick.node = own;
        hit
    }

    /// Bounces or rolls on a surface that has some velocity. Returns whether it flies on.
    fn strike(&mut self, tick: &mut Tick, hit: &Hit, surface: Vec3) -> bool {
        let flight = &mut *self.flight;
        let velocity = flight.velocity - surface;
        let (into, along) = (-velocity.dot(&hit.normal), across(velocity, hit.normal));
        // It touches the ground that it rolls on in some ticks twice, and in some not at all.
        let rolled = (flight.age - std::mem::replace(&mut flight.touched_at, flight.age)).min(LONGEST_HOP.max(tick.dt));
        if tick.scene.graph.script::<CharacterBody>(hit.victim).is_none() {
            flight.carrier = surface;
        }
        if into < BOUNCES_AT && flight.bounced > 0 {
            flight.velocity = surface + along * (-ROLLING_DRAG * rolled).exp() + hit.normal * LIFT;
            return true;
        }
        if flight.damage.amount > 0.0 {
            let damage = Damage { amount: flight.damage.amount * hit.multiplier, ..flight.damage.clone() };
            tick.hurt(hit.victim, damage.with(flight.damage.weapon, hit.point, velocity));
        }
        flight.bounced += 1;
        flight.velocity = surface + along * SCRAPE + hit.normal * into.max(0.0) * *self.bounciness;
        let flies_on = flight.bounced <= *self.bounces;
        tick.play_sound(&self.bounce_sound.clone_inner().filter(|_| flies_on), hit.point, (into / 10.0).min(1.0));
        flies_on
    }

    /// Flies for a tick. Returns where it has got to, and whether it flies on.
    fn fly(&mut self, tick: &mut Tick, mut place: Vec3) -> (Vec3, bool) {
        let down = tick.store.get().and_then(|it: &Volumes| it.up_at(place)).map_or(self.flight.down, |up| -up);
        let (pull, mut time) = (down * *self.gravity * tick.dt / 2.0, tick.dt);
        self.flight.velocity += pull;
        for touches in 0..=MAX_TOUCHES {
            let is_wedged = touches == MAX_TOUCHES;
            if is_wedged {
                // In a corner or under a foot, it just goes along with the ground.
                self.flight.velocity = self.flight.carrier;
            }
            let motion = self.flight.velocity * time;
            let touch = self.cast(tick, place, time);
            let is_foot = |hit: &Hit| is_wedged && tick.scene.graph.script::<CharacterBody>(hit.victim).is_some();
            let Some(Meeting { hit, fraction, shift, belt }) = touch.filter(|it| !is_foot(&it.hit)) else {
                place += motion;
                break;
            };
            let gone = (fraction - SKIN / (motion - shift).norm()).max(0.0);
            place += motion * gone;
            if !self.strike(tick, &hit, shift / time + belt) {
                return (place + shift * (1.0 - gone), false);
            }
            time *= 1.0 - gone;
        }
        self.flight.velocity += pull;
        (place, true)
    }

    fn draw(&mut self, frame: &mut Frame) {
        if let Some([now, before]) = self.flight.places {
            frame.graph.move_to(frame.node, before.lerp(&now, frame.blend));
            frame.refresh(frame.node);
        }
    }
}

impl Staged for Projectile {
    const STAGE: Stage = Stage::Weapon;

    fn tick(&mut self, tick: &mut Tick) {
        let (graph, flight) = (&tick.scene.graph, &mut *self.flight);
        let [from, _] = flight.places.unwrap_or_else(|| {
            (flight.velocity, flight.down) = (graph.world_rotation(tick.node) * Vec3::z() * *self.speed, -Vec3::y());
            [graph.world_position(tick.node); 2]
        });
        let owner = graph.script::<CharacterBody>(flight.damage.attacker);
        let (middle, reach) =
            owner.map_or((graph.world_position(flight.damage.attacker), 2.0), |it| (it.middle(), *it.height));
        flight.has_left_owner |= !graph.is_valid_handle(flight.damage.attacker)
            || (from + flight.carrier * tick.dt).metric_distance(&middle) > CLEAR_OF_OWNER * reach + *self.radius;
        // A fuse that ends within the tick leaves only a part of its flight.
        let share = ((*self.fuse - flight.age) / tick.dt).max(0.0);
        if share < 1.0 {
            flight.velocity = flight.carrier.lerp(&flight.velocity, share);
        }
        flight.age += tick.dt;

        let (place, flies_on) = self.fly(tick, from);
        self.flight.places = Some([place, from]);
        tick.scene.graph.move_to(tick.node, place);
        if self.own_velocity().norm() > BOUNCES_AT {
            tick.scene.graph.face(tick.node, pointing(self.own_velocity()));
        }
        if !flies_on || self.flight.age >= *self.fuse {
            if let Some(explosive) = tick.sibling::<Explosive>().cloned() {
                explosive.blast(tick, place, &self.flight.damage);
            }
            tick.scene.graph.remove_node(tick.node);
        }
    }

    fn enrol_more(&self, ctx: &mut ScriptContext) {
        run_before_drawing(ctx, Self::draw);
    }
}

staged_script!(Projectile);
