//! For show: what a bullet leaves where it lands.

use super::{gun::Gun, queries::Hit};
use crate::{
    prelude::*,
    support::nodes::{arc, leave_out_of_saves},
};
use fyrox::{resource::model::ModelResourceExtension, scene::decal::Decal};
use std::collections::VecDeque;

const MAX_IMPACTS: usize = 48;
/// How long an impact effect stays, in seconds.
const IMPACT_TIME: f32 = 2.0;

/// The effects in the scene, oldest first.
#[derive(Default)]
struct Impacts(VecDeque<Handle<Node>>);

impl SceneState for Impacts {}

pub(super) fn leave_impact(tick: &mut Tick, gun: &Gun, hit: &Hit) {
    let Some(prefab) = gun.impact.as_ref().filter(|_| tick.has_presentation()) else { return };
    if !prefab.is_ok() {
        return tick.complain("Gun.impact", "its prefab did not load; assign another");
    }
    let Impacts(effects) = tick.store.get_mut();
    effects.retain(|effect| tick.scene.graph.is_valid_handle(*effect));
    if effects.len() >= MAX_IMPACTS {
        if let Some(oldest) = effects.pop_front() {
            tick.scene.graph.remove_node(oldest);
        }
    }
    // Turning from -Y avoids the half turn, which has no shortest arc, on ceilings.
    let flip = Quat::from_axis_angle(&Vec3::x_axis(), std::f32::consts::PI);
    let rotation = if hit.normal.y < 0.0 { arc(-Vec3::y(), hit.normal) * flip } else { arc(Vec3::y(), hit.normal) };
    let effect = prefab.instantiate(tick.scene);
    let graph = &mut tick.scene.graph;
    // The mark goes where the body that was hit goes, but must not take on its scale.
    if graph.lineage(hit.part).all(|(_, node)| (**node.local_transform().scale() - Vec3::repeat(1.0)).amax() < 0.01) {
        graph.link_nodes(effect, hit.part);
    }
    filter_decals_plainly(graph, effect);
    graph.place(effect, hit.point, rotation);
    graph[effect].set_lifetime(Some(IMPACT_TIME));
    leave_out_of_saves(&mut graph[effect]);
    effects.push_back(effect);
}

/// Mesa's software renderer hangs on a decal's anisotropic filter, whose footprint has no bound at an edge.
pub(super) fn filter_decals_plainly(graph: &Graph, effect: Handle<Node>) {
    let decals = graph.traverse_iter(effect).filter_map(|(_, node)| node.cast::<Decal>());
    for texture in decals.flat_map(|decal| [decal.diffuse_texture(), decal.normal_texture()]).flatten() {
        if let Some(texture) = texture.state().data().filter(|texture| texture.anisotropy_level() > 1.0) {
            texture.set_anisotropy_level(1.0);
        }
    }
}
