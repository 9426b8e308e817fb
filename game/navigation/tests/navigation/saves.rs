//! A saved game goes on exactly like an unbroken one.

use crate::{game::*, support::*, tiles::clutter};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::time::Instant;

/// Walkers that each chase the goal by routes of their own, or share them.
struct Hunt {
    mesh: Navmesh,
    routes: Vec<Routes>,
    walkers: Vec<(Vector, Hint)>,
}

impl Hunt {
    fn new(mesh: Navmesh, searches: usize, starts: impl IntoIterator<Item = Vector>) -> Self {
        let routes = (0..searches).map(|_| Routes::default()).collect();
        Self { mesh, routes, walkers: starts.into_iter().map(|feet| (feet, Hint::default())).collect() }
    }

    fn tick(&mut self, scene: &mut Scene, goal: Vector) -> Vec<Step> {
        self.mesh.work(scene, 1).unwrap();
        for routes in &mut self.routes {
            routes.lead_to(&self.mesh, goal);
        }
        let (mut steps, count) = (Vec::new(), self.routes.len());
        for (index, (feet, hint)) in self.walkers.iter_mut().enumerate() {
            let routes = &mut self.routes[index % count];
            let step = routes.next_step(&mut self.mesh, *feet, hint);
            steps.push(step);
            match step {
                Step::Walk(to) => *feet = feet.move_towards(to, 3.0 * SPEED * TICK),
                Step::Cross(link) => *feet = link.to,
                Step::Wait => {}
            }
        }
        steps
    }

    /// The mesh first, and the hints last.
    fn save(&self) -> Vec<Vec<u8>> {
        let routes = self.routes.iter().map(|routes| routes.to_bytes(&self.mesh));
        [self.mesh.to_bytes()].into_iter().chain(routes).chain(self.walkers.iter().map(|it| it.1.to_bytes())).collect()
    }

    fn reloaded(&self) -> Self {
        let mut parts = self.save().into_iter();
        let mut next = || parts.next().unwrap();
        let mesh = Navmesh::from_bytes(&next()).unwrap();
        let routes = self.routes.iter().map(|_| Routes::from_bytes(&next(), &mesh).unwrap()).collect();
        let walkers = self.walkers.iter().map(|it| (it.0, Hint::from_bytes(&next()).unwrap())).collect();
        Self { mesh, routes, walkers }
    }
}

fn able() -> Abilities {
    abilities(3.0, 1.0, 2.0, true)
}

fn around(turn: f32, distance: f32) -> Vector {
    Rotation::from_rotation_y(turn) * Vector::X * distance
}

