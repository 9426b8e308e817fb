//! What there is to stand on in a scene that is not playing, and where there is room.

use crate::{
    collision::{convert, sources, Placement},
    prelude::*,
    registry::Reading,
    support::nodes::yaw_rotation,
    tick::Faults,
};
use fyrox::{
    asset::manager::ResourceManager,
    core::math::aabb::AxisAlignedBoundingBox,
    fxhash::FxHashSet,
    scene::{collider::Collider, terrain::Terrain},
};
use parry3d::{
    bounding_volume::{Aabb, BoundingVolume},
    math::{Pose, Vector},
    query::{self, Ray},
    shape::{Cuboid, SharedShape},
};

/// A floor is looked for from this many metres above a place, to this many below.
const HEADROOM: f32 = 1.0;
const DEPTH: f32 = 1000.0;
/// A model that is this many metres long and wide is a level, unless it has this tag.
const LEVEL_SIZE: f32 = 10.0;
const DECORATION: &str = "decoration";
/// Things may touch by this many metres. A sensor that is wider than `SMALL` is a region, which holds others.
const TOUCH: f32 = 0.03;
const SMALL: f32 = 2.5;
/// Room is looked for in so many rings round a place, with this many metres between two things.
const RINGS: usize = 24;
const GAP: f32 = 0.5;

struct Obstacle {
    shape: SharedShape,
    pose: Pose,
    /// Whether it can be stood on.
    is_floor: bool,
}

fn is_in_character(graph: &Graph, node: Handle<Node>) -> bool {
    graph.lineage(node).any(|(node, _)| Reading::find(graph, node, "CharacterBody").is_some())
}

fn is_enabled(graph: &Graph, node: Handle<Node>) -> bool {
    graph.lineage(node).all(|(_, node)| node.is_enabled())
}

/// The colliders under `root`, but for those under `but`.
fn obstacles(graph: &Graph, root: Handle<Node>, but: Handle<Node>) -> Vec<Obstacle> {
    let obstacle = |(handle, node): (_, &Node)| {
        let collider =
            node.cast::<Collider>().filter(|_| !graph.is_within(handle, but) && is_enabled(graph, handle))?;
        let placement = Placement::of(graph, collider);
        let shape = convert(graph, collider, &placement).filter(|_| graph[collider.parent()].is_rigid_body())?;
        let is_region = collider.is_sensor() && shape.compute_local_aabb().extents().max_element() > SMALL;
        let is_floor = !collider.is_sensor() && !is_in_character(graph, handle);
        (!is_region).then(|| Obstacle { shape, pose: placement.pose.into(), is_floor })
    };
    graph.traverse_iter(root).filter_map(obstacle).collect()
}

/// How far along a ray the first floor is.
fn distance_to_floor(obstacles: &[Obstacle], from: Vec3, way: Vec3) -> Option<f32> {
    let (ray, floors) = (Ray::new(from.into(), way.into()), obstacles.iter().filter(|it| it.is_floor));
    floors.filter_map(|it| it.shape.cast_ray(&it.pose, &ray, DEPTH, true)).reduce(f32::min)
}

/// Of the meshes at and under a node. None if it has none.
fn drawn_bounds(graph: &Graph, top: Handle<Node>) -> Option<Aabb> {
    let of = |(handle, node): (_, &Node)| {
        let bounds: AxisAlignedBoundingBox = node.local_bounding_box().transform(&graph.world_matrix(handle));
        (node.is_mesh() && bounds.is_valid()).then(|| Aabb::new(bounds.min.into(), bounds.max.into()))
    };
    graph.traverse_iter(top).filter_map(of).reduce(|a, b| a.merged(&b))
}

/// The models as large as a level that nothing makes solid.
fn hollow_levels(graph: &Graph, root: Handle<Node>, resources: &ResourceManager) -> Vec<Handle<Node>> {
    let colliders = graph.traverse_iter(root).filter_map(|(_, node)| node.cast::<Collider>());
    let solid: FxHashSet<_> = colliders.flat_map(|it| sources(it.shape())).map(|source| source.0).collect();
    let is_hollow = |&(handle, node): &(_, &Node)| {
        let file = node
            .resource()
            .filter(|_| node.is_resource_instance_root())
            .and_then(|it| resources.resource_path(it.as_ref()));
        file.is_some_and(|file| file.extension().is_some_and(|it| it != "rgs"))
            && !graph.lineage(handle).any(|(_, it)| it.is_rigid_body() || it.tag().eq_ignore_ascii_case(DECORATION))
            && !graph.traverse_iter(handle).any(|(part, it)| it.is_collider() || solid.contains(&part))
    };
    graph.traverse_iter(root).filter(is_hollow).map(|(handle, _)| handle).collect()
}

