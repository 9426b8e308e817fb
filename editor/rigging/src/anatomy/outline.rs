//! Gives a skeleton that came with no mesh, as clip files do, enough of a body to stand on the ground.

use crate::{
    body::{Body, LEFT},
    source::{nearest_axis, position, Bind, Part, Source, Surface, Vertex},
};
use glam::{Mat4, Vec3};

// All in legs' lengths, as people usually have them.
const ANKLE_HEIGHT: f32 = 0.1;
const TOE_HEIGHT: f32 = 0.02;
const FOOT: f32 = 0.16;
const HEAD: f32 = 0.22;
const HALF_DEPTH: f32 = 0.13;

pub fn add(source: &mut Source, body: &Body) {
    let rest = source.rest();
    let place = |node: usize| position(rest[node]);
    let (up, leg) = (nearest_axis(body.upward(&rest)), body.legs[LEFT].length(place));
    let forward = body.leftward(&rest).cross(up).normalize_or_zero();
    let toes = |ankle: usize| {
        let children = (0..rest.len()).filter(|&node| source.nodes[node].parent == Some(ankle));
        let ahead = |node: &usize| forward.dot(place(*node) - place(ankle));
        children.filter(|node| ahead(node) > TOE_HEIGHT * leg).max_by(|a, b| ahead(a).total_cmp(&ahead(b)))
    };
    let ankle = body.legs[LEFT].end;
    let ground = match (up.dot(place(ankle)) / leg, toes(ankle)) {
        // Most skeletons stand on the origin.
        (TOE_HEIGHT..0.25, _) => 0.0,
        (_, Some(toes)) => up.dot(place(toes)) - TOE_HEIGHT * leg,
        (_, None) => up.dot(place(ankle)) - ANKLE_HEIGHT * leg,
    };
    let under = |point: Vec3| point.reject_from(up) + up * ground;

    let top = body.head.or(body.neck).unwrap_or(body.chest);
    let mut points = vec![(top, place(top) + up * HEAD * leg)];
    for node in [body.hips, body.chest] {
        points.extend([-1.0, 1.0].map(|way| (node, place(node) + forward * way * HALF_DEPTH * leg)));
    }
    for ankle in body.legs.map(|leg| leg.end) {
        let ball = toes(ankle).map_or(place(ankle) + forward * FOOT * leg, place);
        points.extend([(ankle, under(place(ankle))), (ankle, under(ball))]);
    }
    let vertex = |(bind, &(node, point)): (usize, &(usize, Vec3))| Vertex {
        joints: [bind; 4],
        ..Vertex::at(rest[node].inverse().transform_point3(point))
    };
    source.parts.push(Part {
        skinned: true,
        binds: points.iter().map(|&(node, _)| Bind { node, inverse: Mat4::IDENTITY }).collect(),
        surfaces: vec![Surface { vertices: points.iter().enumerate().map(vertex).collect(), ..Surface::default() }],
        ..Part::default()
    });
}