/// Plays one game unbroken and one that is often saved and loaded. Returns the links that were crossed.
fn assert_goes_on_exactly(seed: u64, make: impl Fn(&[Solid]) -> Navmesh) -> Vec<LinkKind> {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut solids = clutter(random, 12.0, 30);
    solids.retain(|(shape, pose)| shape.compute_aabb(pose).extents().x < 30.0);
    let movable = solids.len();
    solids.extend([block([-24.0, -1.0, -24.0], [24.0, 0.0, 24.0]), block([15.0, 0.0, -2.0], [19.0, 5.0, 2.0])]);
    solids.push(block([-20.0, 0.0, -3.0], [-15.0, 2.0, 3.0]));
    let ladders = vec![Ladder::new(vec3(14.9, 0.0, 0.0), vec3(14.9, 5.0, 0.0), Vector::X)];
    let mut scene = Scene { solids, ladders, ..Scene::default() };
    let starts = (0..8).map(|it| around(it as f32, 22.0)).chain([vec3(17.0, 5.0, 0.0), vec3(-17.0, 2.0, 0.0)]);
    let mut hunts = [(); 2].map(|()| Hunt::new(make(&scene.solids), 2, starts.clone()));
    let mut crossed = Vec::new();
    for tick in 0..500 {
        if tick % 40 == 39 {
            let (shape, pose) = &mut scene.solids[random.gen_range(0..movable)];
            let before = shape.compute_aabb(pose);
            pose.translation = around(random.gen_range(0.0..7.0), random.gen_range(0.0..12.0));
            for hunt in &mut hunts {
                hunt.mesh.invalidate(before);
                hunt.mesh.invalidate(shape.compute_aabb(pose));
                hunt.mesh.want(cube(tick as f32 / 15.0));
            }
        }
        if random.gen_bool(0.2) {
            hunts[1] = hunts[1].reloaded();
        }
        // For a while the goal is in the air, out of reach.
        let goal = around(tick as f32 * 0.01, 10.0).with_y(if (250..330).contains(&tick) { 12.0 } else { 0.0 });
        let probe = around(random.gen_range(0.0..7.0), random.gen_range(0.0..30.0));
        let [unbroken, loaded] = hunts.each_mut().map(|it| (it.tick(&mut scene, goal), it.mesh.nearest(probe, 1e3)));
        // The text tells the two zeros apart.
        assert_eq!(format!("{unbroken:?}"), format!("{loaded:?}"), "seed {seed}, tick {tick}");
        assert!(tick % 10 != 9 || hunts[0].save() == hunts[1].save(), "seed {seed}, tick {tick}");
        crossed
            .extend(unbroken.0.iter().filter_map(|it| if let Step::Cross(link) = it { Some(link.kind) } else { None }));
    }
    crossed
}

#[test]
fn a_chase_goes_on_exactly() {
    let crossed: Vec<_> =
        (0..3).flat_map(|seed| assert_goes_on_exactly(seed, |_| Navmesh::new(AGENT, able()))).collect();
    assert!(
        [LinkKind::Drop, LinkKind::Jump, LinkKind::Ladder].iter().all(|kind| crossed.contains(kind)),
        "{crossed:?}"
    );
}

#[test]
fn a_chase_on_a_settled_mesh_without_links_goes_on_exactly() {
    assert_goes_on_exactly(3, |solids| Game::settled(solids).mesh);
}

#[test]
fn ties_between_tiles_fall_the_same_way() {
    let mut game = Game::new(&[plain()], Abilities::default());
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    for _ in 0..60 {
        let mut place = || around(random.gen_range(0.0..7.0), random.gen_range(0.0..40.0));
        game.settle(Aabb::from_half_extents(place(), Vector::ZERO));
        let loaded = Navmesh::from_bytes(&game.mesh.to_bytes()).unwrap();
        // From this high, the distances to many tiles round to the same number.
        for point in [(); 20].map(|()| place().with_y(1e5)) {
            assert_eq!(loaded.nearest(point, 1e6), game.mesh.nearest(point, 1e6));
        }
    }
}

#[test]
fn a_faulty_mesh_stays_faulty() {
    let mut mesh = Navmesh::new(Agent { radius: -1.0, ..AGENT }, able());
    let scene = &mut Scene::default();
    assert_eq!(Navmesh::from_bytes(&mesh.to_bytes()).unwrap().work(scene, 1), Err(mesh.work(scene, 1).unwrap_err()));
}

/// A ledge, with one walker that can get down to the goal and one on a pad that cannot.
///
/// It is square to the axes and away from zero, so no platform's sines or signs of zero get into its bytes.
fn small_hunt() -> Hunt {
    let solids = vec![
        block([7.0, 0.0, 7.0], [10.0, 1.0, 9.0]),
        block([7.0, 1.0, 7.0], [8.5, 3.0, 9.0]),
        block([14.0, 0.0, 7.0], [16.0, 1.0, 9.0]),
    ];
    let mut scene = Scene { solids, ..Scene::default() };
    let mesh = Navmesh::new(AGENT, abilities(3.0, 0.0, 0.0, false));
    let mut hunt = Hunt::new(mesh, 1, [vec3(7.5, 3.0, 8.0), vec3(15.0, 1.0, 8.0)]);
    hunt.mesh.want(Aabb::new(Vector::splat(1.0), Vector::splat(20.0)));
    hunt.mesh.work(&mut scene, usize::MAX).unwrap();
    hunt.mesh.invalidate(Aabb::new(Vector::splat(14.0), Vector::splat(15.0)));
    hunt.tick(&mut scene, vec3(9.4, 1.0, 8.0));
    hunt.mesh.want(Aabb::new(Vector::splat(-9.0), Vector::splat(-8.0)));
    assert!(hunt.mesh.links().count() > 0 && !hunt.mesh.is_settled());
    hunt
}

