//! For show: a gun's muzzle flash and recoil.

use super::{
    first_person::{FirstPersonGun, FirstPersonMotion, Handling},
    gun::Gun,
};
use crate::{
    character::CameraRig,
    character::{CharacterBody, PlayerMovement},
    prelude::*,
    support::smoothing::{closing, ease, fade, lerp},
};

/// How long a muzzle flash shows, in seconds.
const FLASH_TIME: f32 = 0.04;

/// What the `GunController` has done.
pub(super) struct GunState {
    pub held: Option<Handle<Node>>,
    pub since_shot: Option<f32>,
    pub reload_left: Option<f32>,
    pub sight: f32,
    pub is_lowered: bool,
    pub lowering_time: f32,
    pub recovery_time: f32,
}

#[derive(Default)]
pub(crate) struct GunMotion {
    held: Option<Handle<Node>>,
    flash: Handle<Node>,
    lowered: f32,
    recoil: f32,
    first_person: FirstPersonGun,
}

impl GunMotion {
    pub(super) fn advance(&mut self, tick: &mut Tick, state: GunState, motion: &FirstPersonMotion) {
        let graph = &mut tick.scene.graph;
        if self.held != state.held {
            graph.show(self.flash, false);
            self.lowered = if self.held.is_some() { 1.0 } else { 0.0 };
            self.held = state.held;
            self.first_person.take_up(graph, state.held.unwrap_or_default(), motion);
        }
        let Some(gun) = state.held.and_then(|held| graph.script::<Gun>(held)) else { return };
        let Some((body, movement)) =
            graph.script::<CharacterBody>(tick.node).zip(graph.script::<PlayerMovement>(tick.node))
        else {
            return;
        };
        self.lowered = fade(self.lowered, state.is_lowered, state.lowering_time, tick.dt);
        self.recoil *= 1.0 - closing(state.recovery_time, tick.dt);
        if state.since_shot == Some(0.0) {
            self.recoil = lerp(*gun.hip_recoil, *gun.fine_sight_recoil, state.sight);
        }
        let velocity = body.in_frame(body.own_velocity());
        let (speed, rise) = if body.is_grounded() { (velocity.xz().norm(), 0.0) } else { (0.0, velocity.y) };
        let handling = Handling {
            view: movement.intent().view,
            speed,
            rise,
            sight: state.sight,
            lowered: ease(self.lowered),
            reloaded: state.reload_left.map_or(0.0, |left| 1.0 - left / *gun.reload_time),
            recoil: self.recoil,
        };
        self.first_person.advance(gun, motion, handling, tick.dt);
        self.flash = *gun.muzzle_flash;
        graph.show(self.flash, state.since_shot.is_some_and(|time| time < FLASH_TIME));
        self.hold(graph, tick.node, 1.0);
    }

    /// Only a gun under the camera is posed here; one in a hand is the animator's.
    pub fn hold(&self, graph: &mut Graph, character: Handle<Node>, blend: f32) {
        let camera = graph.script::<CameraRig>(character).map(|rig| *rig.camera);
        if let Some((gun, _)) = self.held.zip(camera).filter(|(gun, camera)| graph.is_within(*gun, *camera)) {
            self.first_person.draw(graph, gun, blend);
        }
    }
}
