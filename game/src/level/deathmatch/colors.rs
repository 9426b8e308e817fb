//! For show: the teams' names, and their colours on the characters.

use super::round::Round;
use crate::prelude::*;
use fyrox::{
    core::color::Color,
    material::{MaterialResource, MaterialResourceExtension},
    scene::mesh::Mesh,
};

/// From team 1 on.
const TEAMS: [(&str, Color); 6] = [
    ("team-blue", Color::opaque(40, 120, 255)),
    ("team-red", Color::opaque(235, 45, 40)),
    ("team-yellow", Color::opaque(255, 215, 30)),
    ("team-green", Color::opaque(50, 205, 80)),
    ("team-purple", Color::opaque(170, 70, 240)),
    ("team-white", Color::opaque(240, 240, 240)),
];
/// A material takes the team's colour if a channel of its own is above this. So a dark suit stays dark under the armour.
const BRIGHT: u8 = 128;

fn look_of(team: u32) -> Option<(&'static str, Color)> {
    TEAMS.get((team as usize).checked_sub(1)?).copied()
}

pub(super) fn team_name(team: u32) -> &'static str {
    look_of(team).map_or("", |(name, _)| name)
}

/// One that names no colour is white under its texture.
fn is_bright(material: &MaterialResource) -> bool {
    material.state().data_ref().is_some_and(|material| {
        let color =
            material.property_group_ref("properties").and_then(|it| it.property_ref("diffuseColor")?.as_color());
        color.is_none_or(|color| color.r.max(color.g).max(color.b) > BRIGHT)
    })
}

/// Its body is what follows bones, which leaves out its weapons.
fn paint(graph: &mut Graph, character: Handle<Node>, color: Color) {
    for node in graph.in_order(character) {
        let surfaces = graph[node].cast_mut::<Mesh>().into_iter().flat_map(Mesh::surfaces_mut);
        for surface in surfaces.filter(|it| !it.bones().is_empty() && is_bright(it.material())) {
            let material = surface.material().deep_copy_as_embedded();
            material.data_ref().set_property("diffuseColor", color);
            surface.set_material(material);
        }
    }
}

/// The characters that have been painted, and for which team.
#[derive(Default)]
pub(super) struct TeamColors(Vec<(Handle<Node>, u32)>);

impl TeamColors {
    pub fn update(&mut self, graph: &mut Graph, round: &Round) {
        let present = round.fighters.iter().filter(|it| graph.is_valid_handle(it.character));
        let now: Vec<_> = present.map(|it| (it.character, it.team)).collect();
        for &(character, team) in now.iter().filter(|it| !self.0.contains(it)) {
            if let Some((_, color)) = look_of(team) {
                paint(graph, character, color);
            }
        }
        self.0 = now;
    }
}