fn with_checksum(bytes: &[u8]) -> Vec<u8> {
    [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat()
}

#[test]
fn bytes_that_are_damaged_or_of_another_version_are_refused() {
    let hunt = small_hunt();
    for (part, saved) in hunt.save().iter().enumerate() {
        let loads = |bytes: &[u8]| match part {
            0 => Navmesh::from_bytes(bytes).is_some(),
            1 => Routes::from_bytes(bytes, &hunt.mesh).is_some(),
            _ => Hint::from_bytes(bytes).is_some(),
        };
        assert!(!loads(&[saved, &[0][..]].concat()));
        for index in 0..saved.len() {
            let mut damaged = saved.clone();
            damaged[index] ^= 1;
            assert!(!loads(&damaged) && !loads(&saved[..index]));
        }

        // These get past the checksum.
        let (bytes, parses) = (&saved[..saved.len() - 4], |bytes: &[u8]| loads(&with_checksum(bytes)));
        assert!(parses(bytes));
        assert!((0..bytes.len()).all(|length| !parses(&bytes[..length])));
        assert!(!parses(&[bytes, &[0][..]].concat()));
        assert!(!parses(&[&[bytes[0] + 1], &bytes[1..]].concat()));
        // Wherever a count is, this makes it vast, which must not exhaust memory.
        for length in 0..bytes.len() {
            parses(&[&bytes[..length], &[0xff; 8], &[0x7f], &bytes[length..]].concat());
        }
    }
}

#[test]
fn bytes_of_version_1_are_refused() {
    let mut bytes = &include_bytes!("../saves/hunt-version-1.bin")[..];
    let [mesh, routes, hint] = [925, 617, 5].map(|length| bytes.split_off(..length).unwrap());
    assert!(Navmesh::from_bytes(mesh).is_none());
    assert!(Routes::from_bytes(routes, &small_hunt().mesh).is_none());
    assert!(Hint::from_bytes(hint).is_none());
}

#[test]
fn routes_load_only_on_a_mesh_that_they_fit() {
    let (Hunt { mesh, routes, walkers }, other) = (&mut small_hunt(), Navmesh::new(AGENT, able()));
    assert!(Routes::from_bytes(&routes[0].to_bytes(mesh), &other).is_none());
    let mut foreign = Routes::from_bytes(&routes[0].to_bytes(&other), mesh).unwrap();
    assert_eq!(foreign.to_bytes(mesh), Routes::default().to_bytes(mesh));
    assert_eq!(foreign.next_step(mesh, walkers[0].0, &mut Hint::default()), Step::Wait);
}

#[test]
fn the_layout_changes_only_with_the_version() {
    let bytes = small_hunt().save().concat();
    let hash = bytes.iter().fold(0_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    assert_eq!(
        (bytes[0], hash),
        (2, 4_211_371_762),
        "Unless tiles merely bake or are searched differently, raise VERSION in save.rs. Then update these."
    );
}

#[test]
fn a_stored_hunt_is_read_and_written_back_unchanged() {
    let parts: Vec<&[u8]> = postcard::from_bytes(include_bytes!("../saves/hunt.bin")).unwrap();
    let mesh = Navmesh::from_bytes(parts[0]).unwrap();
    let routes = vec![Routes::from_bytes(parts[1], &mesh).unwrap()];
    let walkers = parts[2..].iter().map(|it| (Vector::ZERO, Hint::from_bytes(it).unwrap())).collect();
    assert_eq!(Hunt { mesh, routes, walkers }.save(), parts);
}

fn tower() -> Game {
    Game::new(&[block([1.0, -1.0, 1.0], [10.0, 0.0, 4.0]), block([1.0, 0.0, 1.0], [3.0, 5.0, 4.0])], able())
}

#[test]
#[ignore = "it writes the stored saves, which is for a new version only"]
fn write_stored_saves() {
    let mut game = tower();
    game.scene.ladders.push(Ladder::new(vec3(3.1, 0.0, 2.5), vec3(3.1, 5.0, 2.5), Vector::X));
    game.settle(Aabb::new(Vector::ONE, Vector::ONE));
    std::fs::write("tests/saves/tower.bin", game.mesh.to_bytes()).unwrap();
    std::fs::write("tests/saves/hunt.bin", postcard::to_stdvec(&small_hunt().save()).unwrap()).unwrap();
}

#[test]
fn a_stored_tile_with_a_ladder_joins_new_tiles() {
    let mut game = tower();
    // Only the tile with the tower, and the ladder up it.
    game.mesh = Navmesh::from_bytes(include_bytes!("../saves/tower.bin")).unwrap();
    let trip = game.go(vec3(9.0, 0.0, 2.5), vec3(2.0, 5.0, 2.5));
    assert!(trip.has_arrived && trip.links == [LinkKind::Ladder], "{:?}", trip.links);
}

#[test]
fn a_yard_with_a_dozen_searches_is_small() {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let mut solids = vec![block([-23.0, -1.0, -23.0], [23.0, 0.0, 23.0])];
    for _ in 0..40 {
        let [x, z] = [(); 2].map(|()| random.gen_range(-21.0..18.0));
        let [width, height, depth] = [(); 3].map(|()| random.gen_range(0.8..3.0));
        solids.push(block([x, 0.0, z], [x + width, height, z + depth]));
    }
    let mut scene = Scene { solids, ..Scene::default() };
    let mut hunt = Hunt::new(Navmesh::new(AGENT, able()), 12, (0..12).map(|it| around(it as f32 / 2.0, 22.0)));
    hunt.mesh.want(cube(23.0));
    hunt.mesh.work(&mut scene, usize::MAX).unwrap();
    let mut largest = (0, 0, Default::default());
    for tick in 0..100 {
        hunt.tick(&mut scene, around(tick as f32 * 0.01, 18.0));
        let start = Instant::now();
        let parts = hunt.save();
        largest = largest.max((parts.iter().map(Vec::len).sum(), parts[0].len(), start.elapsed()));
    }
    let (size, mesh, time) = largest;
    println!("At most {size} bytes, {mesh} of them the mesh, written in {time:?}");
    assert!(size < 300_000);
}

#[test]
fn a_thousand_walkers_and_their_mesh_are_small() {
    let mut scene = Scene { solids: clutter(&mut ChaCha8Rng::seed_from_u64(0), 40.0, 120), ..Scene::default() };
    let starts = (0..1000).map(|it| around(it as f32, 10.0 + it as f32 * 0.03));
    let mut hunt = Hunt::new(Navmesh::new(AGENT, able()), 1, starts);
    hunt.mesh.want(cube(40.0));
    hunt.mesh.work(&mut scene, usize::MAX).unwrap();
    let mut largest = 0;
    for tick in 0..100 {
        hunt.tick(&mut scene, around(tick as f32 * 0.01, 18.0));
        largest = largest.max(hunt.save().concat().len());
    }
    println!("At most {largest} bytes");
    // The rest of a megabyte is for the walkers' own state.
    assert!(largest < 600_000);
}
