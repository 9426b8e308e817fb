//! Where a bullet goes and what it does there.

use super::{
    hit_box::{first_hit, Hit},
    spread::scatter,
    Damage, Gun,
};
use crate::{animation::CharacterAnimator, camera::Lens, character::CharacterBody, nodes::arc, prelude::*, CameraRig};
use fyrox::{resource::model::ModelResourceExtension, scene::rigidbody::RigidBody};
use std::collections::VecDeque;

const MOST_IMPACTS: usize = 48;
/// How long an impact effect stays, in seconds.
const IMPACT_TIME: f32 = 2.0;
/// The muzzle's ray may meet the target this many metres from the camera's without it being cover.
const SAME_SPOT: f32 = 0.7;

/// The effects that a shooter has left in the world, oldest first.
#[derive(Default)]
pub(super) struct Impacts(VecDeque<Handle<Node>>);

/// A character with no camera shoots from this share of its height.
const EYE_LEVEL: f32 = 0.9;

fn lens_of(tick: &Tick, view: Quat) -> Lens {
    tick.sibling::<CameraRig>().map(CameraRig::lens).unwrap_or_else(|| {
        let height = tick.sibling::<CharacterBody>().map_or(0.0, |body| *body.height * EYE_LEVEL);
        let eye = tick.scene.graph.world_position(tick.node) + Vec3::y() * height;
        Lens { position: eye, pivot: eye, rotation: view, ..Default::default() }
    })
}

fn trace(tick: &mut Tick, gun: &Gun, lens: &Lens, direction: Vec3) -> Option<Hit> {
    // What lies between a third-person camera and the character is not in the line of fire.
    let start = lens.position + direction * (lens.pivot - lens.position).dot(&direction).max(0.0);
    let end = start + direction * *gun.range;
    let hit = first_hit(tick, start, end);
    if lens.position == lens.pivot || !tick.scene.graph.is_valid_handle(*gun.muzzle) {
        return hit;
    }
    // A gun at ease points at the ground, so the first shot takes the muzzle as it will be when raised.
    let muzzle = tick.scene.graph.world_position(*gun.muzzle);
    let muzzle =
        if tick.sibling::<CharacterAnimator>().is_some_and(|it| it.upper_weight() < 1.0) { lens.pivot } else { muzzle };
    let target = hit.map_or(end, |hit| hit.point);
    if (target - muzzle).dot(&direction) <= 0.0 {
        return hit;
    }
    // A muzzle can poke through a wall, so the way to it from the character counts as well.
    let cover = first_hit(tick, lens.pivot, muzzle).or_else(|| first_hit(tick, muzzle, target));
    cover
        .filter(|cover| {
            hit.is_none_or(|hit| hit.victim != cover.victim || hit.point.metric_distance(&cover.point) > SAME_SPOT)
        })
        .or(hit)
}

pub(super) fn fire(tick: &mut Tick, gun: &Gun, view: Quat, spread: f32, impacts: &mut Impacts) {
    let lens = lens_of(tick, view);
    tick.play(&gun.fire_sound, lens.pivot, 1.0);
    tick.shared.gunfire = (lens.pivot, tick.shared.gunfire.1.wrapping_add(1));
    let mut heard = false;
    for _ in 0..*gun.pellets {
        let direction = scatter(lens.rotation, spread, &mut tick.shared.random);
        tick.announce(Event::Shot { character: tick.node, origin: lens.position, direction });
        let Some(hit) = trace(tick, gun, &lens, direction) else { continue };
        tick.messages.send_to_target(hit.victim, Damage::new(*gun.damage * hit.multiplier, tick.node));
        if let Ok(body) = tick.scene.graph.try_get_mut_of_type::<RigidBody>(hit.part) {
            body.wake_up();
            body.apply_impulse_at_point(direction * *gun.impulse, hit.point);
        }
        impacts.leave(tick, gun, &hit);
        if !std::mem::replace(&mut heard, true) {
            tick.play(&gun.impact_sound, hit.point, 1.0);
        }
    }
}

impl Impacts {
    fn leave(&mut self, tick: &mut Tick, gun: &Gun, hit: &Hit) {
        let Some(prefab) = gun.impact.as_ref() else { return };
        if !prefab.is_ok() {
            return tick.complain("Gun.impact", "its prefab did not load; assign another");
        }
        self.0.retain(|effect| tick.scene.graph.is_valid_handle(*effect));
        if self.0.len() >= MOST_IMPACTS {
            self.0.pop_front().into_iter().for_each(|oldest| tick.scene.graph.remove_node(oldest));
        }
        // Turning from -Y avoids the half turn, which has no shortest arc, on ceilings.
        let flip = Quat::from_axis_angle(&Vec3::x_axis(), std::f32::consts::PI);
        let rotation = if hit.normal.y < 0.0 { arc(-Vec3::y(), hit.normal) * flip } else { arc(Vec3::y(), hit.normal) };
        let effect = prefab.instantiate(tick.scene);
        let graph = &mut tick.scene.graph;
        // On the body that was hit, so that the mark goes where that goes.
        graph.link_nodes(effect, hit.part);
        graph.place(effect, hit.point, rotation);
        graph[effect].set_lifetime(Some(IMPACT_TIME));
        self.0.push_back(effect);
    }
}
