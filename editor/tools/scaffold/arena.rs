//! A walled court for a deathmatch. Two terraces are bridged to a shrine in the middle, between two gardens.
//!
//! It is one prefab, so that an edit counts for both of its scenes: the free for all, and the one with teams.

use crate::{
    blockout::extrude,
    rigs::surface,
    site::{gridded_box, yawed, Site, LOOSE},
    workshop::{find, with, Workshop},
    Result,
};
use fyrox::{
    core::{algebra::Vector3, color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{ColliderShape, GeometrySource},
        rigidbody::RigidBody,
    },
};
use surefoot::{
    level::Deathmatch,
    world::{MovingPlatform, OnPin, Spawner},
};

/// From the middle to the walls, and their height.
const REACH: f32 = 24.0;
const WALL_TOP: f32 = 6.0;
/// The height of the upper floor, the thickness of a floor or a coping, and the height of cover.
const UPPER: f32 = 3.2;
const COURSE: f32 = 0.3;
const COVER: f32 = 1.1;
const STEPS: u8 = 16;
const TREAD: f32 = 0.35;
const PALE: Color = Color::opaque(250, 246, 240);
const WORN: Color = Color::opaque(222, 196, 170);
const PAVING: Color = Color::opaque(190, 202, 228);
/// Marks cover.
const SLATE: Color = Color::opaque(125, 165, 205);
/// Marks the ways up.
const ACCENT: Color = Color::opaque(255, 165, 95);
/// In one half, with the way that each faces.
const SPAWN_POINTS: [([f32; 3], f32); 8] = [
    ([-7.0, UPPER, 20.5], 160.0),
    ([7.0, UPPER, 20.5], -160.0),
    ([20.5, 0.0, 16.5], -110.0),
    ([-20.5, 0.0, 16.5], 110.0),
    ([20.5, 0.0, 6.5], -150.0),
    ([20.5, 0.0, -6.5], -30.0),
    ([9.5, 0.0, 15.0], -130.0),
    ([-5.5, 0.0, 15.5], -140.0),
];

type Span = [f32; 2];
type Part = fn(&mut Half) -> Result;

/// Builds the north and the east as they are given, or turned half round as the south and the west.
struct Half<'s, 'a> {
    site: &'s mut Site<'a>,
    is_turned: bool,
}

impl Half<'_, '_> {
    fn at(&self, [x, y, z]: [f32; 3], yaw: f32) -> ([f32; 3], f32) {
        if self.is_turned {
            ([-x, y, -z], yaw + 180.0)
        } else {
            ([x, y, z], yaw)
        }
    }

    fn put(&mut self, prefab: &str, place: [f32; 3], yaw: f32) -> Result {
        let (place, yaw) = self.at(place, yaw);
        self.site.put(prefab, place, yaw).map(drop)
    }

    fn decorate(&mut self, model: &str, place: [f32; 3], yaw: f32, scale: f32) -> Result {
        let (place, yaw) = self.at(place, yaw);
        self.site.decorate(model, place, yaw, scale).map(drop)
    }

    fn slab(&mut self, name: &str, spans: [Span; 3], texture: &'static str, color: Color) -> Result<Handle<RigidBody>> {
        let [x, _, z] = spans.map(|[from, to]| (from + to) / 2.0);
        let (foot, _) = self.at([x, spans[1][0], z], 0.0);
        self.site.slab(name, foot, spans.map(|[from, to]| to - from), texture, color)
    }

    fn masonry(&mut self, name: &str, spans: [Span; 3], color: Color) -> Result {
        self.slab(name, spans, "masonry", color).map(drop)
    }

    /// It has a course of another colour on top.
    fn wall(&mut self, name: &str, x: Span, z: Span, top: f32, [face, coping]: [Color; 2]) -> Result {
        self.masonry(name, [x, [0.0, top - COURSE], z], face)?;
        self.masonry("Coping", [x, [top - COURSE, top], z], coping)
    }

    /// They rise along their yaw, and `top` is the middle of their upper end on the ground.
    fn stairs(&mut self, top: [f32; 3], yaw: f32, width: f32) -> Result {
        let rise = UPPER / f32::from(STEPS);
        let step = |index: u8| [0, 1].map(|up| [-TREAD * f32::from(STEPS - index), rise * f32::from(index + up)]);
        let outline: Vec<_> = [[0.0, 0.0]].into_iter().chain((0..STEPS).flat_map(step)).chain([[0.0, UPPER]]).collect();
        let (mesh, (top, yaw)) =
            (self.site.mesh(extrude(&outline, width, 0.25)?, "masonry", ACCENT)?, self.at(top, yaw));
        let stairs = self.site.solid("Stairs", top, mesh, ColliderShape::trimesh(vec![GeometrySource(mesh)]));
        self.site.scene.graph[stairs].local_transform_mut().set_rotation(yawed(yaw));
        Ok(())
    }
}

