use super::{damage::Damage, impacts::filter_decals_plainly, queries::Hit, stats::Stats};
use crate::{
    character::CameraRig,
    character::{CharacterBody, PlayerMovement},
    collision::Collision,
    event::Cue,
    prelude::*,
    support::nodes::leave_out_of_saves,
    support::smoothing::lerp,
    volumes::Volumes,
};
use fyrox::{
    resource::model::{ModelResource, ModelResourceExtension},
    scene::rigidbody::{RigidBody, RigidBodyType},
};

/// How long its effect stays, in seconds.
const EFFECT_TIME: f32 = 6.0;
/// A body heavier than this, in kilograms, is thrown more slowly than a character.
const HEAVY: f32 = 80.0;
/// What is thrown goes up by at least this share, so that it leaves the ground.
const LOFT: f32 = 0.35;
/// The camera is jolted by this many degrees at the middle, and not at all this many radii away.
const JOLT: f32 = 12.0;
const FELT_WITHIN: f32 = 4.0;

/// A blast. It goes off where a `Projectile` beside it ends, when `Stats` beside it run out, or when it is set off.
/// Each victim is hurt once, and not through cover.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5c0b1f0e-7a52-4d0b-9a0e-3f6d2b8c4211")]
#[visit(optional)]
pub struct Explosive {
    /// How far it reaches, in metres.
    #[reflect(min_value = 0.1, max_value = 200.0, step = 0.5)]
    pub radius: Setting<f32>,
    /// Hit points that it takes at its middle.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 5.0)]
    pub damage: Setting<f32>,
    /// The share of the damage and the push that is lost at its edge.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub falloff: Setting<f32>,
    /// How fast it throws characters and dynamic bodies from its middle, in metres a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub push: Setting<f32>,
    /// On, it hurts the whole team of whoever set it off. Off, it hurts that one and spares the rest.
    pub ignores_teams: Setting<bool>,
    /// A prefab that is left where it goes off. Optional.
    pub effect: Setting<Option<ModelResource>>,
    /// Played as it goes off.
    pub sound: SoundSetting,
    #[reflect(hidden)]
    set_off_by: Saved<Option<Handle<Node>>>,
}

state!(Explosive { set_off_by: Option<Handle<Node>> });

impl Default for Explosive {
    fn default() -> Self {
        Self {
            radius: 4.5.into(),
            damage: 110.0.into(),
            falloff: 0.8.into(),
            push: 9.0.into(),
            ignores_teams: false.into(),
            effect: None.into(),
            sound: None.into(),
            set_off_by: Default::default(),
        }
    }
}

/// Whether the blast gets to the victim's nearest point, or to any other part of it.
fn is_exposed(tick: &mut Tick, centre: Vec3, radius: f32, hit: &Hit) -> bool {
    if tick.has_line_of_sight(centre, hit.point, hit.victim) {
        return true;
    }
    let graph = &tick.scene.graph;
    let is_loose =
        graph.try_get_of_type::<RigidBody>(hit.part).is_ok_and(|it| it.body_type() == RigidBodyType::Dynamic);
    // A bare piece of the level takes no notice, and there may be many.
    if !is_loose && !graph[hit.victim].has_scripts_assigned() {
        return false;
    }
    let outline = tick.store.get_mut::<Collision>().outline(graph, hit.victim);
    outline
        .into_iter()
        .any(|point| point.metric_distance(&centre) <= radius && tick.has_line_of_sight(centre, point, hit.victim))
}

fn throw(tick: &mut Tick, centre: Vec3, hit: &Hit, speed: f32) {
    let graph = &mut tick.scene.graph;
    if let Some((middle, up)) = graph.script(hit.victim).map(|body: &CharacterBody| (body.middle(), body.up())) {
        let way = (middle - centre).try_normalize(1e-3).unwrap_or(up);
        let way = (way + up * (LOFT - way.dot(&up)).max(0.0)).normalize();
        if let Some(movement) = graph.script_mut::<PlayerMovement>(hit.victim) {
            movement.add_impulse(way * speed);
        }
    } else if graph.try_get_of_type::<RigidBody>(hit.part).is_ok_and(|it| it.body_type() == RigidBodyType::Dynamic) {
        let gravity = tick.store.get().map_or(*graph.physics.gravity, |it: &Volumes| it.pull_at(graph, centre));
        let up = (-gravity).try_normalize(1e-3).unwrap_or_default();
        let way = (graph.world_position(hit.part) - centre).try_normalize(1e-3).unwrap_or_default() + up * LOFT;
        let mass = tick.store.get_mut::<Collision>().mass(graph, hit.part);
        let impulse = way.try_normalize(1e-3).unwrap_or_default() * speed * mass.min(HEAVY);
        tick.push_body(hit.part, move |body| body.apply_impulse(impulse));
    }
}

