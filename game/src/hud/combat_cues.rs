//! What the HUD shows of a fight: that a shot hit, that it killed, and where a wound came from.

use super::layouts::Widgets;
use crate::{character::CameraRig, combat::Stats, prelude::*, support::smoothing::fade};
use fyrox::core::algebra::Matrix3;
use fyrox_ui::widget::WidgetMessage;

/// In hit marker times: how long the kill marker shows. In seconds: how long a wound's direction does.
const KILL_TIME: f32 = 2.0;
const WOUND_TIME: f32 = 1.2;

#[derive(Default)]
pub(super) struct CombatCues {
    hit: f32,
    kill: f32,
    wound: f32,
    /// Toward where the last wound came from, in the world; and that on the screen, in radians clockwise from ahead.
    source: Vec3,
    bearing: f32,
}

impl CombatCues {
    /// Returns whether its character has just hit something, and whether it has just killed.
    pub fn update(&mut self, tick: &Tick, marker_time: f32) -> (bool, bool) {
        let is_own_doing = |target: Handle<Node>| {
            target != tick.node && tick.events().iter().any(|it| matches!(*it, Event::Damage { target: hurt, attacker, .. } if hurt == target && attacker == tick.node))
        };
        let (mut has_hit, mut has_killed, mut is_wounded) = (false, false, false);
        for event in tick.events() {
            match *event {
                Event::Damage { target, attacker, .. } => {
                    (has_hit, is_wounded) =
                        (has_hit || attacker == tick.node && target != attacker, is_wounded || target == tick.node)
                }
                Event::Death { target } => has_killed |= is_own_doing(target),
                _ => {}
            }
        }
        let blow =
            tick.sibling().and_then(Stats::last_damage).filter(|blow| is_wounded && blow.direction != Vec3::zeros());
        self.source = blow.map_or(self.source, |blow| -blow.direction);
        let flash = |level: f32, begins: bool, time: f32| if begins { 1.0 } else { fade(level, false, time, tick.dt) };
        (self.hit, self.kill) =
            (flash(self.hit, has_hit, marker_time), flash(self.kill, has_killed, KILL_TIME * marker_time));
        self.wound = flash(self.wound, blow.is_some(), WOUND_TIME);
        if let Some(camera) = tick.sibling::<CameraRig>().filter(|_| self.wound > 0.0) {
            let seen = camera.lens().rotation.inverse() * self.source;
            self.bearing = (-seen.x).atan2(seen.z);
        }
        (has_hit, has_killed)
    }

    pub fn show(&self, widgets: &Widgets) {
        for (name, level) in [("HitMarker", self.hit), ("KillMarker", self.kill), ("DamageDirection", self.wound)] {
            widgets.send(name, WidgetMessage::Opacity(Some(level)));
        }
        if let Some((_, arc)) = widgets.find("DamageDirection").filter(|_| self.wound > 0.0) {
            let middle = Vec2::new(arc.width(), arc.height()) / 2.0;
            let turn = Matrix3::new_translation(&middle)
                * Matrix3::new_rotation(self.bearing)
                * Matrix3::new_translation(&-middle);
            widgets.send("DamageDirection", WidgetMessage::RenderTransform(turn));
        }
    }
}