/// A player with no floor, and a level that is only drawn. A rig's own prefab needs neither.
pub(super) fn check(graph: &Graph, root: Handle<Node>, resources: &ResourceManager) -> Vec<String> {
    let with = |kind| graph.traverse_handle_iter(root).filter(move |node| Reading::find(graph, *node, kind).is_some());
    let players: Vec<_> = with("PlayerController").filter(|it| *it != root && is_enabled(graph, *it)).collect();
    if players.is_empty() {
        return Vec::new();
    }
    let (obstacles, mut findings) = (obstacles(graph, root, Handle::NONE), Vec::new());
    let is_round_player = |model: &Handle<Node>| {
        drawn_bounds(graph, *model).filter(|it| it.extents().x.min(it.extents().z) >= LEVEL_SIZE).is_some_and(|it| {
            players.iter().any(|player| it.loosened(2.0).contains_local_point(graph.world_position(*player).into()))
        })
    };
    let mut hollow: Vec<_> = hollow_levels(graph, root, resources).into_iter().filter(is_round_player).collect();
    if hollow.is_empty() && obstacles.iter().all(|it| !it.is_floor) {
        let is_drawn = |node: &Node| node.is_mesh() || node.cast::<Terrain>().is_some();
        let drawn = graph.traverse_iter(root).find(|(it, node)| is_drawn(node) && !is_in_character(graph, *it));
        hollow.extend(drawn.map(|(node, _)| node));
    }
    for node in hollow {
        let cure = format!(
            "it is drawn, but nothing makes it solid; bring its file in with `editor level`, or give it a static rigid \
             body with a collider. If it is only for show, set its Tag to {DECORATION}"
        );
        findings.push(Faults::describe(graph, node, "collider", cure));
    }
    let has_other_ups = with("GravityVolume").next().is_some() && obstacles.iter().any(|it| it.is_floor);
    for &player in players.iter().filter(|_| !has_other_ups) {
        let body = Reading::find(graph, player, "CharacterBody");
        let up = body.and_then(|it| it.get::<Vec3>("default_up").try_normalize(0.0)).unwrap_or(Vec3::y());
        let (feet, reach) = (graph.world_position(player), body.map_or(0.0, |it| it.get::<f32>("radius")));
        let [across, along] = [up.cross(&Vec3::ith(up.iamin(), 1.0)), up.cross(&up.cross(&Vec3::ith(up.iamin(), 1.0)))];
        let mut spots = [Vec3::zeros(), across, -across, along, -along].map(|it| feet + it * reach / 2.0).into_iter();
        if spots.all(|spot| distance_to_floor(&obstacles, spot + up * HEADROOM, -up).is_none()) {
            let cure =
                "there is no floor under this player; move it over something solid, or use Surefoot ▸ Add ground";
            findings.push(Faults::describe(graph, player, "position", cure));
        }
    }
    findings
}

impl Obstacle {
    /// A mesh is only a skin, so what is wholly inside it sees the back of a face above.
    fn meets(&self, space: &Aabb) -> bool {
        let (centre, block) = (Pose::from_translation(space.center()), Cuboid::new(space.half_extents()));
        let is_inside = || {
            let above =
                self.shape.cast_ray_and_get_normal(&self.pose, &Ray::new(space.center(), Vector::Y), DEPTH, false);
            self.shape.as_trimesh().zip(above).is_some_and(|(mesh, hit)| mesh.is_backface(hit.feature))
        };
        self.shape.compute_aabb(&self.pose).intersects(space)
            && (query::intersection_test(&self.pose, &*self.shape, &centre, &block) == Ok(true) || is_inside())
    }
}

/// How far to move a node that has just been added, so that it is inside nothing else under `root`. It has been put where
/// `neighbour` is, and goes in front of that if it is a character, and otherwise beside it.
pub fn way_to_room(graph: &Graph, root: Handle<Node>, node: Handle<Node>, neighbour: Handle<Node>) -> Vec3 {
    let own = obstacles(graph, node, Handle::NONE).into_iter().map(|it| it.shape.compute_aabb(&it.pose));
    let Some(bounds) = own.reduce(|a, b| a.merged(&b)).or_else(|| drawn_bounds(graph, node)) else {
        return Vec3::zeros();
    };
    let (others, size) = (obstacles(graph, root, node), Vec3::from(bounds.extents()));
    let is_free = |shift: &Vec3| {
        let space = bounds.translated((*shift).into());
        size.min() <= 2.0 * TOUCH || !others.iter().any(|it| it.meets(&space.tightened(TOUCH)))
    };
    let foot = Vec3::new(bounds.center().x, bounds.mins.y, bounds.center().z);
    // What reaches deep below its origin, as ground does, stands on nothing.
    let stands = graph.world_position(node).y - foot.y < HEADROOM / 2.0;
    let on_floor = |shift: Vec3| {
        let drop = distance_to_floor(&others, foot + shift + Vec3::y() * HEADROOM, -Vec3::y());
        Some(shift + Vec3::y() * (HEADROOM - drop.filter(|drop| stands && *drop > 0.0 && *drop < 3.0 * HEADROOM)?))
    };
    let step = size.x.max(size.z) + GAP;
    let ring = |ring: usize| {
        (0..8 * ring).map(move |at| yaw_rotation(45.0 * at as f32 / ring as f32) * Vec3::z() * step * ring as f32)
    };
    let is_thing = graph.is_valid_handle(neighbour) && Reading::find(graph, neighbour, "CharacterBody").is_none();
    let beside = [1.0, -1.0, 2.0, -2.0].into_iter().filter(|_| is_thing).map(|steps| Vec3::x() * step * steps);
    let around = || [Vec3::zeros()].into_iter().chain(beside.clone()).chain((1..=RINGS).flat_map(ring));
    let upward = (1..=1000).map(|floor| Vec3::y() * (size.y + GAP) * floor as f32);
    let places = [Vec3::zeros()].into_iter().chain(around().filter_map(on_floor)).chain(around()).chain(upward);
    places.into_iter().find(is_free).unwrap_or_default()
}