/// A prefab that is there from the start, and comes back some seconds after it is taken or destroyed.
fn supply(site: &mut Site, prefab: &str, place: [f32; 3], seconds: f32) -> Result {
    let mut spawner = Spawner::default();
    *spawner.prefab = Some(site.shop.load(&format!("prefabs/{prefab}.rgs"))?);
    (*spawner.waves, *spawner.count, *spawner.growth) = (0, 1, 0);
    (*spawner.rest_time, *spawner.starts_at_once) = (seconds, true);
    site.marker(&format!("Supply of {}", prefab.replace('_', " ")), place, 0.0).add_script(spawner);
    Ok(())
}

fn walls(half: &mut Half) -> Result {
    let (along, beyond) = ([-REACH, REACH], [REACH, REACH + 1.0]);
    half.wall("Wall", [-REACH - 1.0, REACH + 1.0], beyond, WALL_TOP, [WORN, ACCENT])?;
    half.wall("Wall", beyond, along, WALL_TOP - 1.5, [WORN, ACCENT])?;
    for (place, yaw) in [
        ([-15.0, WALL_TOP, REACH], 0.0),
        ([20.0, WALL_TOP, REACH], 0.0),
        ([REACH, 4.5, 11.0], 90.0),
        ([REACH, 4.5, -16.0], 90.0),
    ] {
        half.decorate("ivy", place, yaw, 1.3)?;
    }
    Ok(())
}

/// Stairs lead up to each of its ends, and a bridge from it to the shrine.
fn terrace(half: &mut Half) -> Result {
    half.wall("Terrace", [-12.0, 12.0], [18.0, REACH], UPPER, [PALE, PAVING])?;
    half.masonry("Bridge", [[-2.0, 2.0], [UPPER - COURSE, UPPER], [6.0, 18.0]], PAVING)?;
    half.masonry("Pier", [[-1.5, 1.5], [0.0, UPPER - COURSE], [11.4, 12.6]], PALE)?;
    for side in [-1.0, 1.0] {
        half.stairs([12.0 * side, 0.0, 22.0], -90.0 * side, 4.0)?;
        half.masonry("Parapet", [[6.0 * side - 2.0, 6.0 * side + 2.0], [UPPER, UPPER + COVER], [18.0, 18.5]], SLATE)?;
        half.decorate("ivy", [9.5 * side, UPPER, 18.0], 0.0, 1.0)?;
    }
    // The ends differ, so that one knows which way one faces.
    if half.is_turned {
        [-2.5, 2.5].into_iter().try_for_each(|x| half.put("scenery/column", [x, UPPER, 23.3], 0.0))?;
    } else {
        half.put("scenery/statue", [0.0, UPPER, 23.0], 0.0)?;
    }
    half.put("ammunition", [10.5, UPPER, 19.5], 0.0)?;
    half.put("health", [-10.5, UPPER, 19.5], 0.0)
}

/// Four ways lead under it, and a lift and a flight of stairs up each side.
fn shrine(half: &mut Half) -> Result {
    for x in [[-6.0, -3.0], [3.0, 6.0]] {
        half.masonry("Pier", [x, [0.0, UPPER - COURSE], [3.0, 6.0]], PALE)?;
    }
    half.masonry("Floor", [[-6.0, 6.0], [UPPER - COURSE, UPPER], [0.0, 6.0]], PAVING)?;
    half.masonry("Parapet", [[-6.0, -3.0], [UPPER, UPPER + COVER], [5.5, 6.0]], SLATE)?;
    half.masonry("Parapet", [[3.0, 6.0], [UPPER, UPPER + COVER], [5.5, 6.0]], SLATE)?;
    half.put("scenery/column", [3.0, UPPER, 3.0], 0.0)?;
    half.put("scenery/broken_column", [-3.0, UPPER, 3.0], 40.0)?;
    half.stairs([6.0, 0.0, -4.5], -90.0, 3.0)?;
    let lift = half.slab("Lift", [[6.05, 9.05], [-0.2, 0.1], [3.0, 6.0]], "grid", LOOSE)?;
    let platform = with(|it: &mut MovingPlatform| {
        (*it.speed, *it.wait_time, *it.on_pin) = (2.5, 1.5, OnPin::TurnBack);
        Ok(())
    })?;
    half.site.set_going(lift, Some([0.0, UPPER - 0.1, 0.0]), platform)
}