impl Explosive {
    /// It goes off in the next tick and its node is removed. The damage is `attacker`'s doing.
    pub fn set_off(&mut self, attacker: Handle<Node>) {
        *self.set_off_by = Some(attacker);
    }

    /// `cause` names the attacker and the weapon.
    pub(super) fn blast(&self, tick: &mut Tick, centre: Vec3, cause: &Damage) {
        let (attacker, radius) = (cause.attacker, *self.radius);
        for hit in tick.overlap_ball(centre, radius) {
            if is_exposed(tick, centre, radius, &hit) {
                let share = lerp(1.0, 1.0 - *self.falloff, hit.distance / radius);
                let mut damage =
                    Damage::new(*self.damage * share, attacker).with(cause.weapon, hit.point, hit.point - centre);
                damage.ignores_teams = *self.ignores_teams || hit.victim == attacker;
                tick.hurt(hit.victim, damage);
                throw(tick, centre, &hit, *self.push * share);
            }
        }
        tick.announce(Event::Blast { attacker, position: centre, radius });
        tick.play_sound(&self.sound, centre, 2.0);
        feel_blast(tick, centre, radius);
        if let Some(prefab) = self.effect.as_ref() {
            tick.relay(None, || Cue::Effect { prefab: prefab.resource_uuid(), position: centre });
            leave_effect(tick, prefab, centre);
        }
    }
}

/// For show: shakes the views of those near a blast.
pub(crate) fn feel_blast(tick: &mut Tick, centre: Vec3, radius: f32) {
    for player in tick.local_players().collect::<Vec<_>>() {
        if let Some(camera) = tick.scene.graph.script_mut::<CameraRig>(player) {
            camera.jolt(JOLT * (1.0 - camera.position().metric_distance(&centre) / (FELT_WITHIN * radius)).max(0.0));
        }
    }
}

/// For show: leaves a copy of a prefab at a place, for its own lifetime or else a while.
pub(crate) fn leave_effect(tick: &mut Tick, prefab: &ModelResource, place: Vec3) -> Option<Handle<Node>> {
    (tick.has_presentation() && prefab.is_ok()).then(|| {
        let effect = prefab.instantiate(tick.scene);
        filter_decals_plainly(&tick.scene.graph, effect);
        tick.scene.graph.move_to(effect, place);
        leave_out_of_saves(&mut tick.scene.graph[effect]);
        let lifetime = tick.scene.graph[effect].lifetime().unwrap_or(EFFECT_TIME);
        tick.scene.graph[effect].set_lifetime(Some(lifetime));
        effect
    })
}

impl Staged for Explosive {
    const STAGE: Stage = Stage::Weapon;

    fn tick(&mut self, tick: &mut Tick) {
        let ruin = tick.sibling::<Stats>().filter(|stats| !stats.is_alive());
        let ruined_by = ruin.map(|stats| stats.last_damage().map_or(Handle::NONE, |damage| damage.attacker));
        if let Some(attacker) = self.set_off_by.or(ruined_by) {
            // A barrel's origin is on the ground, which would smother the blast.
            let graph = &tick.scene.graph;
            let collider = graph[tick.node].children().iter().find(|child| graph[**child].is_collider());
            let centre =
                tick.sibling().map_or(graph.world_position(*collider.unwrap_or(&tick.node)), CharacterBody::middle);
            self.blast(tick, centre, &Damage::new(0.0, attacker).with(tick.node, centre, Vec3::zeros()));
            tick.scene.graph.remove_node(tick.node);
        }
    }
}

staged_script!(Explosive);
