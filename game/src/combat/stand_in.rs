//! For show: a first-person weapon hangs under the camera, where others do not see it. They see a copy in the body's hand.

use super::{first_person::FirstPersonMotion, gun::Gun, melee_weapon::HAND};
use crate::{
    character::{CameraRig, CharacterBody},
    prelude::*,
    support::nodes::leave_out_of_saves,
};
use fyrox::scene::{
    base::BaseBuilder,
    mesh::{Mesh, MeshBuilder},
    pivot::PivotBuilder,
};

const NAME: &str = "Weapon stand-in";

#[derive(Default)]
pub(super) struct StandIn {
    weapon: Option<Handle<Node>>,
    /// The muzzle flash, and its copy.
    flash: [Handle<Node>; 2],
}

impl StandIn {
    /// Only meshes are copied, so the copy has no script, light or sound.
    fn copy(
        &mut self,
        graph: &mut Graph,
        part: Handle<Node>,
        parent: Handle<Node>,
        arms: Handle<Node>,
    ) -> Handle<Node> {
        let base = BaseBuilder::new().with_local_transform(graph[part].local_transform().clone());
        let base = base.with_visibility(graph[part].visibility()).with_cast_shadows(part != self.flash[0]);
        let node =
            match graph[part].cast::<Mesh>().filter(|mesh| mesh.surfaces().iter().all(|it| it.bones().is_empty())) {
                Some(mesh) => MeshBuilder::new(base)
                    .with_surfaces(mesh.surfaces().to_vec())
                    .with_render_path(mesh.render_path())
                    .build_node(),
                None => PivotBuilder::new(base).build_node(),
            };
        let copy = graph.add_node(node);
        graph.link_nodes(copy, parent);
        if part == self.flash[0] {
            self.flash[1] = copy;
        }
        for child in graph[part].children().to_vec().into_iter().filter(|child| *child != arms) {
            self.copy(graph, child, copy, arms);
        }
        copy
    }

    /// `held` is the weapon in hand.
    pub fn update(
        &mut self,
        graph: &mut Graph,
        character: Handle<Node>,
        held: Handle<Node>,
        motion: &FirstPersonMotion,
    ) -> Option<()> {
        let (camera, visual) =
            (*graph.script::<CameraRig>(character)?.camera, *graph.script::<CharacterBody>(character)?.visual);
        let is_seen = graph.try_get_node(visual).ok()?.visibility();
        let weapon = Some(held).filter(|held| is_seen && graph.is_within(*held, camera));
        if self.weapon != weapon {
            let (hand, _) = graph.find_by_name(visual, HAND)?;
            if let Some((old, _)) = graph.find_by_name(hand, NAME) {
                graph.remove_node(old);
            }
            self.weapon = weapon;
            self.flash = [graph.script(weapon?).map_or(Handle::NONE, |gun: &Gun| *gun.muzzle_flash), Handle::NONE];
            let copy = self.copy(graph, held, hand, motion.arms_on(graph, held).unwrap_or_default());
            let copy = &mut graph[copy];
            copy.set_name(NAME);
            copy.set_visibility(true);
            copy.local_transform_mut().set_position(Vec3::zeros()).set_rotation(Quat::identity());
            leave_out_of_saves(copy);
        }
        let is_lit = graph.try_get_node(self.flash[0]).ok()?.visibility();
        graph.show(self.flash[1], is_lit);
        Some(())
    }
}
