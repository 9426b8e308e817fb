//! Prints timings: `cargo test -p surefoot-navigation costs -- --ignored --nocapture --test-threads 1`.

use crate::{game::*, support::*, tiles::clutter};
use parry3d::utils::Array2;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::time::Instant;

fn timed<T>(times: &mut Vec<f32>, job: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let outcome = job();
    times.push(start.elapsed().as_secs_f32() * 1e6);
    outcome
}

fn report(name: &str, mut times: Vec<f32>) {
    times.sort_by(f32::total_cmp);
    let [median, high, worst] = [0.5, 0.99, 1.0].map(|part| times[((times.len() - 1) as f32 * part) as usize]);
    let mean = times.iter().sum::<f32>() / times.len() as f32;
    println!("{name}: mean {mean:.1}, median {median:.1}, 99% {high:.1}, worst {worst:.1} µs");
}

#[test]
#[ignore = "a measurement"]
fn tiles() {
    let height = |it: usize| ((it / 701) as f32 * 0.3).sin() * ((it % 701) as f32 * 0.2).sin();
    let heights = Array2::new(701, 701, (0..701 * 701).map(height).collect());
    let terrain = SharedShape::heightfield(heights, vec3(700.0, 1.0, 700.0));
    let (points, faces) = terrain.as_heightfield().unwrap().to_trimesh();
    let storey = |it: u8| block([-30.0, f32::from(it) * 4.0, -30.0], [30.0, f32::from(it) * 4.0 + 0.2, 30.0]);
    for (name, solids) in [
        ("plain", vec![plain()]),
        ("clutter", clutter(&mut ChaCha8Rng::seed_from_u64(0), 40.0, 300)),
        ("terrain", vec![(terrain, Pose::IDENTITY)]),
        ("million triangles", vec![(SharedShape::trimesh(points, faces).unwrap(), Pose::IDENTITY)]),
        ("25 storeys", (0..25).map(storey).collect()),
    ] {
        report_least([name], || {
            let (mut game, mut times) = (Game::new(&solids, abilities(3.0, 1.0, 2.5, true)), Vec::new());
            game.mesh.want(cube(16.0));
            while !game.mesh.is_settled() {
                timed(&mut times, || game.mesh.work(&mut game.scene, 1).unwrap());
            }
            [times]
        });
    }
}

/// Every run does the same work, so the least time for each piece of it leaves out the machine's other work.
fn report_least<const N: usize>(names: [&str; N], run: impl Fn() -> [Vec<f32>; N]) {
    let runs = [run(), run(), run()];
    for (index, name) in names.into_iter().enumerate() {
        let least = |piece: usize| runs.iter().map(|run| run[index][piece]).fold(f32::MAX, f32::min);
        report(name, (0..runs[0][index].len()).map(least).collect());
    }
}

#[test]
#[ignore = "a measurement"]
fn crowd() {
    report_least(["next_step", "tick of 2,000", "new routes for 6 m"], chase);
}

fn chase() -> [Vec<f32>; 3] {
    let random = &mut ChaCha8Rng::seed_from_u64(0);
    let mut game = Game::new(&clutter(random, 60.0, 500), abilities(3.0, 1.0, 2.5, true));
    game.settle(cube(90.0));
    let place = || game.mesh.nearest(vec3(random.gen_range(-60.0..60.0), 0.0, random.gen_range(-60.0..60.0)), 0.5);
    let mut crowd: Vec<_> =
        std::iter::repeat_with(place).flatten().take(2000).map(|it| (it, Hint::default())).collect();
    let (mut calls, mut ticks, mut lone, mut waits) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for tick in 0..300 {
        let goal = Rotation::from_rotation_y(tick as f32 * 0.004) * Vector::X * 20.0;
        game.mesh.work(&mut game.scene, 1).unwrap();
        game.routes.lead_to(&game.mesh, goal);
        for (feet, hint) in &mut crowd {
            match timed(&mut calls, || game.routes.next_step(&mut game.mesh, *feet, hint)) {
                Step::Walk(to) => *feet = feet.move_towards(to, 2.0 * TICK),
                Step::Cross(link) => *feet = link.to,
                Step::Wait if tick > 60 => waits += 1,
                Step::Wait => {}
            }
        }
        ticks.push(calls[calls.len() - crowd.len()..].iter().sum());
        timed(&mut lone, || {
            let mut routes = Routes::default();
            routes.lead_to(&game.mesh, crowd[tick].0 + Vector::X * 6.0);
            routes.next_step(&mut game.mesh, crowd[tick].0, &mut Hint::default())
        });
    }
    assert_eq!(waits, 0);
    [calls, ticks, lone]
}
