//! The navmesh as lines, for the editor to show.

use crate::{
    character::{CharacterBody, PlayerMovement},
    enemy::{bake_around, Navigator, Walker},
    prelude::*,
    registry::Reading,
    volumes::registration::region_of,
};
use fyrox::{core::color::Color, scene::debug::Line};
use surefoot_navigation::{Agent, LinkKind};

/// It is shown this many metres each way, and this far above the ground.
const REACH: f32 = 40.0;
const LIFT: Vec3 = Vec3::new(0.0, 0.05, 0.0);

/// A script that the character lacks counts with its usual settings.
fn walker_of(graph: &Graph, character: Handle<Node>) -> Walker {
    fn read<T: Reflect + Clone>(graph: &Graph, node: Handle<Node>, script: &str, field: &str, usual: T) -> T {
        Reading::find(graph, node, script).and_then(|script| script.try_get(field)).unwrap_or(usual)
    }
    let (body, movement, navigator) = (CharacterBody::default(), PlayerMovement::default(), Navigator::default());
    let size = |field, usual: &f32| read(graph, character, "CharacterBody", field, *usual);
    let speed = |field, usual: &f32| read(graph, character, "PlayerMovement", field, *usual);
    let agent = Agent {
        radius: size("radius", &body.radius),
        height: size("height", &body.height),
        step_offset: size("step_offset", &body.step_offset),
        slope_limit: size("slope_limit", &body.slope_limit),
    };
    let jump = if read(graph, character, "Navigator", "jumps", true) {
        speed("jump_speed", &movement.jump_speed)
    } else {
        0.0
    };
    let speeds = [jump, speed("run_speed", &movement.run_speed), speed("gravity", &movement.gravity)];
    let drop_height = read(graph, character, "Navigator", "drop_height", *navigator.drop_height);
    let climbs = read(graph, character, "PlayerMovement", "ladder.enabled", true);
    Walker {
        agent,
        abilities: Walker::abilities(agent.radius, speeds, drop_height, climbs),
        groups: Default::default(),
    }
}

/// The navmesh round a node, with its drops, jumps and ladders. It is that of the node's own body if it has one,
/// and otherwise of the scene's first enemy. Baking it takes a moment, so keep the lines.
pub fn navmesh_lines(graph: &Graph, node: Handle<Node>) -> Vec<Line> {
    let all = |kind: &'static str| graph.pair_iter().filter_map(move |(node, _)| Reading::find(graph, node, kind));
    let is_character = |node| Reading::find(graph, node, "CharacterBody").is_some();
    let enemy = all("Navigator").chain(all("Zombie")).map(|script| script.node).next();
    let walker = walker_of(graph, Some(node).filter(|node| is_character(*node)).or(enemy).unwrap_or_default());
    let ladders: Vec<_> = all("Ladder").map(region_of).collect();
    let mesh = bake_around(graph, walker, &is_character, &ladders, graph.world_position(node), REACH);

    let line = |from: Vec3, to: Vec3, color| Line { begin: from + LIFT, end: to + LIFT, color };
    let edges = mesh.triangles().flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]);
    let links = mesh.links().map(|link| {
        let color = match link.kind {
            LinkKind::Drop => Color::opaque(255, 140, 40),
            LinkKind::Jump => Color::opaque(255, 230, 0),
            LinkKind::Ladder => Color::opaque(255, 90, 255),
        };
        line(link.from.into(), link.to.into(), color)
    });
    edges.map(|(from, to)| line(from.into(), to.into(), Color::opaque(0, 200, 255))).chain(links).collect()
}
