//! Where a bullet goes and what it does there.

use super::{
    damage::Damage,
    gun::Gun,
    impacts::leave_impact,
    projectile::{Launch, Projectile},
    queries::Hit,
    spread::scatter,
    tracers::send_tracer,
};
use crate::{
    character::CharacterBody,
    character::{CameraRig, Lens},
    prelude::*,
};
use fyrox::resource::model::ModelResource;

/// The muzzle's ray may meet the target this many metres from the camera's without it being cover.
const SAME_SPOT: f32 = 0.7;

/// A raised gun is at this share of the body's height, and this many radii to its right.
const GUN_LEVEL: f32 = 0.8;
const GUN_OFFSET: f32 = 0.5;

/// A projectile starts this many radii ahead of where the gun is held.
const BARREL: f32 = 2.0;

/// A character with no camera shoots from this share of its height.
pub(crate) const EYE_LEVEL: f32 = 0.9;

fn lens_of(tick: &Tick, view: Quat) -> Lens {
    tick.sibling::<CameraRig>().map(CameraRig::lens).unwrap_or_else(|| {
        let height =
            tick.sibling::<CharacterBody>().map_or(Vec3::zeros(), |body| body.up() * body.current_height() * EYE_LEVEL);
        let eye = tick.scene.graph.world_position(tick.node) + height;
        Lens { position: eye, pivot: eye, rotation: view, ..Default::default() }
    })
}

/// Where a raised gun is. It is taken from the body and not from the bones, and is inside the capsule, where no wall can be.
fn shoulder(body: &CharacterBody, lens: &Lens) -> Vec3 {
    body.feet() + body.up() * body.current_height() * GUN_LEVEL + lens.rotation * -Vec3::x() * *body.radius * GUN_OFFSET
}

/// What is under the dot, and the end of the gun's range.
fn look(tick: &mut Tick, gun: &Gun, lens: &Lens, direction: Vec3) -> (Option<Hit>, Vec3) {
    // What lies between a third-person camera and the character is not in the line of fire.
    let start = lens.position + direction * (lens.pivot - lens.position).dot(&direction).max(0.0);
    let end = start + direction * *gun.range;
    (tick.cast_ray(start, end), end)
}

fn trace(tick: &mut Tick, gun: &Gun, lens: &Lens, direction: Vec3) -> Option<Hit> {
    let (hit, end) = look(tick, gun, lens, direction);
    let is_third_person = lens.position != lens.pivot;
    let Some(body) = tick.sibling::<CharacterBody>().filter(|_| is_third_person) else { return hit };
    let muzzle = shoulder(body, lens);
    let target = hit.map_or(end, |hit| hit.point);
    tick.cast_ray(muzzle, target)
        .filter(|cover| {
            hit.is_none_or(|hit| hit.victim != cover.victim || hit.point.metric_distance(&cover.point) > SAME_SPOT)
        })
        .or(hit)
}

fn launch(tick: &mut Tick, (weapon, gun): (Handle<Node>, &Gun), prefab: &ModelResource, lens: &Lens, direction: Vec3) {
    let (hit, end) = look(tick, gun, lens, direction);
    let (from, barrel) =
        tick.sibling().map_or((lens.pivot, 0.0), |body: &CharacterBody| (shoulder(body, lens), BARREL * *body.radius));
    let target =
        Some(hit.map_or(end, |hit| hit.point)).filter(|target| (target - from).dot(&direction) > 0.0).unwrap_or(end);
    let launch = Launch { damage: *gun.damage, weapon, barrel, ..Launch::new(from, target) };
    let fired = tick
        .launch(prefab, launch)
        .and_then(|node| Some((node, tick.scene.graph.script::<Projectile>(node)?.own_velocity())));
    if let Some((node, velocity)) = fired {
        let origin = tick.scene.graph.world_position(node);
        tick.announce(Event::Shot {
            character: tick.node,
            origin,
            direction: velocity.try_normalize(1e-6).unwrap_or(direction),
        });
    }
}

pub(super) fn fire(tick: &mut Tick, weapon: Handle<Node>, view: Quat, spread: f32) {
    let Some(gun) = &tick.scene.graph.script::<Gun>(weapon).cloned() else { return };
    let lens = lens_of(tick, view);
    if let Some(camera) = tick.sibling_mut::<CameraRig>() {
        camera.jolt(*gun.view_kick);
    }
    tick.play_sound(&gun.fire_sound, lens.pivot, 1.0);
    tick.make_noise(tick.node, lens.pivot);
    let mut heard = false;
    for _ in 0..*gun.pellets {
        let direction = scatter(lens.rotation, spread, [tick.random(), tick.random()]);
        if let Some(prefab) = gun.projectile.as_ref() {
            launch(tick, (weapon, gun), prefab, &lens, direction);
            continue;
        }
        tick.announce(Event::Shot { character: tick.node, origin: lens.position, direction });
        let hit = trace(tick, gun, &lens, direction);
        send_tracer(tick, gun, hit.map_or(lens.position + direction * *gun.range, |hit| hit.point));
        let Some(hit) = hit else { continue };
        let damage = Damage::new(*gun.damage * hit.multiplier, tick.node).with(weapon, hit.point, direction);
        tick.hurt(hit.victim, damage);
        let impulse = direction * *gun.impulse;
        tick.push_body(hit.part, move |body| body.apply_impulse_at_point(impulse, hit.point));
        leave_impact(tick, gun, &hit);
        if !std::mem::replace(&mut heard, true) {
            tick.play_sound(&gun.impact_sound, hit.point, 1.0);
        }
    }
}
