//! This folder's scripts, with their states, check rules and gizmos.

use super::*;
use crate::{
    character::registration::MOVER,
    prelude::*,
    registry::{Pen, Registry},
};

pub(crate) fn register(kit: &Registry) {
    kit.add::<Senses>("Senses").state().private().no_plain_fields().gizmo(|pen| pen.range("sight_range", Pen::DANGER));
    kit.add::<Navigator>("Navigator").state().private().no_plain_fields().needs(MOVER);
    kit.add::<Zombie>("Zombie").state().private().no_plain_fields().needs(MOVER).upgrade(Zombie::equip);
    kit.add::<Soldier>("Soldier")
        .state()
        .private()
        .no_plain_fields()
        .needs(&["CharacterBody", "PlayerMovement", "Senses", "Navigator", "GunController"])
        .gizmo(draw_patrol);
    kit.add::<Swordsman>("Swordsman")
        .state()
        .private()
        .no_plain_fields()
        .needs(&["CharacterBody", "PlayerMovement", "Senses", "Navigator", "MeleeController"])
        .gizmo(|pen| pen.range("circle_distance", Pen::PATH));
}

fn draw_patrol(pen: &mut Pen) {
    let posts = pen.script.get::<Vec<Handle<Node>>>("patrol");
    let posts: Vec<_> = posts.into_iter().map(|post| pen.spot(post, Pen::PATH)).collect();
    pen.path(posts.iter().chain(posts.first()).copied(), Pen::PATH);
}
