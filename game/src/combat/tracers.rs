//! For show: the streak that a bullet draws.

use super::gun::Gun;
use crate::{
    prelude::*,
    support::nodes::{leave_out_of_saves, pointing},
};
use fyrox::resource::model::ModelResourceExtension;

const MAX_TRACERS: usize = 48;
/// In metres, and metres a second. It starts clear of the muzzle, where it would fill a first-person view.
const LENGTH: f32 = 4.0;
const HEAD_START: f32 = 0.8;
const SPEED: f32 = 160.0;

struct Tracer {
    node: Handle<Node>,
    from: Vec3,
    to: Vec3,
    flown: f32,
}

#[derive(Default)]
struct Tracers(Vec<Tracer>);

impl SceneState for Tracers {
    const SYSTEMS: &'static [System] = &[(Stage::Animation, |tick| {
        let (graph, dt) = (&mut tick.scene.graph, tick.dt);
        tick.store.get_mut::<Self>().0.retain_mut(|Tracer { node, from, to, flown }| {
            let (way, Ok(streak)) = (*to - *from, graph.try_get_node_mut(*node)) else { return false };
            let length = LENGTH.min(way.norm() - *flown);
            if length <= 0.0 {
                graph.remove_node(*node);
                return false;
            }
            streak
                .local_transform_mut()
                .set_position(*from + way.normalize() * *flown)
                .set_scale(Vec3::new(1.0, 1.0, length));
            *flown += SPEED * dt;
            true
        });
    })];
}

pub(super) fn send_tracer(tick: &mut Tick, gun: &Gun, to: Vec3) {
    let has_muzzle = tick.has_presentation() && tick.scene.graph.is_valid_handle(*gun.muzzle);
    let Some(prefab) = gun.tracer.as_ref().filter(|prefab| has_muzzle && prefab.is_ok()) else { return };
    let from = tick.scene.graph.world_position(*gun.muzzle);
    if tick.store.get_mut::<Tracers>().0.len() < MAX_TRACERS && from.metric_distance(&to) > HEAD_START {
        let node = prefab.instantiate(tick.scene);
        leave_out_of_saves(&mut tick.scene.graph[node]);
        tick.scene.graph.face(node, pointing(to - from));
        tick.store.get_mut::<Tracers>().0.push(Tracer { node, from, to, flown: HEAD_START });
    }
}
