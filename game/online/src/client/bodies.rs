//! Rigid bodies that move by their velocities, on a client. Its own physics moves them too.

use crate::{NodeHandle, Vec3};
use fyrox::{
    core::algebra::UnitQuaternion,
    scene::{
        graph::Graph,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use std::collections::VecDeque;
use surefoot::replica::Place;

/// A dynamic body within this many metres of the client's character is played in step with that, so that it gives
/// way at once. It is so for a second more once it is not.
const NEAR: f32 = 3.5;
/// Smaller errors are left alone: in metres, and in radians or metres a second.
const SLIGHT: f32 = 0.002;
const SLIGHT_RATE: f32 = 0.02;
/// The share of an error that each piece of news makes good, and each tick for one that has just come to be far.
const MENDING: f32 = 0.4;
/// In metres. A larger error is made good at once.
const CUT: f32 = 2.0;

#[derive(Default)]
pub struct Body {
    /// Where it was in the last ticks.
    history: VecDeque<(u64, Place)>,
    near_until: u64,
    /// The tick of the last news that it has taken up.
    heard: u64,
}

fn speed(place: &Place) -> f32 {
    place.velocity.map_or(0.0, |[linear, angular]| linear.norm() + angular.norm())
}

fn is_alike(a: &Place, b: &Place) -> bool {
    let rates = a.velocity.zip(b.velocity).map_or(0.0, |(a, b)| (a[0] - b[0]).norm() + (a[1] - b[1]).norm());
    let turn = (a.rotation.inverse() * b.rotation).imag().norm() * 2.0;
    a.position.metric_distance(&b.position).max(turn) < SLIGHT && rates < SLIGHT_RATE
}

/// Step by step, so that it is rounded as physics rounds it.
fn carried_on(mut place: Place, ticks: u64, dt: f32) -> Place {
    let [linear, angular] = place.velocity.unwrap_or_default();
    for _ in 0..ticks.min(1000) {
        place.position += linear * dt;
    }
    place.rotation = UnitQuaternion::from_scaled_axis(angular * ticks as f32 * dt) * place.rotation;
    place
}

/// A place, with a share of what takes one other to another.
fn mended(mut place: Place, (wrong, right): (&Place, &Place), share: f32) -> Place {
    place.position += (right.position - wrong.position) * share;
    place.rotation =
        UnitQuaternion::from_scaled_axis((right.rotation * wrong.rotation.inverse()).scaled_axis() * share)
            * place.rotation;
    place.rotation.renormalize();
    if let Some(((own, wrong), right)) = place.velocity.as_mut().zip(wrong.velocity).zip(right.velocity) {
        *own = [0, 1].map(|at| own[at] + (right[at] - wrong[at]) * share);
    }
    place
}

pub struct News {
    /// The newest place that the server has sent, and its tick.
    pub place: Place,
    pub tick: u64,
    /// The tick of the newest snapshot.
    pub newest: u64,
    /// Its place at the time that others are shown at.
    pub shown: Place,
}

impl Body {
    /// Call it once physics has stepped for `tick`. `player` is where the client's character is.
    pub fn steer(&mut self, graph: &mut Graph, node: NodeHandle, news: News, player: Vec3, (tick, dt): (u64, f32)) {
        let now = Place::of(&graph[node]);
        // One that is at rest is not sent.
        let known_at = if speed(&news.place) < SLIGHT_RATE { news.newest } else { news.tick };
        let is_news = std::mem::replace(&mut self.heard, known_at) != known_at;
        if graph[node].cast::<RigidBody>().is_some_and(|body| body.body_type() != RigidBodyType::Dynamic) {
            let target = is_news.then(|| carried_on(news.place, tick.saturating_sub(known_at), dt));
            if let Some(target) = target.filter(|target| !is_alike(target, &now)) {
                target.apply(graph, node);
            }
            return;
        }
        let second = (1.0 / dt) as u64;
        if graph[node].global_position().metric_distance(&player) < NEAR {
            self.near_until = tick + second;
        }
        self.history.retain(|(then, _)| *then < tick && then + second > tick);
        let mut place = now;
        if !(tick..=tick + second).contains(&self.near_until) {
            let is_leaving = (self.near_until..self.near_until + second / 4).contains(&tick);
            place = now.toward(news.shown, if is_leaving { MENDING } else { 1.0 });
        } else if is_news {
            let then = self.history.iter().find(|(then, _)| *then == known_at).map_or(now, |(_, then)| *then);
            if !is_alike(&then, &news.place) {
                let share = if then.position.metric_distance(&news.place.position) > CUT { 1.0 } else { MENDING };
                place = mended(now, (&then, &news.place), share);
                self.history.iter_mut().for_each(|(_, past)| *past = mended(*past, (&then, &news.place), share));
            }
        }
        if !is_alike(&place, &now) {
            place.apply(graph, node);
        }
        self.history.push_back((tick, place));
    }
}
