//! Where a soldier goes to reload, and whether it may fire.

use crate::{
    character::CharacterBody,
    prelude::*,
    support::nodes::{across, yaw_rotation},
};

/// Places are tried on this many rings, each with this many spokes.
const RINGS: u32 = 5;
const SPOKES: u32 = 12;
/// A friend counts as this many metres wider than it is, as both move before the shot.
const MARGIN: f32 = 0.3;

/// The nearest place within `reach` where a crouched body cannot be seen from `threat`.
pub(super) fn find_cover(tick: &mut Tick, threat: Vec3, reach: f32) -> Option<Vec3> {
    let body = tick.sibling::<CharacterBody>()?;
    let (feet, head, radius) = (body.position() + body.carried(), body.up() * *body.crouch_height * 0.9, *body.radius);
    let (spacing, frame) = (reach / RINGS as f32, body.frame());
    let places = (1..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke)));
    places
        .map(|(ring, spoke)| {
            feet + frame * yaw_rotation(360.0 * spoke as f32 / SPOKES as f32) * Vec3::z() * spacing * ring as f32
        })
        .find_map(|place| {
            let place = tick.nearest_walkable(place, spacing / 2.0)?;
            let side = (place - threat).cross(&head).try_normalize(1e-3)? * radius;
            [side, -side]
                .into_iter()
                .all(|side| !tick.has_line_of_sight(threat, place + head + side, Handle::NONE))
                .then_some(place)
        })
}

/// Whether a shot from `eyes` along `direction`, which strays by up to `scatter` a metre, might strike a friend.
pub(super) fn endangers_friend(tick: &mut Tick, eyes: Vec3, direction: Vec3, scatter: f32) -> bool {
    let is_in_cone = |body: &CharacterBody| {
        let (way, half) = (body.middle() + body.carried() - eyes, body.up() * body.current_height() / 2.0);
        let room = *body.radius + MARGIN + way.norm() * scatter;
        way.dot(&direction) > 0.0
            && [-0.7, 0.0, 0.7].into_iter().any(|share| across(way + half * share, direction).norm() < room)
    };
    let friends = tick.friends().filter_map(|friend| Some((friend, tick.scene.graph.script::<CharacterBody>(friend)?)));
    let exposed: Vec<_> = friends
        .filter(|(_, body)| is_in_cone(body))
        .map(|(friend, body)| (friend, body.middle() + body.carried(), body.middle() - body.feet()))
        .collect();
    exposed.into_iter().any(|(friend, middle, half)| {
        [middle, middle + half * 0.9].into_iter().any(|at| tick.has_line_of_sight(eyes, at, friend))
    })
}
