//! Where a bullet goes and what it does there.

use super::{spread::scatter, stats::victim_of, Damage, Gun};
use crate::{camera::Lens, character::CharacterBody, nodes::arc, prelude::*, CameraRig};
use fyrox::{
    resource::model::ModelResourceExtension,
    scene::{graph::physics::Intersection, rigidbody::RigidBody},
};
use std::collections::VecDeque;

const MOST_IMPACTS: usize = 48;
/// How long an impact effect stays, in seconds.
const IMPACT_TIME: f32 = 2.0;
/// The muzzle's ray stops this far short of the target, so as not to count it as cover.
const SHORT_OF_TARGET: f32 = 0.02;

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

fn trace(tick: &mut Tick, gun: &Gun, lens: &Lens, direction: Vec3) -> Option<Intersection> {
    let groups = tick.sibling::<CharacterBody>().map(CharacterBody::groups).unwrap_or_default();
    let graph = &tick.scene.graph;
    let mut ray = |from: Vec3, reach: Vec3| tick.shared.collision.ray(graph, tick.node, groups, from, reach);
    // What lies between a third-person camera and the character is not in the line of fire.
    let start = lens.position + direction * (lens.pivot - lens.position).dot(&direction).max(0.0);
    let hit = ray(start, direction * *gun.range);
    if lens.position == lens.pivot || !graph.is_valid_handle(*gun.muzzle) {
        return hit;
    }
    // A muzzle can poke through a wall, so the way to it from the character counts as well.
    let muzzle = graph.world_position(*gun.muzzle);
    let target = hit.as_ref().map_or(start + direction * *gun.range, |hit| hit.position.coords);
    if (target - muzzle).dot(&direction) <= SHORT_OF_TARGET {
        return hit;
    }
    let reach = target - muzzle;
    ray(lens.pivot, muzzle - lens.pivot)
        .or_else(|| ray(muzzle, reach.cap_magnitude(reach.norm() - SHORT_OF_TARGET)))
        .or(hit)
}

pub(super) fn fire(tick: &mut Tick, gun: &Gun, view: Quat, spread: f32, impacts: &mut Impacts) {
    let lens = lens_of(tick, view);
    tick.play(&gun.fire_sound, lens.pivot, 1.0);
    let mut heard = false;
    for _ in 0..*gun.pellets {
        let direction = scatter(lens.rotation, spread, &mut tick.shared.random);
        tick.announce(Event::Shot { character: tick.node, origin: lens.position, direction });
        let Some(hit) = trace(tick, gun, &lens, direction) else { continue };
        let graph = &mut tick.scene.graph;
        tick.messages.send_to_target(victim_of(graph, hit.collider.to_base()), Damage::new(*gun.damage, tick.node));
        let body = graph[hit.collider].parent();
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(body) {
            body.wake_up();
            body.apply_impulse_at_point(direction * *gun.impulse, hit.position.coords);
        }
        impacts.leave(tick, gun, &hit);
        if !std::mem::replace(&mut heard, true) {
            tick.play(&gun.impact_sound, hit.position.coords, 1.0);
        }
    }
}

impl Impacts {
    fn leave(&mut self, tick: &mut Tick, gun: &Gun, hit: &Intersection) {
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
        graph.link_nodes(effect, graph[hit.collider].parent());
        graph.place(effect, hit.position.coords, rotation);
        graph[effect].set_lifetime(Some(IMPACT_TIME));
        self.0.push_back(effect);
    }
}