/// It lies behind a wall with an arch, and is open at both ends.
fn garden(half: &mut Half) -> Result {
    let lawn = half.site.mesh(gridded_box(Vector3::new(7.5, 0.04, 22.0), 0.25)?, "grass", Color::WHITE)?;
    let (middle, _) = half.at([20.25, 0.0, 0.0], 0.0);
    half.site.scene.graph[lawn].local_transform_mut().set_position(middle.into());
    half.put("scenery/arch", [16.0, 0.0, 0.0], 90.0)?;
    for side in [-1.0, 1.0] {
        half.wall("Garden wall", [15.6, 16.4], [7.0 * side - 4.0, 7.0 * side + 4.0], UPPER, [PALE, SLATE])?;
        half.decorate("ivy", [15.6, UPPER, 6.0 * side], 90.0, 1.0)?;
        half.put("scenery/crates", [20.8, 0.0, 11.8 * side], 8.0 * side)?;
        half.decorate("bush", [23.0, 0.0, 9.5 * side], 70.0 * side, 1.0)?;
        half.decorate("flowers", [17.5, 0.0, 5.0 * side], 30.0 * side, 1.2)?;
    }
    half.put(if half.is_turned { "scenery/pine" } else { "scenery/oak" }, [22.5, 0.0, 0.0], 20.0)?;
    half.decorate("pad", [19.0, 0.0, 0.0], 0.0, 0.8)?;
    let (place, _) = half.at([19.0, 0.8, 0.0], 0.0);
    supply(half.site, "grenade_pickup", place, 20.0)?;
    half.put("health", [18.0, 0.0, -9.5], 0.0)
}

fn court(half: &mut Half) -> Result {
    for (x, z) in [([6.0, 10.0], [10.7, 11.3]), ([-12.3, -11.7], [9.0, 13.0]), ([11.7, 12.3], [-0.5, 2.5])] {
        half.masonry("Low wall", [x, [0.0, COVER], z], SLATE)?;
    }
    half.put("scenery/crates", [13.5, 0.0, 14.0], 20.0)?;
    half.put("scenery/crates", [-7.0, 0.0, 10.5], -15.0)?;
    half.put("scenery/broken_column", [-16.0, 0.0, 15.0], 0.0)?;
    half.decorate("rubble", [-15.0, 0.0, 16.2], 30.0, 1.0)?;
    half.put("ammunition", [0.0, 0.0, 15.0], 0.0)?;
    for place in [[2.6, 0.0, 12.0], [14.6, 0.0, -8.5]] {
        let (place, _) = half.at(place, 0.0);
        supply(half.site, "barrel", place, 30.0)?;
    }
    for foot in [[14.6, 0.0, 7.0], [14.5, 0.0, 7.95]] {
        let (foot, _) = half.at(foot, 0.0);
        half.site.loose_crate(foot)?;
    }
    Ok(())
}

fn middle(site: &mut Site) -> Result {
    site.begin("Middle");
    let ground =
        site.slab("Ground", [0.0, -1.0, 0.0], [2.0 * REACH + 2.0, 1.0, 2.0 * REACH + 2.0], "sand", Color::WHITE)?;
    site.scene.graph[ground].add_script(surface(site.shop, "sand")?);
    site.put("health", [0.0; 3], 0.0)?;
    site.decorate("pad", [0.0, UPPER, 0.0], 0.0, 1.0)?;
    supply(site, "weapon_pickup", [0.0, UPPER + 0.8, 0.0], 30.0)?;
    site.bound(0.0, 2.0 * REACH);
    site.spread_net();
    site.countryside(0.0, 2.0 * REACH)
}

fn rules(site: &mut Site) -> Result {
    site.begin("Rules");
    let mut rules = Deathmatch::default();
    (*rules.layout, rules.end_sound) = (Some(site.shop.load("ui/deathmatch.ui")?), site.shop.sound("goal")?);
    *rules.soldier = Some(site.shop.load("prefabs/soldier.rgs")?);
    let node = site.marker("Deathmatch", [0.0; 3], 0.0);
    node.add_script(rules);
    let node = node.handle();
    for is_turned in [false, true] {
        for (place, yaw) in SPAWN_POINTS {
            let (place, yaw) = Half { site, is_turned }.at(place, yaw);
            let point = site.marker("Spawn point", place, yaw).handle();
            site.scene.graph.link_nodes(point, node);
        }
    }
    Ok(())
}

fn save_scene(shop: &Workshop, name: &str, tune: fn(&mut Deathmatch)) -> Result {
    let mut site = Site::with_player(shop, "shooter", [7.0, UPPER, -20.5])?;
    site.daylight()?;
    let arena = site.put("arena", [0.0; 3], 0.0)?;
    let rules = find(&site.scene, arena, "Deathmatch")?;
    tune(site.scene.graph.try_get_script_of_mut(rules)?);
    shop.save(&format!("scenes/{name}.rgs"), site.scene)
}

pub fn save(shop: &Workshop) -> Result {
    let mut site = Site::prefab(shop, "Arena");
    let parts: [(&str, Part); 5] =
        [("Walls", walls), ("Terraces", terrace), ("Shrine", shrine), ("Gardens", garden), ("Court", court)];
    for (name, part) in parts {
        site.begin(name);
        for is_turned in [false, true] {
            part(&mut Half { site: &mut site, is_turned })?;
        }
    }
    middle(&mut site)?;
    rules(&mut site)?;
    shop.save("prefabs/arena.rgs", site.scene)?;
    save_scene(shop, "arena", |_| {})?;
    save_scene(shop, "arena_teams", |rules| (*rules.teams, *rules.kill_limit) = (2, 30))
}
