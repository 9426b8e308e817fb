//! Lag compensation: a server keeps the last places and poses of its characters, for a client's shots and blows.

use crate::{
    animation::{CharacterAnimator, PastPose},
    character::{CharacterBody, Stand},
    collision::Collision,
    combat::{Hindsight, HitBoxes, Swath},
    prelude::*,
};
use std::collections::VecDeque;

/// The most seconds that anyone is put back by.
pub const MAX_REWIND: f32 = 0.3;
/// No part of a character is farther from its origin than this many of its heights.
const SPAN: f32 = 1.5;

struct Past {
    node: Handle<Node>,
    stand: Stand,
    pose: Option<PastPose>,
}

/// How one that has been put back really is. Its pose waits in the history, at `place`.
struct Present {
    node: Handle<Node>,
    stand: Stand,
    feet: Vec3,
    local_position: Vec3,
    place: (usize, usize),
}

#[derive(Default)]
struct Rewinding {
    /// The last ticks, newest first, each in the order of its handles.
    ticks: VecDeque<Vec<Past>>,
    presents: Vec<Present>,
}

impl SceneState for Rewinding {
    const SYSTEMS: &'static [System] = &[(Stage::Rules, Self::record)];
}

/// Says how many ticks behind the coming one a player's client showed the others, as it chose that tick's intent.
pub fn set_lag(tick: &mut Tick, player: Handle<Node>, ticks: f32) {
    tick.store.get_mut::<Rewinding>();
    let hindsight = tick.store.get_mut::<Hindsight>();
    hindsight.lags.insert(player, ticks.max(0.0).min(MAX_REWIND / tick.dt));
    hindsight.rewind = Some(Rewinding::rewind);
    hindsight.restore = Some(Rewinding::restore);
}

fn is_near((from, to, radius): Swath, point: Vec3, span: f32) -> bool {
    let share = (point - from).dot(&(to - from)) / (to - from).norm_squared().max(f32::EPSILON);
    from.lerp(&to, share.clamp(0.0, 1.0)).metric_distance(&point) <= radius + span
}

fn swap_pose(graph: &mut Graph, past: &mut Past) {
    if let Some((animator, pose)) = graph.script_mut::<CharacterAnimator>(past.node).zip(past.pose.as_mut()) {
        animator.swap_pose(pose);
    }
}

impl Rewinding {
    fn record(tick: &mut Tick) {
        let mut characters: Vec<_> = tick.store.get_mut::<Collision>().characters().all().collect();
        characters.sort_unstable_by_key(|node| node.index());
        let graph = &tick.scene.graph;
        tick.store.get_mut::<Hindsight>().lags.retain(|player, _| graph.is_valid_handle(*player));
        let own = tick.store.get_mut::<Self>();
        let past = |node: Handle<Node>| {
            let progress = tick.flow.sleepers.stretch(node, 1.0, tick.dt).0;
            let stand = graph.script::<CharacterBody>(node)?.stand(graph, progress);
            Some(Past { node, stand, pose: graph.script(node).map(CharacterAnimator::keep_pose) })
        };
        own.ticks.truncate((MAX_REWIND / tick.dt) as usize + 1);
        own.ticks.push_front(characters.into_iter().filter_map(past).collect());
    }

    fn rewind(tick: &mut Tick, swath: Swath) -> bool {
        let (graph, lags) = (&mut tick.scene.graph, &tick.store.get_mut::<Hindsight>().lags);
        let shooter = graph.lineage(tick.node).find_map(|(node, _)| Some((node, *lags.get(&node)?)));
        let own = tick.store.get_mut::<Self>();
        let may_rewind = matches!(tick.stage, Stage::Weapon | Stage::Outbox) && own.presents.is_empty();
        let Some(((shooter, lag), oldest)) = shooter.filter(|_| may_rewind).zip(own.ticks.len().checked_sub(1)) else {
            return false;
        };
        // The newest that is kept is one tick behind.
        let back = (lag - 1.0).clamp(0.0, oldest as f32);
        let (earlier, later) = (back.ceil() as usize, back as usize);
        let (mut slack, mut colliders) = (0.0f32, Vec::new());
        for at in 0..own.ticks[earlier].len() {
            let Past { node, stand, .. } = own.ticks[earlier][at];
            let body = graph.script::<CharacterBody>(node).filter(|body| node != shooter && !body.has_left(&stand));
            let Some((now, span, collider)) = body.map(|it| (it.position(), *it.height * SPAN, *it.collider)) else {
                continue;
            };
            let then = stand.position(graph);
            if !is_near(swath, now, span) && !is_near(swath, then, span) {
                continue;
            }
            let next = own.ticks[later].binary_search_by_key(&node.index(), |past| past.node.index()).ok();
            let next = next.map(|next| &own.ticks[later][next]).filter(|next| next.node == node);
            let seen = stand.toward(next.map_or(&stand, |next| &next.stand), earlier as f32 - back, graph);
            let (position, local_position) = (seen.position(graph), **graph[node].local_transform().position());
            let Some(stand) = CharacterBody::swap_stand(graph, node, seen) else { continue };
            let feet = graph.script_mut::<CharacterBody>(node).map_or(position, |body| body.swap_feet(None));
            graph.move_to(node, position);
            swap_pose(graph, &mut own.ticks[earlier][at]);
            own.presents.push(Present { node, stand, feet, local_position, place: (earlier, at) });
            slack = slack.max(position.metric_distance(&now));
            colliders.push(collider);
        }
        let has_rewound = !colliders.is_empty();
        tick.store.get_mut::<HitBoxes>().slack = slack;
        tick.store.get_mut::<Collision>().offer(colliders.into_iter());
        has_rewound
    }

    fn restore(tick: &mut Tick) {
        let (graph, own) = (&mut tick.scene.graph, tick.store.get_mut::<Self>());
        for Present { node, stand, feet, local_position, place } in own.presents.drain(..) {
            if CharacterBody::swap_stand(graph, node, stand).is_some() {
                graph.script_mut::<CharacterBody>(node).map(|body| body.swap_feet(Some(feet)));
                graph[node].local_transform_mut().set_position(local_position);
                swap_pose(graph, &mut own.ticks[place.0][place.1]);
            }
        }
        tick.store.get_mut::<HitBoxes>().slack = 0.0;
        tick.store.get_mut::<Collision>().offer(std::iter::empty());
    }
}
