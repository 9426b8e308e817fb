//! Draws each attack of a weapon in the editor: its travel, and its arc where the strike ends.

use super::{machine::machine_of, melee_weapon::blade_length, reach::Reach, Attack};
use crate::{
    character::{CharacterBody, ClipMotion},
    prelude::*,
    registry::Pen,
    support::nodes::yaw_rotation,
};
use fyrox::{core::color::Color, resource::model::ModelResource, scene::animation::AnimationPlayer};

const SEGMENTS: usize = 24;
/// Each attack is drawn this many metres above the one before, in the next of these colours.
const SPACING: f32 = 0.12;
const COLORS: [Color; 4] = [Pen::DANGER, Pen::LIMIT, Pen::PATH, Pen::LENS];

/// A level slice of a disc, some degrees wide about the way that the pen faces.
pub(super) fn draw_sector(pen: &mut Pen, centre: Vec3, degrees: f32, radius: f32, color: Color) {
    let facing = pen.facing;
    let turn = |step: usize| yaw_rotation(degrees * (step as f32 / SEGMENTS as f32 - 0.5));
    let rim = (0..=SEGMENTS).map(|step| centre + facing * turn(step) * Vec3::z() * radius);
    pen.path([centre].into_iter().chain(rim).chain([centre]), color);
}

fn measure(graph: &Graph, top: Handle<Node>, player: &AnimationPlayer, clip: &str, node: &str) -> Option<ClipMotion> {
    Some(ClipMotion::measure(graph, top, player.animations().find_by_name_ref(clip)?.1, node))
}

/// A clip of the character that holds the weapon, or else of its preview model.
fn motion_of(pen: &Pen, clip: &str) -> Option<ClipMotion> {
    if let Some(animator) = pen.script.above("CharacterAnimator") {
        let node: String = animator.get("bones.root_motion");
        return measure(animator.graph, animator.node, machine_of(animator)?.1, clip, &node);
    }
    let model = pen.script.get::<Option<ModelResource>>("preview")?;
    let state = model.state();
    let graph = &state.data_ref()?.get_scene().graph;
    let player = graph.linear_iter().find_map(|node| node.cast())?;
    measure(graph, graph.get_root(), player, clip, ClipMotion::USUAL_NODE)
}

pub(super) fn draw_attacks(pen: &mut Pen) {
    let (graph, wielder, usual) = (pen.script.graph, pen.script.above("CharacterBody"), CharacterBody::default());
    let (height, radius) = wielder.map_or((*usual.height, *usual.radius), |it| (it.get("height"), it.get("radius")));
    if let Some(wielder) = wielder {
        (pen.origin, pen.facing) = (graph.world_position(wielder.node), yaw_rotation(graph.world_yaw(wielder.node)));
    }
    let tip = Some(pen.script.get("tip")).filter(|tip| graph.is_valid_handle(*tip));
    let reach = Reach::arm(height, radius) + tip.map_or(0.0, |tip| blade_length(graph, pen.script.node, tip));
    for (index, attack) in Attack::read_all(pen.script).iter().enumerate() {
        let (clip, color) = (motion_of(pen, &attack.clip).unwrap_or_default(), COLORS[index % COLORS.len()]);
        let (act, level) =
            (attack.act(Some(&clip), Default::default()), Vec3::y() * (height / 2.0 + SPACING * index as f32));
        let [start, struck, end] = [0.0, attack.strike_end, 1.0].map(|share| {
            pen.place(level + if attack.on_the_move { Vec3::zeros() } else { act.travel_at(&clip, share) })
        });
        pen.arrow(start, end - start, color);
        draw_sector(pen, struck, attack.arc, reach, color);
    }
}
